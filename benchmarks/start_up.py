"""A small exact question should cost little more than importing the libraries that answer it."""

import subprocess
import sys
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Ratio, fastest


def run() -> Iterator[Ratio]:
    commands = [
        ["-m", "ludograph", "analyze", "chutes-and-ladders"],
        ["-c", "import numpy, scipy.sparse.linalg, networkx"],
    ]
    jobs = (partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True) for words in commands)
    ours, imports = fastest(*jobs, repeats=10)
    yield Ratio(
        "analyze chutes-and-ladders / bare imports", ours / imports, f"{ours:.2f} s / {imports:.2f} s", at_most=2
    )
