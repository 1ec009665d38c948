"""Figures as the bytes of PNG, SVG and GIF files. pyplot is left out of it, so no window opens."""

import base64
import io
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice, pairwise
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.patheffects import withStroke
from PIL import Image

from ludograph.analysis.chain.chains import positions
from ludograph.analysis.result import Result
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, counted
from ludograph.design.answers.comparison import Comparison
from ludograph.design.views.figures import boards, catalogue, glyphs, style
from ludograph.design.views.figures.charts import NothingToDraw
from ludograph.design.views.fonts import Font
from ludograph.design.views.scene.boards import board_scene
from ludograph.design.views.scene.painter import Shown
from ludograph.rules.game import Game
from ludograph.rules.track.game import TrackGame

# Text stays text in an SVG, and the same figure gives the same bytes, whatever the user's own matplotlib settings.
_SETTINGS: list[Any] = ["default", {"svg.fonttype": "none", "svg.hashsalt": "ludograph"}]
_GIF_PIXELS, _MOST_FRAMES, _SHADES = 860, 60, 48
_LOOP_TURNS, _FINISHED = 30, 0.9
_FRAME_MS, _PAUSE_MS = 220, 1_500


def still(name: str, paint: catalogue.Painter, form: str, dpi: int = 150, fonts: Sequence[Font] = ()) -> bytes:
    def draw() -> bytes:
        figure = Figure(catalogue.CHART_INCHES)
        ax = figure.add_axes((0.03, 0.06, 0.9, 0.86))  # the file is cut to all that is drawn, in the figure or not
        paint(ax)
        dots = round(dpi * catalogue.fit(figure, ax, name))
        data = io.BytesIO()
        metadata = {"Date": None, "Creator": "Ludograph"} if form == "svg" else {"Software": "Ludograph"}
        figure.savefig(data, format=form, dpi=dots, bbox_inches="tight", pad_inches=0.15, metadata=metadata)
        return data.getvalue()

    with matplotlib.style.context(_SETTINGS):  # whatever shows an SVG has fonts of its own
        return glyphs.noting_missing(draw)[0] if form == "svg" else glyphs.with_fonts(draw, fonts)


def inline(subject: Game | Result | Comparison, form: str = "png") -> str:
    """The most telling figure, as the source of an HTML image; empty if there is none."""
    for name, paint in catalogue.painters(subject).items():
        with suppress(NothingToDraw):
            data = base64.b64encode(still(name, paint, form, dpi=90)).decode()
            return f"data:image/{'svg+xml' if form == 'svg' else form};base64,{data}"
    return ""


def animation(subject: Game | Result | Comparison, last: int | None, fonts: Sequence[Font] = ()) -> bytes:
    """Where a lone pawn may be, turn by turn: up to the turn `last`, or until nine in ten have finished."""
    if isinstance(subject, Comparison):
        raise LudographError("a GIF shows one game; for a comparison, end its name in .html, .png or .svg.")
    game, last = (subject.game, subject.after) if isinstance(subject, Result) else (subject, last)
    if not (isinstance(game, TrackGame) and game.walks_alone and catalogue.is_drawable(game)):
        raise LudographError(
            f"a GIF follows one pawn that neither meets others nor chooses, on one track of up to "
            f"{limits.DRAWN_NODES:,} squares; write a page, as .html, which can replay any game."
        )
    last = _last_turn(game) if last is None else last
    limits.within(last * len(game.moves.origin), 100 * limits.MOVES, "moves to follow", "ask for an earlier turn")
    with matplotlib.style.context(_SETTINGS):
        return glyphs.with_fonts(lambda: _film(game, last), fonts)


