"""A track board: plain, to play on, or coloured by where pawns go."""

import math
import re
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.colors import Normalize
from matplotlib.patches import Circle, Patch, Rectangle, Wedge
from matplotlib.ticker import PercentFormatter
from scipy.spatial import KDTree

from ludograph.analysis.result import BySquare, Result
from ludograph.boards.support.arrays import Numbers
from ludograph.boards.support.errors import counted
from ludograph.design.answers.comparison import Variant
from ludograph.design.views.figures import marks, shapes, style
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.colors import color_or, seat_color
from ludograph.design.views.scene.contents import at_the_start
from ludograph.design.views.scene.tracks import TILE, Scene, bare_scene
from ludograph.design.views.text import result_sentences
from ludograph.design.views.text.sentence_parts import with_edits
from ludograph.rules.track.game import TrackGame, as_track

Tile = Mapping[str, Any]
_PAPER, _ENDS = "#ffffff", "#fff3cf"
_MOST_WITH_VALUES = 250  # squares
_FINISHES = {
    "exact": "The goal needs an exact throw.",
    "bounce": "A throw past the goal walks back.",
    "pass": "A throw past the goal wins.",
}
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
    # Pawns that walk alone have nothing to set up.
    start = {"places": {}, "key": []} if game.walks_alone else at_the_start(game)
    for number, place in start["places"].items():
        _draw_marks(ax, scene["tiles"][number], place, is_round=scene["round"])
    style.heading(ax, game.name, with_edits(game, *_rules(game), *(f"{each}." for each in marks.key(start["key"]))))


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
    form = f"{'+' if variant else ''}{'.1%' if is_share else '.2f' if top < 100 else ',.0f'}"
    texts = [format(size, form) if len(sizes) <= _MOST_WITH_VALUES else "" for size in sizes]
    fills = [tuple(color) for color in scale.to_rgba(np.array(sizes))]
    draw(ax, game, scene, fills, [text if text.strip("+-0.%") else "" for text in texts])
    key = ax.figure.colorbar(
        scale, cax=ax.inset_axes((1.02, 0.2, 0.02, 0.6)), format=PercentFormatter(1) if is_share else None
    )
    key.ax.tick_params(labelsize=8, color=style.RULE, labelcolor=style.QUIET)
    key.ax.spines[:].set_visible(False)
    style.heading(ax, game.name, with_edits(game, f"{title}. {result_sentences.method(result)}."))


def top_of_scale(tiles: Sequence[Tile], values: Sequence[float], swamping: Sequence[str]) -> float:
    """Pawns pile up on the goal, and every one leaves the start, which would swamp the scale."""
    others = (abs(value) for tile, value in zip(tiles, values, strict=True) if tile["kind"] not in swamping)
    return max(others, default=0) or max(map(abs, values)) or 1


def draw(ax: Axes, game: TrackGame, scene: Scene, fills: Sequence[Any] | None, notes: Sequence[str]) -> PatchCollection:
    """Draw the board, and give its squares. Without `fills`, the caller colours them."""
    tiles, picture = scene["tiles"], backdrop(game)
    corners = [(tile["x"], tile["y"]) for tile in tiles] + [tile["aside"] for tile in tiles if "aside" in tile]
    is_plain = bool(fills) and set(fills or ()) <= {_PAPER, _ENDS}  # then the scenery may tint the squares
    for box in scene["scenery"]:
        x, y, w, h = (box[key] for key in "xywh")
        corners += [(x - (w - TILE) / 2, y - (h - TILE) / 2), (x + (w - TILE) / 2, y + (h - TILE) / 2)]
        color = color_or(box["color"], style.RULE)
        look: dict[str, Any] = {"color": color, "alpha": 0.28, "linewidth": 0, "zorder": 2.2 if is_plain else 1}
        ax.add_artist(Rectangle((x - w / 2 + 2, y - h / 2 + 2), w - 4, h - 4, **look))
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
    arrows = KDTree(_draw_edges(ax, scene))
    for at, tile in enumerate(tiles):
        is_crossed = arrows.query((tile["x"], tile["y"]), p=math.inf)[0] < 0.5 * tile["size"]
        ground = fills[at] if fills and is_crossed else None
        _write_on(ax, tile, notes[at], ground, is_round=scene["round"], is_small=len(tiles) > _MOST_WITH_VALUES)
    return squares


def _measure(result: Result) -> tuple[str, BySquare, bool]:
    if result.position:
        return f"Where a pawn is after {counted(result.after, 'turn')}", result.position, True
    return ("Share of throws", result.long_run, True) if result.long_run else ("Visits in a game", result.visits, False)


def _outline(tile: Tile, is_round: bool) -> Patch:
    x, y, half = tile["x"], tile["y"], 0.46 * tile["size"]
    return Circle((x, y), half) if is_round else Rectangle((x - half, y - half), 2 * half, 2 * half)


def _draw_marks(ax: Axes, tile: Tile, place: Mapping[str, Any], *, is_round: bool) -> None:
    """They keep to the foot of the square, which leaves its words to be read."""
    x, y, size = tile["x"], tile["y"], tile["size"]
    if place.get("owner"):
        rim = _outline(tile, is_round)
        rim.set(fill=False, edgecolor=seat_color(place["owner"]), linewidth=3, zorder=2.6)
        ax.add_artist(rim)
    marks.badges(ax, place.get("badges", ()), (x, y + 0.46 * size), 0.2 * size)
    marks.pawns(ax, place.get("pawns", ()), (x, y + 0.27 * size), 0.15 * size, 0.9 * size)


