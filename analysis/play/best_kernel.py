"""Compiled sweeps that find best play. Each goes from the last position to the first, using new values at once."""

import math

from ludograph.analysis.play.agent_kernel import SOON, TIE
from ludograph.analysis.play.space_kernel import BEST, CHANCE_SHIFT, LAST, NEW_TURN, Transitions
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import inlined, kernel

_STEP = 1e-6  # of a turn, so that going round within one is not free


@inlined
def _wait(options: Transitions, values: Array, option: int, timed: bool) -> float:
    return float(values[options.targets[option], 1] + ((options.tags[option] & NEW_TURN) > 0)) if timed else 0.0


@kernel
def tighten(options: Transitions, bounds: Array, rival: int) -> tuple[float, float, float]:
    """Improve a low and a high bound on each value. It gives the widest gap, the most change and the most rise."""
    gap = change = rise = 0.0
    for position in range(len(options.seats) - 1, -1, -1):
        if options.seats[position] == 0 or bounds[position, 0] == bounds[position, 1]:
            continue
        sign = -1.0 if options.seats[position] == rival else 1.0
        low = high = 0.0
        best_low = best_high = -math.inf
        for option in range(options.starts[position], options.starts[position + 1]):
            target, tag = options.targets[option], options.tags[option]
            best_low, best_high = max(best_low, sign * bounds[target, 0]), max(best_high, sign * bounds[target, 1])
            chance = sign * options.chances[tag >> CHANCE_SHIFT] * (tag & LAST)
            low, high = low + chance * best_low, high + chance * best_high
            best_low, best_high = (-math.inf, -math.inf) if tag & LAST else (best_low, best_high)
        rise = max(rise, high - bounds[position, 1])
        gap, change = max(gap, high - low), max(change, low - bounds[position, 0], bounds[position, 1] - high)
        bounds[position, 0], bounds[position, 1] = low, high
    return gap, change, rise


@kernel
def tag_best(options: Transitions, values: Array, rival: int, timed: bool) -> float:
    """Tag the best options: by value, then by the wait for the end. If `timed`, improve the waits and say how much."""
    change = 0.0
    for position in range(len(options.seats) - 1, -1, -1):
        sign = -1.0 if options.seats[position] == rival else 1.0
        first, wait = options.starts[position], _STEP
        for last in range(first, options.starts[position + 1]):
            if not options.tags[last] & LAST:
                continue
            most, soonest = -math.inf, math.inf
            for option in range(first, last + 1):
                most = max(most, sign * values[options.targets[option], 0])
            for option in range(first, last + 1):
                if sign * values[options.targets[option], 0] >= most - TIE:
                    soonest = min(soonest, _wait(options, values, option, timed))
            for option in range(first, last + 1):
                value, later = values[options.targets[option], 0], _wait(options, values, option, timed)
                best = sign * value >= most - TIE and later <= soonest + SOON
                options.tags[option] = options.tags[option] & ~BEST | BEST * best
            first, wait = last + 1, wait + options.chances[options.tags[last] >> CHANCE_SHIFT] * soonest
        if timed and options.seats[position] and values[position, 0] > TIE:
            change, values[position, 1] = max(change, abs(wait - values[position, 1])), wait
    return change
