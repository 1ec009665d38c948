"""What the kernels of knowledge games share."""

from typing import NamedTuple

from ludograph.boards.support.arrays import Array
from ludograph.rules.jit.kernels import kernel
from ludograph.rules.jit.primitives import count_bits

NOBODY = NOTHING = -1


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


@kernel
def lowest(cards: int) -> int:
    """The set of the first card."""
    return cards & -cards


@kernel
def number(cards: int) -> int:
    """The number of the first card."""
    return count_bits(lowest(cards) - 1)
