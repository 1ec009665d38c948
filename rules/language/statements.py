"""From the text of what an action does to typed statements, and from either kind of text to a rule."""

import ast
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, cast

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.lifting import Lifter
from ludograph.rules.language.source import Source
from ludograph.rules.language.terms import (
    FLAG,
    NOTHING,
    NUMBER,
    PLAYER,
    Bind,
    Block,
    Branch,
    Break,
    Call,
    Choice,
    Group,
    Loop,
    Place,
    Repeat,
    Rule,
    Statement,
    Term,
    Type,
    Values,
    Variable,
    Word,
    changes_game,
    parts,
    pauses,
)
from ludograph.rules.language.typecheck import FALSE, Checker

_NAME_IT = "give its result a name on a line before"


class Context:
    """Who acts and what was chosen: the names that the rules of one action, square or ending share."""

    def __init__(
        self, language: Language, chosen: Mapping[str, Word] = {}, *, in_sight: bool = False, yielding: str = ""
    ) -> None:
        """Each word reads one thing from the move, under a name that a block cannot set unless it is `yielding`.

        Rules `in_sight` read only what the player may see.
        """
        self.language, self._in_sight, self._yielding = language, in_sight, yielding
        self.me, self._move = language.variable(PLAYER), language.variable(NUMBER)
        self.chosen = {name: language.variable(word.gives) for name, word in chosen.items()}
        readings = (Call(word.gives, word, (self._move,), Place((), "")) for word in chosen.values())
        self._given = tuple(Bind((name,), each) for name, each in zip(self.chosen.values(), readings, strict=True))

    def checker(self, source: Source) -> Checker:
        viewer = self.me if self._in_sight else None
        return Checker(self.language, source, {"me": self.me, **self.chosen}, viewer=viewer)

    def rule(self, body: Term | Values | Block, source: Source) -> Rule:
        if not isinstance(body, tuple):
            self.checker(source).refuse_pauses(body, "do that among statements, such as under do")
        return Rule(self.me, self._move, self._given, body, source.place())

    def value(self, written: object, wanted: Type, *path: str | int) -> Rule:
        source = Source.of_expression(written, path)
        return self.rule(self.checker(source).typed(source.expression, wanted), source)

    def block(self, *texts: tuple[str, KeyPath]) -> Rule:
        """Later texts see the names that earlier ones set. Each pause in it is a statement of its own."""
        sources = [Source(*each) for each in texts]
        checker, body, fixed = self.checker(sources[0]), [], set[Term]([self.me, *self.chosen.values()])
        defined = (definition.source for definition in self.language.definitions.values())
        if self._yielding and any(source.sets(self._yielding) for source in (*sources, *defined)):
            checker = replace(
                checker, scope={name: each for name, each in checker.scope.items() if name != self._yielding}
            )
        for source in sources:
            block, checker = read_block(replace(checker, source=source), source.statements, fixed)
            body += block
        return self.rule(Lifter(checker).block(body), sources[0])


def read_block(
    checker: Checker, nodes: Sequence[ast.stmt], fixed: set[Term], *, in_loop: bool = False
) -> tuple[list[Statement], Checker]:
    """The statements, and a checker that knows the names which they set. `fixed` names cannot be set."""
    block: list[Statement] = []
    for node in (step for each in nodes for step in _one_by_one(checker, each)):
        if isinstance(node, ast.AugAssign):
            checker.refuse_pauses(checker.read(node.target), _NAME_IT)  # it is worked out twice
            changed = ast.copy_location(ast.BinOp(node.target, node.op, node.value), node)
            node = ast.copy_location(ast.Assign([node.target], changed), node)
        match node:
            case ast.Pass():
                checker.count(node)
            case ast.Assign([ast.Name() | ast.Tuple() as target], value) if _is_local(checker, target, value):
                bind, checker = _local(checker, target, value, fixed)
                block.append(bind)
            case ast.Assign([target], value):
                block.append(_counter(checker, target, value))
            case ast.If(test, then, otherwise):
                condition = checker.typed(test, FLAG)
                if not (isinstance(condition, Variable) or pauses(condition)):  # `cutting.py` needs those bare
                    condition = checker.apply("tested", [condition], test)
                branches = (_inner(checker, each, fixed, in_loop=in_loop) for each in (then, otherwise))
                block.append(Branch(condition, *branches))
            case ast.For(target, over, body, []):
                block += _for(checker, target, over, body, fixed)
            case ast.While(test, body, []):
                going = Choice(FLAG, checker.typed(test, FLAG), checker.apply("lap", [], test), FALSE)
                block.append(loop_while(going, _loop_body(checker, body, fixed)))
            case ast.Break() if in_loop:
                block.append(Break())
            case ast.Expr(ast.Call(ast.Name(name), arguments, [])) if name in checker.language.definitions:
                block += _carried_out(checker, name, arguments, node)
            case ast.Expr(ast.Name(name)) if name in checker.language.definitions and name not in checker.scope:
                call = f"{name}({', '.join(checker.language.definitions[name].parameters)})"
                raise checker.source.error(node, f'only names a definition; to carry it out, write "{call}".')
            case ast.Expr(value):
                block += _done(checker, checker.read(value), node)
            case _:
                remedy = "keep to actions, assignments, if, for, while, and break in a loop"
                raise checker.source.error(node, f"is syntax that rules lack; {remedy}.")
    return block, checker


