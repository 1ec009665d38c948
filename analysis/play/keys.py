"""Positions packed into a few numbers each, and a hash table of them."""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from ludograph.boards.support.arrays import Array
from ludograph.rules.engine.luck import scrambled
from ludograph.rules.engine.state import State
from ludograph.rules.engine.symmetry import turn_table
from ludograph.rules.jit.kernels import inlined, kernel

ADDRESS, LEAST, WORD, SHIFT, MASK = range(5)


class Keys(NamedTuple):
    fields: Array  # a row for each number that tells positions apart
    keys: Array  # a row for each position
    table: Array  # one more than a position's number, or 0; its length is a power of two
    like_squares: Array  # if seats play alike; then the table is turned after each turn, to the same seat's view


def fields_of(varying: Mapping[int, tuple[int, int]]) -> Array:
    rows, word, shift = [], 0, 0
    for address, (least, most) in sorted(varying.items()):
        if bits := (most - least).bit_length():
            word, shift = (word, shift) if shift + bits <= 63 else (word + 1, 0)
            rows.append((address, least, word, shift, 2**bits - 1))
            shift += bits
    return np.array(rows, dtype=np.int64)


def z_order(keys: Keys, positions: Array) -> Array:
    """Sorted by the highest bits of all their numbers, then by the next, and so on (Morton, 1966)."""
    fields = keys.fields[::-1].tolist()
    bits = [(row[WORD], row[SHIFT] + bit) for bit in range(62, -1, -1) for row in fields if row[MASK] >> bit]
    codes = np.zeros(len(positions), dtype=np.int64)
    for word, shift in bits[:63]:
        codes <<= 1
        codes |= (keys.keys[:, word][positions] >> shift) & 1
    return positions[np.argsort(codes, kind="stable")]


@inlined
def table_turns(s: State, keys: Keys) -> int:
    """By how many seats a position's key differs from it."""
    if len(keys.like_squares) == 0:
        return 0
    return s.turns if s.turns < s.players else s.turns % s.players


@inlined
def pack(s: State, keys: Keys, key: Array) -> bool:
    """False if a number has left its range. Play cannot go on from the state."""
    for _ in range(table_turns(s, keys)):
        turn_table(s, keys.like_squares)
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
def home_of(keys: Keys, key: Array) -> int:
    """Where the search for it starts in the table."""
    return hashed(key) & (len(keys.table) - 1)


@inlined
def place_of(keys: Keys, key: Array, place: int) -> int:
    """From its home: where the key is in the table, or the empty place where it belongs."""
    while keys.table[place]:
        differs = 0
        for word in range(len(key)):
            differs |= keys.keys[keys.table[place] - 1, word] ^ key[word]
        if differs == 0:
            break
        place = (place + 1) & (len(keys.table) - 1)
    return place


@inlined
def number_of(s: State, keys: Keys, key: Array) -> int:
    """Of a position that has been listed. `key` is working space."""
    pack(s, keys, key)
    return int(keys.table[place_of(keys, key, home_of(keys, key))] - 1)


@kernel
def fill_table(keys: Keys, count: int, key: Array) -> None:
    for number in range(count):
        for word in range(len(key)):
            key[word] = keys.keys[number, word]
        place = home_of(keys, key)
        while keys.table[place]:
            place = (place + 1) & (len(keys.table) - 1)
        keys.table[place] = number + 1
