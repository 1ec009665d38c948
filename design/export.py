"""Give my game to another tool."""

from __future__ import annotations

import codecs
import os
from collections.abc import Callable
from pathlib import Path

from ludograph.boards.support.errors import LudographError, listing
from ludograph.boards.support.files import check_free, write_text
from ludograph.design.exchange import editor_schema
from ludograph.design.variants.saving import text_of
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load


def export(game: GameLike, path: str | os.PathLike[str]) -> Path:
    """Write the board as .graphml, .json or .dot, one pawn's matrix as .csv or .mtx, or the game as a .prism model.

    .toml is the whole game as a game file, and .schema.json the schema of game files for editors.
    It replaces only a file that an earlier export wrote, and never a game file.
    """
    target, forms = Path(path), _forms()
    if target.suffix.lower() == ".toml":
        check_free(target)
        editor_schema.write_new_game(target, text_of(load(game)))
        return target
    if not (ending := next((each for each in forms if target.name.lower().endswith(each)), None)):
        choices = listing([".toml", *forms])
        raise LudographError(f"the extension picks the form; the choices are {choices}.", place=str(target))
    opening, write = forms[ending]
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
        ".schema.json": (editor_schema.OPENING, lambda _: editor_schema.schema_text()),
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
