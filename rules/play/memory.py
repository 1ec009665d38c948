"""Laying a game out as the one array that compiled code plays on."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints
from ludograph.boards.support.errors import LudographError
from ludograph.rules.chance import Dice
from ludograph.rules.play import cache, machine
from ludograph.rules.play import header as h
from ludograph.rules.play.bounds import Bounds
from ludograph.rules.play.counters import Counter
from ludograph.rules.play.endings import Verdicts
from ludograph.rules.play.faults import ENDLESS_TURN, endless_turn, explained
from ludograph.rules.play.states import PASS, Key, State
from ludograph.rules.play.terms import FLAG, TEXT, Constant, Place, Routine, Spread, Type, words_in
from ludograph.rules.play.vocabulary import ROUND, TURNS
from ludograph.rules.play.writer import Datum, Program

ANY = (-(2**31), 2**31 - 1)
_MOST_WEIGHT = 2**52
_INTERFACE = {
    h.LEGAL: "legal",
    h.SAMPLE: "sample",
    h.APPLY: "apply",
    h.WEIGHT: "weight",
    h.STANDING: "standing",
    h.SCORE: "score",
}


@dataclass(frozen=True)
class Engine:
    """A compiled game. Kernels play on copies of `start`."""

    start: Ints
    varying: Mapping[int, tuple[int, int]]  # the addresses that tell positions apart, each with its least and most
    most_moves: int
    key: Callable[[int], Key]  # of a move that a player chose
    code: Callable[[Key], int]
    places: Sequence[Place]
    locate: Callable[[LudographError], LudographError]

    def check(self, state: Ints) -> None:
        if state[h.FAULT] == ENDLESS_TURN:
            raise self.locate(endless_turn())
        if state[h.FAULT]:
            raise self.locate(explained(int(state[h.FAULT]), self.places[state[h.FAULT_AT]]))


class Memory:
    """First add the parts of the position, then call `end_position`, then add tables, and last call `engine`."""

    def __init__(self, start: State, groups: Sequence[Sequence[Routine]], choices: Sequence[Sequence[Type]]) -> None:
        """Each group of routines is compiled apart, so a change to one leaves the others in the cache.

        `choices` has the types that each action chooses.
        """
        self._start, self._groups, self._choices = start, [group for group in groups if group], choices
        self._codes: dict[Type, dict[Any, int]] = {TEXT: {"": 0}}
        self._routines: dict[Routine, int] = {}
        self._places: list[Place] = []
        self.cells = [0] * h.SIZE
        self.varying: dict[int, tuple[int, int]] = {}
        self._space = 0
        players = start.players
        self.set({h.PLAYERS: players, h.COOPERATIVE: start.game.cooperative})
        self.vary(h.STATUS, start.status, 0, h.OVER)
        self.vary(h.SEAT, start.seat, 0, players)
        self.vary(h.WINNERS, sum(1 << seat - 1 for seat in start.winners), 0, 2**players - 1)
        self.vary(h.ENDING, start.ending, h.STALLED, len(start.endings))
        self.vary(
            h.TURNS,
            start.turns,
            0,
            ANY[1],
            only_if=bool(words_in([routine for group in groups for routine in group]) & {TURNS, ROUND}),
        )

    def set(self, values: Mapping[int, int]) -> None:
        for address, value in values.items():
            self.cells[address] = int(value)

    def write(self, address: int, values: Sequence[int]) -> None:
        self.cells[address : address + len(values)] = values

    def vary(self, address: int, value: int, least: int, most: int, *, only_if: bool = True) -> None:
        self.cells[address] = int(value)
        if only_if:
            self.varying[address] = (least, most)

    def name(self, of_type: Type, addresses: Mapping[Any, int]) -> None:
        self._codes.setdefault(of_type, {None: 0}).update(addresses)

    def encode(self, of_type: Type, value: Any) -> int:
        if of_type == TEXT:
            return self._codes[TEXT].setdefault(value, len(self._codes[TEXT]))
        return self._codes[of_type][value] if of_type in self._codes else int(value or 0)

    def add(self, values: Iterable[int]) -> int:
        """The address of these values, which is even."""
        self.cells += [0] * (len(self.cells) % 2)
        address = len(self.cells)
        self.cells += values
        return address

    def number(self, routine: Routine | None) -> int:
        return -1 if routine is None else self._routines[routine]

    def add_counters(self, counters: Mapping[str, Counter]) -> None:
        table = self.add([0] * len(counters) * (self._start.players + 1))
        ranges = {name: each.span for name, each in counters.items()}
        self.set({h.COUNTERS: table, h.COUNTER_ROW: len(counters)})
        self.set({h.BOUNDS: self.add(bound for pair in ranges.values() for bound in pair)})
        for column, (name, counter) in enumerate(counters.items()):
            for seat in {"game": [0], "player": range(1, self._start.players + 1)}.get(counter.of, []):
                value = self.encode(counter.type, self._start.counts[name, seat])
                self.vary(table + seat * len(counters) + column, value, *ranges[name])

    def count_turns(self, most: int) -> None:
        self.varying[h.TURNS] = (0, most)

    def end_position(self) -> None:
        self.cells[h.END] = len(self.cells)
        self._routines = {routine: self.add([0, at, 0]) for group in self._groups for at, routine in enumerate(group)}

    def add_dice(self, dice: Dice | None) -> int:
        if dice is None:
            return 0
        cells, running = [len(dice), len(set(dice.values())) == 1], 0
        for (total, double), weight in zip(dice, weights(list(dice.values())), strict=True):
            running += weight
            cells += [total, double, weight, running]
        return self.add(cells)

    def add_verdicts(self, verdicts: Verdicts) -> None:
        endings = [self.number(each) for ending in verdicts.endings for each in (ending.when, ending.winners)]
        self.set({h.ENDINGS: self.add(endings), h.ENDING_COUNT: len(verdicts.endings)})
        self.set({h.RANKING: self.add(map(self.number, verdicts.ranking)), h.RANKING_COUNT: len(verdicts.ranking)})
        self.set({h.AHEAD: self.number(verdicts.standing)})

    def space(self, size: int) -> int:
        """Working space, which lies after all tables."""
        self._space += size
        limits.within(self._space, 10 * limits.LISTED, "numbers of working space", "list fewer things in the rules")
        return len(self.cells) + self._space - size

    def engine(self, kernels: ModuleType, words: ModuleType, bounds: Bounds, most_moves: int) -> Engine:
        """`kernels` has the play interface, and `words` what the templates call k."""
        programs = [Program(group) for group in self._groups]
        firsts = [self.add([0] * len(program.data)) for program in programs]
        for group, program, first in zip(self._groups, programs, firsts, strict=True):
            self.write(first, [self._datum(datum, bounds) for datum in program.data])
            function = self._compile(program, words)
            for routine in group:
                self.set({self.number(routine) + h.FUNCTION: function, self.number(routine) + h.DATA: first})
        self.cells[h.MOVES] = self.space(most_moves)
        self.set({place: cache.address(getattr(kernels, name)) for place, name in _INTERFACE.items()})
        start = np.zeros(len(self.cells) + self._space, dtype=np.int64)
        start[: len(self.cells)] = self.cells
        things = {of_type: {code: thing for thing, code in codes.items()} for of_type, codes in self._codes.items()}
        key = partial(self._key, things)
        places = list(self._places)
        return Engine(start, self.varying, most_moves, key, self._code, places, self._start.game.located)

    def _datum(self, datum: Datum, bounds: Bounds) -> int:
        if isinstance(datum, Constant):
            return self.encode(datum.type, datum.value)
        if isinstance(datum, Place):
            self._places.append(datum)
            return len(self._places) - 1
        if isinstance(datum, Spread):
            return self.space(3 * bounds.most(datum) + 3) + bounds.most(datum) + 1
        return self.space(bounds.most(datum) * (len(datum.item.type) if isinstance(datum.item.type, tuple) else 1))

    def _code(self, key: Key) -> int:
        chosen = map(self.encode, () if key == PASS else self._choices[key[0]], key[1:])
        return int(key[0]) + sum(
            n + h.CHOICE_OFFSET << h.ACTION_BITS + h.CHOICE_BITS * at for at, n in enumerate(chosen)
        )

    def _key(self, things: Mapping[Type, Mapping[int, Any]], move: int) -> Key:
        key: list[Any] = [move & h.PASS]
        for at, of_type in enumerate(() if move == h.PASS else self._choices[key[0]]):
            number = (move >> h.ACTION_BITS + h.CHOICE_BITS * at) % 2**h.CHOICE_BITS - h.CHOICE_OFFSET
            key.append(things[of_type][number] if of_type in things else bool(number) if of_type == FLAG else number)
        return tuple(key)

    def _compile(self, program: Program, words: ModuleType) -> int:
        text = f"{cache.IMPORTS}import {words.__name__} as k\n\n{program.text}"
        try:
            return int(cache.module_of(text, words, machine).run.address)
        except (SyntaxError, RecursionError, MemoryError):
            error = LudographError("the rules are nested too deeply to compile; split the longest into steps.")
            raise self._start.game.located(error) from None


def weights(chances: Sequence[Fraction]) -> list[int]:
    """Whole numbers in the same ratios: exactly, if they are small enough."""
    scale = min(math.lcm(*(chance.denominator for chance in chances)), _MOST_WEIGHT)
    return [max(1, round(chance * scale)) for chance in chances]
