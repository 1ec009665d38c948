"""Compiled sweeps over the Markov chain that fixed agents make of a game.

`wants[seat]` is the flag of the options that the seat's agent takes, each as often as another; with 0 it takes all.
"""

from numpy import uint64

from ludograph.analysis.play.space_kernel import CHANCE_SHIFT, LAST, NEW_TURN, Transitions
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import inlined, kernel

_NEGLIGIBLE = 1e-30


@inlined
def _outcome(options: Transitions, first: int, want: int) -> tuple[int, float]:
    """The end of the outcome that starts here, and the chance of each option that is taken."""
    last, tag = first, options.tags[uint64(first)]
    chance, taken = options.chances[uint64(tag >> CHANCE_SHIFT)], int(tag & want == want)
    while not tag & LAST:
        last += 1
        tag = options.tags[uint64(last)]
        taken += tag & want == want
    return last + 1, chance if taken == 1 else chance / taken


@kernel
def find_ways_out(options: Transitions, wants: Array, can_end: Array) -> bool:
    """Mark more of the positions from which the game can end, and say whether there were any."""
    found = False
    for position in range(len(can_end) - 1, -1, -1):
        want = wants[options.seats[position]]
        for option in range(options.starts[position], 0 if can_end[position] else options.starts[position + 1]):
            if options.tags[option] & want == want and can_end[options.targets[option]]:
                can_end[position] = found = True
                break
    return found


@kernel
def look_ahead(options: Transitions, wants: Array, live: Array, ahead: Array) -> tuple[float, float]:
    """For each position, the turns counted so far and the chance that play goes on past them.

    It gives the largest such chance, and a bound on the mean turns that are left anywhere (Quatmann and Katoen, 2018).
    """
    likeliest = longest = 0.0
    for position in range(len(live) - 1, -1, -1):
        if live[position]:
            option, want, turns, going = options.starts[position], wants[options.seats[position]], 0.0, 0.0
            while option < options.starts[position + 1]:
                end, chance = _outcome(options, option, want)
                for each in range(option, end):
                    if options.tags[each] & want == want:
                        turns += chance * (ahead[options.targets[each], 0] + (options.tags[each] & NEW_TURN > 0))
                        going += chance * ahead[options.targets[each], 1]
                option = end
            ahead[position, 0], ahead[position, 1] = turns, going
            likeliest, longest = max(likeliest, going), max(longest, turns / max(1 - going, _NEGLIGIBLE))
    return likeliest, longest


@kernel
def play_turn(
    options: Transitions, wants: Array, live: Array, now: Array, then: Array, arrived: Array
) -> tuple[float, int]:
    """Move all chance in `now` on to the end of the turn, in `then`. It gives what had ended, and the work done.

    Chance that is on an end, or can reach none, goes to `arrived`.
    """
    ended, work, lowest = 0.0, 0, 0
    while lowest < len(live):
        first, lowest = lowest, len(live)
        work += (len(live) - first) // 4
        for position in range(first, len(live)):
            mass = now[position]
            if mass == 0:
                continue
            now[position] = 0
            if not live[position]:
                arrived[position] += mass
                if options.seats[position] == 0:
                    ended += mass
            elif mass > _NEGLIGIBLE:
                lowest = min(lowest, _spread(options, position, wants[options.seats[position]], mass, now, then))
                work += options.starts[position + 1] - options.starts[position]
    return ended, work


@inlined
def _spread(options: Transitions, position: int, want: int, mass: float, now: Array, then: Array) -> int:
    """It gives the first position, already passed, that the turn goes on in."""
    option, stop, lowest = options.starts[position], options.starts[position + 1], len(now)
    while option < stop:
        end, chance = _outcome(options, option, want)
        while option < end:
            tag, target = options.tags[uint64(option)], options.targets[uint64(option)]
            share, option = chance * mass if (tag & want) == want else 0.0, option + 1
            if tag & NEW_TURN:
                then[target] += share
            else:
                now[target] += share
                lowest = min(lowest, target) if target <= position and share else lowest
    return lowest
