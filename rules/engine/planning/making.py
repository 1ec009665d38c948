"""Making the terms that a plan adds to a rule."""

from collections.abc import Callable, Sequence
from typing import Any

from ludograph.rules.jit.image import Table
from ludograph.rules.language.terms import NUMBER, Bind, Call, Constant, Place, Term, Total, Values
from ludograph.rules.language.typecheck import blank
from ludograph.rules.language.vocabulary import as_word


def call(kernel: Callable[..., Any], *arguments: Term, **options: Any) -> Call:
    word = as_word(kernel, **options)
    return Call(word.gives, word, arguments, Place((), ""))


def pinned(kernel: Callable[..., Any], *arguments: Term, **options: Any) -> Call:
    """A call that uses working space. It counts as a change, so that no later step of the plan moves it."""
    return call(kernel, *arguments, changes=True, **options)


def let(binds: Sequence[Bind | Call], value: Term) -> Total:
    return Total(value.type, "first", Values(tuple(binds), value), blank(value.type))


def datum(value: object) -> Constant:
    """It has a cell of its own, so that the code does not depend on which are equal."""
    return Constant(NUMBER, value, object())


def space(size: int) -> Constant:
    """The address of so many cells of its own, which are 0 at first."""
    return datum(Table([0] * size))
