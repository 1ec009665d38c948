"""A compiled solve with a triangular matrix, which SuperLU would take longer to factorise than to iterate with."""

from typing import NamedTuple

from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import kernel


class Triangle(NamedTuple):
    """The entries on one side of the diagonal, with the rows in the order of solving.

    A row's entry nearest the diagonal comes last, as it waits for the row before. Unsigned indices spare the test for
    negative ones.
    """

    starts: Array
    columns: Array
    values: Array
    inverse_diagonal: Array
    is_upper: bool


@kernel
def solve(triangle: Triangle, b: Array, x: Array) -> None:
    for done in range(len(x)):
        row = len(x) - 1 - done if triangle.is_upper else done
        total = b[row]
        for entry in range(triangle.starts[done], triangle.starts[done + 1]):
            total -= triangle.values[entry] * x[triangle.columns[entry]]
        x[row] = total * triangle.inverse_diagonal[row]
