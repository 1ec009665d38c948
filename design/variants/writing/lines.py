"""The lines of a TOML file, and changes to them that leave its comments and blank lines where they belong."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from typing import NamedTuple

from ludograph.rules.toml_spans import Entry, comments, sections

_COMMENT_LINES = re.compile(r"(?:[ \t]*#.*\n)*")


def as_comment(lines: str) -> str:
    return "".join(f"# {line}".rstrip() + "\n" for line in lines.removesuffix("\n").split("\n"))


class _Splice(NamedTuple):
    start: int
    end: int
    is_section: bool  # at one place, new lines come before new sections
    text: str


class Lines:
    """The text has Unix line ends, and ends in one. All places are in that text, until `result` makes the changes."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.sections = sections(text)
        self.entries = [entry for section in self.sections for entry in (section, *section.parts) if entry.path]
        self._splices: list[_Splice] = []

    def result(self) -> str:
        pieces, done = [], 0
        for start, end, _, text in sorted(self._splices, key=lambda splice: splice[:3]):
            pieces += [self.text[done:start], text]
            done = max(done, end)
        text = "".join([*pieces, self.text[done:]])
        return text if self.text.startswith("\n") else text.lstrip("\n")

    def under(self, *path: str) -> list[Entry]:
        """The headers and lines at or below this path."""
        return [entry for entry in self.entries if entry.path[: len(path)] == path]

    def replace(self, start: int, end: int, text: str) -> None:
        self._splices.append(_Splice(start, end, False, text))

    def add_line(self, at: int, text: str) -> None:
        self.replace(at, at, text)

    def add_section(self, at: int, text: str) -> None:
        self.add_to_section(at, "\n" + text)

    def add_to_section(self, at: int, text: str) -> None:
        """To the one that was last added there."""
        self._splices.append(_Splice(at, at, True, text))

    def set_value(self, entry: Entry, value: str) -> None:
        """A comment keeps its column if it shares that with a neighbour's, and leads a list that is now broken."""
        old, end = self.text[entry.value_start : entry.end], self._end_of(entry) - 1
        tail = self.text[entry.end : end]
        if tail.strip() and "\n" not in old:
            if value.startswith("[\n"):
                value, tail = f"[{tail}{value[1:]}", ""
            elif "\n" not in value and self._is_aligned(entry):
                tail = " " * max(len(tail) - len(tail.lstrip()) + len(old) - len(value), 2) + tail.lstrip()
        self.replace(entry.value_start, end, value + tail)
        self._keep_comments(entry, value + tail)

    def set_lines(self, entry: Entry, lines: Sequence[str]) -> None:
        """In place of its one. Its comment stands above them."""
        self.replace(entry.start, self._end_of(entry) - 1, f"\n{self.indent(entry)}".join(lines))
        self._keep_comments(entry, "")

    def _keep_comments(self, entry: Entry, new: str) -> None:
        left_over = (each for each in comments(self.text[entry.start : self._end_of(entry)]) if each not in new)
        self.add_line(self.start_of(entry), "".join(f"{self.indent(entry)}{comment}\n" for comment in left_over))

    def remove(self, entries: Sequence[Entry]) -> None:
        """The headers and lines of one key. If a comment speaks of them, they become comments themselves."""
        is_spoken_of = self.has_comment(entries) or any(
            self._before_comments(self.start_of(entry)) < self.start_of(entry)
            for entry in entries
            if entries[0].is_header
        )
        for entry in entries:
            start, end = self.start_of(entry), self._end_of(entry)
            if is_spoken_of:
                self.replace(start, end, as_comment(self.text[start:end]))
            else:
                self.replace(self._before_blanks(start) if entry.is_header else start, end, "")

    def cut(self, entries: Sequence[Entry]) -> str:
        """Remove them with the comments that lead them, and give all that, to be added elsewhere."""
        pieces: list[str] = []
        for entry in entries:
            start, end = self._before_comments(self.start_of(entry)), self._end_of(entry)
            pieces.append(("\n" if entry.is_header and pieces else "") + self.text[start:end])
            self.replace(self._before_blanks(start) if entry.is_header else start, end, "")
        return "".join(pieces)

    def has_comment(self, entries: Sequence[Entry]) -> bool:
        return any(comments(self.text[entry.start : self._end_of(entry)]) for entry in entries)

    def indent(self, entry: Entry) -> str:
        return self.text[self.start_of(entry) : entry.start]

    def start_of(self, entry: Entry) -> int:
        return self._line_start(entry.start)

    def before(self, header: Entry) -> int:
        """Where the section before this one ends."""
        return self.after_section(self.sections[self.sections.index(header) - 1])

    def after(self, entry: Entry) -> int:
        """Past its line, and past the indented lines on which its comment goes on."""
        if not entry.path:
            return self._before_comments(self.start_of(entry.parts[0])) if entry.parts else 0
        end = self._end_of(entry)
        more = re.compile(rf"(?:{self.indent(entry)}[ \t]+#.*\n)*").match(self.text, end)
        return more.end() if more and self.has_comment([entry]) else end

    def after_section(self, header: Entry) -> int:
        """Past its last line and the comments right under that, unless those lead the next header."""
        end = self.after(header.parts[-1] if header.parts else header)
        found = _COMMENT_LINES.match(self.text, end)
        assert found
        return end if self.text[found.end() :].lstrip(" \t").startswith("[") else found.end()

    def _end_of(self, entry: Entry) -> int:
        return self.text.index("\n", entry.end) + 1

    def _line_start(self, at: int) -> int:
        return self.text.rfind("\n", 0, at) + 1

    def _before_blanks(self, at: int) -> int:
        while at and not self.text[(above := self._line_start(at - 1)) : at].strip():
            at = above
        return at

    def _before_comments(self, at: int) -> int:
        earlier = bisect_left(self.entries, at, key=lambda entry: entry.start)
        limit = self.after(self.entries[earlier - 1]) if earlier else 0
        while at > limit and self.text[(above := self._line_start(at - 1)) : at].lstrip().startswith("#"):
            at = above
        return at

    def _is_aligned(self, entry: Entry) -> bool:
        start, end = self.start_of(entry), self._end_of(entry)
        column = self.text.index("#", entry.end) - start
        above, below = self.text[self._line_start(max(start - 1, 0)) : start], self.text[end:].partition("\n")[0]
        return any(line[column - 1 : column + 1] == " #" for line in (above, below))
