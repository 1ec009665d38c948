"""From what an action says that it chooses to the rules that list its moves, and that test a candidate."""

import ast
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from ludograph.boards.support.errors import KeyPath
from ludograph.rules.engine.choices import each_once
from ludograph.rules.engine.choosable import check_choosable, packed, readers
from ludograph.rules.engine.conditions import Conditions
from ludograph.rules.engine.schema import ActionTable
from ludograph.rules.engine.words.players import pays_points
from ludograph.rules.language.source import Source
from ludograph.rules.language.statements import Context
from ludograph.rules.language.terms import (
    FLAG,
    NUMBER,
    Bind,
    Call,
    Choice,
    Clause,
    For,
    Group,
    Only,
    Pairs,
    Place,
    Rule,
    Statement,
    Term,
    Type,
    Values,
    Variable,
    free_variables,
)
from ludograph.rules.language.typecheck import TRUE, Checker, some
from ludograph.rules.language.vocabulary import as_word

_SHORT_FORMS = {
    "site": "site in sites",
    "slot": "slot in slots",
    "bridge": "bridge in bridges",
    "crossing": "bridge in crossings",
}
EACH_ONCE = as_word(each_once)
_WHOLE_LISTS = ("sites", "slots", "bridges", "crossings")


class Choosing(NamedTuple):
    chosen: dict[str, Type]
    moves: Rule
    # If the choice is one loop over a whole list of the state's, or over pairs:
    test: Rule | None = None
    candidates: str = ""  # the name of that list
    paired: Rule | None = None


def read_choosing(context: Context, conditions: Conditions, action: ActionTable, path: KeyPath) -> Choosing:
    clauses: list[Clause | Statement] = []
    names: dict[str, Variable] = {}
    source = Source("", (*path, "choose"))
    if action.choose.strip():
        source = choice_source(action, path)
        if not isinstance(written := source.expression, ast.GeneratorExp):
            raise source.error(written, "is no choice; write one such as site in sites if site.empty.")
        clauses, names = context.checker(source).clauses(written.generators)
        if "me" in names:
            raise source.error(written, "does not fit; choose at most three single things, none of them called me.")
        check_choosable(source, written, [*names.values()])
    elif isinstance(action.when, str):  # which is then to blame for what it costs
        source = Source(action.when, (*path, "when"))
    checking: Callable[[Source], Checker] = lambda source: context.checker(source).knowing(names)  # noqa: E731
    if action.when not in (None, ""):
        clauses.append(Only(conditions.term(checking, action.when, (*path, "when"), short=True)))
    if action.cost is not None:
        enough = conditions.term(checking, f"({action.cost}) <= points_left", (*path, "cost"))
        affordable = Only(Choice(FLAG, pays(context), enough, TRUE))
        is_fixed = {*names.values()}.isdisjoint(free_variables(affordable))  # then it spares the whole search
        clauses.insert(0 if is_fixed else len(clauses), affordable)

    def listing(clauses: Sequence[Clause | Statement], items: Sequence[Term]) -> Rule:
        return context.rule(Values(tuple(clauses), packed(context.checker(source), items)), source)

    found = Choosing({name: each.type for name, each in names.items()}, listing(clauses, [*names.values()]))
    if any(isinstance(each, For) and "card" in (v.type for v in each.variables) for each in clauses):
        return found._replace(moves=replace(found.moves, sifted_by=EACH_ONCE))
    if not (loop := _only_loop(clauses, [*names.values()])):
        return found
    others = [each for each in clauses if each is not loop]
    testing = Context(context.language, readers({each.name: each.type for each in loop.variables}))
    binds = (Bind((context.me,), testing.me), *map(Bind, zip(loop.variables), testing.chosen.values()))
    test = testing.rule(some(Values((*binds, *others), TRUE), TRUE), source)
    if isinstance(loop.source, Pairs):
        return found._replace(test=test, paired=listing(loop.source.values.clauses, [loop.source.values.item]))
    if isinstance(loop.source, Call) and loop.source.word.most in _WHOLE_LISTS:
        return found._replace(test=test, candidates=loop.source.word.most)
    return found


def choice_source(action: ActionTable, path: KeyPath) -> Source:
    """Its `choose`, as a comprehension."""
    return Source(_SHORT_FORMS.get(action.choose.strip(), action.choose), (*path, "choose"), "(0 for {}\n)")


def pays(context: Context) -> Call:
    return Call(FLAG, as_word(pays_points), (context.me,), Place((), ""))


def _only_loop(clauses: Sequence[Clause | Statement], chosen: Sequence[Variable]) -> For | None:
    """The one loop, if there is no other and its own values are what is chosen."""
    loops = [each for each in clauses if isinstance(each, For)]
    first = next((each for each in clauses if not isinstance(each, Only)), None)
    if len(loops) != 1 or first is not loops[0] or NUMBER in (each.type for each in chosen):
        return None
    origins: dict[Term, Term] = {}
    for bind in (each for each in clauses if isinstance(each, Bind)):
        values = bind.value.items if isinstance(bind.value, Group) else (bind.value,)
        origins |= {name: origins.get(value, value) for name, value in zip(bind.variables, values, strict=False)}
    return loops[0] if tuple(origins.get(each) for each in chosen) == loops[0].variables else None
