"""The text form of an edit: `VERB KIND PLACE... [#N] [KEY=VALUE...] [where CONDITION]`."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ludograph.boards.board import EDGE_KINDS, Node, as_node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.rules.toml_text import inline, key_text


@dataclass(frozen=True)
class Every:
    """The place `*`."""


@dataclass(frozen=True)
class Computed:
    """An expression in parentheses, worked out for each match."""

    text: str


Place = Node | Every | Computed


def _for_edges(verb: str, usage: str, kinds: tuple[str, ...] = EDGE_KINDS) -> dict[tuple[str, str], str]:
    return {(verb, kind): usage for kind in kinds}


# What may follow each verb and kind. A word in brackets may be left out.
FORMS: dict[tuple[str, str], str] = {
    **_for_edges("delete", "FROM TO"),
    ("delete", "square"): "SQUARE",
    ("delete", "effect"): "SQUARE",
    ("delete", "card"): "DECK CARD",
    ("delete", "action"): "NAME",
    ("delete", "ending"): "NAME",
    **_for_edges("add", "FROM TO [KEY=VALUE...]"),
    ("add", "square"): "NAME [KEY=VALUE...]",
    **_for_edges("redirect", "FROM TO NEW"),
    **_for_edges("reverse", "FROM TO"),
    ("direct", "bridge"): "FROM TO",
    **_for_edges("contract", "FROM INTO [parallel=keep]"),
    ("contract", "square"): "SQUARE INTO [parallel=keep]",
    **_for_edges("subdivide", "FROM TO [NAME]", ("track", "bridge")),
    ("layer", ""): "COUNT",
    ("set", ""): "KEY=VALUE...",
    **_for_edges("set", "FROM TO KEY=VALUE..."),
    ("set", "square"): "SQUARE KEY=VALUE...",
}
_OF_CONTENTS = {("set", ""), ("delete", "card"), ("delete", "action"), ("delete", "ending")}
_NO_PATTERN = {*_OF_CONTENTS, ("add", "square"), ("layer", "")}
_QUOTED = r""""(?:[^"\\]|\\.)*"|'[^']*'"""
_APOSTROPHE = r"(?<=\w)'"  # inside a word, as in Bob's, it opens no quotation
_ASSIGNMENT = re.compile(rf"""((?>{_APOSTROPHE}|{_QUOTED}|[^"'=()])+)=(.*)""", re.DOTALL)
_KEY_PART = re.compile(rf"{_QUOTED}|[^.]+")


@dataclass(frozen=True)
class Edit:
    """One edit. `str(edit)` is its text, and `parse` reads that back.

    >>> str(parse("delete  slide 87 '24'"))
    'delete slide 87 24'
    """

    verb: str
    kind: str = ""
    places: tuple[Place, ...] = ()
    pick: int | None = None  # which of several parallel edges, from 1
    values: tuple[tuple[str, str], ...] = ()  # keys and values as written
    where: str = ""

    @property
    def changes_contents(self) -> bool:
        """Whether it edits the file's contents rather than the board."""
        return (self.verb, self.kind) in _OF_CONTENTS

    def assignments(self) -> list[tuple[tuple[str, ...], Any]]:
        return [(_read_key(key), read_value(value)) for key, value in self.values]

    def __str__(self) -> str:
        words = [self.verb, self.kind, *map(_write_place, self.places), f"#{self.pick}" if self.pick else ""]
        words += [f"{key}={value}" for key, value in self.values]
        return " ".join(filter(None, [*words, self.where and f"where {self.where}"]))


@lru_cache(maxsize=256)  # a game reads all its edits again for each one that is added
def parse(text: str) -> Edit:
    words: list[str] = []
    where = None
    for word, end in _split(text):
        if word == "where":
            where = text[end:].strip()
            break
        words.append(word)
    verb, kind, rest = _read_form(words)
    places: list[Place] = []
    picks: list[int] = []
    values: list[tuple[str, str]] = []
    for word in rest:
        if assignment := _ASSIGNMENT.fullmatch(word):
            values.append((assignment[1], assignment[2]))
        elif re.fullmatch(r"#[1-9][0-9]{0,8}", word):
            picks.append(int(word[1:]))
        else:
            places.append(_read_place(word))

    usage = FORMS[verb, kind].split()
    needed = [word for word in usage if not word.startswith("[")]
    fits = (
        _count_places(needed) <= len(places) <= _count_places(usage)
        and (any("=" in word for word in usage) if values else not any("=" in word for word in needed))
        and all(value for _, value in values)
        and len(picks) <= (kind in EDGE_KINDS and verb != "add")
        and (where is None or (bool(where) and (verb, kind) not in _NO_PATTERN))
    )
    if not fits:
        form = " ".join(filter(None, [verb, kind, *usage]))
        if (verb, kind) == ("set", ""):
            form = 'set KEY=VALUE, where a key is a path in the file: set decks.wares.cards."Fine silk".cost=4'
        raise LudographError(f"write it as: {form}. Put quotes round a name or value that has spaces.")
    return Edit(verb, kind, tuple(places), picks[0] if picks else None, tuple(values), where or "")


