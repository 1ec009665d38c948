"""Draw me a figure."""

from __future__ import annotations

from typing import TYPE_CHECKING, Unpack

from ludograph.analysis.answers import analyze
from ludograph.analysis.result import Result
from ludograph.analysis.settings import Options, Settings
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, unknown
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.deduction import Deduction
from ludograph.design.answers.study import Study
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ludograph.design.views.figures.catalogue import Painter

_SMALL = f"of up to {limits.DRAWN_NODES:,} squares"
# What each figure needs.
FIGURES = {
    "board": f"a track or map game with a board {_SMALL}",
    "layers": f"a map with several layers {_SMALL}",
    "heat": f"a track or a map {_SMALL}",
    "matrix": "a track game whose pawns neither meet nor choose",
    "lengths": "games that end",
    "cumulative": "games that end",
    "payback": "the result for a loop with [groups]",
    "bars": "a comparison",
    "sweep": "a sweep",
}


def plot(
    subject: GameLike | Result | Comparison,
    figure: str | None = None,
    *,
    metric: str | None = None,
    ax: Axes | None = None,
    **options: Unpack[Options],
) -> Axes:
    """Draw a figure on matplotlib axes, new ones unless `ax` is given, and return them.

    `figure` is board, heat, matrix, lengths, cumulative, payback, bars or sweep; by default, the most telling one.
    `metric` is what bars and a sweep show; without it, a sweep has a panel for each metric that it reports.
    The options are those of `analyze`, for a subject that is a game.
    """
    from ludograph.design.views.figures import catalogue

    name, painter = choose(seated(subject, options), figure, metric, options)
    if ax is not None:
        painter(ax)
        return ax
    from matplotlib import pyplot

    sheet, ax = pyplot.subplots(figsize=catalogue.CHART_INCHES, layout="constrained")
    try:
        painter(ax)
    except LudographError:
        pyplot.close(sheet)
        raise
    catalogue.fit(sheet, ax, name)
    return ax


def seated(subject: object, options: Options) -> Game | Result | Comparison:
    """A game with the players that the options ask for, or an answer as it is."""
    if isinstance(subject, Study | Deduction):
        remedy = "plot one of its comparisons, or " if isinstance(subject, Study) else ""
        raise LudographError(f"a {type(subject).__name__.lower()} is no single figure; {remedy}write it as .html.")
    if isinstance(subject, Result | Comparison):
        refuse_options(options)
        return subject
    return Settings(**options).seat(load(subject))  # type: ignore[arg-type]


def refuse_options(options: Options) -> None:
    if options:
        raise LudographError(f"{listing(options)} cannot change an answer that is already made; ask again with that.")


def check_figure(figure: str | None) -> None:
    if figure is not None and figure not in FIGURES:
        raise unknown("figure", figure, FIGURES)


def choose(
    subject: Game | Result | Comparison, figure: str | None, metric: str | None, options: Options
) -> tuple[str, Painter]:
    """A game is analysed only if the figure needs that."""
    from ludograph.design.views.figures.catalogue import painters

    check_figure(figure)
    if isinstance(subject, Game) and subject.has_places and _SMALL in FIGURES.get(figure or "", ""):
        remedy = "choose another figure, or write a page, as .html"
        limits.within(len(subject.board.nodes), limits.DRAWN_NODES, "squares to draw", remedy)
    offered = painters(subject, metric)
    if isinstance(subject, Game) and figure not in offered:
        if figure is None and "board" in offered and "matrix" not in offered:  # no heat, so the board says most
            figure = "board"
        else:
            offered = painters(analyze(subject, **options))
    name = figure or next(iter(offered), "lengths")
    if name not in offered:
        remedy = f"choose from {listing(offered)}" if offered else "write a page, as .html"
        raise LudographError(f"the figure {name} needs {FIGURES[name]}; here, {remedy}.")
    if metric is not None and name not in ("bars", "sweep"):
        raise LudographError(f"the figure {name} has no choice of metric; leave that out, or draw bars or a sweep.")
    return name, offered[name]
