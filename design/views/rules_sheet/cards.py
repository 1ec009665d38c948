"""Decks and zones, how their cards are handled, and what each card says."""

from collections.abc import Iterator, Sequence
from typing import Any

from ludograph.boards.support.errors import counted
from ludograph.design.views.prose.blocks import Block, Section, Step, Table
from ludograph.design.views.prose.grammar import capital, deck_named, series, spoken
from ludograph.design.views.rules_sheet.reading import AnyReading, TrackReading
from ludograph.design.views.rules_sheet.setting_up import who_sees
from ludograph.design.views.rules_sheet.wording import grouped, joined, own_words, rule, value_named
from ludograph.rules.engine.decks import Printed
from ludograph.rules.engine.schema import DeckTable
from ludograph.rules.engine.words import cards as card_words
from ludograph.rules.schema import read_name

Row = tuple[int, tuple[tuple[str, str], ...]]  # copies, and attributes

_NO_RULE = "Other rules say what it is for."
_FACE_UP = (
    "A card that is drawn, turned up or played lies face up until the action, the move or that part of the turn is "
    "over. Then discard it, unless a rule has put it elsewhere. A card that is dealt is not turned up."
)
_FEW = 9  # cards that only have attributes are listed among the others, if they are fewer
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
    rows = {row.name: row.decks for row in game.book.cards.rows} if game.book else {}
    for name, zone in game.file.zones.items():
        holders = "for the whole game" if zone.of == "game" else f"for each {zone.of}"
        held = [deck for deck in game.file.decks if deck in rows[name]]
        of_decks = f" of {series(map(deck_named, held))}" if 0 < len(held) < len(game.file.decks) else ""
        text = joined(
            f"A place for cards{of_decks}, one {holders}. It starts empty.",
            "Its cards lie face up." if zone.seen_by == "all" else who_sees(zone, "its cards"),
            zone.refill and f"When it is empty and a card is needed, shuffle {_pile(game, zone.refill)} into it.",
        )
        yield Step(text, lead=f"{capital(spoken(name))}.")


def _pile(game: AnyReading, name: str) -> str:
    if (deck := name.removesuffix(".discards")) not in game.file.decks:
        return f"the cards of the {spoken(name)}"
    return deck_named(deck) if deck == name else f"the discards of {deck_named(deck)}"


def handling(game: AnyReading) -> Iterator[Step]:
    """Where decks are zones. A deck that serves as a die does needs less said."""
    if not (game.book and game.book.state.zones):
        return
    has_draws = isinstance(game, TrackReading) and any(effect.draw for effect in game.effects.values())
    text = joined(
        (isinstance(game, TrackReading) or game.uses(card_words.draw, card_words.play)) and _FACE_UP,
        "Each deck has its own discards, face up.",
        "Cards that lie together have no order, and one that is drawn or dealt from them is taken at random.",
        "Anybody may count the cards in any place.",
        has_draws and "Before a square draws from an empty deck, discard the cards that still lie turned up.",
    )
    yield Step(text, lead="Handling cards.")


def decks(game: AnyReading) -> Iterator[Section]:
    for name, deck in game.file.decks.items():
        cards = cards_of(game, name)
        said = {card.name: card_steps(game, card) for card in cards}
        plain = [card for card in cards if not (said[card.name] or card.table.text)]
        if not any(card.shown for card in plain) or len(plain) < min(len(cards), _FEW):
            plain = []
        tabled = {card.name for card in plain}
        told = [card for card in cards if card.name not in tabled]
        rows = _rows(game, plain)
        blocks: list[Block] = [_drawing(game, deck), *(card_rule(game, card, said[card.name]) for card in told)]
        blocks += [_table(rows)] if rows else []
        listed = [*(card.name for card in told), *(name for names in rows.values() for name in names)]
        if listed != [*said] and game.heeds_order_of("card"):
            order = f"that of the {deck.each}s" if deck.each in ("site", "square") else ", ".join(map(spoken, said))
            blocks.append(f"Where a rule takes the first of these cards, or each in turn, their order is {order}.")
        yield Section(capital(deck_named(name)), blocks)


def _drawing(game: AnyReading, deck: DeckTable) -> str:
    is_zone = game.book and game.book.state.zones
    whose = "its owner's discards" if deck.of == "player" else "its discards"
    if deck.put_back:
        text = f"A card that is drawn from it{', or discarded,' if is_zone else ''} is shuffled back in at once."
    elif is_zone:
        text = f"When a card is needed and the deck is empty, shuffle {whose} to make a new one."
    else:
        text = "Discard each card that is drawn. When the deck is empty, shuffle all its cards to make a new one."
    others = series(map(deck_named, deck.holds))
    return joined(
        deck.each and f"Each of its cards stands for a {deck.each}.",
        text,
        others and f"Cards of {others} may be shuffled into it, and have the same back.",
        others and deck.of == "player" and "When a player discards one of those, it goes to their own discards.",
    )


def card_steps(game: AnyReading, card: Printed) -> list[Step]:
    return game.speaker.order(card.table, on="card")


def card_rule(game: AnyReading, card: Printed, steps: Sequence[Step]) -> Step:
    facts = "; ".join(
        spoken(key) if card.shown[key] is True else f"{spoken(key)}: {value}"
        for key, value in _facts(game, card).items()
    )
    text = joined(
        facts and f"({facts}).",
        own_words(card.table.text),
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
        return " \u2013 ".join(places) if key == "bridge" else series(places)

    facts = {key: named(key, value) for key, value in card.shown.items()}
    return {key: value for key, value in facts.items() if key not in _PLACES or value != card.name}


def _rows(game: AnyReading, cards: Sequence[Printed]) -> dict[Row, list[str]]:
    """The names of the cards that have the same copies and attributes."""
    return grouped((card.name, (card.table.count, tuple(_facts(game, card).items()))) for card in cards)


def _table(rows: dict[Row, list[str]]) -> Table:
    keys = [*dict.fromkeys(key for _, facts in rows for key, _ in facts)]
    cells = [
        [", ".join(map(spoken, names)), str(count), *(dict.fromkeys(keys, "") | dict(facts)).values()]
        for (count, facts), names in rows.items()
    ]
    return Table(["Cards", "Copies of each", *(capital(spoken(key)) for key in keys)], cells)
