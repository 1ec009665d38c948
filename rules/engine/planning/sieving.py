"""Sparing the processor branches that it cannot guess. In random play, a wrong guess costs more than a few reads."""

from typing import Any

from ludograph.rules.engine.planning.facts import is_cheap, is_long, is_safe
from ludograph.rules.engine.planning.making import call
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import (
    FLAG,
    Bind,
    Choice,
    Clause,
    Constant,
    For,
    Line,
    Listed,
    Only,
    Sieve,
    Statement,
    Term,
    Total,
    Values,
    with_parts,
)

Clauses = list[Clause | Statement]


def sieved(thing: Any) -> Any:
    match thing:
        case Total(of_type, how, Values(clauses, item), default) if how != "sum":  # these have no use for a sieve
            joined = _joined(clauses)
            values = Values(tuple(joined if how == "first" else _gathered(joined)), sieved(item))
            return Total(of_type, how, values, sieved(default))
        case Line():
            return Line(
                sieved(thing.start), thing.here, with_parts(thing.onward, sieved), thing.number, thing.is_simple
            )
        case Values(clauses, item):
            return _ending_in_a_sieve(_gathered(_joined(clauses)), sieved(item))
        case Choice(of_type, first, second, Constant(_, False)) if of_type == FLAG and is_cheap(second):
            return call(_both, sieved(first), sieved(second))
        case Choice(of_type, first, Constant(_, True), second) if of_type == FLAG and is_cheap(second):
            return call(_either, sieved(first), sieved(second))
    return with_parts(thing, sieved)


def _joined(clauses: tuple[Clause | Statement, ...]) -> Clauses:
    """Cheap filters that follow each other are one."""
    done: Clauses = []
    may_join = False
    for clause in clauses:
        cheap, clause = isinstance(clause, Only | Bind) and is_cheap(clause), sieved(clause)
        match done[-1:], clause:
            case [Only(first) as last], Only(second) if may_join and cheap:
                done[-1] = Only(call(_both, first, second), last.is_built_in and clause.is_built_in)
            case _:
                done.append(clause)
                may_join = cheap
    return done


def _gathered(clauses: Clauses) -> Clauses:
    """Where more work follows a filter on a whole board, those that pass it are listed first."""
    for at, clause in enumerate(clauses[:-2]):
        if isinstance(clause, For) and is_long(clause) and len(clause.variables) == 1:
            test = clauses[at + 1]
            if isinstance(test, Only) and not test.is_built_in and is_safe(test):
                passing = Listed(Values((clause, Sieve(test.test)), clause.variables[0]))
                return [*clauses[:at], For(clause.variables, passing), *_gathered(clauses[at + 2 :])]
    return clauses


def _ending_in_a_sieve(clauses: Clauses, item: Term) -> Values:
    if clauses and isinstance(last := clauses[-1], Only) and is_cheap(item):
        clauses[-1] = Sieve(last.test)
    return Values(tuple(clauses), item)


@inlined
def _both(first: bool, second: bool) -> bool:
    return first & second


@inlined
def _either(first: bool, second: bool) -> bool:
    return first | second
