"""Making a search only once in a loop that does not change it, as in `site.size == max(each.size for each in sites)`.

It is made when it is first needed, so a search that the loop never comes to costs nothing.
"""

from typing import Any

from ludograph.rules.engine.planning.facts import Facts, is_safe, searches, set_by
from ludograph.rules.engine.planning.making import pinned, space
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import (
    Call,
    Choice,
    For,
    Total,
    Values,
    free_variables,
    parts,
    with_parts,
)


def hoisted(thing: Any, facts: Facts) -> Any:
    if isinstance(thing, Total) and facts.is_fixed(thing):  # `remembering.py` does better
        return thing
    if isinstance(thing, Values) and not _changes(thing):
        for from_the_end in range(len(thing.clauses), 0, -1):
            if isinstance(thing.clauses[-from_the_end], For):
                thing = _out_of(thing, len(thing.clauses) - from_the_end, facts)
    return with_parts(thing, lambda part: hoisted(part, facts))


def _changes(thing: object) -> bool:
    return any(isinstance(each, Call) and each.word.changes for each in parts(thing))


def _out_of(values: Values, loop: int, facts: Facts) -> Values:
    inner, resets = {*set_by((values.clauses[loop:], values.item))}, list[Call]()

    def once(thing: Any) -> Any:
        if isinstance(thing, Call) and thing.word.kernel == _keep:
            return thing
        if not (searches(thing) and is_safe(thing) and not isinstance(thing.type, tuple)):
            return with_parts(thing, once)
        if not inner.isdisjoint(free_variables(thing)):
            return with_parts(thing, once)
        if facts.is_fixed(thing):
            return thing
        cells = space(2)
        resets.append(pinned(_forget, cells))
        kept = pinned(_kept, cells, gives=thing.type)
        return Choice(thing.type, pinned(_is_kept, cells), kept, pinned(_keep, cells, thing, gives=thing.type))

    rest, item = once(values.clauses[loop + 1 :]), once(values.item)
    return Values((*values.clauses[:loop], *resets, values.clauses[loop], *rest), item)


@inlined
def _forget(s: State, cells: int) -> None:
    s[cells] = 0


@inlined
def _is_kept(s: State, cells: int) -> bool:
    return s[cells] != 0


@inlined
def _kept(s: State, cells: int) -> int:
    return s[cells + 1]


@inlined
def _keep(s: State, cells: int, value: int) -> int:
    s[cells], s[cells + 1] = 1, value
    return value
