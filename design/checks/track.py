"""Dead ends, traps and unreachable squares."""

from collections import Counter

import numpy as np

from ludograph.analysis.track.metrics import board_warnings, traps
from ludograph.boards.board import Node, name_squares
from ludograph.design.check import Check
from ludograph.design.checks.play import TRIAL_GAMES, trial_warnings
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.lint import lint


def look_over(game: TrackGame) -> Check:
    parts = Counter({"square": len(game.board.nodes)})
    parts.update("track edge" if edge.kind == "track" else edge.kind for edge in game.board.edges)
    parts["deck"] = len(game.file.decks)
    if not game.solitary:
        all_clear = f"In {TRIAL_GAMES} random games, play came to an end."
        return Check(game=game, parts=parts, all_clear=all_clear, warnings=(*lint(game), *trial_warnings(game)))
    return Check(
        game=game,
        parts=parts,
        all_clear="There are no dead ends, traps or unreachable squares.",
        dead_ends=tuple(map(str, _dead_ends(game))),
        traps=tuple(map(str, traps(game.moves))),
        unreachable=tuple(map(str, _unreachable(game))),
        warnings=tuple(_warnings(game)),
    )


def _warnings(game: TrackGame) -> list[str]:
    warnings = board_warnings(game)
    if dead_ends := _dead_ends(game):
        warnings.append(f"The track is a dead end at {name_squares(dead_ends)}; a move that runs into one is not made.")
    if unreachable := _unreachable(game):
        warnings.append(f"No pawn can ever land on {name_squares(unreachable)}.")
    return warnings


def _dead_ends(game: TrackGame) -> list[Node]:
    """Squares that no track leaves, and from which no slide or effect takes a pawn away."""
    leading_on = {edge.source for edge in game.board.edges if edge.kind != "bridge"}
    leading_on |= {square for square, effect in game.unfolded.effects.items() if effect.moves}
    return [node for node, data in game.board.nodes.items() if data["kind"] != "goal" and node not in leading_on]


def _unreachable(game: TrackGame) -> list[Node]:
    table = game.moves
    touched = np.union1d(table.square[table.reachable], table.landed[table.reachable[table.origin]])
    return [table.squares[square] for square in np.setdiff1d(np.arange(len(table.squares)), touched)]
