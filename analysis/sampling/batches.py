"""Playing many games on all cores, so that the outcome depends on the seed alone.

Games are played in rounds of growing size. A round gives one batch to each of a fixed number of groups, and each
group keeps only a running tally, so memory does not grow. The spread between groups gives the intervals.
"""

import os
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from itertools import islice, pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.spool import Spool

GROUPS = 64
_LARGEST_ROUND = 65_536 * GROUPS
_MOST_THREADS = 1_024
_LARGEST_KEPT_BATCH = 4_096
_PLAY_OVER_MAKING = 20  # the times in one turn

# Sums by name. Batches are added up in the order of their games, so that even rounding does not depend on the workers.
Tally = dict[str, NDArray[Any]]
Play = Callable[[int, range, NDArray[np.bool_]], Tally]  # the seed, which games, and a flag that says to give up
Team = Callable[[], dict[int, Play]]  # makes what plays each of some sets of rules
Keep = Callable[[Tally], Callable[[], Tally]]


def added(tallies: Iterable[Tally]) -> Tally:
    total: Tally = {}
    for tally in tallies:
        for name, counts in tally.items():
            if (so_far := total.get(name)) is None:
                total[name] = counts.copy()
            elif so_far.shape == counts.shape and so_far.dtype == counts.dtype:
                so_far += counts
            else:
                shorter, longer = sorted([so_far, counts], key=len)
                total[name] = longer.astype(np.result_type(shorter, longer))
                total[name][: len(shorter)] += shorter
    return total


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def in_order(play: Play, seed: int, games: int, workers: int | None) -> Iterator[dict[str, NDArray[Any]]]:
    """What `play` gives for each batch of the first so many games. Only a few are played ahead of the reader."""
    threads, stop = min(workers or all_cores(), _MOST_THREADS), np.zeros(1, dtype=bool)
    size = min(max(games // GROUPS, 1), _LARGEST_KEPT_BATCH)
    with ThreadPoolExecutor(threads) as pool:
        jobs = (pool.submit(play, seed, range(at, min(at + size, games)), stop) for at in range(0, games, size))
        try:
            ahead = deque(islice(jobs, 2 * threads))
            while ahead:
                yield ahead.popleft().result()
                ahead.extend(islice(jobs, 1))
        finally:
            stop[0] = True
            pool.shutdown(cancel_futures=True)


class Run:
    """The same numbered games, played under each of several sets of rules, which go by their numbers.

    Only one team of them is in memory at a time. Several teams take turns, and their tallies then wait on disk.

    If it is `tolerant`, rules that turn out to be unplayable go into `failures` and the others play on. Rules 0 are
    the base, and must not fail.
    """

    def __init__(
        self, teams: Sequence[Team], seed: int, workers: int | None, first_round: int, *, tolerant: bool = False
    ) -> None:
        self._teams, self._seed, self._workers = teams, seed, min(workers or all_cores(), _MOST_THREADS)
        self._first_round, self._tolerant = first_round, tolerant
        self.failures: dict[int, LudographError] = {}
        # Each group's tallies, by rules. They are replaced all at once, so Ctrl-C cannot catch them half done.
        self._groups: list[dict[int, Callable[[], Tally]]] = [{} for _ in range(GROUPS)]
        self._stop = np.zeros(1, dtype=bool)
        self._games_a_turn = 0.0
        self.interrupted = False

    @property
    def games(self) -> int:
        return sum(int(tally["games"][0]) for tally in self.tallies(0))

    def tallies(self, rules: int) -> list[Tally]:
        return [group[rules]() for group in self._groups if rules in group]

    def play(self, most: int, more_needed: Callable[[], int], progress: Callable[[int, int], None]) -> None:
        """Play up to `most` games. After each round, `more_needed` guesses how many more are worth playing."""
        with ThreadPoolExecutor(self._workers) as pool:
            try:
                for batches, goal in self._rounds(most, more_needed):
                    keep = Spool().put if len(self._teams) > 1 else _in_memory
                    for turn in self._turns(batches):
                        for played in self._play_turn(pool, turn, keep):
                            progress(played, goal)
            except KeyboardInterrupt:
                if not self.games:
                    raise
                self.interrupted = True
            finally:
                self._stop[0] = True
                pool.shutdown(cancel_futures=True)

    def _turns(self, batches: list[range]) -> Iterator[dict[int, range]]:
        """The batches of a round, by group, in the lots that each team plays before the next team's turn.

        Ctrl-C loses a turn, and each turn makes all teams again. So turns are as short as that allows.
        """
        left = enumerate(batches)
        while True:
            size = max(self._workers, int(self._games_a_turn) // len(batches[0])) if len(self._teams) > 1 else GROUPS
            if not (turn := dict(islice(left, size))):
                return
            yield turn

    def _play_turn(self, pool: Executor, turn: dict[int, range], keep: Keep) -> Iterator[int]:
        """It yields how many games are done, as a mean over the teams."""
        first, games = turn[min(turn)].start, sum(map(len, turn.values()))
        sums: dict[int, dict[int, Callable[[], Tally]]] = {group: {} for group in turn}
        began, making = time.perf_counter(), 0.0
        for number, team in enumerate(self._teams):
            making -= time.perf_counter()
            plays = team()
            making += time.perf_counter()
            played = pool.map(self._batch, product(turn.values(), plays.items()))
            for group, batch in turn.items():
                for rules, tally in zip(plays, played, strict=False):
                    if isinstance(tally, LudographError):
                        self.failures.setdefault(rules, tally)
                    else:
                        sums[group][rules] = keep(added([self._groups[group].get(rules, dict)(), tally]))
                if team is self._teams[-1]:
                    self._groups[group] = sums[group]
                yield first + (number * games + batch.stop - first) // len(self._teams)
            del plays, played
        self._games_a_turn = games * _PLAY_OVER_MAKING * making / (time.perf_counter() - began - making)

    def _batch(self, job: tuple[range, tuple[int, Play]]) -> Tally | LudographError:
        games, (rules, play) = job
        try:
            return self.failures.get(rules) or play(self._seed, games, self._stop)
        except LudographError as error:
            if not (self._tolerant and rules):
                raise
            return error.bare()

    def _rounds(self, most: int, more_needed: Callable[[], int]) -> Iterator[tuple[list[range], int]]:
        done, goal = 0, most
        while done < goal:
            size = min(max(self._first_round, min(goal - done, 31 * done, _LARGEST_ROUND)), most - done)
            batches = min(GROUPS, size)
            ends = [done + size * at // batches for at in range(batches + 1)]
            yield [range(*pair) for pair in pairwise(ends)], max(goal, done + size)
            done += size
            goal = min(most, done + more_needed()) if done < most else most


def _in_memory(tally: Tally) -> Callable[[], Tally]:
    return lambda: tally
