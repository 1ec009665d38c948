"""What a printed board says of a place or an edge, line by line, and what the legend says of each line."""

from __future__ import annotations

import colorsys
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from PIL import ImageColor

from ludograph.boards.board import Attributes, as_node, is_number
from ludograph.boards.colors import color_or
from ludograph.boards.support.errors import listing
from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.prose.grammar import spoken
from ludograph.design.views.scene.colors import seat_color
from ludograph.design.views.scene.counters import OF_EDGES, OF_NODES
from ludograph.design.views.scene.facts import facts_of
from ludograph.rules.expressions import whole
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

_HUES = {15: "red", 48: "orange", 70: "yellow", 165: "green", 190: "teal", 255: "blue", 290: "purple", 340: "pink"}
_NO_RULES = {"edits", "variants", "about", "credits", "layout", "name"}


class Term(NamedTuple):
    """What lines of one `topic` mean. The legend explains each topic once, by the first such line."""

    topic: str
    meaning: str
    steps: Sequence[Step] = ()


class Line(NamedTuple):
    """It reads "lead: text". A rule that has no short form has no text, and becomes a note that holds its term."""

    text: str
    role: Literal["name", "label", "rule", "fact"]
    term: Term | None = None
    lead: str = ""
    color: str = ""  # of a seat that it is about

    def __str__(self) -> str:
        return ": ".join(filter(None, [self.lead, self.text]))


@dataclass
class Inscriptions:
    """By the scene's names for places and edges."""

    places: dict[str, list[Line]] = field(default_factory=dict)
    slots: dict[tuple[str, int], list[Line]] = field(default_factory=dict)
    edges: dict[str, list[Line]] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)  # on the board as a whole


def title(name: str, label: str, term: Term | None = None) -> list[Line]:
    if label.lower() == name.lower():
        return [Line(label, "name", term)]
    return [Line(name, "name", term), *([Line(label, "label")] if label else [])]


class Inscriber:
    """The lines that tracks and maps have alike: colours, attributes, and what counters start at."""

    def __init__(self, game: TrackGame | MapGame) -> None:
        self._game = game
        self._has_ornaments = False  # colours that mean nothing
        self._color_names: dict[str, str] = {}

    def colors(self, data: Attributes, noun: str, *, is_bare: bool) -> list[Line]:
        """A colour is named if a rule reads it, or if the place `is_bare` of all else that would tell it apart."""
        written = data.get("color") or ()
        colors = [*map(str, written if isinstance(written, list | tuple) else [written])]
        if not (colors and (is_bare or self._reads_color or not all(map(color_or, colors)))):
            self._has_ornaments |= bool(colors) and noun == "square"
            return []
        names = [*map(self._color_name, colors)]
        text = ", ".join(names)
        if names == colors:
            return [Line(text, "fact", Term(f"{noun} color", f"The {noun}'s colour."))]
        return [Line(text, "fact", Term(f"{noun} color {text}", f"The {noun}'s colour, which is {listing(colors)}."))]

    def facts(self, data: Attributes, noun: str, besides: Collection[str], of: Collection[str]) -> Iterator[Line]:
        """The designer's own attributes, and the counters that are `of` such a place."""
        counters = {name: table for name, table in self._game.file.counters.items() if table.of in of}
        family = OF_NODES if noun in OF_NODES else OF_EDGES
        others = {name for name, table in self._game.file.counters.items() if table.of in family}
        for name, value in data.items():
            if name not in besides and name not in others and value is not False and value is not None:
                yield from _attribute(name, value, noun)
        for name, table in counters.items():
            start = data.get(name, table.start if "start" in table.model_fields_set else None)
            by_kind = {as_node(kind): each for kind, each in start.items()} if isinstance(start, Mapping) else None
            for kind in table.by or [""]:
                value = start if by_kind is None else by_kind.get(kind)
                yield from self._counter(name, str(kind), table.holds, value, noun)

    def of_seat(self, seat: int, text: str, term: Term) -> Line:
        if seat > self._game.players:
            term = Term(f"{term.topic} unused", f"{term.meaning} Leave it out if that seat is not in the game.")
        return Line(text, "label", term, color=seat_color(seat))

    def _counter(self, name: str, kind: str, holds: str, value: Any, noun: str) -> Iterator[Line]:
        value = whole(value or 0, self._game.parameters) if holds == "number" else value
        is_square_zero = holds in ("square", "site") and value == 0 and value is not False
        if (value or is_square_zero) and value not in ("nobody", "nowhere"):
            said = f"{spoken(name)} {kind}".strip()
            term = Term(f"{noun} {name}", f"The {noun}'s \u201c{spoken(name)}\u201d as the game begins.")
            if value is True:
                term = term._replace(meaning=f"The {noun} has this mark as the game begins.")
            if holds == "player":
                yield self.of_seat(value, f"{said}: seat {value}", term)
            else:
                yield Line(said if value is True else f"{said} {value}", "fact", term)

    def _color_name(self, color: str) -> str:
        if color.isalpha() or not color_or(color):
            return color
        if color not in self._color_names:
            name = _likeness(color_or(color))
            alike = sum(each.rstrip(" 0123456789") == name for each in self._color_names.values())
            self._color_names[color] = f"{name} {alike + 1}" if alike else name
        return self._color_names[color]

    @cached_property
    def _reads_color(self) -> bool:
        board = self._game.board
        file = self._game.file.model_dump(exclude=_NO_RULES, warnings=False)
        return _mentions_color([file, *board.nodes.values(), *(edge.attributes for edge in board.edges)])


