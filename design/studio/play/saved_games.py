"""A game in progress as a file of its own. docs/playing.md gives the format, which later releases must still read."""

import json
import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import Field

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.boards.support.files import read_text, write_text
from ludograph.design.studio.play.playthrough import Playthrough, Seat, by_text
from ludograph.design.studio.play.seating import agent_called, seated
from ludograph.rules.documents import Document
from ludograph.rules.game import Game, Setting
from ludograph.rules.loading import from_document
from ludograph.rules.schema import Agent, FileTable, agent_name

FORMAT, KIND, ENDING = 1, "ludograph saved game", ".play.json"
_NAME = re.compile(r"\w(?:[\w ,()-]{0,58}[\w)])?")
_NO_RULES = ("name", "about", "credits", "variants", "brief")
_Text = Annotated[str, Field(strict=True)]


class _Rules(FileTable):
    file: _Text
    text: _Text
    edits: list[_Text]


class _Seat(FileTable):
    name: _Text
    agent: _Text | None
    python: Annotated[bool, Field(strict=True)] = False


class _Saved(FileTable):
    format: int
    kind: str
    game: _Rules
    seats: Annotated[list[_Seat], Field(min_length=1, max_length=limits.SEATS)]
    seed: Annotated[int, Field(strict=True)]
    moves: Annotated[list[_Text], Field(max_length=limits.MOVES_IN_A_GAME)]


def written(played: Playthrough) -> dict[str, Any]:
    seats = [
        {"name": name, "agent": None if agent is None else agent_name(agent)}
        | ({"python": True} if callable(agent) else {})
        for name, agent in played.seats
    ]
    game, moves = _rules_of(played.game), [step.text for step in played.steps]
    return {"format": FORMAT, "kind": KIND, "game": game, "seats": seats, "seed": played.seed, "moves": moves}


def read(contents: object, folder: Path, functions: Mapping[str, Agent]) -> Playthrough:
    """`functions` are the agents written in Python that are at hand. For one that is not, another stands in."""
    _check_format(contents)
    try:
        saved = _Saved.read(contents, {})
    except LudographError as error:
        raise LudographError(f"the saved game is damaged: {error.message}") from None
    path = folder / (Path(saved.game.file).name or "game.toml")  # a photo is looked for beside it
    game = from_document(path.stem, Document.of(saved.game.text, str(path))).edit(*saved.game.edits)
    game = seated(game, len(saved.seats))
    seats = [
        Seat(each.name, None if each.agent is None else agent_called(each.agent, each.python, game, functions))
        for each in saved.seats
    ]
    played = Playthrough(game, seats, saved.seed)
    for number, text in enumerate(saved.moves, 1):
        if (move := by_text(played.position).get(text)) is None:  # to quote it might give a secret away
            problem = f"move {number:,} of {len(saved.moves):,} cannot be made by its rules"
            raise LudographError(f"the saved game is damaged: {problem}. Remove the moves from there on.")
        played.play(move)
    return played


def has_same_rules(game: Game, other: Game) -> bool:
    """Comments, and what a file only says about its game, may differ."""
    own, others = (
        ({key: value for key, value in each.document.contents.items() if key not in _NO_RULES}, each.edits)
        for each in (game, other)
    )
    return own == others


class Save(NamedTuple):
    """A file, as it was when it was last written or read."""

    name: str
    contents: dict[str, Any]

    def holds(self, played: Playthrough) -> bool:
        return bool(self.contents["moves"] == [step.text for step in played.steps])


class Folder:
    """The saved games beside a game's file. The page knows them only by name."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def names(self) -> list[str]:
        """The newest first."""
        try:
            files = [(each.stat().st_mtime, each.name) for each in self.path.glob(f"*{ENDING}") if _is_plain(each)]
        except OSError:
            return []
        names = (name.removesuffix(ENDING) for _, name in sorted(files, reverse=True))
        return [name for name in names if _NAME.fullmatch(name)]

    def free_name(self, label: str) -> str:
        stem = re.sub(r"\W+", "-", label).strip("-")[:40] or "game"
        taken = set(self.names())
        return next(name for number in range(1, len(taken) + 2) if (name := f"{stem}-{number}") not in taken)

    def open(self, name: str, functions: Mapping[str, Agent]) -> tuple[Playthrough, Save]:
        contents = self._load(name)
        try:
            return read(contents, self.path, functions), Save(name, contents)
        except LudographError as error:
            raise LudographError(str(error), place=name + ENDING) from None

    def may_store(self, name: str, last: Save | None) -> bool:
        """Whether the name is free, or its file is still that last save."""
        if not os.path.lexists(self._file(name)):
            return True
        try:
            return Save(name, self._load(name)) == last
        except LudographError:
            return False

    def store(self, save: Save) -> None:
        file = self._file(save.name)
        if os.path.lexists(file) and not _is_plain(file):
            raise LudographError("this is not a plain file; choose another name.", place=file.name)
        write_text(file, json.dumps(save.contents, indent=1, ensure_ascii=False) + "\n")

    def _load(self, name: str) -> Any:
        if not _is_plain(file := self._file(name)):
            raise LudographError("there is no such saved game; choose one from the list.", place=file.name)
        text = read_text(file)
        try:
            return json.loads(text)
        except (ValueError, RecursionError) as error:
            place = f"{file.name}:{error.lineno}" if isinstance(error, json.JSONDecodeError) else file.name
            problem = "this is no saved game, or it is damaged or cut short; open another."
            raise LudographError(problem, place=place) from None

    def _file(self, name: str) -> Path:
        if not _NAME.fullmatch(name):
            remedy = "use up to 60 letters, digits, spaces and dashes"
            raise LudographError(f"{shown(name)} cannot name a saved game; {remedy}.")
        return self.path / (name + ENDING)


def _is_plain(file: Path) -> bool:
    """A link could lead out of the folder."""
    return os.path.isfile(file) and not file.is_symlink()  # noqa: PTH113 - it never raises


def _rules_of(game: Game) -> dict[str, Any]:
    edits = [change.edit for change in game.changes if change.listed and not isinstance(change.edit, Setting)]
    if not (game.document.text and all(isinstance(edit, str) for edit in edits)):
        raise LudographError("a game that was built or edited by Python code cannot be saved; start from a file.")
    return {"file": Path(game.document.name).name, "text": game.document.text, "edits": edits}


def _check_format(contents: object) -> None:
    if not isinstance(contents, dict) or contents.get("kind") != KIND:
        raise LudographError("this is no saved game of Ludograph's; open another.")
    version = contents.get("format")
    if type(version) is int and version > FORMAT:
        raise LudographError(f"it was saved in format {version}, and this Ludograph reads {FORMAT}; upgrade Ludograph.")
    if type(version) is not int or version != FORMAT:
        raise LudographError(f"the saved game is damaged: its format is {shown(version)}, and should be {FORMAT}.")
