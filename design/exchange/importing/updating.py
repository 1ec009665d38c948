"""Decks written into a game's file. A sheet decides what it has columns for, and the rules of its cards stay."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from ludograph.boards.board import Attributes, Node
from ludograph.boards.support.errors import LudographError, counted, shown
from ludograph.design.exchange.importing import cells, effects
from ludograph.design.exchange.importing.cards import FORMULA, Card, Deck
from ludograph.design.exchange.importing.reading import Notes
from ludograph.design.variants.writing.tables import with_contents
from ludograph.rules.documents import Document
from ludograph.rules.game import Game
from ludograph.rules.loading import from_document
from ludograph.rules.schema import written_name
from ludograph.rules.track.schema import OrderTable

_DRAW = r"(?i)(?:draw|take|pick)(?: up)? (?:an? |one |1 )?(?:(.+) )?card[.!]?"


def with_decks(
    label: str, file: Document, decks: dict[str, Deck], track: Mapping[Node, Attributes], notes: Notes
) -> Game:
    """`track` has the squares to which cards can send a pawn."""
    contents, squares = tomllib.loads(file.text), effects.by_word(track)
    known = contents.setdefault("decks", {})
    for name, deck in decks.items():
        old = known.setdefault(name, {}).get("cards", {})
        spelling = {cells.folded(card): card for card in old if card not in deck}
        deck = {spelling.pop(cells.folded(card), card): keys for card, keys in deck.items()}
        size = f"{counted(sum(card['count'] for card in deck.values()), 'card')} of {counted(len(deck), 'kind')}"
        notes.summary.append(f"The deck {name} has {size}.")
        notes.understand("New cards:", *(shown(card) for card in deck if old and card not in old))
        known[name]["cards"], columns = {}, {key for keys in deck.values() for key in keys}
        for card in old | deck:
            if card in deck:
                known[name]["cards"][card] = _updated(shown(card), old.get(card, {}), deck[card], squares, notes)
            elif old[card].keys() - columns or file.text.count(card) > 1:  # a rule or a variant may name it
                known[name]["cards"][card] = old[card] | {"count": 0}
                notes.understand("No longer on the sheet, but kept with count = 0 for their rules:", shown(card))
            else:
                notes.understand("No longer on the sheet, and removed:", shown(card))
    for square, data in contents.get("squares", {}).items():
        if "effect" not in data and (found := re.fullmatch(_DRAW, str(data.get("effect_text")))):
            meant = [deck for deck in known if not found[1] or deck.rstrip("s") == cells.folded(found[1])]
            if len(meant) == 1:
                notes.understand("Effects:", f"{shown(data.pop('effect_text'))} on square {square}")
                data["effect"] = {"draw": meant[0]}
    try:
        return from_document(label, Document.of(with_contents(file.text, contents), file.name))
    except LudographError as error:
        raise LudographError(f"these cards do not fit the game: {error.message}") from None


def _updated(name: str, old: Card, new: Card, squares: dict[str, Node], notes: Notes) -> Card:
    card = old | new
    for key in (key for key in new if old and new[key] != old.get(key, 1 if key == "count" else None)):
        is_formula = isinstance(old.get(key), str) and (key in ("count", "move") or FORMULA.fullmatch(old[key]))
        if is_formula and key != "text":
            card[key] = old[key]
            notes.leave_out("Values that the game works out from its parameters:", f"{key} of {name}")
        else:
            notes.understand("Changed:", f"{key} of {name}" + (f" to {shown(new[key])}" if key != "text" else ""))
    rules = {key: value for key, value in old.items() if key in OrderTable.model_fields and key not in new}
    if rules == _order(old, squares) and new.keys().isdisjoint(OrderTable.model_fields):  # they came from its text
        card |= dict.fromkeys(rules) | (order := _order(card, squares))
        if squares and (order or card.get("text")):
            notes.understand(f"Cards that {'do what their text says' if order else 'need rules for their text'}:", name)
    elif rules and card.get("text") != old.get("text"):
        notes.understand("Cards with new text, whose rules you should check:", name)
    return {key: value for key, value in card.items() if value is not None}


def _order(card: Card, squares: dict[str, Node]) -> dict[str, Any]:
    """What its words tell a pawn to do."""
    texts = (cells.clean(str(card.get(key) or "")) for key in ("effect", "text") if squares)
    order = next(filter(None, (effects.read_order(text, squares) for text in texts)), {})
    return {key: written_name(value) if key == "to" else value for key, value in order.items()}
