"""Make a game of my spreadsheet or graph file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from ludograph.boards.support import limits
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import check_free, check_toml, write_text
from ludograph.design.variants.saving import backed_up, read_again
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load, typed_name

if TYPE_CHECKING:
    from ludograph.design.exchange.importing.games import Imported


def import_game(
    file: str | os.PathLike[str],
    output: str | os.PathLike[str] | None = None,
    *,
    squares: int | None = None,
    rules: GameLike | None = None,
    sheets: str | Sequence[str] = (),
    columns: str = "",
    encoding: str | None = None,
    deck: str | None = None,
    into: GameLike | None = None,
) -> Imported:
    """Read a board or cards from a spreadsheet, a typed list or a graph file, and write the new game file `output`.

    `squares` is the number of the last square, and `rules` a game whose rules to play on this board.
    `sheets` picks sheets of a workbook, and `columns` says what columns mean, such as "Von=from,Nach=to".
    `deck` says that the file holds cards, and names their deck. `into` is a game that gets the cards;
    with no `output`, its own file is changed, and a copy of the old one is kept.
    """
    from ludograph.design.exchange.editor_schema import write_new_game  # most commands need none of this
    from ludograph.design.exchange.importing.files import Source
    from ludograph.design.exchange.importing.games import read_game, read_into

    if output is not None:
        check_toml(output)
        check_free(Path(output))
    other = next((load(each) for each in (into, rules) if each is not None), None)
    _check_options(other, squares, is_added_to=into is not None, has_rules=rules is not None)
    if other and into is not None and output is None and (other.edits or typed_name(other) != other.document.name):
        raise LudographError(f"{other.name} is built in or has edits, so it is no file of yours; add -o NEW.toml.")
    source = Source(Path(file), list(as_many(sheets)), columns, encoding, deck)
    try:
        if other and into is not None:
            found = read_into(source, read_again(other))
        else:
            found = read_game(source, Path(output or file), squares, other)
    except LudographError as error:
        line = f":{error.path[0]}" if error.path and isinstance(error.path[0], int) else ""
        raise LudographError(error.message, place=error.place or f"{file}{line}") from None
    if output is None and into is not None:
        path, text = Path(found.game.document.name), found.game.document.text
        found = replace(found, understood=(*found.understood, *backed_up(path, text)))
        write_text(path, text)
    elif output is not None:
        write_new_game(Path(output), found.game.document.text)
    return found


def _check_options(other: Game | None, squares: int | None, *, is_added_to: bool, has_rules: bool) -> None:
    limits.check_range("--squares", squares, 1, limits.SQUARES - 1)
    if is_added_to and (has_rules or squares is not None):
        raise LudographError("--into takes only cards, so leave out --rules and --squares.")
    if other and not other.has_places:
        raise LudographError(f"{other.label} is a knowledge game, which has no board; take a track or map game.")
    if other and other.kind == "map" and squares is not None:
        raise LudographError(f"--squares is for tracks, and {other.label} is a map game; leave one of them out.")
