"""The workers for one question, on this machine or on a dask.distributed cluster."""

import logging
import pickle
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, InvalidStateError
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from typing import Any

from ludograph.analysis.running.jobs import OTHER_VERSION, Outage
from ludograph.analysis.running.saved_batches import SavedBatches
from ludograph.analysis.running.workers import Workers
from ludograph.boards.support.errors import LudographError, shown
from ludograph.boards.support.shell import command_line

_PATIENCE = 20  # seconds, for the scheduler and then for its first worker
_JOBS_A_THREAD = 4  # so that a worker never waits for the network, and late workers find something to do


@contextmanager
def workers_for(
    workers: int | None, address: str | None = None, saved: SavedBatches | None = None
) -> Iterator[Workers]:
    """On a cluster, `workers` is how many jobs are under way at once."""
    try:
        with ExitStack() as stack:
            cluster = None
            if address is not None:
                cluster, threads = stack.enter_context(_connected(address))
                workers = workers or _JOBS_A_THREAD * threads
            yield Workers(workers, cluster, saved)
    except Outage as outage:
        raise LudographError(str(outage)) from None


@contextmanager
def _connected(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        import distributed
    except ImportError:
        install = command_line(sys.executable, "-m", "pip", "install", "distributed")
        raise LudographError(f"a cluster needs dask's package distributed; install it with: {install}") from None
    place = f"--cluster {shown(address)}"
    remedy = "give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786"
    try:
        # A client with a malformed address hangs on exit, and one with none starts a cluster of its own.
        distributed.comm.get_address_host_port(address)
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise LudographError(f"no scheduler answers there ({error}); {remedy}.", place=place) from None
    with _unlogged(), client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise LudographError(f"the cluster has no workers; start one with: dask worker {address}") from None
        try:
            with _Watched(client) as executor:
                yield executor, sum(client.nthreads().values())
        except distributed.KilledWorker:
            raise LudographError("its workers keep dying; check their memory and their logs.", place=place) from None
        except ImportError as error:
            problem = f"a worker lacks this version of Ludograph, or a module that the job needs ({error})"
            raise LudographError(f"{problem}; install it there, and restart the worker.", place=place) from None
        except Exception as error:
            if client.status == "running" and not isinstance(error, distributed.comm.CommClosedError):
                raise
            raise LudographError("the scheduler was lost; start it, and run this again.", place=place) from None


class _Watched(Executor):
    """dask's own executor leaves its futures pending for ever if the scheduler goes away."""

    def __init__(self, client: Any) -> None:
        self._client, self._executor = client, client.get_executor(pure=False)
        self._pending: set[Future[Any]] = set()
        self._over = threading.Event()
        threading.Thread(target=self._watch, daemon=True).start()

    def submit(self, job: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> Future[Any]:
        ours: Future[Any] = Future()
        theirs = self._executor.submit(_sealed(partial(job, *arguments, **keywords)))

        def pass_on(_: object) -> None:
            with suppress(InvalidStateError):  # it was cancelled, or given up for lost
                error = CancelledError() if theirs.cancelled() else theirs.exception()
                ours.set_exception(error) if error else ours.set_result(theirs.result())

        self._pending.add(ours)
        ours.add_done_callback(self._pending.discard)
        ours.add_done_callback(lambda _: theirs.cancel())
        theirs.add_done_callback(pass_on)
        return ours

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        self._over.set()

    def _watch(self) -> None:
        while not self._over.wait(0.2):
            for future in [] if self._client.status == "running" else self._pending.copy():
                with suppress(InvalidStateError):
                    future.set_exception(ConnectionError())


def _sealed(job: Callable[[], Any]) -> Callable[[], Any]:
    """A scheduler unpickles what it passes on. This names nothing of ours, so only the workers need Ludograph."""
    import cloudpickle

    from ludograph.analysis.running.version import VERSION as SENT

    parcel, refusal = cloudpickle.dumps(job), pickle.dumps(Outage(OTHER_VERSION))

    def ludograph_job() -> Any:
        from ludograph.analysis.running.version import VERSION

        if VERSION != SENT:  # asked first, as another version may not even unpickle the job
            raise pickle.loads(refusal)
        return pickle.loads(parcel)()

    return ludograph_job


@contextmanager
def _unlogged() -> Iterator[None]:
    """dask logs a traceback for each job that it loses, where one message says it all."""
    loggers = [logging.getLogger(name) for name in ("distributed.client", "distributed.batched", "tornado.application")]
    with ExitStack() as stack:
        for logger in loggers:
            stack.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL)
        yield
