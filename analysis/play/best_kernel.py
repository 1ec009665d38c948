"""Sweeps that find best play. Each goes from the last position to the first, using new values at once.

`sure` has two numbers for each position: the share of the win that the first seat is known to be sure of, and the share
that the other side is. Both rise from 0, and the value is known when they add up to 1.
"""

import math

from ludograph.analysis.play.agent_kernel import SOON, TIE
from ludograph.analysis.play.space_kernel import AHEAD, BEST, CHANCE_SHIFT, LAST, NEW_TURN, Transitions
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.primitives import prefetch

GAP = TIE / 4
STILL = 1e-15  # the change of a sweep that only rounds
_STEP = 1e-6  # of a turn, so that going round within one is not free


@kernel
def settle(
    options: Transitions, components: Array, sure: Array, rival: int, left: int, sweeps: int
) -> tuple[int, int, float]:
    """Settle the components that are left, from the last, which has had so many sweeps already.

    It pauses after as much work as one sweep of the game, and gives how many are left, with the last's sweeps and gap.
    """
    size, swept, gap = len(options.seats), 0, 1.0
    while left and swept < size:
        first, stop = components[left - 1], components[left]
        gap, rise, _ = sweep(options, first, stop, sure, rival)
        swept, sweeps = swept + stop - first, sweeps + 1
        # A component inherits the gaps of those that it leads to, so they must leave it some room.
        if gap < GAP * (1 - first / size / 2) or rise < STILL:
            left, sweeps, gap = left - 1, 0, 1.0
    return left, sweeps, gap


@kernel
def sweep(options: Transitions, first: int, stop: int, sure: Array, rival: int) -> tuple[float, float, float]:
    """It gives the widest gap, the most rise and the most fall."""
    gap = rise = fall = 0.0
    for position in range(stop - 1, first - 1, -1):
        if options.seats[position] == 0:
            continue
        side = int(options.seats[position] == rival)
        mine = theirs = most = 0.0
        least = 1.0
        for option in range(options.starts[position], options.starts[position + 1]):
            prefetch(sure[2 * options.targets[max(option - AHEAD, 0)] :])
            tag = options.tags[option]
            cell = 2 * options.targets[option] + (side ^ _changes_sides(options, tag))
            most, least = max(most, sure[cell]), min(least, sure[cell ^ 1])
            # A branch on the last option of an outcome would be guessed wrong too often.
            last = float(tag & LAST)
            chance = options.chances[tag >> CHANCE_SHIFT] * last
            mine, theirs = mine + chance * most, theirs + chance * least
            most, least = most * (1 - last), least + last
        cell = 2 * position + side
        rise = max(rise, mine - sure[cell], theirs - sure[cell ^ 1])
        fall = max(fall, sure[cell ^ 1] - theirs, sure[cell] - mine)
        sure[cell], sure[cell ^ 1], gap = mine, theirs, max(gap, 1 - mine - theirs)
    return gap, rise, fall


@kernel
def widest_gap(sure: Array) -> float:
    gap = 0.0
    for cell in range(0, len(sure), 2):
        gap = max(gap, 1 - sure[cell] - sure[cell + 1])
    return gap


@kernel
def take_middles(sure: Array) -> None:
    """Put in place of each pair the value between the two, and a wait of 0."""
    for cell in range(0, len(sure), 2):
        sure[cell], sure[cell + 1] = (sure[cell] + (1 - sure[cell + 1])) / 2, 0.0


@inlined
def _changes_sides(options: Transitions, tag: int) -> int:
    return int((tag & NEW_TURN) > 0) & int(options.frames > 1)


@inlined
def _worth(options: Transitions, values: Array, option: int, side: int) -> float:
    value = float(values[options.targets[option], 0])
    return 1 - value if side ^ _changes_sides(options, options.tags[option]) else value


@inlined
def _wait(options: Transitions, values: Array, option: int, timed: bool) -> float:
    return float(values[options.targets[option], 1] + ((options.tags[option] & NEW_TURN) > 0)) if timed else 0.0


@kernel
def tag_best(options: Transitions, values: Array, rival: int, timed: bool) -> float:
    """Tag the best options: by value, then by the wait for the end. If `timed`, improve the waits and say how much."""
    change = 0.0
    for position in range(len(options.seats) - 1, -1, -1):
        side, first, wait = int(options.seats[position] == rival), options.starts[position], _STEP
        for last in range(first, options.starts[position + 1]):
            if not options.tags[last] & LAST:
                continue
            most, soonest = -math.inf, math.inf
            for option in range(first, last + 1):
                most = max(most, _worth(options, values, option, side))
            for option in range(first, last + 1):
                if _worth(options, values, option, side) >= most - TIE:
                    soonest = min(soonest, _wait(options, values, option, timed))
            for option in range(first, last + 1):
                value, later = _worth(options, values, option, side), _wait(options, values, option, timed)
                best = value >= most - TIE and later <= soonest + SOON
                options.tags[option] = options.tags[option] & ~BEST | BEST * best
            first, wait = last + 1, wait + options.chances[options.tags[last] >> CHANCE_SHIFT] * soonest
        if timed and options.seats[position] and values[position, 0] > TIE:
            change, values[position, 1] = max(change, abs(wait - values[position, 1])), wait
    return change
