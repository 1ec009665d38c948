"""Where a pawn spends its time on a board with no goal. It works alike in floats and in fractions."""

from typing import NamedTuple

import numpy as np
from scipy.sparse.csgraph import connected_components

from ludograph.analysis.chain.chains import start_cloud
from ludograph.analysis.chain.solvers import system
from ludograph.boards.support.arrays import Ints, Mask, Numbers
from ludograph.rules.track.flows import totals
from ludograph.rules.track.moves import MoveTable


class LongRun(NamedTuple):
    throws: Numbers  # the share of throws that end on each square
    turns: Numbers  # the share of turns that end on each square
    per_throw: Numbers  # how many steps start from each node, for each throw
    error: float  # a bound on the error of any one of these


def long_run(table: MoveTable) -> LongRun:
    """Averages over time, which exist for periodic chains too.

    A pawn ends up in one closed class of nodes. One solve gives the chance of each class, and another the visits to
    each node between two visits to an anchor in its class.
    """
    flow, start = table.flow, start_cloud(table)
    classes, closed, anchors = _closed_classes(table)
    on_anchors = flow.ones(anchors)
    within = system(flow, closed & ~anchors, table.track_order)
    cycle = within.visits(flow.push(on_anchors))
    error = 2 * within.visits_error(cycle, flow.push(on_anchors))
    cycle = np.maximum(cycle, flow.zeros()) + on_anchors
    error /= max(1, totals(classes, cycle * (table.throws & table.rests), flow.size)[classes[anchors]].min())

    arriving = totals(classes, on_anchors, flow.size)
    if anchors.sum() > 1:
        before = system(flow, table.reachable & ~closed, table.track_order)
        on_the_way = before.visits(start)
        arriving = totals(classes, flow.push(on_the_way) * closed, flow.size)
        error += before.visits_error(on_the_way, start)

    def per(counted: Mask) -> Numbers:
        each_cycle = totals(classes, np.where(counted, cycle, 0), flow.size)[classes]
        return np.asarray(cycle * arriving[classes] / np.where(each_cycle > 0, each_cycle, 1))

    # A throw ends on the square where the next one begins.
    per_throw, per_turn = per(table.throws), per(table.rests)
    throws, turns = np.where(table.throws, per_throw, 0), np.where(table.rests, per_turn, 0)
    return LongRun(table.by_square(throws), table.by_square(turns), per_throw, error)


def _closed_classes(table: MoveTable) -> tuple[Ints, Mask, Mask]:
    """Each node's class, the nodes of closed ones, and a busy anchor in each: a rare one would spoil the solve."""
    flow, matrix = table.flow, table.flow.to_scipy()
    classes = connected_components(matrix, connection="strong")[1].astype(np.int64)
    leaking = classes[flow.rows[classes[flow.rows] != classes[flow.columns]]]
    closed = table.reachable & ~np.isin(classes, leaking)
    busy = np.ones(flow.size)
    for _ in range(100):
        busy = (busy + matrix.T @ busy) / 2
    busiest_first = np.flatnonzero(closed)[np.argsort(-busy[closed], kind="stable")]
    anchors = np.zeros(flow.size, dtype=bool)
    anchors[busiest_first[np.unique(classes[busiest_first], return_index=True)[1]]] = True
    return classes, closed, anchors
