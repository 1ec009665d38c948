"""A position of a track game in the designer's names, and as a networkx graph."""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ludograph.boards.board import Attributes, Node
from ludograph.rules.engine import agenda
from ludograph.rules.engine.moves import chosen
from ludograph.rules.engine.narrator import Lying, Narrator, Viewer
from ludograph.rules.engine.parts import Parts
from ludograph.rules.engine.records import Action, Face, Route
from ludograph.rules.jit.image import Reading
from ludograph.rules.language.terms import Type
from ludograph.rules.track.lowering import LoweredTrack
from ludograph.rules.track.meeting import is_open
from ludograph.rules.track.parts import parts_of
from ludograph.rules.track.walking import ways_for

if TYPE_CHECKING:
    from ludograph.boards.board import Graph

_NO_THROW = Face(double=False, card="")


class TrackNarrator(Narrator):
    def __init__(self, lowered: LoweredTrack) -> None:
        super().__init__(lowered.book)
        self._lowered, self._board, self._cells = lowered, lowered.board, lowered.columns.cells

    def parts(self) -> Parts:
        return parts_of(self._lowered)

    def choices(self, now: Reading, action: Action, move: int) -> dict[str, Any]:
        """Of two ways to one end, it says which."""
        if action is not self._state.actions[0]:
            return super().choices(now, action, move)
        pawn = self._state.seats[now(self._state).seat].pawns[chosen(move, 0)]
        ways = now.decoded(ways_for(now.cells, now.address(pawn)), list[list[Route]])
        ends, number = [self._ends(now, way) for way in ways], chosen(move, 1)
        found: dict[str, Any] = {"pawn": (self._square(now(pawn).place), ends[number])}
        if ends.count(ends[number]) > 1:
            found["way"] = "via " + ", ".join(str(self._square(each)) for each in ways[number][0].passed[:-1])
        return found

    def name(self, now: Reading, of_type: Type, number: int) -> Any:
        return self._square(number) if of_type == "square" else super().name(now, of_type, number)

    def outcomes(self, now: Reading) -> list[tuple[str, Fraction]]:
        if now(self._state).step != agenda.FORK:
            return super().outcomes(now)
        routes = self._open(now, now.decoded(now(self._state).subject, list[Route]))
        return [(f"go to {self._square(route.end)}" if route.end else "stay", route.chance) for route in routes]

    def place(self, now: Reading, value: int) -> Any:
        return self._square(value)

    def board(self, now: Reading, viewer: Viewer) -> Graph:
        graph, throw = self._board.graph.copy(), now(self._state).throw or _NO_THROW
        pawns, counters = self.pawns(now), self.nodes(now, viewer)
        for node, data in graph.nodes.items():
            data["pawns"] = [seat for seat, squares in pawns.items() for each in squares if each == node]
            data |= counters.get(node, {})
        facts = {name: getattr(throw, name) for name in ("roll", "double", "card", "high", "low")}
        graph.graph |= {"pawns": pawns, "throw": facts}
        if self.book.file.phases:
            graph.graph["phase"] = self.phase(now)
        return graph

    def nodes(self, now: Reading, viewer: Viewer) -> dict[Node, Attributes]:
        return {
            square.name: self.counted(now, zip(self._cells, now(square).values, strict=False), viewer)
            for square in (self._state.squares[1:] if self._cells else ())
        }

    def pawns(self, now: Reading) -> dict[int, list[Node]]:
        places = {at: [now(pawn).place for pawn in seat.pawns] for at, seat in enumerate(self._state.seats[1:], 1)}
        return {seat: [self._square(place) for place in own if place] for seat, own in places.items()}

    def zones(self, now: Reading, viewer: Viewer) -> list[Lying]:
        """A deck that is no zone comes last, as a pile of backs."""
        found = super().zones(now, viewer)
        for pile in self._lowered.piles:
            count = sum(now(pile).left) or sum(card.count for card in self.book.file.decks[pile.deck].cards.values())
            found.append(Lying(pile.deck, "game", None, (), {(pile.deck, None): count}, is_zone=False))
        return found

    def _square(self, number: int) -> Any:
        return self._board.names[number - 1] if number else None

    def _open(self, now: Reading, way: list[Route]) -> list[Route]:
        return [route for route in way if is_open(now.cells, now.address(route))]

    def _ends(self, now: Reading, way: list[Route]) -> Any:
        ends = list(dict.fromkeys(self._square(route.end) for route in self._open(now, way) if route.end))
        return ends[0] if len(ends) == 1 else " or ".join(map(str, ends))
