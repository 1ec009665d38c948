"""A game file's contents with one value changed, for each value in turn."""

import re
from collections.abc import Mapping
from copy import deepcopy
from fnmatch import fnmatchcase
from functools import cache
from typing import Literal, get_args, get_origin

from ludograph.rules.loading import KINDS
from ludograph.rules.schema import FileTable
from ludograph.rules.track.schema import Effect, Meeting

NO_RULES = [  # the keys that say nothing about play
    *("format", "kind", "name"),  # the foot of each page has the name
    *("variants*", "brief*", "strategies*", "metrics*", "groups*", "layout*", "*.pos", "*.pos.*"),
    *("rules.agents*", "rules.rotate", "rules.seconds_per_turn", "rules.standing", "rules.full_model"),
    *("rules.longest_advance", "board.spare_bridges"),  # room for the engine: a game that needs more is an error
]
_PAIRS = "== != >= < <= > += -= and or any all min max true false + - * //".split()  # noqa: SIM905
_OTHER = dict(zip(_PAIRS[::2], _PAIRS[1::2], strict=True)) | dict(zip(_PAIRS[1::2], _PAIRS[::2], strict=True))
_TOKEN = re.compile(r"[=!<>+-]=|//|[<>*+-]|\d+|\w+")
_REMOVED = object()


def is_rule(key):
    return not any(fnmatchcase(key, pattern) for pattern in NO_RULES)


def mutations(table, path=()):
    """Each as the keys that lead to a value, and its new value."""
    for key, value in table.items() if isinstance(table, Mapping) else enumerate(table):
        yield (*path, key), _REMOVED
        if isinstance(value, Mapping | list):
            yield from mutations(value, (*path, key))
        else:
            yield from (((*path, key), other) for other in _others(key, value))


def mutated(contents, path, value):
    table = contents = deepcopy(contents)
    for key in path[:-1]:
        table = table[key]
    if value is _REMOVED:
        del table[path[-1]]
    else:
        table[path[-1]] = value
    return contents


def described(path, value):
    return f"{'.'.join(map(str, path))} {'removed' if value is _REMOVED else f'= {value!r}'}"


def _others(key, value):
    if isinstance(value, bool):
        return [not value]
    if isinstance(value, int | float):
        return [value + 1, value - 1]
    if value in (choices := _choices().get(key, ())):
        return [each for each in choices if each != value]
    tokens = (token for token in _TOKEN.finditer(value) if token[0] in _OTHER or token[0].isdigit())
    changed = [value[: t.start()] + (_OTHER.get(t[0]) or str(int(t[0]) + 1)) + value[t.end() :] for t in tokens]
    lines = value.splitlines()
    changed += ["\n".join(lines[:at] + lines[at + 1 :]) for at in range(len(lines))] if lines[1:] else []
    return changed or [f"{value}x"]


@cache
def _choices():
    """By key, all the words that any table allows for it."""
    found = {"seen_by": {"all", "owner", "others", "nobody"}}
    waiting = [("", each) for each in (Effect, Meeting, *(kind.schema for kind in KINDS.values()))]
    for key, annotation in waiting:
        if get_origin(annotation) is Literal:
            found.setdefault(key, set()).update(each for each in get_args(annotation) if isinstance(each, str))
        elif isinstance(annotation, type) and issubclass(annotation, FileTable):
            waiting += [(name, field.annotation) for name, field in annotation.model_fields.items()]
        else:
            waiting += [(key, each) for each in get_args(annotation)]
    return {key: sorted(words) for key, words in found.items()}
