"""Lines set inside a square, a disc or a slot: as large as they fit, and off the slides that cross it."""

import cmath
import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice, product
from typing import Any, NamedTuple

from ludograph.design.views.scene.clutter import Clutter
from ludograph.design.views.scene.inscriptions import Line
from ludograph.design.views.scene.lettering import Block, block_of
from ludograph.design.views.scene.look import DISC, HALF_TILE, hub_for

HEIGHTS = (3.3, 3, 2.7, 2.45, 2.25, 2.1)  # of type, in millimetres; the last is 6 points
BAND = 0.05  # the depth of a printed band of colour, in the size of its place
_MOST_TRIES = 150
_MARGIN = 0.9  # millimetres between words and a rim


class Area(NamedTuple):
    middle: complex
    width: float
    holds: Callable[[complex], bool]


class Fitter:
    """`millimetre` is one in the units of the scene, and `slides` has all that lies over the places."""

    def __init__(self, millimetre: float, slides: Clutter) -> None:
        self._heights, self._margin = [millimetre * each for each in HEIGHTS], millimetre * _MARGIN
        self._slides = slides

    def in_place(self, place: Mapping[str, Any], lines: Sequence[Line], layers: int) -> Block | None:
        at, size = complex(place["x"], place["y"]), place["size"]
        band = BAND * size if place.get("bands") else 0
        if place["outline"] == "disc":
            radius = hub_for(layers) * size - self._margin / 2 if layers > 1 else DISC * size - band - self._margin
            return self._in_area(Area(at, 2 * radius, lambda point: abs(point - at) <= radius), lines)
        half = HALF_TILE * size - 1.4 * self._margin
        low, high = at - complex(half, half - band), at + complex(half, half)
        ways = (block for height in self._heights for block in self._under_a_corner(low, high, lines, height))
        return self._best(ways) or self._in_area(_rectangle(low, high), lines)

    def in_slot(self, place: Mapping[str, Any], layer: int, layers: int, lines: Sequence[Line]) -> Block | None:
        at, size = complex(place["x"], place["y"]), place["size"]
        inner, outer = hub_for(layers) * size, (DISC - (BAND if place.get("bands") else 0)) * size
        ahead = cmath.rect(1, math.tau * ((layer + 0.5) / layers - 0.25))

        def holds(point: complex) -> bool:
            return inner < abs(point - at) < outer and abs(cmath.phase((point - at) / ahead)) < math.pi / layers

        return self._in_area(Area(at + ahead * (inner + outer) / 2, outer, holds), lines, self._heights[3:])

    def _in_area(self, area: Area, lines: Sequence[Line], heights: Sequence[float] = ()) -> Block | None:
        def ways() -> Iterator[Block]:
            for height, share in product(heights or self._heights, (0.97, 0.84, 0.7, 0.55)):
                if (block := block_of(lines, height, share * area.width)) and _is_in(block.moved(area.middle), area):
                    shifts = product((0, -0.11, 0.11, -0.22, 0.22), repeat=2)
                    moved = (block.moved(area.middle + area.width * complex(*shift)) for shift in shifts)
                    yield from (each for each in moved if _is_in(each, area))

        return self._best(ways())

    def _under_a_corner(self, low: complex, high: complex, lines: Sequence[Line], height: float) -> Iterator[Block]:
        """A short name in a corner, and the rest in the room that is left."""
        size, middle = high - low, (low + high) / 2
        name = block_of(lines[:1], max(height, self._heights[3]), 0.55 * size.real)
        if lines[0].role != "name" or not name or len(name.rows) > 1:
            return
        reach = (size - name.size) / 2
        for down, right in product((-1, 1), repeat=2):
            corner = name.moved(middle + complex(right * reach.real, down * reach.imag))
            rest, room = middle - 0.5j * down * name.size.imag, size - 1j * name.size.imag
            for body in _in_room(lines[1:], height, rest, room, liked=middle.imag):
                yield Block([*corner.rows, *body.rows])

    def _best(self, blocks: Iterable[Block]) -> Block | None:
        """The first that no slide crosses, or else the one that is crossed least."""
        best, least = None, math.inf
        for block in islice(blocks, _MOST_TRIES):
            if not (cost := sum(self._slides.cost(row.words.box) for row in block.rows)):
                return block
            if cost < least:
                best, least = block, cost
        return best


def _in_room(lines: Sequence[Line], height: float, middle: complex, room: complex, liked: float) -> Iterator[Block]:
    """First as near as can be to the height that is `liked`, and then against each side."""
    if not lines:
        yield Block([])
        return
    for share in (1, 0.6):
        block = block_of(lines, height, share * room.real)
        if block and (play := (room - block.size) / 2).imag >= 0:
            nearest = min(max(liked - middle.imag, -play.imag), play.imag)
            for down, right in product((nearest, play.imag, -play.imag), (0, -play.real, play.real)):
                yield block.moved(middle + complex(right, down))


def _rectangle(low: complex, high: complex) -> Area:
    def holds(point: complex) -> bool:
        return low.real <= point.real <= high.real and low.imag <= point.imag <= high.imag

    return Area((low + high) / 2, (high - low).real, holds)


def _is_in(block: Block, area: Area) -> bool:
    boxes = (row.words.box for row in block.rows)
    return all(area.holds(complex(x, y)) for box in boxes for x in box[::2] for y in box[1::2])
