"""What `tune` needs to work towards a brief: who plays, the goal, a judge, and the check of its solutions."""

from collections.abc import Sequence
from dataclasses import replace

from ludograph.analysis.answers import Answer
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.brief import UNWANTED, Brief, blame
from ludograph.design.answers.goals import Goal, Target
from ludograph.design.findings.bench import Bench
from ludograph.design.findings.readings import MATTERS
from ludograph.design.findings.survey import survey
from ludograph.design.search.candidates import Candidates, Constraints, Listed, Move, candidates
from ludograph.design.search.judging import Judge
from ludograph.design.search.numbers import number_edits
from ludograph.design.search.steering import QUICK, Steering
from ludograph.design.variants.factors import Factor, read_factors
from ludograph.design.variants.trials import Comparer, Trial, Tried
from ludograph.rules.game import Game


def varied_by(game: Game) -> list[Factor]:
    """The brief's own `vary`."""
    factors = []
    for at, text in enumerate(game.file.brief.vary if game.file.brief else ()):
        try:
            factors += read_factors(text, spans=True)
        except LudographError as error:
            raise blame(game, error, "vary", at) from None
    return factors


class Briefing:
    """A whole `balance` judges the base and each solution, on the user's seed, which the search does not use."""

    def __init__(self, comparer: Comparer, brief: Brief, goal: Goal, report_on: str | Sequence[str]) -> None:
        settings = comparer.settings
        self.base = base = survey(Bench(settings, comparer.workers), comparer.base, QUICK)
        self.game = base.game
        unwanted = [Target(UNWANTED, "<=", 0, 0)] if brief.avoided else []
        self.goal = replace(goal, targets=(*brief.targets.values(), *unwanted))
        self._comparer = replace(comparer, base=base.game, known_pilot=base, method=base.method)
        self._metrics = self._comparer.checked(report_on, self.goal)
        self._steering = Steering.of(base, brief, settings.players)
        if base.method == "exact":  # of the findings, only the seats can be steered by
            fair = [Target("win.gap", "<=", MATTERS, 0)] if brief.avoids("seat") and not base.together else []
            steered = replace(goal, targets=(*brief.targets.values(), *fair))
            self.judge = Judge(self._comparer, steered if steered.metrics else Goal("endless"))
        else:
            games = settings.games or self._steering.games(base)
            searching = replace(self._comparer, settings=replace(settings, games=games, precision=None))
            self.judge = Judge(searching, self.goal, self._steering)

    def propose(self, moves: Sequence[Move], game: Game, rules: Constraints) -> list[Candidates]:
        if self.judge.simulates:
            return self._steering.propose(moves, game, rules)
        return [*candidates(game, moves, rules, feet=False), Listed([[edit] for edit in number_edits(game, rules)])]

    def check(self, trials: Sequence[Trial]) -> Tried:
        """In their order, until one meets the brief."""
        found: list[Answer | LudographError] = []
        for trial in trials:
            found.append(answer := self._balanced(trial))
            if isinstance(answer, Answer) and self.goal.is_met(answer.result):
                break
        return Tried.of(Answer(self.base), trials[: len(found)], found, self._metrics)

    def _balanced(self, trial: Trial) -> Answer | LudographError:
        bench = Bench(self._comparer.settings, self._comparer.workers)
        try:
            return Answer(survey(bench, self.game.edit(*trial.edits)) if trial.edits else self.base)
        except LudographError as error:
            return error
