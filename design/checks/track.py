"""Dead ends, unreachable squares, and squares with no way home."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ludograph.analysis.chain.metrics import board_warnings, traps
from ludograph.analysis.play.random_games import play_random_games
from ludograph.boards.board import Node, name_squares
from ludograph.design.answers.check import Check
from ludograph.design.checks.play import games_of, moves_listed_twice, play_warnings
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.lint import lint
from ludograph.rules.track.paths import seen_from
from ludograph.rules.track.reach import survey

_ALL_CLEAR = "There are no dead ends, unreachable squares or squares with no way home"


def look_over(game: TrackGame) -> Check:
    parts = Counter({"square": len(game.board.nodes)})
    parts.update("track edge" if edge.kind == "track" else edge.kind for edge in game.board.edges)
    parts["deck"], parts["action"] = len(game.file.decks), len(game.file.actions)
    all_clear = f"{_ALL_CLEAR}."
    if game.walks_alone:
        stuck, unreachable, warnings = traps(game.moves), _unreachable(game), board_warnings(game)
    else:
        stuck, unreachable = survey(game.lowered, len(game.file.board.paths) or 1)
        played = play_random_games(game)
        warnings = [*lint(game), *moves_listed_twice(game), *play_warnings(played)]
        all_clear = f"{_ALL_CLEAR}, and {games_of(played)} came to an end."
        if stuck:
            warnings.append(f"A pawn on {name_squares(stuck)} cannot get home by any move of its own.")
    if dead_ends := _dead_ends(game):
        warnings.append(f"The track is a dead end at {name_squares(dead_ends)}; a move that runs into one is not made.")
    if unreachable:
        warnings.append(f"No pawn can ever land on {name_squares(unreachable)}.")
    return Check(
        game=game,
        parts=parts,
        all_clear=all_clear,
        dead_ends=tuple(map(str, dead_ends)),
        traps=tuple(map(str, stuck)),
        unreachable=tuple(map(str, unreachable)),
        warnings=tuple(warnings),
    )


def _dead_ends(game: TrackGame) -> list[Node]:
    """Squares that no track leaves, and from which no slide or effect takes a pawn away."""
    effects = game.effects
    views = [seen_from(game.board, path + 1) for path in range(len(game.file.board.paths))]
    found: set[Node] = set()
    for board in views or [game.board]:
        walked: Iterable[Node] = [edge.target for edge in board.edges] if views else board.nodes
        leading_on = {edge.source for edge in board.edges if edge.kind != "bridge"}
        leading_on |= {square for square, effect in effects.items() if effect.moves}
        found |= {node for node in walked if board.nodes[node]["kind"] != "goal" and node not in leading_on}
    return [node for node in game.board.nodes if node in found]


def _unreachable(game: TrackGame) -> list[Node]:
    table = game.moves
    touched = np.union1d(table.square[table.reachable], table.landed[table.reachable[table.origin]])
    return [table.squares[square] for square in np.setdiff1d(np.arange(len(table.squares)), touched)]
