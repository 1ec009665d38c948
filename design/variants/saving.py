"""Writing an edited game back as a file, with the designer's comments."""

import os
import shutil
from itertools import count
from pathlib import Path

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import check_toml, in_a_folder, write_text
from ludograph.design.variants.writing import as_file, unfit_variants, with_variant_as_comment
from ludograph.rules.documents import Document
from ludograph.rules.edits.applying import is_python
from ludograph.rules.edits.syntax import setting
from ludograph.rules.game import Game
from ludograph.rules.loading import from_document
from ludograph.rules.schema import agents_text


def rules_are_text(game: Game) -> bool:
    """Whether it comes from a file, and no Python function has rewritten it."""
    return bool(game.document.text) and not any(map(is_python, game.edits))


def is_text(game: Game) -> bool:
    """Whether a file or a command line can give this very game, with its agents."""
    return rules_are_text(game) and not any(map(callable, game.agents))


def game_path(path: str | os.PathLike[str], game: Game) -> Path:
    """Checked before the work is done."""
    check_toml(path)
    target = in_a_folder(path)
    if os.path.isdir(target):  # noqa: PTH112 - it never raises
        raise LudographError("this is a folder; choose another name.", place=os.fspath(path))
    if not is_text(game):
        raise LudographError("a game that has Python code in it cannot be saved as a file; start from a file.")
    return target


def save(game: Game, path: Path) -> list[str]:
    """It returns what to tell the user."""
    written = _read_again(game)
    seating = [edit for edit in _seating(game) if edit not in _seating(written)]  # it was tuned for these players
    written = _read_again(written.edit(*seating))
    text, unfit = written.document.text, unfit_variants(written)
    for name in unfit:
        text = with_variant_as_comment(text, name, "This variant no longer fits the game:")
    notes = [f"The best game is saved as {path}."]
    notes += [f"Its variant {name} no longer fits the game, and is kept there as a comment." for name in unfit]
    try:
        notes += _backed_up(path, text)
        write_text(path, text)
    except LudographError as error:  # the search may have taken long
        error.message += f" The best game has these edits: {'; '.join(game.edits)}"
        raise
    return notes


def _read_again(game: Game) -> Game:
    """From its file, with its edits written in."""
    return from_document(game.label, Document.of(as_file(game), game.document.name))


def _backed_up(path: Path, text: str) -> list[str]:
    names = (path.with_name(f"{path.name}.bak{number or ''}") for number in count())
    try:
        if not path.exists() or path.read_bytes() == text.encode(errors="replace"):
            return []
        backup = shutil.copy2(path, next(name for name in names if not os.path.lexists(name)))
    except OSError as error:
        message = f"cannot keep a copy of this file ({error.strerror}); choose another name."
        raise LudographError(message, place=str(path)) from None
    return [f"The file that was there is now {backup}."]


def _seating(game: Game) -> list[str]:
    rules = game.file.rules
    agents = agents_text(rules.agents)
    return [*map(setting, [f"players={rules.players}", f"agents={agents}", f"rotate={str(rules.rotate).lower()}"])]
