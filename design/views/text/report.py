"""Sentences and tables of plain text, for the terminal and the page alike."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ludograph.analysis.result import Estimate
from ludograph.design.answers.comparison import within_noise
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.plots import Plot

Figures = Mapping[str, Estimate]


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    ranked: bool = False  # the first rows matter most, so a short form may stop after them
    best: int | None = None  # the row that no short form may leave out
    note: str = ""  # what its columns mean, where their headings cannot say it


class Section(NamedTuple):
    heading: str
    findings: list[str]
    warnings: list[str]
    tables: list[Table]
    plots: Sequence[Plot] = ()
    method: str = ""  # if it has one of its own


class Report(NamedTuple):
    title: str
    method: str
    sections: list[Section]
    notes: list[str]
    edits: Sequence[str] = ()  # of the base; the method names them too


class Listing(NamedTuple):
    """Metrics that make one table, of a result or of a comparison."""

    title: str
    labels: Mapping[str, str]  # by metric
    column: str = "Value"
    ranked: bool = False
    note: str = ""

    def of(self, figures: Figures) -> Table:
        rows = [[label, write(name, figures[name])] for name, label in self._rows(figures, figures)]
        return Table([self.title, self.column], rows, self.ranked, note=self.note)

    def compared(self, before: Figures, after: Figures, changes: Figures, *, simulated: bool) -> Table:
        rows = []
        for name, label in self._rows(changes, before, after):
            cells = [write(name, side.get(name, Estimate())) for side in (before, after)]
            rows.append([label, *cells, change_cell(name, changes, simulated=simulated)])
        return Table([self.title, "Base", "Variant", "Change"], rows, self.ranked, note=self.note)

    def _rows(self, sizes: Figures, *sides: Figures) -> list[tuple[str, str]]:
        if self.ranked:
            return list(ranked(sizes, self.labels).items())
        return [(name, label) for name, label in self.labels.items() if any(_has(side, name) for side in sides)]


def change_cell(metric: str, changes: Figures, *, simulated: bool) -> str:
    change = changes.get(metric, Estimate())
    if change.value is None:
        return ""
    doubt = " (too few games)" if None in change else " (noise)"
    return write(metric, change, change=True) + (doubt if simulated and change.value and within_noise(change) else "")


def ranked(figures: Figures, labels: Mapping[str, str]) -> dict[str, str]:
    present = (name for name in labels if _has(figures, name))
    return {name: labels[name] for name in sorted(present, key=lambda n: -round(abs(figures[n].value or 0), 12))}


def _has(figures: Figures, name: str) -> bool:
    return figures.get(name, Estimate()).value is not None
