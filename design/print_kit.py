"""Give me all that I need to play it at a table."""

import os
import warnings
from pathlib import Path
from typing import Unpack

from ludograph.analysis.answers import answer
from ludograph.analysis.result import Result
from ludograph.analysis.settings import Options, Settings
from ludograph.boards.support.errors import LudographError, unknown
from ludograph.boards.support.files import Paths, in_a_folder, write_bytes
from ludograph.design.views.kit.sheets import PAPERS
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load


def print_kit(
    game: GameLike,
    path: str | os.PathLike[str],
    *,
    paper: str = "a4",
    font: Paths = (),
    **options: Unpack[Options],
) -> Path:
    """Write a print-and-play kit as a PDF: rules, board, cards, tokens and playtest notes.

    `paper` is "a4" or "letter". `font` is a font's file, or several, for characters that no installed font has.
    The options are those of `analyze`: `players` is for the whole kit, and the others for the figures in its notes.
    """
    if Path(path).suffix.lower() != ".pdf":
        raise LudographError("a kit is a PDF file; end its name in .pdf.", place=os.fspath(path))
    target = in_a_folder(path)
    write_bytes(target, kit_pdf(load(game), paper, font, Settings(**options)))
    return target


def kit_pdf(game: Game, paper: str, font: Paths, settings: Settings) -> bytes:
    from ludograph.design.views import fonts  # these are slow to import
    from ludograph.design.views.kit import edition, kit, notes, typesetting

    if (sheet := PAPERS.get(str(paper).lower())) is None:
        raise unknown("paper", paper, PAPERS)
    given, game = fonts.given_fonts(font), settings.seat(game)
    parts, foot = kit.parts_of(game, sheet), edition.foot(game)
    parts.insert(0, kit.cover_part(game))
    typesetting.check(parts, foot, given)  # before the wait for the figures
    return typesetting.typeset([*parts, notes.notes_part(game, _figures(game, settings))], sheet, foot, given)


def _figures(game: Game, settings: Settings) -> Result | LudographError:
    """People can try a game that the computer cannot finish, so that costs only the figures."""
    try:
        return answer([game], "auto", settings)[0][0]
    except LudographError as error:
        if settings.agents is not None and not error.place:  # the fault is in what was asked, and not in the file
            raise
        warnings.warn(f"The playtest notes have no figures: {error}", stacklevel=4)
        return error
