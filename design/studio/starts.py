"""What a new game can start from: the studio's templates, and copies of the built-in games."""

from functools import cache
from pathlib import Path
from typing import Any

from ludograph.boards.support.errors import unknown
from ludograph.boards.support.files import built_in_games
from ludograph.design.views.scene.boards import board_scene
from ludograph.rules.documents import Document
from ludograph.rules.game import Game
from ludograph.rules.loading import from_document

_TEMPLATES = sorted((Path(__file__).parent / "templates").glob("*.toml"))  # NUMBER-TITLE.toml, the blank one first


def blank() -> Game:
    return from_document("game", Document.read(_TEMPLATES[0], "my-game.toml"))


def offered() -> dict[str, list[Any]]:
    """Each template's title, what it is about and its board; and the title of each built-in game."""
    games = {title: from_document(title, each) for title, each in _starts()["templates"].items()}
    templates = [(title, game.file.about, board_scene(game)) for title, game in games.items()]
    return {"templates": templates, "games": [*_starts()["games"]]}


def text_of(title: str) -> str:
    documents = {title: each for group in _starts().values() for title, each in group.items()}
    if title not in documents:
        raise unknown("game to start from", title, documents)
    return documents[title].text


@cache
def _starts() -> dict[str, dict[str, Document]]:
    games = [Document.read(path, path.name) for path in built_in_games().values()]
    return {
        "templates": {
            path.stem.partition("-")[2].replace("-", " ").capitalize(): Document.read(path, path.name)
            for path in _TEMPLATES
        },
        "games": {each.contents["name"]: each for each in games if each.contents["kind"] in ("track", "map")},
    }
