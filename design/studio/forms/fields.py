"""The parts that forms are made of. The page lays them out, and knows no edit."""

import re
from collections.abc import Container, Iterable, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple

from ludograph.rules.edits.syntax import read_value
from ludograph.rules.toml_text import inline, key_text

Part = dict[str, Any]
Option = tuple[str, Sequence[str]]  # a label, and its edits

COLORS = ("tomato", "orange", "gold", "yellowgreen", "seagreen", "skyblue", "royalblue", "orchid", "tan", "gray")


class Subject(NamedTuple):
    """A table of the file, a place or an edge. Its edits begin with `start`, and go on with a key."""

    start: str
    values: Mapping[str, Any]

    @classmethod
    def of_file(cls, contents: Mapping[str, Any]) -> "Subject":
        return cls("set ", contents)

    def under(self, *keys: str) -> "Subject":
        values = self.values
        for key in keys:
            values = values.get(key, {})
        return Subject(self.start + "".join(f"{key_text(key)}." for key in keys), values)

    def edit(self, key: str, value: object) -> str:
        return f"{self.start}{key_text(key)}={written(value)}"

    def field(self, key: str, label: str, kind: str = "", default: object = "", **more: Any) -> Part:
        """A "text" is taken as it is typed, and any other kind as --set would take it. An empty one has no key."""
        value = self.values.get(key, default)
        if kind == "number" and not (type(value) is int or value == ""):
            kind = "value"
        kind = kind or ("number" if type(value) is int else "text" if isinstance(value, str) else "value")
        if isinstance(value, bool):
            return self.choice(key, label, {"true": True, "false": False}, default) | more
        text = value if isinstance(value, str) else inline(value)
        edit = f"{self.start}{key_text(key)}="
        return {"kind": kind, "label": label, "edit": edit, "value": text, "usual": str(default), **more}

    def choice(self, key: str, label: str, choices: Mapping[str, object], default: object = None) -> Part:
        value, options = written(self.values.get(key, default)), {text: written(each) for text, each in choices.items()}
        options |= {} if value in options.values() else {value: value}
        edit = f"{self.start}{key_text(key)}="
        return {"kind": "choice", "label": label, "edit": edit, "value": value, "choices": [*options.items()]}

    def color(self, label: str, kind: str) -> Part:
        return self.choice("color", label, {"No colour": None} | {each: each for each in COLORS}) | {"kind": kind}

    def new_key(self, label: str) -> Part:
        """What is typed in it becomes a key."""
        return {"kind": "text", "label": label, "edit": self.start, "after": "=0", "value": "", "isNew": True}


def written(value: object) -> str:
    """As an edit has it, with no more quotes than it needs."""
    if isinstance(value, str) and re.fullmatch(r"[-+*/#\w]+", value) and read_value(value) == value:
        return value
    return "none" if value is None else inline(value)


def group(kind: str, *children: Part, label: str = "", keys: Sequence[str] = ()) -> Part:
    """A section, row, stack, table or line of one. `keys` lead to it in the file, and tell it from its like."""
    return {"kind": kind, "label": label, "keys": keys, "children": children}


def button(label: str, *edits: str, sign: str = "") -> Part:
    return {"kind": "button", "label": label, "edits": edits, "sign": sign}


def removal(label: str, *keys: str) -> Part:
    """The button that deletes what the file has at these keys."""
    return {"kind": "button", "label": label, "keys": keys, "sign": "\xd7"}


def menu(label: str, options: Iterable[Option]) -> Part:
    return {"kind": "menu", "label": label, "options": [*options]}


def note(text: str, kind: str = "note") -> Part:
    return {"kind": kind, "label": text}


def name_field(label: str, *keys: str) -> Part:
    return {"kind": "name", "label": label, "keys": keys, "value": keys[-1]}


def free_name(taken: Container[str], *liked: str) -> str:
    """The first of these that is not taken, or else the last with a number."""
    numbered = (f"{liked[-1]}{number}" for number in count(2))
    return next(name for names in (liked, numbered) for name in names if name not in taken)
