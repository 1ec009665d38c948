"""An expression as a noun phrase or a clause."""

import ast
import re
from collections.abc import Callable
from dataclasses import replace
from itertools import accumulate

from ludograph.boards.board import as_node
from ludograph.design.views.prose import definitions, nouns, questions, templates, totals
from ludograph.design.views.prose.grammar import (
    ALWAYS,
    Condition,
    Fact,
    Noun,
    Shape,
    UnsaidError,
    clause,
    either,
    joined,
    lowered,
    negation,
    number_noun,
    ordinal,
    quoted,
    sealed,
    spoken,
)
from ludograph.design.views.prose.numbers import calculated, compared, negative, one_of, picked
from ludograph.design.views.prose.quoting import quote
from ludograph.design.views.prose.scope import Said, Scope
from ludograph.rules.language.terms import FLAG, Constant, Group, Row
from ludograph.rules.language.typecheck import SIGNS

_DEEPEST = 3  # brackets inside each other; with more, the rule itself is easier to read


def read(scope: Scope, node: ast.expr) -> Said:
    """What has no words is quoted."""
    try:
        found = _read(scope, node)
        if isinstance(found, Fact) and not questions.asked(node, "agrees") and scope.waits(node):
            found = sealed(found)
        if _depth(found.text if isinstance(found, Noun) else clause(found)) <= _DEEPEST or _is_laid_out(node):
            return found
    except UnsaidError:
        pass
    text = quote(scope, node)
    if scope.type_of(node) == FLAG:
        return Fact(None, f"{text} holds", f"{text} does not hold")
    return Noun(text, Shape.PHRASE)


def _is_laid_out(node: ast.expr) -> bool:
    """As nested steps, which need no brackets."""
    return isinstance(node, ast.BoolOp | ast.Name)


def _depth(text: str) -> int:
    brackets = re.findall(r"[()]", re.sub(r"\u2039.*?\u203a|\u201c.*?\u201d", "", text, flags=re.DOTALL))
    return max(accumulate(1 if each == "(" else -1 for each in brackets), default=0)


def _read(scope: Scope, node: ast.expr) -> Said:
    match node:
        case ast.Name(name) if name in scope.names:
            return scope.names[name]
        case ast.Constant() | ast.Name() if _is_constant(scope, node):
            return _constant(scope.term(node))
        case _ if scope.is_definition(node):
            return definitions.expression(scope, node)
        case ast.BinOp(left, op, right):
            is_chain = all(isinstance(getattr(each, "op", None), ast.Add | ast.Sub) for each in (node, left))
            return calculated(SIGNS[type(op)], scope.noun(left), scope.noun(right), is_chain=is_chain)
        case ast.UnaryOp(ast.Not(), operand):
            return negation(scope.condition(operand))
        case ast.UnaryOp(ast.USub(), operand):
            return negative(scope.noun(operand))
        case ast.BoolOp(op, operands):
            return joined(isinstance(op, ast.And), map(scope.condition, operands))
        case ast.Compare(first, ops, rest):
            return joined(True, (_comparison(scope, *each) for each in zip(ops, [first, *rest], rest, strict=False)))
        case ast.IfExp(test, then, otherwise):
            return _conditional(scope, test, then, otherwise)
        case ast.Tuple(items) | ast.List(items):
            return Noun(f"the list ({'; '.join(scope.noun(each).text for each in items)})", Shape.PHRASE)
        case ast.Call(ast.Name(name)) if name in FORMS:
            return FORMS[name](scope, node)
        case ast.Call(ast.Attribute(_, name)) if name in questions.METHODS:
            return questions.METHODS[name](scope, node)
        case ast.Subscript(owner, index) if isinstance(scope.term(owner), Group):
            return _item(scope, owner, index)
    return _word(scope, node)


def _word(scope: Scope, node: ast.expr) -> Said:
    if word := templates.word_in(scope, node):
        if scope.type_of(node) != FLAG:
            if word[0][:1].isupper():  # a statement that also gives a value
                raise UnsaidError
            return templates.as_noun(*word)
        found = templates.as_fact(*word)
        is_yours = isinstance(node, ast.Attribute) and found.subject and found.subject.text == "you"
        return replace(found, short=spoken(node.attr)) if is_yours else found  # type: ignore[attr-defined]
    match node:
        case ast.Name() | ast.Attribute():
            return nouns.own_thing(scope, node)
        case ast.Subscript(owner, index):
            return _entry(scope.noun(owner), scope.noun(index))
    raise UnsaidError


