"""What already lies on a printed board, so that words can keep off it."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise, product

from ludograph.design.views.scene.drawing import Box

TAKEN = 1_000  # the cost of covering what must stay in sight; a bit of a line costs 1
_CELL, _STEP = 30, 4


class Clutter:
    def __init__(self) -> None:
        self._cells: defaultdict[tuple[int, int], list[tuple[Box, float, str]]] = defaultdict(list)

    def add(self, box: Box, cost: float = TAKEN, name: str = "") -> None:
        for cell in _cells_of(box):
            self._cells[cell].append((box, cost, name))

    def add_line(self, points: Sequence[complex], width: float, name: str) -> None:
        for start, end in pairwise(points):
            count = math.ceil(abs(end - start) / _STEP)
            for step in range(count):
                self.add(box_at(start + (end - start) * (step + 0.5) / count, width * (1 + 1j)), 1, name)

    def add_disc(self, middle: complex, radius: float) -> None:
        """As boxes that cover all but a sliver of it."""
        for across, down in ((1, 0.3), (0.94, 0.56), (0.78, 0.78), (0.56, 0.94), (0.3, 1)):
            self.add(box_at(middle, 2 * radius * complex(across, down)))

    def cost(self, box: Box, besides: str | None = None) -> float:
        """Of covering a box. What has the name `besides` costs nothing."""
        left, top, right, bottom = box
        near = {each for cell in _cells_of(box) for each in self._cells.get(cell, ())}
        return sum(
            cost
            for other, cost, name in near
            if name != besides and other[0] < right and left < other[2] and other[1] < bottom and top < other[3]
        )


def box_at(middle: complex, size: complex) -> Box:
    low, high = middle - size / 2, middle + size / 2
    return low.real, low.imag, high.real, high.imag


def _cells_of(box: Box) -> Iterator[tuple[int, int]]:
    left, top, right, bottom = (math.floor(side / _CELL) for side in box)
    return product(range(left, right + 1), range(top, bottom + 1))
