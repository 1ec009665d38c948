"""From the tallies of simulated games to a result."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from ludograph.analysis import intervals, metrics
from ludograph.analysis.batches import Tally, added
from ludograph.analysis.intervals import Jackknife
from ludograph.analysis.result import Estimate, Lengths, Metrics, Result, chance
from ludograph.rules.game import Game
from ludograph.rules.track.flows import Numbers

# A throw or a turn ends on the square where the next one begins.
_SHARES = {"long_run": "throws", "turn_end": "turn_starts"}


class Sample:
    """The games played under one set of rules, in groups."""

    def __init__(self, game: Game, groups: list[Tally], slides: list[str]) -> None:
        self.game, self._groups, self._slides = game, groups, slides
        self.total = added(groups)
        self.games = int(self.total["games"][0])
        self._is_race = bool(game.moves.goal.any())

    @cached_property
    def statistics(self) -> dict[str, Jackknife]:
        """The metrics that are smooth functions of the tally."""
        measure = self._measure_race if self._is_race else self._measure_loop
        values = measure(self.total)
        rests = (added([self.total, {name: -counts for name, counts in group.items()}]) for group in self._groups)
        without = np.array([list(measure(rest).values()) for rest in rests])
        return {name: Jackknife(value, without[:, at]) for at, (name, value) in enumerate(values.items())}

    @cached_property
    def metrics(self) -> Metrics:
        found = {
            name: each.estimate(-math.inf if name.startswith("groups.") else 0)
            for name, each in self.statistics.items()
        }
        return self._race_metrics(found) if self._is_race else self._loop_metrics(found)

    def minus(self, base: "Sample") -> Metrics:
        """The change in each metric that both have, on paired games where the metric allows."""
        change = {name: each.minus(base.metrics[name]) for name, each in self.metrics.items() if name in base.metrics}
        paired = change.keys() & self.statistics.keys() & base.statistics.keys()
        return change | {name: (self.statistics[name] - base.statistics[name]).estimate() for name in paired}

    def result(self) -> Result:
        table, total = self.game.moves, self.total
        result = Result(game=self.game, method="simulation", metrics=self.metrics, games=self.games)
        if not self._is_race:
            shares = {key: table.named(_shares(total[name])) for key, name in _SHARES.items()}
            return replace(result, long_run=shares["long_run"], turn_end=shares["turn_end"])
        rounds = self._by_round_and_seat(total).sum(axis=1)
        if not rounds.any():
            return result
        visits = table.named(total["turn_starts"] / rounds.sum())
        return replace(result, lengths=Lengths(_shares(rounds).tolist()), visits=visits)

    def _by_round_and_seat(self, tally: Tally) -> Numbers:
        """How many games each seat won in round 0, 1, 2, ..."""
        players, turns = self.game.players, tally["turns"]
        return np.pad(turns, (players - 1, -(len(turns) - 1) % players)).reshape(-1, players)

    def _measure_race(self, tally: Tally) -> dict[str, float]:
        table, games = self._by_round_and_seat(tally), tally["games"][0] or math.nan
        counts, rounds = table.sum(axis=1), np.arange(len(table))
        ended = counts.sum() or math.nan
        mean = counts @ rounds / ended
        turns = tally["turns"] @ np.arange(len(tally["turns"])) / ended
        found = {
            "length.mean": mean,
            "length.sd": math.sqrt(counts @ (rounds - mean) ** 2 / ((ended - 1) or math.nan)),
            "turns.mean": turns,
            **{f"win.{seat + 1}": wins / games for seat, wins in enumerate(table.sum(axis=0))},
            "win.any": counts.sum() / games,
            "endless": tally["endless"][0] / games,
            "capped": tally["capped"][0] / games,
            **dict(zip(self._slides, (tally["slides"] / ended).tolist(), strict=True)),
        }
        if seconds := self.game.file.rules.seconds_per_turn:
            found["minutes.mean"] = turns * float(seconds) / 60
        return found

    def _race_metrics(self, smooth: Metrics) -> Metrics:
        table, total = self._by_round_and_seat(self.total), self.total
        rounds = table.sum(axis=1)
        found: Metrics = dict.fromkeys(metrics.LENGTHS, Estimate())
        found |= {name: smooth[name] for name in ("length.mean", "length.sd", "turns.mean")}
        if rounds.any():  # a shorter game than any seen may be possible, down to the chain's own minimum
            shortest = int(np.flatnonzero(rounds)[0])
            found["length.min"] = Estimate(shortest, self.game.moves.shortest_game, shortest)
        found["length.mode"] = intervals.mode(rounds)
        found |= {f"length.{name}": intervals.quantile(rounds, share) for name, share in metrics.QUANTILES.items()}
        found |= metrics.minutes(
            self.game, found["turns.mean"], lambda share: intervals.quantile(total["turns"], share)
        )
        counts = {f"win.{seat + 1}": wins for seat, wins in enumerate(table.sum(axis=0))}
        counts |= {"win.any": rounds.sum(), "endless": total["endless"][0], "capped": total["capped"][0]}
        found |= {name: intervals.proportion(int(count), self.games) for name, count in counts.items()}
        return found | {"stalled": chance(0), "draw": chance(0)} | {name: smooth[name] for name in self._slides}

    def _measure_loop(self, tally: Tally) -> dict[str, float]:
        found: dict[str, float] = {}
        for name, revenue in metrics.revenues(self.game, _shares(tally["throws"])).items():
            payback = metrics.payback(self.game, name, Estimate(revenue))
            found |= {key: each.value or 0.0 for key, each in payback.items() if not key.endswith(".break_even")}
        for key, name in _SHARES.items():
            found |= {f"{key}.{square}": share for square, share in self.game.moves.named(_shares(tally[name])).items()}
        uses = tally["slides"] / (tally["throws"].sum() or 1)
        return found | dict(zip(self._slides, uses.tolist(), strict=True))

    def _loop_metrics(self, smooth: Metrics) -> Metrics:
        found = {"endless": chance(1), "stalled": chance(0), "capped": chance(0), "draw": chance(0)}
        for name in self.game.groups:
            found |= metrics.payback(self.game, name, smooth[f"groups.{name}.revenue"])
        return found | {name: each for name, each in smooth.items() if name not in found}


def _shares(counts: Numbers) -> Numbers:
    return np.asarray(counts / (counts.sum() or 1))
