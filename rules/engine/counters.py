"""A game's counters as cells. One that counts `by` kinds has a cell for each, in a row."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from ludograph.boards.board import Attributes, as_node, describe_squares
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, under, unknown
from ludograph.rules.engine.records import Bounds, Secret
from ludograph.rules.engine.schema import CounterTable, PlayFile
from ludograph.rules.engine.words import players
from ludograph.rules.expressions import Scope, whole
from ludograph.rules.jit.image import SETTLED, varying
from ludograph.rules.jit.records import NONE
from ludograph.rules.language.terms import FLAG, NUMBER, PLAYER, TEXT, Word
from ludograph.rules.language.vocabulary import as_word
from ludograph.rules.schema import read_name


class Cell(NamedTuple):
    name: str
    kind: str | int | None
    table: CounterTable
    number: int  # among all the game's


class Counters:
    """`places` has the sites or squares by name, as rules hold them, and `noun` says which they are."""

    def __init__(self, file: PlayFile, parameters: Scope, noun: str, places: Mapping[Any, Any]) -> None:
        self._players, self._parameters, self.noun, self.places = file.rules.players, parameters, noun, places
        with under("counters"):
            limits.within(len(file.counters), limits.FIELDS, "counters")
            each_kind = ((name, kind, table) for name, table in file.counters.items() for kind in table.by or [None])
            self.cells = [Cell(*each, number) for number, each in enumerate(each_kind)]
            limits.within(len(self.cells), 3 * limits.FIELDS, "counters, with one for each of their kinds,")

    def of(self, *owners: str) -> list[Cell]:
        return [cell for cell in self.cells if cell.table.of in owners]

    def bounds(self) -> list[Bounds]:
        return [
            Bounds(least=table.min, most=table.max)
            if table.type == NUMBER
            else Bounds(least=0, most=limits.PLAY_NUMBER)
            for _, _, table, _ in self.cells
        ]

    def of_seat(self, seat: int) -> list[Any]:
        """At the start. Seat 0 has the game's."""
        own = "player" if seat else "game"
        return [self.first_value(cell, {}, seat) if cell.table.of == own else SETTLED for cell in self.cells]

    def first_value(self, cell: Cell, attributes: Attributes, seat: int = 0) -> Any:
        """A counter starts from its holder's attribute of the same name, where there is one."""
        with under("counters", cell.name, "start"):
            if cell.name not in attributes and "start" not in cell.table.model_fields_set and cell.table.type != NUMBER:
                return self.value(cell, None)
            written = self.of_kind(cell, attributes.get(cell.name, cell.table.start))
            if isinstance(written, list):
                if cell.table.of != "player" or len(written) < seat:
                    remedy = "only a player's counter takes a list, with a value for each seat"
                    raise LudographError(f"the list of starts does not fit; {remedy}.")
                written = self.of_kind(cell, written[seat - 1])
            return self.value(cell, written)

    def of_kind(self, cell: Cell, written: object) -> object:
        if not (isinstance(written, Mapping) and cell.table.by):
            return written
        for kind in written:
            if as_node(kind) not in cell.table.by:
                raise unknown("kind", kind, cell.table.by)
        return {as_node(kind): each for kind, each in written.items()}.get(cell.kind)  # type: ignore[arg-type]

    def value(self, cell: Cell, written: object) -> Any:
        """With its range. None is what a counter of its type is blank with."""
        table = cell.table
        if table.type == PLAYER:
            return varying(self.seat(0 if written in (None, "nobody") else written), 0, self._players)
        if table.type in (FLAG, TEXT):
            wanted, remedy = (bool, "true or false") if table.type == FLAG else (str, "text in quotes")
            if not isinstance(written, wanted | None):
                raise LudographError(f"the counter cannot start at {shown(written)}; write {remedy}.")
            return varying(written, 0, 1 if table.type == FLAG else None)
        if table.type != NUMBER:
            return varying(None if written in (None, "nowhere") else self.place(written), 0, None)
        if not table.min <= (number := whole(written or 0, self._parameters)) <= table.max:
            problem = f"the counter starts at {number}, outside {table.min} to {table.max}"
            raise LudographError(f"{problem}; change start, min or max.")
        return varying(number, table.min, table.max)

    def seat(self, written: object) -> int:
        """What belongs to a seat that is not in use is nobody's."""
        if type(written) is not int or written < 0:
            raise LudographError(f"the owner {shown(written)} is no seat; write its number, such as 1.")
        return written if written <= self._players else 0

    def place(self, written: object, purpose: str = "") -> Any:
        if (name := as_node(read_name(written, self._parameters))) not in self.places:
            known = describe_squares(self.places, name, self.noun)
            raise LudographError(f"there is no {self.noun} {name}{purpose}; {known}.")
        return self.places[name]

    def secrets(self, cells: list[tuple[int, Cell]], holder: object, owner: int = 0) -> Iterator[Secret]:
        """Of these cells, each with its offset from the holder, those that somebody cannot see."""
        for offset, (_, _, table, _) in cells:
            if any(not (table.viewers(owner) >> seat) & 1 for seat in range(1, self._players + 1)):
                spans = {NUMBER: (table.min, table.max), FLAG: (0, 1), PLAYER: (0, self._players)}
                least, most = spans.get(table.type, (0, len(self.places) - 1))
                among = NONE if table.type in spans else [*self.places.values()]
                yield Secret(
                    holder=holder, offset=offset, seen_by=table.viewers(owner), least=least, most=most, among=among
                )


def guarded(word: Word, table: CounterTable) -> Word:
    """The word for a counter, with the test that a player may see it."""
    if not table.hidden:
        return word
    if table.seen_by in ("owner", "others"):
        guard = as_word(players.may_see_own, fixed=(-1, 0) if table.seen_by == "owner" else (0, -1))
    else:
        guard = as_word(players.may_see, fixed=(table.viewers(0),))
    return replace(word, guard=guard, hidden=table.hidden)
