"""Bars, curves and heat maps, laid out for a page. Coordinates are percentages of a plot's width and height."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import ClassVar, NamedTuple

from ludograph.analysis.chain.chains import TransitionMatrix
from ludograph.analysis.result import Estimate, Result
from ludograph.design.answers.comparison import within_noise
from ludograph.design.answers.metric_patterns import is_share
from ludograph.design.views.text import curves
from ludograph.design.views.text.digits import write

Ticks = Sequence[tuple[float, str]]
_MOST_BARS, _MOST_RANKED, _MOST_DOTS, _MOST_LABELS = 40, 15, 60, 10
MOST_LINES = len(curves.COLORS) - 1
BLOCKS = "▁▂▃▄▅▆▇█"
_PALE, _STRONG, _DARK = (247, 244, 252), (171, 150, 217), (63, 0, 125)


class Bar(NamedTuple):
    name: str
    text: str
    left: float
    width: float
    whisker: tuple[float, float] | None
    look: str  # up, down or noise


@dataclass(frozen=True)
class Bars:
    kind: ClassVar[str] = "bars"
    title: str
    zero: float
    bars: Sequence[Bar]
    remark: str


class Dot(NamedTuple):
    x: float
    y: float
    low: float
    high: float
    text: str
    is_best: bool


class Line(NamedTuple):
    name: str
    color: str
    stretches: Sequence[str]  # a row with no value leaves a gap
    dots: Sequence[Dot]


@dataclass(frozen=True)
class Lines:
    kind: ClassVar[str] = "lines"
    title: str
    along: str
    x: Ticks
    y: Ticks
    lines: Sequence[Line]
    sketch: str = ""  # for a terminal


class Cell(NamedTuple):
    text: str
    color: str
    is_best: bool


@dataclass(frozen=True)
class Heat:
    kind: ClassVar[str] = "heat"
    title: str
    corner: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[Cell]]]


@dataclass(frozen=True)
class Matrix:
    kind: ClassVar[str] = "matrix"
    title: str
    size: int
    cells: Sequence[tuple[int, int, str, str]]  # row, column, colour and text
    ticks: Ticks


Plot = Bars | Lines | Heat | Matrix


class _Scale(NamedTuple):
    low: float
    high: float

    @classmethod
    def round_about(cls, numbers: Sequence[float | None], margin: float = 0) -> "_Scale":
        known = [number for number in numbers if number is not None] or [0]
        low, high = min(known), max(known)
        room = margin * (high - low) if high - low > 1e-9 * abs(high) else 0.1 * abs(high) or 1
        return cls(low - room, high + room)

    def at(self, number: float) -> float:
        return round(100 * (number - self.low) / (self.high - self.low), 2)

    def ticks(self, *, whole: bool = False) -> list[float]:
        step = max(curves.ticks(self.high - self.low)[1], whole)
        return [step * count for count in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]


def bars(title: str, changes: Sequence[tuple[str, str, Estimate]], *, simulated: bool) -> Bars:
    """From each row's name, metric and change."""
    drawn = [row for row in changes if row[2].value is not None][:_MOST_BARS]
    scale = _Scale.round_about([0, *(number for *_, change in drawn for number in change)])
    found = []
    for name, metric, change in drawn:
        value, low, high = change.mapped(scale.at)
        left, right = sorted([scale.at(0), value or 0])
        look = "noise" if within_noise(change) else "up" if (change.value or 0) > 0 else "down"
        whisker = (low, high) if simulated and low is not None and high is not None else None
        found.append(Bar(name, write(metric, change, change=True), left, round(right - left, 2), whisker, look))
    remarks = [f"These are the first {_MOST_BARS}."] if len(changes) > _MOST_BARS else []
    if simulated and any(bar.look == "noise" for bar in found):
        remarks.append("Grey changes are within noise.")
    return Bars(title, scale.at(0), found, " ".join(remarks))


def ranking(title: str, figures: Sequence[tuple[str, str, Estimate]], most: float) -> Bars:
    """From each row's name, metric and value. Rankings with the same `most` have the same scale."""
    scale = _Scale.round_about([0, most, *(figure.value for *_, figure in figures)])
    found = []
    for name, metric, figure in figures[:_MOST_RANKED]:
        left, right = sorted([scale.at(0), scale.at(figure.value or 0)])
        found.append(Bar(name, write(metric, figure), left, round(right - left, 2), None, "down"))
    remark = f"These are the first {_MOST_RANKED}." if len(figures) > _MOST_RANKED else ""
    return Bars(title, scale.at(0), found, remark)


