"""A matrix as a part that is quick to solve with, plus a rest, and the iteration that makes up for the rest."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import count
from typing import Any, Literal

import numpy as np
from scipy import sparse
from scipy.sparse.linalg import splu

from ludograph.analysis.chain import sweep_kernel
from ludograph.boards.support.arrays import Ints, Mask, Numbers, dot
from ludograph.rules.jit.compiling import compiled
from ludograph.rules.track.flows import Flow, totals

Side = Literal["N", "T"]  # the matrix itself, or its transpose

_QUICK_FACTORISATION = 200_000_000  # multiplications
_WORTH_COMPILING = 20_000  # rows
_ONE_WAY = 0.8  # the share of all chance that must move the same way, for a sweep to be of use
_FIRST_BAND = 48
_ITERATIONS = 150


class Splitting(ABC):
    entries: int  # that a solve with the part reads

    def __init__(self, matrix: Flow, in_part: Mask) -> None:
        self.is_whole = bool(in_part.all())
        self._rest = matrix.only(~in_part)

    @abstractmethod
    def solve(self, b: Numbers, side: Side) -> Numbers:
        """With the part alone."""

    def iterate(self, b: Numbers, side: Side, length: float, largest: float) -> Numbers:
        """With the whole matrix, until the residual is about within this `length`, or its entries within `largest`.

        x = solve(b - rest @ x), and the rest reads x only where long slides end. So those few values are the unknowns.
        """
        rest = self._rest
        rows, columns = (rest.rows, rest.columns) if side == "N" else (rest.columns, rest.rows)
        ends, which = np.unique(columns, return_inverse=True)

        def through_the_rest(at_ends: Numbers) -> Numbers:
            return totals(rows, rest.weights * at_ends[which], len(b))

        def product(at_ends: Numbers) -> Numbers:
            return np.asarray(at_ends + self.solve(through_the_rest(at_ends), side)[ends])

        def is_small(residual: Numbers) -> bool:
            return bool(dot(residual, residual) <= length**2 or abs(residual).max() <= largest)

        return self.solve(b - through_the_rest(_bicgstab(product, self.solve(b, side)[ends], is_small)), side)


def _bicgstab(product: Callable[[Numbers], Numbers], b: Numbers, is_small: Callable[[Numbers], bool]) -> Numbers:
    """It may give up. Unlike scipy's, it takes any test of the residual, and rounds alike on any number of threads."""
    x, residual, direction, rho = np.zeros(len(b)), b, b, dot(b, b)
    for _ in range(_ITERATIONS):
        if is_small(residual):
            break
        moved = product(direction)
        if not np.isfinite(alpha := rho / dot(b, moved)):
            break
        x, residual = x + alpha * direction, residual - alpha * moved
        if is_small(residual):
            break
        again = product(residual)
        omega = dot(again, residual) / dot(again, again)
        x, residual = x + omega * residual, residual - omega * again
        before, rho = rho, dot(b, residual)
        direction = residual + (rho / before) * (alpha / omega) * (direction - omega * moved)
    return x


def splittings(matrix: Flow) -> Iterator[Splitting]:
    """The likeliest to be quick comes first. There are no more once a part is singular to floating point.

    Sparse LU fills in when slides are long, and plain Krylov methods break down when they are short. So where the
    fill-in would be large, the part is one that follows a pawn along the track, and the long slides are the rest.
    """
    size = matrix.size
    is_quick = size**3 <= _QUICK_FACTORISATION or _factorisation_cost(matrix) <= _QUICK_FACTORISATION
    if not is_quick and size >= _WORTH_COMPILING:
        upper, lower = matrix.columns > matrix.rows, matrix.columns < matrix.rows
        up, down = -dot(matrix.weights, upper), -dot(matrix.weights, lower)
        if max(up, down) >= _ONE_WAY * (up + down):
            yield _Sweep(matrix, upper if up > down else lower, is_upper=bool(up > down))
    for tries in count():
        try:
            band = _Band(matrix, size if is_quick else _FIRST_BAND * 8**tries, "COLAMD" if tries else "NATURAL")
        except RuntimeError:
            return
        yield band


class _Band(Splitting):
    """An exact LU of the entries near the diagonal."""

    def __init__(self, matrix: Flow, width: int, ordering: Literal["NATURAL", "COLAMD"]) -> None:
        near = abs(matrix.rows - matrix.columns) <= width
        super().__init__(matrix, near)
        part = matrix.only(near & (matrix.weights != 0)).transposed()
        structure = part.columns.astype(np.int32), part.row_starts.astype(np.int32)
        by_column = sparse.csc_array((part.weights, *structure), shape=(part.size, part.size))
        # No pivoting is needed: the diagonal dominates. scipy's type stubs lack the argument for the side.
        self._factors: Any = splu(by_column, permc_spec=ordering, diag_pivot_thresh=0, panel_size=2, relax=1)
        self.entries = int(self._factors.nnz)

    def solve(self, b: Numbers, side: Side) -> Numbers:
        return np.asarray(self._factors.solve(b, side))


class _Sweep(Splitting):
    """All moves that go forwards, however far. They make a triangle, which needs no factors (Gauss-Seidel)."""

    def __init__(self, matrix: Flow, forwards: Mask, *, is_upper: bool) -> None:
        diagonal = matrix.rows == matrix.columns
        super().__init__(matrix, forwards | diagonal)
        self._forwards, self._inverse, self._is_upper = matrix.only(forwards), 1 / matrix.weights[diagonal], is_upper
        self.entries = len(self._forwards.rows) + matrix.size

    def solve(self, b: Numbers, side: Side) -> Numbers:
        x = np.empty(len(b))
        compiled(sweep_kernel.solve)(self._by_row if side == "N" else self._by_column, b, x)
        return x

    @cached_property
    def _by_row(self) -> sweep_kernel.Triangle:
        return self._triangle(self._forwards, self._is_upper)

    @cached_property
    def _by_column(self) -> sweep_kernel.Triangle:
        return self._triangle(self._forwards.transposed(), not self._is_upper)

    def _triangle(self, part: Flow, is_upper: bool) -> sweep_kernel.Triangle:
        starts, columns, weights = part.row_starts, part.columns, part.weights
        if is_upper:
            starts, columns, weights = starts[-1] - starts[::-1], columns[::-1], weights[::-1].copy()
        structure = starts.astype(np.uint32), columns.astype(np.uint32)
        return sweep_kernel.Triangle(*structure, weights, self._inverse, is_upper)


def _factorisation_cost(matrix: Flow) -> float:
    """A bound for LU in this order. Each pivot joins the rows that reach back to it with the columns that do."""

    def reaching(lines: Ints, others: Ints) -> Numbers:
        first = np.arange(matrix.size)
        np.minimum.at(first, lines, others)
        return np.asarray(np.cumsum(np.bincount(first, minlength=matrix.size) - 1) + 1, dtype=float)

    return float(dot(reaching(matrix.rows, matrix.columns), reaching(matrix.columns, matrix.rows)))
