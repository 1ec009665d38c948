"""What an import says about its reading, and where in the file a thing stands."""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ludograph.boards.support.errors import LudographError, listing, shown


class Row(NamedTuple):
    place: str  # as an error starts: "board.csv:7"
    name: str  # as a sentence calls it: "line 7"
    cells: list[str]

    def cell(self, at: int) -> str:
        return self.cells[at] if at < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def __str__(self) -> str:
        return f"{self.name} ({shown(' '.join(self.filled))})"


@contextmanager
def at(row: Row) -> Iterator[None]:
    """Errors raised inside are about this row."""
    try:
        yield
    except LudographError as error:
        error.place = error.place or row.place
        raise


def both(first: Row, second: Row) -> str:
    if first.name.startswith("line ") and first.name != second.name:
        return f"lines {first.name.removeprefix('line ')} and {second.name.removeprefix('line ')}"
    return f"two entries in {first.name}" if first.name == second.name else f"{first.name} and {second.name}"


class Notes:
    """Remarks with the same words are gathered into one sentence."""

    def __init__(self) -> None:
        self._remarks: tuple[defaultdict[str, dict[str, None]], ...] = (defaultdict(dict), defaultdict(dict))

    def understand(self, words: str, *things: object) -> None:
        self._remarks[0][words].update(dict.fromkeys(map(str, things)))

    def leave_out(self, words: str, *things: object) -> None:
        self._remarks[1][words].update(dict.fromkeys(map(str, things)))

    def sentences(self) -> list[tuple[str, ...]]:
        """What was understood, and what was left out."""
        return [
            tuple(f"{words}: {listing(things, 12)}." if things else words for words, things in remarks.items())
            for remarks in self._remarks
        ]
