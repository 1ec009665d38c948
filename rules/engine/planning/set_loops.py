"""Running a loop over sites or slots as a set of bits.

Its filters narrow the set at once. Then `any` asks whether it is empty, `len` counts it, and all else runs through
just its members.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial, reduce
from typing import Any, cast

from ludograph.rules.engine.planning import set_words as sets
from ludograph.rules.engine.planning.bitboard import Bitboard
from ludograph.rules.engine.planning.facts import Facts, is_any, is_long, is_safe, replaced, set_by, variables_in
from ludograph.rules.engine.planning.making import call, let
from ludograph.rules.engine.planning.remembering import Rememberer
from ludograph.rules.engine.planning.set_tests import OneByOne, SetTests
from ludograph.rules.engine.words import sites
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.terms import (
    FLAG,
    Bind,
    Choice,
    Clause,
    Constant,
    For,
    Line,
    Only,
    Spread,
    Statement,
    Term,
    Total,
    Values,
    Variable,
    with_parts,
)
from ludograph.rules.language.typecheck import FALSE, TRUE

Clauses = list[Clause | Statement]


class SetLoops:
    def __init__(self, board: Bitboard, facts: Facts, rememberer: Rememberer, language: Language) -> None:
        self._board, self._facts, self._rememberer, self._variable = board, facts, rememberer, language.variable
        self._tests, self._means = SetTests(board, facts, rememberer, language.variable), facts.shortcuts.means

    def visit(self, thing: Any) -> Any:
        if isinstance(thing, Total) and self._facts.is_fixed(thing):  # it is remembered whole
            return thing
        if is_any(thing) and is_safe(thing):
            with suppress(OneByOne):
                return replace(thing, values=Values(self._all_at_once(thing.values.clauses), TRUE))
        if isinstance(thing, Total):
            needs_order = (thing.how == "first" and not isinstance(thing.values.item, Constant)) or not is_safe(thing)
            return replace(
                thing, values=self._values(thing.values, thing.how, needs_order), default=self.visit(thing.default)
            )
        return self._values(thing, "", True) if isinstance(thing, Values) else with_parts(thing, self.visit)

    def narrowing(self, item: Variable, clauses: Sequence[Clause | Statement]) -> tuple[list[Term], Clauses]:
        """Sets for the filters at the start of these clauses, and the clauses that are left."""
        found: list[Term] = []
        fixed: list[Term] = []
        left: Clauses = []
        for at, clause in enumerate(clauses):
            if not (isinstance(clause, Only | Bind) and is_safe(clause)):
                left += clauses[at:]
                break
            left.append(clause)
            if isinstance(clause, Only) and not clause.is_built_in:
                test = reduce(_through, reversed(left[:-1]), clause.test)
                if item in variables_in(test) and self._rememberer.depends_on_board(test, item):
                    fixed.append(test)
                    left.pop()
                    continue
                with suppress(OneByOne):
                    found.append(self._tests.meeting(test, item))
                    left.pop()
        if fixed:  # together they take only one look in a table
            found.append(self._tests.meeting(reduce(lambda a, b: Choice(FLAG, a, b, FALSE), fixed), item))
        return found, left

    def _all_at_once(self, clauses: Sequence[Clause | Statement]) -> tuple[Clause | Statement, ...]:
        """For `any`, the loop over the board goes inside all short ones that do not depend on it, and is then a set."""
        at = next((at for at, each in enumerate(clauses) if isinstance(each, For) and self._is_whole(each)), None)
        if at is None:
            raise OneByOne
        (item,), outer, inner = cast(For, clauses[at]).variables, [*clauses[:at]], Clauses()
        for clause in clauses[at + 1 :]:
            depends = not variables_in(clause).isdisjoint([item, *set_by(tuple(inner))])
            (inner if depends or (isinstance(clause, For) and is_long(clause)) else outer).append(clause)
        if not any(isinstance(each, For) for each in clauses[at + 1 :]):
            raise OneByOne
        return *map(self.visit, outer), Only(call(sets.has_any, self._tests.passing(inner, item)))

    def _is_whole(self, loop: For) -> bool:
        is_board = self._means(loop.source, sites.sites) or self._means(loop.source, sites.slots)
        return is_board and loop.variables[0].type in self._board.types

    def _values(self, values: Values, how: str, needs_order: bool) -> Values:
        """`how` they are totalled, if they are."""
        if not values.clauses:
            return Values((), self.visit(values.item))
        first, later = values.clauses[0], Values(values.clauses[1:], values.item)
        try:
            item, bits, later = self._as_set(first, later, needs_order)
        except OneByOne:
            first = self.visit(first)
        else:
            if how in ("sum", "first") and _ignores(later, item):
                result = self.visit(later.item)
                if how == "sum":
                    return Values((), call(sets.count, bits, result))
                return Values((Only(call(sets.has_any, bits)),), result)
            first = For((item,), self._board.members(bits, item.type))
        later = self._values(later, how, needs_order)
        return Values((first, *later.clauses), later.item)

    def _as_set(self, loop: Clause | Statement, later: Values, needs_order: bool) -> tuple[Variable, Term, Values]:
        """The loop's variable, the set of those that pass its filters, and what is left to do for each."""
        if not isinstance(loop, For):
            raise OneByOne
        item, source, later = self._source(loop, later, needs_order)
        narrower, left = self.narrowing(item, later.clauses)
        if not (narrower or isinstance(loop.source, Spread)):  # nothing would be gained
            raise OneByOne
        bits = reduce(partial(call, sets.both), [source, *narrower] if source else narrower)
        return item, bits, Values(tuple(left), later.item)

    def _source(self, loop: For, later: Values, needs_order: bool) -> tuple[Variable, Term | None, Values]:
        """Likewise, before any filter. None stands for the whole board."""
        board, means = self._board, self._means
        item, source = loop.variables[0], loop.source
        if self._is_whole(loop):
            return item, None, later
        if means(source, sites.slots_of):
            return item, board.slots_of(source.arguments[0]), _past_built_in(later, item)
        if needs_order:
            raise OneByOne
        if isinstance(source, Line):
            allowed = self._tests.allowed(source)
            return item, board.line(source.start, self._tests.direction_of(source), allowed), later
        if isinstance(source, Spread) and loop.variables[1] not in variables_in(later):
            return item, board.flood(source.start, self._tests.allowed(source)), later
        if means(source, sites.neighbours) and board.has_exits:
            there = self._variable("site")
            later = replaced(
                _past_built_in(later, item),
                lambda part: means(part, sites.bridge_target) and part.arguments == (item,),
                there,
            )
            return there, board.neighbours(source.arguments[0]), later
        raise OneByOne


def _through(test: Term, clause: Clause | Statement) -> Term:
    """The test, without the name that this clause may give."""
    if not isinstance(clause, Bind) or variables_in(test).isdisjoint(clause.variables):
        return test
    if len(clause.variables) > 1:
        return let([clause], test)
    return replaced(test, lambda part: part == clause.variables[0], clause.value)


def _ignores(values: Values, item: Variable) -> bool:
    """Whether they are one value, the same for every item."""
    only_names = all(isinstance(each, Bind) for each in values.clauses)
    return only_names and is_safe(values) and variables_in(values.item).isdisjoint([item, *set_by(values.clauses)])


def _past_built_in(later: Values, item: Variable) -> Values:
    """A set has only those that the list's own filter lets through."""
    own = [
        each for each in later.clauses if isinstance(each, Only) and each.is_built_in and variables_in(each) == {item}
    ]
    return Values(tuple(each for each in later.clauses if each not in own[:1]), later.item)
