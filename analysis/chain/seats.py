"""A race of any number of players who never meet, from one pawn's length alone (order statistics)."""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from itertools import accumulate, repeat

import numpy as np

from ludograph.analysis.chain.survival import Survival
from ludograph.analysis.result import Estimate, Lengths
from ludograph.boards.support.arrays import Numbers, dot

_TIE = 1e-12  # chances this close are equal but for rounding
_LISTED_ROUNDS = 10_000


class Seats:
    """Seat j takes its turn in a round if the j seats before it are still racing after that round, and the others
    were before it. In the geometric tail those chances are polynomials in x = (1 - hazard) ** rounds, whose
    infinite sums have closed forms. So no sum is cut short.
    """

    def __init__(self, pawn: Survival, finishes: float, endless: float, players: int) -> None:
        self.pawn, self.players = pawn, players
        self._finishes, self._endless = finishes, endless
        self.anyone = -math.expm1(players * math.log1p(-finishes)) if finishes < 1 else 1.0

        racing, left = endless + finishes * pawn.head, finishes * pawn.head[-1]
        after, before = (_powers([endless, left * ratio], players) for ratio in (1 - pawn.hazard, 1))
        tails = np.array([np.convolve(after[seat], before[players - 1 - seat]) for seat in range(players)])
        # Coefficient i of a tail stands by x ** (i + 1) once it is multiplied by the mover's own chance.
        self._gaps = -np.expm1(np.arange(1, players + 1) * pawn.log_ratio)
        self._tail = tails.sum(axis=0)
        self.wins = left * pawn.hazard * (tails / self._gaps).sum(axis=1)
        self.movers = np.zeros(len(racing) - 1)  # how many seats would get a turn in each round
        for seat in range(players):
            gets_turn = racing[1:] ** seat * racing[:-1] ** (players - 1 - seat)
            self.wins[seat] += dot(finishes * pawn.finishing[1:], gets_turn)
            self.movers += gets_turn
        self._head_chances = np.append(0, finishes * pawn.finishing[1:] * self.movers) / self.anyone
        self._tail_chances = left * pawn.hazard * self._tail / self._gaps / self.anyone

    @property
    def tail_movers(self) -> float:
        """`movers` summed over all later rounds, each weighed by the share of the last cloud that is left."""
        return float((self._tail / self._gaps).sum())

    @cached_property
    def mean(self) -> float:
        rounds = len(self._head_chances)
        return float(dot(self._head_chances, np.arange(rounds)) + self._tail_chances @ (rounds - 1 + 1 / self._gaps))

    @cached_property
    def variance(self) -> float:
        rounds, gaps = len(self._head_chances), self._gaps
        tail = (rounds - 1 + 1 / gaps - self.mean) ** 2 + (1 - gaps) / gaps**2
        return float(dot(self._head_chances, (np.arange(rounds) - self.mean) ** 2) + self._tail_chances @ tail)

    @property
    def mean_turns(self) -> float:
        return float(self.players * (self.mean - 1) + self.wins @ np.arange(1, self.players + 1) / self.anyone)

    @property
    def mode(self) -> int:
        """The tail only falls, so its first round is the last candidate."""
        chances = np.append(self._head_chances, self._tail_chances @ self._gaps)
        return int(np.argmax(chances >= chances.max() * (1 - _TIE)))

    def quantile(self, share: float, *, in_turns: bool = False) -> Estimate:
        lasts = cache(lambda n: self.lasts(n if in_turns else n * self.players))  # the three searches run alike

        def least(error: float) -> int:
            return _first(lambda n: lasts(n) <= 1 - share + _TIE + error)

        error = min(self.players * self.pawn.error, (1 - share) / 2)
        return Estimate(least(0), least(error), least(-error))

    def lasts(self, turns: int) -> float:
        """The chance that a game that ends takes more than this many turns of all players."""
        rounds, seats = divmod(turns, self.players)
        racing, stuck = 1.0, 0.0  # the chance that all are racing, and the log of the chance that all those are stuck
        for pawns, own_turns in ((seats, rounds + 1), (self.players - seats, rounds)):
            if pawns:
                will_finish = self._finishes * self.pawn.after(own_turns)
                each = self._endless + will_finish
                racing *= each**pawns
                stuck += pawns * math.log1p(-will_finish / each) if will_finish < each else -math.inf
        return racing * -math.expm1(stuck) / self.anyone

    def lengths(self) -> Lengths:
        """Listed until next to nothing is left, or as far as is useful."""
        stepped = len(self._head_chances)
        rounds = min(_first(lambda n: self.lasts(n * self.players) < _TIE), max(stepped - 1, _LISTED_ROUNDS))
        x = self.pawn.decay(np.arange(max(0, rounds + 1 - stepped)))
        tail = x * np.polyval((self._tail_chances * self._gaps)[::-1], x)
        beyond, then = (self.lasts(n * self.players) for n in (rounds, rounds + 1))
        return Lengths(np.append(self._head_chances, tail)[: rounds + 1].tolist(), beyond, then / (beyond or 1))


def _powers(polynomial: Sequence[float], count: int) -> list[Numbers]:
    """Its powers from 0 to count - 1."""
    return list(accumulate(repeat(np.array(polynomial), count - 1), np.convolve, initial=np.ones(1)))


def _first(holds: Callable[[int], bool]) -> int:
    """The least n for which a condition holds that stays true from there on."""
    low, high = -1, 1
    while not holds(high):
        low, high = high, 2 * high
    while high - low > 1:  # bisect cannot search a range beyond 2**63
        middle = (low + high) // 2
        low, high = (low, middle) if holds(middle) else (middle, high)
    return high
