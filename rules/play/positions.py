"""Stepping through a game from Python."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, TypeVar

from ludograph.boards.support.errors import LudographError, unknown
from ludograph.rules.game import Game
from ludograph.rules.play import header as h
from ludograph.rules.play.states import PASS, Key, State

if TYPE_CHECKING:
    from ludograph.boards.board import Graph

T = TypeVar("T")
History = tuple["History", Key | int] | None


@dataclass(frozen=True)
class Move:
    """What a player can do, or what chance can decide. `str(move)` names it."""

    action: str
    chosen: Mapping[str, Any] = field(compare=False)
    chance: Fraction | None = None  # None if a player chooses it
    _key: Key | int = field(default=0, repr=False)

    def __str__(self) -> str:
        words = (" -> ".join(map(str, each)) if isinstance(each, tuple) else str(each) for each in self.chosen.values())
        return " ".join([self.action, *words])


class Position:
    """A moment in a game. It never changes: `play` gives the next one."""

    def __init__(self, state: State, last: Move | None = None, history: History = None) -> None:
        self._state, self.last, self._history = state, last, history

    @property
    def game(self) -> Game:
        return self._state.game

    @property
    def over(self) -> bool:
        return self._state.status == h.OVER

    @property
    def seat(self) -> int:
        """Whose turn it is, from 1."""
        return self._state.seat

    @property
    def by_chance(self) -> bool:
        """Whether dice or a card decide the next move."""
        return self._state.status == h.CHANCE

    @property
    def turns(self) -> int:
        """How many are over."""
        return self._state.turns

    @property
    def winners(self) -> tuple[int, ...]:
        return self._state.winners

    @property
    def ending(self) -> str | None:
        state = self._state
        return None if not self.over else "stalled" if state.ending == h.STALLED else state.endings[state.ending]

    @cached_property
    def scores(self) -> dict[int, int]:
        return self._ask(lambda: {seat: self._state.score(seat) for seat in self._state.seats})

    @cached_property
    def standings(self) -> dict[int, int]:
        return self._ask(lambda: {seat: self._state.standing(seat) for seat in self._state.seats})

    @property
    def graph(self) -> Graph:
        """A networkx graph of the board as it stands, with its pieces and counters. It is yours to change."""
        return self._state.graph()

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        if self.over:
            return ()
        keys = range(len(self._state.chances())) if self.by_chance else self._ask(self._state.legal)
        return tuple(map(self._move, keys))

    def play(self, move: Move | str) -> Position:
        """The position after one of `moves`, given as it is or by its text."""
        return after(self, key_of(among(self, move)))

    def __repr__(self) -> str:
        return f"<Position after {self.turns} turns: {'over' if self.over else f'seat {self.seat} to move'}>"

    def _move(self, key: Key | int) -> Move:
        state = self._state
        if isinstance(key, int):
            name, chance = state.chances()[key]
            return Move(name, {}, chance, key)
        return (
            Move("pass", {}, None, key) if key == PASS else Move(state.actions[key[0]], state.describe(key), None, key)
        )

    def _ask(self, question: Callable[[], T]) -> T:
        try:
            return question()
        except LudographError as error:
            raise self._state.game.located(error) from None


def among(position: Position, move: object) -> Move:
    """The position's own move, given as it is or by its text."""
    if position.over:
        raise LudographError("the game is over; start another.")
    for each in position.moves:
        if move in (each, str(each)):
            return each
    raise unknown("move", str(move), position.moves)


def after(position: Position, key: Key | int) -> Position:
    """The position after a move that is known to be legal."""
    state = position._state.copy()
    position._ask(lambda: state.happen(key) if isinstance(key, int) else state.apply(key))
    return Position(state, position._move(key), (position._history, key))


def key_of(move: Move) -> Key | int:
    return move._key


def history(position: Position) -> list[Key | int]:
    """The moves that led to it."""
    keys, link = [], position._history
    while link:
        link, key = link
        keys.append(key)
    return keys[::-1]
