"""The strongly connected components of a game: the sets of positions that play can go round in."""

from typing import NamedTuple

import numpy as np

from ludograph.analysis.play.allowance import form_for
from ludograph.analysis.play.keys import Keys, z_order
from ludograph.analysis.play.space_kernel import Transitions
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import kernel

_POSITION, _TRIED, _LOWEST = range(3)
_CACHED = 2**15  # positions whose values a processor keeps at hand


class Components(NamedTuple):
    """Each leads only to itself and to later ones."""

    order: Array  # the positions, by component, and within a small one as they were found
    starts: Array  # by component: its first place in that order


def components_of(options: Transitions, keys: Keys) -> Components:
    size = len(options.seats)
    ranks, order = np.zeros(size, dtype=np.uint32), np.empty(size, dtype=np.uint32)
    count = form_for(_search, len(options.tags))(options, ranks, order, np.empty((size, 3), dtype=np.uint32))
    components = Components(order, np.zeros(count + 1, dtype=np.uint32))
    form_for(_sort, size)(ranks, components)
    del ranks
    # Like positions lead to like positions, so if they lie together a sweep finds most of what it reads at hand.
    for large in np.flatnonzero(np.diff(components.starts) > _CACHED):
        rest = order[components.starts[large] + 1 : components.starts[large + 1]]  # the start must stay the first
        rest[:] = z_order(keys, rest)
    return components


@kernel
def _search(options: Transitions, ranks: Array, stack: Array, path: Array) -> int:
    """Tarjan's search (1972), without recursion. It gives the number of components, which it finds last first.

    A position's rank is 0 until it is seen. Then it is the lowest place on the stack, from 1, that it reaches.
    In the end it is the number of its component, counted from one more than any such place.
    """
    count, height, depth, done = 0, 1, 0, len(ranks) + 1
    ranks[0], stack[0], path[0, _POSITION], path[0, _TRIED], path[0, _LOWEST] = 1, 0, 0, 0, 1
    while depth >= 0:
        position, lowest = path[depth, _POSITION], path[depth, _LOWEST]
        option, stop = options.starts[position] + path[depth, _TRIED], options.starts[position + 1]
        while option < stop and ranks[options.targets[option]]:
            lowest, option = min(lowest, ranks[options.targets[option]]), option + 1
        if option < stop:
            path[depth, _TRIED], path[depth, _LOWEST] = option - options.starts[position], lowest
            depth, height, target = depth + 1, height + 1, options.targets[option]
            path[depth, _POSITION], path[depth, _TRIED], path[depth, _LOWEST] = target, 0, height
            ranks[target], stack[height - 1] = height, target
        elif lowest < ranks[position]:
            ranks[position], depth = lowest, depth - 1
        else:
            for place in range(lowest - 1, height):
                ranks[stack[place]] = done + count
            count, height, depth = count + 1, lowest - 1, depth - 1
    return count


@kernel
def _sort(ranks: Array, components: Components) -> None:
    """By counting. Each component is filled from its end."""
    starts = components.starts
    first = len(ranks) + len(starts) - 1  # the rank of the first component
    for position in range(len(ranks)):
        starts[first - ranks[position]] += 1
    for component in range(1, len(starts)):
        starts[component] += starts[component - 1]
    for position in range(len(ranks) - 1, -1, -1):
        starts[first - ranks[position]] -= 1
        components.order[starts[first - ranks[position]]] = position
