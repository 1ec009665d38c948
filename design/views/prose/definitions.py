"""The designer's definitions. A short one is said where it is used; any other goes by its name, and is a term."""

import ast
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ludograph.design.views.prose.blocks import lines_of
from ludograph.design.views.prose.grammar import (
    YOU,
    Fact,
    Noun,
    Shape,
    UnsaidError,
    addresses_you,
    belonging,
    capital,
    clause,
    quoted,
    series,
    spoken,
    with_article,
)
from ludograph.design.views.prose.layout import headed
from ludograph.design.views.prose.scope import Line, Said, Scope
from ludograph.rules.language.terms import NUMBER, Call, Question, Total, parts

_LONGEST_INLINE = 100  # characters of an expression
_LONGEST_STEPS = 240  # and of statements


class Defined(NamedTuple):
    title: str
    slots: dict[str, Said]  # its parameters, and the names that it sees of the place where it is used
    is_short: bool
    is_test: bool
    lines: list[Line]


def expression(scope: Scope, node: ast.expr) -> Said:
    inner = _entered(scope, node)
    defined, given = _defined(scope, inner, _name(node), is_done=False)
    if defined.is_short and not scope.waits(*_arguments(node)):
        found = inner.read(inner, inner.checker.source.expression)
        has_short = not isinstance(found, Noun) and not given and not getattr(found, "short", "")
        return _with_short(found, defined.title) if has_short else found
    if len(given) == 1 and isinstance(only := given[0][1], Noun):
        if defined.is_test:
            return Fact(only, f"passes the test {defined.title}", f"fails the test {defined.title}")
        if only.number is None and NUMBER not in map(scope.type_of, _arguments(node)):
            return belonging(only, defined.title)
    if defined.is_test:
        says, denies = (f"the test {defined.title} {verb}{_with(given)}" for verb in ("holds", "fails"))
        return Fact(None, says, denies, is_open=" and " in says, short="" if given else defined.title)
    if not given and scope.names.get("me") == YOU and addresses_you(lines_of(each.step for each in defined.lines)):
        return Noun(f"your {defined.title}")
    return Noun(f"the {defined.title}{_with(given)}", Shape.SUM if given else Shape.NAME)


def statement(scope: Scope, node: ast.expr) -> list[Line]:
    inner = _entered(scope, node)
    defined, given = _defined(scope, inner, _name(node), is_done=True)
    arguments = ", ".join(getattr(said, "inner", "") or f"({_text(said)})" for _, said in given)
    short = f"{defined.title} ({arguments})" if given else defined.title
    parameters, source = scope.checker.language.definitions[_name(node)]
    is_steady = all(_is_steady(scope, each) for each in _arguments(node)) and not any(map(source.sets, parameters))
    if not (defined.is_short and is_steady):
        return [Line(f"Do {defined.title}{_with(given)}.", short=short)]
    lines = inner.carry_out(inner, source.statements)
    if len(lines) == 1 and not lines[0].short:
        return [lines[0]._replace(short=short)]
    return lines


def inlined(scope: Scope, node: ast.expr) -> tuple[Scope, ast.expr]:
    if scope.waits(*_arguments(node)):
        raise UnsaidError
    inner = _entered(scope, node)
    return inner, inner.checker.source.expression


def _name(node: ast.expr) -> str:
    return ast.unparse(getattr(node, "func", node))


def _arguments(node: ast.expr) -> list[ast.expr]:
    return list(getattr(node, "args", ()))


def _entered(scope: Scope, node: ast.expr) -> Scope:
    """With the arguments in the place of the parameters."""
    parameters = scope.checker.language.definitions[_name(node)].parameters
    arguments = {name: scope.read(scope, each) for name, each in zip(parameters, _arguments(node), strict=True)}
    checker = scope.checker.entering(_name(node), _arguments(node), node)[1]
    return replace(scope, checker=checker, names={**scope.names, **arguments}, given=scope.given - {*parameters})


def _is_steady(scope: Scope, node: ast.expr) -> bool:
    """Whether no statement can change its value, so that it may be said again wherever it is used."""
    vocabulary = scope.checker.vocabulary
    sums = {word for (sign, _), word in vocabulary.operators.items() if sign in ("+", "-", "*", "/", "//", "%")}
    return not any(
        isinstance(each, Total | Question)
        or (isinstance(each, Call) and each.word not in sums and each.word not in scope.book.lexicon.attributes)
        for each in parts(scope.term(node))
    )


