"""Length distributions as the lines and ticks of a chart."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ludograph.analysis.result import Result
from ludograph.boards.support.arrays import Numbers

_POINTS = 400
COLORS = ["#555d6b", "#d55e00", "#0072b2", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]


def horizon(results: Sequence[Result]) -> int:
    """The rounds within which nearly all games end; 0 if no length is known."""
    return int(max((result.metrics["length.q99"].value or 0 for result in results if result.lengths), default=0))


def chart(names: Sequence[str], results: Sequence[Result]) -> dict[str, Any] | None:
    """Coordinates run from 0 to 100, as percentages of the plot's width and height."""
    last = horizon(results) + 1
    rounds = np.unique(np.linspace(0, last, _POINTS).round())
    curves = {at: chances_of(result, rounds) for at, result in enumerate(results) if result.lengths}
    if not curves:
        return None
    top = 1.08 * max(chances.max() for chances in curves.values()) or 1
    lines = [
        {
            "name": names[at],
            "color": COLORS[at % len(COLORS)],
            "dashed": at == 0 and len(results) > 1,
            "points": " ".join(
                f"{100 * x / last:.2f},{100 - 100 * y / top:.2f}" for x, y in zip(rounds, chances, strict=True)
            ),
        }
        for at, chances in curves.items()
    ]
    return {
        "lines": lines,
        "last": last,
        "has_legend": len(results) > 1,
        "x": [(100 * tick / last, f"{tick:,.0f}") for tick in ticks(max(last, 6)) if tick <= last],
        "y": [(100 - 100 * tick / top, f"{100 * tick:.3g}%") for tick in ticks(top)],
    }


def chances_of(result: Result, rounds: Numbers) -> Numbers:
    """The chance that a game ends in each of these rounds. A small sample is a histogram, with Scott's bin width."""
    assert result.lengths is not None
    width = int(3.5 * (result.metrics["length.sd"].value or 0) / result.games ** (1 / 3)) if result.games else 1
    if width > 1:
        before = (rounds - 1) // width * width
        return np.asarray((chances_within(result, before + width) - chances_within(result, before)) / width)
    listed, beyond, ratio = result.lengths
    tail = beyond * (1 - ratio) * ratio ** np.maximum(rounds - len(listed), 0)
    return np.where(rounds < len(listed), np.interp(rounds, np.arange(len(listed)), listed), tail)


def chances_within(result: Result, rounds: Numbers) -> Numbers:
    """The chance that a game is over by each of these rounds."""
    assert result.lengths is not None
    listed, beyond, ratio = result.lengths
    tail: Numbers = 1 - beyond * ratio ** np.maximum(rounds - len(listed) + 1, 0)
    within: Numbers = np.interp(rounds, np.arange(len(listed)), np.cumsum(listed))
    return np.where(rounds < len(listed), within, tail)


def as_numbers(steps: Sequence[str]) -> list[float]:
    """The values of a sweep as numbers; none unless they all are."""
    try:
        numbers = [float(step) for step in steps]
    except ValueError:
        return []
    return numbers if np.isfinite(numbers).all() else []


def ticks(most: float) -> list[float]:
    power = 10.0 ** math.floor(math.log10(most / 6))
    step = next(size * power for size in (1, 2, 5, 10) if size * power >= most / 6)
    return [step * count for count in range(int(most / step) + 1)]
