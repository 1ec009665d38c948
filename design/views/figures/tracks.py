"""A track board: plain, to play on, or coloured by where pawns go."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.colors import Normalize, to_hex
from matplotlib.patches import Circle, Patch, Rectangle, Wedge
from matplotlib.ticker import PercentFormatter

from ludograph.analysis.result import BySquare, Result
from ludograph.design.compare import Variant
from ludograph.design.views import findings
from ludograph.design.views.backdrop import backdrop
from ludograph.design.views.figures import shapes, style
from ludograph.design.views.phrases import counted
from ludograph.design.views.track.scenes import EDGE_STYLES, TILE, Scene, bare_scene
from ludograph.rules.track.game import TrackGame, as_track

Tile = Mapping[str, Any]
_PAPER, _ENDS = "#ffffff", "#fff3cf"
_MOST_WITH_VALUES = 250  # squares
_ORDERS = {
    "effect.move": "move {}",
    "effect.to": "go to {}",
    "effect.lose_turns": "miss {}",
    "effect.draw": "draw {}",
    "effect.again": "throw again",
    "effect.end_turn": "turn ends",
    "effect.hold.until": "held until {}",
    "effect.trap": "trap",
    "effect.repeat": "move again",
    "safe": "safe",
}


def board(ax: Axes, game: TrackGame) -> None:
    scene = bare_scene(game, None)
    fills = [_PAPER if tile["kind"] == "square" else _ENDS for tile in scene["tiles"]]
    draw(ax, game, scene, fills, [_orders(tile) for tile in scene["tiles"]])
    style.heading(ax, game.name, "; ".join(game.edits))


def heat(ax: Axes, result: Result, variant: Variant | None) -> None:
    """With a variant, its board is coloured by the change."""
    game, (title, values, is_share) = as_track(result.game), _measure(result)
    scene = bare_scene(as_track(variant.result.game), game) if variant else bare_scene(game, None)
    if variant:
        after = _measure(variant.result)[1]
        values = {square: after.get(square, 0) - values.get(square, 0) for square in {**values, **after}}
        title = f"{title}: the change with {variant.name}"
    sizes = [values.get(tile["name"], 0) for tile in scene["tiles"]]
    top = top_of_scale(scene["tiles"], sizes, ("goal",) if is_share else ("goal", "start"))
    scale = ScalarMappable(Normalize(-top if variant else 0, top), style.CHANGE if variant else style.HEAT)
    form = f"{'+' * bool(variant)}{'.1%' if is_share else '.2f' if top < 100 else ',.0f'}"
    texts = [format(size, form) if len(sizes) <= _MOST_WITH_VALUES else "" for size in sizes]
    fills = [to_hex(color) for color in scale.to_rgba(np.array(sizes))]
    draw(ax, game, scene, fills, [text if text.strip("+-0.%") else "" for text in texts])
    key = ax.figure.colorbar(
        scale, cax=ax.inset_axes((1.02, 0.2, 0.02, 0.6)), format=PercentFormatter(1) if is_share else None
    )
    key.ax.tick_params(labelsize=8, color=style.RULE, labelcolor=style.QUIET)
    key.ax.spines[:].set_visible(False)
    style.heading(ax, game.name, f"{title}. {findings.method(result)}.")


def top_of_scale(tiles: Sequence[Tile], values: Sequence[float], swamping: Sequence[str]) -> float:
    """Pawns pile up on the goal, and every one leaves the start, which would swamp the scale."""
    others = (abs(value) for tile, value in zip(tiles, values, strict=True) if tile["kind"] not in swamping)
    return max(others, default=0) or max(map(abs, values)) or 1


def draw(ax: Axes, game: TrackGame, scene: Scene, fills: Sequence[str] | None, notes: Sequence[str]) -> PatchCollection:
    """Draw the board, and give its squares. Without `fills`, the caller colours them."""
    tiles, picture = scene["tiles"], backdrop(game)
    corners = [(tile["x"], tile["y"]) for tile in tiles]
    for box in scene["scenery"]:
        x, y, w, h = (box[key] for key in "xywh")
        corners += [(x - (w - TILE) / 2, y - (h - TILE) / 2), (x + (w - TILE) / 2, y + (h - TILE) / 2)]
        color = style.color_or(box["color"], style.RULE)
        ax.add_artist(Rectangle((x - w / 2 + 2, y - h / 2 + 2), w - 4, h - 4, color=color, alpha=0.28, linewidth=0))
        shapes.write(ax, style.plain(box["label"]), (x, y), min(30, h / 2), 0.9 * w)
    shapes.lay_out(ax, corners, TILE * (1.3 if scene["round"] else 0.65), picture and picture.scaled(scene["scale"]))

    stand_out = [bool(tile.get("mark")) or tile["kind"] != "square" for tile in tiles]
    squares = PatchCollection(
        [_outline(tile, scene["round"]) for tile in tiles],
        facecolors=fills or _PAPER,
        edgecolors=[style.INK if stands else "#8a93a3" for stands in stand_out],
        linewidths=[1.3 if stands else 0.5 for stands in stand_out],
        alpha=0.6 if picture else 1,
        zorder=2,
    )
    ax.add_collection(squares)
    bands = [band for tile in tiles for band in _color_bands(tile, scene["round"])]
    ax.add_collection(PatchCollection(bands, match_original=True, zorder=2.5))
    _draw_edges(ax, scene)
    for at, tile in enumerate(tiles):
        _write_on(ax, tile, notes[at], fills[at] if fills else None, is_round=scene["round"])
    return squares


def _measure(result: Result) -> tuple[str, BySquare, bool]:
    if result.position:
        return f"Where a pawn is after {counted(result.after, 'turn')}", result.position, True
    return ("Share of throws", result.long_run, True) if result.long_run else ("Visits in a game", result.visits, False)


def _outline(tile: Tile, is_round: bool) -> Patch:
    x, y, half = tile["x"], tile["y"], 0.46 * tile["size"]
    return Circle((x, y), half) if is_round else Rectangle((x - half, y - half), 2 * half, 2 * half)


def _color_bands(tile: Tile, is_round: bool) -> list[Patch]:
    x, y, half, count = tile["x"], tile["y"], 0.46 * tile["size"], len(tile["colors"])
    bands: list[Patch] = []
    for at, color in enumerate(tile["colors"]):
        if is_round:
            bands.append(Wedge((x, y), half, 360 * at / count, 360 * (at + 1) / count, width=0.3 * half))
        else:
            bands.append(Rectangle((x - half + 2 * half * at / count, y - half), 2 * half / count, 0.2 * half))
        bands[-1].set(facecolor=style.color_or(color, style.RULE), linewidth=0)
    return bands


def _draw_edges(ax: Axes, scene: Scene) -> None:
    steps, heads, used = [], [], {}
    for edge in scene["network"]["edges"]:
        source, target = (scene["tiles"][edge[end]] for end in ("from", "to"))
        start, end = (source["x"], source["y"]), (target["x"], target["y"])
        length = math.dist(start, end)
        if edge.get("underTiles"):
            middle, ahead = np.add(start, end) / 2, np.subtract(end, start) * 0.05 * TILE / length
            aside = ahead[::-1] * (1, -1)
            steps.append([start, end])
            heads.append([middle - 0.6 * ahead + aside, middle + 0.6 * ahead, middle - 0.6 * ahead - aside])
            continue
        points = shapes.arc(start, end, min(0.1 * length, 0.8 * TILE) or 0.4 * TILE)
        clear = points[np.linalg.norm(points - end, axis=1) > 0.05 * target["size"]]
        is_gone, has_head = edge["style"] == "removed", edge["arrows"]["to"]["enabled"]
        shapes.arrow(
            ax, clear if len(clear) > 1 else points, edge["width"], edge["color"], head=has_head, hollow=is_gone
        )
        ax.add_artist(Circle(start, 0.9 * edge["width"], color=edge["color"], linewidth=0, zorder=3))
        used[edge["style"]] = Patch(color=edge["color"], fill=not is_gone, linestyle="--" if is_gone else "-")
    track = EDGE_STYLES["track"]["color"]
    ax.add_collection(LineCollection(steps, colors=track, linewidths=0.8, zorder=1.5))
    ax.add_collection(LineCollection(heads, colors=style.QUIET, linewidths=0.9, zorder=2.8))
    if used.keys() - {"track"}:
        place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": len(used)}
        ax.legend(used.values(), used, frameon=False, fontsize=8.5, handleheight=0.3, **place)


def _write_on(ax: Axes, tile: Tile, note: str, ground: str | None, *, is_round: bool) -> None:
    size, name, label = tile["size"], style.plain(tile["short"], 14), tile["label"]
    is_figure = bool(re.fullmatch(r"[-+0-9.,%]+", note))

    def write(text: str, right: float, down: float, height: float, width: float, **look: Any) -> None:
        at = (tile["x"] + right * size, tile["y"] + down * size)
        shapes.write(ax, text, at, height * size, width * size, ground if abs(down) < 0.5 else "white", **look)

    if is_round:
        write(name, 0, -0.08 * is_figure, 0.26, 0.54, weight="bold")
        write(style.plain(label, 24), 0, -0.68, 0.3, 4)
        write(style.wrapped(note, 24, 2), 0, *((0.17, 0.15, 0.45) if is_figure else (0.66, 0.26, 3)))
    elif label or len(name) > 3:
        write(name, 0, -0.26, 0.14, 0.8, weight="bold")
        write(style.wrapped(label, 11, 3), 0, 0.02, 0.13, 0.84, linespacing=1)
        write(style.wrapped(note, 22, 1), 0, 0.34, 0.14, 0.84, style="italic")
    else:  # the corners, as arrows meet in the middle
        write(name, -0.24, -0.25 if tile["colors"] else -0.3, 0.19, 0.34, weight="bold")
        write(style.wrapped(note, 14, 2), 0.21 * is_figure, 0.33 - 0.08 * (len(note) > 14), 0.14, 0.84, style="italic")


def _orders(tile: Tile) -> str:
    """What a player must do on a square. A star stands for what has no short form."""
    said = [_ORDERS[key].format(value) for key, value in tile["facts"] if key in _ORDERS and value != "False"]
    return ", ".join(said) or "★" * tile["hasEffect"]
