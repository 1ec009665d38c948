"""What the compiled parts of play share."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar, cast

from numba import njit, types
from numba.extending import intrinsic
from numpy.typing import NDArray

Array = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

NOBODY = NOTHING = -1
# Counting references to arrays would cost more than the play itself, so kernels count none and make none.
OPTIONS = {"_nrt": False, "no_cpython_wrapper": True, "no_cfunc_wrapper": True}


def compiled(function: Function) -> Function:
    return cast(Function, cast(Any, njit)(**OPTIONS)(function))


def inlined(function: Function) -> Function:
    """For large functions that are called from one place: numba would optimise all that they call once more."""
    return cast(Function, cast(Any, njit)(**OPTIONS, inline="always")(function))


class KernelRules(NamedTuple):
    """A game for the kernel. Sets of cards are bit masks."""

    players: int
    categories: Array
    first_match: bool
    shown_to_all: bool
    nowin: bool
    secret_accusations: bool
    most_turns: int
    card_keys: Array  # a card's luck goes by its name, so a variant with more cards shares it


class Reply(NamedTuple):
    asker: int
    asked: int
    shower: int
    card: int  # as a set of one


@compiled
def lowest(cards: int) -> int:
    """The set of the first card."""
    return cards & -cards


@compiled
def number(cards: int) -> int:
    """The number of the first card."""
    return size(lowest(cards) - 1)


def _count_bits(_: Any, cards: Any) -> Any:
    return types.int64(types.int64), lambda _context, builder, _signature, values: builder.ctpop(values[0])


size: Callable[[int], int] = cast(Any, intrinsic)(_count_bits)
