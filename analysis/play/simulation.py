"""Simulating any game that has the play interface."""

from collections import deque
from collections.abc import Mapping
from dataclasses import replace
from itertools import pairwise

import numpy as np

from ludograph.analysis.metrics import figure_metrics, winners_of
from ludograph.analysis.play import game_kernel as record
from ludograph.analysis.play.agents import GREEDY, SEARCH
from ludograph.analysis.play.matches import Match
from ludograph.analysis.play.slow_rules import slow_rules
from ludograph.analysis.play.spaces import figures_in
from ludograph.analysis.play.watching import heat
from ludograph.analysis.result import Estimate, Result
from ludograph.analysis.sampling.batches import Tally, added
from ludograph.analysis.sampling.outcomes import Outcomes, OutcomeSample, mean, share, tally_of
from ludograph.analysis.sampling.samples import Sample
from ludograph.analysis.sampling.simulation import Pace, Simulator
from ludograph.analysis.settings import Settings, report_to
from ludograph.boards.board import is_number
from ludograph.boards.support.arrays import Array, Ints, Mask
from ludograph.boards.support.errors import LudographError, shown
from ludograph.boards.support.waits import explain
from ludograph.rules.engine.position import Position
from ludograph.rules.engine.state import STALLED
from ludograph.rules.game import Game
from ludograph.rules.lint import lint

LADDER = ("random", "mcts:16", "mcts:64", "mcts:256")
_BYTES_A_POSITION = 110  # of best play


def left_out(settings: Settings) -> list[str]:
    """Warnings of what was asked for, and the engine gives by neither method."""
    return [] if settings.after is None else ["--after follows one pawn that meets nobody, so it is left out here."]


