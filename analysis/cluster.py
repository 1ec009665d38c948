"""A crew for one question, on this machine or on a dask.distributed cluster."""

from collections.abc import Iterator
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager

from ludograph.analysis.crew import Crew
from ludograph.analysis.jobs import Outage
from ludograph.analysis.shelf import Shelf
from ludograph.boards.errors import LudographError, shown

_PATIENCE = 20  # seconds, for the scheduler and then for its first worker
_JOBS_A_THREAD = 4  # so that a worker never waits for the network, and late workers find something to do


@contextmanager
def hired(workers: int | None, address: str | None = None, shelf: Shelf | None = None) -> Iterator[Crew]:
    """On a cluster, `workers` is how many jobs are under way at once."""
    try:
        with ExitStack() as stack:
            cluster = None
            if address is not None:
                cluster, threads = stack.enter_context(_connected(address))
                workers = workers or _JOBS_A_THREAD * threads
            yield Crew(workers, cluster, shelf)
    except Outage as outage:
        raise LudographError(str(outage)) from None


@contextmanager
def _connected(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        import distributed
    except ImportError:
        raise LudographError('a cluster needs dask; install it with: pip install "ludograph[cluster]"') from None
    place = f"--cluster {shown(address)}"
    remedy = "give the address that `dask scheduler` prints, such as tcp://127.0.0.1:8786"
    try:
        # A client with a malformed address hangs on exit, and one with none starts a cluster of its own.
        distributed.comm.get_address_host_port(address)
        client = distributed.Client(address, timeout=_PATIENCE, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise LudographError(f"no scheduler answers there ({error}); {remedy}.", place=place) from None
    with client:
        try:
            client.wait_for_workers(1, timeout=_PATIENCE)
        except TimeoutError:
            raise LudographError(f"the cluster has no workers; start one with: dask worker {address}") from None
        try:
            yield client.get_executor(pure=False), sum(client.nthreads().values())
        except (distributed.KilledWorker, ImportError) as error:
            problem = "its workers keep dying, or lack Ludograph"
            raise LudographError(f"{problem} ({error}); mend that, and run it again.", place=place) from None
        except Exception:
            if client.status == "running":
                raise
            raise LudographError("the scheduler was lost; start it, and run this again.", place=place) from None
