"""Whether the rest of a file needs one of its actions to be there."""

import re
from collections.abc import Iterator, Mapping
from typing import Any


def needs_action(rest: Mapping[str, Any], name: str) -> bool:
    """A rule offers it by name, or a strategy names what is no action here: this one, or a question that it may ask."""
    offers = re.compile(rf"""\b(again|takes|may_take)\s*\([^)]*["']{re.escape(name)}\\?["']""")
    rules = _texts({key: table for key, table in rest.items() if key != "variants"})
    return any(map(offers.search, rules)) or bool({*_preferred(rest)} - {"pass", *rest["actions"]})


def _preferred(contents: Mapping[str, Any]) -> Iterator[str]:
    """The file has not been checked yet, so any value may have the wrong type."""
    for strategy in (each for each in _items(contents.get("strategies")) if isinstance(each, Mapping)):
        for line in _items(strategy.get("prefer")):
            yield from _texts(line.get("action") if isinstance(line, Mapping) else line)
        if isinstance(values := strategy.get("value"), Mapping):
            yield from values


def _texts(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    for item in _items(value):
        yield from _texts(item)


def _items(value: object) -> list[Any]:
    return [*value.values()] if isinstance(value, Mapping) else value if isinstance(value, list) else []
