"""What kernels cannot write for themselves. These are the plain meanings; `compiler/` has the machine code."""

from typing import Any


def pointer(cells: Any) -> Any:
    """An array as the `s` of a kernel."""
    return cells


def call(function: Any, s: Any, arguments: tuple[Any, ...]) -> int:
    """Call a function that a cell holds. In compiled code the cell has its address."""
    return function(s, *arguments)  # type: ignore[no-any-return]


def prefetch(array: Any) -> None:
    """A hint that its first item will soon be read."""


def count_bits(bits: int) -> int:
    return bits.bit_count()


def lowest_bit(bits: int) -> int:
    """Its place, from 0. There must be one."""
    return (bits & -bits).bit_length() - 1


def bit_length(bits: int) -> int:
    return bits.bit_length()


def no_bits(cells: int) -> int:
    """A 0 that is so many cells wide, as is all that is made from it. Only compiled code has such numbers."""
    raise NotImplementedError


def read_bits(s: Any, address: int, like: int) -> int:
    raise NotImplementedError


def write_bits(s: Any, address: int, bits: int) -> None:
    raise NotImplementedError
