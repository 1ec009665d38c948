"""How does a number matter?"""

import math
from collections.abc import Sequence
from itertools import product
from typing import Unpack

from ludograph.analysis.settings import Options
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.goals import Goal
from ludograph.design.variants.factors import Factor, Factors, check_different, read_factors
from ludograph.design.variants.trials import MOST_ROWS, Comparer, Trial, opened
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike


def sweep(
    game: GameLike,
    *factors: Factors,
    minimize: str | None = None,
    maximize: str | None = None,
    target: str | Sequence[str] = (),
    report_on: str | Sequence[str] = (),
    method: str = "auto",
    cluster: str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Try every combination of the factors' values. Each is text, as in "roll=d4,d6", or a dict of keys and lists.

    The rows keep that order, and `best` is the one nearest the goal: by default, the lowest of the first metric.
    """
    read = read_factors([each for each in factors if isinstance(each, str)])
    read += [factor for each in factors if not isinstance(each, str) for factor in read_factors(each)]
    if not read:
        raise LudographError("there is nothing to sweep; add KEY=VALUES, such as roll=d4,d6,d8 or players=2:4.")
    goal = Goal.read(minimize, maximize, target)
    with opened(game, method, cluster, options) as comparer:
        return swept(comparer, read, report_on, goal)


def swept(
    comparer: Comparer, factors: Sequence[Factor], metrics: str | Sequence[str], goal: Goal | None = None
) -> Comparison:
    trials = grid(factors)
    check_some_playable(comparer.base, trials)
    tried = comparer.run(trials, metrics, goal)
    if goal is None and "*" not in tried.metrics[0]:
        goal = Goal(tried.metrics[0])
    return tried.comparison("sweep", goal=goal)


def grid(factors: Sequence[Factor]) -> list[Trial]:
    check_different(factors)
    limits.within(math.prod(len(factor.values) for factor in factors), MOST_ROWS, "variants", "use fewer values")
    return [setting_of(factors, values) for values in product(*(factor.values for factor in factors))]


def setting_of(factors: Sequence[Factor], values: Sequence[str]) -> Trial:
    chosen = {factor.key: value for factor, value in zip(factors, values, strict=True)}
    name = ", ".join(f"{key}={value}" for key, value in chosen.items())
    return Trial([factor.edit(chosen[factor.key]) for factor in factors], name, chosen)


def check_some_playable(game: Game, trials: Sequence[Trial]) -> None:
    """One bad value is a marked row, but if all are bad then the question is, as with a mistyped key."""
    errors = []
    for trial in trials:
        try:
            game.edit(*trial.edits)
        except LudographError as error:
            errors.append(error)
        else:
            return
    raise errors[0]
