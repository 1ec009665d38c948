"""The attributes of a place, an edge or a card, as people read them."""

from collections.abc import Iterator, Mapping
from typing import Any


def facts_of(attributes: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """A table's own keys follow its name: effect.move."""
    for key, value in attributes.items():
        if isinstance(value, Mapping):
            yield from facts_of(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", _text(value)


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(f"[{_text(each)}]" if isinstance(each, list | tuple) else _text(each) for each in value)
    return str(value).lower() if isinstance(value, bool) else str(value)
