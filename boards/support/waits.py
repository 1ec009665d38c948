"""Saying why work takes a while, to whoever listens. The command line does, and Python programs hear nothing."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Protocol


class Listener(Protocol):
    def wait(self, work: str) -> None:
        """It begins, or with "" it is over."""

    def explain(self, reason: str) -> None: ...


_LISTENERS: list[Listener] = []


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """To all threads."""
    _LISTENERS.append(listener)
    try:
        yield
    finally:
        _LISTENERS.remove(listener)


@contextmanager
def waiting_for(work: str) -> Iterator[None]:
    """Round work that has nothing to count, such as compiling."""
    for listener in _LISTENERS:
        listener.wait(work)
    try:
        yield
    finally:
        for listener in _LISTENERS:
            listener.wait("")


def explain(reason: str) -> None:
    """Why the work in hand is slow, while there is still time to stop it."""
    for listener in _LISTENERS:
        listener.explain(reason)
