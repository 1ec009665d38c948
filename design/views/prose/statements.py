"""Statements as imperative sentences, with what an `if` or a loop governs indented under it."""

import ast
from collections.abc import Sequence
from dataclasses import replace

from ludograph.design.views.prose import changes, definitions, questions, templates
from ludograph.design.views.prose.grammar import (
    ALWAYS,
    Condition,
    UnsaidError,
    capital,
    clause,
    joined,
    lowered,
    mentions,
    quoted,
    times,
)
from ludograph.design.views.prose.layout import headed, is_long
from ludograph.design.views.prose.loops import in_turn, listed, looping, many
from ludograph.design.views.prose.quoting import quote
from ludograph.design.views.prose.scope import Line, Scope
from ludograph.rules.language.statements import read_block

NOTHING = Line("Do nothing.")
_GOES_ON = "turn goes on afterwards with"


def carry_out(scope: Scope, nodes: list[ast.stmt]) -> list[Line]:
    lines = []
    for node in nodes:
        try:
            found, scope = _statement(scope, node)
        except UnsaidError:
            found = [Line(f"Do this, as written: {quote(scope, node)}")]
            scope = _after_quoted(scope, node)
        lines += found
    return lines


def governed(head: str, lines: Sequence[Line]) -> Line:
    """One plain step joins its head in a sentence."""
    lines = lines or [NOTHING]
    text = lines[0].text
    if len(lines) > 1 or lines[0].lines or ". " in text or text.startswith(("If ", "For ")):
        return Line(f"{head}:", tuple(lines))
    return Line(f"{head}{':' if ',' in head or ':' in head else ','} {lowered(text)}")


def conditional(head: str, test: Condition, lines: Sequence[Line]) -> list[Line]:
    if is_long(test):
        return [headed(head, test), governed("If so", lines)]
    return [governed(f"{head} {clause(test)}", lines)]


def with_again_last(lines: list[Line]) -> list[Line]:
    """`again` takes effect when the action is over. Of several the last counts, so those stay as they are."""
    if sum(_GOES_ON in text for text in _texts(lines)) > 1:
        return lines
    return sorted(lines, key=lambda line: line.text.startswith(f"The {_GOES_ON}"))


def short_test(test: Condition) -> str:
    return getattr(test, "short", "") or clause(test)


def _statement(scope: Scope, node: ast.stmt) -> tuple[list[Line], Scope]:
    match node:
        case ast.Pass():
            return [], scope
        case ast.Break():
            return [Line("Stop repeating.")], scope
        case ast.Assign([target], value):
            return changes.assigned(scope, target, value, node)
        case ast.AugAssign(target, op, value):
            return [changes.changed(scope, target, op, value)], scope
        case ast.If():
            return _if(scope, node, "If"), scope
        case ast.For(target, over, body):
            return [_for(scope, target, over, body)], scope
        case ast.While(test, body):
            return _while(scope, test, body), scope
        case ast.Expr(value):
            return _done(scope, value), scope
    raise UnsaidError


def _after_quoted(scope: Scope, node: ast.stmt) -> Scope:
    """Later steps call the names that it sets as it does."""
    checker = read_block(scope.checker, [node], set(), in_loop=True)[1]
    for name in (name for name in checker.scope if name not in scope.names):
        scope = changes.quoted_name(scope, name, checker.scope[name].type)
    return replace(scope, checker=checker)


def _if(scope: Scope, node: ast.If, head: str) -> list[Line]:
    test, then = scope.condition(node.test), carry_out(scope, node.body)
    lines = conditional(head, test, then)
    match node.orelse:
        case [ast.If() as following]:
            return [*lines, *_if(scope, following, "Otherwise, if")]
    if otherwise := carry_out(scope, node.orelse):
        return [*lines, governed("Otherwise", otherwise)]
    if head == "If" and len(lines) == 1 and then and all(each.short and ":" not in each.short for each in then):
        return [lines[0]._replace(short=f"if {short_test(test)}: {', '.join(each.short for each in then)}")]
    return lines


