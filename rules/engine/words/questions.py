"""Questions and dice in the middle of a rule"""

import ast
import re
from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, unknown
from ludograph.rules.engine.agenda import ASK, CAST, CHANCE, push
from ludograph.rules.engine.choices import list_answers
from ludograph.rules.engine.choosable import check_choosable, packed, readers
from ludograph.rules.engine.endings import is_out
from ludograph.rules.engine.keeping import keep
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.records import Chance, Face, Offer, Player
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.language.terms import (
    FLAG,
    NUMBER,
    PLAYER,
    Bind,
    Call,
    Choice,
    Constant,
    Group,
    Question,
    Term,
    Total,
    Type,
    Values,
    Variable,
)
from ludograph.rules.language.typecheck import Checker, blank
from ludograph.rules.language.vocabulary import Words, as_word

word = Words()
Arguments = Sequence[ast.expr]


@word.form("player.chooses(values)")
def chooses(checker: Checker, arguments: Arguments, node: ast.Call, *, optional: bool = False) -> Term:
    """Asks the player to pick one of the values, and gives it: `bid = rival.chooses(range(5))`.

    That move is called `bid`. With no values, there is no question and the answer is 0, `nobody` or `nothing`.
    """
    if len(arguments) != 2:
        raise checker.source.error(node, "does not fit; give it the values to pick from, as in me.chooses(me.hand).")
    player, asked = _asked(checker, arguments[0])
    values = asked.values(arguments[1])
    of_type = values.item.type
    types = of_type if isinstance(of_type, tuple) else (of_type,)
    items = tuple(map(checker.language.variable, types))
    check_choosable(checker.source, node, items)
    names = _names_given(checker, node, len(items))
    labels = names or [f"{each}{at if len(types) > 1 else ''}" for at, each in enumerate(types, 1)]
    listing = Values((*values.clauses, Bind(items, values.item)), packed(checker, items))
    chosen = dict(zip(labels, types, strict=True))
    name = " and ".join(names) or f"choose {' and '.join(map(str, types))}"
    answer, asking = _question(checker, player, listing, name, chosen, node, optional=optional)
    read = [checker.call(each, [answer], node) for each in readers(chosen).values()]
    picked = Choice(
        of_type,
        _is_given(checker, answer, node),
        Group(types, tuple(read)) if len(read) > 1 else read[0],
        blank(of_type),
    )
    return Total(of_type, "first", Values(asking, picked), blank(of_type))


