"""Answers in the terminal. Everything is printed as plain text, so a name that looks like markup stays a name."""

import re
import sys
import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from ludograph.analysis.result import Result
from ludograph.analysis.settings import Progress
from ludograph.design.answers.balance import Balance
from ludograph.design.answers.check import Check
from ludograph.design.answers.comparison import Comparison
from ludograph.design.views.text import balance_report, check_report
from ludograph.design.views.text.plots import BLOCKS, Heat, Lines, Plot
from ludograph.design.views.text.report import Report, Section, Table
from ludograph.design.views.text.result_report import report
from ludograph.rules.game import Game

GAMES = "games (Ctrl-C reports what is done)"
_RANKED_ROWS = 20
_HEAT_COLUMNS = 9
_NAME_WIDTH = 16  # the least that a table's first column is squeezed to
_QUIET_SECONDS = 1.5
_STAND_INS = {"±": "+/-", **dict(zip(BLOCKS, "__..--^^", strict=True))}  # for a terminal that lacks these signs


def say(text: str = "", style: str = "", *, stderr: bool = False) -> None:
    Console(stderr=stderr).print(_text(text, style), soft_wrap=True)


def show(subject: Result | Comparison) -> None:
    show_report(report(subject))


def show_report(found: Report) -> None:
    say(found.title, "bold")
    say(found.method, "dim")
    _show_sections(found.sections, found.notes)


def show_balance(found: Balance) -> None:
    whole = balance_report.report(found)
    say(whole.title, "bold")
    say(whole.method, "dim")
    _show_sections(whole.sections[:1], ())
    for number, finding in enumerate(found.findings, 1):
        say()
        say(f"{number}. {finding.headline}", "bold cyan")
        say(f"   {finding.evidence}")
        if finding.command:
            say(f"   {finding.command}", "dim")
    _show_sections([each for each in whole.sections[1:] if each.tables], whole.notes)


def _show_sections(sections: Sequence[Section], notes: Sequence[str]) -> None:
    for section in sections:
        say()
        if section.heading:
            say(section.heading, "bold cyan")
        if section.method:
            say(section.method, "dim")
        for sentence in section.findings:
            say(sentence, "bold")
        for warning in section.warnings:
            say(f"Warning: {warning}", "yellow")
        for plot in section.plots:
            _show_plot(plot)
        for table in section.tables:
            _show_table(table)
    if notes:
        say()
    for note in notes:
        say(f"Note: {note}", "dim")


def show_games(games: Mapping[str, Game]) -> None:
    for name, game in games.items():
        say(f"{name}: {game.file.about}", "bold")
        for variant, table in game.file.variants.items():
            say(f"  @{variant}: {table.about}")


def show_check(found: Check) -> None:
    say(check_report.summary(found), "bold")
    for remark in found.remarks:
        say(remark)
    for warning in found.warnings:
        say(f"Warning: {warning}", "yellow")
    if not found.warnings:
        say(found.all_clear)


@contextmanager
def progress_bar(counting: str = GAMES) -> Iterator[Progress]:
    """A bar on standard error, which appears once a run has proved to be long.

    A stage that counts something else, such as the positions of one variant, has a bar of its own while it lasts.
    """
    with ExitStack() as stack:
        bar, whole, tasks = None, counting, dict[str, Any]()
        first_call: float | None = None

        def update(done: int, expected: int, counting: str = whole) -> None:
            nonlocal bar, first_call
            first_call = first_call or time.monotonic()
            if bar is None and time.monotonic() - first_call > _QUIET_SECONDS:
                from rich.progress import Progress as Bar

                bar = stack.enter_context(Bar(console=Console(stderr=True), redirect_stdout=False))
            if bar is not None:
                for past in tasks.keys() - {whole, counting}:
                    bar.remove_task(tasks.pop(past))
                if counting not in tasks:
                    tasks[counting] = bar.add_task("")
                bar.update(tasks[counting], description=f"{done:,} {counting}", completed=done, total=expected)

        yield update


def _show_plot(plot: Plot) -> None:
    """Bars say nothing that their table does not, and a matrix needs a page."""
    if isinstance(plot, Lines) and plot.sketch:
        say()
        say(plot.sketch)
    elif isinstance(plot, Heat) and len(plot.columns) <= _HEAT_COLUMNS:
        say()
        say(plot.title)
        rows = [[name, *(cell.text + ("*" if cell.is_best else "") for cell in cells)] for name, cells in plot.rows]
        _show_table(Table([plot.corner, *plot.columns], rows))


def _show_table(table: Table) -> None:
    shown = table.rows[:_RANKED_ROWS] if table.ranked else table.rows
    console, gap = Console(), 1 if len(table.header) > 5 else 2
    # Names and titles may wrap between words, but a figure is never torn from its interval.
    widths = [
        max(map(cell_len, [*title.split(), *cells, ""])) for title, *cells in zip(table.header, *shown, strict=True)
    ]
    for columns in _side_by_side(widths, console.width - min(widths[0], _NAME_WIDTH), gap):
        drawn = RichTable(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, gap - 1, 0, 0))
        drawn.add_column(_text(table.header[0]), overflow="fold")
        spare = console.width - widths[0] - sum(gap + max(widths[at], cell_len(table.header[at])) for at in columns)
        for at in columns:
            width = widths[at] if spare < 0 and widths[at] < console.width - _NAME_WIDTH else None
            drawn.add_column(_text(table.header[at]), justify="right", overflow="fold", width=width)
        for row in shown:
            drawn.add_row(*(_text(row[at]) for at in (0, *columns)))
        say()
        console.print(drawn)
    if len(shown) < len(table.rows):
        say(f"... and {len(table.rows) - len(shown):,} more; --json has them all.", "dim")


def _side_by_side(widths: Sequence[int], room: int, gap: int) -> Iterator[list[int]]:
    """The columns after the first, in as few tables as fit."""
    columns: list[int] = []
    for at in range(1, len(widths)):
        if columns and sum(widths[each] + gap for each in (*columns, at)) > room:
            yield columns
            columns = []
        columns.append(at)
    yield columns


def _text(text: str, style: str = "") -> Text:
    """Control characters are spelled out, so that a name cannot steer the terminal."""
    if not text.isascii():
        for sign, stand_in in _STAND_INS.items():
            text = text if sign.encode(sys.stdout.encoding or "utf-8", "ignore") else text.replace(sign, stand_in)
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text), style)
