"""Compiled sweeps over the Markov chain that fixed agents make of a game.

`wants[seat]` is the flag of the options that the seat's agent takes, each as often as another; with 0 it takes all.
"""

from ludograph.analysis.play.space_kernel import CHANCE_SHIFT, LAST, NEW_TURN, Options
from ludograph.boards.arrays import Array
from ludograph.rules.play.machine import compiled, inlined

_NEGLIGIBLE = 1e-30


@inlined
def _outcome(options: Options, first: int, want: int) -> tuple[int, float]:
    """The end of the outcome that starts here, and the chance of each option that is taken."""
    last, taken = first, int(options.tags[first] & want == want)
    while not options.tags[last] & LAST:
        last += 1
        taken += options.tags[last] & want == want
    chance = options.chances[options.tags[last] >> CHANCE_SHIFT]
    return last + 1, chance if taken == 1 else chance / taken


@compiled
def find_ways_out(options: Options, wants: Array, can_end: Array) -> bool:
    """Mark more of the positions from which the game can end, and say whether there were any."""
    found = False
    for position in range(len(can_end) - 1, -1, -1):
        want = wants[options.seats[position]]
        for option in range(options.starts[position], options.starts[position + 1] * (not can_end[position])):
            if options.tags[option] & want == want and can_end[options.targets[option]]:
                can_end[position] = found = True
                break
    return found


@compiled
def look_ahead(options: Options, wants: Array, live: Array, ahead: Array) -> tuple[float, float]:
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


@compiled
def push(options: Options, wants: Array, live: Array, moments: Array) -> tuple[float, float, float]:
    """Move each position's chance on, with its sums of turns and of squared turns. It gives what is still under way."""
    for position in range(len(live)):
        mass, turns, squares = moments[position]
        if mass < _NEGLIGIBLE or not live[position]:
            continue
        moments[position, 0] = moments[position, 1] = moments[position, 2] = 0
        option, want = options.starts[position], wants[options.seats[position]]
        while option < options.starts[position + 1]:
            end, chance = _outcome(options, option, want)
            for each in range(option, end):
                if options.tags[each] & want == want:
                    target, more = options.targets[each], options.tags[each] & NEW_TURN > 0
                    moments[target, 0] += chance * mass
                    moments[target, 1] += chance * (turns + more * mass)
                    moments[target, 2] += chance * (squares + more * (2 * turns + mass))
            option = end
    mass = turns = squares = 0.0
    for position in range(len(live)):
        if live[position]:
            mass, turns, squares = (
                mass + moments[position, 0],
                turns + moments[position, 1],
                squares + moments[position, 2],
            )
    return mass, turns, squares


@compiled
def play_turn(options: Options, wants: Array, live: Array, now: Array, then: Array) -> tuple[float, int]:
    """Move all chance in `now` on to the end of the turn, in `then`. It gives what had ended, and the work done."""
    ended, work, lowest = 0.0, 0, 0
    while lowest < len(live):
        first, lowest = lowest, len(live)
        work += (len(live) - first) // 4
        for position in range(first, len(live)):
            mass = now[position]
            if mass == 0:
                continue
            now[position] = 0
            ended += mass * (options.seats[position] == 0)
            option, want = options.starts[position], wants[options.seats[position]]
            while option < options.starts[position + 1] and live[position] and mass > _NEGLIGIBLE:
                end, chance = _outcome(options, option, want)
                for each in range(option, end):
                    if options.tags[each] & want == want:
                        target = options.targets[each]
                        if options.tags[each] & NEW_TURN:
                            then[target] += chance * mass
                        else:
                            now[target] += chance * mass
                            lowest = min(lowest, target) if target <= position else lowest
                work, option = work + end - option, end
    return ended, work
