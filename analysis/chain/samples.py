"""From the tallies of walked games to a result."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from ludograph.analysis.chain import metrics
from ludograph.analysis.result import Estimate, Metrics, Result, chance
from ludograph.analysis.sampling import intervals
from ludograph.analysis.sampling.batches import Tally
from ludograph.analysis.sampling.samples import Sample, distribution, shares
from ludograph.boards.support.arrays import Numbers
from ludograph.rules.track.game import TrackGame

# A throw or a turn ends on the square where the next one begins.
_SHARES = {"long_run": "throws", "turn_end": "turn_starts"}


class WalkSample(Sample):
    game: TrackGame

    def __init__(self, game: TrackGame, groups: list[Tally], slides: list[str]) -> None:
        super().__init__(game, groups)
        self._slides, self._is_race = slides, bool(game.moves.goal.any())

    def measure(self, tally: Tally) -> dict[str, float]:
        return self._measure_race(tally) if self._is_race else self._measure_loop(tally)

    @cached_property
    def metrics(self) -> Metrics:
        found = {
            name: each.estimate(-math.inf if name.startswith("groups.") else 0)
            for name, each in self.statistics.items()
        }
        return self._race_metrics(found) if self._is_race else self._loop_metrics(found)

    def result(self) -> Result:
        table, total = self.game.moves, self.total
        result = Result(game=self.game, method="simulation", metrics=self.metrics, games=self.games)
        if not self._is_race:
            found = {key: table.named(shares(total[name])) for key, name in _SHARES.items()}
            return replace(result, long_run=found["long_run"], turn_end=found["turn_end"])
        rounds = self._by_round_and_seat(total).sum(axis=1)
        if not rounds.any():
            return result
        return replace(result, lengths=distribution(rounds), visits=table.named(total["turn_starts"] / rounds.sum()))

    def _by_round_and_seat(self, tally: Tally) -> Numbers:
        """How many games each seat won in round 0, 1, 2, ..."""
        players, turns = self.game.players, tally["turns"]
        return np.pad(turns, (players - 1, -(len(turns) - 1) % players)).reshape(-1, players)

    def _measure_race(self, tally: Tally) -> dict[str, float]:
        table, games = self._by_round_and_seat(tally), tally["games"][0] or math.nan
        return {
            **self.measure_lengths(table.sum(axis=1), tally["turns"]),
            **{f"win.{seat + 1}": wins / games for seat, wins in enumerate(table.sum(axis=0))},
            "win.any": table.sum() / games,
            "endless": tally["endless"][0] / games,
            "capped": tally["capped"][0] / games,
            **dict(zip(self._slides, (tally["slides"] / (table.sum() or math.nan)).tolist(), strict=True)),
        }

    def _race_metrics(self, smooth: Metrics) -> Metrics:
        table, total = self._by_round_and_seat(self.total), self.total
        found = self.length_metrics(
            table.sum(axis=1), total["turns"], self.game.moves.shortest_game if table.any() else 0
        )
        counts = {f"win.{seat + 1}": wins for seat, wins in enumerate(table.sum(axis=0))}
        counts |= {"win.any": table.sum(), "endless": total["endless"][0], "capped": total["capped"][0]}
        found |= {name: intervals.proportion(int(count), self.games) for name, count in counts.items()}
        return found | {"stalled": chance(0), "draw": chance(0)} | {name: smooth[name] for name in self._slides}

    def _measure_loop(self, tally: Tally) -> dict[str, float]:
        found: dict[str, float] = {}
        for name, revenue in metrics.revenues(self.game, shares(tally["throws"])).items():
            payback = metrics.payback(self.game, name, Estimate(revenue))
            found |= {key: each.value or 0.0 for key, each in payback.items() if not key.endswith(".break_even")}
        for key, name in _SHARES.items():
            found |= {f"{key}.{square}": share for square, share in self.game.moves.named(shares(tally[name])).items()}
        uses = tally["slides"] / (tally["throws"].sum() or 1)
        return found | dict(zip(self._slides, uses.tolist(), strict=True))

    def _loop_metrics(self, smooth: Metrics) -> Metrics:
        found = {"endless": chance(1), "stalled": chance(0), "capped": chance(0), "draw": chance(0)}
        for name in self.game.groups:
            found |= metrics.payback(self.game, name, smooth[f"groups.{name}.revenue"])
        return found | {name: each for name, each in smooth.items() if name not in found}
