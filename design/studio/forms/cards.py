"""The decks, each as a table with a line for each card."""

from collections.abc import Mapping
from typing import Any

from ludograph.boards.support.errors import counted
from ludograph.design.studio.forms.effects import effect_form, new_deck
from ludograph.design.studio.forms.fields import Part, Subject, button, free_name, group, name_field, note, removal
from ludograph.rules.engine.schema import CardTable
from ludograph.rules.game import Game
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.schema import Card

_MOST_CARDS = 300  # kinds in one table


def cards_form(game: Game, contents: Mapping[str, Any]) -> list[Part]:
    decks = Subject.of_file(contents).under("decks")
    tables = [_deck(game, decks, name) for name in decks.values]
    about = "A square draws from a deck by its effect." if game.kind == "track" else "Rules deal and draw its cards."
    return [*(tables or [note(f"There is no deck yet. {about}")]), button("Add a deck", new_deck(game)[1])]


def _deck(game: Game, decks: Subject, name: str) -> Part:
    deck, cards = decks.under(name), decks.under(name, "cards")
    head = group(
        "row",
        name_field("The deck's name", "decks", name),
        deck.choice("put_back", "Drawn cards", {"are discarded": None, "go back at once": True}),
        removal(f"Delete the deck {name}", "decks", name),
    )
    if "each" in deck.values:
        rest = [note(f"It has a card for each {deck.values['each']}.")]
    elif len(cards.values) > _MOST_CARDS:
        rest = [note(f"Its {len(cards.values):,} kinds of card are too many for a table; edit them in the text.")]
    else:
        copies = sum(card.count for card in vars(game.file)["decks"][name].cards.values())
        add = button(f"Add a card to {name}", cards.edit(free_name(cards.values, "card"), {"count": 1}), sign="+ Card")
        column = [cards.under(first).new_key("New column") for first in [*cards.values][:1]]
        rest = [_table(game, cards, name), group("row", add, *column, note(counted(copies, "card")))]
    return group("deck", head, *rest, keys=("decks", name))


def _table(game: Game, cards: Subject, deck: str) -> Part:
    schema = Card if isinstance(game, TrackGame) else CardTable
    own = [*{key: 0 for card in cards.values.values() for key in card if key not in (*schema.model_fields, "color")}]

    def line(name: str) -> Part:
        card = cards.under(name)
        return group(
            "line",
            name_field("Card", "decks", deck, "cards", name),
            card.field("count", f"Copies of {name}", "number", 1),
            effect_form(game, card, schema, name),
            card.field("text", f"Text of {name}", "text"),
            card.color(f"Colour of {name}", "tint"),
            *(card.field(key, f"{key} of {name}", "value") for key in own),
            removal(f"Delete the card {name}", "decks", deck, "cards", name),
            keys=("decks", deck, "cards", name),
        )

    header = group(
        "line", *(note(title, "title") for title in ("Card", "Copies", "Effect", "Text", "Colour", *own, ""))
    )
    return group("table", header, *map(line, cards.values))
