"""The metrics of length, wins and scores. Exact answers and simulations both define them here."""

from collections.abc import Callable

import numpy as np

from ludograph.analysis.result import Estimate, Metrics
from ludograph.boards.support.arrays import Array, Ints, Mask, Numbers
from ludograph.rules.engine.words.arithmetic import unpacked
from ludograph.rules.game import Game
from ludograph.rules.schema import agent_names

Quantile = Callable[[float], Estimate]  # the length that such a share of games stays within
QUANTILES = {"median": 0.5, "q90": 0.9, "q99": 0.99}
LENGTHS = ["length.mean", "length.sd", "length.min", "length.mode", *(f"length.{name}" for name in QUANTILES)]


def quantiles(game: Game, mean_turns: Estimate, of_rounds: Quantile, of_turns: Quantile) -> Metrics:
    """Those of the length, and all lengths in minutes."""
    found = {f"length.{name}": of_rounds(share) for name, share in QUANTILES.items()}
    return found | minutes(game, mean_turns, of_turns)


def minutes(game: Game, mean_turns: Estimate, of_turns: Quantile = lambda _: Estimate()) -> Metrics:
    seconds = game.file.rules.seconds_per_turn
    if seconds is None:
        return {}
    turns = {"mean": mean_turns} | {name: of_turns(share) for name, share in QUANTILES.items()}
    return {f"minutes.{name}": each.mapped(lambda n: n * float(seconds) / 60) for name, each in turns.items()}


# The rest take a row for each game or each last position, and give what that row counts towards each metric.


def winners_of(game: Game, bits: Ints) -> Mask:
    """A column for each seat. Each lies in one piece, as numpy is slow on short rows."""
    return np.array([(bits >> seat) & 1 > 0 for seat in range(game.players)]).T


def win_metrics(game: Game, winners: Mask, ended: Mask, stalled: Mask) -> dict[str, Numbers]:
    count = winners.sum(axis=1)
    found = {f"win.{seat}": each for seat, each in enumerate(_wins(game, winners).T, 1)}
    return found | {"win.any": count > 0, "win.shared": count > 1, "draw": ended & (count == 0), "stalled": stalled}


def agent_metrics(game: Game, winners: Mask, seating: Ints) -> dict[str, Numbers]:
    """`seating` says which of `game.agents` has each seat. There are none if all agents are alike."""
    names = np.array(agent_names(game.agents))
    if len(set(names)) == 1:
        return {}
    wins = _wins(game, winners)
    return {
        f"agents.{name}.win": np.where(names[seating] == name, wins, 0).sum(axis=1) / (names == name).sum()
        for name in dict.fromkeys(names.tolist())
    }


def figure_metrics(game: Game, figures: Ints) -> dict[str, Array]:
    """From each seat's score, and then likewise each of the file's metrics, which is their mean."""
    book, by_seat = game.rulebook, figures.reshape(len(figures), figures.shape[1] // game.players, game.players)
    found: dict[str, Array] = {**_score_metrics(by_seat[:, 0])} if book.scored else {}
    return found | {
        f"own.{name}": unpacked(by_seat[:, at]).mean(axis=1) for at, name in enumerate(book.file.metrics, 1)
    }


def _score_metrics(scores: Ints) -> dict[str, Ints]:
    ranked = np.sort(scores, axis=1)
    found = {"score.total": scores.sum(axis=1)}
    if scores.shape[1] > 1:
        found |= {"score.best": ranked[:, -1], "score.margin": ranked[:, -1] - ranked[:, -2]}
        found |= {f"score.{seat}": each for seat, each in enumerate(scores.T, 1)}
    return found


def _wins(game: Game, winners: Mask) -> Numbers:
    """A win that several share is split between them, unless they won together."""
    sharing = 1 if game.cooperative else np.maximum(winners.sum(axis=1, keepdims=True), 1)
    return np.asarray(winners / sharing)
