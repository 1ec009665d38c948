"""Exact first-order knowledge: each clue restricts one owner's hand, so the deals that fit can be counted."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ludograph.analysis.knowledge.partitions import Hands, completions
from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints, Mask, Numbers
from ludograph.rules.knowledge.cardsets import Cards, cardset, members, subsets
from ludograph.rules.knowledge.setup import Setup, Turn, multinomial

MOST_UNPLACED = 26  # each further card doubles the time
MOST_HANDS = 3_000_000  # of all owners together
_REMEDY = "use a smaller deck, or give a player's `hand`; simulate can still play such a game"


@dataclass(frozen=True)
class Count:
    """Each owner's possible hands, each with the weight of the deals in which the owner holds it."""

    setup: Setup
    hands: Sequence[Hands]

    @cached_property
    def total(self) -> int:
        return int(self.hands[0].weights.sum())

    @cached_property
    def held(self) -> list[list[int]]:
        """By card and owner: the weight of the deals in which that owner holds that card."""
        cards = range(len(self.setup.cards))
        return [[int(each.weights[((each.cards >> card) & 1) == 1].sum()) for each in self.hands] for card in cards]

    @property
    def envelopes(self) -> Hands:
        return self.hands[self.setup.envelope]


def count(setup: Setup, seen: Mapping[int, Cards], turns: Sequence[Turn], *, by_choice: bool = False) -> Count:
    """The deals that fit the hands that were seen and the turns so far.

    Each weighs 1 or, `by_choice`, in proportion to the chance that players who pick any match showed the cards seen.
    """
    allowed = _allowed_hands(setup, seen, turns)
    if not all(map(len, allowed)):
        return Count(setup, [Hands(each[:0], each[:0]) for each in allowed])
    # A card that is in all of an owner's hands is placed, and drops out of the count.
    placed = [int(np.bitwise_and.reduce(each)) for each in allowed]
    unplaced = members(setup.all_cards & ~sum(placed))
    limits.within(len(unplaced), MOST_UNPLACED, "cards with an unknown owner to count", _REMEDY)
    weights = [
        choice_weights(setup, turns, owner, each) if by_choice else np.ones(len(each), np.int64)
        for owner, each in enumerate(allowed)
    ]
    choosing = [owner for owner, each in enumerate(allowed) if len(each) > 1]
    for owner, each in enumerate(weights):
        weights[owner] = each // np.gcd.reduce(each)
    sizes = [size - each.bit_count() for size, each in zip(setup.sizes.values(), placed, strict=True)]
    bound = multinomial(sizes) * math.prod(int(each.max()) for each in weights)
    packed = [Hands(_packed(allowed[owner], unplaced), weights[owner]) for owner in choosing]
    rests = completions(packed, len(unplaced), bound) if choosing else []
    deals = {owner: weights[owner].astype(rest.dtype) * rest for owner, rest in zip(choosing, rests, strict=True)}
    total = np.array([deals[choosing[0]].sum() if choosing else 1], object)
    found = [Hands(each, deals.get(owner, total)) for owner, each in enumerate(allowed)]
    return Count(setup, [Hands(cards[weight > 0], weight[weight > 0]) for cards, weight in found])


def count_listed(setup: Setup, deals: Ints, weights: Numbers) -> Count:
    """From a list of deals, by owner."""
    found = []
    for hands in deals:
        cards, place = np.unique(hands, return_inverse=True)
        sums = np.zeros(len(cards), weights.dtype)
        np.add.at(sums, place, weights)
        found.append(Hands(cards, sums))
    return Count(setup, found)


def choice_weights(setup: Setup, turns: Iterable[Turn], owner: int, hands: Ints) -> Numbers:
    """Whole numbers in proportion to the chance that, holding each hand, the owner picked the cards that were seen."""
    picked = [turn for turn in turns if turn.shown_by == owner and turn.card is not None and not setup.first_match]
    scale = math.lcm(*range(1, len(setup.categories) + 1))
    weights = np.ones(len(hands), np.int64 if scale ** len(picked) < 1 << 40 else object)
    for turn in picked:
        weights *= scale // np.bitwise_count(hands & cardset(turn.asks)).astype(weights.dtype)
    return weights


def _allowed_hands(setup: Setup, seen: Mapping[int, Cards], turns: Sequence[Turn]) -> list[Ints]:
    """Each owner's hands that fit the clues, and that take no card that another owner must have."""
    owners = range(len(setup.owners))
    holds, lacks = [seen.get(owner, 0) for owner in owners], [0 for _ in owners]
    some_of: list[list[Cards]] = [[] for _ in owners]
    for turn in turns:
        for seat in setup.passers(turn.by, turn.shown_by):
            lacks[seat] |= cardset(turn.asks)
        if turn.shown_by is not None and turn.card is None:
            some_of[turn.shown_by].append(cardset(turn.asks))
        elif turn.shown_by is not None and turn.card is not None:
            holds[turn.shown_by] |= 1 << turn.card
            if setup.first_match:
                lacks[turn.shown_by] |= cardset(turn.asks[: turn.asks.index(turn.card)])

    free = [setup.all_cards & ~cardset(c for each in holds for c in members(each)) & ~lacks[owner] for owner in owners]
    wanted = [size - held.bit_count() for size, held in zip(setup.sizes.values(), holds, strict=True)]
    listed = sum(math.comb(free[o].bit_count(), max(wanted[o], 0)) for o in owners if o != setup.envelope)
    limits.within(listed, MOST_HANDS, "possible hands to count", _REMEDY)
    wrong = [turn.wrong_accusation for turn in turns if turn.wrong_accusation]
    allowed = []
    for owner in owners:
        if owner == setup.envelope:
            hands = setup.envelopes[~np.isin(setup.envelopes, wrong)]
        else:
            hands = subsets(free[owner], wanted[owner]) | holds[owner]
        fits: Mask = hands & lacks[owner] == 0
        for cards in some_of[owner]:
            fits &= hands & cards != 0
        allowed.append(hands[fits])
    return _narrowed(allowed)


def _narrowed(allowed: list[Ints]) -> list[Ints]:
    before = None
    while all(sizes := [len(each) for each in allowed]) and sizes != before:
        before = sizes
        for owner in range(len(allowed)):
            if len(allowed[owner]) and (sure := np.bitwise_and.reduce(allowed[owner])):
                allowed = [each if at == owner else each[each & sure == 0] for at, each in enumerate(allowed)]
    return allowed


def _packed(hands: Ints, cards: Sequence[int]) -> Ints:
    """With only these cards, renumbered from 0."""
    packed = np.zeros_like(hands)
    for at, card in enumerate(cards):
        packed |= ((hands >> card) & 1) << at
    return packed
