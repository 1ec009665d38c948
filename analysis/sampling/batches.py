"""Playing many games on all cores, so that the outcome depends on the seed alone.

Games are played in rounds of growing size. A round gives one batch to each of a fixed number of groups, and each
group keeps only a running tally, so memory does not grow. The spread between groups gives the intervals.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise, product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludograph.boards.support.errors import LudographError

GROUPS = 64
_LARGEST_ROUND = 65_536 * GROUPS
_MOST_THREADS = 1_024
_LARGEST_KEPT_BATCH = 4_096

# Sums by name. Batches are added up in the order of their games, so that even rounding does not depend on the workers.
Tally = dict[str, NDArray[Any]]
Play = Callable[[int, range, NDArray[np.bool_]], Tally]  # the seed, which games, and a flag that says to give up


def added(tallies: Iterable[Tally]) -> Tally:
    total: Tally = {}
    for tally in tallies:
        for name, counts in tally.items():
            shorter, longer = sorted([total.get(name, counts[:0]), counts], key=len)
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
    """The same numbered games, played under each of several sets of rules.

    If it is `tolerant`, rules that turn out to be unplayable go into `failures` and the others play on. The first
    rules are the base, and must not fail.
    """

    def __init__(
        self, plays: Sequence[Play], seed: int, workers: int | None, first_round: int, *, tolerant: bool = False
    ) -> None:
        self._plays, self._seed, self._workers = plays, seed, min(workers or all_cores(), _MOST_THREADS)
        self._first_round, self._tolerant = first_round, tolerant
        self.failures: dict[int, LudographError] = {}
        # Each group's tally under each set of rules. It is replaced whole, so Ctrl-C cannot catch it half done.
        self._groups: list[list[Tally]] = [[{} for _ in plays] for _ in range(GROUPS)]
        self.interrupted = False

    @property
    def games(self) -> int:
        return sum(int(group[0]["games"][0]) for group in self._groups if group[0])

    def tallies(self, rules: int) -> list[Tally]:
        return [group[rules] for group in self._groups if group[rules]]

    def play(self, most: int, more_needed: Callable[[], int], progress: Callable[[int, int], None]) -> None:
        """Play up to `most` games. After each round, `more_needed` guesses how many more are worth playing."""
        stop = np.zeros(1, dtype=bool)

        def batch(job: tuple[range, int]) -> Tally | LudographError:
            games, rules = job
            try:
                return self.failures.get(rules) or self._plays[rules](self._seed, games, stop)
            except LudographError as error:
                if not (self._tolerant and rules):
                    raise
                return error

        with ThreadPoolExecutor(self._workers) as pool:
            try:
                for batches, goal in self._rounds(most, more_needed):
                    played = pool.map(batch, product(batches, range(len(self._plays))))
                    for group, games in enumerate(batches):
                        self._add(group, islice(played, len(self._plays)))
                        progress(games.stop, goal)
            except KeyboardInterrupt:
                if not self.games:
                    raise
                self.interrupted = True
            finally:
                stop[0] = True
                pool.shutdown(cancel_futures=True)

    def _add(self, group: int, played: Iterable[Tally | LudographError]) -> None:
        sums = list(self._groups[group])
        for rules, tally in enumerate(played):
            if isinstance(tally, LudographError):
                self.failures.setdefault(rules, tally)
            else:
                sums[rules] = added([sums[rules], tally])
        self._groups[group] = sums

    def _rounds(self, most: int, more_needed: Callable[[], int]) -> Iterator[tuple[list[range], int]]:
        done, goal = 0, most
        while done < goal:
            size = min(max(self._first_round, min(goal - done, 31 * done, _LARGEST_ROUND)), most - done)
            batches = min(GROUPS, size)
            ends = [done + size * at // batches for at in range(batches + 1)]
            yield [range(*pair) for pair in pairwise(ends)], max(goal, done + size)
            done += size
            goal = min(most, done + more_needed())
