"""Solving (I - Q) x = b, where Q is a chain's flow among states that it is sure to leave."""

from collections import defaultdict
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Protocol

import numpy as np

from ludograph.analysis.chain.splittings import Side, Splitting, splittings
from ludograph.boards.support.arrays import Ints, Mask, Numbers, dot
from ludograph.rules.track.flows import Flow, totals

ROUNDING = 4 * float(np.finfo(float).eps)
_USUAL_ITERATIONS = 30
_RESTARTS = 6


class System(Protocol):
    """Vectors cover all the flow's states. Those outside the system count as 0."""

    @property
    def cost(self) -> int:
        """Roughly the multiplications of one solve."""

    def expected(self, rewards: Numbers) -> Numbers:
        """For each state, the rewards collected from there until leaving."""

    def visits(self, cloud: Numbers) -> Numbers:
        """How often chance that starts as this cloud is on each state before leaving."""

    def expected_error(self, expected: Numbers, rewards: Numbers) -> Numbers:
        """A bound on the error of each of `expected`."""

    def visits_error(self, visits: Numbers, cloud: Numbers) -> float:
        """A bound on the errors of `visits`, all added up."""


def system(flow: Flow, states: Mask, order: Ints, tolerance: float = 0) -> System:
    """`order` lists all states so that most moves lead to states nearby.

    An iteration may stop once its residuals are within `tolerance` of the largest reward, and else goes on to the
    level of rounding. The bounds hold either way.
    """
    members = order[states[order]]
    return _Fractions(flow, members) if flow.is_exact or not len(members) else _Floats(flow, members, tolerance)


def _matrix_entries(flow: Flow, members: Ints) -> tuple[Ints, Ints, Numbers]:
    """I - Q. The diagonal is summed from the ways out, since 1 - Q[i, i] would lose a small chance of moving."""
    size = len(members)
    number = np.full(flow.size, -1)
    number[members] = diagonal = np.arange(size)
    rows, columns = number[flow.rows], number[flow.columns]
    moving = (rows >= 0) & (rows != columns)
    inside = moving & (columns >= 0)
    values = np.concatenate([totals(rows[moving], flow.weights[moving], size), -flow.weights[inside]])
    return np.concatenate([diagonal, rows[inside]]), np.concatenate([diagonal, columns[inside]]), values


