"""What follows from a log: by counting or, where players' knowledge is itself a clue, on the full model."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ludograph.analysis.knowledge.counting import Count, choice_weights, count, count_listed
from ludograph.analysis.knowledge.listing import MOST_DEALS, DealList, list_deals, thinned
from ludograph.analysis.knowledge.log import Log
from ludograph.analysis.knowledge.partitions import Hands
from ludograph.boards.support.arrays import Ints, Numbers
from ludograph.boards.support.errors import LudographError, listing
from ludograph.rules.knowledge.cardsets import Cards, cardset
from ludograph.rules.knowledge.deals import Deals
from ludograph.rules.knowledge.kripke import Impossible


class Verdict(NamedTuple):
    formula: str
    holds: bool | None  # None if the log leaves it open
    chance: float


class Inference:
    """The log from its keeper's seat. `by_choice` weighs a deal by the chance that the cards seen were picked."""

    def __init__(self, log: Log, *, by_choice: bool) -> None:
        self._log, self._setup, self._by_choice = log, log.setup, by_choice
        self.deals: list[int] = []  # that fit, at the start and after each turn
        self.counts: list[Count] = []  # likewise, but weighed
        for done, (equal, weighed) in enumerate(self._on_the_model() if log.setup.nowin else self._by_counting()):
            if not equal.total:
                raise self._contradiction(done)
            self.deals.append(equal.total)
            self.counts.append(weighed)

    def listing(self) -> DealList:
        if self._setup.nowin:
            deals, weights = self._listed(self._model, len(self._log.turns), by_choice=self._by_choice)
            return thinned(DealList(deals, (weights / weights.max()).astype(float), True), MOST_DEALS)
        turns = self._log.turns if self._by_choice else ()
        possible = enumerate(each.cards for each in self.counts[-1].hands)
        return list_deals([Hands(cards, choice_weights(self._setup, turns, owner, cards)) for owner, cards in possible])

    def example(self) -> list[Cards]:
        """One deal that fits."""
        if self._setup.nowin:
            return [int(hand) for hand in self.listing().hands[:, 0]]
        seen, found = dict(self._log.seen), self.counts[-1]
        for owner in reversed(range(len(self._setup.owners))):
            seen[owner] = int(found.hands[owner].cards[found.hands[owner].weights.argmax()])
            found = count(self._setup, seen, self._log.turns)
        return [seen[owner] for owner in range(len(seen))]

    def verdict(self, formula: str) -> Verdict:
        """Given the deal, all the ways in which the unseen cards may have been shown are equally likely."""
        model = self._model
        true = model.truth(formula)[model.actual]
        deal = np.unique(model.rows[model.actual], return_inverse=True)[1]
        weights = self._listed(model, len(self._log.turns), by_choice=self._by_choice)[1]
        chance = float(np.bincount(deal, true) / np.bincount(deal) @ (weights / weights.sum()).astype(float))
        holds = bool(true[0]) if true.all() == true.any() else None
        return Verdict(formula, holds, chance if holds is None else float(holds))

    def _by_counting(self) -> Iterator[tuple[Count, Count]]:
        for done in range(len(self._log.turns) + 1):
            clues = self._setup, self._log.seen, self._log.turns[:done]
            equal = count(*clues)
            yield equal, count(*clues, by_choice=True) if self._by_choice else equal

    def _on_the_model(self) -> Iterator[tuple[Count, Count]]:
        for done, model in enumerate(self._models()):
            equal, weighed = (self._listed(model, done, by_choice=each) for each in (False, self._by_choice))
            yield count_listed(self._setup, *equal), count_listed(self._setup, *weighed)

    @cached_property
    def _model(self) -> Deals:
        return deque(self._models(), maxlen=1)[0]

    def _models(self) -> Iterator[Deals]:
        turns = self._log.turns
        number = 0
        try:
            yield (model := Deals.of(self._setup).seeing(self._log.seen))
            for number, turn in enumerate(turns, 1):
                *_, (_, model) = model.events(turn, goes_on=number < len(turns))
                yield model
        except Impossible:
            raise self._contradiction(number) from None

    def _listed(self, model: Deals, done: int, *, by_choice: bool) -> tuple[Ints, Numbers]:
        """Each copy of a deal is one run of picks, seen or not."""
        rows, copies = np.unique(model.rows[model.actual], return_counts=True)
        deals = model.facts.hands[:, rows]
        if not by_choice:
            return deals, np.ones_like(copies)
        picks = [turn._replace(card=turn.asks[0]) for turn in self._log.turns[:done] if turn.shown_by is not None]
        weights = copies.astype(object)
        for owner, hands in enumerate(deals):
            weights *= choice_weights(self._setup, picks, owner, hands)
        return deals, weights

    def _contradiction(self, number: int) -> LudographError:
        setup, log = self._setup, self._log
        if not number:
            fault = "the hand and the cards face up leave no card of some category for the envelope; correct them."
            return LudographError(fault, place=log.document.place(("hand",)))
        reason = self._reason(number)
        return LudographError(
            f"turn {number} cannot be true: {reason}. Check this turn and the earlier ones"
            f"{', and that nobody who knew the envelope played on' if setup.nowin else ''}.",
            place=log.document.place(("turns", number - 1)),
        )

    def _reason(self, number: int) -> str:
        """The first part of the turn that is impossible by itself, given all that came before."""
        setup, turn, before = self._setup, self._log.turns[number - 1], self.counts[number - 1]
        asked = listing(setup.cards[card] for card in turn.asks)

        def holds_one(seat: int, cards: tuple[int, ...]) -> Numbers:
            held: Numbers = before.hands[seat].cards & cardset(cards) != 0
            return held

        for seat in setup.passers(turn.by, turn.shown_by) if turn.asks else ():
            if holds_one(seat, turn.asks).all():
                return f"{setup.players[seat]} is passed over, but must hold one of {asked}"
        if turn.shown_by is not None:
            shower = setup.players[turn.shown_by]
            if not holds_one(turn.shown_by, turn.asks).any():
                return f"{shower} shows a card, but cannot hold any of {asked}"
            if turn.card is not None and not holds_one(turn.shown_by, (turn.card,)).any():
                return f"{shower} shows {setup.cards[turn.card]}, but cannot hold it"
        if before.envelopes.cards.tolist() == [turn.wrong_accusation]:
            return "the accusation is called wrong, but it names the only possible envelope"
        return "no deal fits both it and all that came before"
