"""Decks from tables of cards."""

import keyword
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

from ludograph.boards.board import Node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, shown
from ludograph.design.exchange.importing import cells
from ludograph.design.exchange.importing.attributes import read_attributes
from ludograph.design.exchange.importing.finding import with_own_rows
from ludograph.design.exchange.importing.reading import Notes
from ludograph.design.exchange.importing.tables import Table
from ludograph.rules.schema import written_name

Card = dict[str, Any]  # it has None for an empty cell
Deck = dict[str, Card]
FORMULA = re.compile(r"\(.*\)", re.DOTALL)  # a game file works such an attribute out from its parameters
_LINE_BREAK = r" ?(?:\\13\\|<br ?/?>|\\n) ?"  # as nanDECK, HTML and Squib have it


def read_decks(tables: Sequence[Table], sites: Mapping[str, Node], one: str | None, notes: Notes) -> dict[str, Deck]:
    """`sites` are those that cards may name, by their folded names. `one` names a deck that takes all the cards."""
    rows: defaultdict[str, defaultdict[str, list[Card]]] = defaultdict(lambda: defaultdict(list))
    limits.within(sum(len(table.rows) for table in tables), limits.CARD_ROWS, "rows of cards")
    for part in (part for table in tables for part in with_own_rows([table], notes)):
        for title, name, card in _cards(part, sites, notes):
            rows[one if one and one.isidentifier() else _deck_name(one or title)][name].append(card)
    if tables and not rows:
        raise LudographError("there are no cards under the header; give each a row.")
    limits.within(sum(map(len, rows.values())), limits.KINDS_OF_CARD, "different cards")
    return {deck: dict(chain(*(_told_apart(*each, notes) for each in rows[deck].items()))) for deck in rows}


def _deck_name(title: str) -> str:
    """One that rules can spell: "Event cards" is `event`."""
    name = re.sub(r"(?<=.)_(?:cards|deck)$", "", "_".join(re.findall(r"[^\W_]+", cells.folded(title))))
    return name if name.isidentifier() and name not in (*keyword.kwlist, "card", "draw", "play") else f"deck_{name}"


def _cards(table: Table, sites: Mapping[str, Node], notes: Notes) -> Iterator[tuple[str, str, Card]]:
    (key,), counts, places = table.keys, table.having("count"), table.having("place")
    notes.understand("Columns:", f"{shown(key.title)} as name", *(f"{shown(each.title)} as count" for each in counts))
    if not counts:
        notes.understand("Each row is one card. If a column has the copies, say so, as in --columns Number=count.")
    if (strange := [text for text in table.texts(*places) if cells.folded(text) not in sites]) and sites:
        notes.understand("Places on cards are only text, as the map lacks some:", *map(shown, strange))
    total = last = 0
    for row, found in read_attributes(table, notes, "place" if strange else "attribute").items():
        if row.filled == [row[key]] and counts:
            notes.leave_out("Rows with a name and no count:", row)
            continue
        if len(row.filled) == 1 < len(found) or (counts and cells.number(row[counts[0]]) == total > last):
            notes.understand("Cards that may be headings or totals (start such a row with '# '):", row)
        with row.blamed():
            if not row[key] or cells.DATE.fullmatch(row[key]):
                raise cells.unreadable(row[key], key.title, "the name of a card")
            copies = row[counts[0]].strip("xX\N{MULTIPLICATION SIGN} ") if counts else "1"
            card: Card = {"count": cells.whole(copies, counts[0].title if counts else "", "a number of copies")}
            limits.check_range("the number of copies", card["count"], 0, limits.CARDS)
        card, total, last = card | found, total + card["count"], card["count"]
        for name in found.keys() - {"text", "do", "when"}:  # a space keeps such words from being worked out
            card[name] = f"{found[name]} " if FORMULA.fullmatch(str(found[name])) else found[name]
        if text := card.get("text"):
            card["text"] = re.sub(_LINE_BREAK, "\n", text.apart if isinstance(text, cells.Lines) else text)
        named = [row[column] for column in places if row[column]]
        if named and not strange:
            spots = [written_name(sites[cells.folded(text)]) for text in named]
            card |= {"sites": spots} if len(places) > 1 else {"site": spots[0]}
        name = " to ".join(named) if len(named) > 1 and key.at == places[0].at else row[key]
        yield "".join(row[column] for column in table.having("deck")) or table.deck, name, card


def _told_apart(name: str, cards: list[Card], notes: Notes) -> Iterator[tuple[str, Card]]:
    """Rows with one name are copies if they are alike. Otherwise the first columns that differ join the name."""
    kinds: dict[str, Card] = {}
    for card in cards:
        if (same := kinds.setdefault(repr(card | {"count": 0}), card)) is not card:
            same["count"] += card["count"]
            notes.understand("Rows that are alike are copies of one card:", shown(name))
    names = [name] * len(kinds)
    for key in sorted(dict.fromkeys(key for card in cards for key in card if key != "count"), key="text".__eq__):
        longer = [f"{n} {card.get(key)}".removesuffix(" None") for n, card in zip(names, kinds.values(), strict=True)]
        names = longer if len(set(longer)) > len(set(names)) else names
    if len(kinds) > 1:
        notes.understand("Different cards with one name are told apart:", listing(map(shown, names), 3))
    return zip(names, kinds.values(), strict=True)
