import gc
import os
import sys
from typing import NamedTuple

import pytest
import unoptimised
from hypothesis import HealthCheck, settings

from ludograph.cli import main

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


def pytest_configure():
    # For the processes that are started from here. Each would compile all the source again, and spin idle threads.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    gc.set_threshold(50_000)


def pytest_collection_modifyitems(items):
    """Those that need a browser come together, to share one, and first, as some are long."""
    items.sort(key=lambda item: "browser" not in item.fixturenames)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay, so no collection need go through them


@pytest.fixture
def quick_compiling(monkeypatch, request):
    """For tests that compile many games and play each only a little. With FUZZ set, they are optimised too."""
    if "FUZZ" not in os.environ and not request.node.get_closest_marker("optimised"):
        unoptimised.use(monkeypatch)


class Run(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture
def cli(monkeypatch, capsys, tmp_path):
    """Runs the command line in an empty folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["ludograph", *map(str, words)])
        with pytest.raises(SystemExit) as stopped:
            main()
        return Run(stopped.value.code or 0, *capsys.readouterr())

    return run
