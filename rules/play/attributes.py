"""Which of a board's attributes rules can use."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any

from ludograph.boards.board import Attributes
from ludograph.boards.support import limits
from ludograph.rules.play.terms import FLAG, NUMBER, TEXT, Type

UNUSABLE = (
    "is not a whole number everywhere, nor text, nor true or false; give it one kind of value all over the board."
)
_TYPES: Mapping[Any, Type] = {int: NUMBER, bool: FLAG, str: TEXT}


def attribute_types(things: Iterable[Attributes]) -> dict[str, Type | None]:
    """The type of each attribute, or None if rules cannot use it."""
    found: defaultdict[str, set[Type | None]] = defaultdict(set)
    for attributes in things:
        for name, value in attributes.items():
            usable = not isinstance(value, int) or abs(value) <= limits.PLAY_NUMBER
            found[name].add(_TYPES.get(type(value)) if usable else None)
    return {name: types.pop() if len(types) == 1 else None for name, types in found.items()}
