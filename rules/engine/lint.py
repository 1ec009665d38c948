"""What the rules of a track or a map say that is most likely a slip."""

import difflib
from collections import Counter
from collections.abc import Collection, Iterable, Iterator

from ludograph.boards.board import Attributes
from ludograph.boards.support.errors import listing, shown
from ludograph.rules.engine.columns import Columns
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.schema import PlayFile
from ludograph.rules.engine.words.cards import play
from ludograph.rules.language.terms import NUMBER, TEXT, Group, Values, parts

_NO_TEXTS = ("site", "square", "action", "own action", "ending", "die")  # no rule has their names as values


def of_definitions(book: Rulebook) -> Iterator[str]:
    if unused := book.unused_definitions:
        yield f"No rule uses {listing(unused)} of [define], so nothing there has been checked."


def of_counters(book: Rulebook, columns: Columns) -> Iterator[str]:
    """One that no rule changes is meant to start from the board, which may have another name for it."""
    setters = set(book.lexicon.vocabulary.setters.values())
    changed = {word.fixed[-1:] for word in book.routines.words if word in setters}
    unread = sorted(name for name in columns.given - columns.in_rules - {"bridge"} if columns.types[name] == NUMBER)
    for name, cell in columns.counters.items():
        if name in columns.in_rules - columns.given and (cell.number,) not in changed and not cell.table.by:
            hint = f" If that is its {listing(unread, 4)}, which no rule reads, call it {name}." if unread else ""
            yield f"No {cell.table.of} has the {name} that the rules read, so it is the same for all.{hint}"


def of_cards(book: Rulebook, drawn: Collection[str | None] = ()) -> Iterator[str]:
    """The board itself draws from these decks."""
    file, cards = book.file, book.cards
    named = {each.value.kind.deck for each in book.routines.constants if each.type == "card" and each.value}
    named |= {row.name for at, row in enumerate(cards.rows) if cards.word(at) in book.routines.words}
    named |= {zone.refill.partition(".")[0] for zone in file.zones.values() if zone.refill}
    yield from (f"Nothing draws from the deck {deck}." for deck in file.decks if deck not in {*named, *drawn})
    yield from (f"No rule uses the zone {zone}." for zone in file.zones if zone not in named)
    idle = [card.name for card in cards.printed if card.table.count and card.table.do and card.deck not in drawn]
    if idle and book.state.zones and not book.routines.uses(play):
        yield f"No rule has play(card), so the do of {listing(idle, 4)} is never carried out."
    yield from misspelt_keys(file, cards.columns.in_rules)
    for picking, asking in dict.fromkeys(each for rule in book.routines.cut for each in rule.given_away):
        yield (
            f"The answer to {shown(picking.text)} still has a name at {shown(asking.text)}, so it lies face up."
            " To keep it secret, read it from its hidden zone or counter instead."
        )


def misspelt_keys(file: PlayFile, read: Collection[str] = ()) -> Iterator[str]:
    """A card's attribute that no rule reads may have been meant as one of its keys, or as one that rules do read."""
    for deck_name, deck in file.decks.items():
        for name, card in deck.cards.items():
            unread = {*(card.model_extra or ())}.difference(read)
            for key, word in near_misses(unread, [*type(card).model_fields, *sorted(read)], cutoff=0.8):
                yield f"The card {name} of {deck_name} has {key!r}, which no rule reads. Did you mean {word!r}?"


def near_misses(keys: Iterable[str], meaningful: list[str], cutoff: float = 0.85) -> Iterator[tuple[str, str]]:
    for key in sorted(set(keys).difference(meaningful)):
        swapped = [word for word in meaningful if sorted(word) == sorted(key.lower())]
        for word in swapped or difflib.get_close_matches(key.lower(), meaningful, n=1, cutoff=cutoff):
            yield key, word


def of_texts(book: Rulebook, tables: Iterable[Attributes], holders: str) -> Iterator[str]:
    """Text in the rules that is nowhere else in the game. `tables` has the attributes of the board's `holders`."""
    file = book.file
    written = Counter(each.value for each in {each for each in book.routines.constants if each.type == TEXT})
    values = [value for table in (*tables, *(card.shown for card in book.cards.printed)) for value in table.values()]
    values += [each for counter in file.counters.values() for each in (counter.by, counter.start)]
    known = {
        each
        for value in values
        for each in (value if isinstance(value, list | tuple) else [value])
        if isinstance(each, str)
    }
    known |= {name for key, names in book.lexicon.vocabulary.named.items() if key not in _NO_TEXTS for name in names}
    chosen = (of_type for action in book.state.actions for of_type in action.chosen.values())
    if TEXT in (*chosen, *(counter.type for counter in file.counters.values())):  # rules can then bring in their own
        known |= {text for text, count in written.items() if count > 1}
        listings = tuple(rule for rule in book.routines.rules if isinstance(rule.body, Values))
        known |= {
            getattr(item, "value", "") for each in parts(listings) if isinstance(each, Group) for item in each.items
        }
    if strange := sorted(written.keys() - known - {""}):
        yield f"The rules look for {listing(map(shown, strange))}, which no {holders} has."