def _defined(scope: Scope, entered: Scope, name: str, *, is_done: bool) -> tuple[Defined, list[tuple[Said, Said]]]:
    """It in its own words, and what stands here for each of its slots."""
    parameters = scope.checker.language.definitions[name].parameters
    seen = [each for each in dict.fromkeys(_free_names(scope, name)) if each in scope.names]
    seen += ["me"] if "me" not in (*seen, *parameters) else []  # which words may leave unsaid
    slots = {each: entered.checker.scope[each].type for each in (*parameters, *seen) if each not in entered.given}
    key = name, is_done, *slots.items(), *(scope.names[each] for each in seen if each in entered.given)
    if key not in scope.book.defined:
        own, called = replace(entered, taken=frozenset()), {}
        for each, of_type in slots.items():
            called[each], own = own.naming(each, of_type)
        scope.book.defined[key] = _put_into_words(own, name, called, is_done=is_done)
    defined: Defined = scope.book.defined[key]
    given = [(said, entered.names[each]) for each, said in defined.slots.items()]
    return defined, [pair for each, pair in zip(slots, given, strict=True) if each in parameters or pair[0] != pair[1]]


def _put_into_words(scope: Scope, name: str, slots: dict[str, Said], *, is_done: bool) -> Defined:
    source, own = scope.checker.source, scope.checker.language.definitions[name].parameters
    things = [_text(slots[each]) for each in own]
    opening = f"For {series(with_article(each[4:]) if each[:4] == 'the ' else each for each in things)}" if own else ""
    is_test = False
    if is_done:
        steps = scope.carry_out(scope, source.statements)
        is_short = _size(steps) <= _LONGEST_STEPS
        lines = [Line(f"{opening}:" if opening else "", tuple(steps) or (Line("Nothing happens."),))]
    else:
        body = scope.read(scope, source.expression)
        text, is_test = body.text if isinstance(body, Noun) else clause(body), not isinstance(body, Noun)
        is_short = len(text) <= _LONGEST_INLINE and not re.search(r"\(|\u2039", text)
        head = capital(f"{opening}, " * bool(opening) + ("this test holds if" if is_test else "this is"))
        lines = [Line(f"{head} {text}.")] if isinstance(body, Noun) else [headed(head, body)]
    title = spoken(name)
    others: list[Defined] = [each for key, each in scope.book.defined.items() if key[0] == name]
    if same := next((each for each in others if each.lines == lines), None):
        return same._replace(slots=slots)
    number = len({each.title for each in others}) + 1  # it reads otherwise for other kinds of thing
    return Defined(quoted(title if number == 1 else f"{title} ({number})"), slots, is_short, is_test, lines)


def _free_names(scope: Scope, name: str, known: dict[str, list[str]] | None = None) -> list[str]:
    """Those that it reads and does not bind, also through other definitions, each of which is read once."""
    known = {} if known is None else known
    if name in known:
        return known[name]
    parameters, source = scope.checker.language.definitions[name]

    def free(node: ast.AST, bound: frozenset[str]) -> Iterator[str]:
        if isinstance(node, ast.Name) and node.id not in bound:
            yield node.id
        if isinstance(node, ast.Name | ast.Call) and _name(node) in scope.checker.language.definitions:
            is_used = isinstance(node, ast.Call) or node.id not in (*bound, *scope.names)
            yield from (
                each for each in (_free_names(scope, _name(node), known) if is_used else ()) if each not in bound
            )
        children = list(ast.iter_child_nodes(node))
        if isinstance(node, ast.GeneratorExp | ast.ListComp):
            for generator in node.generators:
                yield from free(generator.iter, bound)
                bound |= _names_in(generator.target)
            children = [node.elt, *(test for each in node.generators for test in each.ifs)]
        elif isinstance(node, ast.For):
            yield from free(node.iter, bound)
            children, bound = [*node.body], bound | _names_in(node.target)
        elif isinstance(node, ast.Call) and isinstance(node.func, ast.Name):
            children.remove(node.func)
        for child in children:
            yield from free(child, bound)

    known[name] = [*dict.fromkeys(found for each in source.statements for found in free(each, frozenset(parameters)))]
    return known[name]


def _names_in(target: ast.expr) -> frozenset[str]:
    return frozenset(each.id for each in ast.walk(target) if isinstance(each, ast.Name))


def _with_short(found: Said, short: str) -> Said:
    return replace(found, short=short) if isinstance(found, Fact) else found


def _text(said: Said) -> str:
    if isinstance(said, Noun):
        return said.text
    if isinstance(said, Fact) and said.subject and said.says == "is yes":
        return said.subject.text
    return f"whether {clause(said)}"


def _with(given: list[tuple[Said, Said]]) -> str:
    """Which stands for what: ' (payer: you; debt: 50)'. Things that have the definition's own nouns need no labels."""
    labels = [_text(slot).removeprefix("the ") for slot, _ in given]
    texts = [_text(said) for _, said in given]
    if all(
        text in (f"the {label}", f"that {label}", f"this {label}") for label, text in zip(labels, texts, strict=True)
    ):
        return f" for {series(texts)}" if given else ""
    return f" ({'; '.join(f'{label}: {text}' for label, text in zip(labels, texts, strict=True))})"


def _size(lines: list[Line] | tuple[Line, ...]) -> int:
    return sum(len(each.text) + _size(each.lines) for each in lines)
