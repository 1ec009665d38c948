"""Writing an edited game back as a file, with the designer's comments."""

import os
import shutil
import warnings
from itertools import count
from pathlib import Path

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import check_toml, in_a_folder, write_text
from ludograph.design.variants.writing import as_file, unfit_variants, with_variant_as_comment
from ludograph.rules.documents import Document
from ludograph.rules.edits.applying import is_python
from ludograph.rules.edits.syntax import setting
from ludograph.rules.game import Game, Setting
from ludograph.rules.loading import from_document
from ludograph.rules.schema import agents_text

_NO_AGENT = "a game file cannot hold an agent that is written in Python"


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
    if any(map(callable, game.agents)):
        raise LudographError(f"{_NO_AGENT}; write it as a strategy, or seat built-in agents.")
    if not rules_are_text(game):
        as_file(game)  # which refuses a board that no file can say
    return target


def text_of(game: Game) -> str:
    """For a new file. It has the players who are seated, but for agents in Python, of which it warns."""
    if any(map(callable, game.agents)):
        warnings.warn(f"{_NO_AGENT}, so the file leaves it out; write it as a strategy.", stacklevel=3)
    if game.document.text and not any(change.listed or isinstance(change.edit, Setting) for change in game.changes):
        return game.document.text
    return _written(game)[0]


def save(game: Game, path: Path) -> list[str]:
    """It returns what to tell the user."""
    notes = [f"The best game is saved as {path}."]
    try:
        text, unfit = _written(game)
        notes += [f"Its variant {name} no longer fits the game, and is kept there as a comment." for name in unfit]
        notes += backed_up(path, text)
        write_text(path, text)
    except LudographError as error:  # the search may have taken long
        error.message += f" The best game has these edits: {'; '.join(game.edits)}"
        raise
    return notes


def _written(game: Game) -> tuple[str, list[str]]:
    """Its text, and the variants that no longer fit it."""
    written = read_again(game)
    if seating := [edit for edit in _seating(game) if edit not in _seating(written)]:
        written = read_again(written.edit(*seating))
    text, unfit = written.document.text, unfit_variants(written)
    for name in unfit:
        text = with_variant_as_comment(text, name, "This variant no longer fits the game:")
    return text, unfit


def read_again(game: Game) -> Game:
    """From its file, with its edits written in."""
    return from_document(game.label, Document.of(as_file(game), game.document.name))


def backed_up(path: Path, text: str) -> list[str]:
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
    agents = "random" if any(map(callable, rules.agents)) else agents_text(rules.agents)
    return [*map(setting, [f"players={rules.players}", f"agents={agents}", f"rotate={str(rules.rotate).lower()}"])]
