"""Seats that play alike. Then a position is worth the same to each in turn, and a solver need list it only once.

On two mirrored paths, let the players change seats, and move each pawn from A4 to B4 and so on: the rules cannot tell
the difference. That is proved here from the records of a track, and only if the designer has written no rules, which
could name a seat.
"""

from collections.abc import Iterator
from typing import Any

from ludograph.boards.support.arrays import Array
from ludograph.rules.engine.agenda import CHANCE
from ludograph.rules.engine.machine import Machine
from ludograph.rules.engine.records import Pawn, Player, Routine, Seat, SquareNumber
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words.places import sort_pawns
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.jit.records import is_record, item_type

_SEATLESS = ("step", "subject", "ending", "streak", "rethrown")  # these mean the same whoever sits where
_TURNED = ("seat", "actor", "winners")


class _Unlike(Exception):
    pass


def like_squares(machine: Machine) -> list[int]:
    """By square: the one that is the same to the seat before. It is empty unless all seats play alike."""
    book, state = machine.book, machine.book.state
    if state.players == 1 or state.cooperative or not state.squares:
        return []
    if (
        book.routines.rules
        or book.file.decks
        or book.is_arranged
        or not machine.image.varying.keys() <= _cells(machine)
    ):
        return []
    try:
        pairs = _paired_squares(state)
    except _Unlike:
        return []
    return [pairs.get(square, 0) for square in range(len(state.squares))]


def _cells(machine: Machine) -> set[int]:
    """Those that `turn_table` knows what to do with."""
    address, seats = machine.image.address, machine.book.state.seats[1:]
    return {
        *map(State.at, (*_SEATLESS, *_TURNED)),
        *(address(seat) + Seat.at("waits") for seat in seats),
        *(address(pawn) + Pawn.at("place") for seat in seats for pawn in seat.pawns),
    }


def _paired_squares(state: State) -> dict[int, int]:
    """Walk each seat's path beside that of the seat before, from their starts to wherever a pawn can get."""
    seats = state.seats[1:]
    neighbours = [(seat, seats[at - 1]) for at, seat in enumerate(seats)]
    pairs, waiting = {0: 0}, [(seat.start, before.start) for seat, before in neighbours]
    while waiting:
        square, like = waiting.pop()
        if square not in pairs:
            pairs[square] = like
            records: list[tuple[Any, Any]] = [(seat.path[square], before.path[like]) for seat, before in neighbours]
            for one, other in (*records, (state.squares[square], state.squares[like])):
                waiting += {*_squares_in(one, other, type(one))}
        elif pairs[square] != like:
            raise _Unlike
    if {*pairs.values()} != pairs.keys():
        raise _Unlike
    return pairs


def _squares_in(one: Any, other: Any, of_type: Any) -> Iterator[tuple[int, int]]:
    """The squares that stand at the same places in two values, which must be equal in all else."""
    if of_type == SquareNumber:
        yield one, other
    elif items := item_type(of_type):
        if len(one or ()) != len(other or ()):
            raise _Unlike
        for pair in zip(one or (), other or (), strict=True):
            yield from _squares_in(*pair, items)
    elif is_record(of_type) and of_type is not Routine and one and other:
        for name, field in of_type.fields().items():
            yield from _squares_in(getattr(one, name), getattr(other, name), field.type)
    elif one != other:
        raise _Unlike


@inlined
def turn_table(s: State, squares: Array) -> None:
    """Each player moves to the seat before, and each pawn to the square that is the same from there."""
    for number in range(1, s.players):
        _swap(s, s.seats[number], s.seats[number + 1])
    for number in s.all_players:
        for pawn in s.seats[number].pawns:
            pawn.place = squares[pawn.place]
        sort_pawns(s, s.seats[number])
    s.seat, s.winners = _before(s, s.seat), (s.winners >> 1) | ((s.winners & 1) << (s.players - 1))
    if s.actor > CHANCE:
        s.actor = _before(s, s.actor)


@inlined
def _swap(s: State, one: Seat, other: Seat) -> None:
    one.waits, other.waits = other.waits, one.waits
    for at in range(len(one.pawns)):
        one.pawns[at].place, other.pawns[at].place = other.pawns[at].place, one.pawns[at].place


@inlined
def _before(s: State, seat: Player) -> Player:
    return seat - 1 if seat > 1 else s.players
