"""Which question is expected to tell most about the envelope?"""

from typing import NamedTuple

import numpy as np

from ludograph.analysis.knowledge.counting import Count
from ludograph.analysis.knowledge.listing import DealList
from ludograph.boards.support.arrays import Numbers
from ludograph.rules.knowledge.cardsets import members
from ludograph.rules.knowledge.setup import Setup

MOST_QUESTIONS = 2_000


class RankedQuestion(NamedTuple):
    cards: tuple[str, ...]
    bits: float  # by which the doubt about the envelope is expected to fall


def doubt(found: Count) -> float:
    """The entropy of the envelope, in bits."""
    return _entropy((found.envelopes.weights / found.total).astype(float))


def rank_questions(setup: Setup, asker: int, deals: DealList) -> list[RankedQuestion]:
    """By the mutual information of the answer and the envelope, if a player with a choice shows any match."""
    seats, width = setup.passers(asker, None), len(setup.categories)
    envelope = np.unique(deals.hands[setup.envelope], return_inverse=True)[1]
    envelopes, weights = int(envelope.max()) + 1, deals.weights / deals.weights.sum()
    # By card and deal: how many players are asked before its owner.
    delay = np.full((len(setup.cards), len(weights)), len(seats), np.int8)
    for place, seat in enumerate(seats):
        for card, row in enumerate(delay):
            row[((deals.hands[seat] >> card) & 1) == 1] = place

    def bits(cards: list[int]) -> float:
        first = delay[cards].min(axis=0)
        matches = delay[cards] == first
        if setup.first_match:
            matches &= matches.cumsum(axis=0) == 1
        cell, share = first.astype(np.int64) * envelopes + envelope, weights / matches.sum(axis=0, dtype=np.int8)
        joint = np.array([np.bincount(cell, share * each, (len(seats) + 1) * envelopes) for each in matches])
        joint = joint.reshape(width, len(seats) + 1, envelopes)
        joint = np.vstack([*joint[:, :-1], joint[:, -1].sum(axis=0)])  # nobody answers in only one way
        return max(0.0, _entropy(joint.sum(axis=0)) + _entropy(joint.sum(axis=1)) - _entropy(joint))

    asked = [members(question) for question in setup.envelopes.tolist()]
    ranked = sorted((-round(bits(cards), 12), cards) for cards in asked)
    return [RankedQuestion(tuple(setup.cards[card] for card in cards), abs(gain)) for gain, cards in ranked]


def _entropy(chances: Numbers) -> float:
    some = chances[chances > 0]
    return abs(float(some @ np.log2(some)))
