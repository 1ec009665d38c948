"""From the text of what an action does to typed statements, and from either kind of text to a rule."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.source import Source
from ludograph.rules.language.terms import (
    FLAG,
    NOTHING,
    NUMBER,
    PLAYER,
    Bind,
    Block,
    Branch,
    Call,
    Place,
    Repeat,
    Rule,
    Statement,
    Term,
    Type,
    Values,
    Variable,
    Word,
)
from ludograph.rules.language.typecheck import Checker


class Context:
    """Who acts and what was chosen: the names that the rules of one action, square or ending share."""

    def __init__(self, language: Language, chosen: Mapping[str, Word] = {}) -> None:
        """Each of the words reads one thing from the move."""
        self.language = language
        self.me, self._move = language.variable(PLAYER), language.variable(NUMBER)
        self.chosen = {name: language.variable(word.gives) for name, word in chosen.items()}
        readings = (Call(word.gives, word, (self._move,), Place((), "")) for word in chosen.values())
        self._given = tuple(Bind((name,), each) for name, each in zip(self.chosen.values(), readings, strict=True))

    def checker(self, source: Source) -> Checker:
        return Checker(self.language, source, {"me": self.me, **self.chosen})

    def rule(self, body: Term | Values | Block, source: Source) -> Rule:
        return Rule(self.me, self._move, self._given, body, source.place())

    def value(self, written: object, wanted: Type, *path: str | int) -> Rule:
        source = Source.of_expression(written, path)
        return self.rule(self.checker(source).typed(source.expression, wanted), source)

    def block(self, *texts: tuple[str, KeyPath]) -> Rule:
        """Later texts see the names that earlier ones set."""
        sources = [Source(*each) for each in texts]
        checker, body, fixed = self.checker(sources[0]), [], set[Term]([self.me, *self.chosen.values()])
        for source in sources:
            block, checker = _block(replace(checker, source=source), source.statements, fixed)
            body += block
        return self.rule(tuple(body), sources[0])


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
            case ast.Expr(ast.Name(name)) if name in checker.language.definitions and name not in checker.scope:
                call = f"{name}({', '.join(checker.language.definitions[name].parameters)})"
                raise checker.source.error(node, f'only names a definition; to carry it out, write "{call}".')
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
    taken = checker.is_taken(name) or name in language.parameters or name in language.definitions
    return taken and name not in checker.scope


def _local(checker: Checker, target: ast.Name, value: ast.expr, fixed: set[Term]) -> tuple[Bind, Checker]:
    variable = checker.scope.get(target.id)
    if variable in fixed or not isinstance(variable, Variable | None):
        raise checker.source.error(target, "is given, and cannot be set; use another name.")
    found = checker.typed(value, variable.type) if variable else checker.read(value)
    if isinstance(found, Values) or found.type == NOTHING:
        raise checker.source.error(value, "is not one value, so it cannot be kept; name lists under [define].")
    if found.type == NUMBER:
        found = checker.apply("keep", [found], value)
    variable = variable or checker.language.variable(found.type)
    return Bind((variable,), found), checker.knowing({target.id: variable})


def _counter(checker: Checker, target: ast.expr, value: ast.expr) -> Call:
    found = checker.read(target)
    if not isinstance(found, Call) or found.word not in checker.vocabulary.setters:
        raise checker.source.error(target, "cannot be set; declare what changes under [counters].")
    setter = checker.vocabulary.setters[found.word]
    return checker.call(setter, [*found.arguments, checker.typed(value, found.type)], target)
