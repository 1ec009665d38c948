"""Counters as they are shown: in full as rows of a panel, and in short as badges on the board."""

from collections.abc import Callable, Collection, Mapping
from typing import Any

from ludograph.boards.board import Attributes
from ludograph.boards.colors import color_or
from ludograph.design.views.scene.colors import seat_color
from ludograph.design.views.scene.naming import seat_name

Chip = tuple[str, str]  # a text, and its colour or ""
Row = tuple[str, list[Chip]]  # a name, and its value or one for each kind

OF_NODES, OF_EDGES = ("site", "slot", "square"), ("bridge", "lane")
_HIDDEN = "?"


def plain_row(name: str, value: object) -> Row:
    return name, [(str(value), "")]


class Counters:
    """Those that a file declares. `hides(name, owner)` says whether a value is None for being hidden."""

    def __init__(self, tables: Mapping[str, Any], hides: Callable[[str, int], bool] = lambda *_: False) -> None:
        self.of: dict[str, str] = {name: table.of for name, table in tables.items()}
        self._holds = {name: table.holds for name, table in tables.items()}
        self._hides = hides
        numbers = {name for name, holds in self._holds.items() if holds == "number"}
        self._flags = {name for name in numbers if (tables[name].min, tables[name].max) == (0, 1)}
        self._flags |= {name for name, holds in self._holds.items() if holds == "flag"}
        # The first counter of a whole place that holds a player says whose it is.
        self._owner = next((name for name in self._named(("site", "square")) if self._holds[name] == "player"), None)
        self._letters: dict[str, str] = {}
        for family in (OF_NODES, OF_EDGES):
            names = [name for name in self._named(family) if name != self._owner]
            amounts = [name for name in names if name in numbers - self._flags]
            self._letters |= {name: "" if amounts == [name] else _initials(name, names) for name in names}

    def row(self, name: str, value: Any, owner: int = 0) -> Row:
        if value is None and self._hides(name, owner):
            return plain_row(name, _HIDDEN)
        if not isinstance(value, Mapping):
            return name, [self._chip(name, value)]
        labels = {kind: kind if isinstance(kind, str) else f"{kind}:" for kind in value}  # "0 4" would read as 4
        return name, [(f"{labels[at]} {self._chip(name, each)[0]}", color_or(str(at))) for at, each in value.items()]

    def rows(self, data: Attributes, of: Collection[str]) -> list[Row]:
        return [self.row(name, data[name]) for name in self._named(of) if name in data]

    def owner(self, data: Attributes) -> int:
        seat = data.get(self._owner) if self._owner else 0
        return seat if isinstance(seat, int) else 0

    def badges(self, data: Attributes, of: Collection[str], color: str = "") -> list[Chip]:
        """One for each value that is not zero: "3", or "H3" and "T2" for houses and trees, or "M" for a flag."""
        found = []
        for name in (name for name in self._named(of) if name in data and name != self._owner):
            letters, holds = self._letters[name], self._holds[name]
            kinds = data[name] if isinstance(data[name], Mapping) else {"": data[name]}
            for kind, value in kinds.items():
                if (value is None) if holds in OF_NODES else (value in (0, "")):
                    continue
                tint = color_or(str(kind))
                start = letters if tint else letters + str(kind)[:2]
                if holds == "player" and isinstance(value, int):
                    found.append((start, seat_color(value)))
                elif name in self._flags and value == 1:
                    found.append((start, tint or color))
                else:
                    found.append((f"{start}{_HIDDEN if value is None else value}", tint or color))
        return found

    def key(self) -> list[tuple[str, str]]:
        """What stands for each counter of a place, and its name."""
        marked = self._flags | {name for name, holds in self._holds.items() if holds == "player"}
        badges = [(letters if name in marked else f"{letters}n", name) for name, letters in self._letters.items()]
        return [("", self._owner), *badges] if self._owner else badges

    def _named(self, of: Collection[str]) -> list[str]:
        return [name for name, place in self.of.items() if place in of]

    def _chip(self, name: str, value: Any) -> Chip:
        holds = self._holds.get(name)
        if value is None:
            return "nowhere", ""
        if holds == "flag":
            return "yes" if value else "no", ""
        if holds == "player" and isinstance(value, int):
            return seat_name(value), seat_color(value)
        return str(value), ""


def _initials(name: str, names: Collection[str]) -> str:
    """The shortest start that tells it from the others."""
    starts = (name[:length] for length in range(1, len(name)))
    return next((each for each in starts if sum(other.startswith(each) for other in names) == 1), name).capitalize()
