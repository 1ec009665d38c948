"""The reference meaning of each word of a map game. Play rewrites the networkx board as edits do.

A site is its name, and a slot is its node. Nowhere is None, and asking about it gives nothing.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from itertools import product
from typing import TYPE_CHECKING, Any, TypeVar

from ludograph.boards.board import Attributes, Board, Edge, Node, new_edge
from ludograph.boards.support import limits
from ludograph.rules import rewrites
from ludograph.rules.map.atlas import Bridge, Lane
from ludograph.rules.play import faults
from ludograph.rules.play.counters import Counts
from ludograph.rules.play.faults import Fault

if TYPE_CHECKING:
    from ludograph.rules.map.game import MapGame

Site = Node | None
Slot = Node | None
T = TypeVar("T")


class World:
    counts: Counts

    def __init__(self, game: MapGame) -> None:
        atlas = self.atlas = game.atlas
        self._book, self._supply = game.rulebook, game.file.pieces.supply
        self.slots: dict[tuple[Site, int], Node] = dict(atlas.slots)  # type: ignore[arg-type]
        self.survivors: dict[Site, Node] = {site: site for site in atlas.sites}
        self.places: dict[Slot, tuple[Node, int]] = {node: place for place, node in atlas.slots.items()}
        self.ends: dict[int, tuple[Site, Site]] = dict(enumerate(atlas.ends))
        self.home_layers = {number: min(lanes) for number, lanes in enumerate(atlas.lanes)}
        self.home_slots: dict[Site, Slot] = {site: next(filter(_is_there, self.slots_of(site))) for site in atlas.sites}
        self.stacks: dict[Slot, tuple[int, int]] = dict(game.set_up.stacks)  # owner and height
        self.claims, self._fresh_lane = dict(game.set_up.claims), game.set_up.fresh_lane
        self.spent: dict[tuple[int, int], int] = {}  # by seat and layer: the pieces that have left the supply
        self.set_aside: dict[int, int] = {}
        self.attributes: dict[Any, Attributes] = {}  # kept after a slot or lane has gone
        self._take(atlas.board)

    def _take(self, board: Board) -> None:
        self.board = board
        self._incident: dict[Site, list[Bridge]] = {}
        self.edges = {(edge.attributes["bridge"], board.nodes[edge.source]["layer"]): edge for edge in board.edges}
        self.attributes = {**self.attributes, **board.nodes, **{at: edge.attributes for at, edge in self.edges.items()}}

    # Sites and slots.

    def all_layers(self) -> range:
        return range(self.atlas.layers)

    def all_sites(self) -> list[Node]:
        return self.atlas.sites

    def all_slots(self) -> list[Node]:
        return [self.atlas.slots[at] for at in product(self.atlas.sites, self.all_layers()) if at in self.atlas.slots]

    def survivor(self, site: Site) -> Site:
        return self.survivors.get(site)

    def site_present(self, site: Site) -> bool:
        return self.survivor(site) == site

    def slot_present(self, slot: Slot) -> bool:
        return slot in self.board.nodes

    def slot_at(self, site: Site, layer: int) -> Slot:
        return self.slots.get((self.survivor(site), layer))

    def slots_of(self, site: Site) -> list[Slot]:
        return [self.slot_at(site, layer) for layer in self.all_layers()]

    def home_slot(self, site: Site) -> Slot:
        return self.home_slots.get(self.survivor(site))

    def site_of(self, slot: Slot) -> Site:
        return None if slot is None else self.survivor(self.places[slot][0])

    def slot_layer(self, slot: Slot) -> int:
        return 0 if slot is None else self.places[slot][1]

    def slot_owner(self, slot: Slot) -> int:
        return self.stacks.get(slot, (0, 0))[0]

    def height(self, slot: Slot) -> int:
        return self.stacks.get(slot, (0, 0))[1]

    def empty(self, slot: Slot) -> bool:
        return slot not in self.stacks

    # Bridges and lanes.

    def all_bridges(self) -> list[Bridge]:
        return [Bridge(number) for number in sorted(self.ends)]

    def all_crossings(self) -> list[Bridge]:
        return [Bridge(number, backwards) for number in sorted(self.ends) for backwards in (False, True)]

    def incident(self, site: Site) -> list[Bridge]:
        if not self._incident:
            for each in self.all_crossings():
                self._incident.setdefault(self.bridge_source(each), []).append(each)
        return self._incident.get(self.survivor(site), [])

    def neighbours(self, site: Site) -> list[Site]:
        return list(dict.fromkeys(self.bridge_target(each) for each in self.incident(site) if self.bridge_open(each)))

    def reverse(self, way: Bridge | Lane | None) -> Any:
        return way and way._replace(backwards=not way.backwards)

    def bridge_source(self, bridge: Bridge | None) -> Site:
        return bridge and self.survivor(self.ends[bridge.number][bridge.backwards])

    def bridge_target(self, bridge: Bridge | None) -> Site:
        return self.bridge_source(self.reverse(bridge))

    def lane_at(self, bridge: Bridge | None, layer: int) -> Lane | None:
        return Lane(bridge.number, layer, bridge.backwards) if bridge and layer in self.all_layers() else None

    def lanes_of(self, bridge: Bridge | None) -> list[Lane]:
        return [Lane(bridge.number, layer, bridge.backwards) for layer in self.all_layers()] if bridge else []

    def home_lane(self, bridge: Bridge | None) -> Lane | None:
        return self.lane_at(bridge, self.home_layers[bridge.number]) if bridge else None

    def bridge_of(self, lane: Lane | None) -> Bridge | None:
        return Bridge(lane.number, lane.backwards) if lane else None

    def lane_layer(self, lane: Lane | None) -> int:
        return lane.layer if lane else 0

    def lane_source(self, lane: Lane | None) -> Slot:
        return self.slot_at(self.bridge_source(self.bridge_of(lane)), self.lane_layer(lane))

    def lane_target(self, lane: Lane | None) -> Slot:
        return self.lane_source(self.reverse(lane))

    def lane_stands(self, lane: Lane | None) -> bool:
        return lane is not None and lane[:2] in self.edges

    def lane_open(self, lane: Lane | None) -> bool:
        edge = self.edges.get(lane[:2]) if lane else None
        return edge is not None and (edge.two_way or edge.source == self.lane_source(lane))

    def bridge_stands(self, bridge: Bridge | None) -> bool:
        return any(map(self.lane_stands, self.lanes_of(bridge)))

    def bridge_open(self, bridge: Bridge | None) -> bool:
        return any(map(self.lane_open, self.lanes_of(bridge)))

    def lane_owner(self, lane: Lane | None) -> int:
        return self.claims.get(lane[:2], 0) if lane else 0

    def bridge_owner(self, bridge: Bridge | None) -> int:
        return self.lane_owner(self.home_lane(bridge))

    # Attributes and counters.

    def _holder(self, owner: str, thing: Any) -> Hashable:
        part = self.home_slot(thing) if owner == "site" else self.home_lane(thing) if owner == "bridge" else thing
        return part[:2] if isinstance(part, Lane) else part

    def field(self, owner: str, thing: Any, name: str, blank: Any) -> Any:
        holder = self._holder(owner, thing)
        return self.counts.get((name, holder), self.attributes.get(holder, {}).get(name, blank))

    def set_field(self, owner: str, thing: Any, name: str, value: Any) -> None:
        self.counts[name, self._holder(owner, _there(thing))] = value

    # Pieces.

    def supply_in(self, seat: int, layer: int) -> int:
        if not seat or layer not in self.all_layers():
            return 0
        return limits.PLAY_NUMBER if self._supply is None else self._supply - self.spent.get((seat, layer), 0)

    def whole_supply(self, seat: int) -> int:
        return sum(self.supply_in(seat, layer) for layer in self.all_layers())

    def aside(self, seat: int) -> int:
        return self.set_aside.get(seat, 0)

    def place(self, slot: Slot, seat: int) -> None:
        if not self.supply_in(_there(seat or None), self.slot_layer(self._present(slot))):
            raise Fault(faults.NO_SUPPLY)
        self._push(slot, seat)
        self._spend(seat, slot, 1)

    def move(self, source: Slot, target: Slot) -> None:
        self._push(self._present(target), self._pop(source))

    def remove(self, slot: Slot) -> None:
        self._spend(self._pop(slot), slot, -1)

    def clear(self, slot: Slot) -> None:
        owner, height = self.stacks.pop(slot, (0, 0))
        self._spend(owner, slot, -height)

    def discard(self, slot: Slot) -> None:
        owner = self._pop(slot)
        self.set_aside[owner] = self.aside(owner) + 1

    def _present(self, slot: Slot) -> Slot:
        return _there(slot if self.slot_present(slot) else None)

    def _push(self, slot: Slot, seat: int) -> None:
        if self.slot_owner(slot) not in (0, seat):
            raise Fault(faults.RIVAL_THERE)
        self.stacks[slot] = (seat, self.height(slot) + 1)

    def _pop(self, slot: Slot) -> int:
        if self.empty(slot):
            raise Fault(faults.EMPTY)
        owner, height = self.stacks.pop(slot)
        if height > 1:
            self.stacks[slot] = (owner, height - 1)
        return owner

    def _spend(self, seat: int, slot: Slot, pieces: int) -> None:
        self.spent[seat, self.slot_layer(slot)] = self.spent.get((seat, self.slot_layer(slot)), 0) + pieces

    # Rewrites.

    def _edges(self, lanes: Iterable[Lane]) -> list[Edge]:
        """Those that stand, each running as its lane does."""
        standing = ((lane, self.edges[lane[:2]]) for lane in lanes if self.lane_stands(lane))
        return [edge if edge.source == self.lane_source(lane) else edge.flipped() for lane, edge in standing]

    def delete_bridge(self, bridge: Bridge) -> None:
        self._take(rewrites.delete_edges(self.board, self._edges(self.lanes_of(_there(bridge)))))

    def delete_lane(self, lane: Lane) -> None:
        self._take(rewrites.delete_edges(self.board, self._edges([_there(lane)])))

    def direct_bridge(self, bridge: Bridge) -> None:
        self._take(rewrites.direct(self.board, self._edges(self.lanes_of(_there(bridge)))))

    def direct_lane(self, lane: Lane) -> None:
        self._take(rewrites.direct(self.board, self._edges([_there(lane)])))

    def claim_bridge(self, bridge: Bridge, seat: int) -> None:
        for lane in self.lanes_of(_there(bridge)):
            self.claim_lane(lane, seat)

    def claim_lane(self, lane: Lane, seat: int) -> None:
        self.claims[_there(lane)[:2]] = seat

    def join_sites(self, first: Site, second: Site) -> Bridge:
        return self._join(first, second, self.all_layers())

    def join_slots(self, first: Slot, second: Slot) -> Bridge:
        layers = {self.slot_layer(self._present(first))} & {self.slot_layer(self._present(second))}
        return self._join(self.site_of(first), self.site_of(second), layers)

    def _join(self, first: Site, second: Site, layers: Iterable[int]) -> Bridge:
        pairs = {layer: (self.slot_at(first, layer), self.slot_at(second, layer)) for layer in layers}
        ends = {layer: (a, b) for layer, (a, b) in pairs.items() if a is not None and b is not None and a != b}
        spares = range(len(self.atlas.ends), len(self.atlas.ends) + self._book.spares)
        number = next((each for each in spares if not self.bridge_stands(Bridge(each))), None)
        if not ends or number is None:
            raise Fault(faults.NO_SPARE_BRIDGE if ends else faults.NO_JOIN)
        self.ends[number], self.home_layers[number] = (first, second), min(ends)
        for lane in self.lanes_of(Bridge(number)):
            self.claims[lane[:2]] = 0
            self.counts |= {(name, lane[:2]): start for name, start in self._fresh_lane.items()}
        self._take(rewrites.add(self.board, {}, [new_edge("bridge", *pair, bridge=number) for pair in ends.values()]))
        return Bridge(number)

    def contract_bridge(self, bridge: Bridge, keep_parallel: bool) -> None:
        self.merge_sites(self.bridge_source(bridge), self.bridge_target(bridge), keep_parallel)

    def contract_lane(self, lane: Lane, keep_parallel: bool) -> None:
        self.merge_slots(self.lane_source(lane), self.lane_target(lane), keep_parallel)

    def merge_sites(self, loser: Site, winner: Site, keep_parallel: bool) -> None:
        loser, winner = _there(self.survivor(loser)), _there(self.survivor(winner))
        for layer, (lost, kept) in enumerate(zip(self.slots_of(loser), self.slots_of(winner), strict=True)):
            if lost is not None and kept is not None:
                self.merge_slots(lost, kept, keep_parallel)
            elif lost is not None:
                self.slots[winner, layer] = lost
        self._incident = {}
        self.survivors = {site: winner if now == loser else now for site, now in self.survivors.items()}

    def merge_slots(self, loser: Slot, winner: Slot, keep_parallel: bool) -> None:
        """The survivor keeps its stack, and the other goes back to the supply. An empty survivor takes it over."""
        if self.slot_layer(self._present(loser)) != self.slot_layer(self._present(winner)):
            raise Fault(faults.NO_JOIN)
        assert loser is not None and winner is not None
        if loser == winner:
            return
        if self.empty(winner) and not self.empty(loser):
            self.stacks[winner] = self.stacks.pop(loser)
        self.clear(loser)
        self.slots = {place: winner if slot == loser else slot for place, slot in self.slots.items()}
        self.home_slots = {site: winner if slot == loser else slot for site, slot in self.home_slots.items()}
        # Of several parallel bridges, the first in the file gains the weight.
        in_order = Board(self.board.nodes, sorted(self.board.edges, key=lambda edge: edge.attributes["bridge"]))
        self._take(rewrites.contract(in_order, [(loser, winner)], keep_parallel=keep_parallel))


def _is_there(thing: object) -> bool:
    return thing is not None


def _there(thing: T | None) -> T:
    if thing is None:
        raise Fault(faults.NOTHING_THERE)
    return thing
