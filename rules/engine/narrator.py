"""Telling a position in the designer's own names. Each kind of board adds what it has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from ludograph.boards.board import Attributes, Node
from ludograph.rules.engine import agenda, luck
from ludograph.rules.engine.cards import DRAWN
from ludograph.rules.engine.counters import Cell
from ludograph.rules.engine.imagining import sees
from ludograph.rules.engine.moves import chosen
from ludograph.rules.engine.parts import Parts
from ludograph.rules.engine.records import Action, Card, Chance, Zone
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.engine.zones import first_to_pick
from ludograph.rules.jit.image import Reading
from ludograph.rules.language.terms import FLAG, NUMBER, TEXT, Call, Type, parts

if TYPE_CHECKING:
    from ludograph.boards.board import Graph

Viewer = int | None  # a seat; 0 is an onlooker, who sees what all seats see, and None sees everything
CardName = tuple[str, str | None]  # its deck and its name; a back has no name


class Lying(NamedTuple):
    """The cards of a zone, as far as a viewer knows them."""

    name: str
    of: str
    holder: Any
    seen_by: tuple[int, ...]
    cards: dict[CardName, int]
    is_seen: bool = False
    is_zone: bool = True  # or else a deck that serves as dice do


class Way(NamedTuple):
    """A bridge that a move chooses, or its lane in one layer."""

    source: Node
    target: Node
    number: int
    layer: int | None


class Arc(NamedTuple):
    """One direction of a lane that is open, between two slots."""

    source: Node
    target: Node
    key: int
    data: Attributes


class Narrator(ABC):
    """What a `viewer` cannot see is None."""

    def __init__(self, book: Rulebook) -> None:
        self.book, self._state = book, book.state

    @abstractmethod
    def board(self, now: Reading, viewer: Viewer) -> Graph:
        """A new networkx graph of the board, with all that is on it."""

    @abstractmethod
    def place(self, now: Reading, value: int) -> Any:
        """The name of the site or square that a counter holds."""

    @abstractmethod
    def parts(self) -> Parts:
        """Those that moves can take."""

    @abstractmethod
    def nodes(self, now: Reading, viewer: Viewer) -> Mapping[Node, Attributes]:
        """The slots, or the squares' counters. They are shared among positions, so they must not be changed."""

    @abstractmethod
    def pawns(self, now: Reading) -> dict[int, list[Node]]:
        """Where they stand, by seat."""

    def arcs(self, now: Reading, viewer: Viewer) -> Sequence[Arc]:
        """The very same list, for as long as play leaves them alone."""
        return ()

    def merged(self, now: Reading) -> dict[Node, Node]:
        """For each slot that is gone, the one that it has become."""
        return {}

    def supplies(self, now: Reading) -> dict[int, Any]:
        """By seat, and then by kind or else by layer."""
        return {}

    def may_see(self, viewer: Viewer, seats: int) -> bool:
        """`seats` has a bit for each that does."""
        return viewer is None or all(sees(seats, seat) for seat in ([viewer] if viewer else self._state.all_players))

    def graph(self, now: Reading, viewer: Viewer) -> Graph:
        graph, state = self.board(now, viewer), self._state
        graph.graph["counters"] = self.counters(now, viewer)
        if state.zones:
            graph.graph |= {"zones": list(self._zones(now, viewer)), "cards": self._cards}
        if out := now(state).out:
            graph.graph["out"] = [seat for seat in state.all_players if sees(out << 1, seat)]
        if state.action_points:
            graph.graph["points_left"] = now(state).points
        return graph

    def choices(self, now: Reading, action: Action, move: int) -> dict[str, Any]:
        types = action.chosen.items()
        return {name: self.name(now, of_type, chosen(move, place)) for place, (name, of_type) in enumerate(types)}

    def thing(self, now: Reading, of_type: Type, number: int) -> Any:
        """Like `name`, but a card comes with its deck, and a bridge or a lane is a `Way`."""
        card = self._state.things[number] if of_type == "card" else None
        return (card.kind.deck, card.kind.name) if isinstance(card, Card) else self.name(now, of_type, number)

    def zones_chosen(self, action: Action, move: int) -> str:
        """Where the cards of a move lie, which tells apart two moves that are otherwise alike."""
        things = (
            self._state.things[chosen(move, at)] for at, each in enumerate(action.chosen.values()) if each == "card"
        )
        return " and ".join(self._zone_names[id(card.zone)] for card in things if isinstance(card, Card))

    def name(self, now: Reading, of_type: Type, number: int) -> Any:
        """Of a value as a move has it."""
        if of_type == "card":
            card = self._state.things[number]
            return card.kind.name if isinstance(card, Card) else None
        return now.decoded(number, {FLAG: bool, TEXT: str}.get(str(of_type), int))

    def outcomes(self, now: Reading) -> list[tuple[str, Fraction]]:
        """The name and weight of each, when chance decides."""
        if now(self._state).step == agenda.DEAL:
            zone, weights = now(self._state).subject, now.decoded(luck.weights(now.cells), list[int])
            cards = now(now.decoded(zone, Zone)).cards[first_to_pick(now.cells, cast(Zone, zone)) :]
            return [(f"card {card.kind.name}", Fraction(n)) for card, n in zip(cards, weights, strict=False) if n]
        chance = now.decoded(luck.source(now.cells), Chance)
        if not (left := now(chance).left):
            return [(face.name, face.chance) for face in chance.faces]
        return [(face.name, Fraction(count)) for face, count in zip(chance.faces, left, strict=True) if count]

    def counted(
        self, now: Reading, cells: Iterable[tuple[Cell, int]], viewer: Viewer, owner: int = 0
    ) -> dict[str, Any]:
        """Counters by name, from their cells and what those hold."""
        found: dict[str, Any] = {}
        for (name, kind, table, _), value in cells:
            if not self.may_see(viewer, table.viewers(owner)):
                found[name] = None
                continue
            shown = self.place(now, value) if table.type in ("site", "square") else self.name(now, table.type, value)
            found[name] = {**found.get(name, {}), kind: shown} if table.by else shown
        return found

    def phase(self, now: Reading) -> str:
        return self._state.phases[now(self._state).phase].name

    def counters(self, now: Reading, viewer: Viewer) -> dict[str, Any]:
        """The game's, and each player's by seat."""

        def of_seat(seat: int, values: Sequence[int]) -> dict[str, Any]:
            cells = self.book.lexicon.counters.of("player" if seat else "game")
            return self.counted(now, ((cell, values[cell.number]) for cell in cells), viewer, seat)

        table, *seats = (of_seat(at, now(seat).counters) for at, seat in enumerate(self._state.seats))
        return table | {name: {seat: own[name] for seat, own in enumerate(seats, 1)} for name in seats[0]}

    def _zones(self, now: Reading, viewer: Viewer) -> Iterable[dict[str, Any]]:
        for name, of, holder, zone in self._held:
            cards = [*map(list, self._cards_in(now, zone, viewer))]
            yield {"name": name, "of": of, "holder": holder, "seen_by": [*self._seers(zone)], "cards": cards}

    def zones(self, now: Reading, viewer: Viewer) -> list[Lying]:
        """By number. So are their cards, since the order in which those lie would tell of the unseen ones."""
        found, order = [], self.card_numbers
        for name, of, holder, zone in self._held if self._state.zones else ():
            counts = sorted(Counter(self._cards_in(now, zone, viewer)).items(), key=lambda each: order[each[0]])
            found.append(Lying(name, of, holder, self._seers(zone), dict(counts), self.may_see(viewer, zone.seen_by)))
        return found

    def _seers(self, zone: Zone) -> tuple[int, ...]:
        return tuple(seat for seat in self._state.all_players if sees(zone.seen_by, seat))

    def _cards_in(self, now: Reading, zone: Zone, viewer: Viewer) -> list[CardName]:
        """An onlooker has bit 0, which an open move sets. That each seat knows a card may itself be a secret."""
        kinds = [card.kind for card in now(zone).cards]
        if viewer is None or self.may_see(viewer, zone.seen_by):
            return [(kind.deck, kind.name) for kind in kinds]
        return [
            (kind.deck, kind.name)
            if sees(seats, viewer) and self.may_see(viewer, seats)
            else (self.backs[kind.deck], None)
            for kind, seats in zip(kinds, now(zone).known or [0] * len(kinds), strict=True)
        ]

    @cached_property
    def notes(self) -> set[str]:
        """The game's numbers that rules only ever set, and never add to."""
        calls = [each for each in parts(tuple(self.book.routines.rules)) if isinstance(each, Call)]
        reads = {put: read for read, put in self.book.lexicon.vocabulary.setters.items()}
        added_to = {call.word.fixed for call in calls if call.word in reads and reads[call.word] in parts(call)}
        cells = (cell for cell in self.book.lexicon.counters.of("game") if cell.table.type == NUMBER)
        return {cell.name for cell in cells if not cell.table.by and (cell.number,) not in added_to}

    @cached_property
    def backs(self) -> dict[str, str]:
        """For each deck, the one that stands for all whose cards look alike face down."""
        kinds = self.book.cards.kinds if self._state.zones else ()
        return {deck: deck for deck in self.book.file.decks} | {kind.deck: kind.back.kinds[0].deck for kind in kinds}

    @cached_property
    def card_numbers(self) -> dict[CardName, int]:
        """The backs come last."""
        faces: list[CardName] = [(card.deck, card.name) for card in self.book.cards.printed]
        return {card: number for number, card in enumerate([*faces, *((deck, None) for deck in self.book.file.decks)])}

    @cached_property
    def zone_numbers(self) -> dict[Zone, int]:
        return {zone: number for number, (*_, zone) in enumerate(self._held)}

    @cached_property
    def _held(self) -> list[tuple[str, str, Any, Zone]]:
        """Each zone, with its name, the kind of its holder and the holder."""
        cards = self.book.cards
        holders: dict[str, Any] = {"game": [None], "player": self._state.all_players}
        return [
            ("drawn" if name == DRAWN else name, table.of, holder, zone)
            for name, table, _ in cards.rows
            for holder, zone in zip(
                holders.get(table.of, self.book.lexicon.counters.places), filter(None, cards.zones[name]), strict=True
            )
        ]

    @cached_property
    def _zone_names(self) -> dict[int, str]:
        return {id(zone): name if holder is None else f"{name} {holder}" for name, _, holder, zone in self._held}

    @property
    def _cards(self) -> dict[str, dict[str, dict[str, Any]]]:
        decks: dict[str, dict[str, dict[str, Any]]] = {name: {} for name in self.book.file.decks}
        for card in self.book.cards.printed:
            decks[card.deck][card.name] = {"count": card.table.count, "text": card.table.text, **card.shown}
        return decks