class PlaySimulator(Simulator):
    def __init__(self, game: Game, settings: Settings) -> None:
        self._game, self._settings, self._warnings = game, settings, lint(game)
        self._match = match_for(game, settings)
        self._book = self._match.book
        self.tables = _BYTES_A_POSITION * len(self._match.solution.values)
        if both := [name for name in settings.metrics if name in self._book.file.metrics]:
            raise LudographError(f"the file already has a metric {both[0]}; call yours otherwise.")
        self._together = game.players == 1 or game.cooperative
        further = [(LADDER[0], LADDER[0])] if self._together else pairwise(LADDER)
        rungs = [(LADDER[0], LADDER[-1]), *further] if settings.skill else []
        self._rungs = {
            (weak, strong): Match(
                game,
                [strong, *[strong if self._together else weak] * (game.players - 1)],
                rotate=True,
                max_rounds=settings.max_rounds,
                memory=settings.memory,
            )
            for weak, strong in rungs
        }
        self._followed = self._match.in_python or bool(settings.metrics)
        if self._followed or settings.skill:
            self.pace = Pace(first_round=64, games=128, steps=10**12)
        elif SEARCH in self._match.players[:, 0]:
            self.pace = Pace(first_round=64, games=100_000, steps=100_000_000)
        else:
            self.pace = Pace(first_round=1024, games=200_000, steps=10_000_000)

    def play(self, seed: int, games: range, stop: Array) -> Tally:
        if self._followed:
            records, steps, seen = self._match.records(len(games)), len(games), list[Tally]()
            each = (self._match.follow(seed, *pair, stop, seen) for pair in zip(games, records, strict=True))
            tally = self._own([deque(positions, maxlen=1)[0] for positions in each]) | added(seen)
        else:
            records, steps, tally = self._match.play(seed, games, stop)
        records = np.asfortranarray(records)  # all that follows reads columns
        outcomes = outcomes_of(self._game, games, records)
        tally |= tally_of(self._game, outcomes, steps) | self._of_play(records) | self._of_skill(seed, games, stop)
        for warning in self._slow_rules(tally):
            explain(warning)
        return tally | self._of_figures(records, ~outcomes.capped)

    def sample(self, groups: list[Tally]) -> Sample:
        return OutcomeSample(self._game, groups)

    def result(self, sample: Sample) -> Result:
        warnings = [*self._warnings, *sample.cap_warnings(self._match.max_rounds), *self._slow_rules(sample.total)]
        warnings += left_out(self._settings)
        assumptions = [self._match.solution.note] if self._match.solution.note else []
        if self._book.has_secrets and (self._rungs or {GREEDY, SEARCH} & {*self._match.players[:, 0]}):
            assumptions.append("greedy and mcts guess at what they cannot see. They neither bluff nor infer.")
        visits, uses = heat(self._game, sample.total)
        return replace(
            found := sample.result(),
            metrics={**found.metrics, **self._depth(found.metrics)},
            visits=visits,
            uses=uses,
            warnings=tuple(warnings),
            assumptions=tuple(assumptions),
            max_rounds=self._settings.max_rounds,
            memory=self._settings.memory,
        )

    def _depth(self, metrics: Mapping[str, Estimate]) -> dict[str, Estimate]:
        """Its interval, cut off where the stronger agent would win no game of any rung, or every game."""
        if not (depth := metrics.get("skill.depth")):
            return {}
        rungs = len(LADDER) - 1
        least, most = (-1, 1) if self._together else (-rungs / (self._game.players - 1), rungs)
        return {"skill.depth": depth.mapped(lambda number: float(min(max(number, least), most)))}

    def _slow_rules(self, tally: Tally) -> list[str]:
        """Games that are followed in Python have no such counts, and nor have batches that an earlier release saved."""
        if len(tally.get("loops", ())) != len(self._game.machine.loops) or "loops" not in tally:
            return []
        return slow_rules(self._game, tally["loops"], int(tally["steps"][0] + tally["foreseen"][0]))

    def _winners(self, records: Ints) -> Mask:
        return winners_of(self._game, records[:, record.WINNERS])

    def _of_play(self, records: Ints) -> Tally:
        games, over = len(records), records[:, record.OVER] > 0
        tally = mean("legal_moves.mean", records[:, record.OPTIONS].sum(), records[:, record.DECISIONS].sum())
        *uses, passes = records[:, record.SCORES + figures_in(self._game) :].sum(axis=0)
        counts = dict(zip(self._book.actions, uses, strict=True))
        for name, count in (counts | {"pass": counts.get("pass", 0) + passes}).items():
            tally |= mean(f"actions.{name}", count, games)
        endings, ending = np.array(self._book.endings, dtype=str), records[:, record.ENDING]
        reached = np.bincount(ending[over & (ending != STALLED)], minlength=len(endings))
        for name in self._book.endings:
            tally |= share(f"endings.{name}", reached[endings == name].sum(), games)
        if self._book.ranked and not self._together:
            watched = records[over & (records[:, record.WATCHED] > 0)]
            won = watched[(self._winners(watched).sum(axis=1) == 1) & (watched[:, record.HALFWAY] > 0)]
            tally |= mean("lead.changes", watched[:, record.CHANGES].sum(), len(watched))
            tally |= share("lead.comebacks", (won[:, record.WINNERS] & won[:, record.HALFWAY] == 0).sum(), len(won))
        return tally

    def _of_figures(self, records: Ints, ended: Mask) -> Tally:
        figures = records[:, record.SCORES : record.SCORES + figures_in(self._game)]
        figures = figures if ended.all() else figures[ended]
        return {
            key: sums
            for name, each in figure_metrics(self._game, figures).items()
            for key, sums in mean(name, each.sum(), len(each)).items()
        }

    def _own(self, positions: list[Position]) -> Tally:
        tally: Tally = {}
        for name, measure in self._settings.metrics.items():
            values = [np.asarray(measure(position)).tolist() for position in positions if position.over]
            if odd := [value for value in values if not (is_number(value) or isinstance(value, bool))]:
                raise LudographError(f"the metric {name} gave {shown(odd[0])}; let it return a number.")
            tally |= mean(f"own.{name}", float(sum(values)), len(values))
        return tally

    def _of_skill(self, seed: int, games: range, stop: Array) -> Tally:
        """The stronger agent takes each seat in turn."""
        wins, count, players = {}, len(games), self._game.players
        for rung, match in self._rungs.items():
            winners = self._winners(match.play(seed, games, stop)[0])
            ties = winners.sum(axis=1)
            split = np.where(
                ties, winners[np.arange(count), np.array(games) % players] / np.maximum(ties, 1), 1 / players
            )
            wins[rung] = float((ties > 0).sum() if self._together else split.sum())
        if not wins:
            return {}
        tally = share("skill.over_random", strongest := wins[LADDER[0], LADDER[-1]], count)
        if self._together:
            return tally | mean("skill.depth", strongest - wins[LADDER[0], LADDER[0]], count)
        for rung in pairwise(LADDER):
            tally |= share(f"skill.ladder.{rung[1]}", wins[rung], count)
        edge = sum(players * wins[rung] - count for rung in pairwise(LADDER)) / (players - 1)
        return tally | mean("skill.depth", edge, count)


def outcomes_of(game: Game, games: range, records: Ints) -> Outcomes:
    turns, over = records[:, record.TURNS], records[:, record.OVER] > 0
    stalled, winners = over & (records[:, record.ENDING] == STALLED), winners_of(game, records[:, record.WINNERS])
    rounds, taken = -(-turns // game.players), turns - records[:, record.SKIPPED]
    return Outcomes(np.arange(games.start, games.stop), rounds, taken, winners, stalled, ~over)


def match_for(game: Game, settings: Settings) -> Match:
    rotate = game.file.rules.rotate
    return Match(
        game,
        game.agents,
        rotate=rotate,
        max_rounds=settings.max_rounds,
        memory=settings.memory,
        closely=settings.closely,
        report=report_to(settings.progress),
    )
