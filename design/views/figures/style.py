"""The look that all figures share, and users' text made safe for matplotlib."""

import re
import textwrap
from collections.abc import Sequence
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap

from ludograph.design.views.text.curves import COLORS

INK, QUIET, RULE = "#1c2230", "#566072", "#b9c0cd"
# Pale enough for dark text at both ends.
HEAT = LinearSegmentedColormap.from_list("heat", ["#fdfdfd", "#9478b9"])
CHANGE = LinearSegmentedColormap.from_list("change", ["#60a492", "#fdfdfd", "#9478b9"])
_DASHES = ["-", (0, (5, 2)), (0, (1, 1.2)), (0, (6, 1.5, 1, 1.5))]


def plain(text: object, most: int = 60) -> str:
    """One line that matplotlib will not read as mathematics, with nothing that an SVG file cannot hold."""
    line = re.sub("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]", " ", str(text))
    return (line if len(line) <= most else f"{line[: most - 1]}…").replace("$", r"\$")


def wrapped(text: str, width: int, lines: int) -> str:
    parts = textwrap.wrap(text, width, max_lines=lines, placeholder="…", break_long_words=False)
    return "\n".join(plain(line, width + 6) for line in (parts if parts != ["…"] else [text]))


def pen(number: int) -> dict[str, Any]:
    """When the colours run out, the dashes change."""
    lap, at = divmod(number, len(COLORS))
    return {"color": COLORS[at], "linestyle": _DASHES[lap % len(_DASHES)], "linewidth": 1.8}


def heading(ax: Axes, title: str, subtitle: str) -> None:
    below = wrapped(subtitle, 95, 3)
    pad = 22 + 11 * below.count("\n") if below else 6
    ax.set_title(plain(title, 70), loc="left", size=12, weight="bold", color=INK, pad=pad)
    ax.annotate(below, (0, 1), (0, 7), xycoords="axes fraction", textcoords="offset points", size=8.5, color=QUIET)


def frame(ax: Axes, along: str, up: str) -> None:
    ax.set_xlabel(plain(along), color=QUIET)
    ax.set_ylabel(plain(up), color=QUIET)
    ax.spines[["top", "right"]].set_visible(False)
    ax.spines[["left", "bottom"]].set_color(RULE)
    ax.tick_params(color=RULE, labelcolor=QUIET, labelsize=9)
    ax.grid(color="#e9ebf0")
    ax.set_axisbelow(True)


def legend(ax: Axes, handles: Sequence[Artist], corner: str | None = None) -> None:
    """In a corner that is sure to be free, or else beside the plot."""
    if len(handles) > 1:
        place: dict[str, Any] = {"loc": corner} if corner else {"loc": "upper left", "bbox_to_anchor": (1, 1)}
        ax.legend(handles, [str(each.get_label()) for each in handles], frameon=False, fontsize=9, **place)
