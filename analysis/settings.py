"""What is asked of an analysis or a simulation, and how it is run."""

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from inspect import signature
from typing import Any, TypedDict, cast

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.game import Game
from ludograph.rules.schema import Agents

Progress = Callable[[int, int], None]  # games played, and games expected
Report = Callable[[str, int, int], None]  # of other work: what is counted, how many are done, and how many expected
Measure = Callable[[Any], float]  # of a game's last position


def takes(function: Callable[..., Any], count: int) -> bool:
    """Whether it can be called with so many arguments."""
    try:
        signature(function).bind(*range(count))
    except TypeError:
        return False
    return True


def report_to(progress: Progress | None) -> Report:
    """Only a function with a parameter `counting` hears of such work. Any other would take the numbers for games."""

    def report(counting: str, done: int, expected: int) -> None:
        cast(Any, progress)(done, expected, counting=counting)

    with suppress(ValueError):  # a built-in function may have no signature
        if progress and "counting" in signature(progress).parameters:
            return report
    return unheard


def unheard(counting: str, done: int, expected: int) -> None:
    pass


class Options(TypedDict, total=False):
    """The fields of `Settings` as keywords, for users' editors. Type checkers cannot derive one from the other."""

    players: int | None
    agents: Agents | None
    rotate: bool | None
    after: int | None
    skill: bool
    metrics: Mapping[str, Measure]
    games: int | None
    precision: float | None
    seed: int
    max_rounds: int | None
    memory: float
    workers: int | None
    progress: Progress | None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """Only `workers` and `progress` leave the result as it is."""

    players: int | None = None
    agents: Agents | None = None
    rotate: bool | None = None
    after: int | None = None
    fractions: bool = False
    skill: bool = False
    closely: bool = False  # whether to keep the tallies that `balance` needs
    metrics: Mapping[str, Measure] = field(default_factory=dict)
    games: int | None = None
    precision: float | None = None
    seed: int = 0
    max_rounds: int | None = None  # each kind of game has its own default
    memory: float = limits.SOLVER_GIGABYTES
    workers: int | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        ranges = {"after": (0, limits.AFTER_TURNS), "games": (1, 10**12), "seed": (0, 2**63 - 1)}
        for name, (least, most) in (ranges | {"max_rounds": (1, limits.ROUNDS), "workers": (1, 10**4)}).items():
            limits.check_range(name.replace("_", "-"), value := getattr(self, name), least, most)
            object.__setattr__(self, name, None if value is None else int(value))  # JSON lacks numpy's integers
        for name, example in (("precision", 0.05), ("memory", 4)):
            if (value := getattr(self, name)) is not None and not 0 < value < math.inf:
                raise LudographError(f"{name} is {shown(value)}; use a number above 0, such as {example}.")
        if not (isinstance(self.metrics, Mapping) and all(takes(each, 1) for each in self.metrics.values())):
            remedy = 'pass names with functions of the last position: {"turns": lambda last: last.turns}'
            raise LudographError(f"cannot use the metrics {shown(self.metrics)}; {remedy}.")

    def seat(self, game: Game) -> Game:
        return game.seated(self.players, self.agents, self.rotate)
