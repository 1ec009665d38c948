"""What a figure paints on a track and on a map alike: pawns and badges."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle, Rectangle

from ludograph.boards.layouts import Point
from ludograph.design.views.figures import shapes, style
from ludograph.design.views.scene.colors import seat_color
from ludograph.design.views.scene.counters import Chip

_BRIGHTNESS = (0.3, 0.59, 0.11)  # of red, green and blue
_ON_TOP = 6


def pawns(ax: Axes, stacks: Sequence[tuple[int, int]], at: Point, radius: float, width: float) -> None:
    """A row with its middle `at` a point. The stacks overlap to keep within `width`."""
    step = min(2.1 * radius, (width - 2 * radius) / (len(stacks) - 1 or 1))
    for place, (seat, count) in enumerate(stacks):
        x, y, color = at[0] + step * (place - (len(stacks) - 1) / 2), at[1], seat_color(seat)
        for under in reversed(range(min(count, 3))):
            disc = Circle((x, y + 0.2 * radius * under), radius, facecolor=color, edgecolor=style.INK, linewidth=0.6)
            disc.set_zorder(_ON_TOP)
            ax.add_artist(disc)
        text = f"\u00d7{count}" if count > 1 else str(seat)
        shapes.write(ax, text, (x, y), 1.2 * radius, 1.4 * radius, color=_ink_on(color), zorder=_ON_TOP, weight="bold")


def badges(ax: Axes, chips: Sequence[Chip], at: Point, height: float) -> None:
    """A row with its middle `at` a point."""
    widths = [height * min(4, max(1, 0.3 + 0.5 * len(text))) for text, _ in chips]
    left = at[0] - sum(widths) / 2
    for (text, color), width in zip(chips, widths, strict=True):
        fill = color or "white"
        box = Rectangle((left, at[1] - height / 2), width, height, facecolor=fill, edgecolor=style.INK, linewidth=0.4)
        box.set_zorder(_ON_TOP)
        ax.add_artist(box)
        middle = (left + width / 2, at[1])
        shapes.write(ax, style.plain(text), middle, 0.75 * height, width, color=_ink_on(fill), zorder=_ON_TOP)
        left += width


def key(entries: Sequence[tuple[str, str]]) -> list[str]:
    """What the badges stand for, as parts of a subtitle."""
    return [f"{text or 'A rim'}: {name}" for text, name in entries]


def _ink_on(color: str) -> str:
    return "white" if np.dot(to_rgb(color), _BRIGHTNESS) < 0.55 else style.INK
