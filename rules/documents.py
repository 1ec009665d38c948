"""A TOML file that can say on which line each of its values stands."""

from __future__ import annotations

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, shown
from ludograph.boards.support.files import read_text

_TOKEN = re.compile(
    r'''"""(?:[^\\]|\\.)*?"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\]|\\.)*"|'[^']*'|#[^\n]*|[\[\]{}=,.\n]|[^\s\[\]{}=,.#]+''',
    re.DOTALL,
)

_ENDLESS_KEY = re.compile(
    r"""(?:^|[\[{,])[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){1000}""", re.MULTILINE
)
# What word processors and other systems do to a line. The last fits any.
_REMEDIES = {
    "\r": "Its lines end in a bare carriage return; save it with Windows or Unix line ends",
    "[\u2018\u2019\u201c\u201d\u201e]": 'Change its curly quotes to straight ones, like "this"',
    "[\u2010-\u2015\u2212]": "Change its long dashes to plain ones",
    "[\xa0\u2000-\u200f\u202f\u2060\u3000\ufeff]": "It has a no-break or invisible space; type a plain one",
    "^```": "Remove the lines of backticks that were pasted with it",
    r"=\s*(True|False|TRUE|FALSE)\b": "Write true and false in small letters",
    r"=\s*-?[0-9]+,[0-9]+\s*(#|$)": "Write numbers with a decimal point and no commas: 0.5, 1000",
    "": "Check that text is in quotes, brackets are closed, and no key is given twice",
}


@dataclass(frozen=True)
class Document:
    name: str  # as errors call it
    contents: Mapping[str, Any]
    text: str = ""

    @classmethod
    def read(cls, path: Path, name: str) -> Document:
        text = read_text(path)
        try:
            if _ENDLESS_KEY.search(text):  # tomllib would take minutes over it
                raise RecursionError
            document = cls(name, tomllib.loads(text), text)
        except RecursionError:
            raise LudographError("its lists or tables are nested too deeply; flatten them.", place=name) from None
        except ValueError as error:
            lines = text.rstrip().split("\n")
            at = re.search(r"\(at line (\d+),", str(error))
            number = min(int(at[1]), len(lines)) if at else len(lines)
            reason, line = re.split(r" \(at |: value has", str(error))[0], lines[number - 1].removesuffix("\r")
            remedy = next(remedy for pattern, remedy in _REMEDIES.items() if re.search(pattern, line))
            problem = f"this is not valid TOML ({reason}): {shown(line.strip(' '))}"
            raise LudographError(f"{problem}. {remedy}.", place=f"{name}:{number}") from None
        try:
            limits.check_written(document.contents)
        except LudographError as error:
            raise document.placed(error) from None
        return document

    def place(self, path: KeyPath) -> str:
        """'race.toml:7' for the value at this path, or for the nearest table round it."""
        lines = _lines(self.text)
        while path and path not in lines:
            path = path[:-1]
        return f"{self.name}:{lines[path]}" if path else self.name

    def placed(self, error: LudographError) -> LudographError:
        """The same error, at the line that its keys lead to."""
        return LudographError(error.message, place=self.place(error.path))


def _lines(text: str) -> dict[KeyPath, int]:
    """The line of every key and list item in valid TOML. Neither tomllib nor tomlkit keeps them."""
    lines: dict[KeyPath, int] = {}
    entries: Counter[KeyPath] = Counter()  # the length of each array of tables so far
    table: KeyPath = ()
    key: KeyPath = ()
    value: KeyPath | None = None  # the path of the value being read; None while a key is being read
    opened: list[tuple[str, KeyPath, int]] = []  # each open bracket, its path, and the items before this one
    header = 0
    line = 1
    for token in _TOKEN.findall(text):
        if token.startswith("#") or token == ".":
            pass
        elif token == "\n":
            if not opened:
                value, key, header = None, (), 0
        elif value is None and token == "[" and not opened:
            header += 1
        elif header and token == "]":
            if key:
                table = (*key, entries[key]) if header == 2 else key
                entries[key] += header == 2
                lines.setdefault(table, line)
                key = ()
        elif token in ("]", "}"):
            value = opened.pop()[1]
        elif token == ",":
            bracket, path, before = opened.pop()
            opened.append((bracket, path, before + 1))
            value, key = (*path, before + 1) if bracket == "[" else None, ()
        elif value is None:
            base = () if header else opened[-1][1] if opened else table
            if token == "=":
                value = (*base, *key)
            else:
                key = (*key, *tomllib.loads(f"{token} = 0"))
                lines.setdefault((*base, *key), line)
        else:
            lines.setdefault(value, line)
            if "\n" in token:  # each line of a long text counts as an item of it
                skipped = token[3] in "\r\n"
                lines |= {(*value, at): line + at + skipped for at in range(token.count("\n") + 1 - skipped)}
            if token in ("[", "{"):
                opened.append((token, value, 0))
                value, key = (*value, 0) if token == "[" else None, ()
        line += token.count("\n")
    return lines
