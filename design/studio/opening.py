"""What the studio was opened on: a file to watch, and the way from that file's game to the base."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.edit_lists import drawable
from ludograph.design.studio.game_file import WatchedFile, free_path
from ludograph.design.studio.starts import blank
from ludograph.design.variants.saving import game_path, read_again, rules_are_text
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.rules.edits.syntax import setting
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, from_document, is_built_in, load
from ludograph.rules.schema import Agent, Agents, agents_text


class Opening(NamedTuple):
    label: str
    name: str  # of the game
    is_blank: bool  # whether it was opened on no game
    may_rename: bool  # whether a new file takes the name that the game has by its first save
    variants: tuple[str, ...]
    edits: tuple[str, ...]
    players: int | None
    agents: list[Agent] | None

    def base_of(self, game: Game) -> Game:
        return drawable(game.variant(*self.variants).edit(*self.edits).seated(self.players, self.agents))

    def seating(self, game: Game) -> list[str]:
        """Edits for the players that the studio was opened with, where the file's game may have others."""
        is_text = self.agents and not any(map(callable, self.agents))
        given = {"players": self.players, "agents": agents_text(self.agents or ()) if is_text else None}
        usual = {"players": game.players, "agents": agents_text(game.file.rules.agents)}
        is_plain = not (self.variants or self.edits)
        return [
            setting(f"{key}={each}") for key, each in given.items() if each and not (is_plain and each == usual[key])
        ]


def opened(
    game: GameLike | None, output: str | os.PathLike[str] | None, players: int | None, agents: Agents | None
) -> tuple[WatchedFile, Opening]:
    if isinstance(game, Game) and not rules_are_text(game):
        game_path("game.toml", game)  # which refuses what no file can say
        game = read_again(game)
    loaded = drawable(blank() if game is None else load(game))
    base = loaded.seated(players, agents)
    source, variants, edits = None, "", []
    if isinstance(game, Game):
        game_path("game.toml", base)  # which refuses what only Python can make
        plain, edits = from_document(game.label, game.document).edit(*game.edits), game.edits
        players = base.players if base.players != plain.players else None
        agents = base.file.rules.agents if base.file.rules.agents != plain.file.rules.agents else None
    elif game is not None:
        name, _, variants = os.fspath(game).rpartition("@") if loaded.edits else (os.fspath(game), "", "")
        source = None if is_built_in(name) else Path(loaded.document.name)

    path = (
        Path(output)
        if output is not None
        else source or free_path(Path(), "my-" + re.sub(r"[^-\w]+", "-", loaded.label))
    )
    if path is not source:
        game_path(path, loaded if source else base)
    if os.path.lexists(path) and not (source and path.exists() and path.samefile(source)):
        raise LudographError("this file exists already; choose another name, or open it as the game.", place=str(path))
    if backdrop(loaded) and path.parent.resolve() != Path(loaded.document.name).parent.resolve():
        message = "the game's picture would be left behind; save in the folder of the game file."
        raise LudographError(message, place=str(path))
    return WatchedFile(path, loaded.document.text, source), Opening(
        loaded.label,
        loaded.name,
        game is None,
        output is None,
        tuple(variants.split("+")) if variants else (),
        tuple(edits),
        players,
        base.file.rules.agents if agents else None,
    )
