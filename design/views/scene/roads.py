"""The way of a road between two squares that are not neighbours: round the others, and never across one."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import dijkstra
from scipy.spatial import KDTree

from ludograph.boards.support.arrays import Numbers
from ludograph.design.views.scene.edge_shapes import curve
from ludograph.design.views.scene.look import TILE

_STEP = TILE / 4  # of the lattice that is searched; it has points in the gaps between squares
_NEIGHBOURS = 1.5 * TILE
_CLEAR, _GAP = 0.7 * TILE, 0.47 * TILE  # from a square's middle: out in the open, and between two squares
_IN_A_GAP, _ON_A_SQUARE, _ON_A_ROAD = 7, 300, 5  # what a step costs there; in the open it costs 1
_MOST_POINTS = 400_000  # in all of a board's searches; the roads after that are straight
_CORNERS = (0.45 * TILE, 0.25 * TILE, 0.1 * TILE)  # the widest that keeps off the squares is taken


class Roads:
    """Those of one board. Each keeps off the earlier ones where it can."""

    def __init__(self, squares: Sequence[complex]) -> None:
        self._squares = np.array(squares)
        self._found: dict[tuple[complex, complex], list[complex]] = {}
        self._laid: list[complex] = []
        self._searched = 0

    def between(self, start: complex, end: complex) -> list[complex]:
        if abs(end - start) < _NEIGHBOURS:
            return [start, end]
        if (start, end) not in self._found:
            self._found[start, end] = self._lay(start, end)
        return self._found[start, end]

    def is_tight(self, points: Sequence[complex]) -> bool:
        """Whether a road passes between two neighbours."""
        others = self._squares[(self._squares != points[0]) & (self._squares != points[-1])]
        along = np.concatenate([_samples(*leg) for leg in pairwise(points)])
        return bool(len(others) and (_clearance(KDTree(_pairs(others)), along) < 0.53 * TILE).sum() > 4)

    def _lay(self, start: complex, end: complex) -> list[complex]:
        others = self._squares[(self._squares != start) & (self._squares != end)]
        if self._searched > _MOST_POINTS or not len(others):
            return [start, end]
        squares = KDTree(_pairs(others))
        if _clearance(squares, _samples(start, end)).min() >= 0.6 * TILE:
            return [start, end]
        points = _straightened(self._cheapest(squares, start, end), squares)
        self._laid += [point for leg in pairwise(points) for point in _samples(*leg)]
        return _rounded(points, squares)

    def _cheapest(self, squares: KDTree, start: complex, end: complex) -> list[complex]:
        away = (end - start) / _STEP
        xs, ys = (np.arange(min(0, round(far)) - 8, max(0, round(far)) + 9) for far in (away.real, away.imag))
        lattice = start + _STEP * (xs[None, :] + 1j * ys[:, None])
        self._searched += lattice.size
        room = _clearance(squares, lattice)
        costs = np.where(room >= _CLEAR, 1.0, np.where(room >= _GAP, _IN_A_GAP, _ON_A_SQUARE))
        if self._laid:
            costs += _ON_A_ROAD * (_clearance(KDTree(_pairs(np.array(self._laid))), lattice) < _STEP)
        numbers, points, costs = np.arange(lattice.size).reshape(lattice.shape), lattice.ravel(), costs.ravel()
        sides = [numbers[:, :-1], numbers[:-1], numbers[:-1, :-1], numbers[:-1, 1:]]
        across = [numbers[:, 1:], numbers[1:], numbers[1:, 1:], numbers[1:, :-1]]
        here, there = (np.concatenate([each.ravel() for each in ends]) for ends in (sides, across))
        weights = abs(points[here] - points[there]) * np.maximum(costs[here], costs[there])
        weights[_clearance(squares, (points[here] + points[there]) / 2) < _GAP] += _ON_A_SQUARE * _STEP  # cut corners
        first, last = (int(abs(points - point).argmin()) for point in (start, end))
        graph = sparse.csr_array((weights, (here, there)), shape=(len(points),) * 2)
        onwards = dijkstra(graph, directed=False, indices=[last], return_predecessors=True)[1][0]
        way = [first]
        while way[-1] != last:
            way.append(int(onwards[way[-1]]))
        return [*points[way[:-1]].tolist(), end]


def _straightened(points: list[complex], squares: KDTree) -> list[complex]:
    """Leave out each corner that can be cut without coming nearer to a square."""
    room = np.minimum(_clearance(squares, np.array(points)), _CLEAR)
    turns = [at for at in range(1, len(points) - 1) if abs(points[at - 1] + points[at + 1] - 2 * points[at]) > 1]
    kept = [0]
    for at, following in pairwise([*turns, len(points) - 1]):
        cut = _clearance(squares, _samples(points[kept[-1]], points[following]))
        if cut.min() < min(room[kept[-1] : following + 1].min(), _CLEAR) - 1 or (cut < _CLEAR - 1).mean() > 0.01:
            kept.append(at)
    return [*(points[at] for at in kept), points[-1]]


def _rounded(points: list[complex], squares: KDTree) -> list[complex]:
    found = [points[0]]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        for radius in _CORNERS:
            start, end = (corner + (leg := far - corner) * min(0.5, radius / abs(leg)) for far in (before, after))
            bend = curve(start, corner, end, 6)
            if _clearance(squares, np.array(bend)).min() >= _GAP:
                break
        found += bend
    return [*found, points[-1]]


def _samples(start: complex, end: complex) -> Numbers:
    return np.linspace(start, end, math.ceil(2 * abs(end - start) / _STEP) + 1)


def _pairs(points: Numbers) -> Numbers:
    return np.stack([points.real, points.imag], axis=-1)


def _clearance(squares: KDTree, points: Numbers) -> Numbers:
    return np.asarray(squares.query(_pairs(points), p=math.inf)[0])
