"""From the text of what an action does to typed statements, and from either kind of text to a routine."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath
from ludograph.rules.play import vocabulary as words
from ludograph.rules.play.checking import Checker
from ludograph.rules.play.language import Language
from ludograph.rules.play.sources import Source
from ludograph.rules.play.terms import (
    FLAG,
    NOTHING,
    NUMBER,
    PLAYER,
    Bind,
    Block,
    Branch,
    Call,
    Repeat,
    Routine,
    Statement,
    Term,
    Type,
    Values,
    Variable,
)


class Context:
    """Who acts and what was chosen: the names that the rules of one action, square or ending share."""

    def __init__(self, language: Language, chosen: Mapping[str, Type] = {}) -> None:
        self.language = language
        self.me = language.variable(PLAYER)
        self.chosen = {name: language.variable(of_type) for name, of_type in chosen.items()}

    def checker(self, source: Source) -> Checker:
        return Checker(self.language, source, {"me": self.me, **self.chosen})

    def routine(self, body: Term | Values | Block, source: Source) -> Routine:
        return Routine(self.me, tuple(self.chosen.values()), body, source.place())

    def value(self, written: object, wanted: Type, *path: str | int) -> Routine:
        source = Source.of_expression(written, path)
        return self.routine(self.checker(source).typed(source.expression, wanted), source)

    def optional(self, written: object, wanted: Type, *path: str | int) -> Routine | None:
        return None if written is None else self.value(written, wanted, *path)

    def block(self, *texts: tuple[str, KeyPath]) -> Routine:
        """Later texts see the names that earlier ones set."""
        sources = [Source(*each) for each in texts]
        checker, body, fixed = self.checker(sources[0]), [], set[Term]([self.me, *self.chosen.values()])
        for source in sources:
            block, checker = _block(replace(checker, source=source), source.statements, fixed)
            body += block
        return self.routine(tuple(body), sources[0])


def _block(checker: Checker, nodes: Sequence[ast.stmt], fixed: set[Term]) -> tuple[list[Statement], Checker]:
    """The statements, and a checker that knows the names which they set. `fixed` names cannot be set."""
    block: list[Statement] = []
    for node in nodes:
        if isinstance(node, ast.AugAssign):
            changed = ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)
            node = ast.copy_location(ast.Assign([node.target], changed), node)
        match node:
            case ast.Pass():
                pass
            case ast.Assign([ast.Name(name) as target], value) if not _is_word(checker, name):
                bind, checker = _local(checker, target, value, fixed)
                block.append(bind)
            case ast.Assign([target], value):
                block.append(_counter(checker, target, value))
            case ast.If(test, then, otherwise):
                block.append(
                    Branch(checker.typed(test, FLAG), _inner(checker, then, fixed), _inner(checker, otherwise, fixed))
                )
            case ast.For(target, over, body, []):
                values = checker.values(over)
                names = checker.targets(target, values.item.type)
                if any(isinstance(each.type, tuple) for each in names.values()):
                    raise checker.source.error(target, "stands for a list in a list; flatten it.")
                inner = _inner(checker.knowing(names), body, fixed | {*names.values()}, depth=_LOOP_DEPTH)
                block.append(Repeat(tuple(names.values()), values, inner))
            case ast.Expr(ast.Call(ast.Name(name), arguments, [])) if name in checker.language.definitions:
                binds, inside = checker.entering(name, arguments, node)
                block += [*binds, *_inner(inside, inside.source.statements, {*checker.scope.values()})]
            case ast.Expr(value):
                found = checker.read(value)
                if not (isinstance(found, Call) and found.word.changes):
                    raise checker.source.error(node, "changes nothing; write an action or an assignment here.")
                block.append(found)
            case _:
                raise checker.source.error(node, "is syntax that rules lack; keep to actions, assignments, if and for.")
    return block, checker


# Python compiles only so many loops inside each other, so one counts as several levels.
_LOOP_DEPTH = limits.EXPRESSION_DEPTH // limits.NESTED_LOOPS


def _inner(checker: Checker, nodes: Sequence[ast.stmt], fixed: set[Term], depth: int = 1) -> Block:
    return tuple(_block(replace(checker, depth=checker.depth + depth), nodes, fixed)[0])


def _is_word(checker: Checker, name: str) -> bool:
    language = checker.language
    return name not in checker.scope and name in (
        *language.vocabulary.names,
        *language.parameters,
        *language.definitions,
    )


def _local(checker: Checker, target: ast.Name, value: ast.expr, fixed: set[Term]) -> tuple[Bind, Checker]:
    variable = checker.scope.get(target.id)
    if variable in fixed or not isinstance(variable, Variable | None):
        raise checker.source.error(target, "is given, and cannot be set; use another name.")
    found = checker.typed(value, variable.type) if variable else checker.read(value)
    if isinstance(found, Values) or found.type == NOTHING:
        raise checker.source.error(value, "is not one value, so it cannot be kept; name lists under [define].")
    if found.type == NUMBER:
        found = checker.call(words.BOUNDED, [found], value)
    variable = variable or checker.language.variable(found.type)
    return Bind((variable,), found), checker.knowing({target.id: variable})


def _counter(checker: Checker, target: ast.expr, value: ast.expr) -> Call:
    found = checker.read(target)
    if not isinstance(found, Call) or found.word not in checker.vocabulary.setters:
        raise checker.source.error(target, "cannot be set; declare what changes under [counters].")
    setter = checker.vocabulary.setters[found.word]
    return checker.call(setter, [*found.arguments, checker.typed(value, found.type)], target)
