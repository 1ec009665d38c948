"""What a page draws of a game."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

# What `openBoard` needs, after vis-network; and what a report adds to that.
BOARD_SCRIPTS = (
    "marks.js",
    "board-geometry.js",
    "board-changes.js",
    "board-moves.js",
    "board-words.js",
    "board-painter.js",
    "board-viewport.js",
    "board.js",
)
REPORT_BOARD_SCRIPTS = (*BOARD_SCRIPTS, "board-page.js", "heat.js")


class Drawing(NamedTuple):
    """What the user asked to see."""

    unfolded: bool = False
    replay: int = 1  # which of the simulated games


class Picture(NamedTuple):
    template: str  # in assets/; it extends page.html.j2 and fills its blocks
    scripts: Sequence[str]  # in assets/; they follow vis-network and page.js, which gives them `data`
    data: Mapping[str, Any]
    context: Mapping[str, Any] = {}  # for the template alone
    styles: Sequence[str] = ()
