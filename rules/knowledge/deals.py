"""The Kripke model of a card game: one world for each deal, and the game's events as rewrites."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Self

import numpy as np

from ludograph.boards.support import limits
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.arrays import Ints, Mask
from ludograph.boards.support.errors import LudographError, listing, shown
from ludograph.rules.knowledge import formulas
from ludograph.rules.knowledge.cardsets import Cards, cardset, disjoint_pairs, subsets
from ludograph.rules.knowledge.deal_facts import DealFacts
from ludograph.rules.knowledge.facts import joined, renumbered
from ludograph.rules.knowledge.kripke import MOST_WORLDS, Kripke
from ludograph.rules.knowledge.names import find
from ludograph.rules.knowledge.setup import ENVELOPE, MOST_CARDS, Setup, Turn, hand_sizes


class Deals(Kripke):
    """Every way to deal the cards, where each player sees one hand. The envelope takes one card of each category.

    >>> model = Deals([["a", "b", "c"]], {"A": 1, "B": 1, "C": 1}, envelope=False).dealt({"A": ["a"], "B": ["b"]})
    >>> model.show("B", "A", ["a", "b", "c"], "b").holds("knows(A, has(B, b)) and not knows(C, has(B, b))")
    True
    """

    facts: DealFacts

    def __init__(
        self,
        categories: Iterable[Sequence[str]],
        hands: Mapping[str, int],
        *,
        envelope: bool = True,
        first_match: bool = False,
    ) -> None:
        categories = list(categories)
        if any(isinstance(cards, str) for cards in categories):
            raise LudographError("each category is a list of cards, like [['p1', 'p2'], ['w1', 'w2']].")
        if not isinstance(hands, Mapping):
            raise LudographError("`hands` is a dict from each player to a number of cards, like {'A': 2, 'B': 2}.")
        named = {f"category {at}": [str(card) for card in cards] for at, cards in enumerate(categories, 1)}
        for player, size in hands.items():
            limits.check_range(f"the hand size of {player}", size, 0, MOST_CARDS)
        dealt = sum(len(cards) - envelope for cards in named.values())
        sizes = hand_sizes(dealt, len(hands), list(hands.values()), face_up=False)
        self._deal(Setup(named, tuple(map(str, hands)), sizes, envelope, first_match))

    @classmethod
    def of(cls, setup: Setup, hands: Ints | None = None) -> Self:
        """All deals, or only those given."""
        model = cls.__new__(cls)
        model._deal(setup, hands)
        return model

    def _deal(self, setup: Setup, hands: Ints | None = None) -> None:
        hands = all_deals(setup) if hands is None else hands
        face_up = [renumbered(hands[-1])] if setup.face_up else []
        views = (joined(hands.shape[1], [renumbered(hand), *face_up]) for hand in hands)
        self._begin(DealFacts(setup, hands), dict(zip(setup.players, views, strict=False)))

    @property
    def setup(self) -> Setup:
        return self.facts.setup

    def hands_of(self, owner: int) -> Ints:
        hands: Ints = self.facts.hands[owner][self.rows]
        return hands

    def has(self, owner: str, card: str) -> Mask:
        return self._holding(find("owner", owner, self.setup.owners), 1 << self.setup.card(card))

    def dealt(self, hands: Mapping[str, Iterable[str]]) -> Self:
        """The same model, in which these owners really hold these cards."""
        held = (self.has(owner, card) for owner, cards in hands.items() for card in as_many(cards))
        return self.at(np.all([self.actual, *held], axis=0))

    def seeing(self, hands: Mapping[int, Cards]) -> Self:
        """As `dealt`, with whole hands by the owners' numbers."""
        return self.at(np.all([self.actual, *(self.hands_of(owner) == hand for owner, hand in hands.items())], axis=0))

    def noshow(self, player: str, cards: Iterable[str]) -> Self:
        """The player announces that they hold none of the cards."""
        return self.announce(~self._holding(self.seat(player), cardset(map(self.setup.card, as_many(cards)))))

    def nowin(self, player: str) -> Self:
        """The player announces that they do not know the envelope."""
        return self.announce(~formulas.knows_value(self.classes_of(player), self._envelopes()))

    def show(self, player: str, to: str, cards: Iterable[str], card: str | None = None) -> Self:
        """The player shows one of the cards to another. The rest see only that a card is shown."""
        asked = list(dict.fromkeys(map(self.setup.card, as_many(cards))))
        if not asked or (card is not None and self.setup.card(card) not in asked):
            raise LudographError(f"{shown(card)} was not asked for; the card shown must be one of `cards`.")
        hands = self.hands_of(self.seat(player))
        can_show = []
        for at, each in enumerate(asked):
            lacking = cardset(asked[:at]) if self.setup.first_match else 0
            can_show.append((hands & ((1 << each) | lacking)) == (1 << each))
        sees = np.full(len(self.players), self.setup.shown_to_all)
        sees[[self.seat(player), self.seat(to)]] = True
        happened = None if card is None else asked.index(self.setup.card(card))
        if self.setup.shown_to_all and happened is not None:
            return self.announce(can_show[happened])
        return self._product(can_show, np.outer(sees, np.arange(len(asked))), happened)

    def accuse(self, player: str, cards: Iterable[str] = ()) -> Self:
        """A wrong accusation. The player then looks in the envelope, and so knows what it holds."""
        envelopes, named = self._envelopes(), cardset(map(self.setup.card, as_many(cards)))
        wrong = self.hands_of(self.setup.envelope) != named
        looked = self._observing([self.seat(player)], envelopes)
        return looked.at(wrong) if self.setup.secret_accusations else looked.announce(wrong)

    def events(self, turn: Turn, *, goes_on: bool) -> Iterator[tuple[str, Self]]:
        """Each event of a turn in words, with the model after it. `goes_on` says that the asker did not win."""
        model, names, asker = self, self.setup.cards, self.players[turn.by]
        asks = [names[card] for card in turn.asks]
        for seat in self.setup.passers(turn.by, turn.shown_by) if asks else ():
            yield f"{self.players[seat]} holds none of them.", (model := model.noshow(self.players[seat], asks))
        if turn.shown_by is not None:
            player, card = self.players[turn.shown_by], None if turn.card is None else names[turn.card]
            audience = "everyone" if self.setup.shown_to_all else asker
            yield f"{player} shows {audience} {card or 'a card'}.", (model := model.show(player, asker, asks, card))
        if self.setup.nowin and (goes_on or turn.wrong_accusation is not None):
            yield f"{asker} does not know the envelope.", (model := model.nowin(asker))
        if turn.wrong_accusation is not None:
            named = self.setup.named(turn.wrong_accusation)
            yield f"{asker} wrongly accuses {listing(named) or 'in secret'}.", model.accuse(asker, named)

    def _holding(self, owner: int, any_of: Cards) -> Mask:
        held: Mask = self.hands_of(owner) & any_of != 0
        return held

    def _envelopes(self) -> Ints:
        if not self.setup.has_envelope:
            raise LudographError("this model has no envelope; make it with envelope=True.")
        return self.facts.column(ENVELOPE).codes[self.rows]


def all_deals(setup: Setup) -> Ints:
    """Each owner's hand in every deal."""
    remedy = "use fewer cards; simulate and deduce need no such model for first-order knowledge"
    limits.within(setup.deal_count, MOST_WORLDS, "deals for a full Kripke model", remedy)
    hands = {ENVELOPE: setup.envelopes} if setup.has_envelope else {}
    used = hands.get(ENVELOPE, np.zeros(1, np.int64))
    *others, last = sorted((owner for owner in setup.owners if owner != ENVELOPE), key=setup.sizes.__getitem__)
    for owner in others:
        choices = subsets(setup.all_cards & ~int(np.bitwise_and.reduce(used)), setup.sizes[owner])
        deal, choice = disjoint_pairs(used, choices)
        hands = {name: each[deal] for name, each in hands.items()} | {owner: choices[choice]}
        used = used[deal] | hands[owner]
    hands[last] = setup.all_cards ^ used
    return np.array([hands[owner] for owner in setup.owners])
