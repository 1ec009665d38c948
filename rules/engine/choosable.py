"""What an action or a question can choose, and the words that put that into a move and read it back."""

import ast
from collections.abc import Mapping, Sequence
from functools import reduce

from ludograph.boards.support import limits
from ludograph.rules.engine import faults
from ludograph.rules.engine.moves import choosing, chosen
from ludograph.rules.engine.records import Thing
from ludograph.rules.engine.state import At, State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.source import Source
from ludograph.rules.language.terms import (
    FLAG,
    NUMBER,
    PLAYER,
    TEXT,
    Constant,
    Term,
    Type,
    Word,
)
from ludograph.rules.language.typecheck import Checker
from ludograph.rules.language.vocabulary import as_word

_THINGS = ("site", "slot", "bridge", "lane", "card")  # a move has their numbers
_PLAIN = (NUMBER, FLAG, TEXT, PLAYER, "square")


def check_choosable(source: Source, node: ast.AST, things: Sequence[Term]) -> None:
    if len(things) > 3 or any(each.type not in (*_THINGS, *_PLAIN) for each in things):
        raise source.error(node, "does not fit; choose at most three single things, such as numbers, places or cards.")


def readers(types: Mapping[str, Type]) -> dict[str, Word]:
    """The words that read these from a move."""
    return {
        name: as_word(_thing_chosen if of_type in _THINGS else chosen, fixed=(place,), gives=of_type)
        for place, (name, of_type) in enumerate(types.items())
    }


def packed(checker: Checker, items: Sequence[Term]) -> Term:
    """The bits of the move that chooses them."""

    def call(word: Word, *arguments: Term) -> Term:
        return checker.call(word, arguments, ast.Pass())

    def bits(place: int, item: Term) -> Term:
        if item.type == NUMBER:
            item = call(as_word(_choosable), item)
        return call(as_word(_choosing_thing if item.type in _THINGS else choosing, fixed=(place,)), item)

    parts = [bits(place, item) for place, item in enumerate(items)]
    return reduce(lambda *two: checker.apply("+", two, ast.Pass()), parts) if parts else Constant(NUMBER, 0)


@inlined
def _choosable(s: State, number: int, at: At) -> int:
    return number if abs(number) <= limits.CHOICE else faults.fail(s, faults.ODD_CHOICE, at)


@inlined
def _choosing_thing(s: State, thing: Thing, place: int) -> int:
    return choosing(thing.number, place)


@inlined
def _thing_chosen(s: State, move: int, place: int) -> Thing:
    return s.things[chosen(move, place)]
