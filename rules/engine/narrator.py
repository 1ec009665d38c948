"""Telling a position in the designer's own names. Each kind of board adds what it has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, cast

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
from ludograph.rules.language.terms import FLAG, TEXT, Type

if TYPE_CHECKING:
    from ludograph.boards.board import Graph


class Narrator(ABC):
    """A `viewer` is a seat, to whom what it cannot see is None. 0 sees all."""

    def __init__(self, book: Rulebook) -> None:
        self.book, self._state = book, book.state

    @abstractmethod
    def board(self, now: Reading, viewer: int) -> Graph:
        """A new networkx graph of the board, with all that is on it."""

    @abstractmethod
    def place(self, now: Reading, value: int) -> Any:
        """The name of the site or square that a counter holds."""

    @abstractmethod
    def parts(self) -> Parts:
        """Those that moves can take."""

    def graph(self, now: Reading, viewer: int) -> Graph:
        graph, state = self.board(now, viewer), self._state
        graph.graph["counters"] = self._counters(now, viewer)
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

    def counted(self, now: Reading, cells: Iterable[tuple[Cell, int]], viewer: int, owner: int = 0) -> dict[str, Any]:
        """Counters by name, from their cells and what those hold."""
        found: dict[str, Any] = {}
        for (name, kind, table, _), value in cells:
            if viewer and not sees(table.viewers(owner), viewer):
                found[name] = None
                continue
            shown = self.place(now, value) if table.type in ("site", "square") else self.name(now, table.type, value)
            found[name] = {**found.get(name, {}), kind: shown} if table.by else shown
        return found

    def phase(self, now: Reading) -> str:
        return self._state.phases[now(self._state).phase].name

    def _counters(self, now: Reading, viewer: int) -> dict[str, Any]:
        """The game's, and each player's by seat."""

        def of_seat(seat: int, values: Sequence[int]) -> dict[str, Any]:
            cells = self.book.lexicon.counters.of("player" if seat else "game")
            return self.counted(now, ((cell, values[cell.number]) for cell in cells), viewer, seat)

        table, *seats = (of_seat(at, now(seat).counters) for at, seat in enumerate(self._state.seats))
        return table | {name: {seat: own[name] for seat, own in enumerate(seats, 1)} for name in seats[0]}

    def _zones(self, now: Reading, viewer: int) -> Iterable[dict[str, Any]]:
        for name, of, holder, zone in self._held:
            cards, is_seen = now(zone).cards, not viewer or sees(zone.seen_by, viewer)
            known = [] if is_seen else now(zone).known
            yield {
                "name": name,
                "of": of,
                "holder": holder,
                "seen_by": [seat for seat in self._state.all_players if sees(zone.seen_by, seat)],
                "cards": [
                    [card.kind.deck, card.kind.name]
                    if is_seen or (known and sees(known[at], viewer))
                    else [card.kind.back.kinds[0].deck, None]
                    for at, card in enumerate(cards)
                ],
            }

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
