"""Putting each filter where it saves most: outside the loops that it does not depend on, and cheap ones first.

    for man in sites if man.owner == me and me.supply == 0   ->   if me.supply == 0 for man in sites if man.owner == me

Only what is safe is moved or passed, so a rule fails in play exactly where it would have.
"""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ludograph.rules.engine.planning.facts import is_any, is_cheap, is_safe, set_by, variables_in
from ludograph.rules.engine.planning.making import call
from ludograph.rules.engine.words import arithmetic
from ludograph.rules.language.terms import (
    FLAG,
    Bind,
    Call,
    Choice,
    Clause,
    Constant,
    For,
    Only,
    Statement,
    Term,
    Total,
    Values,
    with_parts,
)
from ludograph.rules.language.typecheck import FALSE, ONE, TRUE


def ordered(thing: Any) -> Any:
    match thing:
        case Total(_, "sum", Values(clauses, Call(_, word, (test,)))) if word.kernel == arithmetic.counted:
            return ordered(replace(thing, values=Values((*clauses, Only(test)), ONE)))
        case Total(_, _, Values(clauses)) if is_any(thing):
            flat = [part for each in clauses for part in _split(each)]
            if flat and isinstance(flat[-1], Only) and is_any(inner := flat[-1].test):  # any(any(...)) is one search
                return ordered(replace(thing, values=Values((*flat[:-1], *inner.values.clauses), TRUE)))
        case Values(clauses, item):
            placed: list[Clause | Statement] = []
            for clause in (part for each in clauses for part in _split(each)):
                clause = with_parts(clause, ordered)
                placed.insert(_place_for(clause, placed), clause)
            return Values(tuple(placed), ordered(item))
    return with_parts(thing, ordered)


def _split(clause: Clause | Statement) -> Iterator[Clause | Statement]:
    """A filter, as one for each condition that must hold."""
    if not isinstance(clause, Only):
        yield clause
        return
    match _without_not(clause.test):
        case Constant(_, True):
            pass
        case Choice(_, first, second, Constant(_, False)):
            yield from (*_split(Only(first)), *_split(Only(second)))
        case Total(_, "first", Values(binds, test)) if all(isinstance(each, Bind) for each in binds):
            yield from (*binds, *_split(Only(test)))
        case test:
            yield replace(clause, test=test)


def _without_not(test: Term) -> Term:
    """Where that turns it into an `and`."""
    if isinstance(test, Call) and test.word.kernel == arithmetic.opposite:
        match test.arguments[0]:
            case Call(_, word, (inner,)) if word.kernel == arithmetic.opposite:
                return _without_not(inner)
            case Choice(_, first, Constant(_, True), second):
                return Choice(FLAG, call(arithmetic.opposite, first), call(arithmetic.opposite, second), FALSE)
    return test


def _place_for(clause: Clause | Statement, earlier: list[Clause | Statement]) -> int:
    place = len(earlier)
    if not (isinstance(clause, Only) and is_safe(clause)):
        return place
    needs, cheap = variables_in(clause), is_cheap(clause)
    for at, other in reversed([*enumerate(earlier)]):
        if not (is_safe(other) and needs.isdisjoint(set_by(other))):
            break
        if isinstance(other, For) or (cheap and not is_cheap(other)):
            place = at
    return place
