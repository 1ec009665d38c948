"""Text and arrows that are measured in a board's own units, so that they fit its squares on axes of any size."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.patches import Polygon
from matplotlib.text import Text

from ludograph.boards.layouts import Point
from ludograph.boards.support.arrays import Numbers
from ludograph.design.views.figures.style import INK
from ludograph.design.views.scene.backdrop import Backdrop

_LETTER_WIDTH = 0.6  # of its height
_SMALLEST_PIXELS = 5


class _Label(Text):
    height: float

    def draw(self, renderer: RendererBase) -> None:
        (_, foot), (_, head) = self.get_transform().transform([(0, 0), (0, self.height)])
        if abs(head - foot) >= _SMALLEST_PIXELS or not isinstance(renderer, RendererAgg):
            self.set_fontsize(abs(head - foot) / renderer.points_to_pixels(1))
            super().draw(renderer)


def write(ax: Axes, text: str, at: Point, height: float, width: float, ground: str | None = None, **look: Any) -> None:
    """Text that shrinks to fit its width. A `ground` colour keeps it readable where an arrow passes under it."""
    if not text:
        return
    pad = {"boxstyle": "round,pad=0.12", "facecolor": ground, "linewidth": 0, "alpha": 0.85} if ground else None
    look = {"color": INK, "zorder": 5, **look}
    label = _Label(*at, text, ha="center", va="center_baseline", bbox=pad, **look)
    label.height = min(height, width / (_LETTER_WIDTH * max(map(len, text.split("\n")))))
    label.set_in_layout(False)
    ax.add_artist(label)


def arc(start: Point, end: Point, bend: float) -> Numbers:
    """Points on a curve whose middle lies `bend` to one side. From a place to itself it is a loop."""
    first, last, along = np.array(start), np.array(end), np.linspace(0, 1, 60)[:, None]
    if not (length := np.linalg.norm(last - first)):
        turn = 2 * np.pi * along
        return np.asarray(first + bend * np.hstack([np.sin(turn), np.cos(turn) - 1]))
    aside = (last - first)[::-1] * (1, -1) / length
    return np.asarray(first + along * (last - first) + 4 * along * (1 - along) * bend * aside)


def arrow(
    ax: Axes, points: Numbers, width: float, color: str, *, head: bool, hollow: bool = False, rim: str = "white"
) -> None:
    """A ribbon along the points. Its rim sets it off from the squares and from other arrows."""
    tip = points[-1]
    if head:
        from_tip = np.linalg.norm(points - tip, axis=1)
        neck = max(np.flatnonzero(from_tip > 3.2 * width), default=0)
        points = np.vstack([points[: neck + 1], tip + (points[neck] - tip) * 3 * width / from_tip[neck]])
    ahead = np.gradient(points, axis=0)
    aside = ahead[:, ::-1] * (1, -1) * width / 2 / np.linalg.norm(ahead, axis=1, keepdims=True).clip(1e-9)
    barbs = [points[-1] + 3 * aside[-1], tip, points[-1] - 3 * aside[-1]] if head else []
    outline = np.vstack([points + aside, *barbs, (points - aside)[::-1]])
    if hollow:
        ax.add_artist(Polygon(outline, facecolor="white", edgecolor=color, linewidth=0.9, linestyle="--", zorder=3))
    else:
        ax.add_artist(Polygon(outline, facecolor=color, edgecolor=rim, linewidth=0.4, zorder=3))


def lay_out(ax: Axes, corners: Sequence[Point], margin: float, picture: Backdrop | None) -> None:
    """Show these points, on the designer's picture if there is one. y runs down."""
    low, high = np.min(corners, axis=0) - margin, np.max(corners, axis=0) + margin
    if picture:
        left, top, right, bottom = picture.box
        ax.imshow(picture.image, extent=(left, right, bottom, top), zorder=0)
        low, high = np.minimum(low, (left, top)), np.maximum(high, (right, bottom))
    ax.set(xlim=(low[0], high[0]), ylim=(high[1], low[1]), aspect="equal")
    ax.set_axis_off()
