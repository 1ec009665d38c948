"""A drawing on matplotlib axes. It is measured in its own units, so that it fits axes of any size."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from matplotlib.axes import Axes
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.collections import PathCollection
from matplotlib.path import Path
from matplotlib.text import Text

from ludograph.design.views.figures import style
from ludograph.design.views.scene.backdrop import Backdrop
from ludograph.design.views.scene.drawing import GROUND, Mark, Shape, Words

_LEGIBLE_PIXELS = 5


class _Label(Text):
    height: float
    least_pixels: float

    def draw(self, renderer: RendererBase) -> None:
        (_, foot), (_, head) = self.get_transform().transform([(0, 0), (0, self.height)])
        if abs(head - foot) >= self.least_pixels or not isinstance(renderer, RendererAgg):
            self.set_fontsize(abs(head - foot) / renderer.points_to_pixels(1))
            super().draw(renderer)


class _Paths(PathCollection):
    width: float

    def draw(self, renderer: RendererBase) -> None:
        (_, foot), (_, head) = self.get_transform().transform([(0, 0), (0, self.width)])
        self.set_linewidth(abs(head - foot) / renderer.points_to_pixels(1))
        super().draw(renderer)


def draw(
    ax: Axes, marks: Iterable[Mark], box: Sequence[float], *, hides_small: bool = True
) -> dict[str, PathCollection]:
    """Shapes of one pen and level make one collection. Gives those that have names, which are also their gids."""
    left, top, right, bottom = box
    ax.set(xlim=(left, right), ylim=(bottom, top), aspect="equal")
    ax.set_axis_off()
    alike: defaultdict[Shape, list[Shape]] = defaultdict(list)
    for mark in marks:
        if isinstance(mark, Words):
            ax.add_artist(label := _label(mark))
            label.least_pixels = _LEGIBLE_PIXELS if hides_small else 1
        else:
            alike[mark._replace(points=(), fill="", is_closed=False)].append(mark)
    named: dict[str, PathCollection] = {}
    for pen, shapes in alike.items():
        dashed = (0, [length / pen.width for length in pen.dashes]) if pen.dashes else "-"
        drawn = _Paths([*map(_path, shapes)], edgecolors=pen.stroke or "none", linestyles=[dashed], zorder=pen.level)
        drawn.set(facecolor=[each.fill or "none" for each in shapes], capstyle="round", joinstyle="round")
        drawn.set(gid=pen.name or None)
        drawn.width = pen.width
        ax.add_collection(drawn, autolim=False)
        named[pen.name] = drawn
    return named


def draw_picture(ax: Axes, picture: Backdrop | None, box: Sequence[float]) -> None:
    """Before the marks, as it sets the axes' limits."""
    if picture:
        left, top, right, bottom = box
        ax.imshow(picture.image, extent=(left, right, bottom, top), zorder=GROUND + 0.1)


def _path(shape: Shape) -> Path:
    points = [(at.real, at.imag) for at in shape.points]
    return Path([*points, points[0]], closed=True) if shape.is_closed else Path(points)


def _label(words: Words) -> _Label:
    lines = [style.plain(line, len(line)) for line in words.text.split("\n")]
    pad = {"boxstyle": "round,pad=0.1", "facecolor": words.halo, "linewidth": 0, "alpha": 0.75} if words.halo else None
    label = _Label(words.at.real, words.at.imag, "\n".join(lines), bbox=pad, zorder=words.level, linespacing=1)
    label.set(color=words.color, weight="bold" if words.is_bold else "normal", in_layout=False)
    label.set(ha="left" if words.is_left else "center", va="center_baseline" if len(lines) == 1 else "center")
    label.height = words.height
    return label
