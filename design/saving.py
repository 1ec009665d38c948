"""Writing an edited game back as a file, with the designer's comments."""

import os
import tomllib
from itertools import count
from pathlib import Path
from typing import Any

from ludograph.boards.errors import LudographError
from ludograph.boards.files import read_text, write_text
from ludograph.rules.documents import Document
from ludograph.rules.edits import Computed, parse, setting
from ludograph.rules.game import Game, Step
from ludograph.rules.schema import agent_name


def game_path(path: str | os.PathLike[str], game: Game) -> Path:
    """Checked before the work is done."""
    target = Path(path)
    if target.suffix.lower() != ".toml":
        raise LudographError("a game is a TOML file; end its name in .toml.", place=os.fspath(path))
    if not os.path.isdir(target.parent):  # noqa: PTH112 - it never raises
        raise LudographError(f"there is no folder {target.parent}; make it first.", place=os.fspath(path))
    if os.path.isdir(target):  # noqa: PTH112
        raise LudographError("this is a folder; choose another name.", place=os.fspath(path))
    if (
        not game.document.text
        or any(edit.startswith("python ") for edit in game.edits)
        or any(map(callable, game.agents))
    ):
        raise LudographError("a game that has Python code in it cannot be saved as a file; start from a file.")
    return target


def save(game: Game, path: Path) -> list[str]:
    """Values change where they stand, and other edits join the file's list. It returns what to tell the user."""
    import tomlkit  # slow to import

    document = tomlkit.parse(game.document.text)
    listed: list[str] = []
    for edit in game.edits:
        # A listed edit of the contents would come after a value that was changed in place, and so could undo it.
        if any(parse(each).changes_contents for each in (*game.file.edits, *listed)) or not _set(document, edit):
            listed.append(edit)
    listed += [
        edit
        for edit in _seating(game, _made(game, document, listed))
        if listed or game.file.edits or not _set(document, edit)
    ]
    if listed:
        if "edits" not in document:
            document["edits"] = tomlkit.array().multiline(True)
        _table(document, "edits").extend(listed)

    saved, notes, stale = _made(game, document, []), [f"The best game is saved as {path}."], ""
    for name in saved.variants:
        try:
            saved.variant(name)
        except LudographError:
            notes.append(f"Its variant {name} no longer fits the game, and is kept there as a comment.")
            lines = tomlkit.dumps({"variants": {name: _table(document, "variants").pop(name)}}).strip().splitlines()
            stale += "".join(
                f"\n# {line}".rstrip(" ") for line in ["", "This variant no longer fits the game:", *lines]
            )
    text = tomlkit.dumps(document) + (stale and stale.replace("\n#\n# This", "\n# This") + "\n")
    if "\r\n" in game.document.text:
        text = text.replace("\r\n", "\n").replace("\n", "\r\n")
    if path.exists() and (old := read_text(path)) != text:
        names = (path.with_name(f"{path.name}.bak{number or ''}") for number in count())
        write_text(backup := next(name for name in names if not os.path.lexists(name)), old)
        notes.append(f"The file that was there is now {backup}.")
    write_text(path, text)
    return notes


def _table(document: Any, key: str) -> Any:
    return document[key]


def _set(document: Any, text: str) -> bool:
    """Carry out a `set` of one value that the file has already, and say whether it was one."""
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
    steps = [Step(edit, listed=False) for edit in (*contents.get("edits", ()), *edits)]
    return type(like)(like.label, Document(like.document.name, contents, text), steps)


def _seating(game: Game, written: Game) -> list[str]:
    """The game was tuned for these players, so the file says so."""
    agents = [",".join(map(agent_name, each.file.rules.agents)) for each in (game, written)]
    edits = [f"set players={game.players}"] * (game.players != written.players)
    edits += [setting(f"agents={agents[0]}")] * (agents[0] != agents[1])
    return edits + [f"set rotate={str(game.file.rules.rotate).lower()}"] * (
        game.file.rules.rotate != written.file.rules.rotate
    )
