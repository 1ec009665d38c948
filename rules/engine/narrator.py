"""Telling a position in the designer's own names. Each kind of board adds what it has."""

from __future__ import annotations

from abc import ABC, abstractmethod
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ludograph.rules.engine.luck import source
from ludograph.rules.engine.moves import chosen
from ludograph.rules.engine.records import Action, Chance
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.jit.image import Reading
from ludograph.rules.language.terms import FLAG, TEXT, Type

if TYPE_CHECKING:
    from ludograph.boards.board import Graph


class Narrator(ABC):
    def __init__(self, book: Rulebook) -> None:
        self.book = book

    @abstractmethod
    def graph(self, now: Reading) -> Graph:
        """A new networkx graph of the board, with all that is on it."""

    def choices(self, now: Reading, action: Action, move: int) -> dict[str, Any]:
        types = action.chosen.items()
        return {name: self.name(now, of_type, chosen(move, place)) for place, (name, of_type) in enumerate(types)}

    def name(self, now: Reading, of_type: Type, number: int) -> Any:
        """Of a value as a move has it."""
        return now.decoded(number, {FLAG: bool, TEXT: str}.get(str(of_type), int))

    def outcomes(self, now: Reading) -> list[tuple[str, Fraction]]:
        """The name and weight of each, when chance decides."""
        chance = now.decoded(source(now.cells), Chance)
        if not (left := now(chance).left):
            return [(face.name, face.chance) for face in chance.faces]
        return [(face.name, Fraction(count)) for face, count in zip(chance.faces, left, strict=True) if count]

    def counter(self, now: Reading, name: str, value: int) -> Any:
        return value

    def counters(self, now: Reading) -> dict[str, Any]:
        """The game's, and each player's by seat."""
        table, *seats = (now(seat).counters for seat in self.book.state.seats)
        numbered = [(at, name, each.of) for at, (name, each) in enumerate(self.book.file.counters.items())]
        found = {name: self.counter(now, name, table[at]) for at, name, of in numbered if of == "game"}
        return found | {
            name: {seat: self.counter(now, name, values[at]) for seat, values in enumerate(seats, 1)}
            for at, name, of in numbered
            if of == "player"
        }

    def phase(self, now: Reading) -> str:
        return self.book.state.phases[now(self.book.state).phase].name
