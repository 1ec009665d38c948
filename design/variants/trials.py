"""Trying many variants of one game: what `ablate`, `sweep`, `suggest`, `tune` and studies share."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import chain
from typing import NamedTuple

from ludograph.analysis.answers import Answer, answer_all, answer_one
from ludograph.analysis.keeping import Keeper
from ludograph.analysis.result import Estimate, Metrics, Result
from ludograph.analysis.running.cluster import workers_for
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.sampling import intervals
from ludograph.analysis.sampling.batches import GROUPS
from ludograph.analysis.settings import Options, Settings
from ludograph.boards.support import limits
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.deferred import changed
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers import metric_patterns
from ludograph.design.answers.comparison import Comparison, Question, Variant
from ludograph.design.answers.goals import Goal
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load

MOST_ROWS = 10_000
_MOST_SIMULATED_ROWS = 2_000  # each keeps a tally for every group of games
_PILOT_GAMES, _GLANCES = 2, 8
_MISHAPS = {"capped": "capped", "stalled": "stalled", "drawn": "draw", "shared": "win.shared"}  # the metric of a flag
# Shares of games.
_MORE_STALLS, _MORE_TIES = 0.05, 0.2
_USUAL_ENDING, _HOPELESS = 0.1, 0.01


class Trial(NamedTuple):
    """A variant to be tried."""

    edits: Sequence[str]
    name: str = ""
    values: Mapping[str, str] = {}


class Norm(NamedTuple):
    """What is normal for the base, and so no mishap in a variant. Each share is the most that a variant may have."""

    is_loop: bool
    capped: float
    stalled: float
    drawn: float
    shared: float
    won: float  # the least that the base may have

    @classmethod
    def of(cls, base: Result) -> "Norm":
        capped, stalled, draw, shared, won = (_share(base, name) for name in (*_MISHAPS.values(), "win.any"))
        stalls_are_scored = (stalled.value or 0) - (draw.value or 0) > _USUAL_ENDING
        return cls(
            is_loop=bool(base.long_run),
            capped=capped.high or 0,
            stalled=1 if stalls_are_scored else _far_above(stalled, _MORE_STALLS),
            drawn=_far_above(draw, _MORE_TIES),
            shared=0.5 if base.together else _far_above(shared, _MORE_TIES),  # with no rivals, it sets no norm for ties
            won=won.low or 0,
        )

    def flag(self, result: Result) -> str:
        """By the near end of each interval, so that bad luck in a few games flags nothing."""
        if (result.traps or _share(result, "endless").value) and not (self.is_loop and result.long_run):
            return "endless"
        if _share(result, "capped").value == 1:
            return "capped"
        for flag in ("capped", "stalled") if result.together else _MISHAPS:
            if (_share(result, _MISHAPS[flag]).low or 0) > getattr(self, flag):
                return flag
        # With nobody to beat, a draw is a loss. A harder game is a fair variant, as long as it can be won.
        won = _share(result, "win.any")
        return "lost" if result.together and won.value == 0 and (won.high or 0) < min(self.won, _HOPELESS) else ""


def _share(result: Result, metric: str) -> Estimate:
    return result.metrics.get(metric, Estimate())


def _far_above(share: Estimate, margin: float) -> float:
    """Twice the share and a margin or, if that is less, half way from it to all games."""
    most = share.high or 0
    return min(2 * most + margin, (1 + most) / 2)


@dataclass(frozen=True)
class Tried:
    """A base and its variants, in the order of their trials."""

    base: Answer
    answers: Sequence[Answer | None]  # None for one that failed
    variants: Sequence[Variant]
    metrics: Sequence[str]
    claims: int

    @classmethod
    def of(
        cls,
        base: Answer,
        trials: Sequence[Trial],
        found: Sequence[Answer | LudographError],
        metrics: Sequence[str],
        claims: int = 0,
        keeper: Keeper | None = None,
    ) -> "Tried":
        variants = [*_variants(base, trials, found, claims, keeper or Keeper())]
        return cls(base, [each if isinstance(each, Answer) else None for each in found], variants, metrics, claims)

    def corrected(self, changes: Metrics) -> Metrics:
        return _corrected(changes, self.claims, self.base.result)

    def comparison(self, verb: str, order: Sequence[int] | None = None, goal: Goal | None = None) -> Comparison:
        """With a goal, it says which row is best and which meet the targets."""
        order = range(len(self.variants)) if order is None else order
        variants = [self.variants[at] for at in order]
        question = Question(verb=verb, metrics=self.metrics, considered=len(variants), goal=goal, claims=self.claims)
        if goal and goal.targets:
            variants = [changed(each, meets=not each.flag and goal.is_met(each.result)) for each in variants]
        if goal and (ranking := self.ranking(goal)) and self._is_ranked(ranking[0], goal):
            rivals = [at for at in ranking[1:] if self._is_as_good(at, ranking[0], goal)]
            question = replace(question, best=order.index(ranking[0]), as_good=sorted(map(order.index, rivals)))
        return Comparison(self.base.result, tuple(variants), question)

    def ranking(self, goal: Goal) -> list[int]:
        """The best first, and the flagged ones last. Costs that differ only by rounding keep their order."""
        costs = [[float(f"{each:.11g}") for each in goal.cost(variant.result)] for variant in self.variants]
        sizes = [len(each.edits) if goal.frugal and not goal.objective else 0 for each in self.variants]
        return sorted(
            range(len(costs)), key=lambda at: (bool(self.variants[at].flag), costs[at][0], sizes[at], costs[at])
        )

    def _is_ranked(self, at: int, goal: Goal) -> bool:
        return not self.variants[at].flag and goal.cost(self.variants[at].result)[0] < float("inf")

    def _is_as_good(self, at: int, best: int, goal: Goal) -> bool:
        rival, leader = self.answers[at], self.answers[best]
        if not (rival and leader and rival.statistics and goal.objective and self._is_ranked(at, goal)):
            return False
        _, low, high = self.corrected(rival.minus(leader))[goal.objective]
        return goal.is_met(rival.result) and (low is None or high is None or low <= 0 <= high)


@dataclass(frozen=True)
class Comparer:
    """A base game, and how its variants are to be answered."""

    base: Game
    method: str
    settings: Settings
    workers: Workers
    whole: bool = False  # whether Ctrl-C stops it, rather than report what is done
    families: int = 1  # how many comparisons share the 5% chance of a false finding
    known_pilot: Result | None = None
    keeper: Keeper = field(default_factory=Keeper)

    @cached_property
    def pilot(self) -> Result:
        """A quick look at the base, which shows its metrics and its method."""
        return self.known_pilot or self._glance(self.base)

    def alone(self, game: Game, seed: int, games: int | None = None) -> Result:
        """One game by the base's method. `games` takes the place of the number that was asked for."""
        settings = replace(self.settings, games=games, precision=None, progress=None) if games else self.settings
        return _one(game, self.pilot.method, replace(settings, seed=seed), self.workers)

    def checked(
        self, metrics: str | Sequence[str], goal: Goal | None = None, trials: Sequence[Trial] = ()
    ) -> list[str]:
        """The metrics to report. A mistyped one is found before the work is done, not after it."""
        named = [*(goal.metrics if goal else []), *as_many(metrics)]
        pilots = [self.pilot, *self._other_pilots(trials)]
        only_elsewhere = [pattern for pattern in named if not metric_patterns.expanded([pattern], pilots)]
        if only_elsewhere:  # a variant may bring a metric that the base lacks
            games = (self._built(trial) for trial in (*trials[:_GLANCES], *trials[_GLANCES:][-1:]))
            metric_patterns.check_names(only_elsewhere, [*pilots, *self._glances(games)])
        usual = [] if metrics or (goal and self.pilot.long_run) else metric_patterns.usual(pilots[-1])
        if usual[:1] == ["length.mean"] and any(map(_reseating, trials)):  # a round of more players is a longer one
            usual.insert(1, "turns.mean")
        return list(dict.fromkeys([*named, *usual]))

    def run(
        self, trials: Sequence[Trial], metrics: str | Sequence[str] = (), goal: Goal | None = None, extra: int = 0
    ) -> Tried:
        """A trial that fails is a marked row. `extra` counts further differences to be claimed of each metric."""
        limits.within(len(trials), MOST_ROWS, "variants", "try fewer at a time")
        if self.settings.progress and len(trials) > 1:
            self.settings.progress(0, len(trials) + 1)
        # With no names to check beforehand, an exact base can be its own pilot.
        patterns = self.checked(metrics, goal, trials) if metrics or goal else []
        if len(trials) > _MOST_SIMULATED_ROWS and self.pilot.method != "exact":
            limits.within(len(trials), _MOST_SIMULATED_ROWS, "simulated variants", "try fewer at a time")
        made: set[int] = set()

        def make(at: int) -> Game:
            game = self.base.edit(*trials[at].edits)
            made.add(at)
            return game

        recipes = [partial(make, at) for at in range(len(trials))]
        base, *found = answer_all(
            self.base, recipes, self.method, self.settings, self.workers, tolerant=True, keep=self.keeper.answer
        )
        assert isinstance(base, Answer)
        if base.interrupted and self.whole:
            raise KeyboardInterrupt
        if not patterns:
            known = self.known_pilot or (None if base.statistics else base.result)
            patterns = (replace(self, known_pilot=known) if known else self).checked((), None, trials)
        claims = self.families * (len(made) + extra) * len(metric_patterns.expanded(patterns, [base.result]) or [0])
        return Tried.of(base, trials, found, patterns, claims if base.statistics else 0, self.keeper)

    def _glance(self, game: Game) -> Result:
        settings = replace(self.settings, games=_PILOT_GAMES, precision=None, progress=None)
        return _one(game, self.method, settings, Workers(settings.workers))

    def _other_pilots(self, trials: Sequence[Trial]) -> Iterator[Result]:
        """More players bring more metrics."""
        reseating = set(map(_reseating, trials))
        games = (game for edits in sorted(reseating) if edits and isinstance(game := self._built(Trial(edits)), Game))
        crowded = max(chain([self.base], games), key=lambda game: game.players)
        return self._glances([] if crowded is self.base else [crowded])

    def _glances(self, games: Iterable[Game | LudographError]) -> Iterator[Result]:
        for game in (game for game in games if isinstance(game, Game)):
            with suppress(LudographError):
                yield self._glance(game)

    def _built(self, trial: Trial) -> Game | LudographError:
        try:
            return self.base.edit(*trial.edits)
        except LudographError as error:
            return error


