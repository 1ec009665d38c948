"""What stands on a map at the start: pieces, with the supplies that they come from, and pawns."""

from collections.abc import Mapping, Sequence
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, under, unknown
from ludograph.rules.engine.counters import Counters
from ludograph.rules.engine.records import Pawn, Slot
from ludograph.rules.engine.state import State
from ludograph.rules.expressions import Scope, whole
from ludograph.rules.jit.image import ANY, SETTLED, varying
from ludograph.rules.map.schema import Pieces


def kinds_of(table: Pieces) -> list[str]:
    by_seat = table.supply if isinstance(table.supply, list) else [table.supply]
    return [*dict.fromkeys(kind for each in by_seat if isinstance(each, Mapping) for kind in each)]


def add_pieces(state: State, table: Pieces, counters: Counters, parameters: Scope) -> None:
    """The state must have its slots and layers."""
    layers, kinds = len(state.layers), kinds_of(table)
    stacks = [_stack(slot, kinds, counters, parameters) for slot in state.slots]
    with under("pieces", "supply"):
        limits.within(len(kinds), limits.FIELDS, "kinds of piece")
        supplies = [
            [supply_of(table.supply, seat, kind, parameters) for kind in kinds or [""]] for seat in state.all_players
        ]
    state.counts_supply, state.kinds_of_piece = table.supply is not None, [*kinds, ""]
    most = max(map(sum, supplies)) * layers + sum(height for _, height, _ in stacks) if state.counts_supply else ANY[1]
    for slot, (owner, height, kind) in zip(state.slots, stacks, strict=True):
        slot.owner, slot.height = owner, varying(height, 0, most)
        slot.stock = varying(kind * layers + slot.layer, slot.layer, max(len(kinds) - 1, 0) * layers + slot.layer)
    for seat, supply in zip(state.seats[1:], supplies, strict=True):
        seat.supply = [varying(each, 0, most if state.counts_supply else 0) for each in supply for _ in range(layers)]
        seat.aside = varying(0, 0, most)
    state.seats[0].aside = SETTLED


def add_pawns(state: State, table: Pieces, counters: Counters) -> None:
    seats = state.seats[1:]
    if bool(table.pawns) != (table.start is not None):
        remedy = "give both, such as pawns = 1 and start = 0, or neither"
        raise LudographError(f"pawns and their start go together; {remedy}.", ("pieces",))
    starts = table.start if isinstance(table.start, list) else [table.start] * len(seats)
    with under("pieces", "start"):
        if len(starts) < len(seats):
            raise LudographError(f"there are {len(starts)} starts for {len(seats)} players; give each seat one.")
        for seat, start in zip(seats, starts if table.pawns else (), strict=False):
            names = start if isinstance(start, list) else [start] * table.pawns
            if len(names) != table.pawns:
                raise LudographError(f"a seat has {len(names)} starts for {table.pawns} pawns; give each pawn one.")
            places = sorted(counters.place(name, " for the pawns' start").number for name in names)
            seat.pawns = [Pawn(place=varying(place, 0, len(state.sites)), held=SETTLED) for place in places]


def supply_of(written: Any, seat: int, kind: str, parameters: Scope) -> int:
    if written is None:
        return limits.PLAY_NUMBER
    if isinstance(written, list):
        if len(written) < seat:
            raise LudographError(f"the list of supplies has none for seat {seat}; give each seat one.")
        return supply_of(written[seat - 1], seat, kind, parameters)
    if isinstance(written, Mapping) and kind:
        return supply_of(written.get(kind, 0), seat, "", parameters)
    count = whole(written, parameters)
    limits.check_range("supply", count, 0, limits.PLAY_NUMBER)
    return count


def _stack(slot: Slot, kinds: Sequence[str], counters: Counters, parameters: Scope) -> tuple[int, int, int]:
    """Its owner, its height and the number of its kind."""
    data = slot.attributes
    with under("sites", str(data["site"])):
        owner = counters.seat(data.get("owner", 0))
        height = whole(data.get("height", int(bool(data.get("owner")))), parameters)
        if not 0 <= height <= limits.RANGE or (height and not data.get("owner")):
            raise LudographError(f"site {slot.name} has the height {height}; give it an owner, and 0 to 1,000 pieces.")
        if kinds and height and data.get("piece") not in kinds:
            raise unknown(f"piece on site {slot.name}:", data.get("piece", ""), kinds)
    return (owner, height, kinds.index(data["piece"]) if kinds else 0) if owner and height else (0, 0, 0)
