"""What a printed map says on its sites, slots and bridges."""

import cmath
import math
from collections import defaultdict
from collections.abc import Iterator

from ludograph.boards.board import Attributes, Edge, Node, as_node
from ludograph.boards.support.errors import called, counted, listing
from ludograph.design.views.prose.grammar import spoken
from ludograph.design.views.prose.places import bridge_marks
from ludograph.design.views.prose.speaker import speaker_of
from ludograph.design.views.scene.inscriptions import Inscriber, Inscriptions, Line, Term, only_number, title
from ludograph.design.views.scene.tracks import Scene
from ludograph.rules.expressions import whole
from ludograph.rules.map.directions import leaving, opposites
from ludograph.rules.map.game import MapGame
from ludograph.rules.schema import read_name

_OF_SITES = {"kind", "site", "layer", "pos", "label", "color", "owner", "height", "piece", "only_if"}
_OF_BRIDGES = {"kind", "label", "color", "owner", "layers", "direction", "ends", "bridge"}
_COMPASS = ["east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"]
_ARROWS = "\u2192\u2198\u2193\u2199\u2190\u2196\u2191\u2197"


class MapInscriber(Inscriber):
    def __init__(self, game: MapGame, scene: Scene) -> None:
        super().__init__(game)
        self._map, self._scene, self._nodes = game, scene, game.atlas.board.nodes
        self._is_layered, self._marks = game.atlas.layers > 1, bridge_marks(game.atlas)
        counters = game.file.counters
        lanes = [edge.attributes for edge in game.board.edges]
        self._number = only_number(lanes, {*_OF_BRIDGES, *counters})  # it needs no name

    def inscribe(self) -> Inscriptions:
        atlas, found = self._map.atlas, Inscriptions()
        slots: defaultdict[Node, dict[int, Attributes]] = defaultdict(dict)
        for (site, layer), node in atlas.slots.items():
            slots[site][layer] = self._nodes[node]
        starts = self._starts()
        for site, own in slots.items():
            first = own[min(own)]
            found.places[str(site)] = [*self._site(site, first), *starts.get(site, ())]
            for layer, data in own.items() if self._is_layered else ():
                found.slots[str(site), layer] = [*self._slot(layer, data, first)]
        numbers = {next(iter(each.values())).serial: number for number, each in enumerate(atlas.lanes)}
        found.edges = {key: [*self._bridge(numbers[serial])] for key, serial in self._scene["ids"].items()}
        for key in (key for key, edge in self._scene["edges"].items() if edge.get("passes")):
            term = Term("passes", "The bridge joins only these two sites. It passes over others on its way.")
            found.edges[key].append(Line(" \u2013 ".join(self._scene["edges"][key]["between"]), "fact", term))
        found.remarks = [*self._remarks()]
        return found

    def _site(self, site: Node, data: Attributes) -> Iterator[Line]:
        is_cell = str(site) == f"{data.get('x')},{data.get('y')}"
        term = Term("cell", "The site's name: its x, and then its y.") if is_cell else None
        yield from title(str(site), str(data.get("label", "")), term)
        yield from self.colors(data, "site", is_bare=True)
        besides = _OF_SITES | ({"x", "y"} if is_cell else set())
        yield from self.facts(data, "site", besides, ["site"] if self._is_layered else ["site", "slot"])
        if isinstance(condition := data.get("only_if"), str):
            term = Term("only if", "The site and its bridges are in the game only if this holds.")
            yield Line(f"only if {speaker_of(self._map).condition(condition)}", "rule", term)
        if not self._is_layered:
            yield from self._pieces(data)

    def _slot(self, layer: int, data: Attributes, first: Attributes) -> Iterator[Line]:
        """It has the attributes in which it differs from its site."""
        yield Line(self._scene["layers"][layer], "fact", Term("slot", "In a wedge of a site: its slot in that layer."))
        alike = {name for name, value in data.items() if first.get(name) == value}
        lacking = dict.fromkeys(first.keys() - data.keys(), "none")
        yield from self.facts({**data, **lacking}, "slot", (_OF_SITES - {"color"}) | alike, ["slot"])
        yield from self._pieces(data)

    def _pieces(self, data: Attributes) -> Iterator[Line]:
        owner = data.get("owner", 0)
        if owner and (height := whole(data.get("height", 1), self._map.parameters)):
            kind = f"{spoken(str(data['piece']))} \u00d7{height}" if "piece" in data else counted(height, "piece")
            term = Term("pieces", "These stand here as the game begins, besides that seat's supply.")
            yield self.of_seat(owner, f"seat {owner}: {kind}", term)

    def _starts(self) -> dict[Node, list[Line]]:
        table = self._map.file.pieces
        if not table.pawns:
            return {}
        if not isinstance(table.start, list):
            return {self._named(table.start): [Line("Start", "label", Term("start", "All pawns begin here."))]}
        found: defaultdict[Node, list[Line]] = defaultdict(list)
        for seat, start in enumerate(table.start, 1):
            sites = [*map(self._named, start if isinstance(start, list) else [start] * table.pawns)]
            for site in dict.fromkeys(sites):
                pawns = f", {counted(sites.count(site), 'pawn')}" if table.pawns > 1 else ""
                term = Term("start of", f"That seat's {'pawns begin' if pawns else 'pawn begins'} here.")
                found[site].append(self.of_seat(seat, f"Start: seat {seat}{pawns}", term))
        return found

    def _named(self, written: object) -> Node:
        return as_node(read_name(written, self._map.parameters))

    def _bridge(self, number: int) -> Iterator[Line]:
        """What only some of its lanes have, it has under the names of their layers."""
        lanes = self._map.atlas.lanes[number]
        names, first = self._scene["layers"], next(iter(lanes.values()))
        if (mark := self._marks[number]) not in ("", *map(str, map(first.attributes.get, ("label", "color")))):
            yield Line(mark, "fact", Term("rank", "This tells the bridge from others between the same two sites."))
        ways = {(self._ends(lane)[1], True) if not lane.two_way else None for lane in lanes.values()}
        if len(lanes) < len(names):
            term = Term("some lanes", "The bridge is only in these layers.")
            yield Line(f"only {listing((names[layer] for layer in lanes), len(lanes))}", "rule", term)
        layers: defaultdict[Line, list[str]] = defaultdict(list)
        for layer, lane in lanes.items():
            for line in self._lane(lane, says_way=len(ways) > 1):
                layers[line].append(names[layer])
        for line, own in layers.items():
            yield line if len(own) == len(lanes) else line._replace(lead=listing(own, len(own)))
        yield from self.facts(first.attributes, "bridge", first.attributes.keys(), ["bridge"])

    def _lane(self, lane: Edge, *, says_way: bool) -> Iterator[Line]:
        data = lane.attributes
        if label := str(data.get("label", "")):
            yield Line(label, "label")
        if self._number in data:
            term = Term("number", f"The bridge's \u201c{spoken(self._number)}\u201d.")
            yield Line(str(data[self._number]), "name", term)
        yield from self.colors(data, "bridge", is_bare=True)
        yield from self.facts(data, "bridge", {*_OF_BRIDGES, self._number}, ["lane"])
        if owner := data.get("owner"):
            yield self.of_seat(owner, called("seat", [owner]), Term("owner", "It owns the bridge as the game begins."))
        if says_way and not lane.two_way:
            term = Term("one way", "In these layers, the bridge leads only to that site.")
            yield Line(f"only to {self._ends(lane)[1]}", "rule", term)
        if "direction" in data:
            yield from self._direction(lane)

    def _direction(self, lane: Edge) -> Iterator[Line]:
        """It goes without saying where it is that of the compass."""
        source, target = self._ends(lane)
        name, known = lane.attributes["direction"], opposites(self._map.file.board)
        start, end = (self._scene["places"][str(site)] for site in (source, target))
        ahead = complex(end["x"] - start["x"], end["y"] - start["y"])
        ahead *= 1 if leaving(lane.attributes, source, target, known)[0] == name else -1
        eighth = round(8 * cmath.phase(ahead) / math.tau) % 8
        if not (isinstance(self._map.file.board.directions, int) and _COMPASS[eighth] == name):
            meaning = f"The way of the arrow is \u201c{name}\u201d, and the other way is \u201c{known[name]}\u201d."
            yield Line(f"{name} {_ARROWS[eighth]}", "fact", Term(f"direction {name}", meaning))

    def _ends(self, lane: Edge) -> tuple[Node, Node]:
        return self._nodes[lane.source]["site"], self._nodes[lane.target]["site"]

    def _remarks(self) -> Iterator[str]:
        file, used = self._map.file, {*map(str, self._map.atlas.sites)}
        if isinstance(file.board.directions, int):
            yield "North is at the top as you read the board, and east to the right."
        if absent := [name for name, data in file.sites.items() if "only_if" in data and name not in used]:
            players = counted(self._map.players, "player")
            yield f"This is the board for {players}. It leaves out {called('site', absent)}."
