"""Running checked rules on a reference position."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any

from ludograph.rules.play.faults import Fault, explained
from ludograph.rules.play.terms import (
    Bind,
    Block,
    Branch,
    Call,
    Choice,
    Clause,
    Constant,
    For,
    Group,
    Only,
    Pairs,
    Repeat,
    Routine,
    Spread,
    Term,
    Total,
    Values,
    Variable,
)


def run(routine: Routine, position: object, me: int, chosen: Sequence[Any] = ()) -> Any:
    """The routine's value, or its list of values, or None once its statements are done."""
    frame = _Frame(position)
    frame.bind((routine.me,), me)
    for variable, value in zip(routine.chosen, chosen, strict=False):
        frame.bind((variable,), value)
    if isinstance(routine.body, tuple):
        return frame.do(routine.body)
    return list(frame.each(routine.body)) if isinstance(routine.body, Values) else frame.value(routine.body)


class _Frame:
    def __init__(self, position: object) -> None:
        self._position = position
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
                return term.value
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

    def do(self, block: Block) -> None:
        for statement in block:
            match statement:
                case Bind(variables, value):
                    self.bind(variables, self.value(value))
                case Call():
                    self._call(statement)
                case Branch(test, then, otherwise):
                    self.do(then if self.value(test) else otherwise)
                case Repeat(variables, values, body):
                    for value in list(self.each(values)):
                        self.bind(variables, value)
                        self.do(body)

    def _call(self, call: Call) -> Any:
        meaning, arguments = call.word.run, [self.value(argument) for argument in call.arguments]
        try:
            if isinstance(meaning, str):
                return getattr(self._position, meaning)(*arguments)
            return meaning(self._position, *arguments)
        except Fault as fault:
            raise explained(fault.args[0], call.place) from None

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
        if isinstance(source, Spread):
            return self._spread(source)
        values: Iterable[Any] = self.value(source)
        return values

    def _spread(self, spread: Spread) -> list[tuple[Any, int]]:
        start = self.value(spread.start)
        reached, seen = [(start, 0)] * (start is not None), {start}
        for here, distance in reached:
            self.bind((spread.here,), here)
            for there in self.each(spread.onward):
                if there not in seen:
                    seen.add(there)
                    reached.append((there, distance + 1))
        return reached
