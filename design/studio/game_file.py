"""The one file that the studio watches and writes."""

import os
import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import Any

from ludograph.boards.support.errors import LudographError, shown
from ludograph.boards.support.files import built_in_games, with_line_ends_of, write_text
from ludograph.design.studio.draft import drawable
from ludograph.design.variants.saving import game_path
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.rules.edits.syntax import setting
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, is_built_in, load
from ludograph.rules.schema import Agents, agents_text

_BOM = "\ufeff"


class NameTaken(LudographError):
    """The user may say to replace the variant."""


class WatchedFile:
    """`base` is the game as the file last described it soundly. Until the first save, a new file is only a name."""

    def __init__(
        self, game: GameLike, output: str | os.PathLike[str] | None, players: int | None, agents: Agents | None
    ) -> None:
        loaded = drawable(load(game))
        self.base = loaded.seated(players, agents)
        self.fault = ""  # why the file cannot be read as it now is
        # What makes the base from the file, to be done again whenever that changes.
        self._variants: list[str] = []
        if isinstance(game, Game):
            self._edits, source = game.edits, None
            self._seating: tuple[int | None, Agents | None] = (self.base.players, self.base.file.rules.agents)
        else:
            self._edits, self._seating = [], (players, agents)
            name, _, variants = os.fspath(game).rpartition("@") if loaded.edits else (os.fspath(game), "", "")
            self._variants = variants.split("+") if variants else []
            source = None if is_built_in(name) else Path(loaded.document.name)
        if output is None:
            self.path = source or _free_name(loaded.label)
        else:
            self.path = game_path(output, loaded)
        if source is None:
            game_path(self.path, self.base)
        if os.path.lexists(self.path) and not (source and self.path.exists() and self.path.samefile(source)):
            message = "this file exists already; choose another name, or open it as the game."
            raise LudographError(message, place=str(self.path))
        if backdrop(loaded) and self.path.parent.resolve() != Path(loaded.document.name).parent.resolve():
            message = "the game's picture would be left behind; save in the folder of the game file."
            raise LudographError(message, place=str(self.path))
        self._watched = source
        self._seen = self._on_disk()

    def reload(self) -> bool:
        """Whether the file has changed."""
        if (now := self._on_disk()) == self._seen:
            return False
        self._seen, self.fault = now, ""
        try:
            base = drawable(self._read().variant(*self._variants).edit(*self._edits).seated(*self._seating))
            backdrop(base)  # a picture that cannot be read is a fault of the file too
            self.base = base
        except LudographError as error:
            self.fault = str(error)
        return True

    def save(self, name: str, variant: Game, *, replace: bool) -> None:
        """Write the variant so that FILE@NAME is that very game."""
        if not name or not name.isprintable() or re.search(r"[+@/\\]", name):
            raise LudographError(f"{shown(name)} cannot name a variant; use some text without + @ / or \\.")
        if name in self._variants:
            raise LudographError(f"the variant {name} is part of the base; choose another name.")
        self._check_writable()
        if name in self.base.variants and not replace:
            raise NameTaken(f"there is already a variant {shown(name)}; replace it, or choose another name.")
        own = variant.edits[len(self.base.edits) :]
        text = _with_variant(self.base.document.text, name, [*self.base.edits, *self._seating_edits(), *own])
        self._check_writable()  # once more, as late as can be
        write_text(self.path, _BOM + text if (self._seen or b"").startswith(_BOM.encode()) else text)
        self._watched = self.path
        self.reload()

    def _check_writable(self) -> None:
        place, there = str(self.path), os.path.lexists(self.path)
        if self._on_disk() != self._seen:
            raise LudographError("the file has just changed; look at what is new, and save again.", place=place)
        if self.fault and self._seen is not None:
            raise LudographError(f"saving would lose what is in the file now; mend it first. {self.fault}")
        if there and not (self._watched and self._watched.resolve() == self.path.resolve()):
            raise LudographError("another file has taken this name; move it away, and save again.", place=place)
        if there and not os.access(self.path, os.R_OK | os.W_OK):
            raise LudographError("the file cannot be read and written; allow both, and save again.", place=place)

    def _read(self) -> Game:
        assert self._watched
        name = os.fspath(self._watched)
        return load(os.path.join(os.curdir, name) if name in built_in_games() else name)  # noqa: PTH118 - keeps the dot

    def _on_disk(self) -> bytes | None:
        with suppress(OSError):
            return self._watched.read_bytes() if self._watched else None
        return None

    def _seating_edits(self) -> list[str]:
        """For the players that the studio was opened with, where the file has others."""
        base = self.base
        players, agents = self._seating
        written = base.document.contents.get("rules", {})
        seating = {"players": players, "agents": agents and agents_text(base.file.rules.agents)}
        usual = {key: written.get(key, default) for key, default in (("players", 1), ("agents", "random"))}
        return [
            setting(f"{key}={value}") for key, value in seating.items() if value and (base.edits or value != usual[key])
        ]


def _free_name(label: str) -> Path:
    stem = re.sub(r"[^-\w]+", "-", label)
    names = (Path(f"my-{stem}{f'-{number}' if number > 1 else ''}.toml") for number in count(1))
    return next(name for name in names if not os.path.lexists(name))


def _with_variant(text: str, name: str, edits: Sequence[str]) -> str:
    """The file's text with this variant. All else stays as it is, comments included."""
    import tomlkit  # slow to import

    listed: Any = tomlkit.item([*edits])
    listed.multiline(len(edits) > 1)
    old = tomllib.loads(text)
    variants = old.get("variants", {})
    wanted = old | {"variants": variants | {name: variants.get(name, {}) | {"edits": [*edits]}}}

    def appended() -> str:
        return text.rstrip("\r\n") + "\n\n" + tomlkit.dumps({"variants": {name: {"edits": listed}}})

    def in_place() -> str:
        document: Any = tomlkit.parse(text)
        if name in variants:
            document["variants"][name]["edits"] = listed
        else:  # the variants are an inline table, which no header can add to
            document["variants"][name] = tomlkit.inline_table().add("edits", [*edits])
        return str(document.as_string())

    for attempt in (appended, in_place):
        with suppress(ValueError):
            if tomllib.loads(new := attempt()) == wanted:
                return with_line_ends_of(text, new)
    raise LudographError("cannot add to the file's variants as they are written; give each a [variants.NAME] header.")
