"""Which figures there are of a game, a result or a comparison, and how each is drawn."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ludograph.analysis.result import Result
from ludograph.boards.support import limits
from ludograph.design.answers.comparison import Comparison, Variant
from ludograph.design.views.figures import boards, charts
from ludograph.design.views.scene.boards import are_alike
from ludograph.design.views.scene.heat import with_heat
from ludograph.design.views.scene.look import TILE
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

Painter = Callable[[Axes], None]
CHART_INCHES = (8, 4.5)
_SQUARE_INCHES, _NARROWEST, _WIDEST = 0.8, 6.5, 10.5
_MILLIMETRES, _WIDEST_BOARD = 25.4, 13  # in an inch; a board is at its real size up to so many inches
_PANEL_INCHES = 3.3
_FINE_INCHES = 0.4  # smaller squares get more pixels


def painters(subject: Game | Result | Comparison, metric: str | None = None) -> dict[str, Painter]:
    """By name, with the most telling first."""
    if isinstance(subject, Game):
        return dict(_of_game(subject))
    return dict(_of_result(subject) if isinstance(subject, Result) else _of_comparison(subject, metric))


def fit(figure: Figure, ax: Axes, name: str) -> float:
    """Give a figure of our own the size that its contents need. Returns how much finer than usual to draw it."""
    width, height = (abs(end - start) for start, end in (ax.get_xlim(), ax.get_ylim()))
    if name == "board":
        inches = min(1 / _MILLIMETRES, _WIDEST_BOARD / max(width, height / 2))
        figure.set_size_inches(1.1 * width * inches, 1.15 * height * inches + 0.5)
        return min(max(0.75 / (_MILLIMETRES * inches), 1), 3)
    if name in ("layers", "heat"):
        longest = min(max(_SQUARE_INCHES * max(width, height) / TILE, _NARROWEST), _WIDEST)
        inches = longest / max(width, height)
        figure.set_size_inches(max(width * inches + 1, _NARROWEST), height * inches + 1.2)
        return min(max(_FINE_INCHES / (inches * TILE), 1), 2)
    if name == "bars":
        figure.set_size_inches(CHART_INCHES[0], 1.6 + 0.26 * height)
    elif name == "sweep":
        figure.set_size_inches(CHART_INCHES[0], max(CHART_INCHES[1], _PANEL_INCHES * len(figure.axes)))
    elif name == "matrix":
        figure.set_size_inches(7, 6.6)
    return 1


def _of_game(game: Game) -> Iterator[tuple[str, Painter]]:
    if isinstance(game, TrackGame | MapGame) and is_drawable(game):
        yield "board", partial(boards.board, game=game)
    if isinstance(game, MapGame) and is_drawable(game) and game.atlas.layers > 1:
        yield "layers", partial(boards.layers, game=game)
    if isinstance(game, TrackGame) and game.walks_alone:
        yield "matrix", partial(charts.matrix, game=game)


def _of_result(result: Result) -> Iterator[tuple[str, Painter]]:
    heat = [("heat", partial(_heat, result=result, variant=None))] if _has_heat(result) else []
    yield from () if result.chooses else heat
    yield from _of_lengths(result, {f"{result.game.name}, players={result.game.players}": result})
    if any(name.startswith("groups.") for name in result.metrics):
        yield "payback", partial(charts.payback, result=result)
    yield from _of_game(result.game)
    yield from heat


def _of_comparison(found: Comparison, metric: str | None) -> Iterator[tuple[str, Painter]]:
    base, question = found.base, found.question
    usual = question.metrics if question else ["long_run.*" if base.long_run else "length.mean"]
    patterns = [metric] if metric else usual
    is_sweep = bool(question and question.verb == "sweep" and found.variants)
    sound = [each for each in found.variants if each.flag != "failed"]
    if is_sweep:
        yield "sweep", partial(charts.sweep, found=found, patterns=patterns)
    bars = [("bars", partial(charts.bars, found=found, pattern=patterns[0]))] if sound else []
    yield from bars if question else ()
    yield from _of_lengths(base, ({} if is_sweep else {"Base": base}) | {each.name: each.result for each in sound})
    shown = found.best or next(iter(sound), None)
    heat = [("heat", partial(_heat, result=base, variant=shown))] if shown and _are_alike(base, shown.result) else []
    yield from () if base.chooses else heat
    yield from [*bars, *heat]


def _of_lengths(base: Result, results: dict[str, Result]) -> Iterator[tuple[str, Painter]]:
    if any(result.lengths for result in results.values()):
        yield "lengths", partial(charts.lengths, base=base, results=results)
        yield "cumulative", partial(charts.lengths, base=base, results=results, cumulative=True)


def _heat(ax: Axes, result: Result, variant: Variant | None) -> None:
    variant = variant and replace(variant, result=with_heat(variant.result))
    (boards.map_heat if isinstance(result.game, MapGame) else boards.track_heat)(ax, with_heat(result), variant)


def _are_alike(base: Result, other: Result) -> bool:
    has_one_measure = bool(base.long_run) == bool(other.long_run) and _has_heat(base) and _has_heat(other)
    return has_one_measure and are_alike(other.game, base.game)


def _has_heat(result: Result) -> bool:
    has_figures = result.visits or result.long_run or result.position or result.chooses
    return bool(has_figures) and result.game.has_places and is_drawable(result.game)


def is_drawable(game: Game) -> bool:
    return 0 < len(game.board.nodes) <= limits.DRAWN_NODES
