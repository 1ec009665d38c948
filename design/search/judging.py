"""Which of many candidates come nearest a goal: by low-rank updates, by a solve of each, or by elimination."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from ludograph.analysis import methods
from ludograph.analysis.answers import with_gap
from ludograph.analysis.chain import reroutes
from ludograph.analysis.result import Result
from ludograph.analysis.running import jobs
from ludograph.analysis.sampling.batches import Tally, added
from ludograph.analysis.sampling.samples import Sample
from ludograph.analysis.settings import Settings
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.comparison import Comparison, Flagged
from ludograph.design.answers.goals import Goal
from ludograph.design.search.candidates import Candidates, Rerouted
from ludograph.design.variants.trials import Comparer, Norm
from ludograph.rules.game import Game

Cost = tuple[float, float]  # see Goal.costs
Edits = tuple[str, ...]
WORST: Cost = (math.inf, math.inf)
_CUT = 3  # each stage of an elimination keeps one candidate in this many, and gives it this many times the games
_FIRST_STAGE = 64  # games, at the least
_PIECES = 8  # of a stage; Ctrl-C is noticed between them
_MOST_ONE_BY_ONE = 200_000
_WAYS = {
    "update": "Slides were scored exactly, by low-rank updates of one factorisation.",
    "stages": "Candidates played the same games, and each stage dropped the worse two thirds, perhaps by bad luck.",
}


class Assess(Protocol):
    def __call__(self, game: Game, before: Tally, games: range, settings: Settings) -> tuple[Result, Tally]: ...


class Judged(NamedTuple):
    cost: Cost
    edits: Edits


class _Verdict(NamedTuple):
    cost: Cost
    flag: str
    tally: Tally | None = None


class Judge:
    """It plays on seeds of its own, so that a winner's luck does not carry over into the check of it."""

    def __init__(self, comparer: Comparer, goal: Goal, assess: Assess | None = None) -> None:
        """`assess` plays a candidate's games in place of a plain simulation."""
        self._comparer, self._goal, self._assess = comparer, goal, assess
        self._settings = replace(jobs.portable(comparer.settings), seed=comparer.settings.seed ^ (1 << 62), after=None)
        self.simulates = comparer.pilot.method != "exact"
        self.is_steered = assess is not None  # then each candidate is dear, and one solution will do
        self.considered = 0
        self.flagged: dict[Edits, str] = {}
        self._ways: set[str] = set()
        self._updated = 0

    @property
    def is_quick(self) -> bool:
        """Whether nearly all candidates so far were scored by updates."""
        return self._updated > 0.95 * self.considered

    def best(self, game: Game, pools: Sequence[Candidates], count: int) -> list[Judged]:
        """The best edits of this game, in order. Those that fail or may never end go into `flagged` instead."""
        found: list[Judged] = []
        one_by_one: list[Edits] = []
        for pool in pools:
            self.considered += len(pool)
            ranked, left = self._by_updates(pool, count)
            limits.within(
                len(one_by_one) + len(left), _MOST_ONE_BY_ONE, "edits to analyse one by one", "add constraints"
            )
            self._updated += len(pool) - len(left)
            found += ranked
            one_by_one += [tuple(pool.edits(at)) for at in left]
        if one_by_one:
            found += self._in_stages(game, one_by_one, count) if self.simulates else self._by_solves(game, one_by_one)
        return sorted((each for each in found if each.cost < WORST), key=lambda each: each.cost)[:count]

    def cost(self, game: Game, edits: Sequence[str], *, is_new: bool) -> Cost:
        """Of one candidate. Simulated ones all get the same games, so that costs can be compared."""
        self.considered += is_new
        if self._assess:
            return self._job(range(self._stage_games(1)))((jobs.recipe(game, edits), {})).cost
        try:
            result = self._comparer.alone(game.edit(*edits), self._settings.seed, self._stage_games(1))
        except LudographError:
            return WORST
        return _verdict(result, self._goal, self._norm).cost

    def final_cost(self, game: Game, edits: Sequence[str]) -> Cost:
        """Of a steered finalist. Only many games tell one that is well within a brief from one that is just so."""
        return self._job(range(_CUT * self._stage_games(0)))((jobs.recipe(game, edits), {})).cost

    def credited(self, found: Comparison, *notes: str) -> Comparison:
        """The comparison of the winners, with what the search saw on the way."""
        assert found.question is not None
        flagged = [Flagged(*each) for each in self.flagged.items()]
        ways = [note for way, note in _WAYS.items() if way in self._ways]
        check = f"Each row comes from a fresh {'simulation, on new seeds' if found.base.games else 'exact analysis'}."
        question = replace(found.question, considered=self.considered, flagged=flagged, notes=[*notes, *ways, check])
        return replace(found, question=question)

    @cached_property
    def _base(self) -> Result:
        return (
            self._comparer.alone(self._comparer.base, self._settings.seed) if self.simulates else self._comparer.pilot
        )

    @cached_property
    def _norm(self) -> Norm:
        return Norm.of(self._base)

    def _stage_games(self, before_last: int) -> int:
        games = self._base.games or 1
        return int(max(games // _CUT**before_last, min(games, _FIRST_STAGE)))

    def _by_updates(self, pool: Candidates, count: int) -> tuple[list[Judged], Sequence[int]]:
        """The best of those that a low-rank update can score, and all those that it cannot."""
        if self.simulates or not (isinstance(pool, Rerouted) and reroutes.is_one_chain(pool.game)):
            return [], range(len(pool))
        progress = partial(self._progress, total=len(pool))
        if (scores := reroutes.score(pool.game, self._goal.metrics, pool.squares, pool.ends, progress)) is None:
            return [], range(len(pool))
        self._ways.add("update")
        miss, preference = self._goal.costs(scores)
        # Sorting a million candidates would take longer than scoring them.
        last = min(count, len(pool)) - 1
        bar = np.partition(miss, last)[last]
        near = miss <= bar if bar else (miss == 0) & (preference <= np.partition(preference[miss == 0], last)[last])
        chosen = np.flatnonzero(near)
        leaders = chosen[np.lexsort((preference[chosen].round(10), miss[chosen]))[:count]].tolist()
        ranked = [Judged((float(miss[at]), round(preference[at], 10)), tuple(pool.edits(at))) for at in leaders]
        return ranked, np.flatnonzero(np.isinf(miss)).tolist()

    def _by_solves(self, game: Game, entrants: list[Edits]) -> list[Judged]:
        job = partial(_solve, settings=self._settings, goal=self._goal, norm=self._norm)
        verdicts = self._comparer.workers.each(job, [jobs.recipe(game, edits) for edits in entrants])
        return [Judged(verdict.cost, edits) for edits, verdict in self._noted(game, entrants, verdicts).items()]

    def _in_stages(self, game: Game, entrants: list[Edits], count: int) -> list[Judged]:
        """Successive halving, in thirds. All candidates of a stage play the same games."""
        self._ways.add("stages")
        stages = max(1, math.ceil(math.log(len(entrants) / count, _CUT)))
        standing = dict.fromkeys(entrants, _Verdict(WORST, ""))
        for begin, end in pairwise([0, *(self._stage_games(left) for left in range(stages, 0, -1))]):
            if begin < end:
                job = self._job(range(begin, end))
                entries = [(jobs.recipe(game, edits), verdict.tally or {}) for edits, verdict in standing.items()]
                standing = self._noted(game, list(standing), self._comparer.workers.each(job, entries))
                leaders = sorted(standing, key=lambda edits: standing[edits].cost)
                standing = {edits: standing[edits] for edits in leaders[: max(count, math.ceil(len(leaders) / _CUT))]}
        return [Judged(verdict.cost, edits) for edits, verdict in standing.items()]

    def _job(self, games: range) -> Callable[[tuple[jobs.Recipe, Tally]], _Verdict]:
        assess = partial(self._assess or _simulated, games=games, settings=self._settings)
        return partial(_run, assess=assess, goal=self._goal, norm=self._norm)

    def _noted(self, game: Game, entrants: list[Edits], verdicts: Iterable[_Verdict]) -> dict[Edits, _Verdict]:
        sound, earlier = {}, game.edits[len(self._comparer.base.edits) :]
        for done, (edits, verdict) in enumerate(zip(entrants, verdicts, strict=True), 1):
            self._progress(done, len(entrants))
            if verdict.flag:
                self.flagged[*earlier, *edits] = verdict.flag
            else:
                sound[edits] = verdict
        return sound

    def _progress(self, done: int, total: int) -> None:
        if self._comparer.settings.progress:
            self._comparer.settings.progress(done, total)


def _verdict(result: Result, goal: Goal, norm: Norm) -> _Verdict:
    """By the values alone: a wide interval must not count as meeting a target."""
    if flag := norm.flag(result):
        return _Verdict(WORST, flag)
    miss, preference = goal.costs({metric: np.array([value]) for metric, value in goal.scores(result).items()})
    return _Verdict((float(miss[0]), round(float(preference[0]), 10)), "")


def _solve(make: jobs.Recipe, settings: Settings, goal: Goal, norm: Norm) -> _Verdict:
    try:
        found = jobs.solved(make(), settings, insist=True)
    except LudographError:
        return _Verdict(WORST, "failed")
    return _verdict(with_gap(found), goal, norm) if isinstance(found, Result) else _Verdict(WORST, "failed")


def _run(
    entry: tuple[jobs.Recipe, Tally], assess: Callable[[Game, Tally], tuple[Result, Tally]], goal: Goal, norm: Norm
) -> _Verdict:
    make, before = entry
    try:
        result, tally = assess(make(), before)
    except LudographError:
        return _Verdict(WORST, "failed")
    return _verdict(result, goal, norm)._replace(tally=tally)


def _simulated(game: Game, before: Tally, games: range, settings: Settings) -> tuple[Result, Tally]:
    result, sample = play_on(game, before, games, settings)
    return result, sample.total


def play_on(game: Game, before: Tally, games: range, settings: Settings) -> tuple[Result, Sample]:
    """These games, added to the tally of earlier ones."""
    ends = sorted({games.start + len(games) * piece // _PIECES for piece in range(_PIECES + 1)})
    simulator = methods.simulator(game, settings)
    pieces = [simulator.play(settings.seed, range(*pair), np.zeros(1, dtype=bool)) for pair in pairwise(ends)]
    sample = simulator.sample([added([before, *pieces])])
    return with_gap(simulator.result(sample)), sample
