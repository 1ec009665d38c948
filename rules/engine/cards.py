"""From a file's decks and zones to words and records. A game whose rules name none of them gets no records."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property, partial
from typing import Any, NamedTuple

import networkx as nx

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, under, unknown
from ludograph.rules.engine.columns import Columns
from ludograph.rules.engine.decks import DeckReader, Spots
from ludograph.rules.engine.lexicon import Lexicon
from ludograph.rules.engine.records import Back, Card, Kind, Zone
from ludograph.rules.engine.schema import CardTable, Hidable, PlayFile
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words import cards
from ludograph.rules.engine.zones import EVERYBODY
from ludograph.rules.expressions import Scope
from ludograph.rules.jit.image import Growing
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.terms import Type
from ludograph.rules.language.vocabulary import as_word

DRAWN = "drawn cards"  # which no file can call a zone
_BY_NAME = 'compare its name, as in card.name == "ace", or write card("ace") for that card'
_REMEDIES: dict[tuple[Type, str], str] = {
    ("zone", "as a condition"): "write len(...) > 0",
    ("zone", "as a number"): "write len(...)",
    ("card", "as a condition"): "compare it with nothing",
    ("card", "as a number"): "name one of its attributes",
    ("card", "as a text"): _BY_NAME,
    ("text", "as a card"): _BY_NAME,
    ("zone", "[]"): 'takes a card by its place, and a zone has no order; use draw(...), first(...) or ["its name"].',
    ("zone", "="): "is a zone, and cannot be set; use move or deal.",
}


class ZoneRow(NamedTuple):
    """The zones of one name: the game's, or one for each player or place."""

    name: str
    table: Hidable
    decks: set[str]  # whose cards they may hold


