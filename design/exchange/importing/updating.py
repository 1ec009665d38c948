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
    notes.understand("Decks that stay as they were:", *(name for name in known if decks and name not in decks))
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
                known[name]["cards"][card] = _updated(card, old.get(card, {}), deck[card], squares, notes)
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
    written = ((key, old[key]) for key in new if key != "text" and isinstance(old.get(key), str))
    formulas = {key: text for key, text in written if key in ("count", "move") or FORMULA.fullmatch(text)}
    notes.leave_out("Values that the game works out:", *(f"{key} of {shown(name)}" for key in formulas))
    card = old | new | formulas
    rules = {key: value for key, value in card.items() if key in OrderTable.model_fields and value is not None}
    was, order = _order(name, old, squares), _order(name, card, squares)
    if rules == {key: value for key, value in was.items() if key not in new}:  # it has only what its old text gave it
        card |= dict.fromkeys(rules) | order
        if order or card.get("text"):
            notes.understand(f"Cards that {'do what they say' if order else 'need rules for their text'}:", shown(name))
    elif old and rules and card.get("text") != old.get("text"):
        notes.understand("Cards with new text, whose rules you should check:", shown(name))
    for key in (key for key in new if old and card[key] != old.get(key, 1 if key == "count" else None)):
        how = " (removed)" if card[key] is None else "" if key == "text" else f" to {shown(card[key])}"
        notes.understand("Changed:", f"{key} of {shown(name)}{how}")
    return {key: value for key, value in card.items() if value is not None}


def _order(name: str, card: Card, squares: dict[str, Node]) -> dict[str, Any]:
    """What its words tell a pawn to do. With no text, its name may say that."""
    texts = (cells.clean(str(text)) for text in (card.get("effect"), card.get("text") or name) if squares and card)
    order = next(filter(None, (effects.read_order(text, squares) for text in texts)), {})
    return {key: written_name(value) if key == "to" else value for key, value in order.items()}
