"""What kernels cannot write for themselves. These are the plain meanings; `native.py` has the machine code."""

from typing import Any


def pointer(cells: Any) -> Any:
    """An array as the `s` of a kernel."""
    return cells


def call(function: Any, s: Any, arguments: tuple[Any, ...]) -> int:
    """Call a function that a cell holds. In compiled code the cell has its address."""
    return function(s, *arguments)  # type: ignore[no-any-return]


def count_bits(bits: int) -> int:
    return bits.bit_count()
