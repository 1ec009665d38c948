"""The figures of a board: to play on, with its layers side by side, or coloured by what play makes of it."""

import math
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PathCollection
from matplotlib.colors import Normalize, PowerNorm
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from ludograph.analysis.result import BySquare, Result
from ludograph.boards.support.errors import counted
from ludograph.design.answers.comparison import Variant
from ludograph.design.views.figures import shapes, style
from ludograph.design.views.figures.board_key import NARROWEST, key_under
from ludograph.design.views.rules_sheet.brief import in_brief
from ludograph.design.views.scene import heat
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.boards import board_scene
from ludograph.design.views.scene.drawing import around
from ludograph.design.views.scene.painter import Painter, Shade, Shown
from ludograph.design.views.scene.printed import printed_board
from ludograph.design.views.scene.tracks import Scene
from ludograph.design.views.text import result_sentences
from ludograph.design.views.text.sentence_parts import with_edits
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame


def board(ax: Axes, game: TrackGame | MapGame) -> None:
    """As in the printed kit, and in its millimetres."""
    printed = printed_board(game)
    marks = [*printed.marks, *key_under(printed, in_brief(game))]
    if printed.picture:
        shapes.draw_picture(ax, backdrop(game), printed.picture)
    box = around([(0, 0, max(printed.size.real, NARROWEST), printed.size.imag), *(mark.box for mark in marks)])
    shapes.draw(ax, marks, box, hides_small=False)
    style.heading(ax, game.name, with_edits(game))


