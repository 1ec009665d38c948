"""One pawn's Markov chain, a whole turn or a whole throw at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

import numpy as np
from scipy import sparse

from ludograph.analysis.chain.solvers import system
from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Mask, Numbers
from ludograph.boards.support.errors import LudographError, unknown
from ludograph.rules.loading import GameLike, load
from ludograph.rules.track.flows import Flow
from ludograph.rules.track.game import as_track
from ludograph.rules.track.moves import MoveTable

_COST_OF_A_CALL = 8_000
# BLAS keeps to one thread for a product of so many rows and so many nodes, and so rounds alike in every process.
_AT_ONCE, _DENSE = 16, 127


class Chain:
    """A flow of single steps, watched only at its `stops`. Chance passes through the other nodes at once."""

    def __init__(self, table: MoveTable, flow: Flow, stops: Mask) -> None:
        self._flow, self._stops = flow, stops
        self._between = None if stops.all() else system(flow, ~stops, table.track_order)

    @property
    def cost(self) -> int:
        """Roughly the multiplications of one `advance`, with the fixed cost of its calls."""
        push = len(self._flow.rows) + _COST_OF_A_CALL
        return push if self._between is None else 3 * push + self._between.cost

    def departures(self, cloud: Numbers) -> Numbers:
        """How many steps start from each node while the cloud moves on to its next stops."""
        return cloud if self._between is None else cloud + self._between.visits(self._flow.push(cloud))

    def advance(self, cloud: Numbers) -> Numbers:
        if self._between is None:
            return self._flow.push(cloud)
        return np.where(self._stops, self._flow.push(self.departures(cloud)), 0)

    def following(self, clouds: Numbers) -> Numbers:
        """The next 16 clouds, a row each, after 2 or 16 that follow each other."""
        if self._between is not None or self._flow.size > _DENSE:
            rows, cloud = np.empty((_AT_ONCE, self._flow.size)), _flushed(clouds[-1])
            for at in range(_AT_ONCE):
                rows[at] = cloud = self.advance(cloud)
            return rows
        # A single step of so small a chain is mostly the cost of its calls.
        if len(clouds) == _AT_ONCE:
            rows = _flushed(clouds) @ self._powers[_AT_ONCE]
        else:
            rows = clouds @ self._powers[2]
            while len(rows) < _AT_ONCE:
                rows = np.concatenate([rows, rows @ self._powers[len(rows)]])
        rows[-1] = self.advance(rows[-2])  # so that the last two differ by one step's rounding, and no more
        return rows

    @cached_property
    def _powers(self) -> dict[int, Numbers]:
        """The dense matrices of 1, 2, 4, 8 and 16 steps."""
        flow = self._flow
        powers = {1: np.zeros((flow.size, flow.size))}
        powers[1][flow.rows, flow.columns] = flow.weights
        while (steps := max(powers)) < _AT_ONCE:
            half = powers[steps]
            whole = powers[2 * steps] = np.empty_like(half)
            for at in range(0, flow.size, _AT_ONCE):
                np.matmul(half[at : at + _AT_ONCE], half, out=whole[at : at + _AT_ONCE])
        return powers


def _flushed(clouds: Numbers) -> Numbers:
    """Subnormal floats are slow."""
    return np.where(clouds < 1e-200, 0, clouds)


def start_cloud(table: MoveTable) -> Numbers:
    return table.flow.ones(table.at_start)


def positions(table: MoveTable) -> Iterator[Numbers]:
    """The chance of each square after 0, 1, 2, ... turns."""
    chain, cloud = Chain(table, table.flow, table.rests), start_cloud(table)
    while True:
        yield table.by_square(cloud)
        cloud = chain.advance(cloud)


def position_after(table: MoveTable, turns: int) -> Numbers:
    limits.within(turns * len(table.origin), 100 * limits.MOVES, "moves to follow", "ask for an earlier turn")
    return next(islice(positions(table), turns, None))


@dataclass(frozen=True)
class TransitionMatrix:
    """`matrix[i, j]` is the chance of going from `labels[i]` to `labels[j]`. Each row sums to 1."""

    matrix: sparse.csr_array
    labels: tuple[str, ...]

    def row(self, label: int | str) -> dict[str, float]:
        """Where a pawn on this node can go, with the chances."""
        if str(label) not in self.labels:
            raise unknown("label", label, self.labels)
        at = self.labels.index(str(label))
        entries = slice(self.matrix.indptr[at], self.matrix.indptr[at + 1])
        return {
            self.labels[to]: float(p)
            for to, p in zip(self.matrix.indices[entries], self.matrix.data[entries], strict=True)
        }


def transition_matrix(game: GameLike, *, per: str = "turn") -> TransitionMatrix:
    """One pawn's sparse transition matrix for a whole "turn", or for a "throw". Cards are put back."""
    table = as_track(load(game)).moves
    if per not in ("turn", "throw"):
        raise unknown("step", per, ["turn", "throw"])
    stops = table.rests if per == "turn" else table.throws | table.goal
    steps = table.flow.to_scipy()
    kept, passed = np.flatnonzero(stops), np.flatnonzero(~stops)
    matrix, under_way = steps[kept][:, kept], steps[kept][:, passed]
    onward, arriving = steps[passed][:, passed], steps[passed][:, kept]
    for _ in range(64):  # each pass doubles the steps that are covered
        if not under_way.nnz:
            return TransitionMatrix(matrix.sorted_indices(), tuple(str(table.names[node]) for node in kept))
        if not onward.nnz:
            matrix, under_way = matrix + under_way @ arriving, under_way[:, :0]
        arriving, onward = _pruned(arriving + onward @ arriving), _pruned(onward @ onward)
    raise LudographError("a turn takes too many throws to sum them up; ask for per='throw'.")


def _pruned(matrix: sparse.csr_array) -> sparse.csr_array:
    """Without the chances that are far below rounding error, which unlimited extra throws would pile up."""
    matrix.data[matrix.data < 1e-20] = 0
    matrix.eliminate_zeros()
    return matrix
