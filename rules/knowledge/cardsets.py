"""Sets of cards as bit masks: card n is bit n."""

from collections.abc import Iterable

import numpy as np

from ludograph.boards.support.arrays import Ints

Cards = int

_PAIRS_AT_ONCE = 1 << 18


def cardset(cards: Iterable[int]) -> Cards:
    return sum({1 << int(card) for card in cards})


def members(cards: Cards) -> list[int]:
    return [card for card in range(int(cards).bit_length()) if (cards >> card) & 1]


def subsets(cards: Cards, size: int) -> Ints:
    """Every set of this many of the cards, in rising order."""
    each = members(cards)
    if not 0 <= size <= len(each):
        return np.zeros(0, np.int64)
    if 2 * size > len(each):
        return cards ^ subsets(cards, len(each) - size)[::-1]
    found = np.zeros(1, np.int64)
    for _ in range(size):
        found = np.concatenate([found[: found.searchsorted(1 << card)] | (1 << card) for card in each])
    return found


def disjoint_pairs(first: Ints, second: Ints) -> tuple[Ints, Ints]:
    """The places in the two lists of each pair of sets that share no card."""
    step = max(1, _PAIRS_AT_ONCE // len(second))
    starts = range(0, len(first) or 1, step)
    pairs = [np.flatnonzero(first[at : at + step, None] & second == 0) + at * len(second) for at in starts]
    return np.divmod(np.concatenate(pairs), len(second))
