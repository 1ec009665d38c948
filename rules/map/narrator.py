"""A position of a map game in the designer's names, and as a networkx graph."""

from __future__ import annotations

from collections import Counter
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

import networkx as nx

from ludograph.boards.board import Attributes, Node
from ludograph.rules.engine.moves import chosen
from ludograph.rules.engine.narrator import Arc, Narrator, Viewer, Way
from ludograph.rules.engine.parts import Part, Parts
from ludograph.rules.engine.records import Action, Bridge, Lane, Seat, Site, Slot, Span
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import kinds_of_piece, sites
from ludograph.rules.expressions import tidy
from ludograph.rules.jit.image import Image, Reading, at_first
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import Type
from ludograph.rules.map.lowering import LoweredMap

if TYPE_CHECKING:
    from ludograph.boards.board import Graph

_REMEMBERED = 4  # lists of arcs: those before and after a move, for two viewers


class MapNarrator(Narrator):
    def __init__(self, lowered: LoweredMap) -> None:
        super().__init__(lowered.book)
        self._lowered = lowered
        self._lane_cells: list[int] | None = None
        self._last_arcs: dict[object, list[Arc]] = {}
        self._last_slots: dict[tuple[int, Viewer], tuple[list[int], Attributes]] = {}

    def parts(self) -> Parts:
        """A slot stands for its site, and a lane for its bridge. Those keep the names that they start with."""
        found, listed = Parts(self.book), self.book.file.board.bridges  # type: ignore[attr-defined]
        pairs = (each if isinstance(each, list) else (each["from"], each["to"]) for each in listed)
        written = {tuple(map(str, pair)) for pair in pairs}  # the board does not keep which end came first
        for site in self._state.sites:
            found.of_places.append(part := found.add(Part("sites", (str(site.name),))))
            for thing in (site, *filter(None, site.slots)):
                found.of_things[thing.number] = part
        for bridge in self._state.bridges[: self._state.first_spare]:
            ends = str(bridge.source.name), str(bridge.target.name)
            part = found.add_bridge(*(ends[::-1] if ends[::-1] in written and ends not in written else ends))
            for each in (bridge, bridge.reverse, *bridge.lanes, *bridge.reverse.lanes):
                found.of_things[each.number] = part
        return found

    def choices(self, now: Reading, action: Action, move: int) -> dict[str, Any]:
        """Of several parallel bridges, it says which."""
        places = (at for at, of_type in enumerate(action.chosen.values()) if of_type in ("bridge", "lane"))
        ways: list[Any] = [self._state.things[chosen(move, place)] for place in places]
        bridges = (way.bridge if isinstance(way, Lane) else way for way in ways if way)
        picks = [_rank(now.cells, now.address(bridge)) for bridge in bridges]
        found = super().choices(now, action, move)
        return found | {"pick": " ".join(f"#{pick}" for pick in picks)} if max(picks, default=1) > 1 else found

    def name(self, now: Reading, of_type: Type, number: int) -> Any:
        if of_type not in ("site", "slot", "bridge", "lane"):
            return super().name(now, of_type, number)
        thing = self._state.things[number]
        if isinstance(thing, Bridge):
            return _name(now(thing).source), _name(now(thing).target)
        return tuple(map(_name, _ends(now, thing))) if isinstance(thing, Lane) else _name(thing)

    def thing(self, now: Reading, of_type: Type, number: int) -> Any:
        way = self._state.things[number] if of_type in ("bridge", "lane") else None
        if not isinstance(way, Bridge | Lane):
            return super().thing(now, of_type, number)
        bridge, layer = (way.bridge, way.layer) if isinstance(way, Lane) else (way, None)
        return Way(now(bridge).source.name, now(bridge).target.name, bridge.index - 1, layer)

    def place(self, now: Reading, value: int) -> Any:
        return _name(now.decoded(value, Site))

    def board(self, now: Reading, viewer: Viewer) -> Graph:
        graph: Graph = nx.MultiDiGraph()
        for name, data in self.nodes(now, viewer).items():
            graph.add_nodes_from(
                [(name, {key: dict(each) if type(each) is dict else each for key, each in data.items()})]
            )
        graph.add_edges_from(self.arcs(now, viewer))  # type: ignore[arg-type]  # the stubs lack edges with keys
        seats = dict(enumerate(self._state.seats[1:], 1))
        graph.graph |= {"phase": self.phase(now), "aside": {number: now(seat).aside for number, seat in seats.items()}}
        if supplies := self.supplies(now):
            graph.graph["supply"] = supplies
        if places := self.pawns(now):
            graph.graph["pawns"] = places
            for _, data in graph.nodes(data=True):
                data["pawns"] = [number for number, names in places.items() for name in names if name == data["site"]]
        return graph

    def nodes(self, now: Reading, viewer: Viewer) -> dict[Node, Attributes]:
        """A slot is read again only when its cells have changed, or it has taken others in."""
        found, size = {}, len(Slot.fields()) + len(self._lowered.slot_columns.used)
        present, absorbed = Slot.at("present"), Slot.at("absorbed")
        for slot in self._in_order:
            at = now.image.address(slot)
            cells, last = now.cells[at : at + size], self._last_slots.get((at, viewer))
            if cells[present]:
                if not last or last[0] != cells or cells[absorbed]:
                    last = self._last_slots[at, viewer] = cells, self._of_slot(now, slot, viewer)
                found[slot.name] = last[1]
        return found

    def pawns(self, now: Reading) -> dict[int, list[Node]]:
        return {at: self._sites_of(now, seat) for at, seat in enumerate(self._state.seats) if at and seat.pawns}

    def merged(self, now: Reading) -> dict[Node, Node]:
        gone = (slot for slot in self._state.slots if self._lowered.merges and not now(slot).present)
        heirs = ((slot, now(at_first(slot.site)).slots[slot.layer]) for slot in gone)
        return {slot.name: heir.name for slot, heir in heirs if heir}

    def supplies(self, now: Reading) -> dict[int, Any]:
        seats = self._state.seats[1:] if self._state.counts_supply else ()
        return {number: self._supply(now(seat).supply) for number, seat in enumerate(seats, 1)}

    @cached_property
    def _in_order(self) -> list[Slot]:
        return sorted(self._state.slots, key=self._lowered.board_order)

    def _supply(self, counts: list[int]) -> Any:
        """By layer, or else by kind."""
        layers, kinds = len(self._state.layers), self._state.kinds_of_piece[:-1]
        return {kind: sum(counts[at * layers : (at + 1) * layers]) for at, kind in enumerate(kinds)} or counts

    def _sites_of(self, now: Reading, seat: Seat) -> list[Any]:
        places = (now(pawn).place for pawn in seat.pawns)
        return [now(self._state.sites[place - 1]).survivor.name for place in places if place]

    def _of_slot(self, now: Reading, slot: Slot, viewer: Viewer) -> dict[str, Any]:
        attributes, absorbed = dict(slot.attributes), now(slot).absorbed
        while absorbed:
            attributes, absorbed = {**absorbed.attributes, **attributes}, now(absorbed).absorbed
        counters = self.counted(now, zip(self._lowered.slot_columns.cells, now(slot).values, strict=False), viewer)
        if len(self._state.kinds_of_piece) > 1:
            counters["piece"] = now.decoded(kinds_of_piece.piece(now.cells, now.address(slot)), str)
        return attributes | {"site": now(slot).site.name} | now.shown(slot) | counters

    def arcs(self, now: Reading, viewer: Viewer) -> list[Arc]:
        """They take long to work out, and most moves leave them as they were."""
        key = (viewer, *map(now.cells.__getitem__, self._cells_of_lanes(now.image)))
        if (last := self._last_arcs.get(key)) is not None:
            return last
        arcs: list[Arc] = []
        keys = Counter[
            frozenset[Any]
        ]()  # the two arcs of a two-way bridge share one that no other between their ends has
        for lane in (lane for bridge in self._state.bridges for lane in bridge.lanes if now(lane.span).open):
            (source, target), data = map(_name, _ends(now, lane)), self._of_lane(now, lane, viewer)
            ways = ((lane, (source, target)), (lane.reverse, (target, source)))
            number = keys[between := frozenset([source, target])]
            keys[between] += 1
            arcs += [Arc(*ends, number, data) for way, ends in ways if now(lane.span).open & way.direction]
        self._last_arcs = dict([*self._last_arcs.items(), (key, arcs)][-_REMEMBERED:])
        return arcs

    def _cells_of_lanes(self, image: Image) -> list[int]:
        if self._lane_cells is None:
            spans = (lane.span for bridge in self._state.bridges for lane in bridge.lanes)
            size = len(Span.fields()) + len(self._lowered.lane_columns.used)
            self._lane_cells = [image.address(span) + at for span in spans for at in range(size)]
            self._lane_cells += [image.address(way) + Bridge.at("source") for way in self._state.crossings]
            first = Site.at("slots") + 1
            self._lane_cells += [
                image.address(site) + first + at for site in self._state.sites for at in self._state.layers
            ]
        return self._lane_cells

    def _of_lane(self, now: Reading, lane: Lane, viewer: Viewer) -> dict[str, Any]:
        span, column, values = lane.span, self._state.weight_column, now(lane.span).values
        data = {**span.attributes, "kind": "bridge", "bridge": lane.bridge.index - 1, **now.shown(span)}
        data |= self.counted(now, zip(self._lowered.lane_columns.cells, values, strict=False), viewer)
        if column >= 0 and values[column] != now.first(span).values[column]:
            data["weight"] = tidy(Fraction(values[column], self._state.unit_weight))
        return data


def _name(thing: Any) -> Any:
    return thing.name if thing else None


def _ends(now: Reading, lane: Lane) -> list[Slot]:
    ends = (sites.lane_source, sites.lane_target)
    return [now.decoded(end(now.cells, now.address(lane)), Slot) for end in ends]


@inlined
def _rank(s: State, bridge: Bridge) -> int:
    """Among the bridges that stand between its ends, from 1."""
    rank = 1
    for other in bridge.source.bridges:
        rank += other.index < bridge.index and other.target == bridge.target and sites.bridge_stands(s, other)
    return rank
