"""Squares and pawns, on a track"""

import ast
from collections.abc import Sequence
from typing import cast

from ludograph.rules.engine import agenda, faults
from ludograph.rules.engine.faults import fail
from ludograph.rules.engine.keeping import give_order
from ludograph.rules.engine.moves import choosing, run
from ludograph.rules.engine.records import Order, Pawn, Player, SquareNumber
from ludograph.rules.engine.state import At, State
from ludograph.rules.engine.words.places import given, named_place
from ludograph.rules.engine.words.players import clamped
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import Constant
from ludograph.rules.language.typecheck import Checker
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()


@word.form('square("name")')
def square(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Constant:
    """The square of that name or number."""
    return named_place("square", checker, arguments, node)


@word("squares", most="squares", says="square")
def squares(s: State) -> list[SquareNumber]:
    """All the squares, in the order of the board."""
    return s.all_squares


@word("square.order", says="{square}'s place in the order of the board (from 1)")
def order_of(square: SquareNumber) -> int:
    """The square's place in the order of the board, from 1."""
    return square


word.phrase("nowhere", Constant("square", None), "No square.", says="nowhere")
word.phrase(
    "square.pawns",
    "(player for player in players for at in player.pawns if at == it)",
    "The owner of each pawn that stands on the square.",
    says="player with a pawn on {square} (once for each pawn) | pawn on {square}",
)


@inlined
def _square_of(s: State, pawn: Pawn) -> SquareNumber:
    return pawn.place


@word(
    "player.pawns",
    most="pawns",
    each=as_word(_square_of),
    says="square under a pawn of {player} (once for each pawn) | pawn of {player}",
)
def pawns(s: State, player: Player) -> list[Pawn]:
    """The square of each of the player's pawns."""
    return s.seats[player].pawns


@word("player.pawn", says="{player}'s pawn's square")
def pawn(s: State, player: Player) -> SquareNumber:
    """The square of the player's pawn, in a game with one pawn each."""
    return s.seats[player].pawns[0].place if player else 0


@word("player.to_go", says="{player} has #step to go")
def to_go(s: State, player: Player) -> int:
    """How many steps the player's pawns have left to go, added up."""
    seat, steps = s.seats[player], 0
    for each in seat.pawns:
        steps += seat.path[each.place].to_go
    return steps


@word("player.home", says="{player} has #pawn at home")
def at_home(s: State, player: Player) -> int:
    """How many of the player's pawns are home."""
    seat, count = s.seats[player], 0
    for each in seat.pawns:
        count += seat.path[each.place].home
    return count


word.phrase(
    "player.place",
    "1 + sum(other.to_go < it.to_go for other in players)",
    "The player's place in the race. The leader's is 1.",
    says="{player}'s place in the race",
)
word.phrase(
    "player.last",
    "all(other.to_go < it.to_go for other in players if other != it)",
    "Whether the player is behind all the others.",
    says="{player} is last in the race",
)


@word("player.held", says="the number of {player}'s next try to get free (0 if not held)")
def held(s: State, player: Player) -> int:
    """The number of the player's next try to get free, or 0 if none of their pawns is held."""
    most = 0
    for each in s.seats[player].pawns:
        most = max(most, each.held)
    return most


@word("player.turns_to_lose", says="{player} has #turn to miss")
def turns_to_lose(s: State, player: Player) -> int:
    """How many turns the player has still to sit out."""
    is_sitting_out = s.actor == player and s.step == agenda.CHOOSE and s.subject == agenda.ONLY_PASS
    if at_home(s, player) == len(s.seats[player].pawns):  # in a team they pass, and lose nothing by it
        return 0
    return s.seats[player].waits + int(is_sitting_out)


@word(changes=True, says="Free {player}'s pawns, if they are held")
def free(s: State, player: Player) -> None:
    """Frees all the player's pawns that are held."""
    for each in s.seats[player].pawns:
        each.held = 0


@word(pauses=True, changes=True, says="Move {player}'s pawn {steps:walk}")
def advance(s: State, steps: int, player: Player, at: At) -> None:
    """Walks a pawn of the player so many steps, or back if `steps` is negative, as a card's `move` does.

    The pawn is the one that is moving, or else the player picks one.
    """
    _give(s, _walk_of(s, steps, at), 0, player, at)


@word("advance(square, steps, player)", pauses=True, changes=True, says="Move {player}'s pawn on {square} {steps:walk}")
def advance_from(s: State, square: SquareNumber, steps: int, player: Player, at: At) -> None:
    """Walks the player's pawn on that square so many steps, or back if `steps` is negative."""
    _give(s, _walk_of(s, steps, at), _with_pawn(s, square, player, at), player, at)


@word(says="{player} can move a pawn {steps:walk}")
def can_advance(s: State, steps: int, player: Player, at: At) -> bool:
    """Whether any pawn of the player could walk so far. With a square, whether their pawn on that square could."""
    return _can_walk(s, 0, steps, player, at)


@word("can_advance(square, steps, player)", says="{player} can move a pawn from {square} {steps:walk}")
def can_advance_from(s: State, square: SquareNumber, steps: int, player: Player, at: At) -> bool:
    """Whether any pawn of the player could walk so far. With a square, whether their pawn on that square could."""
    return square != 0 and _can_walk(s, square, steps, player, at)


@word(pauses=True, changes=True, says="Move {player}'s pawn straight to {square}")
def send(s: State, square: SquareNumber, player: Player, at: At) -> None:
    """Sends the player's pawn straight to the square, as a card's `to` does. It is for games with one pawn each."""
    _give(s, s.squares[square].sending, 0, player, at)


@word(
    "send(square, other, player)",
    pauses=True,
    changes=True,
    says="Move {player}'s pawn on {square} straight to {other}",
)
def send_from(s: State, square: SquareNumber, other: SquareNumber, player: Player, at: At) -> None:
    """Sends the player's pawn on the first square straight to the other square."""
    _give(s, s.squares[other].sending, _with_pawn(s, square, player, at), player, at)


ADVANCING, SENDING, LOOKING_AHEAD = (advance, advance_from), (send, send_from), (can_advance, can_advance_from)


@inlined
def _walk_of(s: State, steps: int, at: At) -> Order:
    farthest = len(s.advances) >> 1
    return s.advances[farthest + steps] if abs(steps) <= farthest else cast(Order, fail(s, faults.LONG_ADVANCE, at))


@inlined
def _with_pawn(s: State, square: SquareNumber, player: Player, at: At) -> SquareNumber:
    for each in s.seats[player].pawns:
        if square and each.place == square:
            return square
    return fail(s, faults.NO_PAWN, at)


@inlined
def _can_walk(s: State, square: SquareNumber, steps: int, player: Player, at: At) -> bool:
    return (
        player != 0 and run(s, s.can_walk, player, choosing(square, 0) | choosing(_walk_of(s, steps, at).walk, 1)) != 0
    )


@inlined
def _give(s: State, order: Order, square: SquareNumber, player: Player, at: At) -> None:
    if order and player:
        give_order(s, order, square, player)
    else:
        fail(s, faults.NOTHING_THERE, at)


@inlined
def square_value(s: State, number: SquareNumber, column: int) -> int:
    return given(s.squares[number].values[column])


@inlined
def set_square_value(s: State, number: SquareNumber, value: int, column: int, counter: int, at: At) -> None:
    if number:
        s.squares[number].values[column] = clamped(s, value, counter)
    else:
        fail(s, faults.NOTHING_THERE, at)
