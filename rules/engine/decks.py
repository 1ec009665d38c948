"""The cards of a file's decks: their names, counts and attributes, with the places that they name."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from ludograph.boards.board import Attributes, Node, as_node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, shown, under, unknown
from ludograph.rules.engine.counters import Counters
from ludograph.rules.engine.schema import CardTable, DeckTable
from ludograph.rules.engine.words.many import list_of
from ludograph.rules.expressions import Scope, whole
from ludograph.rules.language.terms import Type
from ludograph.rules.schema import read_name


class Spots(NamedTuple):
    """What a board has for cards to name, besides its places."""

    colors: Mapping[Node, object]  # of the places that have one
    bridges: Mapping[tuple[Node, Node], list[Any]] = {}  # by their ends, each from the first
    each_bridge: list[tuple[Node, Node, Any]] = []  # noqa: RUF012 - it is never changed


class Printed(NamedTuple):
    """A card, as the file has it."""

    deck: str
    name: str
    table: CardTable
    attributes: Attributes  # as rules have them
    shown: Attributes  # as people read them

    @property
    def path(self) -> KeyPath:
        return ("decks", self.deck, "cards", self.name)


class DeckReader:
    def __init__(self, counters: Counters, spots: Spots, parameters: Scope) -> None:
        self._counters, self._spots, self._parameters = counters, spots, parameters
        self._made = 0  # cards, by `each`
        noun = counters.noun
        self.types: dict[str, Type] = {noun: noun, f"{noun}s": list_of(noun)}
        self.types |= {"bridge": "bridge"} if noun == "site" else {}

    def cards(self, name: str, deck: DeckTable, blank: CardTable) -> list[Printed]:
        with under("decks", name):
            made = dict(self._one_each(deck.each)) if deck.each else {}
            self._made = limits.within(self._made + len(made), limits.KINDS_OF_CARD, "different cards")
            for card in deck.cards if deck.each else ():
                if card not in made and deck.cards[card].count:
                    raise unknown(f"{deck.each} for the card", card, made, ("cards", card))
            cards = [
                self._printed(name, card, deck.cards.get(card, blank), *made.get(card, ({}, {})))
                for card in made or deck.cards
            ]
            limits.within(sum(card.table.count for card in cards), limits.CARDS, f"cards in the deck {name}")
        return cards

    def _one_each(self, noun: str) -> Iterator[tuple[str, tuple[Attributes, Attributes]]]:
        if noun not in self.types:
            raise unknown("thing to have a card:", noun, [each for each in self.types if each[-1] != "s"], ("each",))
        if noun == "bridge":
            for source, target, bridge in self._spots.each_bridge:
                pick = self._spots.bridges[source, target].index(bridge) + 1
                name = f"{source} to {target}" + (f" #{pick}" if pick > 1 else "")
                yield name, ({noun: bridge}, {noun: [source, target]})
            return
        for node, place in self._counters.places.items():
            color = {"color": self._spots.colors[node]} if node in self._spots.colors else {}
            yield str(node), ({noun: place, **color}, {noun: node, **color})

    def _printed(self, deck: str, name: str, table: CardTable, attributes: Attributes, given: Attributes) -> Printed:
        attributes, written = dict(attributes), dict(given)
        for key, value in (table.model_extra or {}).items():
            with under("cards", name, key):
                if key not in self.types and isinstance(value, str) and value[:1] + value[-1:] == "()":
                    value = whole(value, self._parameters)
                written[key] = value
                if key in self.types:  # a card that is left out needs no place
                    value = self._named(key, value, name) if table.count else 0
                attributes[key] = value
        return Printed(deck, name, table, attributes, written)

    def _named(self, key: str, value: object, card: str) -> object:
        purpose = f" for the card {card}, so change or delete that"
        if key == self._counters.noun:
            return self._counters.place(value, purpose)
        if not isinstance(value, list) or (key == "bridge" and len(value) != 2):
            raise LudographError(f'{key} is {shown(value)}; write a list of names, such as ["harbour", "mill"].')
        places = [self._counters.place(each, purpose) for each in value]
        if key != "bridge":
            return places
        source, target = (as_node(read_name(each, self._parameters)) for each in value)
        if (source, target) not in self._spots.bridges:
            raise LudographError(f"there is no bridge between {source} and {target}{purpose}, or add the bridge.")
        return self._spots.bridges[source, target][0]
