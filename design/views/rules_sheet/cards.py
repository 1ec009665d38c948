"""Decks and zones, how their cards are handled, and what each card says."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ludograph.boards.support.errors import counted
from ludograph.design.views.prose.blocks import Block, Section, Step, Table
from ludograph.design.views.rules_sheet.reading import AnyReading
from ludograph.design.views.rules_sheet.setting_up import who_sees
from ludograph.design.views.rules_sheet.wording import (
    all_of,
    capital,
    deck_named,
    grouped,
    joined,
    quoted,
    rule,
    value_named,
)
from ludograph.design.views.scene.naming import spoken
from ludograph.rules.engine.decks import Printed
from ludograph.rules.engine.schema import DeckTable
from ludograph.rules.schema import read_name

_NO_RULE = "It has no rule of its own."
_PLACES = ("site", "sites", "square", "squares", "bridge")


def cards_of(game: AnyReading, deck: str) -> list[Printed]:
    if game.book:
        return [card for card in game.book.cards.printed if card.deck == deck and card.table.count]
    own = game.file.decks[deck].cards.items()
    return [Printed(deck, name, card, {}, card.model_extra or {}) for name, card in own if card.count]


def decks_and_zones(game: AnyReading) -> Iterator[Step]:
    """For the set-up."""
    for name, deck in game.file.decks.items():
        count = counted(size := sum(card.table.count for card in cards_of(game, name)), "card")
        if deck.of == "player":
            text = f"Each player takes a whole copy, of {count}, and shuffles it." if size else "Each player has one."
        else:
            text = f"Shuffle its {count}." if size else "It starts empty."
        sight = "It lies face down." if deck.seen_by == "nobody" else who_sees(deck, "its cards, but not their order")
        yield Step(f"{text} {sight}", lead=f"{capital(deck_named(name))}.")
    for name, zone in game.file.zones.items():
        holders = "The game has this place" if zone.of == "game" else f"Each {zone.of} has this place"
        of_decks = f" of {all_of(map(deck_named, zone.holds))}" if zone.holds and len(game.file.decks) > 1 else ""
        refill = (zone.refill or "").replace(".discards", "'s discards")
        text = joined(
            f"{holders} for cards{of_decks}. It starts empty.",
            "Its cards lie face up." if zone.seen_by == "all" else who_sees(zone, "its cards"),
            refill and f"When a card is needed from it and it is empty, shuffle {spoken(refill)} into it.",
        )
        yield Step(text, lead=f"{capital(spoken(name))}.")


def handling(game: AnyReading) -> Iterator[Step]:
    """Where decks are zones. A deck that serves as a die does needs less said."""
    if not (game.book and game.book.state.zones):
        return
    text = joined(
        "A card that is drawn or played lies face up until the action or move is over, and is then discarded, unless a",
        "rule has put it elsewhere. A card that is dealt is not turned up. Each deck has its own discards, face up.",
        "Cards that lie together have no order, and one that is drawn or dealt from them is taken at random.",
        "Anybody may count the cards in any place.",
    )
    yield Step(text, lead="Handling cards.")


def decks(game: AnyReading) -> Iterator[Section]:
    for name, deck in game.file.decks.items():
        cards = cards_of(game, name)
        said = {card.name: card_steps(game, card) for card in cards}
        plain = [card for card in cards if not (said[card.name] or card.table.text)]
        if not any(card.shown for card in plain):
            plain = []
        told = (card_rule(game, card, said[card.name]) for card in cards if card not in plain)
        yield Section(capital(deck_named(name)), [_drawing(game, deck), *told, *_table(game, plain)])


def _drawing(game: AnyReading, deck: DeckTable) -> str:
    is_zone = game.book and game.book.state.zones
    whose = "its owner's discards" if deck.of == "player" else "its discards"
    if deck.put_back:
        text = f"A card that is drawn from it{', or discarded,' if is_zone else ''} is shuffled back in at once."
    elif is_zone:
        text = f"When a card is needed and the deck is empty, shuffle {whose} to make a new one."
    else:
        text = "Discard each card that is drawn. When the deck is empty, shuffle all its cards to make a new one."
    others = all_of(map(deck_named, deck.holds))
    return joined(
        deck.each and f"Each of its cards stands for a {deck.each}.",
        text,
        others and f"Cards of {others} may be shuffled into it, and have the same back.",
        others and deck.of == "player" and "When a player discards one of those, it goes to their own discards.",
    )


def card_steps(game: AnyReading, card: Printed) -> list[Step]:
    return game.speaker.order(card.table, on="card")


def card_rule(game: AnyReading, card: Printed, steps: Sequence[Step]) -> Step:
    facts = ", ".join(f"{spoken(key)} {value}" for key, value in _facts(game, card).items())
    text = joined(
        facts and f"({facts})",
        quoted(card.table.text),
        not (steps or facts) and (_NO_RULE if game.book and game.book.state.zones else "Nothing happens."),
    )
    copies = f" \u00d7{card.table.count}" if card.table.count > 1 else ""
    return rule(f"{capital(spoken(card.name))}{copies}{'' if facts else '.'}", text, steps)


def _facts(game: AnyReading, card: Printed) -> dict[str, str]:
    """Its attributes, but not a place that its name says already."""

    def named(key: str, value: Any) -> str:
        if key not in _PLACES or not game.book or key not in game.book.cards.columns.types:
            return value_named(value)
        names = value if isinstance(value, list) else [value]
        places = [game.place(read_name(name, game.game.parameters)) for name in names]
        return " \u2013 ".join(places) if key == "bridge" else all_of(places)

    facts = {key: named(key, value) for key, value in card.shown.items()}
    return {key: value for key, value in facts.items() if key not in _PLACES or value != card.name}


def _table(game: AnyReading, cards: Sequence[Printed]) -> Iterator[Block]:
    """Of cards that only have attributes. Those that have the same share a row."""
    facts: Mapping[str, Mapping[str, str]] = {card.name: _facts(game, card) for card in cards}
    keys = [*dict.fromkeys(key for own in facts.values() for key in own)]
    rows = grouped((spoken(c.name), (str(c.table.count), *(facts[c.name].get(key, "") for key in keys))) for c in cards)
    if rows:
        heads = ["Cards", "Copies of each", *(capital(spoken(key)) for key in keys)]
        yield Table(heads, [[", ".join(names), *row] for row, names in rows.items()])
