"""Timing and reporting that all benchmarks share."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple


class Ratio(NamedTuple):
    name: str
    value: float
    detail: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def holds(self) -> bool:
        return (self.at_most is None or self.value <= self.at_most) and (
            self.at_least is None or self.value >= self.at_least
        )

    def __str__(self) -> str:
        target = (
            f"<= {self.at_most:.3g}" if self.at_most is not None else f">= {self.at_least:.3g}" if self.at_least else ""
        )
        verdict = "" if not target else "ok" if self.holds else "MISSED"
        return f"{self.name:<52}{self.value:>9.3g}  {target:<9}{verdict:<7}{self.detail}"


class Measure(NamedTuple):
    value: float
    seconds: float
    megabytes: float  # the peak of the whole process


def measured(job: Callable[[], float]) -> None:
    """Print a job's Measure, for `apart` to read."""
    began = time.perf_counter()
    value = job()
    print(json.dumps([value, time.perf_counter() - began, _peak_megabytes()]))


def _peak_megabytes() -> float:
    """From Linux's own record, as getrusage gives the peak of the parent process if that was higher."""
    return int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0]) / 1024


def apart(*arguments: str, patience: float | None = None, names: dict[str, str] | None = None) -> Measure | None:
    """Run Python in a process of its own, with these names in its environment. None if it fails or takes too long."""
    environment = os.environ | (names or {})
    try:
        done = subprocess.run(
            [sys.executable, *arguments], capture_output=True, text=True, timeout=patience, check=True, env=environment
        )
    except subprocess.TimeoutExpired:
        return None
    except subprocess.CalledProcessError as error:  # a rival that fails by our own mistake must not go unseen
        print(f"{arguments[-1]} failed: {error.stderr.strip().splitlines()[-1:]}", file=sys.stderr)
        return None
    return Measure(*json.loads(done.stdout.splitlines()[-1]))


def fastest(*jobs: Callable[[], object], repeats: int = 5) -> list[float]:
    """Each job's best time in seconds. They take turns, so that a busy spell of the machine slows all alike."""
    best = [float("inf")] * len(jobs)
    for _ in range(repeats):
        for at, job in enumerate(jobs):
            began = time.perf_counter()
            job()
            best[at] = min(best[at], time.perf_counter() - began)
    return best
