"""Stepping through a game from Python, on the engine's plain form."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints
from ludograph.boards.support.errors import LudographError, unknown
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.agenda import CHANCE, OVER
from ludograph.rules.engine.luck import CHOICES, scrambled
from ludograph.rules.engine.machine import Machine
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.narrator import Narrator
from ludograph.rules.engine.state import POSITION, STALLED, State
from ludograph.rules.engine.words.arithmetic import unpacked
from ludograph.rules.jit.image import Reading

if TYPE_CHECKING:
    from ludograph.boards.board import Graph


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

    def __init__(
        self, game: Any, cells: list[int], before: list[int] | None = None, last: int | None = None, viewer: int = 0
    ) -> None:
        self._game, self._cells, self._before, self._last, self._viewer = game, cells, before, last, viewer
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
        return self._cell("turns") - self._cell("skipped")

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

    @cached_property
    def metrics(self) -> dict[str, dict[int, float]]:
        """Each of the file's `[metrics]`, by seat."""
        with self._machine.at(self._cells) as s:
            return {
                name: {seat: unpacked(play.metric(s, number, seat)) for seat in self._seats}
                for number, name in enumerate(self._machine.book.file.metrics)
            }

    @property
    def graph(self) -> Graph:
        """A networkx graph of the board as it stands, with its pieces and counters. It is yours to change."""
        with reading(self) as now:
            return self._narrator.graph(now, self._viewer or None)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        codes = legal_codes(self)
        with self._machine.at(self._cells) as s:
            return self._named(s, codes)

    @cached_property
    def last(self) -> Move | None:
        """The move that led here."""
        if self._before is None or self._last is None:
            return None
        code, before = self._last, Position(self._game, self._before)
        if self._machine.book.state.zones and not before.by_chance:  # its name may depend on the others
            return next(move for move in before.moves if move.code == code)
        with self._machine.at(self._before) as s:
            return self._named(s, [code])[0]

    def seen_by(self, seat: int, *, seed: int = 0) -> Position:
        """As that seat sees it. Its `graph` has None for each secret, and it has no `last`.

        All else, such as `scores` and the positions that follow, rests on a guess at the secrets, made with the seed.
        """
        limits.check_range("seat", seat, 1, len(self._seats))
        with self._machine.at(self._cells) as s:
            s[CHOICES] = scrambled(seed)
            if play.has_secrets(s):
                play.imagine(s, seat)
            return Position(self._game, self._machine.position_in(s), viewer=seat)

    def play(self, move: Move | str) -> Position:
        """The position after one of `moves`, given as it is or by its text."""
        return after(self, among(self, move).code)

    def __repr__(self) -> str:
        return f"<Position after {self.turns} turns: {'over' if self.over else f'seat {self.seat} to move'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Position, (self._game, self._cells, self._before, self._last, self._viewer)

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

        moves = tuple(map(named, codes))
        alike = Counter(map(str, moves)) if self._machine.book.state.zones else Counter()

        def told_apart(move: Move) -> Move:
            zones = self._narrator.zones_chosen(actions[move.code & PASS], move.code) if alike[str(move)] > 1 else ""
            return replace(move, chosen={**move.chosen, "from": f"from {zones}"}) if zones else move

        return tuple(map(told_apart, moves))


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
        cells = position._machine.position_in(s)
    return Position(position.game, cells, position._cells, code, position._viewer)


@contextmanager
def reading(position: Position) -> Iterator[Reading]:
    """Its records, with all their secrets. Nothing else may be asked of the game's positions meanwhile."""
    with position._machine.at(position._cells) as s:
        yield Reading(position._machine.image, s)


def previous(position: Position) -> Position | None:
    return None if position._before is None else Position(position.game, position._before)


def code_between(before: Position, position: Position) -> int | None:
    """That of the move which led from one to the other, if one did."""
    return position._last if position._before == before._cells else None


def step_of(position: Position) -> int:
    """The kind of the step in hand, as `agenda.py` names it."""
    return position._cell("step")


def is_setting_up(position: Position) -> bool:
    with position._machine.at(position._cells) as s:
        return play.is_setting_up(s)


def cells_of(position: Position) -> list[int]:
    """With its game they make it again, in any process."""
    return position._cells


def compiled_at(position: Position) -> Ints:
    """The state with this position in it, for compiled kernels."""
    state = position._machine.compiled.copy()
    state[POSITION : POSITION + len(position._cells)] = position._cells
    return state


def legal_codes(position: Position) -> list[int]:
    """Its moves as the engine has them, which is quicker than to name them all."""
    if position.over:
        return []
    with position._machine.at(position._cells) as s:
        return [play.listed(s, number) for number in range(play.legal(s))]
