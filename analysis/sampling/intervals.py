"""95% intervals for what a simulation measured."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
import scipy  # which imports `special` at first use, so exact questions do not wait for it

from ludograph.analysis.result import Estimate, around
from ludograph.boards.support.arrays import Numbers

_LEVELS = (0.025, 0.975)
_Z = NormalDist().inv_cdf(_LEVELS[1])


@dataclass(frozen=True)
class Jackknife:
    """A statistic of all games, and of all games but one group, for each group in turn."""

    value: float
    without: Numbers

    def __sub__(self, other: "Jackknife") -> "Jackknife":
        """The groups hold the same games under other rules, so the luck that they share cancels."""
        return Jackknife(self.value - other.value, self.without - other.without)

    def estimate(self, least: float = -math.inf, most: float = math.inf) -> Estimate:
        groups = len(self.without)
        if groups < 2:
            return around(self.value, math.inf)
        error = float(scipy.special.stdtrit(groups - 1, _LEVELS[1])) * math.sqrt((groups - 1) * self.without.var())
        return around(self.value, error, least, most)


def proportion(count: float, games: int) -> Estimate:
    """Wilson's interval, which stays honest at 0 and 1."""
    count = min(count, games)  # shares of tied wins may add up to a rounding error more
    centre = (count + _Z**2 / 2) / (games + _Z**2)
    error = _Z * math.sqrt(count * (games - count) / games + _Z**2 / 4) / (games + _Z**2)
    return Estimate(count / games, centre - error if count else 0.0, centre + error if count < games else 1.0)


def average(total: float, squares: float, games: int) -> Estimate:
    """From the sum of one number a game, and the sum of their squares."""
    if games < 2:
        return around(total, math.inf)
    variance = max(squares - total**2 / games, 0) / (games - 1)
    return around(total / games, float(scipy.special.stdtrit(games - 1, _LEVELS[1])) * math.sqrt(variance / games))


def quantile(counts: Numbers, share: float) -> Estimate:
    """From a histogram. The bounds are the ranks between which the true quantile falls, if there are such ranks."""
    games, running = int(counts.sum()), counts.cumsum()
    if not games:
        return Estimate()
    low, high = (bisect_left(range(games), level, key=lambda rank: _at_most(rank, games, share)) for level in _LEVELS)
    wanted = (max(1, math.ceil(games * share - 1e-9)), low, high + 1)
    return Estimate(*(int(np.searchsorted(running, rank)) if 1 <= rank <= games else None for rank in wanted))


def _at_most(successes: int, trials: int, chance: float) -> float:
    """The binomial distribution function."""
    return float(scipy.special.betainc(trials - successes, successes + 1, 1 - chance))


def mode(counts: Numbers) -> Estimate:
    """The bounds take in every length whose count is within noise of the largest."""
    if not counts.any():
        return Estimate()
    most = counts.max()
    rivals = np.flatnonzero((most - counts <= (_Z + 1) * np.sqrt(most + counts)) & (counts > 0))
    return Estimate(int(counts.argmax()), int(rivals[0]), int(rivals[-1]))


def widening(claims: int, groups: int) -> float:
    """How much wider intervals must be, so that this many hold all together 95% of the time (Bonferroni)."""
    freedom = max(groups - 1, 1)
    return float(
        scipy.special.stdtrit(freedom, _LEVELS[0] / max(claims, 1)) / scipy.special.stdtrit(freedom, _LEVELS[0])
    )


def widened(estimate: Estimate, factor: float) -> Estimate:
    value, *bounds = estimate
    if value is None or factor == 1:
        return estimate
    low, high = (None if bound is None else value + factor * (bound - value) for bound in bounds)
    if all(isinstance(number, int) for number in estimate):  # a count stays one
        return Estimate(value, math.floor(low or 0), math.ceil(high or 0))
    return Estimate(value, low, high)


def gap(shares: Sequence[Estimate], factor: float) -> Estimate:
    """The largest share less the smallest, with bounds that hold if all the shares' widened bounds do."""
    values, lows, highs = np.array([widened(share, factor) for share in shares], dtype=float).T
    if np.isnan([values, lows, highs]).any():
        return Estimate()
    ends = (values.max() - values.min(), max(lows.max() - highs.min(), 0), min(highs.max() - lows.min(), 1))
    return Estimate(*map(float, ends))
