"""The colours that figures give to the places of the studio's boards."""

from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

from ludograph.analysis.chain import exact
from ludograph.analysis.result import Estimate, NotExact, Result
from ludograph.boards.board import Node
from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.memo import Remembered
from ludograph.design.answers.comparison import within_noise
from ludograph.design.answers.metric_patterns import is_share
from ludograph.design.studio.destinations import Changes
from ludograph.design.variants.parts import sites
from ludograph.design.views.scene import maps
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.plots import mixed
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import as_track

Shown = dict[str, Any]

# Purple against green, which colour-blind readers can tell apart, and from the blue and orange of the slides.
_MORE, _LESS, _PAPER = (84, 39, 143), (0, 109, 80), (253, 253, 253)
_STRONGEST, _DARK, _LEVELS = 0.85, 0.73, 100
_MINUS = "\u2212"
_NOTHING = 1e-9


def heat(base: Result, variant: Result) -> dict[str, Shown]:
    """The ways to colour both boards, by title. The two share a scale."""
    (title, metric, before), (other_title, _, after) = _heat_of(base), _heat_of(variant)
    if title != other_title or not (before and after):
        return {}
    top = _top([*before.values(), *after.values()])
    both = {"base": _shades(before, metric, top), "variant": _shades(after, metric, top)}
    change = {name: size - before.get(name, 0) for name, size in after.items()}
    most = _top(change.values())
    moved = {"base": None, "variant": _shades(change, metric, most, signed=True)}
    return {title: _scale(metric, top) | both, "Change from the base": _scale(metric, most, signed=True) | moved}


def destinations(changes: Changes, metric: str, edits: Mapping[Node, str]) -> Shown:
    """A change that is within noise has no colour."""
    known = {end: change for end, change in changes.items() if isinstance(change, Estimate)}
    sizes = {str(end): 0 if within_noise(change) else change.value or 0 for end, change in known.items()}
    top = max(map(abs, sizes.values()), default=0)
    shades = _shades(sizes, metric, top, signed=True)
    for end, change in changes.items():
        if isinstance(change, str):
            shades[str(end)] = {"fill": "#fff1d1", "text": "\u26a0\ufe0e", "tip": f"{edits[end]}: {change}"}
        else:
            shade = shades[str(end)]
            shade["tip"] = f"{edits[end]}: {write(metric, change, change=True)}"
            if shade["text"] and "±" in shade["tip"]:  # only the digits that its error supports
                shade["text"] = _tight(write(metric, change, change=True, bounds=False))
    return _scale(metric, top, signed=True) | {"variant": shades}


def _top(sizes: Iterable[float]) -> float:
    """Where the scale ends. A jail, or the last square before the goal, must not leave all others pale."""
    ranked = sorted(size for size in map(abs, sizes) if size > _NOTHING)
    return min(ranked[-1], 2 * ranked[int(0.9 * len(ranked))]) if ranked else 0


def _heat_of(result: Result) -> tuple[str, str, Mapping[str, float]]:
    """A title, a metric whose digits suit it, and a size for each place."""
    game = result.game
    if result.long_run:
        return "Share of throws", "long_run.", result.long_run
    if result.visits:
        return "Visits in a game", "", result.visits
    return _heat_of_board(game)


@Remembered
def _heat_of_board(game: Game) -> tuple[str, str, Mapping[str, float]]:
    """Results of games with choices hold nothing by place, so these come from the board."""
    if isinstance(game, MapGame):
        between = maps.shape_of(game).betweenness
        return "Shortest routes through it", ".share", {str(site): between.get(str(site), 0) for site in sites(game)}
    with suppress(LudographError, NotExact):
        return "Visits of seat 1's pawn, alone", "", exact.solve(as_track(game), after=None, fractions=False).visits
    return "", "", {}


def _shades(sizes: Mapping[str, float], metric: str, top: float, *, signed: bool = False) -> dict[str, Shown]:
    found, short = {}, _shortener(metric, signed=signed)
    for name, size in sizes.items():
        level = round(_LEVELS * max(-1, min(size / top, 1))) if top > _NOTHING else 0
        found[name] = {"fill": _fill(level), "dark": abs(level) > _DARK * _LEVELS, "text": short(size)}
    return found


@cache
def _fill(level: int) -> str:
    return mixed(_PAPER, _LESS if level < 0 else _MORE, _STRONGEST * abs(level) / _LEVELS)


def _scale(metric: str, top: float, *, signed: bool = False) -> Shown:
    if top <= _NOTHING:
        return {"ramp": None}
    low, high = (_shortener(metric, signed=signed)(size) or "0" for size in (-top if signed else 0, top))
    return {"low": low, "high": high, "ramp": [*map(_fill, (-_LEVELS, 0, _LEVELS) if signed else (0, _LEVELS))]}


def _shortener(metric: str, *, signed: bool) -> Callable[[float], str]:
    """It writes what fits on a tile."""
    factor, unit = (100, " pt" if signed else "%") if is_share(metric) else (1, "")
    plus = "+" if signed else ""

    def short(figure: float) -> str:
        size = abs(factor * figure)
        decimals = 2 if size < 10 else 1 if size < 100 else 0
        return f"{_MINUS if figure < 0 else plus}{size:.{decimals}f}{unit}" if size >= 0.005 else ""

    return short


def _tight(number: str) -> str:
    return number.replace("-", _MINUS).replace(" points", " pt")
