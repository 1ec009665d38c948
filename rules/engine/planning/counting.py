"""Counting the steps of the long loops that are left in a plan, so that a designer can be told which is slow."""

from collections import defaultdict
from typing import Any, cast

from ludograph.rules.engine.planning.facts import is_long
from ludograph.rules.engine.planning.making import datum, pinned
from ludograph.rules.engine.state import State
from ludograph.rules.jit.image import Table
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.jit.records import Record, scratch
from ludograph.rules.language.terms import (
    Call,
    For,
    Loop,
    Pairs,
    Place,
    Repeat,
    Rule,
    Values,
    own_parts,
    parts,
    with_parts,
)

_DEEP = 2
_LONG = ("range", "cards")


class _Counter(Record):
    """As a record, it is known to be none of the things that a loop reads."""

    steps: int = scratch()


class Counting:
    def __init__(self) -> None:
        self.counters: defaultdict[Place, Table] = defaultdict(lambda: Table([0]))

    def counted(self, body: Any, written: Rule) -> Any:
        """A plan keeps each loop's variable, by which its place is found in the rule as it was written."""
        places = {loop.variables[0]: _place_of(loop, written) for loop in _long_loops(written.body)}

        def count(place: Place) -> Call:
            return pinned(_count, datum(self.counters[place]))

        def visit(thing: Any) -> Any:
            thing = with_parts(thing, visit)
            if isinstance(thing, Loop):
                return Loop((count(_place_of(thing, written)), *thing.body))
            if not isinstance(thing, Values):
                return thing
            clauses = []
            for clause in thing.clauses:
                clauses.append(clause)
                if isinstance(clause, For) and (place := places.get(clause.variables[0])):
                    clauses.append(count(place))
            return Values(tuple(clauses), thing.item)

        return visit(body)


def _long_loops(body: Any) -> list[For]:
    """Those that may be long themselves, or lie deep inside others. To count the rest would slow quick games."""
    found: list[For] = []

    def visit(part: Any, depth: int) -> None:
        if not isinstance(part, Values | Repeat):
            for each in own_parts(part):
                visit(each, depth)
            return
        values = part.values if isinstance(part, Repeat) else part
        for clause in values.clauses:
            visit(clause, depth)
            if isinstance(clause, For):
                if depth >= _DEEP or _may_be_long(clause):
                    found.append(clause)
                depth += 1
        visit((values.item, part.body if isinstance(part, Repeat) else ()), depth)

    visit(body, 0)
    return found


def _may_be_long(loop: For) -> bool:
    source = loop.source
    return is_long(loop) or isinstance(source, Pairs) or (isinstance(source, Call) and source.word.most in _LONG)


def _place_of(loop: For | Loop, rule: Rule) -> Place:
    return next((each.place for each in parts(loop) if isinstance(each, Call) and each.place.text), rule.place)


@inlined
def _count(s: State, counter: int) -> None:
    cast(_Counter, counter).steps += 1
