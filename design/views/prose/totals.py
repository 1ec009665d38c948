"""The words that make one value of many: whether any or all hold, how many there are, their total, the first."""

import ast
import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from ludograph.design.views.prose.grammar import (
    ALWAYS,
    Condition,
    Count,
    Fact,
    Joined,
    Noun,
    Shape,
    UnsaidError,
    as_number,
    clause,
    fact,
    mentions,
    negation,
    series,
    with_article,
)
from ludograph.design.views.prose.loops import Loop, Many, in_turn, many, shape_of
from ludograph.design.views.prose.numbers import compared
from ludograph.design.views.prose.scope import Said, Scope
from ludograph.rules.language.terms import FLAG

_TOTALS = {"sum": "the total", "min": "the smallest", "max": "the largest", "span": "the largest less the smallest"}


def exists(loops: Sequence[Loop], *tests: Condition) -> Fact:
    first, *later = loops
    wanted = [exists(later, *tests)] if later else [each for each in tests if each != ALWAYS]
    loop = first.with_tests(*wanted)
    return Fact(None, f"there is {with_article(loop.text())}", f"there is no {loop.text()}", loop.has_clause)


def for_all(loops: Sequence[Loop], test: Condition) -> Fact:
    first, *later = loops
    body = for_all(later, test) if later else test
    denial = exists([first], negation(body))
    parts = body.parts if isinstance(body, Joined) else (body,)
    if first.has_clause or not all(isinstance(each, Fact) and each.subject == first.thing for each in parts):
        which = first.text(clause(body))
        told = f"({clause(body)})" if isinstance(body, Joined) else clause(body)
        says = f"for every {which}, {'it holds that ' if ',' in which else ''}{told}"
        return Fact(None, says, denial.says, is_open=True)
    predicate = clause(body).removeprefix(f"{first.thing.text} ")
    if mentions(predicate, first.thing) or re.search(r"not\b", predicate) or predicate.startswith("("):
        return Fact(None, denial.denies, denial.says, is_open=True)  # "every site is not empty" has two meanings
    is_open = isinstance(body, Joined) or body.is_open
    if not is_open and predicate.startswith("has no "):
        return Fact(None, f"no {first.text()} has any {predicate.removeprefix('has no ')}", denial.says, denial.is_open)
    return Fact(None, f"every {first.text()} {predicate}", denial.says, is_open=is_open or denial.is_open)


def among(scope: Scope, thing: Noun, values: ast.expr) -> Fact:
    found = many(scope, values)
    if not found.is_plain:
        return exists(found.loops, compared("==", _number(found), thing))
    (loop,) = found.loops
    if not loop.has_clause and loop.qualifier.startswith(("in ", "next ")):
        return fact(thing, f"is {loop.qualifier}")
    return fact(thing, f"is {with_article(loop.text())}", is_open=loop.has_clause)


def _any(scope: Scope, node: ast.Call) -> Said:
    found = many(scope, node.args[0])
    return exists(found.loops, _condition(found))


def _all(scope: Scope, node: ast.Call) -> Said:
    found = many(scope, node.args[0])
    return for_all(found.loops, _condition(found))


def _len(scope: Scope, node: ast.Call) -> Said:
    if scope.type_of(node.args[0]) == "zone":
        zone = scope.noun(node.args[0])
        return Noun(f"the number of cards in {zone.inner}", Shape.PHRASE, count=Count(zone, "card", "cards"))
    return _how_many(many(scope, node.args[0], None).loops)


def _how_many(loops: Sequence[Loop]) -> Noun:
    first, *later = loops
    if later:
        return _over("the total", [first], _how_many(later))
    if first.counted and not first.tests:
        kind, _, qualifier = first.counted.partition(" ")
        first = replace(first, kind=kind, qualifier=qualifier)
    count = Count(None, first.text(), first.text(is_plural=True))
    return Noun(f"the number of {count.many}", Shape.CLAUSE if first.has_clause else Shape.PHRASE, count=count)


def _total(scope: Scope, node: ast.Call) -> Said:
    how = ast.unparse(node.func)
    if len(node.args) > 1:
        word = {"min": ("smaller", "smallest"), "max": ("larger", "largest")}[how][len(node.args) > 2]
        return Noun(f"the {word} of {series(scope.noun(each).inner for each in node.args)}", Shape.SUM)
    if how == "sum" and scope.checker.values(node.args[0]).item.type == FLAG:
        found = many(scope, node.args[0], None)
        return _how_many([*found.loops[:-1], found.loops[-1].with_tests(_condition(found))])
    found = many(scope, node.args[0])
    item, (*outer, last) = _number(found), found.loops
    if not outer and item == last.thing:
        total = Noun(f"{_TOTALS[how]} of the {last.text(is_plural=True)}", shape_of(found))
    elif not outer and item.of and item.of[0] == last.thing and how != "span" and (how == "sum" or not item.count):
        total = Noun(f"{_TOTALS[how]} {item.of[1]} of the {last.text(is_plural=True)}", shape_of(found))
    else:
        total = _over(_TOTALS[how], found.loops, item)
    return _or_else(scope, node, total)


def _over(how: str, loops: Sequence[Loop], item: Noun) -> Noun:
    each = item.text if item.count else item.inner
    return Noun(f"{how}, over {in_turn(loops, 'every', each)}, of {each}", Shape.CLAUSE)


def _first(scope: Scope, node: ast.Call) -> Said:
    found = many(scope, node.args[0])
    if len(found.loops) > 1 or not isinstance(found.item, Noun):
        raise UnsaidError
    (loop,) = found.loops
    if found.is_plain:
        return _or_else(scope, node, Noun(f"the first {loop.text()}", shape_of(found)))
    text = f"{found.item.inner}, taken for the first {loop.text(found.item.text)}"
    return _or_else(scope, node, Noun(text, Shape.CLAUSE))


def _or_else(scope: Scope, node: ast.Call, found: Noun) -> Noun:
    if not node.keywords:
        return found
    return Noun(f"{found.side}, or {scope.noun(node.keywords[0].value).inner} if there is none", Shape.CLAUSE)


def _condition(found: Many) -> Condition:
    if not isinstance(found.item, Fact | Joined):
        raise UnsaidError
    return found.item


def _number(found: Many) -> Noun:
    if isinstance(found.item, tuple):
        raise UnsaidError
    return found.item if isinstance(found.item, Noun) else as_number(found.item)


FORMS: dict[str, Callable[[Scope, ast.Call], Said]] = {
    "any": _any,
    "all": _all,
    "len": _len,
    "first": _first,
    **dict.fromkeys(_TOTALS, _total),
}
