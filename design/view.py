"""Show me."""

import os
from pathlib import Path
from typing import Unpack

from ludograph.analysis.answers import analyze
from ludograph.analysis.settings import Options, Settings
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import Paths, in_a_folder, write_bytes, write_text
from ludograph.design import plot
from ludograph.design.answers.any_answer import AnyAnswer
from ludograph.design.answers.check import Check
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike

PAGES, STILLS, ANIMATION = (".html", ".htm"), (".png", ".svg"), ".gif"


def view(
    subject: GameLike | AnyAnswer,
    path: str | os.PathLike[str],
    *,
    figure: str | None = None,
    metric: str | None = None,
    unfolded: bool = False,
    replay: int = 1,
    font: Paths = (),
    **options: Unpack[Options],
) -> Path:
    """Write a game or an answer to a file: an interactive .html page, a .png or .svg figure, or a .gif of the turns.

    `figure` and `metric` are those of `plot`, except that the SVG of a game is its plain board by default.
    On a page, `unfolded` draws the graph that the analysis walks, with a node for all that a pawn must remember.
    Where players choose, the page replays a game: `replay` says which of the simulated ones, from 1.
    `font` is a font's file, or several, for characters of a PNG or GIF that no installed font has.
    The options are those of `analyze`, for a subject that is a game.
    """
    target = output_path(path, figure or metric)
    form = target.suffix.lower()
    limits.check_range("replay", replay, 1, 10**12)
    if form in PAGES:
        if isinstance(subject, AnyAnswer):
            plot.refuse_options(options)
        found = subject if isinstance(subject, AnyAnswer) else analyze(subject, **options)
        return write_page(found, target, unfolded=unfolded, replay=int(replay))
    if unfolded or replay != 1:
        raise LudographError("only a page unfolds or replays a game; end its name in .html.", place=os.fspath(path))

    from ludograph.design.views.figures import files  # matplotlib is slow to import
    from ludograph.design.views.fonts import given_fonts

    fonts = given_fonts(font)
    shown = plot.seated(subject.game if isinstance(subject, Check) else subject, options)
    if form == ANIMATION:
        data = files.animation(shown, Settings(**options).after, fonts)
    else:
        if form == ".svg" and isinstance(shown, Game) and shown.has_places and shown.board.nodes:
            figure = figure or "board"
        data = files.still(*plot.choose(shown, figure, metric, options), form[1:], fonts=fonts)
    write_bytes(target, data)
    return target


def write_page(found: AnyAnswer, target: Path, *, unfolded: bool = False, replay: int = 1, command: str = "") -> Path:
    """`command` is the one that was typed. Without it, the page works one out from the answer."""
    # Importing jinja2 is slow, and most commands draw nothing.
    from ludograph.design.views.pages.page import page
    from ludograph.design.views.pages.picture import Drawing

    write_text(target, page(found, Drawing(unfolded, replay), command))
    return target


def output_path(path: str | os.PathLike[str], figure: str | None = None) -> Path:
    """Checked before the work is done. The extension also keeps a picture from replacing a game file."""
    form = Path(path).suffix.lower()
    if form not in (*PAGES, *STILLS, ANIMATION):
        message = "a page is an HTML file; end its name in .html, or for a figure in .png, .svg or .gif."
        raise LudographError(message, place=os.fspath(path))
    if figure and form not in STILLS:
        raise LudographError("a single figure is a picture; end its name in .png or .svg.", place=os.fspath(path))
    return in_a_folder(path)


def page_path(path: str | os.PathLike[str]) -> Path:
    """For an answer that has no figures."""
    if Path(path).suffix.lower() not in PAGES:
        raise LudographError("a page is an HTML file; end its name in .html.", place=os.fspath(path))
    return in_a_folder(path)
