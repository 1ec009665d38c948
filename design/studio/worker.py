"""Slow work in another process, where it can be stopped at any point."""

import signal
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ludograph.boards.support.errors import LudographError

Check = Callable[..., None]  # a job calls it often; it raises if the job is no longer wanted
Job = Callable[[Check], Iterator[object]]

# Seconds that a job has to stop by itself before its process is ended. A first job may be compiling, which the next
# would only have to do again.
_PATIENCE, _FIRST_PATIENCE = 1.5, 20.0
_LOST = "the analysis stopped unexpectedly; check the free memory, and edit again."


class Ended(NamedTuple):
    """The last thing that a job delivers."""

    error: str = ""


class _Task(NamedTuple):
    job: Job
    deliver: Callable[[Any], None]


class _Unwanted(Exception):
    pass


class Worker:
    """Does one job at a time. A new job stops the one before. The process starts with the first job."""

    def __init__(self) -> None:
        self._wanted: _Task | None = None
        self._changed = threading.Event()
        self._closed = self._warm = False
        self._process: Any = None
        self._thread = threading.Thread(target=self._manage, daemon=True)
        self._thread.start()

    def start(self, job: Job, deliver: Callable[[Any], None]) -> None:
        """`deliver` gets each thing that the job yields, in another thread. The job must be picklable."""
        self._wanted = _Task(job, deliver)
        self._changed.set()

    def stop(self) -> None:
        self._wanted = None

    def close(self) -> None:
        self._wanted, self._closed = None, True
        self._changed.set()
        self._thread.join()

    def _manage(self) -> None:
        done = None
        while not self._closed and self._changed.wait():
            self._changed.clear()
            if (task := self._wanted) and task is not done:
                done = task
                try:
                    self._follow(task)
                except (EOFError, OSError):
                    self._end_process()
                    task.deliver(Ended(_LOST))
        self._end_process()

    def _follow(self, task: _Task) -> None:
        if self._process is None:
            self._start_process()
        self._pipe.send(task.job)
        deadline = None
        while not self._closed and (deadline is None or time.monotonic() < deadline):
            if deadline is None and self._wanted is not task:
                self._pipe.send(None)
                deadline = time.monotonic() + (_PATIENCE if self._warm else _FIRST_PATIENCE)
            if self._pipe.poll(0.02):
                found, self._warm = self._pipe.recv(), True
                if self._wanted is task:
                    task.deliver(found)
                if isinstance(found, Ended):
                    return
        self._end_process()

    def _start_process(self) -> None:
        from loky.backend import get_context  # its processes need no `__main__` guard in users' scripts

        context = get_context("loky")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._process, self._warm = process, False

    def _end_process(self) -> None:
        if self._process is not None:
            self._process.terminate()
            self._process.join()
            self._pipe.close()
            self._process = None


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the studio, which then ends this process

    def check(*_: object) -> None:
        if pipe.poll():
            raise _Unwanted

    with suppress(EOFError, OSError):  # the studio is gone
        while True:
            if (job := pipe.recv()) is None:
                continue
            try:
                with suppress(_Unwanted):
                    for found in job(check):
                        pipe.send(found)
                        check()
                pipe.send(Ended())
            except LudographError as error:
                pipe.send(Ended(str(error)))
