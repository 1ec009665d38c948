"""In how many ways can a set of cards be split into one allowed hand for each owner?

For a set S, let Z(S) be the weight of an owner's hands that lie within S. The product of all owners' Z(S) counts the
choices that stay within S, so inclusion-exclusion over S leaves those that cover every card. The hand sizes add up to
the number of cards, so those do not overlap. It takes O(owners * n * 2^n) for n cards, however many clues there are.
"""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from ludograph.boards.support.arrays import Ints, Numbers

_BLOCK = 1 << 16  # table entries at a time, to stay in the processor's cache
_WORD = 1 << 63


class Hands(NamedTuple):
    """The hands that one owner may hold."""

    cards: Ints
    weights: Numbers  # whole numbers


def completions(owners: Sequence[Hands], cards: int, bound: int) -> list[Numbers]:
    """For each hand of each owner, the weight of the ways to give the others the rest of the first `cards` cards.

    `bound` is at least the weight of all splits. Machine words may wrap round on the way and still end up exact; beyond
    a word, the count is made modulo several numbers and put together by the Chinese remainder theorem.
    """
    if bound < _WORD and all(int(each.weights.max()) * len(each.cards) < _WORD for each in owners):
        return _completions([Hands(each.cards, each.weights.astype(np.int64)) for each in owners], cards, 0)
    moduli = list(_coprime_moduli(bound))
    product = math.prod(moduli)
    found = [np.zeros(len(each.cards), object) for each in owners]
    for modulus in moduli:
        reduced = [Hands(each.cards, (each.weights % modulus).astype(np.int64)) for each in owners]
        unit = product // modulus * pow(product // modulus, -1, modulus)
        for total, residues in zip(found, _completions(reduced, cards, modulus), strict=True):
            total += residues.astype(object) * unit
    return [total % product for total in found]


def _coprime_moduli(bound: int) -> Iterator[int]:
    """Small enough to be multiplied in one word."""
    product, candidate = 1, 1 << 31
    while product <= bound:
        candidate -= 1
        if math.gcd(candidate, product) == 1:
            product *= candidate
            yield candidate


def _completions(owners: Sequence[Hands], cards: int, modulus: int) -> list[Ints]:
    """A set is a row (its high bits) and a column (its low bits). Sums only ever run down long rows, as numpy likes.

    Few rows hold a hand, so those alone are summed over the low bits. The whole table exists one block at a time.
    """

    def reduced(table: Numbers) -> Numbers:
        return table % modulus if modulus else table

    def times(first: Numbers, second: Numbers) -> Numbers:
        return reduced(first * second)

    low, high = cards - cards // 2, cards // 2
    places = [(*np.unique(each.cards >> low, return_inverse=True), each.cards & (1 << low) - 1) for each in owners]
    within = []
    for each, (rows, row, column) in zip(owners, places, strict=True):
        table = np.zeros((1 << low, len(rows)), np.min_scalar_type(-int(each.weights.sum()) - 1))
        table[column, row] = each.weights
        within.append(_sum_subsets(table))
    around = [np.empty(table.shape, np.int64) for table in within]

    width = min(1 << low, max(32, _BLOCK >> high))
    row_signs, column_signs = _signs(high)[:, None], _signs(low)
    for start in range(0, 1 << low, width):
        block = slice(start, start + width)
        sums = []
        for (rows, _, _), table in zip(places, within, strict=True):
            spread = np.zeros((1 << high, width), np.int64 if modulus else table.dtype)
            spread[rows] = table[block].T
            sums.append(reduced(_sum_subsets(spread)))
        before = list(accumulate(sums[:-1], times, initial=row_signs * column_signs[block]))
        after = None
        for at in reversed(range(len(owners))):
            others = before[at] if after is None else times(before[at], after)
            around[at][block] = reduced(_sum_supersets(others)[places[at][0]]).T
            if at:
                after = sums[at].astype(np.int64) if after is None else times(after, sums[at])
    return [reduced(_sum_supersets(table)[column, row]) for table, (_, row, column) in zip(around, places, strict=True)]


def _signs(bits: int) -> Ints:
    """Minus for the sets that leave out an odd number of cards."""
    return 1 - 2 * (np.bitwise_count(np.arange(1 << bits)[::-1]).astype(np.int64) & 1)


def _halves(table: Numbers) -> Iterator[tuple[Numbers, Numbers]]:
    """For each bit of the row number: the rows without it, and those with it."""
    for bit in range(len(table).bit_length() - 1):
        pairs = table.reshape(-1, 2, table.shape[1] << bit)
        yield pairs[:, 0], pairs[:, 1]


def _sum_subsets(table: Numbers) -> Numbers:
    for without, having in _halves(table):
        having += without
    return table


def _sum_supersets(table: Numbers) -> Numbers:
    for without, having in _halves(table):
        without += having
    return table