def _attribute(name: str, value: object, noun: str) -> Iterator[Line]:
    meaning = f"The {noun}'s \u201c{spoken(name)}\u201d."
    if value is True:
        yield Line(
            spoken(name), "fact", Term(f"{noun} {name}", f"Rules know this {noun} as \u201c{spoken(name)}\u201d.")
        )
        return
    if name == "text" and isinstance(value, str):  # the designer's own words, which speak for themselves
        yield from [Line(value, "fact")] if value.strip() else ()
        return
    if isinstance(value, list | tuple):
        meaning = f"{meaning[:-1]}, a list. Rules count its items from 0."
    elif is_number(value):
        meaning += " Where none is given, it is 0."
    for key, text in facts_of({name: value}):
        joint = ": " if isinstance(value, str) else " "
        yield Line(f"{spoken(key)}{joint}{text}", "fact", Term(f"{noun} {name}", meaning))


def only_number(all_attributes: Collection[Attributes], besides: Collection[str]) -> str:
    """The name of the one attribute that is a number, if there is just one."""
    names = {name for data in all_attributes for name, each in data.items() if is_number(each) and name not in besides}
    return names.pop() if len(names) == 1 else ""


def _mentions_color(value: object) -> bool:
    """In the text of a rule, or among the marks of `next`."""
    if isinstance(value, Mapping):
        marks = value.get("next")
        return (isinstance(marks, Mapping) and "color" in marks) or any(map(_mentions_color, value.values()))
    if isinstance(value, list | tuple):
        return any(map(_mentions_color, value))
    return isinstance(value, str) and "color" in value and bool(re.search(r"\bcolor\b", value))


def _likeness(color: str) -> str:
    """A name for #rrggbb.

    >>> _likeness("#c7e0f0"), _likeness("#400000"), _likeness("#808080")
    ('pale blue', 'dark red', 'grey')
    """
    red, green, blue = (part / 255 for part in ImageColor.getrgb(color)[:3])
    hue, light, _ = colorsys.rgb_to_hls(red, green, blue)
    is_grey = max(red, green, blue) - min(red, green, blue) < 0.1
    name = "grey" if is_grey else next((name for end, name in _HUES.items() if 360 * hue < end), "red")
    return f"pale {name}" if light > 0.75 else f"dark {name}" if light < 0.25 else name
