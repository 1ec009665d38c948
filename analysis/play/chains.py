"""Following fixed agents through all the positions of a game, turn by turn, with a proven error."""

import math
from typing import NamedTuple

import numpy as np

from ludograph.analysis.play import chain_kernel
from ludograph.analysis.play.spaces import Space
from ludograph.analysis.result import NotExact
from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints, Mask, Numbers
from ludograph.rules.jit.compiling import compiled

_ERROR = 1e-11  # of any chance
_ROUNDING = 1e-13
_ROUNDS_BETWEEN_CHECKS = 3
_PASSES = 2_000  # over all options, which a large game may take besides the usual budget
_TOO_LONG = "its games are too long to follow turn by turn"


class Followed(NamedTuple):
    """Where one seating of the agents leads."""

    ends: Numbers  # the chance of each
    endless: float
    turns: Numbers  # the chance of ending after 0, 1, 2, ... turns, for whole rounds
    errors: Numbers  # of any sum of chances, and of that weighted by the turns, and by their square


def follow(space: Space, wants: Ints) -> Followed:
    """Once a round only shrinks the chances of all positions by one ratio, the rest is a geometric series."""
    options, players, can_end = space.options, len(wants) - 1, space.options.seats == 0
    while compiled(chain_kernel.find_ways_out)(options, wants, can_end):
        pass
    live = can_end & (options.seats > 0)
    budget, work = limits.STEPPING + _PASSES * len(options.tags), 0
    longest, settled = _longest(space, wants, live), np.flatnonzero(~live)
    (now, then, arrived), turns = np.zeros((3, space.size)), list[float]()
    now[0] = 1

    def play(count: int) -> None:
        nonlocal now, then, work
        for _ in range(count):
            ended, done = compiled(chain_kernel.play_turn)(options, wants, live, now, then, arrived)
            turns.append(ended)
            now, then, work = then, now, work + done + 2_000
        if work > budget:
            raise NotExact(_TOO_LONG)

    play(1)
    while True:
        before, earlier = now.copy(), arrived[settled]
        play(players)
        ratio = float(now.sum() / (before.sum() or 1))
        before *= ratio
        stray = float(np.abs(np.subtract(before, now, out=before), out=before).sum())
        if ratio < 1 and stray <= _ERROR * (1 - ratio):
            break
        play(players * _ROUNDS_BETWEEN_CHECKS)
    arrived[settled] += (arrived[settled] - earlier) * ratio / (1 - ratio)
    more = math.ceil(math.log(1e-18 * (1 - ratio)) / math.log(ratio)) if ratio else 0
    if more * players > limits.ROUNDS:
        raise NotExact(_TOO_LONG)
    tail = np.outer(ratio ** np.arange(1, more + 1), turns[-players:]).ravel()
    # What strays from the series has at most `longest` turns to go on average, from a round that the series reaches.
    reach = len(turns) + longest + players / (1 - ratio)
    errors = (stray / (1 - ratio) + _ROUNDING) * np.array([1, reach, 4 * reach**2])
    return Followed(arrived[space.ends.positions], float(arrived[~can_end].sum()), np.append(turns, tail), errors)


def _longest(space: Space, wants: Ints, live: Mask) -> float:
    """A bound on the mean turns that are left, from any position."""
    ahead = np.zeros((space.size, 2))
    ahead[:, 1] = live
    for _ in range(_PASSES + limits.STEPPING // (len(space.options.tags) + 2_000)):
        going, longest = compiled(chain_kernel.look_ahead)(space.options, wants, live, ahead)
        if going < 0.99:
            return float(longest)
    raise NotExact(_TOO_LONG)
