"""A small question should cost little more than importing the libraries that answer it, even with an empty cache."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial

from benchmarks.measure import Ratio, fastest

_IMPORTS = ["-c", "import numpy, scipy.sparse.linalg, networkx"]
_FIRST_WAITS = {  # one after another, with their targets
    "analyze shannon": 6,
    "simulate shangri-la --games 2000 --workers 1": 16,
    "simulate shangri-la@contract --games 2000 --workers 1": 7,
}


def python(*words, **names):
    """It may keep bytecode, as an installed package has it."""
    environment = os.environ | {"PYTHONDONTWRITEBYTECODE": ""} | names
    return partial(subprocess.run, [sys.executable, *words], check=True, capture_output=True, env=environment)


def run() -> Iterator[Ratio]:
    ours, imports = fastest(python("-m", "ludograph", "analyze", "chutes-and-ladders"), python(*_IMPORTS), repeats=10)
    detail = f"{ours:.2f} s / {imports:.2f} s"
    yield Ratio("analyze chutes-and-ladders / bare imports", ours / imports, detail, at_most=2)

    *waits, imports = map(min, zip(*(_first_waits() for _ in range(3)), strict=True))
    for (command, target), wait in zip(_FIRST_WAITS.items(), waits, strict=True):
        name = f"first {command.partition(' --')[0]} / bare imports"
        yield Ratio(name, wait / imports, f"{wait:.2f} s / {imports:.2f} s", at_most=target)


def _first_waits():
    with tempfile.TemporaryDirectory() as cache:
        commands = (python("-m", "ludograph", *command.split(), LUDOGRAPH_CACHE=cache) for command in _FIRST_WAITS)
        return fastest(*commands, python(*_IMPORTS), repeats=1)
