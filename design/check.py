"""Is my file sound? Are there dead ends, traps or unreachable squares?"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ludograph.analysis.metrics import board_warnings, name_squares, traps
from ludograph.analysis.result import FORMAT
from ludograph.boards.board import Node
from ludograph.rules.game import Game, GameLike, load


@dataclass(frozen=True)
class Check:
    """What is odd about a game that can be played. A game that cannot be played raises an error instead."""

    game: Game = field(compare=False)
    dead_ends: tuple[str, ...]
    traps: tuple[str, ...]
    unreachable: tuple[str, ...]
    warnings: tuple[str, ...]

    def to_dict(self) -> dict[str, Any]:
        lists = {key: list(getattr(self, key)) for key in ("dead_ends", "traps", "unreachable", "warnings")}
        return {"format": FORMAT, "game": self.game.label, "edits": self.game.edits, **lists}


def check(game: GameLike) -> Check:
    """Look a game over. If it has no edits, each of its variants is built and looked over as well."""
    game = load(game)
    warnings = _warnings(game)
    for name in [] if game.edits else game.variants:
        warnings += [f"In the variant {name}: {each}" for each in _warnings(game.variant(name)) if each not in warnings]
    squares = (tuple(map(str, found)) for found in (_dead_ends(game), traps(game.moves), _unreachable(game)))
    return Check(game, next(squares), next(squares), next(squares), tuple(warnings))


def _warnings(game: Game) -> list[str]:
    warnings = board_warnings(game)
    if dead_ends := _dead_ends(game):
        warnings.append(f"The track is a dead end at {name_squares(dead_ends)}; a move that runs into one is not made.")
    if unreachable := _unreachable(game):
        warnings.append(f"No pawn can ever land on {name_squares(unreachable)}.")
    feet = {edge.source for edge in game.board.edges if edge.kind == "slide"}
    if both := [node for node, data in game.board.nodes.items() if "effect" in data and node in feet]:
        warnings.append(f"A pawn that lands on {name_squares(both)} takes the slide there, and misses the effect.")
    played = {source.deck for source in game.moves.sources}
    warnings += [f"Nothing draws from the deck {deck}." for deck in game.file.decks if deck not in played]
    rules = game.file.rules
    for key, condition in (("again", rules.again), ("enter", rules.enter)):
        if condition not in (None, False) and not any(game.unfolded.roll.meeting(condition, game.parameters)):
            warnings.append(f"No throw meets the rule {key} = {condition!r}.")
    return warnings


def _dead_ends(game: Game) -> list[Node]:
    """Squares that no track leaves, and from which no slide or effect takes a pawn away."""
    leading_on = {edge.source for edge in game.board.edges if edge.kind != "bridge"}
    leading_on |= {square for square, effect in game.unfolded.effects.items() if effect.moves}
    return [node for node, data in game.board.nodes.items() if data["kind"] != "goal" and node not in leading_on]


def _unreachable(game: Game) -> list[Node]:
    table = game.moves
    touched = np.union1d(table.square[table.reachable], table.landed[table.reachable[table.origin]])
    return [table.squares[square] for square in np.setdiff1d(np.arange(len(table.squares)), touched)]
