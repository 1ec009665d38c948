"""Fields that hold a way to get their value, in place of a value that would take much memory."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

Holder = TypeVar("Holder")


@dataclass(frozen=True)
class Deferred:
    get: Callable[[], Any]

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle or a deep copy has the value itself."""
        return _itself, (self.get(),)


def deferrable(*names: str) -> Callable[[type[Holder]], type[Holder]]:
    """For a dataclass. These fields may be given a `Deferred`, and are then read as its value."""

    def with_fields(holder: type[Holder]) -> type[Holder]:
        for name in names:
            setattr(holder, name, _Field(name))
        return holder

    return with_fields


def changed(holder: Holder, **fields: object) -> Holder:
    """As `dataclasses.replace`, which would get the value of every deferred field and keep it."""
    return type(holder)(**vars(holder) | fields)


@dataclass(frozen=True)
class _Field:
    name: str

    def __get__(self, holder: object, _: type | None = None) -> Any:
        if holder is None:
            return self
        held = vars(holder)[self.name]
        return held.get() if isinstance(held, Deferred) else held

    def __set__(self, holder: object, value: object) -> None:
        vars(holder)[self.name] = value


def _itself(value: object) -> object:
    return value