def lines(
    title: str,
    along: str,
    steps: Sequence[str],
    metric: str,
    series: Mapping[str, Sequence[Estimate]],
    best: tuple[str, str] | None = None,
) -> Lines:
    """Each series has a figure for each step. `best` names a series and a step."""
    places, x = _places(steps)
    scale = _Scale.round_about([number for figures in series.values() for each in figures for number in each], 0.06)
    order = sorted(range(len(steps)), key=places.__getitem__)
    found, blocks = [], {}
    for (name, figures), color in zip(series.items(), curves.COLORS[2:] + curves.COLORS[1:2], strict=False):
        dots: list[Dot | None] = []
        for at in order:
            y, low, high = figures[at].mapped(lambda number: round(100 - scale.at(number), 2))
            text = f"{along}={steps[at]}: {write(metric, figures[at])}"
            dots.append(None if y is None else Dot(places[at], y, low or y, high or y, text, best == (name, steps[at])))
        runs = (run for known, run in groupby(dots, bool) if known)
        stretches = [" ".join(f"{dot.x},{dot.y}" for dot in run if dot) for run in runs]
        found.append(Line(name, color, stretches, [d for d in dots if d and (d.is_best or len(dots) <= _MOST_DOTS)]))
        blocks[name] = "".join(BLOCKS[min(7, max(0, int((100 - dot.y) * 0.08)))] if dot else " " for dot in dots)
    y_ticks = [(100 - scale.at(tick), _tick(tick, share=is_share(metric))) for tick in scale.ticks()]
    sketch = ""
    if 2 < len(steps) <= _MOST_DOTS:
        first, last = steps[order[0]], steps[order[-1]]
        names = {name: f"{name}: " if len(series) > 1 else "" for name in series}
        sketch = f"{title}: " + "; ".join(f"{names[name]}{first} {blocks[name]} {last}" for name in series)
    return Lines(title, along, x, y_ticks, found, sketch)


def lengths(names: Sequence[str], results: Sequence[Result], unit: str) -> list[Lines]:
    if not (chart := curves.chart(names, results)):
        return []
    found = [Line(line["name"], line["color"], [line["points"]], []) for line in chart["lines"]]
    return [Lines("How long a game lasts", f"length in {unit}", chart["x"], chart["y"], found)]


def heat(
    title: str, corner: str, metric: str, grid: Mapping[str, Mapping[str, Estimate]], best: tuple[str, str] | None
) -> Heat:
    scale = _Scale.round_about([each.value for row in grid.values() for each in row.values()])

    def cell(figure: Estimate, is_best: bool) -> Cell:
        color = "#fff" if figure.value is None else mixed(_PALE, _STRONG, scale.at(figure.value) / 100)
        return Cell(write(metric, figure, decimals=1, bounds=False), color, is_best)

    rows = [(name, [cell(each, best == (name, at)) for at, each in row.items()]) for name, row in grid.items()]
    return Heat(title, corner, list(next(iter(grid.values()))), rows)


def matrix(found: TransitionMatrix) -> Matrix:
    entries, labels = found.matrix.tocoo(), found.labels
    cells = [
        (row, column, mixed(_PALE, _DARK, chance**0.5), f"{labels[row]} to {labels[column]}: {chance:.1%}")
        for row, column, chance in zip(entries.row.tolist(), entries.col.tolist(), entries.data.tolist(), strict=True)
    ]
    marked = (int(tick) for tick in curves.ticks(max(len(labels), 6)) if tick < len(labels))
    ticks = [(round(100 * (at + 0.5) / len(labels), 2), labels[at][:6]) for at in marked]
    return Matrix("The transition matrix of one turn", len(labels), cells, ticks)


def mixed(first: Sequence[int], second: Sequence[int], part: float) -> str:
    """The colour that lies this part of the way from the first to the second."""
    part = min(part, 1)
    return "#{:02x}{:02x}{:02x}".format(*[round(a + (b - a) * part) for a, b in zip(first, second, strict=True)])


def _places(steps: Sequence[str]) -> tuple[list[float], Ticks]:
    """Numbers stand on their scale, and anything else at even distances."""
    if numbers := curves.as_numbers(steps):
        scale = _Scale.round_about(numbers, 0.02)
        ticks = scale.ticks(whole=all(number.is_integer() for number in numbers))
        return [*map(scale.at, numbers)], [(scale.at(tick), _tick(tick)) for tick in ticks]
    places = [round(100 * (at + 0.5) / len(steps), 2) for at in range(len(steps))]
    every = math.ceil(len(steps) / _MOST_LABELS)
    room = 60 * every // len(steps)
    words = [step if len(step) <= room else f"{step[: room - 1]}…" for step in steps]
    return places, list(zip(places, words, strict=True))[::every]


def _tick(number: float, *, share: bool = False) -> str:
    return f"{100 * number:.6g}%" if share else f"{number:,.8g}"
