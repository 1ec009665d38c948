"""This checkout against the first release, which is taken from git. Each works in a process of its own."""

import io
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import ludograph as lg
from benchmarks.measure import Ratio, fastest

RELEASE = "bacc13c"
ROOT = Path(__file__).parent.parent
WORKER = "import sys, ludograph as lg\nfor line in sys.stdin: exec(line); print(flush=True)"


def simulation(game, games, **options):
    return f"lg.simulate({game!r}, games={games}, workers=1, **{options!r})"


def jobs():
    bridges = ["shangri-la", *(f"shangri-la@{name}" for name in lg.load("shangri-la").variants)]
    return {
        **{name: simulation(name, 2_000_000) for name in ("chutes-and-ladders", "candy-land")},
        "ludo@german": simulation("ludo@german", 5_000, players=2),
        **{name: simulation(name, 5_000) for name in ("ludo", "ur", "morris", *bridges)},
        "hex": simulation("hex", 12_000),
        "hex, mcts": simulation("hex", 1, agents="mcts:300"),
        "cluedo": simulation("cluedo", 1_500),
        "ur with two pawns, solved": "lg.analyze(lg.load('ur').edit('set pawns=2'), agents='optimal')",
        "bump for two, solved": "lg.analyze('chutes-and-ladders@bump', players=2)",
    }


@contextmanager
def checkout() -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True).stdout
    with tempfile.TemporaryDirectory() as name, tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(name, filter="data")
        yield Path(name)


def environment(source, folder):
    """With bytecode, as an installed package has."""
    bytecode = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    return {**os.environ, **bytecode, "PYTHONPATH": str(source / "src"), "LUDOGRAPH_CACHE": str(folder / "cache")}


def worker(source, folder):
    names = environment(source, folder)
    return subprocess.Popen(
        [sys.executable, "-c", WORKER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, cwd=folder, env=names
    )


def do(process, job):
    print(job, file=process.stdin, flush=True)
    assert process.stdout.readline(), f"{job} failed"


def run() -> Iterator[Ratio]:
    with checkout() as folder, worker(folder, folder) as then, worker(ROOT, folder) as now:
        for title, job in jobs().items():
            theirs, ours = fastest(partial(do, then, job), partial(do, now, job), repeats=8)
            detail = f"{ours:.2f} s against {theirs:.2f} s"
            yield Ratio(f"{title}: the release's time / ours", theirs / ours, detail, at_least=0.8)
