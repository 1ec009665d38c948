"""Compiled positions packed into a few numbers each, and a hash table of them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ludograph.boards.support.arrays import Array
from ludograph.rules.engine.luck import scrambled
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel

ADDRESS, LEAST, WORD, SHIFT, MASK = range(5)


class Keys(NamedTuple):
    fields: Array  # a row for each number that tells positions apart
    keys: Array  # a row for each position
    table: Array  # one more than a position's number, or 0; its length is a power of two


def fields_of(varying: Mapping[int, tuple[int, int]]) -> Array:
    rows, word, shift = [], 0, 0
    for address, (least, most) in sorted(varying.items()):
        if bits := (most - least).bit_length():
            word, shift = (word, shift) if shift + bits <= 63 else (word + 1, 0)
            rows.append((address, least, word, shift, 2**bits - 1))
            shift += bits
    return np.array(rows, dtype=np.int64)


@inlined
def pack(s: State, keys: Keys, key: Array) -> bool:
    """False if a number has left its range."""
    s.moves_in_turn = min(s.moves_in_turn, 1)  # their number must not tell positions apart
    fields, word, packed, stray = keys.fields, 0, 0, 0
    for row in range(len(fields)):
        if fields[row, WORD] != word:
            key[word], word, packed = packed, word + 1, 0
        value = s[fields[row, ADDRESS]] - fields[row, LEAST]
        packed, stray = packed | (value << fields[row, SHIFT]), stray | (value & ~fields[row, MASK])
    key[word] = packed
    return stray == 0


@inlined
def unpack(s: State, keys: Keys, number: int) -> None:
    fields = keys.fields
    for row in range(len(fields)):
        value = (keys.keys[number, fields[row, WORD]] >> fields[row, SHIFT]) & fields[row, MASK]
        s[fields[row, ADDRESS]] = value + fields[row, LEAST]


@inlined
def hashed(key: Array) -> int:
    mixed = 0
    for word in range(len(key)):
        mixed = scrambled(mixed ^ key[word]) + 1
    return mixed


@inlined
def place_of(keys: Keys, key: Array) -> int:
    """Where the key is in the table, or the empty place where it belongs."""
    mask = len(keys.table) - 1
    place = hashed(key) & mask
    while keys.table[place]:
        differs = 0
        for word in range(len(key)):
            differs |= keys.keys[keys.table[place] - 1, word] ^ key[word]
        if differs == 0:
            break
        place = (place + 1) & mask
    return place


@kernel
def fill_table(keys: Keys, count: int) -> None:
    mask = len(keys.table) - 1
    for number in range(count):
        place = hashed(keys.keys[number]) & mask
        while keys.table[place]:
            place = (place + 1) & mask
        keys.table[place] = number + 1
