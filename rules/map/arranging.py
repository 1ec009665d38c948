"""Setting up a position of a map game."""

from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.rules.engine.arranging import Arrangement, arrange, check_seat, instead
from ludograph.rules.engine.counters import Cell
from ludograph.rules.engine.records import Bridge, Pawn, Site, Slot
from ludograph.rules.map.lowering import LoweredMap


def arrange_map(lowered: LoweredMap, arrangement: Arrangement) -> None:
    def put_pawn(pawn: Pawn, site: Site) -> None:
        pawn.place = instead(pawn.place, site.number)

    def holder(of: str, name: Any) -> tuple[list[Any], list[Cell]]:
        if of in ("site", "slot"):
            return _slot(lowered, name).values, lowered.slot_columns.cells
        return _bridge(lowered, name).home.values, lowered.lane_columns.cells

    arrange(lowered.book, arrangement, put_pawn, holder)
    for ends, seat in arrangement.table("claims").items():
        for lane in _bridge(lowered, ends).lanes:
            lane.span.owner = check_seat(lowered.book, seat)
    if "pieces" in arrangement.parts:
        for slot in lowered.parts.slots:
            _stack(lowered, slot, 0, 0)
        for name, written in arrangement.table("pieces").items():
            seat, height, *kind = written if isinstance(written, tuple) and len(written) > 1 else (written, 1)
            limits.check_range("the height", height, 1, limits.RANGE)
            _stack(lowered, _slot(lowered, name), check_seat(lowered.book, seat), height, *kind[:1])


def _stack(lowered: LoweredMap, slot: Any, seat: int, height: int, kind: str = "") -> None:
    """In place of what stood there, which goes back to the supply."""
    state = lowered.book.state
    kinds = state.kinds_of_piece[:-1] or [""]
    if seat and kind not in kinds:
        raise unknown("kind of piece", kind, filter(None, kinds))

    def add_to_supply(owner: int, count: int) -> None:
        supply: Any = state.seats[owner].supply
        if owner and state.counts_supply:
            if (left := supply[slot.stock.value].value + count) < 0:
                raise LudographError(f"seat {owner} has too few pieces for {slot.name}; set up fewer.")
            supply[slot.stock.value] = instead(supply[slot.stock.value], left)

    add_to_supply(slot.owner, slot.height.value)
    slot.stock = instead(slot.stock, (kinds.index(kind) if seat else 0) * len(state.layers) + slot.layer)
    slot.owner, slot.height = seat, instead(slot.height, height)
    add_to_supply(seat, -height)


def _slot(lowered: LoweredMap, name: Any) -> Slot:
    """As `5:2`, or by the layer's name as `5:red`. A site stands for its first."""
    site, _, layer = str(name).rpartition(":")
    names = lowered.book.state.layer_names
    wanted = site, str(names.index(layer)) if layer in names else layer
    found = [slot for slot in lowered.parts.slots if (str(slot.site.name), str(slot.layer)) == wanted]
    return found[0] if found else lowered.book.lexicon.counters.place(name).home


def _bridge(lowered: LoweredMap, name: Any) -> Bridge:
    """By its ends and, of several parallel ones, its number from 1."""
    if not (isinstance(name, tuple) and len(name) in (2, 3)):
        raise LudographError(
            f'cannot read the bridge {shown(name)}; write ("a", "b"), or ("a", "b", 2) for the second.'
        )
    source, target = map(lowered.book.lexicon.counters.place, name[:2])
    between, pick = [each for each in source.bridges if each.target is target], (*name, 1)[2]
    if pick not in range(1, len(between) + 1):
        raise LudographError(f"there is no bridge {shown(name)}; {source.name} has {len(between)} to {target.name}.")
    return between[pick - 1]
