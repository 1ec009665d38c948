"""A track board coloured by where pawns go."""

from collections.abc import Sequence
from itertools import islice
from typing import Any

import numpy as np
from scipy import sparse

from ludograph.analysis.chain.chains import positions, transition_matrix
from ludograph.analysis.result import Result
from ludograph.boards.board import Board
from ludograph.boards.support import limits
from ludograph.design.views.pages.picture import REPORT_BOARD_SCRIPTS, Drawing, Picture
from ludograph.design.views.scene.boards import are_alike, board_scene, unfolded_board_scene
from ludograph.design.views.text import curves
from ludograph.rules.track.game import TrackGame, as_track

_SCRIPTS = (*REPORT_BOARD_SCRIPTS, "track.js")
_NO_FIGURES: dict[str, Any] = {"frames": [], "heat": [], "uses": {}, "moves": [], "traps": []}
_SHOWN_MOVES = 12
_MOST_FRAMES = 300
_NUMBERS_IN_FRAMES = 400_000
_MOVES_TO_FOLLOW = 300_000_000


def heat_map(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    games = [as_track(result.game) for result in results]
    nodes = max(len(game.moves.names if drawing.unfolded else game.moves.squares) for game in games)
    turns = _turns(results, nodes)
    if nodes > limits.DRAWN_NODES:
        drawn = []
    elif drawing.unfolded:
        drawn = [_unfolded(game) for game in games]
    else:
        drawn = [_heated(result, turns, results[0] if at else None) for at, result in enumerate(results)]
    data = {"scenes": drawn, "names": names, "turns": turns, "after": results[0].after}
    context = {
        "too_large": f"{nodes:,} squares are too many to draw; the limit is {limits.DRAWN_NODES:,}.",
        "has_real_deck": any(source.pile for game in games for source in game.moves.sources),
    }
    return Picture("track.html.j2", _SCRIPTS if drawn else (), data, context)


def faults(game: TrackGame, found: Sequence[tuple[str, str]]) -> Picture:
    """A board with no figures on it. `found` has squares and what is wrong with each."""
    scene = board_scene(game) | _NO_FIGURES | {"traps": [square for square, _ in found]}
    data = {"scenes": [scene | {"faults": found}], "names": [game.name], "turns": [0], "after": None}
    return Picture("track.html.j2", _SCRIPTS, data)


def _heated(result: Result, turns: Sequence[int], base: Result | None) -> dict[str, Any]:
    """A game's board with its pawn after each of `turns`."""
    game = as_track(result.game)
    steps = transition_matrix(game)
    number = {str(name): node for node, name in enumerate(game.moves.names)}
    squares = game.moves.square[[number[label] for label in steps.labels]]
    folding = sparse.coo_array((np.ones(len(squares)), (np.arange(len(squares)), squares))).tocsr()
    wanted = set(turns)
    clouds = (cloud for turn, cloud in enumerate(islice(positions(game.moves), turns[-1] + 1)) if turn in wanted)
    return board_scene(game, base.game if base else None) | {
        "frames": [_rounded(cloud.tolist()) for cloud in clouds],
        "heat": _rounded([*(result.long_run or result.visits).values()]),
        "heatIsShare": bool(result.long_run),
        "uses": {name: each.value for name, each in result.metrics.items() if name.startswith("slides.")},
        "moves": _likeliest(game.board, steps.matrix @ folding),
        "traps": result.traps,
        "players": game.players,
        "over": _over_by(result, turns),
        "isComparable": base is not None
        and bool(base.long_run) == bool(result.long_run)
        and are_alike(game, base.game),
    }


def _unfolded(game: TrackGame) -> dict[str, Any]:
    moves = _likeliest(game.unfolded.board, game.moves.flow.to_scipy())
    return unfolded_board_scene(game) | _NO_FIGURES | {"moves": moves, "unfolded": True}


def _likeliest(board: Board, matrix: sparse.csr_array) -> list[list[tuple[str, float]]]:
    """For each square, where a row of the matrix leads."""
    found = []
    for row in range(len(board.nodes)):
        entries = slice(matrix.indptr[row], matrix.indptr[row + 1])
        moves = zip(matrix.data[entries].round(9).tolist(), matrix.indices[entries].tolist(), strict=True)
        likeliest = sorted(moves, key=lambda move: (-move[0], move[1]))[:_SHOWN_MOVES]
        found.append([(str(board.names[to]), chance) for chance, to in likeliest])
    return found


def _over_by(result: Result, rounds: Sequence[int]) -> list[float]:
    """The share of games that have ended by each of these rounds."""
    if not result.lengths:
        return []
    chances, beyond, ratio = result.lengths
    over, last = np.cumsum(chances).tolist(), len(chances) - 1
    of_those_that_end = (over[at] if at <= last else over[last] + beyond * (1 - ratio ** (at - last)) for at in rounds)
    return _rounded([share * (result.metrics["win.any"].value or 0) for share in of_those_that_end])


def _rounded(values: list[float]) -> list[float]:
    return [float(f"{value:.7g}") if value > 1e-12 else 0 for value in values]


def _turns(results: Sequence[Result], squares: int) -> list[int]:
    """The turns that the slider stops at: every one at first and, in a long game, ever fewer."""
    after = results[0].after or 0
    affordable = _MOVES_TO_FOLLOW // max(len(as_track(result.game).moves.origin) + 10_000 for result in results)
    last = max(after, min(curves.horizon(results) or 60, affordable))
    frames = max(2, min(_MOST_FRAMES, _NUMBERS_IN_FRAMES // squares))
    if last < frames:
        return list(range(last + 1))
    return sorted({after, *(round(at + (last - frames) * (at / frames) ** 2) for at in range(frames + 1))})
