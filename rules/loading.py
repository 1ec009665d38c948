"""From a name or a path to a game of the right kind."""

import os
from pathlib import Path

from ludograph.boards.support.errors import LudographError, unknown
from ludograph.boards.support.files import LIBRARY, built_in_games, read_text
from ludograph.rules.documents import Document
from ludograph.rules.game import Change, Game
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.map.game import MapGame
from ludograph.rules.schema import check_format
from ludograph.rules.track.game import TrackGame

KINDS: dict[str, type[Game]] = {"track": TrackGame, "map": MapGame, "knowledge": KnowledgeGame}
# Only the games of the first release come before a user's own file of the same name, so that list never grows.
FIRST_GAMES = read_text(LIBRARY / "first-release.txt").split()
GameLike = Game | str | os.PathLike[str]


def load(game: GameLike) -> Game:
    """A built-in game by name, or a game file by path. `GAME@a+b` has its variants a and b."""
    if isinstance(game, Game):
        return game
    if not isinstance(game, str | os.PathLike):
        raise LudographError(f"expected a game, its name or its path, not {type(game).__name__}; see from_networkx.")
    text = os.fspath(game)
    name, at, variants = text.rpartition("@")
    if not at or os.path.isfile(text) or "/" in variants or os.sep in variants:  # noqa: PTH113 - it never raises
        name, variants = text, ""
    base = from_document(*_open(name))
    return base.variant(*variants.split("+")) if variants else base


def built_in(name: str) -> Game:
    """Whatever files there are in the working folder. It may have variants after an @."""
    name, _, variants = name.partition("@")
    base = from_document(name, Document.read(built_in_games()[name], f"{name}.toml"))
    return base.variant(*variants.split("+")) if variants else base


def is_built_in(name: str, folder: str | os.PathLike[str] = "") -> bool:
    """Whether the name means a built-in game, to somebody who works in that folder."""
    paths = (os.path.join(folder, name + end) for end in ("", ".toml"))  # noqa: PTH118
    return name in FIRST_GAMES or (name in built_in_games() and not any(map(os.path.isfile, paths)))


def typed_name(game: Game) -> str:
    """As a command line gives it: a built-in name, or the path of its file."""
    file = built_in_games().get(game.label)
    return game.label if file and read_text(file) == game.document.text else game.document.name


def from_document(label: str, document: Document) -> Game:
    written = document.contents.get("edits")
    own = enumerate(written if isinstance(written, list) else [])
    changes = [Change(edit, ("edits", at), listed=False) for at, edit in own if isinstance(edit, str)]
    return _class_of(document)(label, document, changes)


def _open(name: str) -> tuple[str, Document]:
    """A game's label and its file. Write ./NAME for a file that is called as a game of the first release."""
    library = built_in_games()
    for path in () if is_built_in(name) else (name, f"{name}.toml"):
        if os.path.isfile(path):  # noqa: PTH113 - it never raises
            return Path(path).stem, Document.read(Path(path), path)
    if name in library:
        return name, Document.read(library[name], f"{name}.toml")
    if Path(name).suffix or Path(name).name != name:
        raise LudographError("there is no such file; check the path, or make one with `ludograph new`.", place=name)
    error = unknown("game", name, library)
    raise LudographError(f"{error.message} Or give the path of a game file.")


def _class_of(document: Document) -> type[Game]:
    kind = document.contents.get("kind")
    try:
        check_format(document.contents)
        if kind is None:
            raise LudographError('kind is missing; add kind = "track", "map" or "knowledge".')
        if not isinstance(kind, str) or kind not in KINDS:
            raise unknown("kind of game", kind, KINDS, ("kind",))
    except LudographError as error:
        raise document.placed(error) from None
    return KINDS[kind]
