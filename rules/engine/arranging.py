"""Starting from a position that the user has set up. It changes the first values of a rulebook's records."""

import hashlib
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, counted, shown, unknown
from ludograph.rules.engine.cards import DRAWN, fill
from ludograph.rules.engine.counters import Cell
from ludograph.rules.engine.records import Card, Pawn, Zone
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.words.players import eliminate
from ludograph.rules.jit.image import Varying
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.terms import PLAYER

Holder = Callable[[str, Any], tuple[list[Any], list[Cell]]]  # the values of a place or bridge, and what they count


@dataclass(frozen=True)
class Arrangement:
    """The keywords of `Game.start`. It counts as an edit written in Python."""

    parts: Mapping[str, Any]

    def __str__(self) -> str:
        return f"python position {hashlib.sha256(repr(self.parts).encode()).hexdigest()[:8]}"

    def table(self, key: str) -> Mapping[Any, Any]:
        return as_table(key, self.parts.get(key, {}))


def as_table(what: str, written: object) -> Mapping[Any, Any]:
    if not isinstance(written, Mapping):
        raise LudographError(f"cannot read {shown(written)} for {what}; pass a dict.")
    return written


def instead(old: Any, value: Any) -> Any:
    """Another first value, with the same range."""
    return old._replace(value=value) if isinstance(old, Varying) else value


def arrange(book: Rulebook, arrangement: Arrangement, put_pawn: Callable[[Pawn, Any], None], holder: Holder) -> None:
    state, parts = book.state, arrangement.parts
    book.is_arranged, state.set_up = True, NONE
    if "seat" in parts:
        state.seat = instead(state.seat, check_seat(book, parts["seat"]))
    if "phase" in parts:
        if parts["phase"] not in (names := list(book.file.phases)):
            raise unknown("phase", parts["phase"], names)
        state.phase = instead(state.phase, names.index(parts["phase"]))
    if (out := parts.get("out", ())) and not book.routines.uses(eliminate):
        raise LudographError("no rule of this game eliminates a player; leave out that keyword.")
    book.out_at_start = [check_seat(book, seat) for seat in (out if isinstance(out, list | tuple) else [out])]
    for seat, places in arrangement.table("pawns").items():
        pawns, names = state.seats[check_seat(book, seat)].pawns or [], places if isinstance(places, list) else [places]
        if len(names) != len(pawns):
            raise LudographError(f"seat {seat} has {counted(len(pawns), 'pawn')}, not {len(names)}; give each a place.")
        found = sorted((book.lexicon.counters.place(name) for name in names), key=lambda at: getattr(at, "number", at))
        for pawn, place in zip(pawns, found, strict=True):
            put_pawn(pawn, place)
    for name, written in arrangement.table("counters").items():
        _set_counter(book, name, written, holder)
    if arrangement.table("cards"):
        _lay_cards(book, arrangement.table("cards"))


def check_seat(book: Rulebook, seat: Any) -> int:
    limits.check_range("the seat", seat if seat is not None else 0, 1, book.state.players)
    return int(seat)


def _set_counter(book: Rulebook, name: str, written: object, holder: Holder) -> None:
    counters = book.lexicon.counters
    if name not in book.file.counters:
        raise unknown("counter", name, book.file.counters)
    of = book.file.counters[name].of
    for key, value in {0: written}.items() if of == "game" else as_table(name, written).items():
        if of in ("game", "player"):
            values, cells = book.state.seats[key and check_seat(book, key)].counters, counters.cells
        else:
            values, cells = holder(of, key)
        for at, cell in enumerate(cells):
            if cell.name == name:
                values[at] = _counted(book, cell, value)


def _counted(book: Rulebook, cell: Cell, written: Any) -> Any:
    counters = book.lexicon.counters
    try:
        value = counters.of_kind(cell, as_table("its kinds", written) if isinstance(written, list) else written)
        return counters.value(cell, check_seat(book, value) if cell.table.type == PLAYER and value else value)
    except LudographError as error:
        raise LudographError(f"for {cell.name}, {error.message}") from None


def _lay_cards(book: Rulebook, written: Mapping[str, Any]) -> None:
    """They come out of their decks. If a deck is given, what else is left of it is discarded."""
    cards = book.cards
    if not book.state.zones:
        raise LudographError("no rule of this game moves cards between zones; leave cards out.")
    given = dict(_zones_given(book, written))
    left = {id(zone): Counter(card.kind for card in zone.cards) for zone in cards.all_zones}
    laid: dict[int, list[Card]] = {}
    for key, (zone, names) in given.items():
        laid[key] = [_take(book, zone, name, left) for name in names]
    for zone in cards.all_zones:
        rest = [*left[id(zone)].elements()]
        if id(zone) in given and zone.refill and rest:
            laid.setdefault(id(zone.refill), []).extend(zone.refill.by_kind[kind.number] for kind in rest)
        elif rest:
            laid.setdefault(id(zone), []).extend(zone.by_kind[kind.number] for kind in rest)
    for zone in cards.all_zones:
        fill(zone, laid.get(id(zone), []), known=False)


def _zones_given(book: Rulebook, written: Mapping[str, Any]) -> Iterator[tuple[int, tuple[Zone, list[str]]]]:
    rows = {row.name: row.table.of for row in book.cards.rows if row.name != DRAWN}
    for name, contents in written.items():
        if name not in rows:
            raise unknown("zone", name, rows)
        for holder, names in {0: contents}.items() if rows[name] == "game" else as_table(name, contents).items():
            if rows[name] != "game":
                place = check_seat(book, holder) if rows[name] == "player" else book.lexicon.counters.place(holder)
                holder = getattr(place, "number", place)
            if not isinstance(names, list | tuple):
                raise LudographError(f"cannot read {shown(names)} for {name}; pass a list of the cards' names.")
            yield id(zone := book.cards.zones[name][holder]), (zone, list(names))


def _take(book: Rulebook, zone: Zone, name: str, left: Mapping[int, Counter[Any]]) -> Card:
    fitting = [card for card in zone.by_kind if card and card.kind.name == name]
    if not fitting:
        raise unknown(f"card for {zone.name}:", name, (card.kind.name for card in zone.by_kind if card))
    for card in sorted(fitting, key=lambda card: card.kind.deck != zone.name):
        for deck in filter(None, book.cards.zones[card.kind.deck]):
            if left[id(deck)][card.kind] and (deck.holder in (0, zone.holder) or not zone.holder):
                left[id(deck)][card.kind] -= 1
                return card
    raise LudographError(f"the game has too few copies of the card {name}; lay out fewer.")
