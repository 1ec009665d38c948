"""Make a game of my spreadsheet or graph file."""

from __future__ import annotations

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.files import check_free, check_toml, write_text
from ludograph.rules.loading import GameLike, load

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
) -> Imported:
    """Read a board from a spreadsheet, a typed list or a graph file, and write it as the new game file `output`.

    `squares` is the number of the last square, and `rules` a game whose rules to play on this board.
    `sheets` picks sheets of a workbook, and `columns` says what columns mean, such as "Von=from,Nach=to".
    """
    from ludograph.design.exchange.importing.games import read_game  # most commands need none of this

    target = Path(output or "")
    if output is not None:
        check_toml(output)
        check_free(target)
    picked = list(as_many(sheets))
    lender = None if rules is None else load(rules)
    found = read_game(Path(file), target if output else Path(file), squares, lender, picked, columns)
    if output is not None:
        write_text(target, found.game.document.text)
    return found
