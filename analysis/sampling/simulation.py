"""The answer by play, for one game or for several on the same random numbers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ludograph.analysis.result import Metrics, Result
from ludograph.analysis.sampling.batches import Play, Run, Tally
from ludograph.analysis.sampling.samples import Sample
from ludograph.analysis.settings import Settings
from ludograph.boards.support.errors import LudographError

_MOST_GAMES_FOR_PRECISION = 1_000_000_000


class Pace(NamedTuple):
    """How much to play if the user does not say. It counts work, not time, so that a seed repeats."""

    first_round: int  # the fewest games
    games: int
    steps: int  # slow games get as many as take this many steps, if that is fewer


class Simulator(ABC):
    """Plays one game in batches. Any number of threads may share it."""

    pace: Pace

    @abstractmethod
    def play(self, seed: int, games: range, stop: NDArray[np.bool_]) -> Tally:
        """A game's luck depends on the seed and its number alone. The tally counts `games` and `steps`, at least."""

    @abstractmethod
    def sample(self, groups: list[Tally]) -> Sample: ...

    @abstractmethod
    def result(self, sample: Sample) -> Result: ...


class Played(NamedTuple):
    result: Result
    sample: Sample
    interrupted: bool


def play(simulators: Sequence[Simulator], settings: Settings) -> list[tuple[Result, Metrics]]:
    """Each game's result, and its change from the first game."""
    found = [each for each in play_all(simulators, settings) if isinstance(each, Played)]
    return [(each.result, each.sample.minus(found[0].sample)) for each in found]


def play_all(
    simulators: Sequence[Simulator], settings: Settings, plays: Sequence[Play] = (), *, tolerant: bool = False
) -> list[Played | LudographError]:
    """The same games under each simulator. `plays` may stand in for their `play`, to do the work elsewhere."""
    first_round, usual_games, _ = map(min, zip(*(each.pace for each in simulators), strict=True))
    plays = plays or [each.play for each in simulators]
    run = Run(plays, settings.seed, settings.workers, first_round, tolerant=tolerant)

    def samples() -> dict[int, Sample]:
        return {at: each.sample(run.tallies(at)) for at, each in enumerate(simulators) if at not in run.failures}

    most = int(settings.games or (_MOST_GAMES_FOR_PRECISION if settings.precision else usual_games))

    def more_needed() -> int:
        if settings.games and not settings.precision:
            return most
        found = samples()
        # An interval of no width may only mean that something rare has not happened yet.
        if settings.precision and (error := _headline_error([*found.values()])):
            excess = min(error / settings.precision, 1e6)
            return 0 if excess <= 1 else math.ceil(run.games * (1.1 * excess**2 - 1))
        spent = max(sample.total["steps"][0] / simulators[at].pace.steps for at, sample in found.items())
        return int(min(usual_games, run.games / (spent or 1e-12))) - run.games

    run.play(most, more_needed, settings.progress or (lambda *_: None))
    found, warnings = samples(), []
    if run.interrupted:
        warnings.append(f"Interrupted: these figures come from the {run.games:,} games that were finished.")
    if settings.precision and (error := _headline_error([*found.values()])) > settings.precision:
        warnings.append(f"The precision of {settings.precision:g} was not reached; it is {error:.2g}.")

    def played(at: int) -> Played:
        result = simulators[at].result(found[at])
        result = replace(result, seed=settings.seed, warnings=(*result.warnings, *warnings))
        return Played(result, found[at], run.interrupted)

    return [run.failures.get(at) or played(at) for at in range(len(simulators))]


def _headline_error(samples: Sequence[Sample]) -> float:
    """The widest interval of a mean length or, on a loop, of a share of throws; in a comparison, of its change."""
    compared = [sample.minus(samples[0]) for sample in samples[1:]] or [samples[0].metrics]
    headlines = (
        each
        for found in compared
        for name, each in found.items()
        if name == "length.mean" or name.startswith("long_run.")
    )
    return max((each.error for each in headlines if each.value is not None), default=0)
