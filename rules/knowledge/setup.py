"""What everyone at the table knows before the cards are dealt."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Ints
from ludograph.boards.support.errors import LudographError, listing, shown, under
from ludograph.rules.knowledge.cardsets import Cards, cardset, members
from ludograph.rules.knowledge.names import check_distinct, find, words

ENVELOPE, TABLE = "envelope", "table"
MOST_CARDS = 62  # a set of cards is one machine word
MOST_CATEGORIES = 12
MOST_PLAYERS = 20
_MOST_ENVELOPES = 1_000_000


class Turn(NamedTuple):
    """A question and its answer, a wrong accusation, or both. Players and cards go by number."""

    by: int
    asks: tuple[int, ...] = ()
    shown_by: int | None = None
    card: int | None = None  # None if it was not seen
    wrong_accusation: Cards | None = None  # no cards if it was not heard


@dataclass(frozen=True)
class Setup:
    """The cards, who gets how many, and the house rules. Cards that nobody gets lie face up on the table."""

    categories: Mapping[str, Sequence[str]]
    players: tuple[str, ...]
    hand_sizes: tuple[int, ...]
    has_envelope: bool = True
    first_match: bool = False
    shown_to_all: bool = False
    nowin: bool = False
    secret_accusations: bool = False

    def __post_init__(self) -> None:
        with under("cards"):
            check_cards(self.categories)
        with under("players"):
            check_players(self.players)

    @cached_property
    def cards(self) -> tuple[str, ...]:
        return tuple(card for cards in self.categories.values() for card in cards)

    @cached_property
    def category_sets(self) -> list[Cards]:
        return [cardset(map(self.cards.index, cards)) for cards in self.categories.values()]

    @property
    def all_cards(self) -> Cards:
        return (1 << len(self.cards)) - 1

    @cached_property
    def sizes(self) -> dict[str, int]:
        """How many cards each owner has: the players in seat order, then the envelope, then the table."""
        sizes = dict(zip(self.players, self.hand_sizes, strict=True))
        if self.has_envelope:
            sizes[ENVELOPE] = len(self.categories)
        if spare := len(self.cards) - sum(sizes.values()):
            sizes[TABLE] = spare
        return sizes

    @cached_property
    def owners(self) -> tuple[str, ...]:
        return tuple(self.sizes)

    @property
    def envelope(self) -> int:
        """Its number as an owner."""
        return len(self.players)

    @property
    def face_up(self) -> int:
        return self.sizes.get(TABLE, 0)

    @property
    def envelope_count(self) -> int:
        return math.prod(map(len, self.categories.values())) if self.has_envelope else 1

    @cached_property
    def envelopes(self) -> Ints:
        """Every set with one card of each category. These are also the questions that can be asked."""
        limits.within(self.envelope_count, _MOST_ENVELOPES, "possible envelopes", "use fewer cards or categories")
        found = np.zeros(1, np.int64)
        for category in self.category_sets:
            found = ((1 << np.array(members(category))[:, None]) | found).ravel()
        return found

    @property
    def deal_count(self) -> int:
        return self.envelope_count * multinomial([size for owner, size in self.sizes.items() if owner != ENVELOPE])

    def card(self, typed: object) -> int:
        return find("card", typed, self.cards)

    def named(self, cards: Cards) -> list[str]:
        return [self.cards[card] for card in members(cards)]

    def passers(self, asker: int, shown_by: int | None) -> list[int]:
        """Those who were asked and held none of the cards."""
        others = [(asker + step) % len(self.players) for step in range(1, len(self.players))]
        return others if shown_by is None else others[: others.index(shown_by)]


def multinomial(sizes: Sequence[int]) -> int:
    return math.factorial(sum(sizes)) // math.prod(map(math.factorial, sizes))


def hand_sizes(dealt: int, players: int, given: Sequence[int] | None, *, face_up: bool) -> tuple[int, ...]:
    """Unless the sizes are given, spare cards go to the first seats or lie face up."""
    if given is None:
        each, spare = divmod(dealt, players)
        return tuple(each + (seat < spare and not face_up) for seat in range(players))
    if len(given) != players:
        raise LudographError(f"there are {len(given)} hand sizes for {players} players; give one for each seat.")
    if sum(given) > dealt or (sum(given) < dealt and not face_up):
        raise LudographError(
            f"the hand sizes {listing(given)} add up to {sum(given)}, but {dealt} cards are dealt; correct them."
        )
    return tuple(given)


def check_cards(categories: Mapping[str, Sequence[str]]) -> None:
    if not categories:
        raise LudographError('there are no cards; add a category, such as weapons = ["rope", "knife"].')
    limits.within(len(categories), MOST_CATEGORIES, "categories")
    so_far: list[str] = []
    for category, cards in categories.items():
        with under(category):
            if not cards:
                raise LudographError(f"the category {shown(category)} has no cards; add some, or remove it.")
            so_far += cards
            limits.within(len(so_far), MOST_CARDS, "cards")
            check_distinct("card", so_far)
            _check_not_reserved(cards, "card", [ENVELOPE])


def check_players(players: Sequence[str]) -> None:
    if len(players) < 2:
        raise LudographError("a knowledge game needs at least 2 players; add some.")
    limits.within(len(players), MOST_PLAYERS, "players")
    check_distinct("player", players)
    _check_not_reserved(players, "player", [ENVELOPE, TABLE])


def _check_not_reserved(names: Iterable[str], what: str, reserved: Sequence[str]) -> None:
    for name in names:
        if "".join(words(name)) in reserved:
            raise LudographError(
                f"{shown(name)} is a place for cards, so it cannot name a {what}; choose another name."
            )
