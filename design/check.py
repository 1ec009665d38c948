"""Is my file sound? Are there dead ends, traps or unreachable squares?"""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ludograph.analysis.metrics import board_warnings, traps
from ludograph.analysis.result import FORMAT
from ludograph.boards.board import Node, name_squares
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
    dead_ends, trapping, unreachable = (
        tuple(map(str, each)) for each in (_dead_ends(game), traps(game.moves), _unreachable(game))
    )
    return Check(game, dead_ends, trapping, unreachable, tuple(warnings))


def _warnings(game: Game) -> list[str]:
    warnings = board_warnings(game)
    if dead_ends := _dead_ends(game):
        warnings.append(f"The track is a dead end at {name_squares(dead_ends)}; a move that runs into one is not made.")
    if unreachable := _unreachable(game):
        warnings.append(f"No pawn can ever land on {name_squares(unreachable)}.")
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