def _film(game: TrackGame, last: int) -> bytes:
    # Every turn at first and, in a long game, ever fewer.
    steps = min(last, _MOST_FRAMES)
    turns = {round(at + (last - steps) * (at / (steps or 1)) ** 2) for at in range(steps + 1)}
    figure, scene = Figure(), board_scene(game)
    ax = figure.add_axes((0.03, 0.05, 0.94, 0.85))
    squares = boards.paint(ax, game, scene, Shown({}))
    for text in ax.texts:  # the colour under them changes, so a rim sets them off from the arrows
        text.set_bbox(None)
        text.set_path_effects([withStroke(linewidth=2, foreground="white")])
    catalogue.fit(figure, ax, "heat")
    figure.set_dpi(_GIF_PIXELS / max(figure.get_size_inches()))
    points = 72 / figure.dpi  # in a pixel
    name = style.plain(game.name, 50)
    ax.set_title(name, loc="left", size=20 * points, weight="bold", color=style.INK, pad=32 * points)
    canvas = FigureCanvasAgg(figure)
    over = _lift_off(canvas, ax, above=squares.zorder)
    place: dict[str, Any] = {"xycoords": "axes fraction", "xytext": (0, 8), "textcoords": "offset pixels"}
    caption = ax.annotate("", (0, 1), **place, size=15 * points, color=style.QUIET)
    goal_names = [*map(str, game.board.nodes_of_kind("goal"))]
    goals = np.isin(scene["names"], goal_names)

    frames = []
    for turn, cloud in enumerate(islice(positions(game.moves), last + 1)):
        if turn in turns:
            scale = boards.scale_for(dict(zip(scene["names"], cloud.tolist(), strict=True)), goal_names)
            squares.set(facecolor=scale.to_rgba(cloud, alpha=0.7 if scene["backdrop"] else 1))
            finished = f", {cloud[goals].sum():.1%} of lone pawns are home" if goals.any() else ""
            caption.set_text(
                f"After {counted(turn, 'turn')}{finished}. The darkest shade is {scale.get_clim()[1]:.1%}."
            )
            frames.append(Image.alpha_composite(_shot(canvas), over).convert("RGB"))
    # With one palette, a frame stores only the pixels that change.
    palette = _palette(frames)
    frames = [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]
    data, durations = io.BytesIO(), [*[_FRAME_MS] * (len(frames) - 1), _PAUSE_MS]
    frames[0].save(data, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    return data.getvalue()


def _palette(frames: Sequence[Image.Image]) -> Image.Image:
    """The shades of the heat scale, and the commonest other colours."""
    shades = style.HEAT(np.linspace(0, 1, _SHADES), bytes=True)[:, :3].ravel().tolist()
    palette = frames[0].quantize(250 - _SHADES, Image.Quantize.FASTOCTREE)
    palette.putpalette([255, 255, 255, *shades, *(palette.getpalette() or ())])
    return palette


def _last_turn(game: TrackGame) -> int:
    """A loop gets a few laps. If few pawns finish, it ends when the cloud has come to rest."""
    goals = [game.board.index[goal] for goal in game.board.nodes_of_kind("goal")]
    clouds = pairwise(islice(positions(game.moves), 10_000 if goals else _LOOP_TURNS + 1))
    turn = 0
    for turn, (before, cloud) in enumerate(clouds, 1):  # noqa: B007 - it is returned
        if cloud[goals].sum() >= _FINISHED or abs(cloud - before).sum() < 1e-4:
            break
    return turn


def _lift_off(canvas: FigureCanvasAgg, ax: Axes, above: float) -> Image.Image:
    """Take the text and arrows off the board, as a clear sheet. They are slow to draw and the same in every frame."""
    under = [canvas.figure.patch, *(each for each in ax.get_children() if each.zorder <= above)]
    for each in under:
        each.set_visible(False)
    sheet = _shot(canvas)
    for each in [*ax.get_children(), *under]:
        each.set_visible(each in under)
    return sheet


def _shot(canvas: FigureCanvasAgg) -> Image.Image:
    pixels, size = canvas.print_to_buffer()  # type: ignore[no-untyped-call]
    return Image.frombytes("RGBA", size, pixels)
