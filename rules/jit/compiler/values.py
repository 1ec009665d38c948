"""What a kernel can hold. Each value is a few machine words, which have names in LLVM's text."""

from __future__ import annotations

import struct
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from itertools import islice
from typing import Any, NamedTuple

import numpy as np


class Number(IntEnum):
    """Where two meet, the result is of the later kind. Whole numbers have 64 bits, and wrap round."""

    BOOL = 1
    INT = 2
    UNSIGNED = 3
    FLOAT = 4


BOOL, INT, UNSIGNED, FLOAT = Number


@dataclass(frozen=True)
class Wide:
    """An unsigned whole number of so many cells, which serves as a set of bits."""

    cells: int


@dataclass(frozen=True)
class Cells:
    """The `s` of a kernel: an address, with no length."""


@dataclass(frozen=True)
class Array:
    """An address and a length for each dimension. With no dimensions it is the place of one number."""

    item: np.dtype[Any]
    dimensions: int


@dataclass(frozen=True)
class Structured:
    """The address of one record of a numpy array."""

    item: np.dtype[Any]


@dataclass(frozen=True)
class Tuple:
    items: tuple[Type, ...]
    names: tuple[str, ...] = ()


@dataclass(frozen=True)
class Range(Tuple):
    """Its start, stop and step."""


@dataclass(frozen=True)
class Given:
    """A tuple from Python. It stays in memory and is handed on by its address, as it may hold many arrays."""

    contents: Tuple


Type = Number | Wide | Cells | Array | Structured | Tuple | Given
NOTHING = Tuple(())


class Value(NamedTuple):
    type: Type
    words: tuple[str, ...]

    @property
    def word(self) -> str:
        (word,) = self.words
        return word

    @property
    def typed_words(self) -> list[str]:
        return [f"{kind} {word}" for kind, word in zip(words_of(self.type), self.words, strict=True)]

    @property
    def items(self) -> list[Value]:
        if not isinstance(self.type, Tuple):
            raise TypeError(f"{self.type} is no tuple")
        return [*shared_out(self.type.items, self.words)]


def words_of(of_type: Type) -> list[str]:
    """LLVM's type for each."""
    match of_type:
        case Number():
            return ["i1" if of_type == BOOL else "double" if of_type == FLOAT else "i64"]
        case Wide(cells):
            return [f"i{64 * cells}"]
        case Array(_, dimensions):
            return ["ptr", *["i64"] * dimensions]
        case Tuple(items):
            return [word for item in items for word in words_of(item)]
    return ["ptr"]


def size_of(of_type: Type) -> int:
    """In bytes, as a part of what Python gives."""
    return sum(map(size_of, of_type.contents.items)) if isinstance(of_type, Given) else 8 * len(words_of(of_type))


def shared_out(types: Iterable[Type], words: Iterable[str]) -> Iterator[Value]:
    left = iter(words)
    return (Value(each, tuple(islice(left, len(words_of(each))))) for each in types)


def grouped(items: Sequence[Value], names: tuple[str, ...] = (), kind: type[Tuple] = Tuple) -> Value:
    return Value(kind(tuple(item.type for item in items), names), tuple(w for item in items for w in item.words))


def joined(first: Type, second: Type) -> Type:
    """The type that can hold either."""
    if first == second:
        return first
    if isinstance(first, Number) and isinstance(second, Number):
        return max(first, second)
    if {type(first), type(second)} == {Wide, Number}:
        return first if isinstance(first, Wide) else second
    if isinstance(first, Tuple) and isinstance(second, Tuple) and len(first.items) == len(second.items):
        return type(first)(tuple(map(joined, first.items, second.items)), first.names)
    raise TypeError(f"one name cannot hold both {first} and {second}")


def constant(number: Any) -> Value:
    if number is None:
        return Value(NOTHING, ())
    if isinstance(number, bool):
        return Value(BOOL, (str(number).lower(),))
    if isinstance(number, float):
        return Value(FLOAT, (f"{struct.unpack('Q', struct.pack('d', number))[0]:#018x}",))
    return Value(UNSIGNED if isinstance(number, np.uint64) else INT, (str((int(number) + 2**63) % 2**64 - 2**63),))
