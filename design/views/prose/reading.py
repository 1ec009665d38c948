"""From the text that a file has under one key to words."""

import ast
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, Literal, NamedTuple, TypeVar

from ludograph.boards.support.errors import LudographError
from ludograph.design.views.prose import changes, expressions, statements
from ludograph.design.views.prose.blocks import as_written
from ludograph.design.views.prose.grammar import (
    ALWAYS,
    YOU,
    Condition,
    Fact,
    Noun,
    UnsaidError,
    joined,
    negation,
    number_noun,
    quoted,
    spoken,
)
from ludograph.design.views.prose.loops import a_choice, looping
from ludograph.design.views.prose.numbers import compared, one_of
from ludograph.design.views.prose.phrasebook import Phrasebook
from ludograph.design.views.prose.scope import Line, Scope
from ludograph.rules.engine.actions import choice_source
from ludograph.rules.expressions import evaluate
from ludograph.rules.language.source import Source
from ludograph.rules.language.terms import FLAG, PLAYER, Place, free_variables
from ludograph.rules.language.typecheck import Checker

On = Literal["square", "edge", "card"]  # where a rule stands, which says what its `square` is
Found = TypeVar("Found")

_SQUARES = {"square": "this square", "edge": "the square that this way leads to", "card": "your pawn's square"}


class _Checked(Source):
    """Stands for any text that has been checked before, so that no error needs its place."""

    def place(self, node: ast.AST | None = None) -> Place:
        return Place((), "")


def scope_on(book: Phrasebook, on: On | None, *, sees_throw: bool = False) -> Scope:
    """An action stands on nothing."""
    language = book.for_one_rule(sees_throw=sees_throw)
    checker = Checker(language, _Checked("", ()), {})
    scope = Scope(book, checker, expressions.read, statements.carry_out)
    scope = scope.knowing("me", PLAYER, YOU)
    if on and not book.is_map:
        square = Noun(_SQUARES[on], of=(YOU, "pawn's square")) if on == "card" else Noun(_SQUARES[on])
        scope = scope.knowing("square", "square", square)
    is_own = "this" in (*language.parameters, *language.definitions, *language.vocabulary.names)
    if on and (not is_own or (book.is_map and on == "card")):
        scope = scope.knowing("this", "card", Noun("this card"))
    return replace(scope, given=frozenset(scope.names))


def condition_of(scope: Scope, written: object) -> Condition:
    """It may be short: a roll, a card's name, or a list of which any may hold."""
    file = scope.book.file
    deck = file.decks.get(file.rules.roll) if isinstance(file.rules.roll, str) else None
    if isinstance(written, bool):
        return ALWAYS if written else negation(ALWAYS)
    rolls = [written] if isinstance(written, int) else written if isinstance(written, list | tuple) else None
    if rolls and all(type(each) is int for each in rolls):
        numbers, roll = [number_noun(each) for each in rolls], Noun("the roll")
        found = one_of(roll, numbers) if len(rolls) > 1 else compared("==", roll, numbers[0])
        return replace(found, short=f"a roll of {' or '.join(each.text for each in numbers)}")
    if rolls is not None:
        return joined(False, (condition_of(scope, each) for each in rolls))
    if deck and written in deck.cards:
        return compared("==", Noun("the card drawn as the roll"), Noun(quoted(spoken(str(written)))))
    counting = re.sub(r"\bplayers\b", "len(players)", str(written))  # which is what they mean under only_if
    for text in dict.fromkeys([str(written), counting]):
        with suppress(LudographError, RecursionError):
            node = Source.of_expression(text, ()).expression
            scope.checker.typed(node, FLAG)
            said = scope.condition(node)
            return replace(said, short="a double") if text == "double" and isinstance(said, Fact) else said
    with suppress(LudographError):  # such as "5, 6", or a parameter
        if (value := evaluate(str(written), scope.book.parameters)) != written:
            return condition_of(scope, value)
    text = as_written(str(written).strip())
    return Fact(None, f"{text} holds", f"{text} does not hold")


def _or_quoted(say: Callable[[], Found], otherwise: Found) -> Found:
    """A throw's conditions may be in the file's wider expressions, and a rule may be too deep for Python's stack."""
    try:
        return say()
    except (LudographError, UnsaidError, RecursionError):
        return otherwise


def value_of(scope: Scope, written: object) -> str:
    source = Source.of_expression(written, ())
    return _or_quoted(lambda: scope.noun(source.expression).text, as_written(source.text.strip()))


def lines_for(scope: Scope, *texts: str) -> list[Line]:
    """Later texts see the names that earlier ones set."""
    sources = [Source(text, ()) for text in texts if text.strip()]
    if not sources:
        return []
    if "this" in scope.given and any(source.sets("this") for source in sources):  # it gives way to the designer's
        kept = {name: each for name, each in scope.checker.scope.items() if name != "this"}
        names = {name: scope.names[name] for name in kept}
        scope = replace(scope, checker=replace(scope.checker, scope=kept), names=names, given=frozenset(kept))
    nodes = [node for source in sources for node in source.statements]
    quotes = [Line(f"Do this, as written: {as_written(source.text.strip())}") for source in sources]
    return _or_quoted(lambda: statements.carry_out(scope, nodes), quotes)


class Choosing(NamedTuple):
    things: list[str]  # each follows "Choose"
    needs: list[Condition]  # the tests among its clauses that hold or fail whatever is chosen
    scope: Scope  # with what is chosen


def choice_of(scope: Scope, table: Any) -> Choosing:
    if not table.choose.strip():
        return Choosing([], [], scope)
    source = choice_source(table, ())
    written = source.expression
    assert isinstance(written, ast.GeneratorExp)
    chosen = scope.checker.clauses(written.generators)[1]
    with suppress(LudographError, UnsaidError, RecursionError):
        generators, general = _sorted_tests(scope, written.generators)
        loops, inner = looping(scope, generators, "the")
        if all(inner.names[name] in [loop.thing for loop in loops] for name in chosen):
            return Choosing([a_choice((loop,)) for loop in loops], [*map(scope.condition, general)], inner)
    for name, variable in chosen.items():
        scope = changes.quoted_name(scope, name, variable.type)
    return Choosing([as_written(source.text.strip())], [], scope)


def _sorted_tests(scope: Scope, generators: list[ast.comprehension]) -> tuple[list[ast.comprehension], list[ast.expr]]:
    """The clauses with only the tests that are about what is chosen, and the other tests."""
    kept, general = [], list[ast.expr]()
    for at, generator in enumerate(generators, 1):
        chosen = scope.checker.clauses(generators[:at])[1]
        own: list[ast.expr] = []
        for test in (part for each in generator.ifs for part in _conjuncts(each)):
            used = free_variables(scope.checker.knowing(chosen).read(test))
            (general if {*chosen.values()}.isdisjoint(used) else own).append(test)
        kept.append(ast.comprehension(generator.target, generator.iter, own, 0))
    return kept, general


def _conjuncts(test: ast.expr) -> list[ast.expr]:
    return test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]