def layers(ax: Axes, game: Game) -> None:
    """A map as play begins, with a copy for each layer."""
    scene = board_scene(game)
    (left, top, right, bottom), count = scene["box"], len(scene["layers"])
    title = 0.1 * (right - left)
    width, height = 1.03 * (right - left), bottom - top + title
    columns = min(count, math.ceil(math.sqrt(1.2 * count * height / width)))
    marks = [
        mark.moved(complex(width * (layer % columns), height * (layer // columns)))
        for layer in range(count)
        for mark in Painter(scene | {"backdrop": None}, Shown(scene["start"]["places"]), layer).paint_all()
    ]
    shapes.draw(
        ax, marks, [left, top - title, left + columns * width, top - title + math.ceil(count / columns) * height]
    )
    style.heading(ax, game.name, with_edits(game, "The layers side by side.", *_badge_key(scene)))


def track_heat(ax: Axes, result: Result, variant: Variant | None) -> None:
    """With a variant, its board is coloured by the change."""
    game, (title, values, is_share) = result.game, _measure(result)
    shown = variant.result if variant else result
    scene = board_scene(shown.game, game if variant else None)
    if variant:
        after = _measure(variant.result)[1]
        values = {square: after.get(square, 0) - values.get(square, 0) for square in {**values, **after}}
        title = f"{title}: the change with {variant.name}"
    sizes = {name: values.get(name, 0) for name in scene["places"]}
    kinds = ("goal",) if is_share else ("goal", "start")
    swamping = {str(node) for each in (game, shown.game) for kind in kinds for node in each.board.nodes_of_kind(kind)}
    scale = scale_for(sizes, swamping, is_change=bool(variant))
    form = f"{'+' if variant else ''}{'.1%' if is_share else '.2f' if scale.get_clim()[1] < 100 else ',.0f'}"
    _paint(ax, shown.game, scene, Shown({}, _shades(sizes, scale, form), traps=frozenset(shown.traps)))
    key = ax.figure.colorbar(
        scale, cax=ax.inset_axes((1.02, 0.2, 0.02, 0.6)), format=PercentFormatter(1) if is_share else None
    )
    key.ax.tick_params(labelsize=8, color=style.RULE, labelcolor=style.QUIET)
    key.ax.spines[:].set_visible(False)
    traps = ["A square marked ! has no way home."] if shown.traps else []
    style.heading(ax, game.name, with_edits(game, f"{title}. {result_sentences.method(result)}.", *traps))


def map_heat(ax: Axes, result: Result, variant: Variant | None) -> None:
    """With a variant, its map is coloured by the change. Sites and bridges each have their own scale."""
    shown = variant.result if variant else result
    scene, found = board_scene(shown.game), heat.layers(shown, result if variant else None)
    layer = found[-1 if variant else 0] if found else heat.Layer("No move takes a site or a bridge", {})
    edges = layer.of_edges(scene)

    def shades(sizes: Mapping[str, float]) -> dict[str, Shade]:
        scale = _scale(sizes.values(), is_change=layer.middle is not None)
        return _shades(sizes, scale, f"{'' if layer.middle is None else '+'}.{2 if scale.get_clim()[1] < 10 else 1}f")

    edge_shades = shades({name: each.figure for name, each in edges.items()})
    for name, (_, prefix, is_written) in edges.items():
        text = edge_shades[name].text
        edge_shades[name] = edge_shades[name]._replace(text=prefix + text if text and is_written else "")
    _paint(ax, shown.game, scene, Shown({}, shades(layer.of_sites()), edge_shades))
    title = f"{layer.title} with {variant.name}" if variant else layer.title
    style.heading(ax, shown.game.name, with_edits(result.game, f"{title}. {result_sentences.method(result)}."))


def scale_for(sizes: Mapping[str, float], swamping: Collection[str], *, is_change: bool = False) -> ScalarMappable:
    """Pawns pile up on the goal, and every one leaves the start. Such squares are `swamping`, and do not set it."""
    others = [size for name, size in sizes.items() if name not in swamping]
    return _scale(others if any(others) else sizes.values(), is_change=is_change)


def _scale(sizes: Iterable[float], *, is_change: bool) -> ScalarMappable:
    top, power = heat.scale_of(sizes)
    if is_change:
        return ScalarMappable(Normalize(-(top or 1), top or 1), style.CHANGE)
    return ScalarMappable(PowerNorm(power, 0, top or 1), style.HEAT)


def _shades(sizes: Mapping[str, float], scale: ScalarMappable, form: str) -> dict[str, Shade]:
    found = {}
    for name, size in sizes.items():
        text, strength = format(size, form), min(1, abs(size) / scale.get_clim()[1])
        fill = "#{:02x}{:02x}{:02x}".format(*scale.to_rgba(size, bytes=True))  # type: ignore[arg-type]
        found[name] = Shade(fill, text if text.strip("+-0.%") else "", strength)
    return found


def paint(ax: Axes, game: Game, scene: Scene, shown: Shown) -> PathCollection:
    """Gives the faces of the places, in the order of their names."""
    if scene["backdrop"]:
        shapes.draw_picture(ax, backdrop(game), scene["backdrop"]["box"])
    return shapes.draw(ax, Painter(scene, shown).paint_all(), scene["box"])["places"]


def _paint(ax: Axes, game: Game, scene: Scene, shown: Shown) -> None:
    paint(ax, game, scene, shown)
    if signs := [f"{sign}\u00a0=\u00a0{meaning}" for sign, meaning in scene.get("signs", ())]:
        key = style.wrapped(f"{'; '.join(signs)}. The figure \u201cboard\u201d tells each rule in full.", 95, 6)
        place: dict[str, Any] = {
            "xycoords": "axes fraction",
            "textcoords": "offset points",
            "ha": "center",
            "va": "top",
        }
        ax.annotate(key, (0.5, 0), (0, -28 if scene["key"] else -6), **place, size=8.5, color=style.QUIET)
    if scene["key"]:
        samples = [
            Patch(color=color, fill=name != "removed", linestyle="--" if name == "removed" else "-")
            for name, color in scene["key"]
        ]
        names = [name for name, _ in scene["key"]]
        ax.legend(
            samples,
            names,
            frameon=False,
            fontsize=8.5,
            handleheight=0.3,
            loc="upper center",
            bbox_to_anchor=(0.5, 0),
            ncols=len(names),
        )


def _measure(result: Result) -> tuple[str, BySquare, bool]:
    if result.position:
        return f"Where a pawn is after {counted(result.after, 'turn')}", result.position, True
    return ("Share of throws", result.long_run, True) if result.long_run else ("Visits in a game", result.visits, False)


def _badge_key(scene: Scene) -> list[str]:
    return [f"{text or 'A rim'}: {name}." for text, name in scene["start"]["key"]]
