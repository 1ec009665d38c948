"""Give my game to another tool."""

from __future__ import annotations

import codecs
import os
from collections.abc import Callable
from pathlib import Path

from ludograph.boards.support.errors import LudographError, listing
from ludograph.boards.support.files import write_text
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load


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
    from ludograph.design.exchange import matrices, prism
    from ludograph.design.exchange.portable_rules import graph_file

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
            start = file.read(len(codecs.BOM_UTF8 + opening))
        return not start or start.removeprefix(codecs.BOM_UTF8).startswith(opening)
    except OSError:
        return False
