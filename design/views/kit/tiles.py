"""How a board is cut into tiles that fit the paper: as few as can be, and between its places where that can be done."""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise, product
from typing import NamedTuple

import numpy as np

from ludograph.boards.support.arrays import Numbers
from ludograph.design.views.kit.sheets import Paper
from ludograph.design.views.scene.drawing import Box, Mark, Shape, Words, around
from ludograph.design.views.scene.printed import PrintedBoard

STRIP, HEAD = 7, 11  # in millimetres: a strip for glue, and the head of a sheet
_GROWTHS = (1.2, 1.16, 1.12, 1.09, 1.06, 1.04, 1.02, 1)  # a board fills the sheets that it needs anyway
_THROUGH_WORDS, _THROUGH_A_PLACE = 50, 1  # what a cut costs
_CLOSE = 1.5  # millimetres; a cut that is so near costs a little, as scissors stray
_STEP = 0.5  # between the cuts that are tried, in millimetres of the board

Cell = tuple[int, int]  # a column and a row


class Tiling(NamedTuple):
    """`xs` and `ys` are the cuts with the board's own edges, before it is enlarged by `growth`."""

    growth: float
    is_turned: bool
    xs: Sequence[float]
    ys: Sequence[float]
    cost: float
    cells: Sequence[Cell]  # those that are not blank, row by row

    def cells_of(self, box: Sequence[float]) -> Iterator[Cell]:
        return product(_spanned(self.xs, box[0], box[2]), _spanned(self.ys, box[1], box[3]))


def tile_size(paper: Paper) -> tuple[float, float]:
    """Of the largest tile that has strips on both sides."""
    return paper.area[0] - STRIP, paper.area[1] - HEAD - STRIP


def tiling_of(board: PrintedBoard, paper: Paper) -> Tiling:
    costs = [_costs(board.marks, axis, length) for axis, length in enumerate((board.size.real, board.size.imag))]
    pieces = np.array([*filter(None, [board.picture]), *(box for mark in board.marks for box in boxes_of(mark))])
    found = []
    for growth, is_turned in product(_GROWTHS, (False, True)):
        room = tile_size(paper)[:: -1 if is_turned else 1]
        (xs, across), (ys, down) = (_cuts(costs[axis], room[axis] / growth, STRIP / growth) for axis in (0, 1))
        found.append(Tiling(growth, is_turned, xs, ys, across + down, _used(pieces, xs, ys)))
    return min(found, key=lambda tiling: (len(tiling.cells), tiling.cost))


def boxes_of(mark: Mark) -> list[Box]:
    """They cover it. A long line has many, as the one box round it would reach tiles that it never enters."""
    left, top, right, bottom = box = mark.box
    if isinstance(mark, Words) or mark.fill or max(right - left, bottom - top) < 50:
        return [box]
    legs = (np.linspace(start, end, 2 + int(abs(end - start) / 4)).tolist() for start, end in pairwise(mark.points))
    return [around([Shape(ends, 0).box], mark.width / 2) for leg in legs for ends in pairwise(leg)]


def _spanned(cuts: Sequence[float], low: float, high: float) -> range:
    return range(max(bisect_right(cuts, low) - 1, 0), min(bisect_left(cuts, high), len(cuts) - 1))


def _used(boxes: Numbers, xs: Sequence[float], ys: Sequence[float]) -> list[Cell]:
    firsts = [np.searchsorted(cuts[1:-1], boxes[:, axis], "right") for axis, cuts in enumerate((xs, ys))]
    lasts = [np.searchsorted(cuts[1:-1], boxes[:, axis + 2]) for axis, cuts in enumerate((xs, ys))]
    spans = {*zip(*(each.tolist() for each in (*firsts, *lasts)), strict=True)}
    cells = {
        cell for left, top, right, bottom in spans for cell in product(range(left, right + 1), range(top, bottom + 1))
    }
    return sorted(cells, key=lambda cell: cell[::-1])


def _costs(marks: Sequence[Mark], axis: int, length: float) -> Numbers:
    """Of a cut at each step."""
    costs = np.zeros(math.ceil(length / _STEP) + 1)
    for mark in marks:
        if isinstance(mark, Words) or mark.name == "places":
            low, high = mark.box[axis::2]
            cost = _THROUGH_WORDS if isinstance(mark, Words) else _THROUGH_A_PLACE
            for margin, share in ((0, 1), (_CLOSE, 0.02)):
                costs[max(math.ceil((low - margin) / _STEP), 0) : math.floor((high + margin) / _STEP) + 1] += (
                    share * cost
                )
    return costs


def _cuts(costs: Numbers, widest: float, spare: float) -> tuple[list[float], float]:
    """The cheapest among the fewest. The last tile needs no strip, so it has that much to `spare`."""
    end, reach, last_reach = len(costs) - 1, int(widest / _STEP), int((widest + spare) / _STEP)
    count = max(math.ceil((end - last_reach) / reach), 0)
    ways: list[tuple[float, list[int]]] = [(0, [0])]
    for number in range(1, count + 1):
        even = end * number / (count + 1)
        earliest = max(end - last_reach - (count - number) * reach, number)
        following, best, waiting = [], None, [*ways]
        for at in range(number * reach, earliest - 1, -1):  # from the far end, ever more of the ways so far reach it
            while waiting and waiting[0][1][-1] >= at - reach:
                best = min(filter(None, [best, waiting.pop(0)]))
            assert best
            following.append((best[0] + costs[at] + abs(at - even) / 1e6, [*best[1], at]))
        ways = following
    cost, cuts = min(ways)
    return [_STEP * at for at in (*cuts, end)], round(cost, 1)
