"""Saying on a terminal what a command is waiting for. Output that is piped or kept gets none of it."""

import sys
import time
from threading import Lock

from ludograph.design.views.text.terminal import say

_PATIENCE = 3  # seconds. A shorter run needs no reason before its answer gives it.


class WaitingLine:
    def __init__(self) -> None:
        self._width, self._began, self._once = 0, time.monotonic(), Lock()

    def wait(self, work: str) -> None:
        text = f"{work}..." if work else ""
        if sys.stderr.isatty():
            print(f"\r{text:{self._width}}\r", end="", file=sys.stderr, flush=True)
        self._width = len(text)

    def explain(self, reason: str) -> None:
        if sys.stderr.isatty() and time.monotonic() - self._began > _PATIENCE and self._once.acquire(blocking=False):
            say(f"Warning: {reason}", "yellow", stderr=True)
