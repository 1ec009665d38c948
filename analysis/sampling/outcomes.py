"""The metrics of any game in which players choose, from how each simulated game ended."""

import math
from collections.abc import Callable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ludograph.analysis.metrics import agent_metrics, win_metrics
from ludograph.analysis.result import Metrics, Result, chance
from ludograph.analysis.sampling import intervals
from ludograph.analysis.sampling.batches import Tally
from ludograph.analysis.sampling.samples import Sample, distribution
from ludograph.boards.support.arrays import Array, Ints, Mask
from ludograph.rules.game import Game
from ludograph.rules.schema import agent_names

_MEAN, _SHARE = "mean ", "share "

Columns = dict[str, Array]  # by name, a value for each game
PlayColumns = Callable[[int, range, Mask], Columns]  # the seed, which games, and a flag that says to give up


class Outcomes(NamedTuple):
    """One row for each game."""

    numbers: Ints
    rounds: Ints
    turns: Ints
    winners: Mask  # one column for each seat
    stalled: Mask
    capped: Mask


def mean(metric: str, total: float, count: float) -> Tally:
    """A tally for a metric that is the ratio of two sums. Every batch must have the same metrics."""
    return {_MEAN + metric: np.array([total, count], dtype=float)}


def share(metric: str, hits: float, games: float) -> Tally:
    """A tally for the share of games in which something happened."""
    return {_SHARE + metric: np.array([hits, games], dtype=float)}


def seating(game: Game, numbers: Ints) -> Ints:
    """For each of these games and each seat, which of `game.agents` sits there."""
    seats = np.arange(game.players)
    if game.file.rules.rotate:
        return (seats - numbers[:, None]) % game.players
    return np.broadcast_to(seats, (len(numbers), game.players))


def tally_of(game: Game, outcomes: Outcomes, steps: int) -> Tally:
    games, ended = len(outcomes.numbers), ~outcomes.capped
    tally = {
        "games": np.array([games]),
        "steps": np.array([steps]),
        "capped": np.array([outcomes.capped.sum()]),
        "rounds": np.bincount(outcomes.rounds[ended], minlength=1),
        "turns": np.bincount(outcomes.turns[ended], minlength=1),
    }
    hits = win_metrics(game, outcomes.winners, ended, outcomes.stalled) | {"capped": outcomes.capped}
    hits |= agent_metrics(game, outcomes.winners, seating(game, outcomes.numbers))
    for metric, each in hits.items():
        tally |= share(metric, each.sum(), games)
    return tally


def columns_of(game: Game, outcomes: Outcomes, endings: Array | None = None) -> Columns:
    """What the rows of all kinds of game have. As in the metrics, only a game that ended has a length."""
    ended = ~outcomes.capped
    wins = win_metrics(game, outcomes.winners, ended, outcomes.stalled)
    return {
        "number": outcomes.numbers + 1,
        "rounds": only(ended, outcomes.rounds),
        "turns": only(ended, outcomes.turns),
        "outcome": np.select([outcomes.capped, outcomes.stalled], ["capped", "stalled"], "ended"),
        "ending": np.full(len(ended), None) if endings is None else endings,
    } | {f"win.{seat + 1}": wins[f"win.{seat + 1}"] for seat in range(game.players)}


def agent_columns(game: Game, numbers: Ints) -> Columns:
    seated = np.array(agent_names(game.agents), dtype=object)[seating(game, numbers)]
    return {f"agent.{seat}": names for seat, names in enumerate(seated.T, 1)}


def only(defined: Mask, values: Array) -> Array:
    """With None for the other games."""
    found = values.astype(object)
    found[~defined] = None
    return found


class OutcomeSample(Sample):
    def measure(self, tally: Tally) -> dict[str, float]:
        ratios = {key: sums for key, sums in tally.items() if key.startswith((_MEAN, _SHARE))}
        found = {key.partition(" ")[2]: sums[0] / (sums[1] or math.nan) for key, sums in ratios.items()}
        return self.measure_lengths(tally["rounds"], tally["turns"]) | found

    @cached_property
    def metrics(self) -> Metrics:
        found = self.length_metrics(self.total["rounds"], self.total["turns"])
        found["turns.sd"] = self.statistics["turns.sd"].estimate(0)
        for key, sums in self.total.items():
            name = key.partition(" ")[2]
            if key.startswith(_SHARE) and sums[1]:
                found[name] = intervals.proportion(float(sums[0]), int(sums[1]))
            elif name:
                found[name] = self.statistics[name].estimate()
        # Play cannot tell a game that never ends from one that reaches the cap.
        return found | {"endless": chance(0)._replace(high=found["capped"].high)}

    def result(self) -> Result:
        lengths = distribution(self.total["rounds"])
        return Result(
            game=self.game, method="simulation", metrics=self.metrics, games=self.games, lengths=lengths, chooses=True
        )