class Cards:
    """`blank` is a card with no keys, of the class that this kind of board has."""

    def __init__(self, file: PlayFile, lexicon: Lexicon, spots: Spots, parameters: Scope, blank: CardTable) -> None:
        self._file, self._lexicon = file, lexicon
        with under("zones"):
            limits.within(len(file.zones), limits.NAMED_ZONES, "zones")
        reader = DeckReader(lexicon.counters, spots, parameters)
        # Decks that are shuffled together have one back, and their cards are numbered together.
        together: nx.Graph[str] = nx.Graph()
        together.add_nodes_from(file.decks)
        for name, deck in file.decks.items():
            together.add_edges_from((name, self._deck(other, "decks", name, "holds")) for other in deck.holds)
        order = {name: at for at, name in enumerate(file.decks)}
        self._backs = [sorted(each, key=order.__getitem__) for each in nx.connected_components(together)]
        decks = (name for back in self._backs for name in back)
        self.printed = [card for name in decks for card in reader.cards(name, file.decks[name], blank)]
        holders = (card.attributes for card in self.printed)
        self.columns = Columns(lexicon, holders, {"card": (cards.card_value, None)}, types=reader.types)
        self.rows = list(self._rows())
        self._add_words()

    @cached_property
    def kinds(self) -> list[Kind]:
        with under("decks"):
            limits.within(len(self.printed), limits.KINDS_OF_CARD, "different cards")
        backs = {deck: back for decks in self._backs for back in [Back(kinds=[])] for deck in decks}
        for number, card in enumerate(self.printed):
            backs[card.deck].kinds.append(Kind(number=number, name=card.name, deck=card.deck, back=backs[card.deck]))
        return [kind for decks in self._backs for kind in backs[decks[0]].kinds]

    @cached_property
    def zones(self) -> dict[str, list[Zone]]:
        """By name, and then by holder from 1. The game's own come first."""
        self._check_size()
        found = {}
        for row in self.rows:
            own = [self._zone(row, holder) for holder in self._holders(row)]
            found[row.name] = own if row.table.of == "game" else [NONE, *own]
        return found

    @property
    def all_zones(self) -> list[Zone]:
        return [zone for row in self.zones.values() for zone in row if zone]

    @property
    def things(self) -> list[Card]:
        return [card for zone in self.all_zones for card in zone.by_kind if card]

    @property
    def most_in_a_zone(self) -> int:
        return max(map(self._capacity, self.rows))

    def lay_out(self, state: State, *, stacked: bool, secret: bool) -> None:
        """Once all rules are read. Only if they stack do decks have piles, and only with secrets is knowledge kept."""
        owned = [(name, deck) for name, deck in self._file.decks.items() if deck.of == "player"]
        takers = {other: name for name, deck in reversed(owned) for other in deck.holds}  # the first counts
        starts = defaultdict[str, list[tuple[int, int]]](list)
        for kind, card in zip(self.kinds, self.printed, strict=True):
            kind.values = self.columns.values(card.attributes, {})
            starts[card.deck].append((kind.number, card.table.count))
            own = self._discards(card.deck)
            kind.discards = own if not own[0] else [own[0], *self._discards(takers.get(card.deck, card.deck))[1:]]
        seats = (EVERYBODY, 2 ** (state.players + 1) - 1)  # the range of a set of them
        for row in self.rows:
            deck = self._file.decks.get(row.name)
            start, capacity, refills = starts[row.name], self._capacity(row), self._refills(row)
            for holder, zone in enumerate(self.zones[row.name]):
                if zone:
                    zone.refill = refills[holder if len(refills) > 1 else 0]
                    zone.puts_back = bool(deck and deck.put_back)
                    zone.starts = Growing([], capacity, (0, 1)) if stacked and deck else NONE
                    zone.known = Growing([], capacity, seats) if secret and zone.seen_by != EVERYBODY else NONE
                    zone.cards = Growing([], capacity)
                    fill(zone, [zone.by_kind[at] for at, count in start for _ in range(count)], known=True)
        state.zones, state.drawn = [*self.zones.values()], self._by_seat(DRAWN)
        state.hidden_zones = [zone for zone in self.all_zones if zone.known]

    def hides_cards(self) -> bool:
        """Whether a seat can be in doubt, even if it counts the cards and nothing is dealt to a deck or stacked."""
        shared = [row for row in self.rows if row.name not in self._file.decks or row.table.of != "game"]
        zones = [zone for row in shared for zone in self.zones[row.name] if zone]
        mixed = [[self.zones[name][0] for name in back if self._file.decks[name].of == "game"] for back in self._backs]
        return any(zone.seen_by != EVERYBODY for zone in zones) or any(
            sum(zone.seen_by != EVERYBODY for zone in each) > 1 for each in mixed
        )

    def _discards(self, deck: str) -> list[Zone]:
        return self._by_seat(deck if self._file.decks[deck].put_back else f"{deck}.discards")

    def _by_seat(self, name: str) -> list[Zone]:
        return self.zones[name] * (1 if len(self.zones[name]) > 1 else self._file.rules.players + 1)

    def _rows(self) -> Iterator[ZoneRow]:
        file, every = self._file, {*self._file.decks}
        back_of = {deck: back for back in map(set, self._backs) for deck in back}
        for name, deck in file.decks.items():
            yield ZoneRow(name, deck, back_of[name])
            yield ZoneRow(f"{name}.discards", Hidable(of=deck.of), back_of[name] if deck.holds else {name})
        for name, zone in file.zones.items():
            if zone.of not in ("game", "player", self._lexicon.counters.noun):
                raise unknown("holder", zone.of, ["game", "player", self._lexicon.counters.noun], ("zones", name, "of"))
            held = set[str]()
            for deck_name in zone.holds or ():
                if self._deck(deck_name, "zones", name, "holds") not in held:
                    held |= back_of[deck_name]
            yield ZoneRow(name, zone, every if zone.holds is None else held)
        is_owned = any(deck.of == "player" for deck in file.decks.values())
        yield ZoneRow(DRAWN, Hidable(of="player" if is_owned else "game"), every)

    def _deck(self, name: str, *path: str) -> str:
        if name not in self._file.decks:
            raise unknown("deck", name, self._file.decks, path)
        return name

    def _add_words(self) -> None:
        lexicon, file = self._lexicon, self._file
        by_name: defaultdict[str, dict[str, Callable[[], Card]]] = defaultdict(dict)
        for at, card in enumerate(self.printed):
            by_name[card.name][card.deck] = partial(self._in_its_deck, at)
        lexicon.vocabulary.named |= {"card": dict(by_name), "deck": file.decks}
        lexicon.vocabulary.hints |= _REMEDIES
        for number, (name, table, _) in enumerate(self.rows):
            owner = "" if table.of == "game" else table.of
            is_counter = any(cell.name == name for cell in lexicon.counters.of(table.of))
            if name in file.zones:
                lexicon.check_name("zone", name, [owner])
                if is_counter or name in file.decks:
                    raise LudographError(f"a counter or deck is also called {name}; rename one.", ("zones", name))
            if (name in file.zones or name in file.decks) and not (is_counter or lexicon.is_reserved(owner, name)):
                lexicon.known(owner)[name] = self.word(number)

    def word(self, row: int) -> Any:
        table = self.rows[row].table
        kernel: Any = {"game": cards.game_zone, "site": cards.site_zone}.get(table.of, cards.held_zone)
        return as_word(kernel, fixed=(row,), hidden=table.hidden, takes=() if table.of == "game" else (table.of,))

    def _in_its_deck(self, kind: int) -> Card:
        if self._file.decks[deck := self.printed[kind].deck].of == "game":
            return self.zones[deck][0].by_kind[kind]
        return self.zones[DRAWN][1].by_kind[kind]  # it serves to compare with

    def _holders(self, row: ZoneRow) -> range:
        counts = {"game": 1, "player": self._file.rules.players}
        return range(1, counts.get(row.table.of, len(self._lexicon.counters.places)) + 1)

    def _capacity(self, row: ZoneRow) -> int:
        return sum(self._copies[deck] for deck in row.decks)

    @cached_property
    def _copies(self) -> Counter[str]:
        """By deck, in the whole game."""
        found, sets = Counter[str](), {"game": 1, "player": self._file.rules.players}
        for card in self.printed:
            found[card.deck] += card.table.count * sets[self._file.decks[card.deck].of]
        return found

    def _check_size(self) -> None:
        with under("decks"):
            limits.within(len(self._file.decks), limits.NAMED_ZONES, "decks")
        kinds, zones = Counter(kind.deck for kind in self.kinds), [len(self._holders(row)) for row in self.rows]
        places = sum(n * kinds[deck] for n, row in zip(zones, self.rows, strict=True) for deck in row.decks)
        room = sum(n * self._capacity(row) for n, row in zip(zones, self.rows, strict=True))
        what, remedy = "that zones may hold, added up over all zones,", "say which decks each zone holds, or use fewer"
        with under("zones" if self._file.zones else "decks"):
            limits.within(sum(zones), limits.ZONES, "zones, with one for each player or place that has its own,")
            limits.within(places, limits.CARD_PLACES, f"cards {what}", remedy)
            limits.within(room, limits.CARD_ROOM, f"copies of cards {what}", remedy)
            limits.within(sum(zones) * len(self.kinds), limits.ZONES_BY_KINDS, "zones times different cards")

    def _zone(self, row: ZoneRow, holder: int) -> Zone:
        owner, seats = holder if row.table.of == "player" else 0, 2 ** (self._file.rules.players + 1) - 2
        viewers = row.table.viewers(owner)
        zone = Zone(name=row.name, holder=owner, seen_by=EVERYBODY if viewers & seats == seats else viewers & seats)
        zone.by_kind = [Card(kind=kind, zone=zone) if kind.deck in row.decks else NONE for kind in self.kinds]
        return zone

    def _refills(self, row: ZoneRow) -> list[Zone]:
        name = f"{row.name}.discards" if row.name in self._file.decks else getattr(row.table, "refill", None)
        if name is None:
            return [NONE]
        fitting = [each.name for each in self.rows[:-1] if each.table.of in ("game", row.table.of) and each is not row]
        if name not in fitting:
            raise unknown("zone to refill from:", name, fitting, ("zones", row.name, "refill"))
        return self.zones[name]


def fill(zone: Zone, cards: list[Card], *, known: bool) -> None:
    """Before play, as one pile."""
    zone.cards[:] = sorted(cards, key=lambda card: card.kind.number)
    if zone.starts:
        zone.starts[:] = [at == 0 for at in range(len(cards))]
    if zone.known:
        zone.known[:] = [EVERYBODY if known else 0] * len(cards)
