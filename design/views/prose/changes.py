"""Assignments in words: changing a counter, and giving something a name."""

import ast
from dataclasses import replace

from ludograph.design.views.prose import nouns, questions
from ludograph.design.views.prose.blocks import as_written
from ludograph.design.views.prose.grammar import (
    ALWAYS,
    YOU,
    Condition,
    Fact,
    Noun,
    UnsaidError,
    agreeing,
    capital,
    clause,
    negation,
    series,
    spoken,
)
from ludograph.design.views.prose.numbers import calculated
from ludograph.design.views.prose.scope import Line, Said, Scope, is_noun, yes_or_no
from ludograph.rules.language.statements import read_block
from ludograph.rules.language.terms import FLAG, PLAYER, Call, Type
from ludograph.rules.language.typecheck import SIGNS

_TURNED_UP = "a card turned up from "


def turning_up(text: str) -> str:
    """A draw as a sentence, or "" if this is none."""
    return f"Turn up a card from {text.removeprefix(_TURNED_UP)}." if text.startswith(_TURNED_UP) else ""


def changed(scope: Scope, target: ast.expr, op: ast.operator, value: ast.expr) -> Line:
    counter, amount = scope.noun(target), scope.noun(value)
    if not isinstance(op, ast.Add | ast.Sub):
        return Line(f"Set {counter.inner} to {calculated(SIGNS[type(op)], counter, amount).text}.")
    gains = isinstance(op, ast.Add) == (amount.negative_of is None)
    amount, count = amount.negative_of or amount, counter.count
    is_yours = counter.of and counter.of[0] == YOU
    is_shared = isinstance(target, ast.Name) and target.id not in scope.names
    name = counter.of[1] if counter.of and is_yours else spoken(ast.unparse(target)) if is_shared else ""
    size = amount.text if amount.number is not None else " roll" if amount.text == "the roll" else ""
    short = f"{name} {'+' if gains else chr(0x2212)}{size}" if name and size else ""
    if count and count.holder and amount.number is not None and count.of(amount.number):
        text = questions.told(count.holder, f"{'gains' if gains else 'loses'} {count.of(amount.number)}")
        return Line(f"{text}.", short=short)
    is_difference = amount.number is None and isinstance(getattr(value, "op", None), ast.Sub)
    below = f"; below 0, that is a {'loss' if gains else 'gain'}" if is_difference else ""
    return Line(f"{'Increase' if gains else 'Reduce'} {counter.inner} by {amount.text}{below}.", short=short)


def assigned(scope: Scope, target: ast.expr, value: ast.expr, node: ast.stmt) -> tuple[list[Line], Scope]:
    checker = read_block(scope.checker, [node], set())[1]
    targets = getattr(target, "elts", [target])
    if not all(isinstance(each, ast.Name) and each.id in checker.scope for each in targets):
        return [_set_several(scope, targets, value) if len(targets) > 1 else _set(scope, target, value)], scope
    after, is_new = scope, any(each.id not in scope.names for each in targets)
    for name in (each.id for each in targets if each.id not in scope.names):
        after = _with_local(after, name, checker.scope[name].type)
    names = [after.names[each.id] for each in targets]
    return [_named(scope, names, value, is_new=is_new)], replace(after, checker=checker)


def quoted_name(scope: Scope, name: str, of_type: Type) -> Scope:
    thing = Noun(as_written(name))
    return scope.knowing(name, of_type, Fact(thing, "holds", "does not hold") if of_type == FLAG else thing)


def _with_local(scope: Scope, name: str, of_type: Type) -> Scope:
    """Such a name is often no noun, as `paid` or `closed`, so it goes with its kind."""
    kind = scope.book.noun_for(of_type)
    if of_type == FLAG or name == kind or of_type == "text" or len(name) < 3:
        return scope.naming(name, of_type)[1]
    own = name if is_noun(name) else f"\u201c{name}\u201d"
    called, scope = scope.calling(f"{own} {'amount' if kind == 'number' else kind}", kind)
    return scope.knowing(name, of_type, called.thing)


