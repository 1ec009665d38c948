"""Functions of the rule language whose argument is a name, which is looked up before play."""

import ast
from collections.abc import Mapping, Sequence

from ludograph.boards.board import Node, as_node, describe_squares
from ludograph.boards.support.errors import unknown
from ludograph.rules.play.checking import Checker
from ludograph.rules.play.terms import NUMBER, TEXT, Constant


def named_place(
    noun: str, places: Mapping[Node, object], checker: Checker, arguments: Sequence[ast.expr], node: ast.AST
) -> Constant:
    """`noun` is both the function and its type."""
    given = checker.term(arguments[0]) if len(arguments) == 1 else None
    if not isinstance(given, Constant) or given.type not in (NUMBER, TEXT):
        raise checker.source.error(node, f'needs the name of a {noun}; write {noun}(3) or {noun}("harbour").')
    if (name := as_node(given.value)) not in places:
        raise checker.source.error(node, f"is not on the board; {describe_squares(places, name, noun)}.")
    return Constant(noun, places[name], checker.source.origin(node))


def choice_among(
    checker: Checker, arguments: Sequence[ast.expr], names: Sequence[str], what: str, node: ast.AST
) -> int:
    """The number of the name that is a function's one argument."""
    match arguments:
        case [ast.Constant(str(name))] if name in names:
            return names.index(name)
        case [ast.Constant(str(name))]:
            raise unknown(what, name, names, checker.source.place(node).path)
    raise checker.source.error(node, f"does not fit; give it the name of one {what}, in quotes.")
