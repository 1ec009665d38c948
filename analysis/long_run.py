"""Where a pawn spends its time on a board with no goal. It works alike in floats and in fractions."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from ludograph.analysis.chains import start_cloud
from ludograph.analysis.solvers import system
from ludograph.rules.track.flows import Ints, Mask, Numbers, totals
from ludograph.rules.track.moves import MoveTable


class LongRun(NamedTuple):
    throws: Numbers  # the share of throws that end on each square
    turns: Numbers  # the share of turns that end on each square
    per_throw: Numbers  # how many steps start from each node, for each throw
    error: float  # a bound on the error of any one of these


def long_run(table: MoveTable) -> LongRun:
    """Averages over time, which exist for periodic chains too.

    A pawn ends up in one closed class of nodes. With one anchor chosen in each class, a first solve gives the
    chance of each class, and a second the visits to each node between two visits to its anchor.
    """
    flow = table.flow
    classes, anchors = _anchors(table)
    between = system(flow, table.reachable & ~anchors, table.track_order)
    start = start_cloud(table)
    on_the_way = between.visits(start)
    arriving = totals(classes, np.where(anchors, start + flow.push(on_the_way), 0), flow.size)
    on_anchors = anchors.astype(start.dtype) * 1
    cycle = between.visits(flow.push(on_anchors))
    error = between.visits_error(on_the_way, start) if anchors.sum() > 1 else 0
    error += 2 * between.visits_error(cycle, flow.push(on_anchors))
    cycle = np.where(cycle > 0, cycle, 0) + on_anchors

    def per(counted: Mask) -> Numbers:
        each_cycle = totals(classes, np.where(counted, cycle, 0), flow.size)[classes]
        return np.asarray(cycle * arriving[classes] / np.where(each_cycle > 0, each_cycle, 1) / arriving.sum())

    # A throw ends on the square where the next one begins.
    per_throw, per_turn = per(table.throws), per(table.rests)
    throws, turns = np.where(table.throws, per_throw, 0), np.where(table.rests, per_turn, 0)
    return LongRun(table.by_square(throws), table.by_square(turns), per_throw, error)


def _anchors(table: MoveTable) -> tuple[Ints, Mask]:
    """Each node's class, and a busy node of each closed class: a rare one would make the solve ill-conditioned."""
    flow, matrix = table.flow, table.flow.to_scipy()
    classes = connected_components(matrix, connection="strong")[1].astype(np.int64)
    leaking = classes[flow.rows[classes[flow.rows] != classes[flow.columns]]]
    closed = np.flatnonzero(table.reachable & ~np.isin(classes, leaking))
    busy = np.ones(flow.size)
    for _ in range(100):
        busy = (busy + matrix.T @ busy) / 2
    busiest_first = closed[np.argsort(-busy[closed], kind="stable")]
    anchors = np.zeros(flow.size, dtype=bool)
    anchors[busiest_first[np.unique(classes[busiest_first], return_index=True)[1]]] = True
    return classes, anchors
