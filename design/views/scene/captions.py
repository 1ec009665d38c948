"""Where each line of a printed board stands: in its place or on its edge, else beside it, else in a note."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise, product, takewhile
from typing import Any

from ludograph.design.views.scene import look
from ludograph.design.views.scene.clutter import TAKEN, Clutter, box_at
from ludograph.design.views.scene.drawing import ROADS, Mark, Shape, around, points_of
from ludograph.design.views.scene.edge_shapes import along
from ludograph.design.views.scene.fitting import Fitter
from ludograph.design.views.scene.inscriptions import Inscriptions, Line, Term
from ludograph.design.views.scene.lettering import Block, block_of, plate
from ludograph.design.views.scene.tracks import Scene

Part = Mapping[str, Any]
_SHARES = (0.5, 0.42, 0.58, 0.34, 0.66, 0.26, 0.74, 0.18, 0.82)  # of the way along an edge, the most liked first
_PLATES = ((2.7, 36), (2.45, 24), (2.1, 30), (2.1, 17))  # the height of type and the most width, in millimetres
_TALLEST = 30  # plate
_MOST_LETTERS = 1_000  # a longer line fits nowhere, and would take long to try
_GAPS = (4, 8, 14)  # between a plate and what it stands beside
_OF_A_WAY = Term("of a way", "The words after it are about the way from the one square to the other.")
_ONWARDS = Term("onwards", "This holds for the way from here to that square.")
_WHITE = "#ffffff"


class Captions:
    """`scale` is the millimetres in one unit of the scene."""

    def __init__(self, scene: Scene, inscriptions: Inscriptions, scale: float) -> None:
        self.marks: list[Mark] = []
        self.lines: list[Line] = []  # that are on the board
        self.notes: dict[str, tuple[Line, list[Line]]] = {}  # each mark, with the lines that it stands for
        self.strays: list[tuple[str, list[Line]]] = []  # what has no room even for a mark, and its lines
        self.has_threads = False
        self.misfits = 0  # how many places and edges lack room for their lines
        self._scene, self._millimetre = scene, 1 / scale
        self._all, self._slides = _clutter(scene)
        self._box = around([(place["x"], place["y"]) * 2 for place in scene["places"].values()], look.TILE / 2)
        self._written = Clutter()
        self._fitter = Fitter(self._millimetre, self._slides)
        places = {name: self._said(lines) for name, lines in inscriptions.places.items()}
        edges = {key: self._said(lines) for key, lines in inscriptions.edges.items() if lines}
        for key in sorted(edges, key=lambda key: _length(points_of(scene["edges"][key]["line"]))):
            self._edge(key, edges[key], places)
        for name, lines in places.items():
            self._place(scene["places"][name], lines)
        for (name, layer), lines in inscriptions.slots.items():
            self._slot(name, layer, self._said(lines))
        for each in scene.get("scenery", ()):
            self._scenery(each)

    def _said(self, lines: Iterable[Line]) -> list[Line]:
        return [
            line
            if 0 < len(line.text) <= _MOST_LETTERS
            else self._note([line._replace(lead="")])._replace(lead=line.lead)
            for line in lines
        ]

    def _note(self, lines: list[Line], *, is_kept: bool = True) -> Line:
        """Lines that are the same share one. A note that is not kept only tries the room that one takes."""
        mark = Line(f"note {len(self.notes) + 1}", "rule", Term("note", ""))
        if not is_kept:
            return self.notes.get(repr(lines), (mark,))[0]
        return self.notes.setdefault(repr(lines), (mark, lines))[0]

    def _shortened(self, lines: list[Line], fits: Callable[[list[Line]], Block | None]) -> Block | None:
        """With as few of the longest lines as can be in one note."""
        longest = sorted(lines, key=lambda line: (line.role == "name" and len(line.text) < 12, -len(str(line))))
        for count in range(1, len(lines) + 1):
            kept = [line for line in lines if line not in longest[:count]]
            gone = [line for line in lines if line in longest[:count]]
            if block := fits([*kept, self._note(gone, is_kept=False)]):
                self._note(gone)
                return block
        return None

    def _place(self, place: Part, lines: list[Line]) -> None:
        layers = len(self._scene.get("layers", ()))

        def inside(some: list[Line]) -> Block | None:
            block = self._fitter.in_place(place, some, layers)
            return block if block and not self._written.cost(block.box) else None  # places may lie on each other

        if not (block := inside(lines)):
            heading = [*takewhile(lambda line: line.role in ("name", "label"), lines[:2])]
            kept = next((some for some in (heading, lines[:1]) if inside(some)), [])
            is_beside = self._beside(lines[len(kept) :], complex(place["x"], place["y"]), place["size"] * look.DISC)
            self.misfits += not (is_beside and layers > 1)  # a hub has room only for a number
            block = (inside(kept) if kept else None) if is_beside else self._shortened(lines, inside)
            if not (block or is_beside):
                self.strays.append((f"At {lines[0].text}, which has no room for its words", lines))
        if block:
            self._written.add(block.box)
        self._write(block, place["fill"])

    def _slot(self, site: str, layer: int, lines: list[Line]) -> None:
        place, layers = self._scene["places"][site], self._scene["layers"]

        def inside(some: list[Line]) -> Block | None:
            return self._fitter.in_slot(place, layer, len(layers), some)

        term = Term(f"slot {layer}", f"The site's slot in the layer \u201c{layers[layer]}\u201d.")
        short = [Line(self._scene["wedges"][layer]["letters"], "label", term), *lines[1:]]
        block = (
            (inside(lines) if self._has_room_for_names(place) else None)
            or inside(short)
            or self._shortened(short, inside)
        )
        if not block:
            self.strays.append((f"At {site}, slot {layer + 1} clockwise from the top", lines))
        self._write(block, place["fill"])

    def _has_room_for_names(self, place: Part) -> bool:
        """In all its slots. Else all have initials."""
        names = self._scene["layers"]
        return all(self._fitter.in_slot(place, at, len(names), [Line(name, "fact")]) for at, name in enumerate(names))

    def _edge(self, key: str, lines: list[Line], places: dict[str, list[Line]]) -> None:
        """Words that touch another edge name their own. On a track, those with no room stand on its first square."""
        edge = self._scene["edges"][key]
        points, (source, target) = points_of(edge["line"]), edge["between"]
        spots = [along(points, share * _length(points))[0] for share in _SHARES]

        def on_it(some: list[Line]) -> Block | None:
            moves = ((block.moved(at), rank / 4) for block in self._plates(some) for rank, at in enumerate(spots))
            return self._cheapest(moves, key)

        block = on_it(lines)
        if self._scene["kind"] == "track" and (not block or self._all.cost(block.box, key)):
            lines = [Line(f"{source} to {target}", "fact", _OF_A_WAY), *lines]
            block = on_it(lines)
        if block:
            self._plate(block)
        elif self._beside(lines, spots[0], 8, key):
            self.misfits += self._scene["kind"] == "map"
        elif self._scene["kind"] == "track":
            way = "; ".join(map(str, lines[1:]))
            places[source].append(Line(way, "rule", _ONWARDS, f"to {target}"))
            self.lines += lines[1:]
        else:
            self.misfits += 1
            if block := self._shortened(lines, on_it):
                self._plate(block)
            else:
                self.strays.append((f"On a bridge between {source} and {target}", lines))

    def _beside(self, lines: list[Line], at: complex, radius: float, key: str | None = None) -> bool:
        """On a plate close by, with a thread that crosses nothing on its way from what it is about."""

        def ways() -> Iterator[tuple[Block, float]]:
            for gap, block, turn in product(_GAPS, self._plates(lines), range(16)):
                ahead, half, far = cmath.rect(1, math.tau * turn / 16), block.size / 2, gap * self._millimetre
                thread = (box_at(at + ahead * (radius + far * share), 1 + 1j) for share in (0.4, 0.7, 1))
                if not any(self._all.cost(box, key) for box in thread):
                    reach = min(half.real / (abs(ahead.real) or 1e-9), half.imag / (abs(ahead.imag) or 1e-9))
                    yield block.moved(at + ahead * (radius + far + reach)), gap / 3

        if block := self._cheapest(ways(), None):
            thread = [at, block.middle]
            self.marks.append(Shape(thread, ROADS - 0.1, stroke=look.INK, width=0.35 * self._millimetre))
            self._all.add_line(thread, 1, "")
            self.has_threads = True
            self._plate(block)
        return bool(block)

    def _scenery(self, scenery: Part) -> None:
        if label := scenery["caption"]:
            left, top, right, bottom = scenery["box"]
            lines = [Line(label, "name")]
            spots = [complex(left + x * (right - left), top + y * (bottom - top)) for y in _SHARES for x in _SHARES]
            if block := self._cheapest(((each.moved(at), 0) for each in self._plates(lines) for at in spots), None):
                self._plate(block)
            elif not self._beside(lines, complex((left + right) / 2, top), 0):
                self.strays.append(("An area under the squares", lines))

    def _plates(self, lines: list[Line]) -> list[Block]:
        """From the largest. A word is broken only if it fits on none."""
        sizes = [(height * self._millimetre, width * self._millimetre) for height, width in _PLATES]
        blocks = [block for size in sizes if (block := block_of(lines, *size))]
        blocks = blocks or [block for size in sizes if (block := block_of(lines, *size, breaks_words=True))]
        return [block for block in blocks if block.size.imag < _TALLEST * self._millimetre]

    def _cheapest(self, blocks: Iterable[tuple[Block, float]], besides: str | None) -> Block | None:
        """Each comes with a cost of its own. The first that covers nothing is taken."""
        best, least = None, float(TAKEN)
        for block, own in blocks:
            covered = self._all.cost(around([block.box], 0.9 * self._millimetre), besides)
            covered += around([block.box, self._box]) != self._box  # it would make the board larger
            if not covered:
                return block
            if covered + own < least:
                best, least = block, covered + own
        return best

    def _plate(self, block: Block) -> None:
        self.marks.append(plate(block.box, 0.6 * self._millimetre, _WHITE, look.QUIET))
        self._all.add(around([block.box], 0.6 * self._millimetre))
        self._write(block, "")

    def _write(self, block: Block | None, ground: str) -> None:
        """A slide passes under the words."""
        if block:
            crossed = [row.words.box for row in block.rows if ground and self._slides.cost(row.words.box)]
            self.marks += [*(plate(box, 0.3 * self._millimetre, ground) for box in crossed), *block.marks()]
            self.lines += [row.line for row in block.rows]


def _clutter(scene: Scene) -> tuple[Clutter, Clutter]:
    """All that is on a board, and what of it lies over the places."""
    everything, slides = Clutter(), Clutter()
    for place in scene["places"].values():
        at = complex(place["x"], place["y"])
        if place["outline"] == "disc":
            everything.add_disc(at, look.DISC * place["size"])
        else:
            everything.add(box_at(at, 2 * look.HALF_TILE * place["size"] * (1 + 1j)))
    for key, edge in scene["edges"].items():
        pens = edge.get("pens") or scene["look"]["edges"][edge["style"]]
        width = 13 if "rungs" in edge else max(pen.get("width", 0) for pen in pens)
        for clutter in (everything, slides) if look.is_over(edge) else (everything,):
            clutter.add_line(points_of(edge["line"]), width, key)
            for pointer in [*edge.get("head", ()), *edge.get("signs", ())[-1:]]:  # which tells its direction
                clutter.add(Shape(points_of(pointer), 0).box)
    return everything, slides


def _length(points: Sequence[complex]) -> float:
    return sum(abs(end - start) for start, end in pairwise(points))