def _named(scope: Scope, names: list[Said], value: ast.expr, *, is_new: bool) -> Line:
    if len(names) == 1 and isinstance(flag := names[0], Fact) and flag.subject:
        return Line(f"Note {flag.subject.text} as {_answer(scope.condition(value))}.")
    if not all(isinstance(each, Noun) for each in names):
        raise UnsaidError
    called = series(each.text for each in names if isinstance(each, Noun))
    if isinstance(value, ast.Call) and (player := questions.asked(value, "chooses", "may_choose")):
        is_free = questions.asked(value, "may_choose")
        choosing = f"{'may choose' if is_free else 'chooses'} {questions.options(scope, value)}"
        passing = f", which after a pass is {_blank(scope.type_of(value))}" if is_free else ""
        return Line(f"{questions.told(scope.noun(player), choosing)}. Call it {called}{passing}.")
    if isinstance(found := scope.term(value), Call) and found.word.changes:  # such as `new = add(a, b)`
        (line,) = scope.carry_out(scope, [ast.copy_location(ast.Expr(value), value)])
        return Line(f"{line.text} Call it {called}.")
    if sentence := _throwing(scope, value, len(names)):
        return Line(f"{sentence} {called}.")
    said = scope.noun(value)
    if len(names) > 1:
        return Line(f"Let {called} be, in this order, the values of {said.text}.")
    if sentence := turning_up(said.text):
        return Line(f"{sentence} Call it {called}.")
    return Line(f"Let {called} {'' if is_new else 'now '}be {said.text}.")


def _throwing(scope: Scope, value: ast.expr, names: int) -> str:
    """Up to the names that the dice are given."""
    match value:
        case ast.Call(ast.Name("throw")) if not scope.is_definition(value):
            return (
                f"Throw {questions.dice(scope, value)}. Call the {'result' if names == 1 else 'results, die by die,'}"
            )
        case ast.Call(ast.Name("sorted"), [ast.Call(ast.Name("throw")) as throw]) if names > 1:
            if not (scope.is_definition(value) or scope.is_definition(throw)):
                return f"Throw {questions.dice(scope, throw)}. From the lowest to the highest, call the results"
    return ""


def _blank(of_type: Type) -> str:
    return {"number": "0", "player": "nobody", "card": "nothing", "text": "blank"}.get(str(of_type), "nowhere")


def _answer(condition: Condition) -> str:
    if condition in (ALWAYS, negation(ALWAYS)):
        return "yes" if condition == ALWAYS else "no"
    return f"yes if {clause(condition)}, and otherwise as no"


def _set(scope: Scope, target: ast.expr, value: ast.expr) -> Line:
    if scope.type_of(target) == FLAG:
        return _set_flag(scope, target, scope.condition(value))
    counter, new = scope.noun(target), scope.noun(value)
    if counter.of and scope.type_of(target) == PLAYER and new.text != "nobody" and new.side == new.text:
        return Line(capital(f"{new.text} {agreeing('becomes', new.is_plural)} {counter.text}."))
    return Line(f"Set {counter.inner} to {new.text}.")


def _set_several(scope: Scope, targets: list[ast.expr], value: ast.expr) -> Line:
    is_local = any(isinstance(each, ast.Name) and each.id not in scope.book.file.counters for each in targets)
    if is_local or not isinstance(value, ast.Tuple | ast.List) or FLAG in map(scope.type_of, targets):
        raise UnsaidError
    pairs = zip(targets, value.elts, strict=True)
    return Line(f"All at once, set {series(f'{scope.noun(a).inner} to {scope.noun(b).inner}' for a, b in pairs)}.")


def _set_flag(scope: Scope, target: ast.expr, condition: Condition) -> Line:
    counter, kind = (target.value, scope.noun(target.slice)) if isinstance(target, ast.Subscript) else (target, None)
    if isinstance(counter, ast.Name) and not scope.is_definition(counter):
        flag = yes_or_no(counter.id, kind.inner if kind else "").subject
        assert flag
        return Line(f"Note {flag.text} as {_answer(condition)}.")
    if not isinstance(counter, ast.Attribute):
        raise UnsaidError
    owner, mark = scope.noun(counter.value).inner, nouns.mark(counter.attr, kind)
    if condition == ALWAYS:
        return Line(f"Mark {owner} {mark}.")
    if condition == negation(ALWAYS):
        return Line(f"Take the mark {mark} off {owner}.")
    return Line(f"Mark {owner} {mark} if {clause(condition)}; otherwise take that mark off.")
