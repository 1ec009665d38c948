"""Throws, and questions to a player, in the middle of a rule."""

import ast
from collections.abc import Callable
from itertools import groupby

from ludograph.design.views.prose.grammar import (
    YOU,
    Fact,
    Noun,
    Shape,
    agreeing,
    capital,
    quoted,
    series,
    sided,
    some_dice,
)
from ludograph.design.views.prose.loops import a_choice, listed, many
from ludograph.design.views.prose.scope import Said, Scope
from ludograph.rules.chance import dice_in


def asked(node: ast.expr, *questions: str) -> ast.expr | None:
    """Whom it asks, if it is one of these questions."""
    match node:
        case ast.Call(ast.Attribute(player, name)) if name in questions:
            return player
    return None


def told(player: Noun, predicate: str) -> str:
    """'Choose a card', or 'The giver chooses a card'."""
    if player == YOU and not predicate.startswith(("may ", "must ")):
        return capital(agreeing(predicate, True))
    return capital(f"{player.inner} {predicate}")


def options(scope: Scope, node: ast.Call) -> str:
    found = many(scope, node.args[0])
    return a_choice(found.loops, is_named=False) if found.is_plain else f"one of {listed(found)}"


def actions(node: ast.Call) -> str:
    return f"the action {series((quoted(ast.literal_eval(each)) for each in node.args), 'or')}"


def dice(scope: Scope, node: ast.Call) -> str:
    name = ast.literal_eval(node.args[0])
    kinds = [quoted(name)] if name in scope.book.file.dice else [sided(sides) for _, sides in dice_in(name)[0]]
    if len(node.args) == 1:
        return series(some_dice(len([*like]), kind) for kind, like in groupby(kinds))
    count = scope.noun(node.args[1])
    return (
        some_dice(count.number, kinds[0])
        if isinstance(count.number, int)
        else f"as many {kinds[0]} dice as {count.inner}"
    )


def _throw(scope: Scope, node: ast.Call) -> Said:
    return Noun(f"a new throw of {dice(scope, node)}", Shape.PHRASE)


def _choice(scope: Scope, node: ast.Call) -> Said:
    assert isinstance(node.func, ast.Attribute)
    player, passing = scope.noun(node.func.value), ", who may pass" if node.func.attr == "may_choose" else ""
    return Noun(f"{options(scope, node)}, as chosen by {player.inner}{passing}", Shape.CLAUSE)


def _agrees(scope: Scope, node: ast.Call) -> Said:
    assert isinstance(node.func, ast.Attribute)
    things = [scope.noun(each).inner for each in node.args[1:]]
    what = quoted(ast.literal_eval(node.args[0])) + (f" {things[0]}" if len(things) == 1 else "")
    what += f" ({'; '.join(things)})" if len(things) > 1 else ""
    return Fact(scope.noun(node.func.value), f"chooses to {what}", f"chooses not to {what}")


def _takes(scope: Scope, node: ast.Call) -> Said:
    assert isinstance(node.func, ast.Attribute)
    what = f"{actions(node)} now ({'a free choice' if node.func.attr == 'may_take' else 'a must, if it is legal'})"
    return Fact(scope.noun(node.func.value), f"takes {what}", f"does not take {what}")


FORMS: dict[str, Callable[[Scope, ast.Call], Said]] = {"throw": _throw}
METHODS: dict[str, Callable[[Scope, ast.Call], Said]] = {
    "chooses": _choice,
    "may_choose": _choice,
    "agrees": _agrees,
    "takes": _takes,
    "may_take": _takes,
}
