"""Slow work in another process, where it can be stopped at any point."""

import queue
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from loky.backend import get_context  # its processes need no `__main__` guard in users' scripts
from loky.backend.reduction import dumps  # it also takes agents that are functions with no module

from ludograph.boards.support import waits
from ludograph.boards.support.errors import LudographError

Check = Callable[..., None]  # a job calls it often; it raises if the job is no longer wanted
Say = Callable[[object], None]
Job = Callable[[Check], Iterator[object]]

# Seconds that a job has to stop by itself before its process is ended. It has longer while the process starts or
# compiles, which the next job would only have to do again.
_PATIENCE, _LONG_PATIENCE = 1.5, 20.0
_LOST = "the analysis stopped unexpectedly; check the free memory, and edit again."


class Ended(NamedTuple):
    """The last thing that a job delivers."""

    error: str = ""


@dataclass(frozen=True)
class Waiting:
    """Any job may deliver it: "Compiling the rules", and then "" when that is over."""

    text: str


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
        self._closed = self._is_waiting = False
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
        self._pipe.send_bytes(dumps(task.job))
        unwanted_since = None
        while not self._closed:
            if unwanted_since is None and self._wanted is not task:
                self._pipe.send(None)
                unwanted_since = time.monotonic()
            if self._pipe.poll(0.02):
                found = self._pipe.recv()
                if self._is_waiting and unwanted_since is not None:
                    unwanted_since = time.monotonic()
                self._is_waiting = isinstance(found, Waiting) and bool(found.text)
                if self._wanted is task:
                    task.deliver(found)
                if isinstance(found, Ended):
                    return
            patience = _LONG_PATIENCE if self._is_waiting else _PATIENCE
            if unwanted_since is not None and time.monotonic() > unwanted_since + patience:
                break
        self._end_process()

    def _start_process(self) -> None:
        context = get_context("loky")
        self._pipe, theirs = context.Pipe()
        process = context.Process(target=_work, args=(theirs,), daemon=True)
        process.start()
        theirs.close()
        self._process, self._is_waiting = process, True

    def _end_process(self) -> None:
        if self._process is not None:
            self._process.terminate()
            self._process.join()
            self._pipe.close()
            self._process = None


def relayed(work: Callable[[Say], None], stop: Callable[[], None], check: Check) -> Iterator[Any]:
    """For a job whose work cannot yield or check. That runs in a thread, says what it finds, and is told to stop."""
    said: queue.Queue[object] = queue.Queue()
    with ThreadPoolExecutor(1) as thread:
        done = thread.submit(work, said.put)
        done.add_done_callback(lambda _: said.put(done))
        try:
            while True:
                check()
                with suppress(queue.Empty):
                    if (found := said.get(timeout=0.02)) is done:
                        return done.result()
                    yield found
        finally:
            stop()


class _Line:
    """The process's end of the pipe."""

    def __init__(self, pipe: Any) -> None:
        self._pipe, self._sending = pipe, threading.Lock()

    def send(self, found: object) -> None:
        with self._sending:
            self._pipe.send(found)

    def check(self, *_: object) -> None:
        if self._pipe.poll():
            raise _Unwanted

    def wait(self, work: str) -> None:
        self.send(Waiting(work))

    def explain(self, reason: str) -> None:
        pass


def _work(pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the studio, which then ends this process
    line = _Line(pipe)
    with suppress(EOFError, OSError), waits.listening(line):  # those errors say that the studio is gone
        while True:
            if (job := pipe.recv()) is None:
                continue
            try:
                with suppress(_Unwanted), closing(job(line.check)) as results:
                    for found in results:
                        line.send(found)
                        line.check()
                line.send(Ended())
            except LudographError as error:
                line.send(Ended(str(error)))
            except (EOFError, BrokenPipeError, ConnectionResetError):
                return
            except Exception as error:  # most likely in an agent that was written in Python
                traceback.print_exc()
                line.send(Ended(f"the work stopped at {error!r}; the terminal shows where."))
