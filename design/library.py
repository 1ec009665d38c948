"""Which games are built in, and a file of one's own to start from."""

import os
import tomllib
from pathlib import Path

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import built_in_games, check_free, with_line_ends_of
from ludograph.design.exchange.editor_schema import split_pointer, write_new_game
from ludograph.design.variants.saving import text_of
from ludograph.design.variants.writing import with_value
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, built_in, load

_HEADER = """\
# A Ludograph game; the manual in docs/ explains every key. With FILE as this file's name, try:
#   ludograph check FILE                      is it sound?
#   ludograph analyze FILE                    how long and how fair is it?
#   ludograph compare FILE --set KEY=VALUE    what does a change do?
#   ludograph view FILE -o board.html         what does it look like?

"""
_STARTER = """\
format = 1
name = ""
kind = "track"

[board]
squares = 30                           # squares 0 to 30; 0 is the start and 30 the goal
slides = [[3, 14], [11, 20], [27, 8]]  # a pawn that lands on the first square goes to the second

[squares]
17 = { label = "Bog", color = "olive", effect.lose_turns = 1 }

[rules]
roll = "d6"       # or "2d6", equally likely faces [1, 2, 3, -2], or weights { 1 = 3, 2 = 1 }
finish = "exact"  # on overshooting: "exact" stays put, "bounce" walks back, "pass" wins
players = 2
seconds_per_turn = 10

[variants.gentle]  # a named list of edits: ludograph compare FILE --variant gentle
edits = ["redirect slide 27 8 22", "delete effect 17"]
"""


def games() -> dict[str, Game]:
    """The built-in games by name. Each one's `variants` lists its variants."""
    return {name: built_in(name) for name in built_in_games()}


def new(name: str | os.PathLike[str], source: GameLike | None = None) -> Path:
    """Write NAME.toml: a commented copy of the game `source`, or a small race. It never replaces a file.

    `source` may have been built or rewritten in Python. The schema for editors is written beside the file.
    """
    path = Path(name if os.fspath(name).endswith(".toml") else f"{os.fspath(name)}.toml")
    if path.name.strip() == ".toml":
        raise LudographError("the new game needs a name, such as my-race.")
    check_free(path)
    text = with_value(_STARTER if source is None else _copied(load(source)), ["name"], path.stem)
    pointer, rest = split_pointer(text)
    header = with_line_ends_of(text, _HEADER)
    write_new_game(path, pointer + header + rest.removeprefix(header))
    return path


def _copied(game: Game) -> str:
    """A variant that is now part of the game, even in part, could not be applied a second time."""
    text = text_of(game)
    for name, variant in tomllib.loads(text).get("variants", {}).items():
        if set(variant["edits"]) & set(game.edits):
            text = with_value(text, ["variants", name], None)
    return text
