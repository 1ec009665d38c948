"""What the words of tracks and maps share."""

import ast
from collections.abc import Sequence

from ludograph.boards.board import as_node, describe_squares
from ludograph.rules.engine.records import MISSING, Seat
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.terms import NUMBER, TEXT, Constant
from ludograph.rules.language.typecheck import Checker

WHICH_PAWN = "does not say which, as each player has several; run through them, as in for at in me.pawns."


def named_place(noun: str, checker: Checker, arguments: Sequence[ast.expr], node: ast.AST) -> Constant:
    """`noun` is both the function and its type."""
    given, places = checker.term(arguments[0]) if len(arguments) == 1 else None, checker.vocabulary.named[noun]
    if not isinstance(given, Constant) or given.type not in (NUMBER, TEXT):
        raise checker.source.error(node, f'needs the name of a {noun}; write {noun}(3) or {noun}("harbour").')
    if (name := as_node(given.value)) not in places:
        raise checker.source.error(node, f"is not on the board; {describe_squares(places, name, noun)}.")
    return Constant(noun, places[name], checker.source.origin(node))


@inlined
def given(value: int) -> int:
    """An attribute, or 0 where there is none."""
    return 0 if value == MISSING else value


@inlined
def sort_pawns(s: State, seat: Seat) -> None:
    pawns = seat.pawns
    for last in range(1, len(pawns)):
        at, place, held = last, pawns[last].place, pawns[last].held
        while at and (pawns[at - 1].place > place or (pawns[at - 1].place == place and pawns[at - 1].held > held)):
            pawns[at].place, pawns[at].held = pawns[at - 1].place, pawns[at - 1].held
            at -= 1
        pawns[at].place, pawns[at].held = place, held
