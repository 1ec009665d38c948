"""Setting a watch up, and turning what it saw into a tally."""

from typing import Any

import numpy as np

from ludograph.analysis.play import watch_kernel as kernel
from ludograph.analysis.play.watch_kernel import Watch
from ludograph.analysis.sampling.batches import Tally
from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints
from ludograph.rules.engine.parts import ACTIONS
from ludograph.rules.engine.state import State
from ludograph.rules.game import Game

ROUNDS = 300  # of a game, for its curves
_TOTALS = ("choices", "starts", "curves", "at_bounds", "known")


class Watcher:
    """For one game. Any number of threads may share it."""

    def __init__(self, game: Game, *, is_close: bool, every: int) -> None:
        self._game, self._is_close, self._every = game, is_close, every
        parts, self._counters = game.parts, len(game.rulebook.state.bounds)
        self._parts = len(parts.all)
        # A close watch has a block of rows for each action that takes parts.
        taking = [action for action in range(len(game.rulebook.actions)) if parts.takes_parts(action)]
        self.blocks = [kernel.DRAWS, *taking] if is_close else [0]
        self.offsets = np.zeros(ACTIONS, dtype=np.int64)
        self.offsets[self.blocks] = np.arange(len(self.blocks)) * (self._parts - ACTIONS)
        self._rows = ACTIONS + len(self.blocks) * (self._parts - ACTIONS)
        if is_close:
            remedy = "ask about a smaller game, or use simulate and ablate"
            limits.within(self._rows, limits.TALLIES, "cards, sites and edges, once for each action,", remedy)

    @property
    def fields(self) -> dict[str, Any]:
        """Of the state."""
        places = len(self._game.machine.places)
        return {"tested": [0] * places, "cut_off": [0] * (2 * self._counters)} if self._is_close else {}

    def shapes(self) -> dict[str, tuple[int, ...]]:
        """Of the totals, which a tally has flat."""
        seats, rounds = (self._game.players + 1, ROUNDS) if self._is_close else (0, 0)
        return {
            "choices": (self._rows, kernel.COLUMNS),
            "starts": (seats, self._parts + kernel.VALUES * self._counters, 3),
            "curves": (2, rounds, self._counters + 2),
            "at_bounds": (self._counters, 2),
            "known": (kernel.STAGES, 2),
        }

    def new(self) -> Watch:
        shapes = self.shapes()
        seats, starts, _ = shapes["starts"]
        return Watch(
            is_close=self._is_close,
            every=self._every,
            offsets=self.offsets,
            visits=np.zeros(len(self._game.parts.of_places), dtype=np.int64),
            games=np.zeros(1, dtype=np.int64),
            notes=np.zeros((self._rows, kernel.NOTES), dtype=np.int64),
            rows=np.zeros((3, self._rows), dtype=np.int64),
            now=np.zeros(3, dtype=np.int64),
            started=np.zeros((seats, starts), dtype=np.int64),
            course=np.zeros((shapes["curves"][1], seats, self._counters + 1), dtype=np.int64),
            **{name: np.zeros(shape) for name, shape in shapes.items()},
        )

    def tally(self, watch: Watch, state: Ints) -> Tally:
        """Of the games that were played on this state."""
        if not watch.games[0] or (len(watch.visits) > limits.DRAWN_NODES and not self._is_close):
            return {}
        uses = watch.choices[ACTIONS:, kernel.USES].reshape(len(self.blocks), -1)[self._is_close :].sum(axis=0)
        tally = {"watched": watch.games, "visits": watch.visits, "uses": uses}
        if self._is_close:
            tally |= {name: getattr(watch, name).ravel() for name in _TOTALS}
            tested, cut_off = (_listed(state, name) for name in self.fields)
            tally |= {"failed": tested & 1, "held": tested >> 1, "cut_off": cut_off}
        return tally


def heat(game: Game, total: Tally) -> tuple[dict[str, float], dict[str, float]]:
    """A result's `visits` and `uses`."""
    if "watched" not in total:
        return {}, {}
    parts, games, uses = game.parts, total["watched"][0], dict[str, float]()
    for part, count in zip(parts.all[ACTIONS:], total["uses"].tolist(), strict=True):
        uses[part.subject] = uses.get(part.subject, 0) + count / games
    places = [parts.all[number] for number in parts.of_places[1:]]
    if total["visits"][1:].any():
        visits = {part.names[0]: count / games for part, count in zip(places, total["visits"][1:], strict=True)}
    else:
        visits = {part.names[0]: uses[part.subject] for part in places}
    used = {subject.partition(".")[0] for subject, count in uses.items() if count}
    uses = {subject: float(count) for subject, count in uses.items() if subject.partition(".")[0] in used}
    return {name: float(count) for name, count in visits.items()} if any(visits.values()) else {}, uses


def _listed(state: Ints, field: str) -> Ints:
    address = state[State.at(field)]
    return state[address + 1 : address + 1 + state[address]].copy()
