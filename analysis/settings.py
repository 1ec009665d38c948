"""How a simulation is run."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypedDict

from ludograph.boards import limits
from ludograph.boards.errors import LudographError, shown

Progress = Callable[[int, int], None]  # games played, and games expected
DEFAULT_MAX_ROUNDS = 100_000


class Options(TypedDict, total=False):
    """The keywords that every function which may simulate takes."""

    games: int | None
    precision: float | None
    seed: int
    max_rounds: int
    workers: int | None
    progress: Progress | None


@dataclass(frozen=True, kw_only=True)
class Settings:
    """How to simulate. Only `workers` and `progress` leave the result as it is."""

    games: int | None = None
    precision: float | None = None
    seed: int = 0
    max_rounds: int = DEFAULT_MAX_ROUNDS
    workers: int | None = None
    progress: Progress | None = None

    def __post_init__(self) -> None:
        limits.check_range("games", self.games, 1, 10**12)
        limits.check_range("seed", self.seed, 0, 2**63 - 1)
        limits.check_range("max-rounds", self.max_rounds, 1, limits.ROUNDS)
        limits.check_range("workers", self.workers, 1, 10**4)
        if self.precision is not None and not 0 < self.precision < math.inf:
            raise LudographError(f"precision is {shown(self.precision)}; use a number above 0, such as 0.05.")
