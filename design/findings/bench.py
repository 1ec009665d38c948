"""Playing the games that a question needs, within a budget. It counts work, not time, so that a seed repeats."""

from dataclasses import replace
from typing import NamedTuple

from ludograph.analysis.answers import answer_one
from ludograph.analysis.play.agents import GREEDY, STRATEGY, read_agent
from ludograph.analysis.play.usage import Usage
from ludograph.analysis.result import Estimate, Result
from ludograph.analysis.running.workers import Workers
from ludograph.analysis.sampling.samples import Sample
from ludograph.analysis.settings import Settings
from ludograph.rules.game import Game

BUDGET = 160_000_000  # in moves that a search imagines, of which two cores make about so many in a minute
MOST_GAMES = 10_000  # for one question, unless the user says otherwise
_FEWEST_GAMES = 24
_KNOWLEDGE_STEP, _GREEDY_STEP, _STRATEGY_STEP = 20, 2, 4  # as such moves
_USUAL_POSITION = 1_000  # numbers; a move takes longer in a larger one
_PERCENT = 100


class Played(NamedTuple):
    result: Result
    usage: Usage | None  # if the engine played, and was watched closely
    work: float  # of one game

    @property
    def game(self) -> Game:
        return self.result.game

    def figure(self, metric: str) -> Estimate:
        return self.result.metrics.get(metric, Estimate())


class Bench:
    """With the `log` of a bench that was stopped, the same questions go on from where that had got to."""

    def __init__(self, settings: Settings, workers: Workers, log: list[Played] | None = None) -> None:
        self.settings, self.workers = settings, workers
        self.question = ""  # what is being asked now
        self._log, self._replayed = log, iter([*(log or ())])
        self._done = self._step = 0.0

    def games(self, share: float, work: float, most: int = MOST_GAMES) -> int:
        """How many a question gets, with this share of the budget."""
        return self.settings.games or affordable(share, work, most)

    def expect(self, runs: int, until: float, question: str) -> None:
        """The progress bar is to be that far after so many more runs, which answer this question."""
        self.question = question
        self._step = max(0, until - self._done) / max(runs, 1)

    def finish(self) -> None:
        if self.settings.progress:
            self.settings.progress(_PERCENT, _PERCENT)

    def play(
        self,
        game: Game,
        games: int,
        *,
        closely: bool = False,
        max_rounds: int | None = None,
        method: str = "simulation",
    ) -> Played:
        settings = Settings(games=games, closely=closely, max_rounds=max_rounds or self.settings.max_rounds)
        return self._run(game, settings, method)

    def glance(self, game: Game, method: str) -> Result:
        """Enough to see which metrics there are."""
        return self._run(game, replace(self.settings, games=2, precision=None), method).result

    def play_as_asked(self, game: Game, games: int, *, closely: bool, method: str = "simulation") -> Played:
        """With all that the user asked to be measured."""
        most = self.settings.games if self.settings.precision else games
        return self._run(game, replace(self.settings, games=most, closely=closely), method)

    def _run(self, game: Game, settings: Settings, method: str = "simulation") -> Played:
        def progress(done: int, expected: int) -> None:
            if self.settings.progress:
                self.settings.progress(
                    min(_PERCENT, round(_PERCENT * (before + self._step * done / expected))), _PERCENT
                )

        before, usual = self._done, self.settings
        settings = replace(settings, seed=usual.seed, memory=usual.memory, workers=usual.workers, progress=progress)
        if (played := next(self._replayed, None)) is None:
            found = answer_one(game, method, settings, self.workers)
            if found.interrupted:
                raise KeyboardInterrupt
            played = as_played(found.result, found.sample)
            if self._log is not None:
                self._log.append(played)
        progress(1, 1)
        self._done = min(1, self._done + self._step)
        return played


def as_played(result: Result, sample: Sample | None) -> Played:
    if sample is None:
        return Played(result, None, 0)
    usage = Usage(result.game, sample.total) if "choices" in sample.total else None
    steps = sample.total["steps"][0] + sample.total.get("foreseen", [0])[0]
    return Played(result, usage, steps / sample.games * _step(result))


def affordable(share: float, work: float, most: int = MOST_GAMES) -> int:
    """A number that most numbers of players divide."""
    games = int(min(most, share * BUDGET / (work or 1)))
    return games if games == most else min(most, max(_FEWEST_GAMES, games - games % (60 if games > 240 else 12)))


def _step(result: Result) -> float:
    game = result.game
    if not game.has_places:
        return _KNOWLEDGE_STEP
    if "legal_moves.mean" not in result.metrics:
        return 1
    weighing = {GREEDY: _GREEDY_STEP, STRATEGY: _STRATEGY_STEP + (result.metrics["legal_moves.mean"].value or 0) / 2}
    step = min(weighing.get(read_agent(agent, game.rulebook).kind, 1) for agent in game.agents)
    return step * max(1, len(game.machine.opening) / _USUAL_POSITION)
