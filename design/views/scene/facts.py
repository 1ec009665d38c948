"""The attributes of a place, an edge or a card, as people read them."""

from collections.abc import Iterator, Mapping
from typing import Any

from ludograph.design.views.prose.speaker import Speaker


def facts_of(attributes: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """A table's own keys follow its name: effect.move."""
    for key, value in attributes.items():
        if isinstance(value, Mapping):
            yield from facts_of(value, f"{prefix}{key}.")
        else:
            yield f"{prefix}{key}", _text(value)


def place_facts(speaker: Speaker, attributes: Mapping[str, Any]) -> list[tuple[str, str]]:
    """Of a square, with its rules in words."""
    rules = {"on landing": attributes.get("effect", {}), "on passing": {"do": attributes.get("passing", "")}}
    said = ((key, speaker.in_full(table)) for key, table in rules.items())
    return [*_facts_but(attributes, "effect", "passing"), *(fact for fact in said if fact[1])]


def edge_facts(speaker: Speaker, attributes: Mapping[str, Any]) -> list[tuple[str, str]]:
    rule = speaker.in_full(attributes, "edge")
    return [*_facts_but(attributes, "when", "do"), *([("rule", rule)] if rule else [])]


def _facts_but(attributes: Mapping[str, Any], *rules: str) -> Iterator[tuple[str, str]]:
    return facts_of({key: value for key, value in attributes.items() if key not in rules})


def _text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(f"[{_text(each)}]" if isinstance(each, list | tuple) else _text(each) for each in value)
    return str(value).lower() if isinstance(value, bool) else str(value)
