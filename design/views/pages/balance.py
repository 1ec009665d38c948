"""What the page of `balance` has besides a result's: the findings, and the cards with how they fare."""

from collections import defaultdict
from typing import Any

from ludograph.analysis.play.usage import Choice
from ludograph.boards.colors import color_or
from ludograph.design.answers.balance import Balance
from ludograph.design.views.scene.heat import fair_share
from ludograph.design.views.text.balance_report import unsaid
from ludograph.design.views.text.balance_words import percent

_MOST_CARDS = 120  # of a deck


def context(found: Balance) -> dict[str, Any]:
    fair = 100 * fair_share(found) if found.watched else 0
    return {"findings": found.findings, "notes": unsaid(found), "decks": _decks(found), "fair": fair}


def _decks(found: Balance) -> dict[str, list[dict[str, Any]]]:
    """A card has a line for each action that takes it, for chance, and for those who start with it."""
    choices: defaultdict[str, list[Choice]] = defaultdict(list)
    for choice in sorted(found.choices, key=lambda each: (not each.action, each.part.is_held, -each.uses)):
        choices[choice.part.subject].append(choice)
    decks = defaultdict(list)
    for card in found.game.rulebook.cards.printed if found.watched else ():
        subject = f"cards.{card.deck}.{card.name}"
        bars = [bar for choice in choices[subject][:2] for bar in _bars(choice, found.watched)]
        if holders := found.holders.get(subject):
            bars.append({"name": "holders win", "text": percent(holders), "share": holders.value, "is_win": True})
        marks = [*dict.fromkeys(each.kind for each in found.findings if each.subject == subject)]
        if bars or marks:
            look = {"color": color_or(str(card.shown.get("color", ""))), "text": card.table.text}
            decks[card.deck].append({"name": card.name, "count": card.table.count, "bars": bars, "marks": marks} | look)
    return {deck: sorted(cards, key=lambda card: not card["marks"])[:_MOST_CARDS] for deck, cards in decks.items()}


def _bars(choice: Choice, games: int) -> list[dict[str, Any]]:
    if choice.offers:
        use = {"name": f"{choice.action}: taken", "text": percent(choice.rate), "share": choice.rate.value}
    else:
        use = {"name": choice.action or "drawn", "text": f"{choice.uses / games:,.2f} a game", "share": None}
    wins = {"name": "takers win" if choice.action else "drawers win", "text": percent(choice.takers_win)}
    return [
        use | {"is_win": False},
        *([wins | {"share": choice.takers_win.value, "is_win": True}] if choice.takers else []),
    ]
