"""Answers in the terminal. Everything is printed as plain text, so a name that looks like markup stays a name."""

import re
import time
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from ludograph.analysis.result import Result
from ludograph.analysis.settings import Progress
from ludograph.boards.errors import listing
from ludograph.design.check import Check
from ludograph.design.compare import Comparison
from ludograph.design.views.phrases import counted
from ludograph.design.views.plots import Heat, Lines, Plot
from ludograph.design.views.reports import report
from ludograph.design.views.tables import Report, Table
from ludograph.rules.game import Game

GAMES = "games (Ctrl-C reports what is done)"
_RANKED_ROWS = 20
_HEAT_COLUMNS = 9
_QUIET_SECONDS = 1.5


def say(text: str = "", style: str = "", *, stderr: bool = False) -> None:
    Console(stderr=stderr).print(_text(text, style), soft_wrap=True)


def show(subject: Result | Comparison) -> None:
    show_report(report(subject))


def show_report(found: Report) -> None:
    say(found.title, "bold")
    say(found.method, "dim")
    for section in found.sections:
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
    if found.notes:
        say()
    for note in found.notes:
        say(f"Note: {note}", "dim")


def show_games(games: Mapping[str, Game]) -> None:
    for name, game in games.items():
        say(f"{name}: {game.file.about}", "bold")
        for variant, table in game.file.variants.items():
            say(f"  @{variant}: {table.about}")


def show_check(found: Check) -> None:
    parts = {**found.parts, "variant": len(found.game.variants)}
    say(
        f"{found.game.name} can be played. It has {listing(counted(n, what) for what, n in parts.items() if n)}.",
        "bold",
    )
    for remark in found.remarks:
        say(remark)
    for warning in found.warnings:
        say(f"Warning: {warning}", "yellow")
    if not found.warnings:
        say(found.all_clear)


@contextmanager
def progress_bar(counting: str = GAMES) -> Iterator[Progress]:
    """A bar on standard error, which appears once a run has proved to be long."""
    with ExitStack() as stack:
        bar = None
        first_call: float | None = None

        def update(played: int, expected: int) -> None:
            nonlocal bar, first_call
            first_call = first_call or time.monotonic()
            if bar is None and time.monotonic() - first_call > _QUIET_SECONDS:
                from rich.progress import Progress as Bar

                bar = stack.enter_context(Bar(console=Console(stderr=True), redirect_stdout=False))
                bar.add_task("")
            if bar is not None:
                bar.update(bar.task_ids[0], description=f"{played:,} {counting}", completed=played, total=expected)

        yield update


def _show_plot(plot: Plot) -> None:
    """Bars say nothing that their table does not, and a matrix needs a page."""
    if isinstance(plot, Lines) and plot.sketch:
        say()
        say(plot.sketch)
    elif isinstance(plot, Heat) and len(plot.columns) <= _HEAT_COLUMNS:
        say()
        say(plot.title)
        rows = [[name, *(cell.text + "*" * cell.is_best for cell in cells)] for name, cells in plot.rows]
        _show_table(Table([plot.corner, *plot.columns], rows))


def _show_table(table: Table) -> None:
    shown = table.rows[:_RANKED_ROWS] if table.ranked else table.rows
    drawn = RichTable(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, padding=(0, 0 if len(table.header) > 5 else 1)
    )
    for at, title in enumerate(table.header):
        drawn.add_column(_text(title), justify="right" if at else "left", overflow="fold")
    for row in shown:
        drawn.add_row(*map(_text, row))
    say()
    Console().print(drawn)
    if len(shown) < len(table.rows):
        say(f"... and {len(table.rows) - len(shown):,} more; --json has them all.", "dim")


def _text(text: str, style: str = "") -> Text:
    """Control characters are spelled out, so that a name cannot steer the terminal."""
    return Text(re.sub(r"[\x00-\x1f\x7f-\x9f]", lambda found: repr(found[0])[1:-1], text), style)