class _Floats:
    """It solves by one splitting of the matrix, and takes the next whenever that does not converge."""

    def __init__(self, flow: Flow, members: Ints, tolerance: float) -> None:
        self._size, self._members, self._tolerance = flow.size, members, tolerance
        self._matrix = Flow.of(len(members), _matrix_entries(flow, members))
        self._untried = splittings(self._matrix)
        self._splitting = next(self._untried, None)

    @property
    def cost(self) -> int:
        if self._splitting is None:
            return 0
        solve = 2 * self._splitting.entries
        return solve if self._splitting.is_whole else 2 * _USUAL_ITERATIONS * (solve + len(self._matrix.rows))

    def expected(self, rewards: Numbers) -> Numbers:
        inside = rewards[self._members].astype(float)
        return self._widened(self._steps if (inside == 1).all() else self._solve(inside, "N"))

    def visits(self, cloud: Numbers) -> Numbers:
        return self._widened(self._solve(cloud[self._members].astype(float), "T"))

    def expected_error(self, expected: Numbers, rewards: Numbers) -> Numbers:
        x, b = expected[self._members], rewards[self._members]
        are_steps = (b == 1).all() and np.array_equal(x, self._steps)
        worst = self._steps_error if are_steps else self._residual(x, b, "N").max()
        return self._widened(self._times_steps(np.full(len(x), worst)))

    def visits_error(self, visits: Numbers, cloud: Numbers) -> float:
        return float(self._times_steps(self._residual(visits[self._members], cloud[self._members], "T")).sum())

    @cached_property
    def _steps(self) -> Numbers:
        return self._solve(np.ones(len(self._members)), "N")

    @cached_property
    def _steps_error(self) -> float:
        """max|1 - (I - Q) t| bounds the relative error of the steps, t."""
        return float(self._residual(self._steps, np.ones(len(self._members)), "N").max())

    def _times_steps(self, residual: Numbers) -> Numbers:
        """Each step adds a residual to the error."""
        relative = self._steps_error
        return residual * self._steps / (1 - relative) if relative < 0.5 else np.full(len(residual), np.inf)

    def _residual(self, x: Numbers, b: Numbers, side: Side) -> Numbers:
        """|b - A x|, plus what rounding may have hidden of it."""
        return np.asarray(abs(b - _times(self._matrix, x, side)) + self._rounding(x, b, side))

    def _rounding(self, x: Numbers, b: Numbers, side: Side) -> Numbers:
        return np.asarray(ROUNDING * (abs(b) + _times(self._magnitudes, abs(x), side)))

    @cached_property
    def _magnitudes(self) -> Flow:
        return replace(self._matrix, weights=abs(self._matrix.weights))

    def _solve(self, b: Numbers, side: Side) -> Numbers:
        while splitting := self._splitting:
            with np.errstate(all="ignore"):
                x = splitting.solve(b, side) if splitting.is_whole else self._iterate(b, side, splitting)
            if x is not None:
                return np.where(np.isfinite(x), x, 0)
            self._splitting = next(self._untried, None)
        return np.zeros(len(b))  # the residual will show that it is singular

    def _iterate(self, b: Numbers, side: Side, splitting: Splitting) -> Numbers | None:
        """It starts again from the true residual until that is small enough. None if it stalls."""
        x, residual, floor, best = np.zeros(len(b)), b, ROUNDING * _length(b), np.inf
        allowed = self._tolerance * abs(b).max() / 2  # the other half is for rounding
        for _ in range(_RESTARTS):
            if abs(residual).max() <= allowed:
                return x
            size = _length(residual)
            if size <= 4 * floor:
                return x
            if not size < best:
                break
            best = size
            x = x + size * splitting.iterate(residual / size, side, max(1e-10, floor / size), allowed / size)
            residual, floor = b - _times(self._matrix, x, side), _length(self._rounding(x, b, side))
        return None

    def _widened(self, x: Numbers) -> Numbers:
        full = np.zeros(self._size)
        full[self._members] = x
        return full


def _times(matrix: Flow, x: Numbers, side: Side) -> Numbers:
    return matrix.pull(x) if side == "N" else matrix.push(x)


def _length(vector: Numbers) -> float:
    return float(np.sqrt(dot(vector, vector)))


class _Fractions:
    """Gaussian elimination on sparse rows, with no error at all."""

    def __init__(self, flow: Flow, members: Ints) -> None:
        self._flow, self._members = flow, members
        self._rows, self._columns, self._values = _matrix_entries(flow, members)
        self.cost = len(members) ** 2

    def expected(self, rewards: Numbers) -> Numbers:
        return self._solve(self._rows, self._columns, rewards)

    def visits(self, cloud: Numbers) -> Numbers:
        return self._solve(self._columns, self._rows, cloud)

    def expected_error(self, expected: Numbers, rewards: Numbers) -> Numbers:
        return self._flow.zeros()

    def visits_error(self, visits: Numbers, cloud: Numbers) -> float:
        return 0

    def _solve(self, row_numbers: Ints, column_numbers: Ints, b: Numbers) -> Numbers:
        size = len(self._members)
        # The right-hand side is column `size`.
        rows = [defaultdict(Fraction, {size: Fraction(value)}) for value in b[self._members].tolist()]
        for row, column, value in zip(row_numbers.tolist(), column_numbers.tolist(), self._values, strict=True):
            rows[row][column] += value
        for at, pivot_row in enumerate(rows):
            pivot = pivot_row.pop(at)
            for column in pivot_row:
                pivot_row[column] /= pivot
            for later in rows[at + 1 :]:
                if factor := later.pop(at, 0):
                    for column, value in pivot_row.items():
                        later[column] -= factor * value
        x = [Fraction(0)] * size + [Fraction(-1)]
        for at in reversed(range(size)):
            x[at] = -sum((value * x[column] for column, value in rows[at].items()), Fraction(0))
        full = self._flow.zeros()
        full[self._members] = x[:size]
        return full