def _one_by_one(checker: Checker, node: ast.stmt) -> Sequence[ast.stmt]:
    """Where several counters are set at once, all values are first given names that no rule can have.

    So is what `+=` adds, if it can change the counter: `me.coins += play(card).worth` keeps what the card paid.
    """

    def unwritable(like: ast.expr) -> ast.expr:
        return ast.copy_location(ast.Name(f"{checker.language.variable(NUMBER).name}?"), like)

    match node:
        case ast.AugAssign(target, op, value) if _may_change(checker, value):
            name = unwritable(value)
            return [
                ast.copy_location(each, node) for each in (ast.Assign([name], value), ast.AugAssign(target, op, name))
            ]
        case ast.Assign([ast.Tuple(targets) as target], value) if not _is_local(checker, target, value):
            names = [*map(unwritable, targets)]
            steps = [(ast.copy_location(ast.Tuple(names), target), value), *zip(targets, names, strict=True)]
            return [ast.copy_location(ast.Assign([left], right), node) for left, right in steps]
    return [node]


def _may_change(checker: Checker, value: ast.expr) -> bool:
    found = checker.read(value)
    return pauses(found) and changes_game(found) and not isinstance(found, Values)


def loop_while(test: Term, body: Block) -> Loop:
    return Loop((Branch(test, (), (Break(),)), *body))


# Python compiles only so many loops inside each other, so one counts as several levels.
_LOOP_DEPTH = limits.EXPRESSION_DEPTH // limits.NESTED_LOOPS


def _inner(checker: Checker, nodes: Sequence[ast.stmt], fixed: set[Term], *, in_loop: bool = False) -> Block:
    return tuple(read_block(replace(checker, depth=checker.depth + 1), nodes, fixed, in_loop=in_loop)[0])


def _loop_body(checker: Checker, nodes: Sequence[ast.stmt], fixed: set[Term]) -> Block:
    return _inner(replace(checker, depth=checker.depth + _LOOP_DEPTH - 1), nodes, fixed, in_loop=True)


def _for(checker: Checker, target: ast.expr, over: ast.expr, body: Sequence[ast.stmt], fixed: set[Term]) -> Block:
    found = checker.read(over)
    if isinstance(found, Call) and (following := checker.vocabulary.operator("next", found.type)):
        # Its values come one at a time, as the body brings more of them about.
        names = checker.targets(target, following.gives)
        inner = _loop_body(checker.knowing(names), body, fixed | {*names.values()})
        checker.refuse_pauses(inner, "do that before or after the loop")
        if any(isinstance(each, Call) and each.type == found.type for each in parts(inner)):
            raise checker.source.error(over, "has another of its kind inside it; let one follow the other.")
        source = checker.language.variable(found.type)
        step = Bind(tuple(names.values()), checker.apply("next", [source], over))
        return Bind((source,), found), loop_while(checker.apply("more", [source], over), (step, *inner))
    values = checker.as_values(found, over)
    names = checker.targets(target, values.item.type)
    if any(isinstance(each.type, tuple) for each in names.values()):
        raise checker.source.error(target, "stands for a list in a list; flatten it.")
    inner = _loop_body(checker.knowing(names), body, fixed | {*names.values()})
    return (Repeat(tuple(names.values()), values, inner),)


