"""Python's values as the words that a compiled kernel takes, and its result as Python's."""

import struct
from collections.abc import Iterator
from typing import Any

import numpy as np

from ludograph.rules.jit.compiler.values import BOOL, FLOAT, INT, UNSIGNED, Array, Given, Structured, Tuple, Type

_WORD = 2**64


def packed(value: Any, words: list[int]) -> Type:
    """Add its words to these, and give its type. An array is not copied, so the caller must keep it."""
    if isinstance(value, np.ndarray):
        assert value.flags.c_contiguous, "a kernel takes only arrays whose rows follow each other"
        words += (value.ctypes.data, *value.shape)
        return Array(value.dtype, value.ndim)
    if isinstance(value, tuple):
        return Given(Tuple(tuple([packed(item, words) for item in value]), getattr(value, "_fields", ())))
    if isinstance(value, np.void):
        words.append(value.__array_interface__["data"][0])
        return Structured(value.dtype)
    if isinstance(value, float):
        words += struct.unpack("Q", struct.pack("d", value))
        return FLOAT
    words.append(int(value) % _WORD)
    return BOOL if isinstance(value, bool | np.bool_) else UNSIGNED if isinstance(value, np.uint64) else INT


def unpacked(of_type: Type, words: Iterator[int]) -> Any:
    if isinstance(of_type, Tuple):
        return tuple(unpacked(item, words) for item in of_type.items) or None
    return struct.unpack({BOOL: "?7x", INT: "q", UNSIGNED: "Q", FLOAT: "d"}[of_type], struct.pack("Q", next(words)))[0]  # type: ignore[index]
