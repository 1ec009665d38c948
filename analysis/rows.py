"""Answers as flat rows, for pandas or a spreadsheet."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, Literal, NamedTuple

from ludograph.boards.support.errors import LudographError, shown

Row = dict[str, Any]
Listed = Callable[[Iterable[Any]], Iterable[Any]]


class Sheet(NamedTuple):
    """Rows whose columns are known before any of them is made. They can be read only once."""

    columns: Sequence[str]
    rows: Iterable[Row]  # a row may lack some columns, and have keys that are none
    size: int

    @classmethod
    def of(cls, columns: Sequence[str], rows: Iterable[Row]) -> "Sheet":
        listed = list(rows)
        return cls(columns, listed, len(listed))

    def after(self, about: Row) -> "Sheet":
        """With these cells at the start of every row."""
        return Sheet([*dict.fromkeys([*about, *self.columns])], (about | row for row in self.rows), self.size)


def stacked(sheets: Sequence[Sheet]) -> Sheet:
    """One below another. A column that the earlier ones lack stays beside its neighbour: win.3 follows win.2."""
    columns: list[str] = []
    for own in dict.fromkeys(tuple(sheet.columns) for sheet in sheets):
        at = 0
        for column in own:
            if column not in columns:
                columns.insert(at, column)
            at = columns.index(column) + 1
    return Sheet(columns, chain.from_iterable(sheet.rows for sheet in sheets), sum(sheet.size for sheet in sheets))


class HasRows(ABC):
    """An answer that `--json` and `--csv` can write."""

    def rows(self, each: Literal["game"] | None = None) -> list[Row]:
        """Flat dicts with the same keys, in which None is undefined. `each="game"` gives one for each game played."""
        if each not in (None, "game"):
            raise LudographError(f'there is no row for each {shown(each)}; pass each="game", or leave it out.')
        sheet = self.game_sheet() if each else self.sheet()
        return [{column: row.get(column) for column in sheet.columns} for row in sheet.rows]

    @abstractmethod
    def to_dict(self) -> dict[str, Any]: ...

    def json_pieces(self) -> Iterator[str]:
        """`to_dict()` as a line of JSON, a little at a time."""
        yield from _json_pieces(self.document(iter))
        yield "\n"

    def document(self, listed: Listed) -> dict[str, Any]:
        """As `to_dict()`, but with what `listed` makes of the items of each long list."""
        return self.to_dict()

    @abstractmethod
    def sheet(self) -> Sheet:
        """The usual rows. Their last column is `format`."""

    def game_sheet(self) -> Sheet:
        """A row for each game. The games are played again as the rows are read."""
        raise LudographError('this answer keeps no games; leave out each="game", or simulate the game.')


def _json_pieces(value: object) -> Iterator[str]:
    if isinstance(value, Iterator):
        yield "["
        for at, item in enumerate(value):
            yield ", " if at else ""
            yield from _json_pieces(item)
        yield "]"
        return
    try:
        yield json.dumps(value, allow_nan=False)
    except TypeError:  # there is an iterator somewhere in it
        if not isinstance(value, dict):
            raise
        for at, (key, item) in enumerate(value.items()):
            yield (", " if at else "{") + f"{json.dumps(key)}: "
            yield from _json_pieces(item)
        yield "}"
