"""Where the squares of a track lie, what is on each, and how an edge runs between two of them."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Any

from ludograph.boards import layouts
from ludograph.boards.board import Attributes, Board, Edge, Node
from ludograph.boards.colors import color_or
from ludograph.boards.side_routes import Arrangement, arrange, side_edges, side_squares
from ludograph.design.views.prose.speaker import Speaker
from ludograph.design.views.scene import edge_shapes, look, square_words
from ludograph.design.views.scene.backdrop import Backdrop
from ludograph.design.views.scene.colors import pale
from ludograph.design.views.scene.drawing import points_of
from ludograph.design.views.scene.edge_shapes import Spot
from ludograph.design.views.scene.facts import edge_facts, place_facts
from ludograph.design.views.scene.look import TILE
from ludograph.design.views.scene.roads import Roads
from ludograph.design.views.scene.spacing import Room, gaps, unit_of
from ludograph.rules.track.schema import TrackLayout

Part = dict[str, Any]
_INSERTED = ("effect", "wait", "held")
_BETWEEN_PANES, _YARD = 1.6 * TILE, 2.2 * TILE


class TrackPlan:
    """Each layer has a pane of its own. Boards with the same squares and track edges have the same plan."""

    def __init__(
        self,
        board: Board,
        layout: TrackLayout,
        picture: Backdrop | None,
        speaker: Speaker,
        caption: Callable[[int], str] = "Layer {}".format,
    ) -> None:
        self._board, self._layout, self._is_round = board, layout, layout.shape == "curve"
        self._speaker, layers = speaker, _layers(board)
        given = [data["pos"] for data in next(iter(layers.values())).nodes.values() if "pos" in data]
        unit = unit_of(given, picture, is_round=self._is_round)
        self.scale = TILE / unit
        self.backdrop = picture and picture.scaled(self.scale).for_page()
        is_bare = not (picture or layout.scenery)
        arranged = {layer: arrange(part, unit, may_open_lanes=is_bare) for layer, part in layers.items()}
        self.panes = _panes(arranged, caption)
        shifts = {pane["layer"]: complex(*pane["shift"]) for pane in self.panes}
        points = {n: TILE * at + shifts[layer] for layer, each in arranged.items() for n, at in each.spots.items()}
        self._arranged, self._shifts = arranged, shifts
        apart = gaps([(points[node].real, points[node].imag) for node in board.nodes], is_round=self._is_round)
        self.spots = {
            node: self._spot(data["kind"], points[node], gap)
            for (node, data), gap in zip(board.nodes.items(), apart.tolist(), strict=True)
        }
        self._side_edges = side_edges(board)
        self._side_squares = side_squares(board, self._side_edges)
        self.outlines: dict[str, look.Path] = {}  # those of the bands of colour
        self.names = [str(node) for node in board.nodes]
        self.places = {
            str(node): self.place(node, data, self.spots[node], speaker) for node, data in board.nodes.items()
        }
        self.signs = {square_words.deed_of(data, speaker).sign for data in board.nodes.values()}
        self._roads = Roads([spot.at for spot in self.spots.values()])
        self._drawn: dict[tuple[Node, Node, str], Part] = {}

    def suits(self, board: Board, layout: TrackLayout) -> bool:
        mine, theirs = ([edge[:2] for edge in each.edges_of_kind("track")] for each in (self._board, board))
        return board.nodes is self._board.nodes and layout == self._layout and mine == theirs

    @cached_property
    def scenery(self) -> list[Part]:
        found = []
        for each in self._layout.scenery:
            at, half = self.scale * complex(*each.at), self.scale * complex(*each.size) / 2
            box = look.path([at - half, at + half])
            found.append({"box": box, "fill": pale(color_or(each.color, look.ROAD)), "label": each.label})
        return found

    def spot_of(self, data: Attributes) -> Spot | None:
        """Where a square of another board would be, if it has a `pos`."""
        layer = layouts.layer_of(data)
        if "pos" not in data or layer not in self._arranged:
            return None
        at = self._arranged[layer].opened(complex(*data["pos"]) * self.scale / TILE)
        return Spot(TILE * at + self._shifts[layer], TILE, self._is_round)

    def place(self, node: Node, data: Attributes, spot: Spot, speaker: Speaker) -> Part:
        kind, site, outline = data["kind"], str(data.get("site", node)), "disc" if spot.is_round else "tile"
        role = kind.capitalize() if kind in ("start", "goal") and len(site) <= 4 else ""  # a long name needs the room
        label, deed = str(data.get("label", role)), square_words.deed_of(data, speaker)
        if kind in _INSERTED:
            held = f"try {data['attempt']}" if data.get("attempt") else "free"
            label = held if kind == "held" else kind
            words = {"high": square_words.lines(site, 6, 1), "low": label}
        else:
            words = (square_words.on_disc if spot.is_round else square_words.on_tile)(site, label, deed)
        written = data.get("color", ())
        colors = [color_or(str(each), look.RIM) for each in (written if isinstance(written, tuple) else [written])]
        bands = [(f"{outline} {at + 1}/{len(colors)}", color) for at, color in enumerate(colors)]
        for at, (name, _) in enumerate(bands):
            if name not in self.outlines:
                self.outlines = self.outlines | {name: look.band(outline, at, len(bands))}  # scenes share the old one
        x, y = look.path([spot.at])
        is_end = kind in ("start", "goal")
        paper = pale(under, 45) if (under := self._color_under(spot.at)) else look.PAPER
        plain = look.ENDS if is_end else look.SIDE_SQUARE if node in self._side_squares else paper
        fill = pale(colors[0]) if len(colors) == 1 and spot.size < _YARD else plain
        side = "aside" in words and self._room.side_for(spot.at, spot.size, words["aside"])
        facts = [fact for fact in place_facts(speaker, data) if fact[0] not in ("pos", "label", "kind")]
        rare: Part = {"bands": bands, "side": side, "label": label, "deed": deed.text, "facts": facts, "bold": is_end}
        rare |= {"site": site != str(node) and site, "layer": layouts.layer_of(data)}
        rare["caption"] = outline == "tile" and square_words.caption(site, label)
        usual = {"x": x, "y": y, "size": spot.size, "outline": outline, "fill": fill, "kind": kind, "words": words}
        return usual | {key: value for key, value in rare.items() if value}

    def edge(self, edge: Edge) -> Part:
        """Of an edge that the board has."""
        key = (edge.source, edge.target, repr(edge.attributes) + str(edge.two_way))
        if key not in self._drawn:
            self._drawn[key] = self.drawn(edge, self._style(edge), self.spots[edge.source], self.spots[edge.target])
        return self._drawn[key]

    def drawn(self, edge: Edge, style: str, source: Spot, target: Spot) -> Part:
        if style in look.ROADS:
            style, shape = self._road(style, source, target)
        elif edge.kind == "slide" and style != "removed" and self._is_between_layers(edge):
            shape = edge_shapes.arrow(source, target, has_head=True)
            shape["rails"] = [shape["line"]]
        elif style == "slide forward":
            shape = edge_shapes.ladder(source, target)
        elif style == "slide back":
            shape = edge_shapes.chute(source, target)
        else:
            shape = edge_shapes.arrow(source, target, has_head=not edge.two_way)
        found: Part = {"style": style, "between": (str(edge.source), str(edge.target)), **shape}
        if facts := [fact for fact in edge_facts(self._speaker, edge.attributes) if fact[0] != "kind"]:
            found["facts"] = facts
        label = square_words.lines(str(edge.attributes.get("label", "")), 14, 1)
        if texts := [*filter(None, [label, square_words.edge_sign(edge.attributes)])]:
            spot = self._label_spot(shape["line"], len(" ".join(texts)))
            found |= {"badges": [(text, "") for text in texts], "spot": look.path([spot])}
        return found

    def _spot(self, kind: str, at: complex, gap: float) -> Spot:
        """A square shrinks where it would cover another. A start that lies alone on scenery is a yard, and larger."""
        is_yard = kind == "start" and gap > 2 * _YARD * look.HALF_TILE + TILE and self._color_under(at)
        size = _YARD if is_yard else round(min(max(gap / 0.95, 0.5 * TILE), TILE))
        return Spot(at, size, self._is_round or kind in _INSERTED)

    def _color_under(self, at: complex) -> str:
        """That of the scenery, if there is any."""
        for box, each in zip(reversed(self.scenery), reversed(self._layout.scenery), strict=True):
            left, top, right, bottom = box["box"]
            if each.color and left < at.real < right and top < at.imag < bottom:
                return str(box["fill"])
        return ""

    def _road(self, style: str, source: Spot, target: Spot) -> tuple[str, Part]:
        """One that winds among other squares is narrower."""
        if source == target:
            corner = self._room.roomiest(
                [source.at + 0.8 * source.size * each for each in (-1j, 1j, 1, -1, 1 - 1j)], 0, TILE
            )
            points = edge_shapes.loop(source, corner)
        else:
            points = self._roads.between(source.at, target.at)
        if len(points) > 2:
            style = "narrow route" if self._roads.is_tight(points) else "side route"
        return style, edge_shapes.road(points, source, target, sign=2.2 if style == "narrow route" else 3.6)

    def _is_between_layers(self, edge: Edge) -> bool:
        return len({layouts.layer_of(self._board.nodes[end]) for end in edge[:2]}) > 1

    def _style(self, edge: Edge) -> str:
        if edge.kind == "slide":
            return "slide forward" if self._board.index[edge.target] > self._board.index[edge.source] else "slide back"
        return "side route" if edge.kind == "track" and edge[:2] in self._side_edges else edge.kind

    def _label_spot(self, line: look.Path, letters: int) -> complex:
        """On the edge if there is room, and otherwise close by."""
        points = points_of(line)
        length = sum(abs(end - start) for start, end in pairwise(points))
        on_it = [edge_shapes.along(points, share * length)[0] for share in (0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8)]
        half = 4 * letters + 4
        steps = (complex(x * (half + 9), y) for y in (0, -17, 17) for x in (1, -1, 0))
        nearby = [on_it[0] + step for step in steps] if length < 2.5 * TILE else []
        spots = [*nearby, *on_it] if length < 1.5 * TILE else [*on_it, *nearby]  # it would hide a short one
        return self._room.roomiest(spots, half, look.HALF_TILE * TILE + 7)

    @cached_property
    def _room(self) -> Room:
        return Room([spot.at for spot in self.spots.values()], look.DISC * TILE)


def _layers(board: Board) -> dict[int, Board]:
    nodes: defaultdict[int, dict[Node, Attributes]] = defaultdict(dict)
    for node, data in board.nodes.items():
        nodes[layouts.layer_of(data)][node] = data
    if len(nodes) == 1:
        return dict.fromkeys(nodes, board)
    return {
        layer: Board(own, [edge for edge in board.edges if edge.source in own and edge.target in own])
        for layer, own in sorted(nodes.items())
    }


def _panes(arranged: dict[int, Arrangement], caption: Callable[[int], str]) -> Sequence[Part]:
    """In a grid that suits a wide screen. `lanes` says how far the rows were moved apart."""
    points = [TILE * at for each in arranged.values() for at in each.spots.values()]
    xs, ys = [at.real for at in points], [at.imag for at in points]
    low, high = complex(min(xs), min(ys)) - (0.5 + 0.5j) * TILE, complex(max(xs), max(ys)) + (0.5 + 0.5j) * TILE
    width, height = (high - low).real + _BETWEEN_PANES, (high - low).imag + _BETWEEN_PANES
    columns = min(len(arranged), math.ceil(math.sqrt(1.5 * len(arranged) * height / width)))
    panes = []
    for at, (layer, each) in enumerate(arranged.items()):
        shift = complex(width * (at % columns), height * (at // columns))
        pane = {
            "layer": layer,
            "title": caption(layer) if len(arranged) > 1 else "",
            "lanes": sorted(each.lanes.items()),
        }
        panes.append(pane | {"shift": look.path([shift]), "box": look.path([low + shift, high + shift])})
    return panes
