"""Following fixed agents through all the positions of a game, turn by turn, with a proven error."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ludograph.analysis.play import chain_kernel
from ludograph.analysis.play.allowance import form_for
from ludograph.analysis.play.chain_kernel import Chain
from ludograph.analysis.play.spaces import Space
from ludograph.analysis.result import NotExact
from ludograph.analysis.settings import Report
from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Mask, Numbers

_ERROR = 1e-11  # of any chance
_ROUNDING = 1e-13
_ROUNDS_BETWEEN_CHECKS = 3
_PASSES = 2_000  # over all options, which a large game may take besides the usual budget
_TOO_LONG = "its games are too long to follow turn by turn"


class Followed(NamedTuple):
    """Where one seating of the agents leads."""

    ends: Numbers  # the chance of each, with the table turned no times, then once, and so on
    endless: float
    turns: Numbers  # the chance of ending after 0, 1, 2, ... turns, for whole rounds
    errors: Numbers  # of any sum of chances, and of that weighted by the turns, and by their square


def chain_of(space: Space, wants: Sequence[int], most_moves: int) -> Chain:
    """`wants` has, for each seat, the flag of the options that its agent takes."""
    taken = np.empty(len(space.options.tags), dtype=np.min_scalar_type(most_moves))
    chain = Chain(space.options, taken, np.append(0, 1 / np.arange(1, most_moves + 1)))
    form_for(chain_kernel.count_taken, len(taken))(chain, np.array([0, *wants]))
    return chain


def follow(chain: Chain, players: int, report: Report) -> Followed:
    """Once a round only shrinks the chances of all positions by one ratio, the rest is a geometric series."""
    options, can_end = chain.options, chain.options.seats == 0
    report("turns followed", 0, 1)
    while form_for(chain_kernel.find_ways_out, len(options.tags))(chain, can_end):
        pass
    live = can_end & (options.seats > 0)
    budget, work = limits.STEPPING + _PASSES * len(options.tags), 0
    longest, settled = _longest(chain, live), np.flatnonzero(~live)
    masses, before, turns = np.zeros((len(live), 2)), np.zeros(len(live)), list[float]()
    arrived, is_over = np.zeros((options.frames, len(settled))), can_end[settled]
    masses[0, 0] = 1

    def play(count: int) -> Numbers:
        """It gives the chance of each position then."""
        nonlocal work
        for turn in range(len(turns), len(turns) + count):
            play_turn = form_for(chain_kernel.play_turn, 2 * len(options.tags))
            work += play_turn(chain, live, masses.ravel(), turn) + 2_000
            arrivals, masses[settled, turn % 2] = masses[settled, turn % 2], 0
            arrived[turn % options.frames] += arrivals
            turns.append(float(arrivals[is_over].sum()))
        if work > budget:
            raise NotExact(_TOO_LONG)
        return masses[:, len(turns) % 2]

    now = play(1)
    while True:
        before[:], earlier = now, arrived.copy()
        now = play(players)
        ratio = float(now.sum() / (before.sum() or 1))
        before *= ratio
        stray = float(np.abs(np.subtract(before, now, out=before), out=before).sum())
        if ratio < 1 and stray <= _ERROR * (1 - ratio):
            break
        share = math.log(max(min(stray, 0.1), _ERROR), _ERROR)  # of the digits that are wanted
        report("turns followed", len(turns), int(len(turns) / share) + players)
        now = play(players * _ROUNDS_BETWEEN_CHECKS)
    report("turns followed", len(turns), len(turns))
    arrived += (arrived - earlier) * ratio / (1 - ratio)
    more = math.ceil(math.log(1e-18 * (1 - ratio)) / math.log(ratio)) if ratio else 0
    if more * players > limits.ROUNDS:
        raise NotExact(_TOO_LONG)
    tail = np.outer(ratio ** np.arange(1, more + 1), turns[-players:]).ravel()
    # What strays from the series has at most `longest` turns to go on average, from a round that the series reaches.
    reach = len(turns) + longest + players / (1 - ratio)
    errors = (stray / (1 - ratio) + _ROUNDING) * np.array([1, reach, 4 * reach**2])
    return Followed(arrived[:, is_over].ravel(), float(arrived[:, ~is_over].sum()), np.append(turns, tail), errors)


def _longest(chain: Chain, live: Mask) -> float:
    """A bound on the mean turns that are left, from any position."""
    ahead, steps = np.zeros((len(live), 2)), len(chain.taken)
    ahead[:, 1] = live
    for _ in range(_PASSES + limits.STEPPING // (steps + 2_000)):
        going, longest = form_for(chain_kernel.look_ahead, 2 * steps)(chain, live, ahead)
        if going < 0.99:
            return float(longest)
    raise NotExact(_TOO_LONG)
