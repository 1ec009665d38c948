"""What decides a move: a die or a deck, as a list of outcomes with exact chances."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, under, unknown
from ludograph.rules.chance import Dice, ThrowReader, is_notation, read_dice
from ludograph.rules.expressions import Scope
from ludograph.rules.track.schema import Deck, OrderTable

_ROLL = ("rules", "roll")


class Outcome(NamedTuple):
    name: str  # as errors call it
    path: KeyPath
    chance: Fraction
    order: OrderTable
    facts: Scope  # what a condition may ask about it


@dataclass(frozen=True, eq=False)
class Randomizer:
    """A die, a deck, or something that is certain."""

    outcomes: tuple[Outcome, ...]
    deck: str | None = None
    pile: tuple[int, ...] = ()  # how many of each card, if the deck is played until it is empty

    def reader(self, parameters: Scope) -> ThrowReader:
        return ThrowReader(parameters, self.deck, [each.facts["card"] for each in self.outcomes if self.deck])

    def meeting(self, condition: object, parameters: Scope) -> list[bool]:
        """Which outcomes meet a condition on the throw alone."""
        meets = self.reader(parameters).read(condition)
        return [meets(outcome.facts) for outcome in self.outcomes]

    def may_meet(self, condition: object, parameters: Scope) -> bool:
        try:
            return any(self.meeting(condition, parameters))
        except LudographError:  # it asks about more than the throw
            return True


def certain(name: str, path: KeyPath, order: OrderTable) -> Randomizer:
    return Randomizer((Outcome(name, path, Fraction(1), order, {}),))


def read_decks(decks: Mapping[str, Deck]) -> dict[str, Randomizer]:
    return {name: _read_deck(name, deck) for name, deck in decks.items() if deck.is_plain}


def read_roll(written: object, decks: Mapping[str, Randomizer], parameters: Scope) -> Randomizer:
    """What a pawn moves by: dice, the deck of that name, or with false nothing."""
    if written is False:
        return Randomizer(())
    with under(*_ROLL):
        if isinstance(written, str) and written in decks:
            return decks[written]
        if isinstance(written, str) and decks and not is_notation(written):
            raise unknown("deck or dice", written, [*decks, "d6", "2d6"])
        if isinstance(written, str):
            return _from_notation(written)
        return _from_dice(read_dice(written, parameters))


@lru_cache(maxsize=8)  # every variant of a game reads its roll again
def _from_notation(text: str) -> Randomizer:
    return _from_dice(read_dice(text, {}))


def _from_dice(dice: Dice) -> Randomizer:
    outcomes = (
        Outcome(
            f"a roll of {total}", _ROLL, chance, OrderTable(move=total), {"roll": total, "double": double, "card": None}
        )
        for (total, double), chance in dice.items()
    )
    return Randomizer(tuple(outcomes))


def _read_deck(name: str, deck: Deck) -> Randomizer:
    cards = {label: card for label, card in deck.cards.items() if card.count}
    with under("decks", name):
        size = limits.within(sum(card.count for card in cards.values()), limits.CARDS, f"cards in the deck {name}")
        if not size:
            raise LudographError(f"the deck {name} is empty; give it at least one card with a count above zero.")
    outcomes = (
        Outcome(
            f"the card {label!r} of the deck {name}",
            ("decks", name, "cards", label),
            Fraction(card.count, size),
            card,
            {"roll": card.move, "double": False, "card": label},
        )
        for label, card in cards.items()
    )
    return Randomizer(tuple(outcomes), name, () if deck.put_back else tuple(card.count for card in cards.values()))
