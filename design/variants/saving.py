"""Writing an edited game back as a file, with the designer's comments."""

import os
import shutil
import tomllib
from itertools import count
from pathlib import Path
from typing import Any

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import check_toml, in_a_folder, with_line_ends_of, write_text
from ludograph.rules.documents import Document
from ludograph.rules.edits.applying import is_python
from ludograph.rules.edits.syntax import Computed, parse, setting
from ludograph.rules.game import Change, Game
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
    document = _edited(game)
    unfit = _unfit_variants(_made(game, document, []))
    remarks = "".join(_as_comment(name, document["variants"].pop(name)) for name in unfit)
    text = with_line_ends_of(game.document.text, document.as_string() + remarks)
    notes = [f"The best game is saved as {path}."]
    notes += [f"Its variant {name} no longer fits the game, and is kept there as a comment." for name in unfit]
    try:
        notes += _backed_up(path, text)
        write_text(path, text)
    except LudographError as error:  # the search may have taken long
        error.message += f" The best game has these edits: {'; '.join(game.edits)}"
        raise
    return notes


def _edited(game: Game) -> Any:
    """The game's file. Values change where they stand, and other edits join its list."""
    import tomlkit  # slow to import

    document: Any = tomlkit.parse(game.document.text.rstrip("\r\n") + "\n")
    listed: list[str] = []

    def make(edit: str) -> None:
        # A listed edit of the contents would come after a value that was changed in place, and so could undo it.
        if any(parse(each).changes_contents for each in (*game.file.edits, *listed)) or not _set(document, edit):
            listed.append(edit)

    for edit in game.edits:
        make(edit)
    written = _seating(_made(game, document, listed))
    for edit in _seating(game):  # it was tuned for these players
        if edit not in written:
            make(edit)
    if listed:
        document.setdefault("edits", tomlkit.array().multiline(True))
        document["edits"].extend(listed)
    return document


def _unfit_variants(game: Game) -> list[str]:
    unfit = []
    for name in game.variants:
        try:
            game.variant(name)
        except LudographError:
            unfit.append(name)
    return unfit


def _as_comment(name: str, variant: object) -> str:
    import tomlkit

    lines = [
        "This variant no longer fits the game:",
        *tomlkit.dumps({"variants": {name: variant}}).strip().splitlines(),
    ]
    return "\n" + "".join(f"# {line}".rstrip() + "\n" for line in lines)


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


def _set(document: Any, text: str) -> bool:
    """Carry out a `set` of one plain value in a table that the file has, and say whether it was one."""
    edit = parse(text)
    if (edit.verb, edit.kind) != ("set", "") or len(edit.values) > 1:
        return False
    ((keys, value),) = edit.assignments()
    if len(keys) == 1:
        keys = ("parameters" if keys[0] in document.get("parameters", {}) else "rules", *keys)
    table = document
    for key in keys[:-1]:
        table = table.get(key) if isinstance(table, dict) else None
    if not isinstance(table, dict) or value is None or isinstance(value, Computed | dict):
        return False
    if isinstance(table.get(keys[-1]), dict):  # replacing a table would lose the comments in it
        return False
    table[keys[-1]] = value
    return True


def _made(like: Game, document: Any, edits: list[str]) -> Game:
    text = document.as_string()
    contents = tomllib.loads(text)
    changes = [Change(edit, listed=False) for edit in (*contents.get("edits", ()), *edits)]
    return type(like)(like.label, Document(like.document.name, contents, text), changes)


def _seating(game: Game) -> list[str]:
    rules = game.file.rules
    agents = agents_text(rules.agents)
    return [*map(setting, [f"players={rules.players}", f"agents={agents}", f"rotate={str(rules.rotate).lower()}"])]
