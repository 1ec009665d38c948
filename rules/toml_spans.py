"""Where each key and value stands in the text of valid TOML. Neither tomllib nor tomlkit says."""

from __future__ import annotations

import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from ludograph.boards.support.errors import KeyPath

_TOKEN = re.compile(
    r'''"""(?:[^"\\]++|\\.|"(?!""))*+"{3,5}|\'\'\'.*?'{3,5}|"(?:[^"\\]++|\\.)*+"|'[^']*'|#[^\n]*|[\[\]{}=,.\n]|[^\s\[\]{}=,.#]+''',
    re.DOTALL,
)


@dataclass(slots=True, eq=False)
class Entry:
    """A header, a key with its value, or an item of a list. Places are offsets into the text."""

    path: KeyPath
    start: int
    value_start: int = 0
    end: int = 0
    keys: dict[int, tuple[int, int]] = field(default_factory=dict)  # where it spells out a key, by index in `path`
    parts: list[Entry] = field(default_factory=list)  # what stands under the header, or inside the value's brackets
    is_header: bool = False

    def walk(self) -> Iterator[Entry]:
        waiting = [self]
        while waiting:
            yield (entry := waiting.pop())
            waiting += reversed(entry.parts)


def sections(text: str) -> list[Entry]:
    """The headers in order. The first is an empty one, for the keys at the top."""
    return _Reader(text).sections()


def comments(text: str) -> list[str]:
    return [token.rstrip() for token in _TOKEN.findall(text) if token.startswith("#")]


class _Reader:
    def __init__(self, text: str) -> None:
        self._tokens = (token for token in _TOKEN.finditer(text) if text[token.start()] != "#")
        self._lengths: Counter[KeyPath] = Counter()  # of each list of tables so far
        self.token, self.start, self.end, self.last_end = "", 0, 0, 0
        self._next()

    def sections(self) -> list[Entry]:
        found = [Entry((), 0, is_header=True)]
        while self._skip("\n"):
            if self.token == "[":
                found.append(self._header())
            else:
                found[-1].parts.append(self._value(self._keys(Entry(found[-1].path, self.start))))
        return found

    def _header(self) -> Entry:
        header = Entry((), self.start, is_header=True)
        self._skip("[")
        is_item = self.last_end - header.start == 2
        self._keys(header)
        if is_item:
            self._lengths[header.path] += 1
            header.path = (*header.path, self._lengths[header.path] - 1)
        self._skip("]")
        header.end = self.last_end
        return header

    def _keys(self, entry: Entry) -> Entry:
        """It also takes the = or ] after them."""
        while True:
            if entry.is_header and entry.path in self._lengths:
                entry.path = (*entry.path, self._lengths[entry.path] - 1)
            key = next(iter(tomllib.loads(f"{self.token} = 0"))) if self.token[0] in "\"'" else self.token
            entry.keys[len(entry.path)] = (self.start, self.end)
            entry.path = (*entry.path, key)
            self._next()
            if self._next() != ".":
                return entry

    def _value(self, entry: Entry) -> Entry:
        entry.value_start = self.start
        opening = self._next()
        if opening in ("[", "{"):
            while self._skip(",", "\n") not in ("]", "}"):
                if opening == "[":
                    part = Entry((*entry.path, len(entry.parts)), self.start)
                else:
                    part = self._keys(Entry(entry.path, self.start))
                entry.parts.append(self._value(part))
            self._next()
        while self.token not in (",", "]", "}", "\n", ""):  # the rest of a number or a date
            self._next()
        entry.end = self.last_end
        return entry

    def _skip(self, *tokens: str) -> str:
        while self.token in tokens:
            self._next()
        return self.token

    def _next(self) -> str:
        """The token that is passed. At the end of the text, the present one is empty."""
        passed, self.last_end = self.token, self.end
        found = next(self._tokens, None)
        self.token, self.start, self.end = (found[0], *found.span()) if found else ("", self.end, self.end)
        return passed
