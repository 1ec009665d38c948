"""The words that rules may use. Each kind of game adds its own to those that are here."""

from __future__ import annotations

import operator
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from ludograph.boards.support import limits
from ludograph.rules.play import faults
from ludograph.rules.play.faults import Fault
from ludograph.rules.play.terms import FLAG, NUMBER, PLAYER, Constant, Loop, Type, Word

# A word, a function that makes one when it is first needed, or an expression in which `it` is the owner.
Meaning = Word | Callable[[], Word] | str


@dataclass
class Vocabulary:
    names: dict[str, Meaning | Constant] = field(default_factory=dict)
    attributes: dict[Type, dict[str, Meaning]] = field(default_factory=dict)
    functions: dict[str, list[Word]] = field(default_factory=dict)  # the first that fits applies
    setters: dict[Word, Word] = field(default_factory=dict)  # for each word that can be assigned to
    items: dict[Type, Word] = field(default_factory=dict)  # what `for x in thing` runs through
    indexed: dict[Type, Word] = field(default_factory=dict)  # what `thing[n]` gives
    stands_for: dict[tuple[Type, Type], Word] = field(default_factory=dict)  # silent conversions
    identity: dict[Type, Word] = field(default_factory=dict)  # what == compares, if not the value
    forms: dict[str, Callable[..., Any]] = field(default_factory=dict)  # functions that read their own arguments
    hints: dict[tuple[Type, str], str] = field(default_factory=dict)  # why a thing lacks an attribute


def pure(takes: tuple[Type, ...], gives: Type, function: Callable[..., Any], code: str) -> Word:
    return Word(takes, gives, lambda _, *arguments: function(*arguments), code)


def _bounded(number: int) -> int:
    if abs(number) > limits.PLAY_NUMBER:
        raise Fault(faults.TOO_LARGE)
    return number


def _divisor(number: int) -> int:
    if not number:
        raise Fault(faults.DIVIDES_BY_ZERO)
    return number


def _range(_: object, start: int, stop: int) -> range:
    if stop - start > limits.RANGE:
        raise Fault(faults.LONG_RANGE)
    return range(start, stop)


def _choosable(number: int) -> int:
    if abs(number) > limits.CHOICE:
        raise Fault(faults.ODD_CHOICE)
    return number


_TWO = (NUMBER, NUMBER)
ARITHMETIC = {
    "Add": pure(_TWO, NUMBER, operator.add, "({0} + {1})"),
    "Sub": pure(_TWO, NUMBER, operator.sub, "({0} - {1})"),
    "Mult": pure(_TWO, NUMBER, lambda a, b: _bounded(a * b), "m.times(s, {0}, {1}, {at})"),
    "FloorDiv": pure(_TWO, NUMBER, lambda a, b: a // _divisor(b), "({0} // m.divisor(s, {1}, {at}))"),
    "Mod": pure(_TWO, NUMBER, lambda a, b: a % _divisor(b), "({0} % m.divisor(s, {1}, {at}))"),
}
_SIGNS = {"Eq": "==", "NotEq": "!=", "Lt": "<", "LtE": "<=", "Gt": ">", "GtE": ">="}
_TESTS = (operator.eq, operator.ne, operator.lt, operator.le, operator.gt, operator.ge)
COMPARISONS = {
    name: pure((), FLAG, test, f"({{0}} {sign} {{1}})")
    for (name, sign), test in zip(_SIGNS.items(), _TESTS, strict=True)
}
NOT = pure((FLAG,), FLAG, operator.not_, "(not {0})")
NEGATIVE = pure((NUMBER,), NUMBER, operator.neg, "(-{0})")
COUNTED = pure((FLAG,), NUMBER, int, "int64({0})")
BOUNDED = pure((NUMBER,), NUMBER, _bounded, "m.times(s, {0}, 1, {at})")
CHOOSABLE = pure((NUMBER,), NUMBER, _choosable, "m.choosable(s, {0}, {at})")
RANGE = Word(_TWO, NUMBER, _range, Loop("{0}", "m.range_end(s, {0}, {1}, {at})"), most="range")
TURNS = Word((), NUMBER, lambda position: position.turns, "s[h.TURNS]")
ROUND = Word((), NUMBER, lambda position: position.turns // position.players + 1, "(s[h.TURNS] // s[h.PLAYERS] + 1)")
ROLL = Word((), NUMBER, lambda position: position.roll, "s[h.ROLL]")
DOUBLE = Word((), FLAG, lambda position: position.double, "(s[h.DOUBLE] != 0)")
_PLAYERS = Loop("1", "s[h.PLAYERS] + 1")


def common() -> Vocabulary:
    """A player is a seat number from 1, and nobody is 0."""
    return Vocabulary(
        names={
            "true": Constant(FLAG, True),
            "false": Constant(FLAG, False),
            "nobody": Constant(PLAYER, 0),
            "players": Word((), PLAYER, lambda position: range(1, position.players + 1), _PLAYERS, most="players"),
            "turns": TURNS,
            "round": ROUND,
        },
        attributes={
            PLAYER: {
                "seat": pure((PLAYER,), NUMBER, int, "{0}"),
                "next": Word(
                    (PLAYER,), PLAYER, lambda position, seat: seat % position.players + 1, "({0} % s[h.PLAYERS] + 1)"
                ),
                "rivals": "(other for other in players if other != it)",
            }
        },
        functions={"abs": [pure((NUMBER,), NUMBER, abs, "abs({0})")]},
        stands_for={(FLAG, NUMBER): COUNTED},
    )
