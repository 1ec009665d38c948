"""Who does the work: this process, other processes or a cluster. That never changes a result."""

import os
import secrets
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future, wait
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from ludograph.analysis.play.best_play import best_play
from ludograph.analysis.result import NotExact, Result
from ludograph.analysis.running import jobs
from ludograph.analysis.running.jobs import Done, Item, Outage
from ludograph.analysis.running.saved_batches import FORMAT, SavedBatches, as_lists, as_tally
from ludograph.analysis.sampling.batches import Play, Tally, all_cores
from ludograph.analysis.sampling.simulation import Simulator
from ludograph.analysis.settings import Settings
from ludograph.boards.support.arrays import Mask
from ludograph.boards.support.errors import LudographError
from ludograph.rules.corrections import corrections
from ludograph.rules.game import Game
from ludograph.rules.jit.cache import SOURCE

_WORTH_PROCESSES = 5.0  # seconds of work left; starting them takes one or two
_CHUNK_SECONDS = 0.25
_GAMES_A_CHUNK = 8  # they stay in memory here until they are solved


class Workers:
    """Kernels release the GIL, so threads play their batches. Python's own work goes to processes, if there is much.

    With a `cluster`, all work goes there. With `saved`, finished work is kept, and is not done twice.
    """

    def __init__(self, count: int | None, cluster: Executor | None = None, saved: SavedBatches | None = None) -> None:
        self.threads = count or all_cores()
        self._cluster, self._saved = cluster, saved

    def each(self, job: Callable[[Item], Done], items: Sequence[Item]) -> Iterator[Done]:
        """The job done for each item, in order. Both must be picklable."""
        return self._spread(((partial(job, item), item) for item in items), job, len(items), len(items))

    def solve(
        self, games: Iterable[Game | LudographError], count: int, settings: Settings, *, insist: bool
    ) -> Iterator[Result | NotExact | LudographError]:
        """The games are read only a little ahead of their answers. An error in place of one is passed on."""
        piece = "exact" if insist else "exact and whole"
        begun: deque[tuple[Game | LudographError, str, Any]] = deque()  # each with its key, and any saved answer

        def tasks() -> Iterator[tuple[Callable[[], Any], jobs.Recipe | None]]:
            for game in games:
                key = self._key(game, settings) if self._saved and isinstance(game, Game) else ""
                old = self._saved.get(key, piece) if self._saved and key else None
                begun.append((game, key, old))
                if old or isinstance(game, LudographError):
                    yield (lambda: None), None
                else:
                    yield partial(jobs.solved, game, settings, insist), jobs.recipe(game)

        apart = partial(jobs.solved_apart, settings=jobs.portable(settings), insist=insist)
        for done, fresh in enumerate(self._spread(tasks(), apart, count, _GAMES_A_CHUNK), 1):
            game, key, old = begun.popleft()
            found: Any = old or fresh or game
            if isinstance(game, Game):
                found = jobs.with_game(game, found) if isinstance(found, dict) else found
                if self._saved and not old and isinstance(found, Result):
                    self._saved.put(key, piece, jobs.without_game(found))
                if count > 2:
                    best_play.forget(game)  # all the positions of many games would not fit in memory
            if count > 2 and settings.progress:
                settings.progress(done, count)
            yield found

    def player(self, game: Game, settings: Settings, simulator: Simulator) -> Play:
        """What plays this game's batches in place of `simulator.play`."""
        play = partial(_play_apart, self._cluster, _batches(game, settings)) if self._cluster else simulator.play
        return partial(_play_once, self._saved, self._key(game, settings), play) if self._saved else play

    def _key(self, game: Game, settings: Settings) -> str:
        # These settings choose which batches are played, and not what is in one.
        shaping = replace(settings, games=None, precision=None, seed=0, workers=None, progress=None)
        # Defaults are left out, so that a release with a new setting finds the work of an earlier one.
        given = {name: value for name, value in vars(shaping).items() if value != getattr(Settings(), name)}
        return jobs.digest(jobs.fingerprint(game.outline), given, FORMAT, *corrections(game))

    def _spread(
        self, tasks: Iterator[tuple[Callable[[], Any], Item]], job: Callable[[Item], Done], count: int, most: int
    ) -> Iterator[Done]:
        """A task is an item for `job`, and a function that does the same here and need not be picklable.

        Another process gets at `most` so many at a time. A task whose item is None takes no work.
        """
        left, timed, pace = count, 0, float("inf")
        while left and not self._cluster:
            here, item = next(tasks)
            began = time.perf_counter()
            found = here()
            left -= 1
            if item is not None:
                timed, pace = timed + 1, min(pace, time.perf_counter() - began)  # the first may include compiling
            yield found
            if min(timed, left, self.threads) > 1 and left * pace > _WORTH_PROCESSES:
                break
        if left:
            size = min(most, max(1, int(_CHUNK_SECONDS / pace), count // (16 * self.threads) if self._cluster else 0))
            chunks = iter(lambda: [item for _, item in islice(tasks, size)], [])
            yield from _in_order(self._cluster or _processes(self.threads), job, chunks, 2 * self.threads)


def _processes(count: int) -> Executor:
    """Unlike the standard library's pool, loky's needs no `__main__` guard in users' scripts, and can send closures."""
    import loky

    # An idle worker that leaves just as work arrives is replaced, and nothing is lost.
    warnings.filterwarnings("ignore", "A worker stopped while some jobs", module="loky")
    single = dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
    pool: Executor = loky.get_reusable_executor(
        count, timeout=10, env=single, initializer=jobs.end_with, initargs=(os.getpid(),)
    )
    return pool


def _in_order(
    executor: Executor, job: Callable[[Item], Done], chunks: Iterator[Sequence[Item]], ahead: int
) -> Iterator[Done]:
    waiting: deque[Future[list[Done]]] = deque()
    try:
        while True:
            waiting.extend(_submit(executor, job, chunk) for chunk in islice(chunks, ahead - len(waiting)))
            if not waiting:
                return
            yield from _outcome(waiting.popleft())
    finally:
        for future in waiting:
            future.cancel()


def _submit(executor: Executor, job: Callable[[Item], Done], items: Sequence[Item]) -> Future[list[Done]]:
    return executor.submit(partial(jobs.do_all, job, items, SOURCE))


def _outcome(future: Future[Done]) -> Done:
    try:
        return future.result()
    except (BrokenExecutor, CancelledError) as error:
        raise Outage(f"the workers were lost ({type(error).__name__}); check their memory, and run it again.") from None


def _batches(game: Game, settings: Settings) -> jobs.Batches:
    return jobs.Batches(secrets.token_urlsafe(), jobs.recipe(game), jobs.portable(settings))


def _play_apart(executor: Executor, batches: jobs.Batches, seed: int, games: range, stop: Mask) -> Tally:
    future = _submit(executor, batches, [(seed, games)])
    while not future.done():
        if stop[0]:
            future.cancel()
            return {}
        wait([future], timeout=0.2)
    return _outcome(future)[0]


def _play_once(saved: SavedBatches, key: str, play: Play, seed: int, games: range, stop: Mask) -> Tally:
    piece = f"seed {seed}, games {games.start} to {games.stop}"
    if kept := saved.get(key, piece):
        return as_tally(kept)
    tally = play(seed, games, stop)
    if not stop[0]:  # a batch that was given up is not whole
        saved.put(key, piece, as_lists(tally))
    return tally
