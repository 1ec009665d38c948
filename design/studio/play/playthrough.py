"""One game from its first move on: who plays it, the moves so far, and the position after each."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ludograph.boards.support import limits
from ludograph.boards.support.errors import unknown
from ludograph.rules.engine import agenda
from ludograph.rules.engine.position import Move, Position, after, is_setting_up, step_of
from ludograph.rules.game import Game
from ludograph.rules.schema import Agent

_THROWS = (agenda.THROW, agenda.ROLL, agenda.CAST)
_SPACING = 64  # of the positions that are always kept; the others are played again from those


class Seat(NamedTuple):
    name: str
    agent: Agent | None = None  # None is a person


class Step(NamedTuple):
    text: str
    code: int
    lucks: int  # how often chance has decided, this step included
    was_decided: bool  # by a person who had a choice
    was_thrown: bool  # by a person


class Playthrough:
    """The nth outcome of chance rests on the seed and n alone, so that nobody can undo their way to a better throw."""

    def __init__(self, game: Game, seats: Sequence[Seat], seed: int) -> None:
        self.game, self.seats, self.seed = game, list(seats), seed
        self.steps: list[Step] = []
        self.position = game.start()
        self._positions = {0: self.position}

    @property
    def people(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if seat.agent is None]

    @property
    def person_to_act(self) -> int:
        """The seat of the person who must now choose or throw, or 0."""
        position = self.position
        if position.over or position.seat not in self.people:
            return 0
        if position.by_chance and (is_setting_up(position) or step_of(position) not in _THROWS):
            return 0
        return position.seat

    def move_called(self, text: str) -> Move:
        if text not in (moves := by_text(self.position)):
            raise unknown("move", text, moves)
        return moves[text]

    def outcome(self) -> Move:
        """What chance decides now."""
        moves = self.position.moves
        return Random(f"{self.seed} {self._lucks}").choices(moves, [float(move.chance or 0) for move in moves])[0]

    def agent_seed(self) -> int:
        return Random(f"{self.seed} agent {len(self.steps)}").getrandbits(62)

    def play(self, move: Move) -> None:
        """One of the position's own moves. If the rules have a fault, nothing changes."""
        limits.within(len(self.steps) + 1, limits.MOVES_IN_A_GAME, "moves in one game", "start another")
        position, by_person = self.position, bool(self.person_to_act)
        text = next(text for text, each in by_text(position).items() if each.code == move.code)
        was_decided = by_person and not position.by_chance and len(position.moves) > 1
        step = Step(text, move.code, self._lucks + position.by_chance, was_decided, by_person and position.by_chance)
        self.position = after(position, move.code)
        self.steps.append(step)
        self._keep(len(self.steps), self.position)

    def last_decision(self) -> int | None:
        """How many steps came before it. Where no person has had a choice, their last throw stands in."""
        decided = [count for count, step in enumerate(self.steps) if step.was_decided]
        thrown = [count for count, step in enumerate(self.steps) if step.was_thrown]
        return max(decided or thrown, default=None)

    def rewind(self, count: int) -> None:
        self.position = self.after(count)
        del self.steps[count:]
        self._positions = {at: position for at, position in self._positions.items() if at <= count}

    def after(self, count: int) -> Position:
        """The position after so many steps."""
        known = next(at for at in range(count, -1, -1) if at in self._positions)
        position = self._positions[known]
        for at in range(known, count):
            position = after(position, self.steps[at].code)
            self._keep(at + 1, position)
        return position

    @property
    def _lucks(self) -> int:
        return self.steps[-1].lucks if self.steps else 0

    def _keep(self, count: int, position: Position) -> None:
        self._positions[count] = position
        if count % _SPACING == 0:
            self._positions = {
                at: each for at, each in self._positions.items() if at % _SPACING == 0 or abs(at - count) < _SPACING
            }


def by_text(position: Position) -> dict[str, Move]:
    """Its moves. Two routes to one square read alike, so the second is `go to 5 [2]`."""
    seen, found = Counter[str](), {}
    for move in position.moves:
        seen[text := str(move)] += 1
        found[text if seen[text] == 1 else f"{text} [{seen[text]}]"] = move
    return found