def _color_bands(tile: Tile, is_round: bool) -> list[Patch]:
    x, y, half, count = tile["x"], tile["y"], 0.46 * tile["size"], len(tile["colors"])
    bands: list[Patch] = []
    for at, color in enumerate(tile["colors"]):
        if is_round:
            bands.append(Wedge((x, y), half, 360 * at / count, 360 * (at + 1) / count, width=0.3 * half))
        else:
            bands.append(Rectangle((x - half + 2 * half * at / count, y - half), 2 * half / count, 0.2 * half))
        bands[-1].set(facecolor=color_or(color, style.RULE), linewidth=0)
    return bands


def _draw_edges(ax: Axes, scene: Scene) -> Numbers:
    """Gives the points that the arrows pass."""
    steps, passed, used = [], [np.empty((0, 2))], {}
    bolder = np.clip(np.ptp(ax.get_xlim()) / (15 * TILE), 1, 1.8)  # on a large board
    for edge in scene["network"]["edges"]:
        if "strokes" in edge:
            steps += edge["strokes"]
            continue
        source, target = (scene["tiles"][edge[end]] for end in ("from", "to"))
        start, end = (source["x"], source["y"]), (target["x"], target["y"])
        points = shapes.arc(start, end, min(0.1 * math.dist(start, end), 0.8 * TILE) or 0.4 * TILE)
        for tile in (source, target):  # it keeps clear of words in the middle of a square
            reach = tile["size"] * (0.46 if scene["round"] else 0.36 if _has_words(tile) else 0)
            clear = points[np.linalg.norm(points - (tile["x"], tile["y"]), axis=1) >= reach]
            points = clear if len(clear) > 10 else points
        is_gone, has_head = edge["style"] == "removed", edge["arrows"]["to"]["enabled"]
        width = bolder * edge["width"]
        shapes.arrow(ax, points, width, edge["color"], head=has_head, hollow=is_gone)
        ax.add_artist(Circle(tuple(points[0]), 0.9 * width, color=edge["color"], linewidth=0, zorder=3))
        used[edge["style"]] = Patch(color=edge["color"], fill=not is_gone, linestyle="--" if is_gone else "-")
        passed.append(points)
    fine = 0.9 if len(scene["tiles"]) <= _MOST_WITH_VALUES else 0.3
    ax.add_collection(LineCollection(steps, colors=style.QUIET, linewidths=fine, zorder=2.8), autolim=False)
    if used.keys() - {"track"}:
        place: dict[str, Any] = {"loc": "upper center", "bbox_to_anchor": (0.5, 0), "ncols": len(used)}
        ax.legend(used.values(), used, frameon=False, fontsize=8.5, handleheight=0.3, **place)
    return np.vstack(passed)


def _has_words(tile: Tile) -> bool:
    return bool(tile["label"]) or len(tile["short"]) > 4


def _write_on(ax: Axes, tile: Tile, note: str, ground: str | None, *, is_round: bool, is_small: bool) -> None:
    size, name, label = tile["size"], style.plain(tile["short"], 14), tile["label"]
    is_figure = bool(re.fullmatch(r"[-+0-9.,%]+", note))

    def write(text: str, right: float, down: float, height: float, width: float, **look: Any) -> None:
        at = (tile["x"] + right * size, tile["y"] + down * size)
        shapes.write(ax, text, at, height * size, width * size, ground, **look)

    if is_round:
        write(name, 0, -0.08 if is_figure else 0, 0.26, 0.54, weight="bold")
        write(note if is_figure else "", 0, 0.17, 0.15, 0.45)
        words = ": ".join(filter(None, [label, "" if is_figure else note]))
        if "aside" in tile:
            shapes.write(ax, style.plain(words, 28), tile["aside"], 0.3 * size, 4 * size, _PAPER)
    elif _has_words(tile):
        if not label or tile["short"] == label.lower():
            name, label = "", label or tile["short"]
        write(name, 0, -0.26, 0.14, 0.8, weight="bold")
        write(style.wrapped(label, 11, 3), 0, 0.02, 0.13, 0.84, linespacing=1, weight="normal" if name else "bold")
        write(style.wrapped(note, 22, 1), 0, 0.34, 0.13, 0.8, style="italic")
    elif is_small:
        write(name, 0, -0.22, 0.3, 0.7)
        write(style.wrapped(note, 12, 1), 0, 0.28, 0.2, 0.84, style="italic")
    else:  # the corners, as arrows meet in the middle
        left = 0.06 * max(len(name), 2) - 0.38
        write(name, left, -0.25 if tile["colors"] else -0.3, 0.18, 0.5, weight="bold")
        right, down = 0.18 if is_figure else 0, 0.25 if len(note) > 14 else 0.33
        write(style.wrapped(note, 14, 2), right, down, 0.14, 0.8, style="italic")


def _rules(game: TrackGame) -> list[str]:
    """The two that every player asks for, where they are simple."""
    rules = game.file.rules
    if not (isinstance(rules.roll, str) and re.fullmatch(r"[0-9]*d[0-9]+", rules.roll)):
        return []
    return [f"Throw {rules.roll}.", *([_FINISHES[rules.finish]] if game.board.nodes_of_kind("goal") else [])]


def _orders(tile: Tile) -> str:
    """What a player must do on a square. A star stands for what has no short form."""
    said = [_ORDERS[key].format(value) for key, value in tile["facts"] if key in _ORDERS and value != "false"]
    return ", ".join(said) or "★" * tile["hasEffect"]
