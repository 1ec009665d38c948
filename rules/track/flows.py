"""Sparse matrices of chances that hold floats or exact fractions alike, which scipy's cannot."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints, Mask, Numbers


@dataclass(frozen=True, eq=False)
class Flow:
    """The chance of going from each of `size` states to each other, as entries sorted by row."""

    size: int
    rows: Ints
    columns: Ints
    weights: Numbers

    @classmethod
    def of(cls, size: int, *parts: tuple[Ints, Ints, Numbers]) -> Flow:
        """From entries in any order. Those for the same pair of states are added up."""
        rows, columns, weights = (np.concatenate(arrays) for arrays in zip(*parts, strict=True))
        keys = rows * size + columns
        order = np.argsort(keys, kind="stable")
        firsts = np.flatnonzero(np.diff(keys[order], prepend=-1))
        summed = np.add.reduceat(weights[order], firsts) if len(firsts) else weights
        return cls(size, rows[order[firsts]], columns[order[firsts]], summed)

    @property
    def is_exact(self) -> bool:
        return bool(self.weights.dtype == object)

    def zeros(self) -> Numbers:
        return np.full(self.size, Fraction(0) if self.is_exact else 0.0)

    def ones(self, states: Mask) -> Numbers:
        """1 on these states and 0 on the others."""
        return np.asarray(self.zeros() + states.astype(int))

    def leaving(self, states: Mask) -> tuple[Ints, Ints, Numbers]:
        """The entries of these rows."""
        kept = states[self.rows]
        return self.rows[kept], self.columns[kept], self.weights[kept]

    def expand(self, states: Ints) -> tuple[Ints, Ints, Numbers]:
        """Every way on from each of these states: its place in `states`, where it leads, and its chance."""
        firsts = self._row_starts[states]
        counts = self._row_starts[states + 1] - firsts
        total = limits.within(int(counts.sum()), limits.MOVES, "possible moves", "use fewer forks or shorter moves")
        which = np.repeat(np.arange(len(states)), counts)
        entries = np.arange(total) + (firsts - (counts.cumsum() - counts))[which]
        return which, self.columns[entries], self.weights[entries]

    def __matmul__(self, other: Flow) -> Flow:
        which, columns, weights = other.expand(self.columns)
        return Flow.of(self.size, (self.rows[which], columns, self.weights[which] * weights))

    def push(self, cloud: Numbers) -> Numbers:
        """Where chance that lies on the states goes in one step: cloud @ matrix."""
        if self.is_exact:
            return totals(self.columns, cloud[self.rows] * self.weights, self.size)
        return np.asarray(self._transposed @ cloud)

    def pull(self, values: Numbers) -> Numbers:
        """The expected value one step on from each state: matrix @ values."""
        return totals(self.rows, self.weights * values[self.columns], self.size)

    def reachable(self, sources: Mask, *, backwards: bool = False) -> Mask:
        """The states that these lead to, or that lead to these, themselves included."""
        graph = self.to_scipy(np.ones(len(self.rows)))
        graph = graph.T.tocsr() if backwards else graph
        # The search takes one source, so one more state leads to them all.
        ends: Ints = np.append(graph.indices, np.flatnonzero(sources))
        starts: Ints = np.append(graph.indptr, len(ends))
        rooted: sparse.csr_array = sparse.csr_array((np.ones(len(ends)), ends, starts), (self.size + 1, self.size + 1))
        found = np.zeros(self.size, dtype=bool)
        found[breadth_first_order(rooted, self.size, return_predecessors=False)[1:]] = True
        return found

    def distances(self, sources: Mask, cost: Numbers) -> NDArray[np.float64]:
        """The cheapest way to each state from any source, where leaving a state has its `cost`."""
        graph = self.to_scipy(cost[self.rows].astype(float))
        return np.asarray(dijkstra(graph, indices=np.flatnonzero(sources), min_only=True))

    def to_scipy(self, weights: Numbers | None = None) -> sparse.csr_array[np.float64]:
        data = self.weights.astype(float) if weights is None else weights
        structure = self.columns.astype(np.int32), self._row_starts.astype(np.int32)
        return sparse.csr_array((data, *structure), shape=(self.size, self.size))

    @cached_property
    def _row_starts(self) -> Ints:
        return np.append(0, np.bincount(self.rows, minlength=self.size).cumsum())

    @cached_property
    def _transposed(self) -> sparse.csr_array[np.float64]:
        return self.to_scipy().T.tocsr()


def totals(bins: Ints, weights: Numbers, size: int) -> Numbers:
    """The sum of the weights in each of `size` bins."""
    if weights.dtype != object:
        return np.bincount(bins, weights, minlength=size).astype(float, copy=False)
    sums = np.full(size, Fraction(0))
    np.add.at(sums, bins, weights)
    return sums
