"""Free spots for a line of squares between two others. Points are complex numbers, and neighbours are 1 apart."""

import math
from collections.abc import Sequence
from heapq import nsmallest
from itertools import pairwise, product

import numpy as np

from ludograph.boards.board import Board, Node

APART = 1.25  # a side route's squares from all others, so that the two roads are told apart
_BEAM = 600  # lines that are kept while searching, times their squares
_BEND, _OUTSIDE = 0.35, 0.25  # what a bend costs, and a square outside the board, in lengths of bare road


class Ground:
    """What is taken: the squares, and the steps between neighbours."""

    def __init__(self, spots: dict[Node, complex], board: Board) -> None:
        self._squares = np.array([*spots.values()])
        ends = [(spots[a], spots[b]) for a, b, *_ in board.edges_of_kind("track") if a in spots and b in spots]
        steps = [(a, b) for a, b in ends if abs(b - a) > 1.5 and a.real == b.real]  # across a lane
        self._roads = np.array([point for a, b in steps for point in np.linspace(a, b, 2 * round(abs(b - a)))[1:-1]])
        xs, ys = self._squares.real, self._squares.imag
        self._low, self._high = complex(xs.min(), ys.min()), complex(xs.max(), ys.max())
        self._known: dict[complex, float] = {}

    def cost(self, at: complex) -> float:
        """Of a square there: infinite with no room, and more the further it makes the board grow."""
        if at not in self._known:
            is_free = _nearest(self._squares, at) > APART - 0.1 and _nearest(self._roads, at) > 0.9
            beyond = (self._low - at).real, (self._low - at).imag, (at - self._high).real, (at - self._high).imag
            self._known[at] = _OUTSIDE * max(0, *beyond) if is_free else math.inf
        return self._known[at]

    def bare_road(self, start: complex, end: complex) -> float:
        """What the way between two squares costs, beyond a step. One that crosses squares has to wind."""
        length = abs(end - start)
        if length <= APART + 0.01:
            return 0
        seen = (self._squares - start) * length / (end - start)  # as if the way ran along the x axis
        crossed = (seen.real > 0.5) & (seen.real < length - 0.5) & (abs(seen.imag) < 0.6)
        return length - APART + 2 * int(crossed.sum())


def _nearest(points: np.ndarray, at: complex) -> float:
    away = points - at
    return float(np.maximum(abs(away.real), abs(away.imag)).min(initial=math.inf))


def on_an_arc(ground: Ground, start: complex, end: complex, count: int) -> tuple[float, Sequence[complex]]:
    """Evenly along the flattest part of a circle that is long enough and has room, with its cost."""
    shares = np.arange(1, count + 1) / (count + 1)
    for turn in (0.01 + 0.2 * at for at in range(24 if start != end else 0)):
        sides = [
            (start + (end - start) * np.expm1(1j * each * shares) / np.expm1(1j * each)).tolist()
            for each in (turn, -turn)
        ]
        fitting = [(sum(map(ground.cost, spots)), spots) for spots in sides if _are_apart([start, *spots, end])]
        cost, spots = min(fitting, key=lambda way: way[0], default=(math.inf, []))
        if cost < math.inf:
            return cost + max(0, abs(spots[0] - start) - 1.5) * (count + 1), spots
    return math.inf, []


def _are_apart(spots: Sequence[complex]) -> bool:
    return all(max(abs((b - a).real), abs((b - a).imag)) >= 1 for a, b in pairwise(spots))


def on_a_grid(ground: Ground, start: complex, end: complex | None, count: int) -> tuple[float, Sequence[complex]]:
    """The cheapest line of squares on a grid, with its cost. Only the most promising are followed at each step."""
    firsts: list[complex] = []
    for reach in (2, 5, 12, 40):
        steps = [0.0, *(side * (far + more) for far in range(1, reach) for more in (0, APART - 1) for side in (1, -1))]
        if firsts := [
            start + complex(x, y) for x, y in product(steps, steps) if ground.cost(start + complex(x, y)) < math.inf
        ]:
            break

    def promise(way: tuple[float, tuple[complex, ...]]) -> float:
        left = 0 if end is None else abs((end - way[1][-1]).real) + abs((end - way[1][-1]).imag)
        return way[0] + max(0, left - (count - len(way[1])) - APART)

    ways: list[tuple[float, tuple[complex, ...]]] = [
        (ground.bare_road(start, at) + ground.cost(at), (at,)) for at in firsts
    ]
    for _ in range(count - 1):
        longer = [
            (cost + ground.cost(at) + _BEND * (len(way) > 1 and abs(step - (way[-1] - way[-2])) > 0.1), (*way, at))
            for cost, way in nsmallest(max(12, _BEAM // count), ways, key=promise)
            for step in (1, -1, 1j, -1j)
            if ground.cost(at := way[-1] + step) < math.inf and all(abs(at - other) > 0.1 for other in way)
        ]
        ways = longer
    ended = [
        (cost + (0 if end is None else ground.bare_road(way[-1], end)), way)
        for cost, way in nsmallest(40, ways, key=promise)
    ]
    return min(ended, key=lambda way: way[0], default=(math.inf, ()))
