"""Looking for the values of some keys that meet a goal: a coarse grid, and then Nelder and Mead's simplex."""

import math
import random
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import Any

import numpy as np

from ludograph.boards.support.arrays import Numbers
from ludograph.boards.support.errors import LudographError
from ludograph.design.search.candidates import Listed
from ludograph.design.search.judging import WORST, Cost, Judge
from ludograph.design.sweep import check_some_playable, setting_of
from ludograph.design.variants.factors import Factor, number_text
from ludograph.design.variants.trials import Trial
from ludograph.rules.game import Game

Point = tuple[float, ...]  # each axis runs from 0 to 1
_GRID, _ON_ONE_AXIS = 150, 21  # points
_APART, _SAME = 0.2, 0.02  # between the starts of two searches, and between ends that are one solution
# Digits of a value's range, and evaluations for each axis.
_EXACT, _SIMULATED = (6, 120), (3, 12)


class _Axis:
    def __init__(self, game: Game, factor: Factor, digits: int) -> None:
        self._factor, self._digits = factor, digits
        self.size: float = math.inf if factor.span else len(factor.values)
        if factor.span and (width := factor.span[1] - factor.span[0]):
            self._digits = digits - math.ceil(math.log10(width))
            if _is_whole(game, factor):
                self._digits, self.size = 0, int(width) + 1
        self.is_ordered = bool(factor.span) or len(factor.values) > _ON_ONE_AXIS

    def value(self, at: float) -> str:
        if not self._factor.span:
            return self._factor.values[round(at * (len(self._factor.values) - 1))]
        low, high = self._factor.span
        return number_text(min(max(round(low + Fraction(at) * (high - low), max(self._digits, 0)), low), high))

    def points(self, count: int) -> list[float]:
        return [*map(float, np.linspace(0, 1, int(min(count, self.size) if self.is_ordered else self.size)))]


def search_values(game: Game, factors: Sequence[Factor], judge: Judge, wanted: int) -> list[tuple[Cost, Trial]]:
    """Different solutions, the best first."""
    digits, evaluations = _SIMULATED if judge.simulates else _EXACT
    axes = [_Axis(game, factor, digits) for factor in factors]
    count = min(_ON_ONE_AXIS, max(3, int(_GRID ** (1 / len(axes)))))

    def trial(point: Sequence[float]) -> Trial:
        return setting_of(factors, [axis.value(at) for axis, at in zip(axes, point, strict=True)])

    @cache
    def cost(edits: tuple[str, ...]) -> Cost:
        return judge.cost(game, edits, is_new=edits not in grid)

    def refined(start: Point) -> Point:
        from scipy.optimize import minimize  # slow to import

        free = [at for at, axis in enumerate(axes) if axis.is_ordered]

        def point(x: Numbers) -> Point:
            moved = dict(zip(free, map(float, x), strict=True))
            return tuple(moved.get(at, old) for at, old in enumerate(start))

        def height(x: Numbers) -> float:
            return _one_number(cost(tuple(trial(point(x)).edits)))

        if not free:
            return start
        x = np.array(start)[free]
        gaps = np.array([max(len(axes[at].points(count)) - 1, 2) for at in free])
        simplex = [x, *(x + np.diag(np.where(x > 0.5, -1, 1) / gaps))]
        options = {
            "initial_simplex": simplex,
            "xatol": 10.0**-digits,
            "fatol": math.inf,
            "maxfev": evaluations * len(x),
        }
        arguments: Any = {"method": "Nelder-Mead", "bounds": [(0, 1)] * len(x), "options": options}
        return point(minimize(height, x, **arguments).x)

    grid = {tuple(trial(point).edits): point for point in _grid([axis.points(count) for axis in axes])}
    check_some_playable(game, [Trial(edits) for edits in grid])
    ranked = [
        grid[each.edits]
        for each in judge.best(game, [Listed(list(grid))], 3 * wanted if judge.simulates else len(grid))
    ]
    ends = [refined(start) for start in _spread(ranked, axes, _APART)[:wanted]]
    final = partial(judge.final_cost, game) if judge.is_steered else cost
    costs = {point: final(tuple(trial(point).edits)) for point in ends}
    best = _spread(sorted((point for point in costs if costs[point] < WORST), key=costs.__getitem__), axes, _SAME)
    return [(costs[point], trial(point)) for point in best]


def _grid(axes: list[list[float]]) -> list[Point]:
    if math.prod(map(len, axes)) <= 4 * _GRID:
        return list(product(*axes))
    chance = random.Random(0)
    return [tuple(map(chance.choice, axes)) for _ in range(4 * _GRID)]


def _spread(points: Sequence[Point], axes: Sequence[_Axis], least: float) -> list[Point]:
    """The first of these that are not near one another."""
    kept: list[Point] = []
    margins = [least if axis.is_ordered else 0 for axis in axes]
    for point in points:
        if all((abs(np.subtract(point, other)) > margins).any() for other in kept):
            kept.append(point)
    return kept


def _one_number(cost: Cost) -> float:
    """In the same order as the costs, which is all that the simplex looks at. Any miss is worse than none."""
    miss, preference = cost
    return 1e3 + min(miss, 1e300) if miss else math.asinh(preference)


def _is_whole(game: Game, factor: Factor) -> bool:
    """Whether the key takes whole numbers only, which the game shows by refusing a half."""
    assert factor.span is not None
    low, high = factor.span

    def is_playable(number: Fraction) -> bool:
        try:
            return bool(game.edit(factor.edit(number_text(number))))
        except LudographError:
            return False

    middle = Fraction((low + high) // 2)
    wholes = (each for each in (middle, low, high) if is_playable(each))
    some = next(wholes, None) if low.denominator == high.denominator == 1 else None
    return some is not None and not is_playable(some + Fraction(37, 100) * (-1 if some == high else 1))
