"""What a square, a card or a way does, put together from parts."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import Any

from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.forms.fields import Part, Subject, button, free_name, group, menu, note
from ludograph.design.variants.parts import sites
from ludograph.rules.game import Game
from ludograph.rules.schema import FileTable

_LABELS = {
    "when": "Only if",
    "move": "Move by",
    "to": "Go to",
    "next": "Go to the next",
    "nth": "Counting to",
    "draw": "Draw from",
    "hold": "Stay until a throw of",
    "lose_turns": "Turns missed",
    "again": "Throw again",
    "end_turn": "The turn ends",
    "trap": "Trapped",
    "repeat": "Move as far again",
    "do": "Do",
}
_OF_A_COUNTER = re.compile(r"me\.(\w+) ([-+>]=) ([0-9]+)")
_SIGNS = {"+=": "Gain {}", "-=": "Pay {}", ">=": "Needs {}"}
_IS_LAST = "me.last"


def new_deck(game: Game) -> tuple[str, str]:
    """Its name, and the edit that adds it."""
    name = free_name(getattr(game.file, "decks", {}), "luck", "fate", "deck")
    return name, Subject("set decks.", {}).edit(name, {"cards": {"card": {"count": 1}}})


def effect_form(game: Game, subject: Subject, schema: type[FileTable], of: str, last: str = "") -> Part:
    """`schema` says which parts there can be, and `of` whose they are. `last` is the edit that removes the last."""
    keys = [key for key in _LABELS if key in subject.values and key in schema.model_fields]

    def removal(key: str) -> list[str]:
        gone = [each for each in keys if each == key or (key, each) == ("next", "nth")]
        return [last] if last and gone == keys else [subject.edit(each, None) for each in gone]

    rows = [
        group(
            "row", _part(game, subject, key), button(f"Remove: {_LABELS[key]}", *removal(key), sign="\xd7"), keys=[key]
        )
        for key in keys
    ]
    has = {key: subject.values[key] for key in keys}
    options = [
        (label, [*before, subject.edit(key, value)])
        for label, key, value, *before in _offers(game)
        if key in schema.model_fields and key not in has and _fits(schema, has | {key: value}, game)
    ]
    return group("stack", *rows, *([menu(f"Add an effect to {of}", options) | {"sign": "+ Effect"}] if options else []))


def _part(game: Game, subject: Subject, key: str) -> Part:
    value, label = subject.values[key], _LABELS[key]
    if value is True:
        return note(label, "words")
    if key == "to":
        return subject.field(key, label, "place")
    if key == "draw":
        return subject.choice(key, label, {name: name for name in getattr(game.file, "decks", {})})
    if key == "hold":
        return subject.under(key).field("until", label, "value")
    if isinstance(value, str) and (found := _OF_A_COUNTER.fullmatch(value)):
        counter, sign, amount = found.groups()
        edit = f'{subject.start}{key}="me.{counter} {sign} '
        return {"kind": "number", "label": _SIGNS[sign].format(counter), "edit": edit, "after": '"', "value": amount}
    if value == _IS_LAST:
        return note("Only in last place", "words")
    return subject.field(key, label, "lines" if isinstance(value, str) and "\n" in value else "")


def _offers(game: Game) -> Iterator[tuple[Any, ...]]:
    """A label, a key, its first value, and any edits that must come first."""
    yield "Move forward", "move", 2
    yield "Move back", "move", -2
    yield "Go to a square", "to", next(iter(sites(game)), 0)
    yield "Miss a turn", "lose_turns", 1
    yield "Throw again", "again", True
    yield "End the turn", "end_turn", True
    yield "Stay until a throw frees it", "hold", {"until": 6}
    for name in getattr(game.file, "decks", {}):
        yield f"Draw from {name}", "draw", name
    yield "Draw from a new deck", "draw", *new_deck(game)
    for name, counter in getattr(game.file, "counters", {}).items():
        if (counter.of, counter.holds, counter.by) == ("player", "number", ()):
            for sign, label in _SIGNS.items():
                yield label.format(name), "when" if sign == ">=" else "do", f"me.{name} {sign} 1"
    if game.kind == "track":
        yield "Only in last place", "when", _IS_LAST
    yield "Only if\u2026", "when", "true"


def _fits(schema: type[FileTable], values: Mapping[str, Any], game: Game) -> bool:
    with suppress(LudographError):
        return bool(schema.read(values, game.parameters))
    return False
