"""The answer by play, for one game or for several on the same random numbers."""

import gc
import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludograph.analysis.result import Metrics, Result
from ludograph.analysis.sampling.batches import Play, Run, Tally
from ludograph.analysis.sampling.samples import Sample
from ludograph.analysis.settings import Progress, Settings
from ludograph.boards.support.errors import LudographError

TEAM_BYTES, LARGEST_TEAM = 128_000_000, 128  # of the games that are played at one time
_MOST_GAMES_FOR_PRECISION = 1_000_000_000


class Pace(NamedTuple):
    """How much to play if the user does not say. It counts work, not time, so that a seed repeats."""

    first_round: int  # the fewest games
    games: int
    steps: int  # slow games get as many as take this many steps, if that is fewer


class Simulator(ABC):
    """Plays one game in batches. Any number of threads may share it."""

    pace: Pace
    tables: int  # roughly the bytes that it takes with its tallies, beyond those of its game

    @abstractmethod
    def play(self, seed: int, games: range, stop: NDArray[np.bool_]) -> Tally:
        """A game's luck depends on the seed and its number alone. The tally counts `games` and `steps`, at least."""

    @abstractmethod
    def sample(self, groups: list[Tally]) -> Sample: ...

    @abstractmethod
    def result(self, sample: Sample) -> Result: ...


class Entrant(NamedTuple):
    """One game of several that are played on the same random numbers."""

    simulator: Simulator
    play: Play  # which may stand in for the simulator's own, to do the work elsewhere
    footprint: int  # bytes


class Played(NamedTuple):
    simulator: Simulator
    result: Result
    sample: Sample
    interrupted: bool


def play_all(
    entrants: Sequence[Callable[[], Entrant]], settings: Settings, *, tolerant: bool = False
) -> Iterator[Played | LudographError]:
    """The same games under each entrant's rules. If they do not all fit in memory, each is made several times."""
    progress = settings.progress or (lambda *_: None)
    teams = _Teams(entrants, progress, tolerant)
    first_round, usual_games, _ = map(min, zip(*teams.paces.values(), strict=True))
    plays = [partial(teams.plays, each) for each in teams.members]
    run = Run(plays, settings.seed, settings.workers, first_round, tolerant=tolerant)
    most = int(settings.games or (_MOST_GAMES_FOR_PRECISION if settings.precision else usual_games))

    def sound() -> list[int]:
        return [at for at in teams.paces if at not in run.failures]

    def headline_error() -> float:
        return _headline_error(teams.entrant(at).simulator.sample(run.tallies(at)) for at in sound())

    def more_needed() -> int:
        if settings.games and not settings.precision:
            return most
        # An interval of no width may only mean that something rare has not happened yet.
        if settings.precision and (error := headline_error()):
            excess = min(error / settings.precision, 1e6)
            return 0 if excess <= 1 else math.ceil(run.games * (1.1 * excess**2 - 1))
        spent = max(sum(tally["steps"][0] for tally in run.tallies(at)) / teams.paces[at].steps for at in sound())
        return int(min(usual_games, run.games / (spent or 1e-12))) - run.games

    run.play(most, more_needed, progress)
    warnings = []
    if run.interrupted:
        warnings.append(f"Interrupted: these figures come from the {run.games:,} games that were finished.")
    if settings.precision and (error := headline_error()) > settings.precision:
        warnings.append(f"The precision of {settings.precision:g} was not reached; it is {error:.2g}.")

    def played(at: int) -> Played:
        simulator = teams.entrant(at).simulator
        result = simulator.result(sample := simulator.sample(run.tallies(at)))
        result = replace(result, seed=settings.seed, warnings=(*result.warnings, *warnings))
        return Played(simulator, result, sample, run.interrupted)

    for at in range(len(entrants)):
        yield teams.failures.get(at) or run.failures.get(at) or played(at)
        if len(teams.members) > 1:
            progress(at + 1, len(entrants))


class _Teams:
    """Entrants in teams that each fit in memory. If one team has them all, they are made only once."""

    def __init__(self, makers: Sequence[Callable[[], Entrant]], progress: Progress, tolerant: bool) -> None:
        self._makers = makers
        self._held: dict[int, Entrant] = {}
        self._garbage = 0  # bytes
        self.members: list[list[int]] = [[]]
        self.paces: dict[int, Pace] = {}
        self.failures: dict[int, LudographError] = {}
        size = 0
        for at in range(len(makers)):
            try:
                entrant = self.entrant(at)
            except LudographError as error:
                if not (tolerant and at):
                    raise
                self.failures[at] = error.bare()
                continue
            size += entrant.footprint
            if len(makers) > 2 and at and (size > TEAM_BYTES or len(self.members[-1]) == LARGEST_TEAM):
                self.members.append([])
                self._held, size = {}, entrant.footprint
            self.members[-1].append(at)
            self.paces[at] = entrant.simulator.pace
            if len(self.members) == 1:
                self._held[at] = entrant
            else:
                progress(at + 1, len(makers))

    def entrant(self, at: int) -> Entrant:
        if at in self._held:
            return self._held[at]
        if self._garbage > TEAM_BYTES // 2 and len(self.members) > 1:
            gc.collect()  # a game refers to itself, and the collector does not know how large its arrays are
            self._garbage = 0
        made = self._makers[at]()
        self._garbage += made.footprint
        return made

    def plays(self, members: Sequence[int]) -> dict[int, Play]:
        return {at: self.entrant(at).play for at in members}


def _headline_error(samples: Iterator[Sample]) -> float:
    """The widest interval of a mean length or, on a loop, of a share of throws; in a comparison, of its change."""

    def widest(found: Metrics) -> float:
        headlines = (each for name, each in found.items() if name == "length.mean" or name.startswith("long_run."))
        return max((each.error for each in headlines if each.value is not None), default=0)

    base = next(samples)
    errors = [widest(sample.minus(base)) for sample in samples]
    return max(errors) if errors else widest(base.metrics)
