"""Keeping what is slow to work out for as long as its subject lives."""

from collections.abc import Callable
from typing import Concatenate, Generic, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

Subject = TypeVar("Subject")
Found = TypeVar("Found")
Rest = ParamSpec("Rest")


class Remembered(Generic[Subject, Rest, Found]):
    """A function that runs once for each first argument. What it gives must not refer to that argument."""

    def __init__(self, function: Callable[Concatenate[Subject, Rest], Found]) -> None:
        self._function = function
        self._found: WeakKeyDictionary[Subject, Found] = WeakKeyDictionary()

    def __call__(self, subject: Subject, /, *args: Rest.args, **kwargs: Rest.kwargs) -> Found:
        if subject not in self._found:
            self._found[subject] = self._function(subject, *args, **kwargs)
        return self._found[subject]

    def forget(self, subject: Subject) -> None:
        self._found.pop(subject, None)
