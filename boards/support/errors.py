"""The one error that bad input raises, and the phrases that errors and reports share."""

import difflib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from copy import copy

KeyPath = tuple[str | int, ...]


class LudographError(ValueError):
    """Bad input. The text names the place, the value and the remedy.

    Code that sees only a value sets `path`, the keys that lead to it in a game file. The code that
    knows the file turns that into `place`, such as "race.toml:7".
    """

    def __init__(self, message: str, path: KeyPath = (), place: str = "") -> None:
        super().__init__(message)
        self.message = message
        self.path = path
        self.place = place

    def bare(self) -> "LudographError":
        """A copy to keep. A traceback would keep alive all that its callers were working on."""
        return copy(self)

    def __str__(self) -> str:
        return f"{self.place}: {self.message}" if self.place else self.message


@contextmanager
def under(*keys: str | int) -> Iterator[None]:
    """Errors raised inside are about the value at these keys."""
    try:
        yield
    except LudographError as error:
        error.path = (*keys, *error.path)
        raise


def listing(names: Iterable[object], most: int = 16) -> str:
    """'a, b and c', cut short if there are many."""
    words = [str(name) for name in names]
    if len(words) > most:
        words[most - 1 :] = [f"{len(words) - most + 1:,} more"]
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def called(noun: str, names: Collection[object]) -> str:
    """'seat 1', or 'seats 1 and 3'."""
    return f"{noun}{'s' if len(names) > 1 else ''} {listing(names)}"


def counted(count: int | None, noun: str) -> str:
    return f"{count:,} {noun}{'s' if count != 1 else ''}"


def shown(value: object) -> str:
    """A user's value as an error quotes it."""
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= 80 else f"{text[:77]}..."


def nearest(name: object, known: Iterable[str]) -> str | None:
    by_lower = {each.lower(): each for each in known}
    return next((by_lower[near] for near in difflib.get_close_matches(str(name).lower(), by_lower, n=1)), None)


def unknown(what: str, name: object, known: Iterable[object], path: KeyPath = (), most: int = 16) -> LudographError:
    """The error for a name that is not among `known`, with the nearest one if any is near."""
    names = [str(each) for each in known]
    guess = f" Did you mean {near!r}?" if (near := nearest(name, names)) else ""
    choices = f"The choices are {listing(names, most)}." if names else "There are none here."
    return LudographError(f"unknown {what} {shown(name)}.{guess} {choices}", path)
