"""Paths and words that are measured in a board's own units, so that they fit its squares on axes of any size."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.text import Text

from ludograph.design.views.figures import style
from ludograph.design.views.scene.colors import ink_on
from ludograph.design.views.scene.counters import Chip
from ludograph.design.views.scene.look import INK, Pen, rounded_box
from ludograph.design.views.scene.look import path as flat

_LETTER_WIDTH, _BOLD_WIDTH = 0.56, 0.64  # of its height
_SMALLEST_PIXELS = 5


class _Label(Text):
    height: float

    def draw(self, renderer: RendererBase) -> None:
        (_, foot), (_, head) = self.get_transform().transform([(0, 0), (0, self.height)])
        if abs(head - foot) >= _SMALLEST_PIXELS or not isinstance(renderer, RendererAgg):
            self.set_fontsize(abs(head - foot) / renderer.points_to_pixels(1))
            super().draw(renderer)


class _Paths(PathCollection):
    width: float

    def draw(self, renderer: RendererBase) -> None:
        (_, foot), (_, head) = self.get_transform().transform([(0, 0), (0, self.width)])
        self.set_linewidth(abs(head - foot) / renderer.points_to_pixels(1))
        super().draw(renderer)


class Brushes:
    """What `Brushes` in marks.js is to a page. Paths of one pen and level are gathered, and `finish` adds them.

    Points are complex numbers, and all are moved by `shift`.
    """

    def __init__(self, ax: Axes, shift: complex = 0) -> None:
        self._ax, self._shift = ax, shift
        self._gathered: defaultdict[tuple[Any, ...], list[tuple[Path, Any]]] = defaultdict(list)

    def paint(self, paths: Iterable[Sequence[float]], pen: Pen, level: float, at: complex = 0, size: float = 1) -> None:
        """The paths are measured in `size`, from `at`. A pen's `name` becomes the gid of its collection."""
        at, is_closed = at + self._shift, pen.get("closed", bool(pen.get("fill")))
        key = (level, pen.get("stroke"), pen.get("width", 0), tuple(pen.get("dashes", ())), pen.get("name"))
        for each in paths:
            points = size * np.reshape(each, (-1, 2)) + (at.real, at.imag)
            made = Path(np.vstack([points, points[:1]]), closed=True) if is_closed else Path(points)
            self._gathered[key].append((made, pen.get("fill") or "none"))

    def finish(self) -> dict[str, PathCollection]:
        """Gives the collections that have names."""
        named: dict[str, PathCollection] = {}
        for (level, stroke, width, dashes, name), parts in self._gathered.items():
            paths, fills = zip(*parts, strict=True)
            dashed = (0, [length / width for length in dashes]) if dashes else "-"
            drawn = _Paths(paths, facecolors=fills, edgecolors=stroke or "none", linestyles=[dashed], zorder=level)
            drawn.set(capstyle="round", joinstyle="round", gid=name)
            drawn.width = width
            self._ax.add_collection(drawn, autolim=False)
            named[name] = drawn
        return named

    def write(self, text: str, at: complex, height: float, width: float, level: float, **look: Any) -> None:
        """It shrinks to fit its width. A `halo` keeps it readable where an edge passes under it."""
        if not text:
            return
        lines, at, halo = text.split("\n"), at + self._shift, look.get("halo")
        pad = {"boxstyle": "round,pad=0.1", "facecolor": halo, "linewidth": 0, "alpha": 0.75} if halo else None
        label = _Label(at.real, at.imag, "\n".join(map(style.plain, lines)), bbox=pad, zorder=level, linespacing=1)
        label.set(color=look.get("color", INK), weight="bold" if look.get("bold") else "normal", in_layout=False)
        label.set(ha="left" if look.get("left") else "center", va="center_baseline" if len(lines) == 1 else "center")
        label.height = min(
            height, width / ((_BOLD_WIDTH if look.get("bold") else _LETTER_WIDTH) * max(map(len, lines)))
        )
        self._ax.add_artist(label)

    def figure(self, parts: Sequence[Mapping[str, Any]], color: str, at: complex, size: float, level: float) -> None:
        """A pawn or a piece."""
        for number, part in enumerate(parts):
            own = {"fill": color, "name": "figures"} if part.get("fill") == "seat" else {}
            pen = {**part, **own, "width": size * part.get("width", 0), "closed": True}
            self.paint([part["outline"]], pen, level + number / 1000, at, size)

    def badges(self, chips: Sequence[Chip], at: complex, height: float, level: float) -> None:
        """A row with its middle `at` a point."""
        widths = [height * min(8, max(1, 0.4 + 0.5 * len(text))) for text, _ in chips]
        left = -sum(widths) / 2
        for (text, color), width in zip(chips, widths, strict=True):
            fill, box = color or "#ffffff", rounded_box((left, -height / 2, left + width, height / 2), height / 4)
            self.paint([flat(box, 2)], {"fill": fill, "stroke": INK, "width": height / 18}, level, at)
            self.write(text, at + left + width / 2, 0.75 * height, width, level + 0.001, color=ink_on(fill), bold=True)
            left += width
