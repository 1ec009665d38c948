"""Dropping what this game does not need: second names, filters that stop nothing, and checks that cannot fail."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ludograph.boards.support import limits
from ludograph.rules.engine.planning.facts import Facts, set_again
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import arithmetic, directions, players
from ludograph.rules.jit.kernels import as_kernel, inlined
from ludograph.rules.language.terms import (
    NUMBER,
    Bind,
    Call,
    Choice,
    Constant,
    For,
    Group,
    Line,
    Only,
    Rule,
    Term,
    Total,
    Values,
    Variable,
    with_parts,
)

_ADDING = (arithmetic.plus, arithmetic.minus, arithmetic.negative, arithmetic.size_of)


def simplified(rule: Rule, facts: Facts) -> Any:
    """Its body."""
    return _Simplifier(rule, facts).visit(rule.body)


class _Simplifier:
    def __init__(self, rule: Rule, facts: Facts) -> None:
        self._facts, self._changing = facts, set_again(rule)
        self._originals: dict[Variable, Variable] = {}  # of variables that only copy another
        self._sizes: dict[Variable, float] = {}
        self._directions: set[Variable] = set()  # those that are sure to hold one

    def visit(self, thing: Any) -> Any:
        if type(thing) is tuple:
            return tuple(kept for each in thing for kept in self._needed(self.visit(each)))
        match thing := with_parts(thing, self.visit):
            case Variable():
                return self._originals.get(thing, thing)
            case Call(_, word):
                kernel = self._facts.shortcuts.quicker.get(word.kernel) or self._unchecked(thing)
                if (kernel or word.kernel) == arithmetic.itself:
                    return thing.arguments[0]
                return replace(thing, word=replace(word, kernel=as_kernel(kernel))) if kernel else thing
            case Line():
                return replace(thing, is_simple=self._facts.shortcuts.has_simple_lines)
            case Total(_, "first", Values((), item)):
                return item
        return thing

    def _needed(self, step: Any) -> Iterator[Any]:
        """What is left of a clause or a statement. It also notes what that says about variables."""
        match step:
            case Only(Call(_, word), True) if word.kernel in self._facts.shortcuts.idle_filters:
                return
            case Bind(variables, value) if self._changing.isdisjoint(variables):
                if len(variables) > 1 and isinstance(value, Group):
                    for variable, item in zip(variables, value.items, strict=True):
                        yield from self._needed(Bind((variable,), item))
                    return
                if len(variables) == 1 and isinstance(value, Variable) and value not in self._changing:
                    self._originals[variables[0]] = value
                    return
                self._learn(variables, value)
            case For(variables, Group() | Call() as source) if self._changing.isdisjoint(variables):
                self._learn(variables, source)
        yield step

    def _learn(self, variables: Sequence[Variable], source: Term) -> None:
        self._sizes |= dict.fromkeys(variables, self._size(source))
        if self._is_direction(source):
            self._directions.update(variables)

    def _is_direction(self, term: Term) -> bool:
        """Of a list, whether all its items are."""
        if isinstance(term, Group):
            return all(map(self._is_direction, term.items))
        if isinstance(term, Call):
            return term.word.kernel in (directions.directions, _opposite)
        if isinstance(term, Constant):
            return term.value in self._facts.directions
        return isinstance(term, Variable) and term in self._directions

    def _size(self, term: Term) -> float:
        """The most that a whole number can be, without its sign. Of a list, it is the most that any item can be."""
        match term:
            case Constant(_, int(number)):
                return abs(number)
            case Variable():
                return self._sizes.get(term, math.inf)
            case Group(_, items):
                return max(map(self._size, items))
            case Choice(_, _, then, otherwise):
                return max(self._size(then), self._size(otherwise))
            case Call(_, word, arguments) if term.type == NUMBER:
                if word.most == "range":
                    return max(map(self._size, arguments))
                if word.kernel in _ADDING:
                    return sum(map(self._size, arguments))
                if word.kernel == _times:
                    return math.prod(map(self._size, arguments))
                if word.kernel in (_quotient, _remainder):
                    return self._size(arguments[word.kernel == _remainder])
                if word.kernel in (arithmetic.counted, players.seat_number):
                    return limits.SEATS
                return self._facts.attributes.get(word, math.inf)
        return math.inf

    def _unchecked(self, call: Call) -> Any:
        """Its kernel without the check, if that cannot fail here."""
        kernel = call.word.kernel
        if kernel in (arithmetic.quotient, arithmetic.remainder):
            is_known = isinstance(divisor := call.arguments[1], Constant) and divisor.value != 0
            return is_known and (_quotient if kernel == arithmetic.quotient else _remainder)
        if kernel == directions.opposite:
            return self._is_direction(call.arguments[0]) and _opposite
        if kernel in (arithmetic.times, arithmetic.bounded):
            fits = math.prod(map(self._size, call.arguments)) <= limits.PLAY_NUMBER
            return fits and (_times if kernel == arithmetic.times else arithmetic.itself)
        return kernel == arithmetic.range_end and sum(map(self._size, call.arguments)) <= limits.RANGE and _range_end


@inlined
def _times(a: int, b: int) -> int:
    return a * b


@inlined
def _quotient(a: int, b: int) -> int:
    return a // b


@inlined
def _remainder(a: int, b: int) -> int:
    return a % b


@inlined
def _range_end(start: int, stop: int) -> int:
    return stop


@inlined
def _opposite(s: State, direction: int) -> str:
    return s.opposites[direction - 1]
