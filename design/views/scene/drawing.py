"""A drawing as a list of shapes and words, which matplotlib and Typst each only put on the page."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from ludograph.design.views.scene.colors import ink_on
from ludograph.design.views.scene.counters import Chip
from ludograph.design.views.scene.look import INK, Pen, rounded_box
from ludograph.design.views.scene.look import path as flat

Box = tuple[float, float, float, float]  # left, top, right and bottom
GROUND, ROADS, PLACES, SLIDES, PIECES, WORDS, PAWNS, BADGES = range(1, 9)  # the levels, from the lowest
_LETTER_WIDTH, _BOLD_WIDTH = 0.56, 0.64  # of its height


class Shape(NamedTuple):
    """Points are complex numbers. `name` says what it is part of: "places", "edges" or "figures"."""

    points: Sequence[complex]
    level: float
    fill: str = ""
    stroke: str = ""
    width: float = 0
    dashes: tuple[float, ...] = ()
    is_closed: bool = False
    name: str = ""

    @property
    def box(self) -> Box:
        xs, ys, rim = [at.real for at in self.points], [at.imag for at in self.points], self.width / 2
        return min(xs) - rim, min(ys) - rim, max(xs) + rim, max(ys) + rim

    def moved(self, shift: complex, scale: float = 1) -> "Shape":
        points, dashes = [scale * at + shift for at in self.points], tuple(scale * each for each in self.dashes)
        return self._replace(points=points, width=scale * self.width, dashes=dashes)


class Words(NamedTuple):
    """`at` is their middle, or that of their left side. A `halo` keeps them readable where an edge passes under."""

    text: str
    at: complex
    height: float  # the size of the type
    width: float
    level: float = WORDS
    color: str = INK
    is_bold: bool = False
    is_left: bool = False
    halo: str = ""

    @property
    def box(self) -> Box:
        left, half = self.at.real - (0 if self.is_left else self.width / 2), 0.58 * self.height
        return left, self.at.imag - half, left + self.width, self.at.imag + half

    def moved(self, shift: complex, scale: float = 1) -> "Words":
        return self._replace(at=scale * self.at + shift, height=scale * self.height, width=scale * self.width)


Mark = Shape | Words


def points_of(path: Sequence[float]) -> list[complex]:
    return [complex(x, y) for x, y in zip(path[::2], path[1::2], strict=True)]


def around(boxes: Iterable[Sequence[float]], margin: float = 0) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts) - margin, min(tops) - margin, max(rights) + margin, max(bottoms) + margin


class Brushes:
    """What `Brushes` in marks.js is to a page."""

    def __init__(self) -> None:
        self.marks: list[Mark] = []

    def paint(self, paths: Iterable[Sequence[float]], pen: Pen, level: float, at: complex = 0, size: float = 1) -> None:
        """The paths are measured in `size`, from `at`."""
        fill, stroke, dashes = pen.get("fill") or "", pen.get("stroke", ""), tuple(pen.get("dashes", ()))
        look = (fill, stroke, pen.get("width", 0), dashes, pen.get("closed", bool(fill)), pen.get("name", ""))
        for each in paths:
            self.marks.append(Shape([at + size * point for point in points_of(each)], level, *look))

    def write(self, text: str, at: complex, height: float, width: float, level: float, **look: Any) -> None:
        """It shrinks to fit its width."""
        if text:
            is_bold, is_left = bool(look.get("bold")), bool(look.get("left"))
            widest = (_BOLD_WIDTH if is_bold else _LETTER_WIDTH) * max(map(len, text.split("\n")))
            color, halo = look.get("color", INK), look.get("halo", "")
            height = min(height, width / widest)
            self.marks.append(Words(text, at, height, height * widest, level, color, is_bold, is_left, halo))

    def figure(self, parts: Sequence[Mapping[str, Any]], color: str, at: complex, size: float, level: float) -> None:
        """A pawn or a piece."""
        for number, part in enumerate(parts):
            own = {"fill": color, "name": "figures"} if part.get("fill") == "seat" else {}
            pen = {**part, **own, "width": size * part.get("width", 0), "closed": True}
            self.paint([part["outline"]], pen, level + number / 1000, at, size)

    def badges(self, chips: Sequence[Chip], at: complex, height: float, level: float) -> None:
        """A row with its middle `at` a point."""
        widths = [height * min(8, max(1, 0.4 + 0.5 * len(text))) for text, _ in chips]
        left = -sum(widths) / 2
        for (text, color), width in zip(chips, widths, strict=True):
            fill, box = color or "#ffffff", rounded_box((left, -height / 2, left + width, height / 2), height / 4)
            self.paint([flat(box, 2)], {"fill": fill, "stroke": INK, "width": height / 18}, level, at)
            self.write(text, at + left + width / 2, 0.75 * height, width, level + 0.001, color=ink_on(fill), bold=True)
            left += width