def _for(scope: Scope, target: ast.expr, over: ast.expr, body: list[ast.stmt]) -> Line:
    loops, inner = looping(scope, [ast.comprehension(target, over, [], 0)], "the")
    found = many(scope, over, getattr(target, "id", ""), "the")
    things = [each.thing for each in loops]
    if not all(each in things for each in (found.item if isinstance(found.item, tuple) else [found.item])):
        return _for_values(scope, target, over, body)
    lines = carry_out(inner, body)
    later = " ".join(_texts(lines))
    match over:
        case ast.Call(ast.Name("range"), [count]) if not (mentions(later, things[0]) or scope.is_definition(over)):
            often = scope.noun(count)
            how_often = f"as many times as {often.inner}" if often.number is None else times(often.number)
            return Line(f"Do this {how_often}:", tuple(lines) or (NOTHING,))
    return governed(f"For {in_turn(loops, 'each', later)}", lines)


def _for_values(scope: Scope, target: ast.expr, over: ast.expr, body: list[ast.stmt]) -> Line:
    """They are all worked out before the first step, so no step may say how."""
    if not isinstance(target, ast.Name):
        raise UnsaidError
    values, of_type = listed(many(scope, over)), scope.checker.values(over).item.type
    called, inner = scope.calling(target.id, scope.book.noun_for(of_type))
    lines = carry_out(inner.knowing(target.id, of_type, called.thing), body)
    return governed(f"For each {f'{called.noun} {called.label}'.strip()} among {values}", lines)


def _texts(lines: Sequence[Line]) -> list[str]:
    return [text for each in lines for text in (each.text, *_texts(each.lines))]


def _while(scope: Scope, test: ast.expr, body: list[ast.stmt]) -> list[Line]:
    lines = carry_out(scope, body)
    *before, last = test.values if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else [test]
    if not lines and isinstance(last, ast.Call) and (player := questions.asked(last, "takes", "may_take")):
        is_free = questions.asked(last, "may_take")
        how = "may take {} again and again" if is_free else "must take {} again and again, while that is legal"
        line = Line(f"{questions.told(scope.noun(player), how.format(questions.actions(last)))}.")
        return conditional("For as long as", joined(True, map(scope.condition, before)), [line]) if before else [line]
    if (condition := scope.condition(test)) == ALWAYS:
        return [Line("Repeat these steps until one says to stop:", tuple(lines) or (NOTHING,))]
    if is_long(condition):
        return [headed("For as long as", condition), governed("Repeat", lines)]
    return [Line(f"For as long as {clause(condition)}, repeat:", tuple(lines) or (NOTHING,))]


def _done(scope: Scope, node: ast.expr) -> list[Line]:
    match node:
        case _ if scope.is_definition(node):
            return definitions.statement(scope, node)
        case ast.Call(ast.Name("again"), names):
            return [_again(scope, [ast.literal_eval(each) for each in names])]
        case ast.Call(ast.Attribute(player, "takes")):
            return [
                Line(f"{questions.told(scope.noun(player), f'must take {questions.actions(node)}')}, if it is legal.")
            ]
        case ast.Call(ast.Attribute(player, "may_take")):
            return [Line(f"{questions.told(scope.noun(player), f'may take {questions.actions(node)}')}.")]
    if not (word := templates.word_in(scope, node)):
        raise UnsaidError
    text = templates.filled(*word)
    return [Line(changes.turning_up(text) or f"{capital(text)}.")]


def _again(scope: Scope, names: list[str]) -> Line:
    file = scope.book.file
    if not names and file.rules.roll not in (None, False):
        return Line(f"The {_GOES_ON} a new throw.", short="throw again")
    if not names:
        return Line(f"The {_GOES_ON} one more action.", short="act again")
    if names[0] in file.actions:
        return Line(f"The {_GOES_ON} the action {quoted(names[0])}, if it is legal.")
    return Line(f"The {_GOES_ON} the usual move by the throw.")
