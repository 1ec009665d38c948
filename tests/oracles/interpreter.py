"""Checked rules run term by term, with none of the code generator's short cuts. Only the words are the engine's."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

from ludograph.rules.engine.words.arithmetic import packed
from ludograph.rules.jit.image import Workspace
from ludograph.rules.jit.records import Record
from ludograph.rules.language.terms import (
    FRACTION,
    Bind,
    Block,
    Branch,
    Break,
    Call,
    Choice,
    Clause,
    Constant,
    For,
    Group,
    Line,
    Loop,
    Only,
    Pairs,
    Repeat,
    Spread,
    Term,
    Total,
    Values,
    Variable,
)


def run(machine, routine, s, me, move):
    """The rule's value, or the moves that it lists, or 0 once its statements are done."""
    rule, frame = routine.rule, _Frame(machine.image, s)
    frame.bind((rule.me, rule.move), (me, move))
    frame.do(rule.given)
    if isinstance(rule.body, tuple):
        return int(frame.do(rule.body))
    if not isinstance(rule.body, Values):
        return frame.value(rule.body)
    moves = [move | each for each in frame.each(rule.body)]
    return [*dict.fromkeys(moves)] if rule.sifted_by else moves


class _Frame:
    def __init__(self, image, s) -> None:
        self._image, self._s = image, s
        self._variables: dict[str, Any] = {}

    def bind(self, variables: Sequence[Variable], value: Any) -> None:
        for variable, each in zip(variables, value if len(variables) > 1 else [value], strict=True):
            self._variables[variable.name] = each

    def value(self, term: Term) -> Any:
        match term:
            case Variable():
                return self._variables[term.name]
            case Call():
                return self._call(term)
            case Constant():
                return packed(term.value) if term.type == FRACTION else self._cell(term.value)
            case Choice(_, test, then, otherwise):
                return self.value(then if self.value(test) else otherwise)
            case Group(_, items):
                return tuple(map(self.value, items))
            case Total(_, "sum", values):
                return sum(self.each(values))
            case Total(_, "first", values, default):
                return next((found for found in self.each(values)), self.value(default))
        if not (found := list(self.each(term.values))):
            return self.value(term.default)
        return {"min": min(found), "max": max(found), "span": max(found) - min(found)}[term.how]

    def each(self, values: Values) -> Iterator[Any]:
        return (self.value(values.item) for _ in self._bindings(values.clauses))

    def do(self, block: Block) -> bool:
        """Whether it came to a break."""
        for statement in block:
            match statement:
                case Bind(variables, value):
                    self.bind(variables, self.value(value))
                case Call():
                    self._call(statement)
                case Branch(test, then, otherwise):
                    if self.do(then if self.value(test) else otherwise):
                        return True
                case Repeat(variables, values, body):
                    for value in list(self.each(values)):
                        self.bind(variables, value)
                        if self.do(body):
                            break
                case Loop(body):
                    while not self.do(body):
                        pass
                case Break():
                    return True
        return False

    def _cell(self, value: Any) -> Any:
        """A list, or room for a position, is put after all else."""
        if isinstance(value, tuple):
            cells = [0] * self._image.position_end if isinstance(value, Workspace) else [len(value), *value]
            self._s += map(self._cell, cells)
            return len(self._s) - len(cells)
        if isinstance(value, Record):
            return self._image.address(value)
        return self._image.texts[value] if isinstance(value, str) else value or 0

    def _call(self, call: Call) -> Any:
        word, arguments = call.word, [self.value(argument) for argument in call.arguments]
        shift = self.value(call.shift) if call.shift else 0
        given, own = iter([*arguments, *(each + shift for each in word.fixed)]), {"s": self._s, "at": 0}
        found = word.kernel(*(own[name] if name in own else next(given) for name in word.kernel.parameters))
        if word.most == "range":
            return range(arguments[0], found)
        return self._s[found + 1 : found + 1 + self._s[found]] if word.most else found

    def _bindings(self, clauses: Sequence[Clause]) -> Iterator[None]:
        """Stops once for each way to meet the clauses, with their variables set."""
        for at, clause in enumerate(clauses):
            match clause:
                case Bind(variables, value):
                    self.bind(variables, self.value(value))
                case Only(test) if not self.value(test):
                    return
                case For(variables, source):
                    for value in self._source(source):
                        self.bind(variables, value)
                        yield from self._bindings(clauses[at + 1 :])
                    return
        yield

    def _source(self, source: Call | Group | Pairs | Spread) -> Iterable[Any]:
        if isinstance(source, Pairs):
            return combinations(self.each(source.values), 2)
        if isinstance(source, Line):
            return [value for value, _ in self._spread(source)[1:]]
        if isinstance(source, Spread):
            return self._spread(source)
        values: Iterable[Any] = self.value(source)
        return values

    def _spread(self, spread: Spread) -> list[tuple[Any, int]]:
        start = self.value(spread.start)
        reached, seen = [(start, 0)] if start else [], {start}
        for here, distance in reached:
            self.bind((spread.here,), here)
            for there in self.each(spread.onward):
                if there not in seen:
                    seen.add(there)
                    reached.append((there, distance + 1))
        return reached