def _entry(items: Noun, at: Noun) -> Noun:
    if isinstance(at.number, int) and at.number >= 0:
        return Noun(f"the {ordinal(at.number + 1)} entry of {items.inner}", Shape.PHRASE)
    return Noun(f"the entry of {items.inner} at position {at.inner}", Shape.SUM)


def _is_constant(scope: Scope, node: ast.Constant | ast.Name) -> bool:
    return isinstance(node, ast.Constant) or node.id in (*scope.book.parameters, "true", "false")


def _constant(term: object) -> Said:
    if not isinstance(term, Constant):
        raise UnsaidError
    if term.type == FLAG:
        return ALWAYS if term.value else negation(ALWAYS)
    if isinstance(term.value, str):
        return Noun(quoted(term.value) if term.value else "blank")
    return number_noun(term.value)


def _comparison(scope: Scope, op: ast.cmpop, left: ast.expr, right: ast.expr) -> Condition:
    if isinstance(op, ast.In | ast.NotIn):
        found = _membership(scope, left, right)
        return negation(found) if isinstance(op, ast.NotIn) else found
    return compared(SIGNS[type(op)], scope.noun(left), scope.noun(right))


def _membership(scope: Scope, left: ast.expr, right: ast.expr) -> Condition:
    thing = scope.noun(left)
    if not isinstance(right, ast.List | ast.Tuple):
        return totals.among(scope, thing, right)
    values = [scope.noun(each) for each in right.elts]
    if len(values) == 1 or (thing.of and thing.of[1] == "owner" and not scope.waits(left, right)):
        return joined(False, (compared("==", thing, each) for each in values))
    return one_of(thing, values)


def _conditional(scope: Scope, test: ast.expr, then: ast.expr, otherwise: ast.expr) -> Said:
    condition = scope.condition(test)
    if scope.type_of(then) != FLAG or scope.type_of(otherwise) != FLAG:
        return either(scope.noun(then), condition, scope.noun(otherwise))
    if scope.waits(test):
        raise UnsaidError
    cases = ((condition, then), (negation(condition), otherwise))
    return joined(False, (joined(True, [case, scope.condition(each)]) for case, each in cases))


def _item(scope: Scope, owner: ast.expr, index: ast.expr) -> Said:
    if isinstance(scope.term(owner), Row):
        return nouns.of_kind(scope, owner, scope.noun(index))
    if scope.type_of(owner)[0] == FLAG:
        raise UnsaidError
    if not isinstance(owner, ast.List | ast.Tuple):
        return _entry(scope.noun(owner), scope.noun(index))
    items = [scope.noun(each) for each in owner.elts]
    match index:
        case ast.BinOp(number, ast.Sub(), ast.Constant(int(first))):
            return picked(items, scope.noun(number), first)
    return picked(items, scope.noun(index), 0)


def _place(scope: Scope, node: ast.Call) -> Said:
    name = scope.term(node.args[0])
    assert isinstance(name, Constant)
    return Noun(scope.book.places.in_sentence(as_node(name.value)))


def _card(_: Scope, node: ast.Call) -> Said:
    *deck, name = map(ast.literal_eval, node.args)
    text = f"the {quoted(spoken(name))} card"
    return Noun(f"{text} of the {spoken(deck[0])} deck", Shape.PHRASE) if deck else Noun(text)


def _sorted(scope: Scope, node: ast.Call) -> Said:
    return Noun(f"{scope.noun(node.args[0]).inner}, sorted from the lowest to the highest", Shape.SUM)


def _after(scope: Scope, node: ast.Call) -> Said:
    """A trial, which is taken back."""
    lines = scope.carry_out(scope, [ast.copy_location(ast.Expr(node.args[0]), node.args[0])])
    if len(lines) != 1 or lines[0].lines:
        raise UnsaidError
    trial = f"after a trial of this step ({lowered(lines[0].text[:-1])})"
    found = scope.read(scope, node.args[1])
    if isinstance(found, Noun):
        return Noun(f"{found.inner} {trial}", Shape.CLAUSE)
    return Fact(None, f"{trial}, {clause(found)}", f"{trial}, {clause(negation(found))}", is_open=True)


# The words whose sentence has a shape that no template could give.
FORMS: dict[str, Callable[[Scope, ast.Call], Said]] = {
    **totals.FORMS,
    **questions.FORMS,
    "site": _place,
    "square": _place,
    "card": _card,
    "sorted": _sorted,
    "after": _after,
}
