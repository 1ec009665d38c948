"""Sweeps over the Markov chain that fixed agents make of a game."""

from typing import NamedTuple

from ludograph.analysis.play.space_kernel import AHEAD, CHANCE_SHIFT, LAST, NEW_TURN, Transitions
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.primitives import prefetch

_NEGLIGIBLE = 1e-30


class Chain(NamedTuple):
    """An agent takes some options of each outcome, each as often as another."""

    options: Transitions
    taken: Array  # by option: how many of its outcome are taken, or 0 if it is not
    shares: Array  # by that number: one over it, or 0


@kernel
def count_taken(chain: Chain, wants: Array) -> None:
    """`wants[seat]` is the flag of the options that the seat's agent takes; with 0 it takes all."""
    options, first, taken = chain.options, 0, 0
    for position in range(len(options.seats)):
        want = wants[options.seats[position]]
        for last in range(options.starts[position], options.starts[position + 1]):
            taken += (options.tags[last] & want) == want
            if options.tags[last] & LAST:
                for option in range(first, last + 1):
                    chain.taken[option] = taken if (options.tags[option] & want) == want else 0
                first, taken = last + 1, 0


@inlined
def _chance(chain: Chain, option: int) -> float:
    return float(chain.options.chances[chain.options.tags[option] >> CHANCE_SHIFT] * chain.shares[chain.taken[option]])


@inlined
def _turns(chain: Chain, option: int) -> int:
    """1 if it ends the turn. Sweeps reckon with this, as a branch on it would be guessed wrong too often."""
    return int((chain.options.tags[option] & NEW_TURN) > 0)


@kernel
def find_ways_out(chain: Chain, can_end: Array) -> bool:
    """Mark more of the positions from which the game can end, and say whether there were any."""
    options, found = chain.options, False
    for position in range(len(can_end) - 1, -1, -1):
        for option in range(options.starts[position], 0 if can_end[position] else options.starts[position + 1]):
            if chain.taken[option] and can_end[options.targets[option]]:
                can_end[position] = found = True
                break
    return found


@kernel
def look_ahead(chain: Chain, live: Array, ahead: Array) -> tuple[float, float]:
    """For each position, the turns counted so far and the chance that play goes on past them.

    It gives the largest such chance, and a bound on the mean turns that are left anywhere (Quatmann and Katoen, 2018).
    """
    options, likeliest, longest = chain.options, 0.0, 0.0
    for position in range(len(live) - 1, -1, -1):
        if live[position]:
            turns = going = 0.0
            for option in range(options.starts[position], options.starts[position + 1]):
                chance, target = _chance(chain, option), options.targets[option]
                turns += chance * (ahead[target, 0] + _turns(chain, option))
                going += chance * ahead[target, 1]
            ahead[position, 0], ahead[position, 1] = turns, going
            likeliest, longest = max(likeliest, going), max(longest, turns / max(1 - going, _NEGLIGIBLE))
    return likeliest, longest


@kernel
def play_turn(chain: Chain, live: Array, masses: Array, turn: int) -> int:
    """Move the chance of all live positions on to the end of the turn. It gives the work done.

    `masses` has two chances for each position: that of even turns, and that of odd ones.
    """
    options, now, size, work, first = chain.options, turn & 1, len(live), 0, 0
    while first < size:  # a turn may go on in a position that has been passed
        work, again = work + (size - first) // 4, size
        for position in range(max(first, 0), size):
            mass = masses[2 * position + now]
            if mass == 0 or not live[position]:
                continue
            masses[2 * position + now], lowest = 0, size
            start, stop = options.starts[position], options.starts[position + 1]
            for option in range(start, stop if mass > _NEGLIGIBLE else start):
                prefetch(masses[2 * options.targets[min(option + AHEAD, len(options.targets) - 1)] :])
                target, turns = options.targets[option], _turns(chain, option)
                masses[2 * target + (now ^ turns)] += mass * _chance(chain, option)
                lowest = min(lowest, target + turns * size)
            work, again = work + stop - start, min(again, lowest if lowest <= position else size)
        first = again
    return work
