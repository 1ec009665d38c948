"""The play interface as the plain, readable engines have it. The compiled ones are tested against these."""

from __future__ import annotations

import copy
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Self

from ludograph.boards.support import limits
from ludograph.rules.game import Game
from ludograph.rules.play import faults
from ludograph.rules.play import header as h
from ludograph.rules.play.counters import Counter, Counts
from ludograph.rules.play.endings import Verdicts
from ludograph.rules.play.interpreter import run
from ludograph.rules.play.terms import Routine

if TYPE_CHECKING:
    from ludograph.boards.board import Graph
    from ludograph.rules.play.memory import Engine

Key = tuple[Any, ...]  # the number of an action, and what was chosen
PASS: Key = (h.PASS,)


class State(ABC):
    """A game in play. It changes; users get a Position, which does not."""

    def __init__(self, game: Game, first: int, counts: Counts) -> None:
        self.game, self.players, self.counts = game, game.players, dict(counts)
        self.status, self.seat, self.turns, self.moves_in_turn = h.DECIDING, first, 0, 0
        self.winners: tuple[int, ...] = ()
        self.ending = 0

    @property
    @abstractmethod
    def actions(self) -> Sequence[str]:
        """Their names, by number. One that the game lacks has none."""

    @property
    @abstractmethod
    def endings(self) -> Sequence[str | None]:
        """Their names, by number. A number that is not in use has None."""

    @property
    @abstractmethod
    def scored(self) -> bool:
        """Whether the game has scores."""

    @property
    @abstractmethod
    def ranked(self) -> bool:
        """Whether the game says who is ahead."""

    @abstractmethod
    def legal(self) -> list[Key]:
        """When a player decides. There is always one move, if only a pass."""

    @abstractmethod
    def chances(self) -> list[tuple[str, Fraction]]:
        """When chance decides: each outcome's name and chance, by number."""

    @abstractmethod
    def apply(self, move: Key) -> None: ...

    @abstractmethod
    def happen(self, outcome: int) -> None: ...

    @abstractmethod
    def standing(self, seat: int) -> int: ...

    @abstractmethod
    def score(self, seat: int) -> int: ...

    @abstractmethod
    def describe(self, move: Key) -> dict[str, Any]:
        """What was chosen, in the designer's names."""

    @abstractmethod
    def graph(self) -> Graph:
        """A new networkx graph of the board with all that is on it."""

    @abstractmethod
    def compile(self) -> Engine:
        """The compiled engine, from the start of a game."""

    def rough_size(self) -> int:
        """About how many positions the game has, or 0 if there is no telling."""
        return 0

    @property
    def planned_rounds(self) -> int:
        """How many rounds the rules themselves set out."""
        return 0

    @property
    def seats(self) -> range:
        return range(1, self.players + 1)

    def copy(self) -> Self:
        twin = copy.copy(self)
        vars(twin).update({name: value.copy() for name, value in vars(self).items() if isinstance(value, dict | list)})
        return twin

    def count_move(self) -> None:
        self.moves_in_turn += 1
        if self.moves_in_turn > limits.MOVES_IN_A_TURN:
            raise faults.endless_turn()

    def end(self, ending: int, winners: Iterable[int]) -> None:
        self.status, self.ending, self.winners = h.OVER, ending, tuple(winners)
        if self.game.cooperative and self.winners:
            self.winners = tuple(self.seats)

    def reaches_ending(self, verdicts: Verdicts, first_number: int) -> bool:
        """End the game by the first of its endings that holds."""
        for number, ending in enumerate(verdicts.endings, first_number):
            if run(ending.when, self, self.seat):
                self.end(number, self.judge(ending.winners, verdicts))
                return True
        return False

    def judge(self, condition: Routine | None, verdicts: Verdicts) -> list[int]:
        """The seats for which a condition holds or, without one, the best by score and tie-breaks."""
        if condition:
            return [seat for seat in self.seats if run(condition, self, seat)]
        seats = list(self.seats) if verdicts.ranking and not self.game.cooperative else []
        for routine in verdicts.ranking:
            values = {seat: run(routine, self, seat) if len(seats) > 1 else 0 for seat in seats}
            seats = [seat for seat in seats if values[seat] == max(values.values())]
        return seats

    def counted(self, counters: Mapping[str, Counter]) -> dict[str, Any]:
        """The game's counters, and each player's by seat."""
        found = {name: self.counts[name, 0] for name, counter in counters.items() if counter.of == "game"}
        own = (name for name, counter in counters.items() if counter.of == "player")
        return {"counters": found | {name: {seat: self.counts[name, seat] for seat in self.seats} for name in own}}
