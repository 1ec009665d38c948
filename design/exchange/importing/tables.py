"""The one model of a table. Every form of file becomes rows of text, under columns that have roles."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ludograph.boards.support.errors import LudographError, shown
from ludograph.boards.support.shell import command_line
from ludograph.design.exchange.importing import cells, titles

ENDS = ("from", "to", "bottom", "top")
KEYS = ("square", "site", "card")
_WAYS = {"forward": 1, "forwards": 1, "back": -1, "backward": -1, "backwards": -1}


@dataclass
class Column:
    title: str  # as the file has it
    meaning: str  # the same, unless --columns says otherwise
    role: str  # "attribute" if it has no other; "slides" if it names only a kind of slide; "" if it is left out
    slope: int = 0  # 1 for ladders and -1 for snakes
    noun: str = ""
    at: int = 0
    given: bool = False  # whether --columns names it

    def option(self, meaning: str) -> str:
        return command_line("--columns", f"{self.title}={meaning}")

    def either(self, problem: str, meanings: dict[str, str]) -> LudographError:
        """It can be read in two ways. `meanings` says when each is the right one."""
        return LudographError(f"{problem}; add {', or '.join(f'{self.option(a)} {b}' for a, b in meanings.items())}.")


@dataclass(slots=True, eq=False)
class Row:
    place: str  # as an error starts: "board.csv:7"
    name: str  # as a sentence calls it: "line 7"
    cells: list[str]

    def __getitem__(self, column: Column) -> str:
        return self.cells[column.at] if column.at < len(self.cells) else ""

    def __str__(self) -> str:
        return f"{self.name} ({shown(' '.join(self.filled))})"

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def holding(self, *cells: str) -> "Row":
        return Row(self.place, self.name, list(cells))

    def error(self, message: str) -> LudographError:
        return LudographError(message, place=self.place)

    def clash(self, other: "Row", problem: str) -> LudographError:
        names = re.sub(r"line (\d+) and line", r"lines \1 and", f"{other.name} and {self.name}")
        return self.error(f"{names if self.name != other.name else f'two entries in {self.name}'} both {problem}.")

    @contextmanager
    def blamed(self) -> Iterator[None]:
        """For the errors that are raised inside."""
        try:
            yield
        except LudographError as error:
            raise LudographError(error.message, place=error.place or self.place) from None


class Sheet(NamedTuple):
    rows: list[Row]
    name: str = ""
    separator: str = ""
    hidden: bool = False


@dataclass
class Table:
    """Either links, with two ends, or places or cards, with a key that names each."""

    columns: list[Column]
    rows: list[Row] = field(default_factory=list)
    sheet: Sheet = field(default_factory=lambda: Sheet([]))
    slope: int = 0  # from a heading
    deck: str = ""  # if it has cards

    def having(self, *roles: str) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    @property
    def of_links(self) -> bool:
        return not self.having(*KEYS)

    @property
    def keys(self) -> list[Column]:
        """The columns that no row can do without."""
        return self.having(*KEYS) or sorted(self.having(*ENDS, "pair"), key=lambda c: c.role in ("to", "top"))

    @cached_property
    def numbered(self) -> bool:
        return cells.mostly(cells.is_numeric, self.texts(*self.keys), or_half=True)

    def texts(self, *columns: Column) -> list[str]:
        return [row[column] for column in columns for row in self.rows if row[column]]

    def has_numbers(self, column: Column) -> bool:
        return cells.mostly(cells.is_number, self.texts(column))

    def types_in(self, row: Row) -> list[str]:
        return ["".join(titles.words_of(row[column])) for column in self.having("type")]

    def slope_in(self, row: Row, *columns: Column) -> int:
        said = [titles.slope_of(row[each]) or _WAYS.get(row[each].casefold(), 0) for each in self.having("type")]
        return next(filter(None, [*said, *(column.slope for column in columns), self.slope]), 0)


def recast(role: str, *columns: Column) -> None:
    for column in columns:
        column.role = role


class Meanings:
    """The option --columns: `Von=from,Nach=to` gives titles a meaning, and `from,to` stands for a header row."""

    def __init__(self, option: str) -> None:
        parts = [part.rpartition("=") for part in option.split(",")] if option.strip() else []
        self.header = [meaning.strip() for _, equals, meaning in parts if not equals]
        self._given = {cells.folded(cells.clean(title)): meaning.strip() for title, equals, meaning in parts if equals}
        self.unused = {cells.folded(cells.clean(title)): title.strip() for title, equals, _ in parts if equals}
        if self.header and self._given:
            raise LudographError(f"--columns {shown(option)} mixes two forms; write Von=from,Nach=to or from,to.")

    def column(self, title: str, at: int = 0) -> Column:
        self.unused.pop(key := cells.folded(title) if self._given else "", None)
        meaning = self._given.get(key, title)
        return Column(title, meaning, *titles.read(meaning[:100]), at, key in self._given or bool(self.header))

    def table(self, header: Sequence[str], rows: Sequence[Row] = ()) -> Table:
        return Table([self.column(title, at) for at, title in enumerate(header)], list(rows))