@contextmanager
def opened(game: GameLike, method: str, cluster: str | None, options: Options) -> Iterator[Comparer]:
    settings = Settings(**options)
    base = settings.seat(load(game))
    with workers_for(settings.workers, cluster) as workers:
        yield Comparer(base, method, settings, workers)


def _reseating(trial: Trial) -> tuple[str, ...]:
    return tuple(edit for edit in trial.edits if edit.startswith("set players="))


def _one(game: Game, method: str, settings: Settings, workers: Workers) -> Result:
    found = answer_one(game, method, settings, workers)
    if found.interrupted:
        raise KeyboardInterrupt
    return found.result


def _variants(
    base: Answer, trials: Sequence[Trial], answers: Sequence[Answer | LudographError], claims: int, keeper: Keeper
) -> Iterator[Variant]:
    norm, undefined = Norm.of(base.result), dict.fromkeys(base.result.metrics, Estimate())
    for trial, found in zip(trials, answers, strict=True):
        if isinstance(found, Answer):
            result, flag = found.result, norm.flag(found.result)
            change = keeper.metrics(_corrected(found.minus(base), claims, base.result))
        else:
            change, flag = undefined, "failed"
            result = base.result.failed(undefined, str(found))
        yield Variant(trial.name or "; ".join(trial.edits), list(trial.edits), result, change, flag, trial.values)


def _corrected(changes: Metrics, claims: int, base: Result) -> Metrics:
    factor = intervals.widening(claims, min(base.games, GROUPS)) if base.games else 1
    return {name: intervals.widened(change, factor) for name, change in changes.items()}
