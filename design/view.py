"""Show me."""

import os
from pathlib import Path

from ludograph.analysis.answers import analyze
from ludograph.analysis.result import Result
from ludograph.boards import limits
from ludograph.boards.errors import LudographError
from ludograph.boards.files import write_text
from ludograph.design.compare import Comparison
from ludograph.design.studies.results import Study
from ludograph.rules.loading import GameLike


def view(
    subject: GameLike | Result | Comparison | Study,
    path: str | os.PathLike[str],
    *,
    unfolded: bool = False,
    replay: int = 1,
) -> Path:
    """Write a game, a result, a comparison or a study as an interactive page.

    `unfolded` draws the graph that the analysis walks, with a node for all that a pawn must remember.
    Where players choose, the page replays a game: `replay` says which of the simulated ones, from 1.
    """
    # Importing jinja2 is slow, and most commands draw nothing.
    from ludograph.design.views.display import Drawing
    from ludograph.design.views.page import page

    target = page_path(path)
    limits.check_range("replay", replay, 1, 10**12)
    found = subject if isinstance(subject, Result | Comparison | Study) else analyze(subject)
    write_text(target, page(found, Drawing(unfolded, int(replay))))
    return target


def page_path(path: str | os.PathLike[str]) -> Path:
    """Checked before the work is done. The extension also keeps a page from replacing a game file."""
    target = Path(path)
    if target.suffix.lower() not in (".html", ".htm"):
        raise LudographError("a page is an HTML file; end its name in .html.", place=os.fspath(path))
    if not os.path.isdir(target.parent):  # noqa: PTH112 - it never raises
        raise LudographError(f"there is no folder {target.parent}; make it first.", place=os.fspath(path))
    return target
