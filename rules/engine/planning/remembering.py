"""Working out only once what depends on the board alone.

    any(cell.x == x and cell.y == y + 1 and cell.owner == me for cell in sites)

Which cells pass the first two tests depends only on the *keys* `x` and `y + 1`. The first time that two keys are met,
those cells are listed, and from then on the loop runs over that list. A search that the board alone decides, such as a
distance, is remembered whole.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any, cast

from ludograph.rules.engine.planning import set_words
from ludograph.rules.engine.planning import table_words as tables
from ludograph.rules.engine.planning.facts import Facts, is_long, is_safe, searches, set_by, variables_in
from ludograph.rules.engine.planning.making import call, datum, let, pinned, space
from ludograph.rules.language.bounds import Estimator
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.terms import (
    FLAG,
    NUMBER,
    Bind,
    Call,
    Choice,
    Clause,
    For,
    Members,
    Only,
    Statement,
    Term,
    Total,
    Values,
    Variable,
    free_variables,
    shape_of,
    with_parts,
)
from ludograph.rules.language.typecheck import FALSE, ZERO

_MOST_LISTED = 2**15
_MOST_KEYS = 6

Keys = dict[Term, Variable]


class Rememberer:
    def __init__(self, facts: Facts, language: Language, estimator: Estimator) -> None:
        self._facts, self._variable, self._estimator = facts, language.variable, estimator
        self._tables: dict[object, Term] = {}

    def visit(self, thing: Any) -> Any:
        if searches(thing) and _fits_a_cell(thing) and is_safe(thing):
            keys: Keys = {}
            search = with_parts(thing, lambda part: self._keyed(part, {*set_by(thing)}, keys))
            if self._facts.is_fixed(search) and len(keys) <= _MOST_KEYS:
                return self._recalled(keys, lambda _: search, 0, shape_of((*keys.values(), search)))
        if not isinstance(thing, Values):
            return with_parts(thing, self.visit)
        done, left = list[Clause | Statement](), list(thing.clauses)
        while left:
            clause = left.pop(0)
            done.append((isinstance(clause, For) and self._narrowed(clause, left)) or self.visit(clause))
        return Values(tuple(done), self.visit(thing.item))

    def depends_on_board(self, test: Term, item: Variable) -> bool:
        """Whether the item meets it by what never changes, given some keys."""
        keys: Keys = {}
        keyed = self._keyed(test, {item, *set_by(test)}, keys)
        return is_safe(test) and self._facts.is_fixed(keyed) and len(keys) <= _MOST_KEYS

    def bits(self, test: Term, item: Variable, every: Members, none: Term, cells: int) -> Term:
        """The address of the set of those that meet such a test."""
        keys: Keys = {}
        start, keyed = self._variable(NUMBER), self._keyed(test, {item, *set_by(test)}, keys)
        passing = Values((For((item,), every), Only(keyed, is_built_in=True)), call(set_words.only, item, none))

        def noted(table: Sequence[Term]) -> Term:
            opening = Bind((start,), pinned(tables.open_list, *table, datum(cells)))
            writing = pinned(set_words.note, start, Total(none.type, "union", passing, none))
            return let([opening, writing], pinned(tables.close_list, table[0], start, datum(cells)))

        return self._recalled(keys, noted, cells, shape_of((*keys.values(), passing)))

    def _keyed(self, thing: Any, inner: set[Variable], keys: Keys) -> Any:
        """It, with a key for each largest part that does not depend on these variables."""
        is_value = isinstance(thing, Variable | Call | Choice | Total) and _fits_a_cell(thing)
        if not is_value or (isinstance(thing, Call) and thing.word.most) or inner & {*free_variables(thing)}:
            return with_parts(thing, lambda part: self._keyed(part, inner, keys))
        if not free_variables(thing) and self._facts.is_fixed(thing):
            return thing
        return keys.setdefault(thing, self._variable(thing.type))

    def _narrowed(self, loop: For, later: list[Clause | Statement]) -> For | None:
        """A loop over those that pass the fixed filters. These are taken out of the later clauses."""
        if not (
            isinstance(loop.source, Call) and (is_long(loop) or loop.source.word.most == "degree") and is_safe(loop)
        ):
            return None
        keys: Keys = {}
        inner, filters = {*set_by(loop)}, list[int]()
        fixed: list[Clause | Statement] = [self._keyed(loop, inner, keys)]
        unknown = set[Variable]()  # variables that play decides
        for at, clause in enumerate(later):
            if not (isinstance(clause, Only | Bind) and is_safe(clause)):
                break
            inner.update(set_by(clause))
            keyed = self._keyed(clause, inner, more := dict(keys))
            if self._facts.is_fixed(keyed) and unknown.isdisjoint(variables_in(clause)) and len(more) <= _MOST_KEYS:
                keys, fixed = more, [*fixed, keyed]
                filters += [at] if isinstance(clause, Only) else []
            else:
                unknown.update(set_by(clause))
        saves = any(not cast(Only, later[at]).is_built_in for at in filters)
        if not (saves and self._facts.is_fixed(fixed[0])):
            return None
        later[:] = [clause for at, clause in enumerate(later) if at not in filters]
        (item,), most = loop.variables, self._estimator.most(loop.source)

        def listed(table: Sequence[Term]) -> Term:
            start = self._variable(NUMBER)
            adding = Total(NUMBER, "sum", Values(tuple(fixed), pinned(tables.add_item, start, item)), ZERO)
            return let(
                [Bind((start,), pinned(tables.open_list, *table, datum(most)))],
                pinned(tables.close_list, table[0], start, adding),
            )

        found = self._recalled(keys, listed, most, object())  # not shared, as a list must last while it is in use
        return replace(loop, source=pinned(tables.as_list, found, gives=item.type, most=loop.source.word.most))

    def _recalled(self, keys: Keys, work_out: Callable[[Sequence[Term]], Term], longest: int, shape: object) -> Term:
        """`work_out` is given the table, and the start and size of its room for lists. One shape has one table."""
        things = max(self._estimator.sizes.get(each, 0) for each in ("slots", "squares"))
        bits, width = min((8 * things ** min(len(keys), 2)).bit_length(), tables.MOST_BITS), tables.KEYS + len(keys)
        first = tables.ENTRIES + (width << bits)
        room = longest + 1 + min(_MOST_LISTED, (longest + 1) << bits) if longest else 0
        if shape not in self._tables:
            self._tables[shape] = space(first + room)
        table, entry = self._tables[shape], self._variable(NUMBER)
        value = work_out([table, datum(first), datum(room)])
        mixed = reduce(partial(pinned, tables.mix), keys.values(), cast(Term, pinned(tables.no_key)))
        known: Term = pinned(tables.is_fresh, table, entry)
        for at, key in enumerate(keys.values(), tables.KEYS):
            known = Choice(FLAG, known, pinned(tables.has_key, entry, key, fixed=(at,)), FALSE)
            value = pinned(tables.note_key, entry, key, value, fixed=(at,), gives=value.type)
        noted, recalled = (
            pinned(tables.note, table, entry, value, gives=value.type),
            pinned(tables.value_in, entry, gives=value.type),
        )
        binds = [Bind((name,), self.visit(term)) for term, name in keys.items()]
        binds.append(Bind((entry,), pinned(tables.entry_for, table, mixed, datum(2**bits - 1), fixed=(width,))))
        return let(binds, Choice(value.type, known, recalled, noted))


def _fits_a_cell(term: Term) -> bool:
    return not isinstance(term.type, tuple) and term.type != set_words.BITS
