"""Players and turns"""

import ast
from collections.abc import Sequence

from ludograph.boards.support.errors import unknown
from ludograph.rules.engine import faults
from ludograph.rules.engine.agenda import ANY_ACTION
from ludograph.rules.engine.records import Player
from ludograph.rules.engine.state import At, State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import FLAG, NUMBER, PLAYER, Constant, Term
from ludograph.rules.language.typecheck import Checker
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()
word.phrase("true", Constant(FLAG, True), "A condition that always holds.")
word.phrase("false", Constant(FLAG, False), "One that never does.")
word.phrase("nobody", Constant(PLAYER, 0), "No player, such as the owner of an empty slot.")


@word("players", most="players")
def players(s: State) -> list[Player]:
    """All of them, by seat."""
    return s.all_players


@word("turns")
def turns(s: State) -> int:
    """How many turns are over."""
    return s.turns


@word("round")
def round_number(s: State) -> int:
    """The round, from 1."""
    return s.turns // s.players + 1


@word("player.seat")
def seat_number(player: Player) -> int:
    """The number of the seat, from 1."""
    return player


@word("player.next")
def next_player(s: State, player: Player) -> Player:
    """Who sits next."""
    return player % s.players + 1


word.phrase("player.rivals", "(other for other in players if other != it)", "All other players.")


@word.form('again("action")')
def again(checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Term:
    """The turn goes on with the named action, if that is legal.

    With no name, `again()`, it goes on with a new throw and any action.
    """
    offers = checker.vocabulary.named["action"]
    match arguments:
        case []:
            offer = ANY_ACTION
        case [ast.Constant(str(name))] if name in offers:
            offer = offers[name]
        case [ast.Constant(str(name))]:
            raise unknown("action", name, offers, checker.source.place(node).path)
        case _:
            raise checker.source.error(node, "does not fit; give it the name of one action, in quotes.")
    return checker.call(as_word(_go_on, changes=True), [Constant(NUMBER, offer)], node)


@inlined
def _go_on(s: State, offer: int) -> None:
    s.again = offer


# A game makes a word of these for each of its counters.


@inlined
def game_counter(s: State, counter: int) -> int:
    return s.seats[0].counters[counter]


@inlined
def set_game_counter(s: State, value: int, counter: int) -> None:
    s.seats[0].counters[counter] = clamped(s, value, counter)


@inlined
def player_counter(s: State, player: Player, counter: int) -> int:
    return s.seats[player].counters[counter]


@inlined
def set_player_counter(s: State, player: Player, value: int, counter: int, at: At) -> None:
    if player:
        s.seats[player].counters[counter] = clamped(s, value, counter)
    else:
        faults.fail(s, faults.NOTHING_THERE, at)


@inlined
def clamped(s: State, value: int, counter: int) -> int:
    return min(max(value, s.bounds[counter].least), s.bounds[counter].most)
