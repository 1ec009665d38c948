"""The whole distribution of one pawn's length: stepped turn by turn, then extended as a geometric tail."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ludograph.analysis.chain.chains import start_cloud
from ludograph.analysis.chain.race import Race
from ludograph.analysis.chain.solvers import ROUNDING
from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Numbers, dot


@dataclass(frozen=True)
class Survival:
    """For a pawn that finishes, the chance that it is still racing after each turn."""

    head: Numbers  # after 0, 1, 2, ... turns
    finishing: Numbers  # the chance of finishing on each of those turns, which subtraction would blur
    hazard: float  # from then on, the share of those left that finish on each turn
    error: float  # a bound on the error of any one chance in the tail

    def after(self, turns: int) -> float:
        beyond = turns - (len(self.head) - 1)
        return float(self.head[turns] if beyond <= 0 else self.head[-1] * self.decay(beyond))

    def decay(self, turns: Numbers | int) -> Numbers:
        """(1 - hazard) ** turns, accurate for the tiniest hazards."""
        return np.asarray(np.exp(self.log_ratio * turns))

    @cached_property
    def log_ratio(self) -> float:
        return float(np.log1p(-self.hazard)) if self.hazard < 1 else -1e3


def most_turns(race: Race) -> int:
    return limits.STEPPING // race.turns.cost


def clouds(race: Race) -> Iterator[tuple[Numbers, Numbers]]:
    """After 0, 1, 2, ... turns: where the pawn is if it is still racing, and the chance that it has just finished.

    They come a few turns at a time, with a row for each, as one sum for all costs little more than a sum for each.
    """
    goal, turns = race.table.goal, race.turns
    first = start_cloud(race.table)
    rows = np.array([first, turns.advance(first)])
    while True:
        finished = rows.compress(goal, axis=1).sum(axis=1)
        rows[:, goal] = 0
        yield rows, finished
        rows = turns.following(rows)


def survival(race: Race) -> Survival | None:
    """None if the tail is not geometric within the budget."""
    budget = most_turns(race)
    if race.table.shortest_game > budget:
        return None
    head: list[float] = []
    finishing: list[float] = []
    for rows, finished in clouds(race):
        head += (racing := rows.sum(axis=1).tolist())
        finishing += finished.tolist()
        if 0 in racing and (turns := head.index(0) + 1) <= budget:
            return Survival(np.array(head[:turns]), np.array(finishing[:turns]), hazard=1, error=0)
        if len(head) > budget:
            break
        # If the cloud only shrinks, the tail is geometric. What it does besides, weighed by the turns
        # that it has left, bounds the error of every later chance.
        previous, cloud = rows[-2], rows[-1]
        turns_left = max(1.0, float(dot(previous, race.turns_left)) / head[-2])
        error = float(dot(abs(cloud - (1 - 1 / turns_left) * previous), race.turns_left))
        if error <= 1e-14 + 16 * ROUNDING * turns_left * head[-2]:
            hazard = min(1.0, head[-1] / float(dot(cloud, race.turns_left)))
            return Survival(np.array(head), np.array(finishing), hazard, error)
    return None
