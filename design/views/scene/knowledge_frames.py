"""The drawn part of a Kripke model after each event of a game."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from scipy.sparse.csgraph import minimum_spanning_tree

from ludograph.boards.support.arrays import Ints, Mask, Numbers
from ludograph.boards.support.errors import LudographError, listing
from ludograph.design.views.scene.knowledge_neighbours import drawn_deals, places
from ludograph.rules.knowledge.cardsets import Cards
from ludograph.rules.knowledge.deals import Deals
from ludograph.rules.knowledge.kripke import groups_of
from ludograph.rules.knowledge.setup import Setup, Turn

_WHOLE_MODEL_UP_TO = 250_000  # deals; it gives the number of worlds that are not drawn
_COPY_OFFSETS = np.array([(0, 0), (0.24, -0.2), (-0.24, -0.2), (0, -0.34)])  # no more copies of a deal are drawn

Frame = dict[str, Any]


class Frames:
    """A game's events, on a few deals round `root`. `seen` has the hands that are known to be real."""

    def __init__(
        self, setup: Setup, root: Sequence[Cards], seen: Mapping[int, Cards], turns: Sequence[Turn], *, goes_on: bool
    ) -> None:
        self._setup, self._seen, self._turns, self._goes_on = setup, seen, turns, goes_on
        self.deals = drawn_deals(setup, root, turns)
        self._places = places(self.deals)

    def frames(self) -> list[Frame]:
        """Only nowin looks beyond a deal, so without it a model of the drawn deals is a true part of the whole."""
        if self._setup.nowin or self._setup.deal_count <= _WHOLE_MODEL_UP_TO:
            try:
                return list(self._frames(Deals.of(self._setup), whole=True))
            except LudographError:  # repeated questions made it too large
                if self._setup.nowin:
                    raise
        return list(self._frames(Deals.of(self._setup, self.deals), whole=False))

    def _frames(self, model: Deals, *, whole: bool) -> Iterator[Frame]:
        drawn_as = np.full(len(model), -1)
        for at, deal in enumerate(self.deals.T):
            drawn_as[(model.facts.hands == deal[:, None]).all(axis=0)] = at
        model = model.seeing(self._seen)

        def frame(model: Deals, done: int, question: str, event: str) -> Frame:
            words = {"done": done, "question": question, "event": event, "worlds": len(model) if whole else None}
            return words | self._graph(model, drawn_as)

        yield frame(model, 0, "The cards are dealt.", "")
        for number, turn in enumerate(self._turns, 1):
            asks = f" asks for {listing(self._setup.cards[card] for card in turn.asks)}" if turn.asks else ""
            question = f"Turn {number}: {self._setup.players[turn.by]}{asks}."
            events = list(model.events(turn, goes_on=self._goes_on or number < len(self._turns)))
            for at, (event, model) in enumerate(events, 1):
                yield frame(model, number - (at < len(events)), question, event)
            if not whole:
                model = model.announce(_ranks(model, drawn_as)[0])

    def _graph(self, model: Deals, drawn_as: Ints) -> Frame:
        """A class is drawn as its shortest tree, because the other edges follow from those."""
        drawn, rank = _ranks(model, drawn_as)
        deals = drawn_as[model.rows[drawn]]
        spots = self._places[deals] + _COPY_OFFSETS[rank[drawn]]
        nodes = zip(deals.tolist(), rank[drawn].tolist(), spots.tolist(), model.actual[drawn].tolist(), strict=True)
        edges = [
            [seat, *group[pair].tolist()]
            for seat, classes in enumerate(model.classes)
            for group in groups_of(classes[drawn])
            for pair in _shortest_tree(spots[group])
        ]
        return {"nodes": [{"deal": d, "copy": c, "at": at, "actual": a} for d, c, at, a in nodes], "edges": edges}


def _ranks(model: Deals, drawn_as: Ints) -> tuple[Mask, Ints]:
    """Which worlds are drawn, and which copy of its deal each is. Those that may be actual come first."""
    worlds, rank = np.flatnonzero(drawn_as[model.rows] >= 0), np.full(len(model), len(_COPY_OFFSETS))
    copies: Counter[int] = Counter()
    for world in worlds[np.argsort(~model.actual[worlds], kind="stable")]:
        rank[world] = copies[model.rows[world]]
        copies[model.rows[world]] += 1
    return rank < len(_COPY_OFFSETS), rank


def _shortest_tree(spots: Numbers) -> Ints:
    if len(spots) < 2:
        return np.zeros((0, 2), np.int64)
    return np.transpose(minimum_spanning_tree(np.linalg.norm(spots[:, None] - spots, axis=2)).nonzero())
