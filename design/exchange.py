"""In from a spreadsheet or graph file; out to other tools."""

from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from ludograph.boards.arguments import as_many
from ludograph.boards.errors import LudographError, listing
from ludograph.boards.files import check_free, check_toml, write_text
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load

if TYPE_CHECKING:
    from ludograph.rules.importing.games import Imported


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
    from ludograph.rules.importing.games import read_game  # most commands need none of this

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


def export(game: GameLike, path: str | os.PathLike[str]) -> Path:
    """Write the board as .graphml, .json or .dot, one pawn's matrix as .csv or .mtx, or the game as a .prism model.

    It replaces only a file that an earlier export wrote.
    """
    target, forms = Path(path), _forms()
    if target.suffix.lower() not in forms:
        raise LudographError(f"the extension picks the form; the choices are {listing(forms)}.", place=str(target))
    opening, write = forms[target.suffix.lower()]
    if os.path.lexists(target) and not _is_spare(target, opening.encode()):
        message = "this file exists, and is not an earlier export; choose another name, or move it away."
        raise LudographError(message, place=str(target))
    write_text(target, write(load(game)))
    return target


def _forms() -> dict[str, tuple[str, Callable[[Game], str]]]:
    """For each extension: how our files start, and their writer."""
    from ludograph.boards.formats import dot, graphml, node_link
    from ludograph.design import matrices, prism
    from ludograph.rules.importing.borrowing import graph_file

    return {
        ".graphml": (graphml.OPENING, lambda game: graphml.write(graph_file(game))),
        ".json": (node_link.OPENING, lambda game: node_link.write(graph_file(game))),
        **dict.fromkeys((".dot", ".gv"), (dot.OPENING, lambda game: dot.write(graph_file(game)))),
        ".csv": (matrices.CSV_OPENING, matrices.as_table),
        ".mtx": (matrices.MARKET_OPENING, matrices.as_matrix_market),
        **dict.fromkeys((".prism", ".pm"), (prism.OPENING, prism.model)),
    }


def _is_spare(path: Path, opening: bytes) -> bool:
    try:
        with path.open("rb") as file:
            return file.read(len(opening)) in (opening, b"")
    except OSError:
        return False
