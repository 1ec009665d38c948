"""A position of a map game in the designer's names, and as a networkx graph."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

import networkx as nx

from ludograph.rules.engine.moves import chosen
from ludograph.rules.engine.narrator import Narrator
from ludograph.rules.engine.records import Action, Bridge, Lane, Site, Slot
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import sites
from ludograph.rules.expressions import tidy
from ludograph.rules.jit.image import Reading
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import Type
from ludograph.rules.map.lowering import LoweredMap

if TYPE_CHECKING:
    from ludograph.boards.board import Graph


class MapNarrator(Narrator):
    def __init__(self, lowered: LoweredMap) -> None:
        super().__init__(lowered.book)
        self._lowered, self._state = lowered, lowered.book.state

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

    def counter(self, now: Reading, name: str, value: int) -> Any:
        return _name(now.decoded(value, Site)) if self.book.file.counters[name].type == "site" else value

    def graph(self, now: Reading) -> Graph:
        graph: Graph = nx.MultiDiGraph()
        for slot in sorted(self._state.slots, key=self._lowered.board_order):
            if now(slot).present:
                graph.add_node(slot.name)
                graph.nodes[slot.name].update(self._of_slot(now, slot))
        for bridge in self._state.bridges:
            for lane in (lane for lane in bridge.lanes if now(lane.span).open):
                self._add_lane(now, graph, lane)
        seats = dict(enumerate(self._state.seats[1:], 1))
        graph.graph |= {"counters": self.counters(now), "phase": self.phase(now)}
        graph.graph["aside"] = {number: now(seat).aside for number, seat in seats.items()}
        if self._state.counts_supply:
            graph.graph["supply"] = {number: now(seat).supply for number, seat in seats.items()}
        if self._state.seats[1].pawns:
            places = {number: [self._site_of(now, pawn) for pawn in seat.pawns] for number, seat in seats.items()}
            graph.graph["pawns"] = places
            for _, data in graph.nodes(data=True):
                data["pawns"] = [number for number, names in places.items() for name in names if name == data["site"]]
        return graph

    def _site_of(self, now: Reading, pawn: Any) -> Any:
        return now(self._state.sites[now(pawn).place - 1]).survivor.name

    def _of_slot(self, now: Reading, slot: Slot) -> dict[str, Any]:
        attributes, absorbed = dict(slot.attributes), now(slot).absorbed
        while absorbed:
            attributes, absorbed = {**absorbed.attributes, **attributes}, now(absorbed).absorbed
        counters = self._counted(now, self._lowered.slot_columns.counters, now(slot).values)
        return attributes | {"site": now(slot).site.name} | now.shown(slot) | counters

    def _add_lane(self, now: Reading, graph: Graph, lane: Lane) -> None:
        span, column, (source, target) = lane.span, self._state.weight_column, map(_name, _ends(now, lane))
        data = {**span.attributes, "kind": "bridge", "bridge": lane.bridge.index - 1, **now.shown(span)}
        values = now(span).values
        data |= self._counted(now, self._lowered.lane_columns.counters, values)
        if column >= 0 and values[column] != now.first(span).values[column]:
            data["weight"] = tidy(Fraction(values[column], self._state.unit_weight))
        # The two arcs of a two-way bridge share a key that no other arc between their ends has.
        key = max([-1, *graph[source].get(target, ()), *graph[target].get(source, ())]) + 1
        for way, ends in ((lane, (source, target)), (lane.reverse, (target, source))):
            if now(span).open & way.direction:
                graph.add_edge(*ends, key)
                graph.edges[(*ends, key)].update(data)

    def _counted(self, now: Reading, counters: Any, values: list[int]) -> dict[str, Any]:
        return {name: self.counter(now, name, value) for name, value in zip(counters, values, strict=False)}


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
