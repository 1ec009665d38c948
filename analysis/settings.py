"""How a simulation is run."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from numbers import Integral

from ludograph.boards import limits
from ludograph.boards.errors import LudographError, shown

Progress = Callable[[int, int], None]  # games played, and games expected
DEFAULT_MAX_ROUNDS = 100_000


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
        check_range("games", self.games, 1, 10**12)
        check_range("seed", self.seed, 0, 2**63 - 1)
        check_range("max-rounds", self.max_rounds, 1, limits.ROUNDS)
        check_range("workers", self.workers, 1, 10**4)
        if self.precision is not None and not 0 < self.precision < math.inf:
            raise LudographError(f"precision is {shown(self.precision)}; use a number above 0, such as 0.05.")


def check_range(name: str, value: object, least: int, most: int) -> None:
    if value is not None and not (isinstance(value, Integral) and least <= int(value) <= most):
        raise LudographError(f"{name} is {shown(value)}; use a whole number from {least} to {most:,}.")
