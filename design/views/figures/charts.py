"""Charts of lengths, changes, sweeps and payback, and the transition matrix."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import XKCD_COLORS, PowerNorm
from matplotlib.patheffects import withStroke
from matplotlib.ticker import FuncFormatter, MaxNLocator, PercentFormatter

from ludograph.analysis.chain.chains import transition_matrix
from ludograph.analysis.result import Estimate, Result
from ludograph.boards.support.errors import LudographError, unknown
from ludograph.design.answers.comparison import Comparison, within_noise
from ludograph.design.answers.metric_patterns import expanded, is_share, largest
from ludograph.design.views.figures import style
from ludograph.design.views.text import curves, ranking_report, result_sentences
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.metric_labels import label
from ludograph.design.views.text.sentence_parts import length_unit, value, with_edits
from ludograph.rules.game import Game
from ludograph.rules.track.game import as_track

_MOST_CURVES, _MOST_LINES, _MOST_BARS = len(curves.COLORS), 14, 40
_POINTS, _CELLS = 1_000, 400
_UP, _DOWN = "#d55e00", "#0072b2"


class NothingToDraw(LudographError):
    """No row has the metric."""


def lengths(ax: Axes, base: Result, results: Mapping[str, Result], *, cumulative: bool = False) -> None:
    known = [(name, result) for name, result in results.items() if result.lengths]
    drawn = known[:: math.ceil(len(known) / _MOST_CURVES)]
    rounds = np.unique(np.linspace(0, curves.horizon([result for _, result in drawn]) + 1, _POINTS).round())
    for name, result in drawn:
        chances = (curves.chances_within if cumulative else curves.chances_of)(result, rounds)
        steps = "steps-post" if cumulative else "steps-mid" if len(rounds) < 40 else "default"
        pen = style.pen(len(ax.lines) + (2 if len(known) == 1 else 0))
        ax.plot(rounds, chances, label=style.plain(name, 36), drawstyle=steps, **pen)
    unit = length_unit(*results.values())
    style.frame(ax, f"length in {unit}", "games over by then" if cumulative else "games of this length")
    ax.autoscale()
    ax.set(xlim=(0, None), ylim=(0, 1.02 if cumulative else None))
    ax.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    ax.yaxis.set_major_formatter(FuncFormatter(lambda chance, _: f"{100 * chance:.4g}%"))
    style.legend(ax, ax.lines, "lower right" if cumulative else "upper right")
    unfinished = any(value(result, "endless") or value(result, "capped") for _, result in drawn)
    remarks = (["Only games that end are counted."] if unfinished else []) + _some(len(drawn), len(known))
    _heading(ax, base, "how long a game lasts", remarks, results.values())


def bars(ax: Axes, found: Comparison, pattern: str) -> None:
    """Of many metrics that match, each row shows the one that changes most."""
    rows = [(each, name) for each in found.variants if (name := largest(pattern, each.change))]
    if not rows:
        raise _no_metric(pattern, found)
    drawn = rows[:_MOST_BARS]
    changes = [each.change[name] for each, name in drawn]
    sizes, lows, highs = np.array(changes, dtype=float).T
    colors = [style.RULE if within_noise(each) else _UP if (each.value or 0) > 0 else _DOWN for each in changes]
    ax.barh(range(len(drawn)), sizes, color=colors, height=0.7)
    if found.base.games:
        ax.hlines(range(len(drawn)), lows, highs, color=style.INK, linewidth=1)
    ax.axvline(0, color=style.QUIET, linewidth=0.8)
    names = [ranking_report.row_name(each) + (f" ({name})" if name != pattern else "") for each, name in drawn]
    ax.set_yticks(range(len(drawn)), [style.plain(name, 48) for name in names])
    ax.set_ylim(len(drawn) - 0.4, -0.6)
    ax.use_sticky_edges = False
    for at, (each, name) in enumerate(drawn):
        text, edge = write(name, each.change[name], change=True), ax.get_yaxis_transform()
        ax.annotate(text, (1.01, at), xycoords=edge, va="center", size=9, color=style.INK)
    shares = is_share(drawn[0][1])
    style.frame(ax, f"{label(pattern)}: the change{' in points' if shares else ''}", "")
    ax.grid(False, axis="y")
    if shares:
        ax.xaxis.set_major_formatter(PercentFormatter(1, symbol=""))
    noise = ["Grey changes are within noise."] if found.base.games and style.RULE in colors else []
    _heading(ax, found.base, "what each change does", noise + _some(len(drawn), len(rows)))


def sweep(ax: Axes, found: Comparison, patterns: Sequence[str]) -> None:
    """A panel for each pattern, one under another in the room of the axes. The first factor that varies runs along."""
    rows, results = found.variants, [row.result for row in found.variants]
    if not (known := [pattern for pattern in patterns if expanded([pattern], results)]):
        raise _no_metric(patterns[0], found)
    keys = [key for key in rows[0].values if len({row.values[key] for row in rows}) > 1] or [*rows[0].values]
    panels = _split(ax, len(known)) if len(known) > 1 else [ax]
    counts = [_sweep_panel(panel, found, pattern, keys) for panel, pattern in zip(panels, known, strict=True)]
    gaps = ["A gap is a game that fails or does not end properly."] if any(row.flag for row in rows) else []
    title = f"{label(known[0]).lower() if len(known) == 1 else f'{len(known)} metrics'} by {keys[0]}"
    _heading(ax, found.base, title, gaps + _some(*map(sum, zip(*counts, strict=True))), results)


def _split(ax: Axes, count: int) -> list[Axes]:
    """The axes shrink to the first of so many rows."""
    box = ax.get_position()
    room = ax.get_subplotspec() or ax.figure.add_gridspec(left=box.x0, right=box.x1, bottom=box.y0, top=box.y1)[0]
    grid = room.subgridspec(count, 1)
    ax.set_subplotspec(grid[0])
    return [ax, *(ax.figure.add_subplot(grid[row]) for row in range(1, count))]


def _sweep_panel(ax: Axes, found: Comparison, pattern: str, keys: Sequence[str]) -> tuple[int, int]:
    """The other factors, and each metric that matches, get a line each. It gives how many are drawn, of how many."""
    rows, (along, *others) = found.variants, keys
    metrics = expanded([pattern], [row.result for row in rows])
    places = _places(ax, list(dict.fromkeys(row.values[along] for row in rows)))
    series: dict[str, dict[float, Estimate]] = defaultdict(dict)
    for metric in metrics:
        for row in rows:
            values = [f"{key}={row.values[key]}" for key in others]
            name = ", ".join([label(metric), *values] if len(metrics) > 1 else values)
            figure = Estimate() if row.flag else row.result.metrics.get(metric, Estimate())
            series[name][places[row.values[along]]] = figure
    drawn = list(series.items())[:: math.ceil(len(series) / _MOST_LINES)]
    for at, (name, figures) in enumerate(drawn):
        xs, pen = sorted(figures), style.pen(at + 2)
        values, lows, highs = np.array([figures[x] for x in xs], dtype=float).T
        ax.plot(xs, values, marker="o", markersize=4 if len(xs) < 60 else 0, label=style.plain(name, 36), **pen)
        if found.base.games:
            ax.vlines(xs, lows, highs, color=pen["color"], linewidth=1)
    style.frame(ax, along, ranking_report.title_of(found, pattern))
    if is_share(metrics[0]):
        ax.yaxis.set_major_formatter(PercentFormatter(1))
    style.legend(ax, ax.lines)
    return len(drawn), len(series)


def payback(ax: Axes, result: Result) -> None:
    groups = list(as_track(result.game).groups)

    def of(group: str, key: str) -> float:
        return value(result, f"groups.{group}.{key}") or 0

    drawn = sorted(groups, key=lambda group: -of(group, "revenue"))[:_MOST_LINES]
    drawn.sort(key=lambda group: of(group, "break_even") or math.inf)
    throws = np.array([0, 1.3 * max(of(group, "break_even") for group in drawn) or 100])
    lines = []
    for at, group in enumerate(drawn):
        even = of(group, "break_even")
        # A group that is named after a colour would mislead in any other, so lines also differ by their marks.
        pen = style.pen(at)
        if own := XKCD_COLORS.get(f"xkcd:{re.sub('[-_]', ' ', group.lower())}"):
            pen |= {"color": own, "linestyle": "-", "path_effects": [withStroke(linewidth=2.6, foreground=style.QUIET)]}
        stops = np.array([throws[0], even, throws[1]])
        pen |= {"marker": "osD^vP*Xph<>8d"[at], "markevery": [1, 2] if even else [2], "markeredgecolor": style.INK}
        name = style.plain(f"{group} ({even:,.0f})" if even else group, 36)
        lines += ax.plot(stops, stops * of(group, "revenue") - of(group, "cost"), label=name, **pen)
    ax.axhline(0, color=style.INK, linewidth=0.8, zorder=1)
    style.frame(ax, "throws by opponents", "revenue less cost")
    ax.set_xlim(left=0)
    style.legend(ax, lines)
    remarks = ["In brackets: the throws to break even.", *_some(len(drawn), len(groups))]
    _heading(ax, result, "when each group pays back", remarks)


def matrix(ax: Axes, game: Game) -> None:
    found = transition_matrix(game)
    entries, size = found.matrix.tocoo(), len(found.labels)
    block = math.ceil(size / _CELLS)
    side = math.ceil(size / block)
    cells = np.zeros((side, side))
    np.maximum.at(cells, (entries.row // block, entries.col // block), entries.data)
    edge = side * block - 0.5
    image = ax.imshow(cells, cmap="Purples", norm=PowerNorm(0.35, 0, 1), extent=(-0.5, edge, edge, -0.5))
    image.set_interpolation("nearest")
    style.frame(ax, "to", "from")
    ax.grid(False)
    for axis in (ax.xaxis, ax.yaxis):
        axis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(
            FuncFormatter(lambda at, _: style.plain(found.labels[int(at)], 8) if 0 <= at < size else "")
        )
    cax = ax.inset_axes((1.03, 0.2, 0.025, 0.6))
    ax.figure.colorbar(image, cax=cax, format=PercentFormatter(1, 0), ticks=[0, 0.01, 0.05, 0.2, 0.5, 1])
    cax.tick_params(labelsize=8, color=style.RULE, labelcolor=style.QUIET)
    blocks = f" A cell shows the likeliest move among {block} rows and columns." if block > 1 else ""
    style.heading(
        ax, f"{game.name}: the transition matrix", f"The chance of each move in one turn of a lone pawn.{blocks}"
    )


def _places(ax: Axes, steps: Sequence[str]) -> dict[str, float]:
    """Numbers stand on their scale, and anything else at even distances."""
    if numbers := curves.as_numbers(steps):
        ax.xaxis.set_major_locator(MaxNLocator(integer=all(n.is_integer() for n in numbers), steps=[1, 2, 5, 10]))
        return dict(zip(steps, numbers, strict=True))
    slant: dict[str, Any] = {"rotation": 30, "ha": "right"} if sum(map(len, steps)) > 50 else {}
    every = math.ceil(len(steps) / 20)
    ax.set_xticks(range(0, len(steps), every), [style.plain(step, 24) for step in steps[::every]], **slant)
    return {step: at for at, step in enumerate(steps)}


def _heading(ax: Axes, base: Result, title: str, remarks: Sequence[str], others: Iterable[Result] = ()) -> None:
    method = result_sentences.method(base)
    if any(result_sentences.method(other) != method for other in others):  # the legend or the axis says who plays
        method = f"{base.games:,} simulated games each (seed {base.seed})" if base.games else "Exact"
    style.heading(ax, f"{base.game.name}: {title}", with_edits(base.game, f"{method}.", *remarks))


def _some(drawn: int, count: int) -> list[str]:
    return [f"These are {drawn} of {count:,}."] if drawn < count else []


def _no_metric(pattern: str, found: Comparison) -> NothingToDraw:
    if pattern in found.base.metrics:
        return NothingToDraw(f"no variant has a value for {pattern}; choose another metric.")
    return NothingToDraw(unknown("metric", pattern, found.base.metrics).message)
