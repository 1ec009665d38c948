"""Where a move along the track can end. This is all done with the adjacency matrix, never with square numbers."""

from bisect import bisect_left, insort
from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

import numpy as np

from ludograph.boards.board import Board, Edge
from ludograph.boards.support.arrays import Ints, Mask, Numbers
from ludograph.boards.support.errors import LudographError
from ludograph.rules.rewrites import weight
from ludograph.rules.track.flows import Flow, totals

_NEGLIGIBLE = 1e-18  # less than the rounding error of a row that sums to 1


class Walks:
    """Walks over a board's track edges, as flows from the node of departure to the node of landing.

    A walking pawn is in one of 2n + 1 states: on a node and heading forwards, on a node and heading backwards, or
    `blocked`, which means that the move is not made. One matrix takes a step, and a move of k is its k-th power.
    """

    def __init__(self, board: Board, start: Mask, goal: Mask, finish: str, *, exact: bool) -> None:
        self._board, self._exact = board, exact
        self._n = n = len(board.nodes)
        self.blocked = 2 * n
        self._size = 2 * n + 1
        nodes = np.arange(n)
        track = board.edges_of_kind("track")
        sources, targets, weights = self._arcs(track)
        forwards = self._adjacency(sources, targets, weights)
        # Backwards, all open ways are alike.
        is_open = np.array([bool(edge.attributes.get("back", True)) for edge in track], dtype=bool) & (weights > 0)
        backwards = self._adjacency(targets[is_open], sources[is_open], self.ones(is_open.sum()))

        # Walking backwards ends at the start, except round a loop, which has no beginning.
        leads_back = np.bincount(backwards.rows, minlength=n) > 0
        self._wall = start & (goal.any() | ~leads_back)
        self._stops = np.concatenate([goal & (finish == "pass"), self._wall, [True]])
        rows, columns, weights = backwards.leaving(~self._wall)
        columns = np.where(goal[columns], columns, columns + n)
        bouncing = goal[rows] & (finish == "bounce")
        self._step = self._or_blocked(
            forwards.leaving(~goal),
            (rows + n, columns, weights),
            (rows[bouncing], columns[bouncing], weights[bouncing]),
            self._certain(np.flatnonzero(self._stops), np.flatnonzero(self._stops)),
        )
        self._setting_out = {
            1: Flow(self._size, *self._certain(nodes, nodes)),
            -1: Flow(self._size, *self._certain(nodes, np.where(self._wall, self.blocked, nodes + n))),
        }
        self._walked: dict[int, Flow] = {}
        self._lengths: dict[int, list[int]] = {1: [], -1: []}  # of those, by their sign and in order
        self._landings: dict[int, Flow] = {}

    def fit(self, board: Board) -> bool:
        """Whether they are the walks of this board too, as when only slides differ."""
        if board.names != self._board.names or board.nodes != self._board.nodes:
            return False
        return [edge[:3] for edge in board.edges_of_kind("track")] == self._track

    @cached_property
    def _track(self) -> list[tuple[object, ...]]:
        return [edge[:3] for edge in self._board.edges_of_kind("track")]

    def slides(self, board: Board) -> Flow:
        """Where a pawn comes to rest on a board that they fit, from where it lands."""
        slides = self._adjacency(*self._arcs(board.edges_of_kind("slide")))
        level = np.flatnonzero(np.bincount(slides.rows, minlength=self._size) == 0)
        return Flow.of(self._size, (slides.rows, slides.columns, slides.weights), self._certain(level, level))

    def by(self, steps: int) -> Flow:
        """A move of this many steps, backwards if negative."""
        if steps not in self._landings:
            sign = 1 if steps > 0 else -1
            lengths = self._lengths[sign]
            done = lengths[at - 1] if (at := bisect_left(lengths, abs(steps))) else 0
            begun = self._walked[done * sign] if done else self._setting_out[sign]
            self._walked[steps] = _repeat(begun, self._step, abs(steps) - done)
            self._landings[steps] = self._landed(self._walked[steps])
            insort(lengths, abs(steps))
        return self._landings[steps]

    def to_next(self, marked: Mask, count: int) -> Flow:
        """A move to the count-th marked node ahead. Past the goal, the finishing rule applies as for any move."""
        ends = self._stops | np.concatenate([marked, marked, [False]])
        onward = self._step.reachable(ends, backwards=True) & ~ends
        resting = np.flatnonzero(ends)
        seek = self._or_blocked(self._step.leaving(onward), self._certain(resting, resting))
        reach = 1
        while (unfinished := seek.weights[~ends[seek.columns]]).size:
            if not self._exact and unfinished.max() < _NEGLIGIBLE:
                break
            if reach > (self._size if self._exact else 2**60):
                remedy = "put such a square on every loop" + (", or do without fractions" if self._exact else "")
                raise LudographError(f"a move to the next square of a kind can circle without end; {remedy}.")
            seek, reach = seek @ seek, 2 * reach
        arrived = ends[seek.columns]
        seek = Flow(self._size, seek.rows[arrived], seek.columns[arrived], seek.weights[arrived])
        return self._landed(_repeat(self._setting_out[1], self._step @ seek, count))

    def ones(self, count: int) -> Numbers:
        return np.full(count, Fraction(1)) if self._exact else np.ones(count)

    def _arcs(self, edges: Sequence[Edge]) -> tuple[Ints, Ints, Numbers]:
        index, weights = self._board.index, self.ones(len(edges))
        for at, edge in enumerate(edges):
            if "weight" in edge.attributes:
                weights[at] = weight(edge)
        sources = np.array([index[edge.source] for edge in edges], dtype=np.int64)
        return sources, np.array([index[edge.target] for edge in edges], dtype=np.int64), weights

    def _adjacency(self, rows: Ints, columns: Ints, weights: Numbers) -> Flow:
        """Each node's ways out, as shares of their weights."""
        is_open = weights > 0
        rows, columns, weights = rows[is_open], columns[is_open], weights[is_open]
        return Flow.of(self._size, (rows, columns, weights / totals(rows, weights, self._size)[rows]))

    def _certain(self, rows: Ints, columns: Ints) -> tuple[Ints, Ints, Numbers]:
        return rows, columns, self.ones(len(rows))

    def _or_blocked(self, *parts: tuple[Ints, Ints, Numbers]) -> Flow:
        """These entries, and a block for every state that has none: a dead end."""
        stuck = np.ones(self._size, dtype=bool)
        for rows, _, _ in parts:
            stuck[rows] = False
        return Flow.of(self._size, *parts, self._certain(np.flatnonzero(stuck), np.full(stuck.sum(), self.blocked)))

    def _landed(self, walk: Flow) -> Flow:
        """The heading is forgotten on landing."""
        nodes = np.where(walk.columns == self.blocked, self.blocked, walk.columns % self._n)
        return Flow.of(self._size, (walk.rows, nodes, walk.weights))


def _repeat(flow: Flow, step: Flow, times: int) -> Flow:
    """flow @ step ** times, by repeated squaring."""
    while times:
        if times % 2:
            flow = flow @ step
        if times := times // 2:
            step = step @ step
    return flow
