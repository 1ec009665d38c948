"""How long to play a loop so that the shares of simulated games are those of the long run."""

from typing import NamedTuple

import numpy as np

from ludograph.analysis.chain.chains import Chain, start_cloud
from ludograph.analysis.chain.long_run import long_run
from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Numbers
from ludograph.rules.track.moves import MoveTable

COUNTED = 10  # rounds that count, for each of the least number that do not
TOLERANCE = 1e-4
_UNCOUNTED = (100, 400, 1600, 6400)


class Settling(NamedTuple):
    uncounted: int  # a game skips between this many rounds and twice as many
    bias: float  # the share of throws that is still expected on the wrong squares


def settling(table: MoveTable) -> Settling:
    """The first length at which the pawn has forgotten its start, with cards put back, or the last affordable."""
    chain, truth = Chain(table, table.flow, table.rests), long_run(table).throws
    found = Settling(_UNCOUNTED[0], 1.0)
    for uncounted in _UNCOUNTED:
        if found.bias <= TOLERANCE or (COUNTED + 2) * uncounted * chain.cost > limits.STEPPING:
            break
        throws = table.by_square(_expected_steps(table, chain, uncounted) * table.throws)
        found = Settling(uncounted, float(abs(throws / throws.sum() - truth).sum() / 2))
    return found


def _expected_steps(table: MoveTable, chain: Chain, uncounted: int) -> Numbers:
    """The steps from each node, with each round weighed by how many of the head starts would count it."""
    cloud, counted = start_cloud(table), table.flow.zeros()
    for weight in np.convolve(np.repeat([0, 1], uncounted), np.ones(COUNTED * uncounted)):
        counted += weight * cloud
        cloud = chain.advance(cloud)
    return chain.departures(counted)
