"""Arguments that take one text or several."""

from typing import TypeVar

Many = TypeVar("Many")


def as_many(given: str | Many) -> list[str] | Many:
    """A lone text is one item, not its letters."""
    return [given] if isinstance(given, str) else given