def _carried_out(checker: Checker, name: str, arguments: Sequence[ast.expr], node: ast.AST) -> list[Statement]:
    """A definition. If it moves a card that it was given, the caller's name for that follows."""
    checker.count(node)
    binds, inside = checker.entering(name, arguments, node)
    body = _inner(inside, inside.source.statements, {*checker.scope.values()})
    renewed = {each.variables for each in parts(body) if isinstance(each, Bind) and each.renews}
    given = ((each.value, each.variables[0]) for each in binds if each.variables in renewed)
    return [*binds, *body, *(Bind((own,), new, renews=True) for own, new in given if isinstance(own, Variable))]


def _done(checker: Checker, found: Term | Values, node: ast.AST) -> Block:
    if isinstance(found, Call) and found.word.renews and isinstance(found.arguments[0], Variable):
        return (Bind((found.arguments[0],), found, renews=True),)
    if isinstance(found, Call) and (found.word.changes or found.word.pauses):
        return (found,)
    if isinstance(found, Choice) and found.type == NOTHING:  # it is guarded
        return (Branch(found.test, _done(checker, found.then, node), ()),)
    if isinstance(found, Values) and found.item.type == NOTHING:  # a word that is done several times
        *binds, loop = cast(tuple[Any, ...], found.clauses)
        counting = Values((loop,), loop.variables[0])
        return *binds, Repeat((checker.language.variable(NUMBER),), counting, _done(checker, found.item, node))
    if pauses(found):
        raise checker.source.error(node, "asks for something that is never used; give it a name, as in pick = ...")
    raise checker.source.error(node, "changes nothing; write an action or an assignment here.")


def _is_local(checker: Checker, target: ast.expr, value: ast.expr) -> bool:
    if isinstance(target, ast.Tuple):
        return all(isinstance(each, ast.Name) and _is_local(checker, each, value) for each in target.elts)
    name, language = ast.unparse(target), checker.language
    taken = checker.is_taken(name) or name in language.parameters or name in language.definitions
    # A thing may always be called by the name of its type: card = draw(deck).
    own_type = taken and name in checker.vocabulary.reserved and getattr(checker.read(value), "type", "") == name
    return name in checker.scope or not taken or own_type


def _local(checker: Checker, target: ast.expr, value: ast.expr, fixed: set[Term]) -> tuple[Bind, Checker]:
    """A name for a list of fixed length stands for a variable for each item."""
    names = [ast.unparse(each) for each in (target.elts if isinstance(target, ast.Tuple) else [target])]
    olds = [checker.scope.get(name) for name in names]
    if any(old in fixed or not isinstance(old, Variable | Group | None) for old in olds):
        raise checker.source.error(target, "is given, and cannot be set; use another name.")
    found = checker.read(value)
    if isinstance(found, Values) or found.type == NOTHING:
        remedy = "keep its sum or the like, or loop over it" if pauses(found) else "name lists under [define]"
        raise checker.source.error(value, f"is not one value, so it cannot be kept; {remedy}.")
    if olds == [None] and (tally := checker.tally(names[0], found, value)):
        return tally[0], checker.knowing({names[0]: tally[1]})
    if len(names) > 1:
        news = checker.targets(target, found.type)
        kept: dict[str, Term] = {name: old or news[name] for name, old in zip(names, olds, strict=True)}
        whole: Term = Group(tuple(each.type for each in kept.values()), tuple(kept.values()))
    else:
        kept = {names[0]: (whole := olds[0] or _variables_for(checker, found.type))}
    found = checker.fitted(found, whole.type, value)
    if found.type == NUMBER:
        found = checker.apply("keep", [found], value)
    variables = whole.items if isinstance(whole, Group) else (whole,)
    if not all(isinstance(each, Variable) for each in variables):
        raise checker.source.error(target, "stands for a list in a list; flatten it.")
    return Bind(variables, found), checker.knowing(kept)  # type: ignore[arg-type]


def _variables_for(checker: Checker, of_type: Type) -> Term:
    if isinstance(of_type, tuple) and len(of_type) > 1:
        return Group(of_type, tuple(map(checker.language.variable, of_type)))
    return checker.language.variable(of_type)


def _counter(checker: Checker, target: ast.expr, value: ast.expr) -> Call:
    found = replace(checker, viewer=None).read(target)
    if not isinstance(found, Call) or found.word not in checker.vocabulary.setters:
        problem = "cannot be set; declare what changes under [counters]."
        raise checker.source.error(target, checker.vocabulary.hints.get((getattr(found, "type", ""), "="), problem))
    setter = checker.vocabulary.setters[found.word]
    return replace(
        checker.call(setter, [*found.arguments, checker.typed(value, found.type)], target), shift=found.shift
    )
