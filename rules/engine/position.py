"""Stepping through a game from Python, on the engine's plain form."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ludograph.boards.support.errors import LudographError, unknown
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.agenda import CHANCE, OVER
from ludograph.rules.engine.machine import Machine
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.narrator import Narrator
from ludograph.rules.engine.state import POSITION, STALLED, State
from ludograph.rules.jit.image import Reading

if TYPE_CHECKING:
    from ludograph.boards.board import Graph

History = tuple["History", int] | None


@dataclass(frozen=True)
class Move:
    """What a player can do, or what chance can decide. `str(move)` names it."""

    action: str
    chosen: Mapping[str, Any] = field(compare=False)
    chance: Fraction | None = None  # None if a player chooses it
    code: int = field(default=0, repr=False)  # as the engine has it

    def __str__(self) -> str:
        words = (" -> ".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in self.chosen.values())
        return " ".join([self.action, *words])


class Position:
    """A moment in a game. It never changes: `play` gives the next one."""

    def __init__(self, game: Any, cells: list[int], before: list[int] | None = None, history: History = None) -> None:
        self._game, self._cells, self._before, self._history = game, cells, before, history
        self._machine: Machine = game.machine
        self._narrator: Narrator = game.narrator

    @property
    def game(self) -> Any:
        """The `Game`."""
        return self._game

    @property
    def over(self) -> bool:
        return self._cell("actor") == OVER

    @property
    def seat(self) -> int:
        """Who is to move, from 1. If nobody is, whose turn it is."""
        return max(self._cell("actor"), 0) or self._cell("seat")

    @property
    def by_chance(self) -> bool:
        """Whether dice or a card decide the next move."""
        return self._cell("actor") == CHANCE

    @property
    def turns(self) -> int:
        """How many are over."""
        return self._cell("turns")

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat in self._seats if (self._cell("winners") >> (seat - 1)) & 1)

    @property
    def ending(self) -> str | None:
        if not self.over:
            return None
        return "stalled" if self._cell("ending") == STALLED else self._machine.book.endings[self._cell("ending")]

    @cached_property
    def scores(self) -> dict[int, int]:
        with self._machine.at(self._cells) as s:
            return {seat: play.score(s, seat) for seat in self._seats}

    @cached_property
    def standings(self) -> dict[int, int]:
        with self._machine.at(self._cells) as s:
            return {seat: play.standing(s, seat) for seat in self._seats}

    @property
    def graph(self) -> Graph:
        """A networkx graph of the board as it stands, with its pieces and counters. It is yours to change."""
        with self._machine.at(self._cells) as s:
            return self._narrator.graph(Reading(self._machine.image, s))

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        codes = legal_codes(self)
        with self._machine.at(self._cells) as s:
            return self._named(s, codes)

    @cached_property
    def last(self) -> Move | None:
        """The move that led here."""
        if self._before is None or self._history is None:
            return None
        with self._machine.at(self._before) as s:
            return self._named(s, [self._history[1]])[0]

    def play(self, move: Move | str) -> Position:
        """The position after one of `moves`, given as it is or by its text."""
        return after(self, among(self, move).code)

    def __repr__(self) -> str:
        return f"<Position after {self.turns} turns: {'over' if self.over else f'seat {self.seat} to move'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._game, self._cells, self._before, self._history)

    @property
    def _seats(self) -> range:
        return range(1, self._machine.book.state.players + 1)

    def _cell(self, name: str) -> int:
        return self._cells[State.at(name) - POSITION]

    def _named(self, s: Any, codes: Iterable[int]) -> tuple[Move, ...]:
        now, actions = Reading(self._machine.image, s), self._machine.book.state.actions
        if play.by_chance(s):
            outcomes = self._narrator.outcomes(now)
            total = sum(weight for _, weight in outcomes)
            return tuple(Move(outcomes[code][0], {}, outcomes[code][1] / total, code) for code in codes)

        def named(code: int) -> Move:
            if code == PASS:
                return Move("pass", {}, None, code)
            action = actions[code & PASS]
            return Move(action.name, self._narrator.choices(now, action, code), None, code)

        return tuple(map(named, codes))


def among(position: Position, move: object) -> Move:
    """The position's own move, given as it is or by its text."""
    if position.over:
        raise LudographError("the game is over; start another.")
    for each in position.moves:
        if move == (str(each) if isinstance(move, str) else each):
            return each
    raise unknown("move", str(move), position.moves)


def after(position: Position, code: int) -> Position:
    """The position after a move that is known to be legal."""
    with position._machine.at(position._cells) as s:
        play.apply(s, code)
        return Position(position.game, position._machine.position_in(s), position._cells, (position._history, code))


def legal_codes(position: Position) -> list[int]:
    """Its moves as the engine has them, which is quicker than to name them all."""
    if position.over:
        return []
    with position._machine.at(position._cells) as s:
        return [play.listed(s, number) for number in range(play.legal(s))]


def history(position: Position) -> list[int]:
    """The moves that led to it."""
    codes, link = [], position._history
    while link:
        link, code = link
        codes.append(code)
    return codes[::-1]
