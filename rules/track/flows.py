"""Sparse matrices of chances that hold floats or exact fractions alike, which scipy's cannot."""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import inf

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints, Mask, Numbers

_FEW_ENTRIES = 2_000  # up to here scipy spends longer on checking its input than on the work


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
        rows, columns, weights = map(np.concatenate, zip(*parts, strict=True)) if len(parts) > 1 else parts[0]
        keys = rows * size + columns
        if (keys[1:] > keys[:-1]).all():
            return cls(size, rows, columns, weights)
        order = keys.argsort(kind="stable")
        keys, is_first = keys[order], np.ones(len(keys), dtype=bool)
        is_first[1:] = keys[1:] != keys[:-1]
        if is_first.all():
            return cls(size, rows[order], columns[order], weights[order])
        firsts = is_first.nonzero()[0]
        kept = order[firsts]
        return cls(size, rows[kept], columns[kept], np.add.reduceat(weights[order], firsts))

    @cached_property
    def is_exact(self) -> bool:
        return bool(self.weights.dtype == object)

    def zeros(self) -> Numbers:
        return np.full(self.size, Fraction(0)) if self.is_exact else np.zeros(self.size)

    def ones(self, states: Mask) -> Numbers:
        """1 on these states and 0 on the others."""
        return np.asarray(self.zeros() + states.astype(int))

    def leaving(self, states: Mask) -> tuple[Ints, Ints, Numbers]:
        """The entries of these rows."""
        kept = states[self.rows]
        return self.rows[kept], self.columns[kept], self.weights[kept]

    def only(self, entries: Mask) -> Flow:
        return Flow(self.size, self.rows[entries], self.columns[entries], self.weights[entries])

    def transposed(self) -> Flow:
        order = self.columns.argsort(kind="stable")
        return Flow(self.size, self.columns[order], self.rows[order], self.weights[order])

    def expand(self, states: Ints) -> tuple[Ints, Ints, Numbers]:
        """Every way on from each of these states: its place in `states`, where it leads, and its chance."""
        if self._has_one_way_each:
            return np.arange(len(states)), self.columns[states], self.weights[states]
        firsts = self.row_starts[states]
        counts = self.row_starts[states + 1] - firsts
        total = limits.within(int(counts.sum()), limits.MOVES, "possible moves", "use fewer forks or shorter moves")
        which = np.repeat(np.arange(len(states)), counts)
        entries = np.arange(total) + (firsts - (counts.cumsum() - counts))[which]
        return which, self.columns[entries], self.weights[entries]

    def __matmul__(self, other: Flow) -> Flow:
        which, columns, weights = other.expand(self.columns)
        return Flow.of(self.size, (self.rows[which], columns, self.weights[which] * weights))

    def push(self, cloud: Numbers) -> Numbers:
        """Where chance that lies on the states goes in one step: cloud @ matrix."""
        if self._is_for_numpy:
            return totals(self.columns, cloud.take(self.rows) * self.weights, self.size)
        return np.asarray(self._transposed @ cloud)

    def pull(self, values: Numbers) -> Numbers:
        """The expected value one step on from each state: matrix @ values."""
        if self._is_for_numpy:
            return totals(self.rows, self.weights * values[self.columns], self.size)
        return np.asarray(self._matrix @ values)

    def reachable(self, sources: Mask, *, backwards: bool = False) -> Mask:
        """The states that these lead to, or that lead to these, themselves included."""
        if len(self.rows) <= _FEW_ENTRIES:
            return np.isfinite((self.transposed() if backwards else self)._steps_from(sources))
        graph, roots = self._transposed if backwards else self._matrix, sources.nonzero()[0]
        if len(roots) != 1:  # the search takes one source, so one more state leads to them all
            ends: Ints = np.append(graph.indices, roots)
            starts: Ints = np.append(graph.indptr, len(ends))
            graph = sparse.csr_array((np.ones(len(ends)), ends, starts), (self.size + 1, self.size + 1))
            roots = np.array([self.size])
        found = np.zeros(self.size + 1, dtype=bool)
        found[breadth_first_order(graph, roots[0], return_predecessors=False)] = True
        return found[:-1]

    def distances(self, sources: Mask, cost: Numbers) -> NDArray[np.float64]:
        """The cheapest way to each state from any source, where leaving a state has its `cost`."""
        if len(self.rows) <= _FEW_ENTRIES and (cost == 1).all():
            return self._steps_from(sources)
        graph = self.to_scipy(cost[self.rows].astype(float))
        return np.asarray(dijkstra(graph, indices=np.flatnonzero(sources), min_only=True))

    def to_scipy(self, weights: Numbers | None = None) -> sparse.csr_array[np.float64]:
        data = self.weights.astype(float) if weights is None else weights
        structure = self.columns.astype(np.int32), self.row_starts.astype(np.int32)
        return sparse.csr_array((data, *structure), shape=(self.size, self.size))

    @cached_property
    def row_starts(self) -> Ints:
        """Where each row's entries start, and where the last row's end."""
        return self.rows.searchsorted(np.arange(self.size + 1))

    def _steps_from(self, sources: Mask) -> NDArray[np.float64]:
        """The fewest steps to each state, by a breadth-first search in plain Python."""
        starts, columns, queue = self.row_starts.tolist(), self.columns.tolist(), sources.nonzero()[0].tolist()
        steps = [0 if is_source else inf for is_source in sources.tolist()]
        for state in queue:
            for onward in columns[starts[state] : starts[state + 1]]:
                if steps[onward] == inf:
                    steps[onward] = steps[state] + 1
                    queue.append(onward)
        return np.array(steps, dtype=float)

    @cached_property
    def _has_one_way_each(self) -> bool:
        """As on a track with no forks."""
        return len(self.rows) == self.size and bool((self.rows[1:] > self.rows[:-1]).all())

    @cached_property
    def _is_for_numpy(self) -> bool:
        return self.is_exact or len(self.rows) <= max(_FEW_ENTRIES, self.size // 2)

    @cached_property
    def _matrix(self) -> sparse.csr_array[np.float64]:
        return self.to_scipy(self.weights.astype(float, copy=False))

    @cached_property
    def _transposed(self) -> sparse.csr_array[np.float64]:
        return self._matrix.T.tocsr()


def totals(bins: Ints, weights: Numbers, size: int) -> Numbers:
    """The sum of the weights in each of `size` bins."""
    if weights.dtype != object:
        return np.bincount(bins, weights, minlength=size).astype(float, copy=False)
    sums = np.full(size, Fraction(0))
    np.add.at(sums, bins, weights)
    return sums