@word.form("player.may_choose(values)")
def may_choose(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """Asks the player to pick one of the values or to pass. A pass, or no values, gives 0, `nobody` or `nothing`."""
    return chooses(checker, arguments, node, optional=True)


@word.form('player.agrees("name", things)')
def agrees(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """Whether the player says yes, by a move of that name. It may show up to three things: `me.agrees("buy", card)`."""
    match arguments:
        case [owner, ast.Constant(str(name)), *shown] if name:
            player, asked = _asked(checker, owner)
        case _:
            raise checker.source.error(node, 'needs a name for the move; write me.agrees("buy").')
    things = [asked.term(each) for each in shown]
    check_choosable(checker.source, node, things)
    labels = [
        re.split(r"\W+", ast.unparse(each))[-1] or str(term.type) for each, term in zip(shown, things, strict=True)
    ]
    if len(set(labels)) < len(labels):
        raise checker.source.error(node, "shows two things of one name; give each a name on a line before.")
    chosen = {label: term.type for label, term in zip(labels, things, strict=True)}
    listing = Values((), packed(checker, things))
    answer, asking = _question(checker, player, listing, name, chosen, node, optional=True)
    return Total(FLAG, "first", Values(asking, _is_given(checker, answer, node)), blank(FLAG))


@word.form('player.takes("action", ...)')
def takes(checker: Checker, arguments: Arguments, node: ast.Call, *, optional: bool = False) -> Term:
    """The player takes one of these actions now, if they can. As a condition, it says whether they did."""
    known, actions = checker.vocabulary.named["own action"], 0
    for each in arguments[1:] or [node]:
        if not (isinstance(each, ast.Constant) and isinstance(each.value, str)):
            raise checker.source.error(node, 'needs the names of actions, in quotes; write me.takes("buy", "sell").')
        if each.value not in known:
            raise unknown("action", each.value, known, checker.source.place(node).path)
        actions |= 1 << known[each.value]
    offer = Constant("offer", Offer(actions=actions, optional=optional))
    return checker.call(TAKES, [checker.typed(arguments[0], PLAYER), offer], node)


@word.form('player.may_take("action", ...)')
def may_take(checker: Checker, arguments: Arguments, node: ast.Call) -> Term:
    """The player takes one of these actions now, or passes. As a condition, it says whether they took one."""
    return takes(checker, arguments, node, optional=True)


@kernel
def ask(s: State, player: Player, offer: Offer) -> None:
    if player and not is_out(s, player) and list_answers(s, offer, player) > s.moves:
        push(s, ASK, player, cast(int, offer))
    else:
        keep(s, PASS if offer.answers else 0)


TAKES = as_word(ask, pauses=True, gives=FLAG)


def _asked(checker: Checker, owner: ast.expr) -> tuple[Bind, Checker]:
    """Who is asked, and a checker for what they must be able to see."""
    player = checker.language.variable(PLAYER)
    return Bind((player,), checker.typed(owner, PLAYER)), replace(checker, viewer=player)


def _question(
    checker: Checker,
    player: Bind,
    moves: Values,
    name: str,
    chosen: dict[str, Type],
    node: ast.AST,
    *,
    optional: bool,
) -> tuple[Variable, tuple[Bind, Bind]]:
    answer, place = checker.language.variable(NUMBER), checker.source.place(node)
    question = Question(NUMBER, player.variables[0], moves, optional, name, tuple(chosen.items()), place)
    return answer, (player, Bind((answer,), question))


def _is_given(checker: Checker, answer: Variable, node: ast.AST) -> Call:
    return checker.apply("!=", [answer, Constant(NUMBER, PASS)], node)


def _names_given(checker: Checker, node: ast.AST, count: int) -> list[str]:
    """Those that the answer is assigned to, if it is."""
    for statement in (each for top in checker.source.statements for each in ast.walk(top)):
        if isinstance(statement, ast.Assign) and statement.value is node:
            targets = getattr(statement.targets[0], "elts", statement.targets[:1])
            names = [getattr(each, "id", getattr(each, "attr", "")) for each in targets]
            return names if len(names) == count and all(names) else []
    return []


@word.form('throw("dice", count)')
def throw(checker: Checker, arguments: Arguments, node: ast.Call) -> Term | Values:
    """Throws dice and gives what each shows: `throw("d6")` is a number, and `throw("3d6")` a list of three.

    The name may be that of a die under `[dice]`. With `count`, so many of that die are thrown.
    """
    dice = checker.vocabulary.named["die"]
    match arguments:
        case [ast.Constant(str(written)), *count] if len(count) <= 1:
            try:
                one_each = dice[written]
            except KeyError:
                error = unknown("dice", written, [*dice, "d6", "3d6"], checker.source.place(node).path)
                error.message += ' To add or take away, write sum(throw("2d6")) + 1.' * bool({*"+-"} & {*written})
                raise error from None
            except LudographError as error:
                raise LudographError(error.message, checker.source.place(node).path) from None
        case _:
            raise checker.source.error(node, 'needs dice in quotes; write throw("d6") or throw("2d6").')
    shown = [_cast(checker, die, node) for die in one_each]
    if count and len(shown) > 1:
        raise checker.source.error(node, 'counts several dice; count one, as in throw("d6", n).')
    if count and not isinstance(times := checker.typed(count[0], NUMBER), Constant):
        ends = [Constant(NUMBER, 0), times]
        return Values(
            checker.loop(checker.vocabulary.operators["range", (NUMBER, NUMBER)], ends, node).clauses, shown[0]
        )
    if count and not 1 <= cast(Constant, times).value <= limits.DICE:
        raise checker.source.error(node, f"does not fit; throw from 1 to {limits.DICE} dice.")
    shown *= cast(Constant, times).value if count else 1
    return Group(tuple(each.type for each in shown), tuple(shown)) if len(shown) > 1 else shown[0]


def _cast(checker: Checker, die: Chance, node: ast.AST) -> Call:
    face = checker.call(as_word(_throw, pauses=True, only_waits=True, gives="face"), [Constant("chance", die)], node)
    return checker.call(as_word(_symbol, names="symbol") if die.faces[0].card else as_word(_number), [face], node)


@inlined
def _throw(s: State, die: Chance) -> None:
    push(s, CAST, CHANCE, cast(int, die))


@inlined
def _number(s: State, face: Face) -> int:
    return face.roll


@inlined
def _symbol(s: State, face: Face) -> str:
    return face.card
