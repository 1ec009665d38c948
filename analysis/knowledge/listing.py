"""The deals that fit, one by one: all of them, or a fair sample if they are many."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ludograph.analysis.knowledge.partitions import Hands
from ludograph.boards.support.arrays import Ints, Numbers
from ludograph.rules.knowledge.cardsets import disjoint_pairs

MOST_DEALS = 120_000
_PAIRS = 100_000_000  # of the cards dealt so far and a hand, tried for one owner
_SLACK = 5  # parts of deals may be this many times more, because some lead nowhere


class DealList(NamedTuple):
    hands: Ints  # by owner and deal
    weights: Numbers
    complete: bool


def list_deals(owners: Sequence[Hands], most: int = MOST_DEALS) -> DealList:
    """Deal to one owner after another, and thin the list out at random whenever it would grow too long.

    A deal weighs the product of its hands' weights, up to one factor. A sample may miss all deals if few hands fit.
    Each owner's hands are in rising order.
    """
    random = np.random.default_rng(0)
    deals = DealList(np.zeros((len(owners), 1), np.int64), np.ones(1), True)
    for owner in sorted(range(len(owners)), key=lambda each: len(owners[each].cards)):
        cards, weights = owners[owner]
        extend = _guessed if len(np.unique(deals.hands.sum(axis=0))) * len(cards) > _PAIRS else _extended
        deals = extend(deals, owner, Hands(cards, (weights / weights.max()).astype(float)), most, random)
    return thinned(deals, most)


def thinned(deals: DealList, most: int) -> DealList:
    if len(deals.weights) <= most:
        return deals
    kept, times = np.unique(_drawn(deals.weights, most, np.random.default_rng(most)), return_counts=True)
    return DealList(deals.hands[:, kept], times * deals.weights.sum() / most, False)


def _extended(deals: DealList, owner: int, hands: Hands, most: int, random: np.random.Generator) -> DealList:
    """Deals that have used the same cards have the same choice of hands, which is found once."""
    used, group = np.unique(deals.hands.sum(axis=0), return_inverse=True)
    of_group, choices = disjoint_pairs(used, hands.cards)
    bounds = of_group.searchsorted(np.arange(len(used) + 1))
    first, counts = bounds[group], np.diff(bounds)[group]
    if fits := bool(counts.sum() <= _SLACK * most):
        deal = np.repeat(np.arange(len(counts)), counts)
        hand = choices[np.arange(len(deal)) + (first + counts - counts.cumsum())[deal]]
        weights = deals.weights[deal] * hands.weights[hand]
    else:
        deal = _drawn(deals.weights * counts, most, random)
        hand = choices[first[deal] + random.integers(counts[deal])]
        weights = hands.weights[hand] * (deals.weights @ counts / most)
    longer = deals.hands[:, deal]
    longer[owner] = hands.cards[hand]
    return DealList(longer, weights, deals.complete and fits)


def _guessed(deals: DealList, owner: int, hands: Hands, most: int, random: np.random.Generator) -> DealList:
    """Where hands are too many to try them all, draw cards at random and keep the hands that are allowed."""
    longer = deals.hands[:, _drawn(deals.weights, most, random)]
    sure = np.bitwise_and.reduce(hands.cards)
    free = np.bitwise_or.reduce(hands.cards) & ~sure & ~longer.sum(axis=0)
    hand, ways = np.full(most, sure), np.ones(most)
    for _ in range(int(hands.cards[0] & ~sure).bit_count()):
        ways *= (left := np.bitwise_count(free))
        skipped, rest = random.integers(np.maximum(left, 1)), free
        for step in range(int(skipped.max())):
            rest = rest & rest - (step < skipped)
        hand, free = hand | rest & -rest, free ^ rest & -rest
    place = hands.cards.searchsorted(hand).clip(max=len(hands.cards) - 1)
    allowed, longer[owner] = hands.cards[place] == hand, hand
    return DealList(longer[:, allowed], (ways * hands.weights[place])[allowed], False)


def _drawn(weights: Numbers, count: int, random: np.random.Generator) -> Ints:
    """Stratified: one draw from each equal slice of the whole weight."""
    running = weights.cumsum()
    spots = (np.arange(count) + 1 - random.random(count)) / count
    drawn: Ints = running.searchsorted(spots * running[-1])
    return drawn
