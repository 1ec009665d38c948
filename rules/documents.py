"""A TOML file that can say on which line each of its values stands."""

from __future__ import annotations

import re
import tomllib
from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, shown
from ludograph.boards.support.files import read_text
from ludograph.rules.toml_spans import sections

_ENDLESS_KEY = re.compile(
    r"""(?:^|[\[{,])[ \t]*+(?:(?:[\w-]++|"[^"\n]*+"|'[^'\n]*+')[ \t]*+\.[ \t]*+){1000}""", re.MULTILINE
)
# Common slips, and what word processors do, as they show in the line or in the reason under it. The last fits any.
_REMEDIES = {
    "\r": "Its lines end in a bare carriage return; save it with Windows or Unix line ends",
    "[\u2018\u2019\u201c\u201d\u201e]": 'Change its curly quotes to straight ones, like "this"',
    "[\u2010-\u2015\u2212]": "Change its long dashes to plain ones",
    "[\xa0\u2000-\u200f\u202f\u2060\u3000\ufeff]": "It has a no-break or invisible space; type a plain one",
    "^```": "Remove the lines of backticks that were pasted with it",
    r"=\s*(True|False|TRUE|FALSE)\b": "Write true and false in small letters",
    r"=\s*-?[0-9]+,[0-9]+\s*(#|$)": "Write numbers with a decimal point and no commas: 0.5, 1000",
    "^Cannot declare .* twice": "A table has only one heading; move the keys under this one to the first",
    r"""=\s*"[^"]*[(\[]"\w""": """Put a rule that has double quotes in it between single ones: 'throw("d6")'""",
    r"^Unclosed inline table|[,{][ \t]*\nInvalid initial character": (
        "Keep the keys of { ... } on one line, with commas between them and a } after the last"
    ),
    "": "Check that text is in quotes, brackets are closed, and no key is given twice",
}


@dataclass(frozen=True)
class Document:
    name: str  # as errors call it
    contents: Mapping[str, Any]
    text: str = ""

    @classmethod
    def read(cls, path: Path, name: str) -> Document:
        return cls.of(read_text(path), name)

    @classmethod
    def of(cls, text: str, name: str) -> Document:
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
            clues = f"{line}\n{reason}"
            remedy = next(remedy for pattern, remedy in _REMEDIES.items() if re.search(pattern, clues, re.MULTILINE))
            problem = f"this is not valid TOML ({reason}): {shown(line.strip(' '))}"
            raise LudographError(f"{problem}. {remedy}.", place=f"{name}:{number}") from None
        try:
            limits.check_written(document.contents)
        except LudographError as error:
            raise document.placed(error) from None
        return document

    def place(self, path: KeyPath) -> str:
        """'race.toml:7' for the value at this path, or for the nearest table round it."""
        line = self.line(path)
        return self.name if line is None else f"{self.name}:{line}"

    def line(self, path: KeyPath) -> int | None:
        lines = _lines(self.text)
        while path and path not in lines:
            path = path[:-1]
        return lines[path] if path else None

    def placed(self, error: LudographError) -> LudographError:
        """The same error, at the line that its keys lead to."""
        return LudographError(error.message, error.path, self.place(error.path))


@lru_cache(1)
def _lines(text: str) -> dict[KeyPath, int]:
    """The line of every key and list item in valid TOML."""
    lines: dict[KeyPath, int] = {}
    breaks = [found.start() for found in re.finditer("\n", text)]
    for entry in (entry for section in sections(text) for entry in section.walk()):
        line = bisect_left(breaks, entry.start) + 1
        for path in (*(entry.path[: at + 1] for at in entry.keys), entry.path):
            lines.setdefault(path, line)
        is_text = not entry.is_header and text[entry.value_start] in "\"'"
        if is_text and (more := text.count("\n", entry.value_start, entry.end)):
            skipped = text[entry.value_start + 3] in "\r\n"  # each line of a long text counts as an item of it
            lines |= {(*entry.path, at): line + at + skipped for at in range(more + 1 - skipped)}
    return lines
