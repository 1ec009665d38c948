"""From the tallies of simulated games to a result."""

import math
from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property, partial

import numpy as np

from ludograph.analysis.metrics import LENGTHS, quantiles
from ludograph.analysis.result import Estimate, Lengths, Metrics, Result
from ludograph.analysis.sampling import intervals
from ludograph.analysis.sampling.batches import Tally, added
from ludograph.analysis.sampling.intervals import Jackknife
from ludograph.boards.support.arrays import Numbers
from ludograph.rules.game import Game


class Sample(ABC):
    """The games played under one set of rules, in groups."""

    def __init__(self, game: Game, groups: list[Tally]) -> None:
        self.game, self._groups = game, groups
        self.total = added(groups)
        self.games = int(self.total["games"][0])

    @abstractmethod
    def measure(self, tally: Tally) -> dict[str, float]:
        """The metrics that are smooth functions of a tally."""

    @property
    @abstractmethod
    def metrics(self) -> Metrics: ...

    @abstractmethod
    def result(self) -> Result: ...

    @cached_property
    def statistics(self) -> dict[str, Jackknife]:
        values = self.measure(self.total)
        without = np.array([list(self.measure(_less(self.total, group)).values()) for group in self._groups])
        return {name: Jackknife(value, without[:, at]) for at, (name, value) in enumerate(values.items())}

    def minus(self, base: "Sample") -> Metrics:
        return differences(self.metrics, base.metrics, self.statistics, base.statistics)

    def measure_lengths(self, rounds: Numbers, turns: Numbers) -> dict[str, float]:
        """From how many games ended in round 0, 1, 2, ..., and after 0, 1, 2, ... turns."""
        (mean, deviation), (mean_turns, turns_deviation) = _moments(rounds), _moments(turns)
        found = {"length.mean": mean, "length.sd": deviation, "turns.mean": mean_turns, "turns.sd": turns_deviation}
        if seconds := self.game.file.rules.seconds_per_turn:
            found["minutes.mean"] = mean_turns * float(seconds) / 60
        return found

    def length_metrics(self, rounds: Numbers, turns: Numbers, shortest_possible: int = 0) -> Metrics:
        found: Metrics = dict.fromkeys(LENGTHS, Estimate())
        found |= {name: self.statistics[name].estimate(0) for name in ("length.mean", "length.sd", "turns.mean")}
        if rounds.any():  # a shorter game than any seen may be possible
            shortest = int(np.flatnonzero(rounds)[0])
            found["length.min"] = Estimate(shortest, shortest_possible or min(shortest, 1), shortest)
        found["length.mode"] = intervals.mode(rounds)
        of_rounds, of_turns = (partial(intervals.quantile, counts) for counts in (rounds, turns))
        return found | quantiles(self.game, found["turns.mean"], of_rounds, of_turns)

    def cap_warnings(self, max_rounds: int) -> list[str]:
        if not (capped := int(self.total["capped"][0])):
            return []
        return [
            f"{capped:,} of {self.games:,} games reached the cap of {max_rounds:,} rounds. "
            "Lengths describe the games that ended; --max-rounds raises the cap."
        ]


def differences(
    after: Mapping[str, Estimate],
    before: Mapping[str, Estimate],
    paired_after: Mapping[str, Jackknife],
    paired_before: Mapping[str, Jackknife],
) -> Metrics:
    """The change in each metric that both have, on paired games where both have its statistic."""
    return {
        name: (paired_after[name] - paired_before[name]).estimate()
        if name in paired_after and name in paired_before
        else each.minus(before[name])
        for name, each in after.items()
        if name in before
    }


def shares(counts: Numbers) -> Numbers:
    return np.asarray(counts / (counts.sum() or 1))


def distribution(rounds: Numbers) -> Lengths | None:
    return Lengths(shares(rounds).tolist()) if rounds.any() else None


def _less(total: Tally, part: Tally) -> Tally:
    rest = dict(total)
    for name, counts in part.items():
        whole, size = total[name], len(counts)
        rest[name] = whole - counts if size == len(whole) else np.concatenate([whole[:size] - counts, whole[size:]])
    return rest


def _moments(counts: Numbers) -> tuple[float, float]:
    values, games = np.arange(len(counts)), counts.sum() or math.nan
    mean = counts @ values / games
    return float(mean), math.sqrt(counts @ (values - mean) ** 2 / ((games - 1) or math.nan))
