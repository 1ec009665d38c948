"""Squares and pawns, on a track"""

import ast
from collections.abc import Sequence

from ludograph.rules.engine.records import Pawn, Player, SquareNumber
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words.places import given, named_place
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import Constant
from ludograph.rules.language.typecheck import Checker
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()


@word.form('square("name")')
def square(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Constant:
    """The square of that name or number."""
    return named_place("square", checker, arguments, node)


word.phrase(
    "square.pawns",
    "(player for player in players for at in player.pawns if at == it)",
    "The owner of each pawn that stands there.",
)


@inlined
def _square_of(s: State, pawn: Pawn) -> SquareNumber:
    return pawn.place


@word("player.pawns", most="pawns", each=as_word(_square_of))
def pawns(s: State, player: Player) -> list[Pawn]:
    """The square of each of their pawns."""
    return s.seats[player].pawns


@word("player.pawn")
def pawn(s: State, player: Player) -> SquareNumber:
    """The square of their pawn, in a game with one each."""
    return s.seats[player].pawns[0].place if player else 0


@word("player.to_go")
def to_go(s: State, player: Player) -> int:
    """The steps that all their pawns have left."""
    seat, steps = s.seats[player], 0
    for each in seat.pawns:
        steps += seat.path[each.place].to_go
    return steps


@word("player.home")
def at_home(s: State, player: Player) -> int:
    """How many of their pawns are home."""
    seat, count = s.seats[player], 0
    for each in seat.pawns:
        count += seat.path[each.place].home
    return count


word.phrase(
    "player.place", "1 + sum(other.to_go < it.to_go for other in players)", "Their place in the race; 1 is ahead."
)
word.phrase(
    "player.last",
    "all(other.to_go < it.to_go for other in players if other != it)",
    "Whether they are behind all others.",
)


@inlined
def square_value(s: State, number: SquareNumber, column: int) -> int:
    return given(s.squares[number].values[column])