def setting(assignment: str) -> str:
    """The edit for `--set KEY=VALUE`. The shell has removed the quotes round a name or value with spaces."""
    found = _ASSIGNMENT.fullmatch(assignment.strip())
    if not found:
        raise LudographError("write it as KEY=VALUE, such as finish=bounce.", place=f"--set {shown(assignment)}")
    key, value = _KEY_PART.sub(_quoted_part, found[1].strip()), found[2].strip()
    needs_quotes = read_value(value) == value and not re.fullmatch(r"[-+*/.,#%\w]+", value)
    return f"set {key}={inline(value) if needs_quotes else value}"


def _quoted_part(part: re.Match[str]) -> str:
    return key_text(part[0]) if part[0][0] not in "\"'" and re.search(r"\s", part[0]) else part[0]


def read_value(text: str) -> Any:
    """A TOML value, `none`, an expression in parentheses, or else plain text such as `bounce` or `1/6`."""
    if text == "none":
        return None
    if text.startswith("(") and text.endswith(")"):
        return Computed(text[1:-1])
    if "#" in text and text[0] not in "\"'[{":  # TOML would take the rest for a comment
        return text
    try:
        value = tomllib.loads(f"value = {text}")["value"]
    except (ValueError, RecursionError):
        if text.startswith(("[", "{", '"', "'")):
            raise LudographError(
                f"cannot read {shown(text)}; write it as in a game file, with text in quotes."
            ) from None
        return text
    limits.check_written(value)
    return value


def _count_places(usage: list[str]) -> int:
    return sum("=" not in word for word in usage)


def _read_form(words: list[str]) -> tuple[str, str, list[str]]:
    verb, kind = [*words, "", ""][:2]
    kind = "square" if kind == "site" else kind  # a map's word for it
    kinds = [known for each, known in FORMS if each == verb]
    if not kinds:
        if verb == "remove":
            raise LudographError("the word for this is delete.")
        raise unknown("edit", verb, dict.fromkeys(each for each, _ in FORMS))
    if kind and kind in kinds:
        return verb, kind, words[2:]
    if "" in kinds:
        return verb, "", words[1:]
    if not kind:
        raise LudographError(f'the edit stops after {verb}; put all of it in quotes, as in "delete slide 87 24".')
    raise unknown(f"thing to {verb}:", kind, kinds)


def _split(text: str) -> Iterator[tuple[str, int]]:
    """Words and where each ends. Spaces inside quotes or brackets do not end a word."""
    word, depth = "", 0
    for token in re.finditer(rf"{_APOSTROPHE}|{_QUOTED}|.", text + " ", re.DOTALL):
        piece = token[0]
        if piece == '"':
            raise LudographError("a quotation mark is never closed; add the second one.")
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        if depth or not piece.isspace():
            word += piece
        elif word:
            yield word, token.start()
            word = ""
    if depth:
        raise LudographError("the brackets do not pair up; add the missing one.")


def _read_place(word: str) -> Place:
    if word == "*":
        return Every()
    if word[0] in "\"'(":
        value = read_value(word)
        return value if isinstance(value, Computed) else as_node(str(value))
    return as_node(word)


def _write_place(place: Place) -> str:
    match place:
        case Every():
            return "*"
        case Computed(text):
            return f"({text})"
    return str(place) if re.fullmatch(r"[-\w:,.+]+", str(place)) and place != "where" else inline(str(place))


def _read_key(text: str) -> tuple[str, ...]:
    parts = _KEY_PART.findall(text)
    limits.within(len(parts), limits.NESTING, "parts in one key")
    if ".".join(parts) != text:
        raise LudographError(f"cannot read the key {shown(text)}; write it like finish or board.squares.")
    return tuple(str(read_value(part)) if part[0] in "\"'" else part for part in parts)
