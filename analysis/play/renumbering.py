"""Putting listed positions in another order. It is done in place, as they may take most of the memory that there is."""

import numpy as np

from ludograph.analysis.play.allowance import form_for
from ludograph.analysis.play.keys import Keys
from ludograph.analysis.play.space_kernel import Transitions
from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import kernel


def renumber(keys: Keys, options: Transitions, order: Array) -> None:
    """`order` has the present number of each position."""
    _change_numbers(keys, options, order)
    for column in (options.seats, *keys.keys.T):
        column[:] = column[order]
    _move_options(options, order)


def _change_numbers(keys: Keys, options: Transitions, order: Array) -> None:
    numbers = np.empty_like(order)
    numbers[order] = np.arange(len(order), dtype=order.dtype)
    for cells, first in ((options.targets, 0), (keys.table, 1)):
        form_for(_replace, len(cells) // 4)(cells, numbers, first)


def _move_options(options: Transitions, order: Array) -> None:
    """One byte of each at a time, so that the copy is small."""
    moved = np.empty(len(options.tags), dtype=np.uint8)
    for array in (options.targets, options.tags):
        cells, width = array.view(np.uint8), array.itemsize
        for byte in range(width):
            form_for(_gather, len(moved) // 4)(options.starts, order, cells[byte:], width, moved)
            cells[byte::width] = moved
    del moved
    np.cumsum(np.diff(options.starts)[order], dtype=options.starts.dtype, out=options.starts[1:])


@kernel
def _replace(cells: Array, numbers: Array, first: int) -> None:
    """Each cell names a position, counted from `first`, or else is 0."""
    for at in range(len(cells)):
        if cells[at] >= first:
            cells[at] = numbers[cells[at] - first] + first


@kernel
def _gather(starts: Array, order: Array, cells: Array, width: int, moved: Array) -> None:
    count = 0
    for at in range(len(order)):
        for option in range(starts[order[at]], starts[order[at] + 1]):
            moved[count] = cells[option * width]
            count += 1
