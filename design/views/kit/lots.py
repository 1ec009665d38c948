"""Tokens, in lots that each serve one purpose. A lot that would take too much cutting is fetched instead."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ludograph.design.views.scene.colors import ink_on, seat_color

MOST_PLAIN = 150  # tokens of a lot, where cubes would do as well
MOST_MARKED = 500  # where what is printed on them matters


class Paint(NamedTuple):
    fill: str
    ink: str


def paint(color: str = "") -> Paint:
    """Of a colour from `color_or`. No colour is white."""
    return Paint(color or "#ffffff", ink_on(color or "#ffffff"))


WHITE = paint()


def seat_paint(seat: int) -> Paint:
    return paint(seat_color(seat))


class Token(NamedTuple):
    shape: str  # one of those in assets/tokens.typ
    copies: int
    mark: str
    caption: str = ""
    paint: Paint = WHITE


class Lot(NamedTuple):
    name: str
    use: str
    tokens: Sequence[Token]  # none, if it is to be fetched
    instead: str  # what serves in their place

    @property
    def size(self) -> int:
        return sum(token.copies for token in self.tokens)


def lot(name: str, use: str, tokens: Iterable[Token], instead: str, most: int = MOST_PLAIN) -> list[Lot]:
    """None, if there are no tokens."""
    found, count = [], 0
    for token in (token for token in tokens if token.copies):
        found.append(token)
        if (count := count + token.copies) > most:
            return [Lot(name, use, [], instead)]
    return [Lot(name, use, found, instead)] if found else []


def for_seats(players: int, shape: str, count: int, caption: str = "") -> list[Token]:
    return [Token(shape, count, str(seat), caption, seat_paint(seat)) for seat in range(1, players + 1)]
