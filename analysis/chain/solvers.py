"""Solving (I - Q) x = b, where Q is a chain's flow among states that it is sure to leave."""

from collections import defaultdict
from fractions import Fraction
from functools import cached_property
from typing import Any, Literal, Protocol

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import LinearOperator, bicgstab, splu

from ludograph.boards.support.arrays import Ints, Mask, Numbers
from ludograph.rules.track.flows import Flow, totals

ROUNDING = 4 * float(np.finfo(float).eps)
_QUICK_FACTORISATION = 200_000_000  # multiplications
_FIRST_BAND = 48
_ITERATIONS = 150
_USUAL_ITERATIONS = 30


Side = Literal["N", "T"]  # the matrix itself, or its transpose
Factors = Any  # scipy's SuperLU, whose type stubs lack the argument for the side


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


def system(flow: Flow, states: Mask, order: Ints) -> System:
    """`order` lists all states so that most moves lead to states nearby."""
    members = order[states[order]]
    return _Fractions(flow, members) if flow.is_exact or not len(members) else _Floats(flow, members)


def _matrix_entries(flow: Flow, members: Ints) -> tuple[Ints, Ints, Numbers]:
    """I - Q. The diagonal is summed from the ways out, since 1 - Q[i, i] would lose a small chance of moving."""
    size = len(members)
    number = np.full(flow.size, -1)
    number[members] = np.arange(size)
    moving = (number[flow.rows] >= 0) & (flow.rows != flow.columns)
    rows, columns, weights = number[flow.rows[moving]], number[flow.columns[moving]], flow.weights[moving]
    inside, diagonal = columns >= 0, np.arange(size)
    values = np.concatenate([totals(rows, weights, size), -weights[inside]])
    return np.append(diagonal, rows[inside]), np.append(diagonal, columns[inside]), values


def _factorisation_cost(rows: Ints, columns: Ints, size: int) -> float:
    """A bound for LU in this order. Each pivot joins the rows that reach back to it with the columns that do."""

    def reaching(lines: Ints, others: Ints) -> Numbers:
        first = np.arange(size)
        np.minimum.at(first, lines, others)
        return np.asarray(np.cumsum(np.bincount(first, minlength=size) - 1) + 1, dtype=float)

    return float(reaching(rows, columns) @ reaching(columns, rows))


class _Floats:
    """Sparse LU fills in when slides are long, and plain Krylov methods break down when they are short.

    So where the fill-in would be large it uses BiCGSTAB, preconditioned by an exact LU of the band round the
    diagonal. The band is widened whenever that does not converge.
    """

    def __init__(self, flow: Flow, members: Ints) -> None:
        self._size, self._members = flow.size, members
        rows, columns, values = _matrix_entries(flow, members)
        places = rows.astype(np.int32), columns.astype(np.int32)
        self._matrix = sparse.coo_array((values, places), shape=(len(members),) * 2).tocsr()
        self._magnitudes = abs(self._matrix)
        quick = _factorisation_cost(rows, columns, len(members)) <= _QUICK_FACTORISATION
        self._factorise(len(members) if quick else _FIRST_BAND, "NATURAL")

    @property
    def cost(self) -> int:
        substitution = 2 * int(self._factors.nnz) if self._factors else 0
        return substitution if self._complete else 2 * _USUAL_ITERATIONS * (substitution + self._matrix.nnz)

    def expected(self, rewards: Numbers) -> Numbers:
        inside = rewards[self._members].astype(float)
        return self._widened(self._steps if (inside == 1).all() else self._solve(inside, "N"))

    def visits(self, cloud: Numbers) -> Numbers:
        return self._widened(self._solve(cloud[self._members].astype(float), "T"))

    def expected_error(self, expected: Numbers, rewards: Numbers) -> Numbers:
        worst = self._residual(expected[self._members], rewards[self._members], "N").max()
        return self._widened(self._times_steps(np.full(len(self._members), worst)))

    def visits_error(self, visits: Numbers, cloud: Numbers) -> float:
        return float(self._times_steps(self._residual(visits[self._members], cloud[self._members], "T")).sum())

    @cached_property
    def _steps(self) -> Numbers:
        return self._solve(np.ones(len(self._members)), "N")

    def _times_steps(self, residual: Numbers) -> Numbers:
        """Each step adds a residual to the error. max|1 - (I - Q) t| bounds the relative error of the steps, t."""
        relative = self._residual(self._steps, np.ones(len(residual)), "N").max()
        return residual * self._steps / (1 - relative) if relative < 0.5 else np.full(len(residual), np.inf)

    def _residual(self, x: Numbers, b: Numbers, side: Side) -> Numbers:
        """|b - A x|, plus what rounding may have hidden of it."""
        return np.asarray(abs(b - self._side(self._matrix, side) @ x) + self._rounding(x, b, side))

    def _rounding(self, x: Numbers, b: Numbers, side: Side) -> Numbers:
        return np.asarray(ROUNDING * (abs(b) + self._side(self._magnitudes, side) @ abs(x)))

    @staticmethod
    def _side(matrix: sparse.csr_array, side: Side) -> sparse.csr_array | sparse.csc_array:
        return matrix.T if side == "T" else matrix

    def _factorise(self, band: int, ordering: Literal["NATURAL", "COLAMD"]) -> None:
        part = self._matrix.tocsc()
        far = abs(part.indices - np.repeat(np.arange(part.shape[0], dtype=np.int32), np.diff(part.indptr))) > band
        self._band, self._complete = band, not far.any()
        part.data[far] = 0
        part.eliminate_zeros()
        self._factors: Factors | None
        try:
            # No pivoting is needed: the diagonal dominates.
            self._factors = splu(part, permc_spec=ordering, diag_pivot_thresh=0, panel_size=2, relax=1)
        except RuntimeError:  # singular to floating point; the residual will show it
            self._factors = None

    def _solve(self, b: Numbers, side: Side) -> Numbers:
        while (factors := self._factors) is not None:
            with np.errstate(all="ignore"):
                x = factors.solve(b, side) if self._complete else self._iterate(b, side, factors)
            if x is not None:
                return np.nan_to_num(x, posinf=0, neginf=0)
            self._factorise(8 * self._band, "COLAMD")
        return np.zeros(len(b))

    def _iterate(self, b: Numbers, side: Side, factors: Factors) -> Numbers | None:
        """BiCGSTAB, restarted from the true residual until only rounding error is left; None if it stalls."""
        matrix = self._side(self._matrix, side)
        preconditioner = LinearOperator(matrix.shape, matvec=lambda v: factors.solve(v, side), dtype=np.float64)
        x, best = np.zeros(len(b)), np.inf
        for _ in range(6):
            residual = b - matrix @ x
            size, floor = np.linalg.norm(residual), np.linalg.norm(self._rounding(x, b, side))
            if size <= 4 * floor:
                return x
            if not size < best:
                break
            best = float(size)
            tolerance = max(1e-8, float(floor / size))
            step, _ = bicgstab(matrix, residual / size, rtol=tolerance, maxiter=_ITERATIONS, M=preconditioner)
            x = x + size * step
        return None

    def _widened(self, x: Numbers) -> Numbers:
        full = np.zeros(self._size)
        full[self._members] = x
        return full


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
