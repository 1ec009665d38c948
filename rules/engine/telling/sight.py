"""A position as one viewer sees it. Whatever is made from sights alone can give no secret away."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from ludograph.boards.board import Attributes, Node
from ludograph.boards.support.memo import Remembered
from ludograph.rules.engine import agenda
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.imagining import sees, show_kept
from ludograph.rules.engine.narrator import Arc, Lying, Narrator, Viewer
from ludograph.rules.engine.position import Position, reading
from ludograph.rules.engine.records import Face
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.telling.discretion import Discretion
from ludograph.rules.jit.image import Reading


class Sight(NamedTuple):
    """A counter that the viewer cannot see is None."""

    counters: Mapping[str, Any]  # the game's, and each player's by seat
    zones: Sequence[Lying]
    nodes: Mapping[Node, Attributes]
    arcs: Sequence[Arc]
    merged: Mapping[Node, Node]
    pawns: Mapping[int, Sequence[Node]]
    held: Mapping[int, Sequence[Node]]  # where each seat has a pawn that cannot leave
    waits: Mapping[int, int]  # the turns that each seat has still to lose
    supplies: Mapping[int, Any]
    aside: Mapping[int, int]
    out: Sequence[int]
    phase: str
    turn_of: int
    points: int  # for actions in this turn
    roll: Face | None  # while it lies on the table


def sight_of(position: Position, viewer: Viewer) -> Sight:
    known = _sights(position)
    if viewer not in known:
        with reading(position) as now:
            known[viewer] = _sight(position.game.narrator, now, viewer)
    return known[viewer]


def scores_seen(position: Position, viewer: Viewer) -> dict[int, int | None]:
    """The scores or, if the game has none, the standings. One that rests on what the viewer cannot see is None."""
    book: Rulebook = position.game.rulebook
    state = book.state
    rule, worked_out = (state.ranking[0], play.score) if book.scored else (state.standing, play.standing)
    seats = [seat for seat in state.all_players if discretion_of(position).may_know(viewer, rule, seat)]
    with reading(position) as now:
        return dict.fromkeys(state.all_players) | {seat: worked_out(now.cells, seat) for seat in seats}


def discretion_of(position: Position) -> Discretion:
    return _discretion(position.game.narrator)


@Remembered
def _discretion(narrator: Narrator) -> Discretion:
    return Discretion(narrator.book)


@Remembered
def _sights(_: Position) -> dict[Viewer, Sight]:
    return {}


def _sight(narrator: Narrator, now: Reading, viewer: Viewer) -> Sight:
    state = narrator.book.state
    here, seats = now(state), {number: now(state.seats[number]) for number in state.all_players}
    if viewer and viewer == here.actor:
        show_kept(now.cells, viewer)
    waits = {number: seat.waits for number, seat in seats.items()}
    if (here.step, here.subject) == (agenda.CHOOSE, agenda.ONLY_PASS) and not state.cooperative:
        waits[here.seat] += 1  # the turn in hand is already counted off
    return Sight(
        counters=narrator.counters(now, viewer),
        zones=narrator.zones(now, viewer),
        nodes=narrator.nodes(now, viewer),
        arcs=narrator.arcs(now, viewer),
        merged=narrator.merged(now),
        pawns=narrator.pawns(now),
        held={
            number: [narrator.place(now, now(pawn).place) for pawn in state.seats[number].pawns or () if now(pawn).held]
            for number in seats
        },
        waits=waits,
        supplies=narrator.supplies(now),
        aside={number: seat.aside for number, seat in seats.items()},
        out=[number for number in seats if sees(here.out << 1, number)],
        phase=narrator.phase(now),
        turn_of=here.seat,
        points=here.points,
        roll=here.throw if state.roll and any(face is here.throw for face in state.roll.faces) else None,
    )
