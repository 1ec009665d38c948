"""A TOML file brought in step with new contents, line by line. All other lines stay as they are.

tomlkit will not do for this: it adds a key only at the end of a table, below the comments that lead the next one.
"""

import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from difflib import SequenceMatcher
from typing import Any, NamedTuple

from ludograph.boards.support.errors import KeyPath
from ludograph.boards.support.files import with_line_ends_of
from ludograph.design.variants.writing.lines import Lines
from ludograph.design.variants.writing.style import Style, dotted, fits, has_header, in_usual_order
from ludograph.design.variants.writing.values import Values, is_same, old_items, old_keys
from ludograph.rules.toml_spans import Entry
from ludograph.rules.toml_text import key_text


def with_contents(text: str, new: Mapping[str, Any]) -> str:
    written = text.replace("\r\n", "\n")
    written += "" if written.endswith("\n") or not written else "\n"
    if is_same(old := tomllib.loads(written), new):
        return text
    step = _Step(written)
    step.table((), (), old, new)
    written = step.lines.result()
    if step.is_out_of_order:  # what has changed is moved once it has its new text
        step = _Step(written)
        step.table((), (), tomllib.loads(written), new, moves=True)
        written = step.lines.result()
    return with_line_ends_of(text, written)


class _Table(NamedTuple):
    """A table that is written as lines, or a list of such tables."""

    path: KeyPath  # in the old text
    new_path: KeyPath
    sources: dict[Any, Any]  # the old key of each new one that has one


class _Step:
    def __init__(self, text: str) -> None:
        self.lines = Lines(text)
        self.is_out_of_order = False
        self._under: defaultdict[KeyPath, list[Entry]] = defaultdict(list)  # the headers and lines at or below a path
        self._section_of: dict[Entry, Entry] = {}
        for section in self.lines.sections:
            for entry in (section, *section.parts):
                self._section_of[entry] = section
                for length in range(len(entry.path) + 1):
                    self._under[entry.path[:length]].append(entry)
        self.style = Style(_braced(self.lines), has_long_lines=any(map(self._is_a_long_table, self.lines.entries)))
        self._values = Values(text, self.style)

    def table(self, path: KeyPath, new_path: KeyPath, old: Any, new: Any, *, moves: bool = False) -> None:
        if isinstance(old, list):
            sources: dict[Any, Any] = old_items(old, new)
            old, new = dict(enumerate(old)), dict(enumerate(new))
        else:
            new = in_usual_order(path, old, new)
            sources = old_keys(old, new)
        sources = {key: source for key, source in sources.items() if self._can_hold((*path, source), new[key])}
        moved = self._moved(path, old, sources)
        self.is_out_of_order |= bool(moved)
        carried = {key: self.lines.cut(self._under[*path, sources.pop(key)]) for key in moved if moves}
        kept = {*sources.values(), *carried}
        for key in (key for key in old if key not in kept):
            self.lines.remove(self._under[*path, key])
        table = _Table(path, new_path, sources)
        if self._needs_a_header(table, new, carried):
            self.lines.add_section(self.lines.before(self._under[path][0]), f"[{dotted(new_path)}]\n")
        elif self._has_a_bare_header(table, new):
            self.lines.remove([self._under[path][0]])
        earlier: list[Entry] = []  # the last line or header of each key so far
        for key, value in new.items():
            if key in sources:
                self._keep(table, key, old[sources[key]], value, moves=moves)
                earlier.append(self._under[*path, sources[key]][-1])
            elif key in carried:
                self._add(table, earlier, carried[key], as_section=self._is_section((*path, key)))
            elif self._takes_a_header(table, new, key):
                self._add(table, earlier, "\n".join(self._sections((*new_path, key), value)), as_section=True)
            else:
                self._add(table, earlier, self._line(table, key, value), as_section=False)

    def _can_hold(self, path: KeyPath, value: Any) -> bool:
        """Whether what is written for this path can be changed to say the new value."""
        entries = self._under[path]
        if entries[0].path == path and not entries[0].is_header:
            return True
        if any(isinstance(key, int) for key in entries[0].path[len(path) :][:1]):
            return isinstance(value, list) and bool(value) and all(isinstance(item, Mapping) for item in value)
        return isinstance(value, Mapping) and (bool(value) or any(entry.path == path for entry in entries))

    def _moved(self, path: KeyPath, old: Mapping[Any, Any], sources: Mapping[Any, Any]) -> list[Any]:
        """The fewest keys to move. A line cannot follow a section, so each sort is put in order by itself."""
        moved = []
        for are_sections in (False, True):
            wanted = [key for key, source in sources.items() if self._is_section((*path, source)) == are_sections]
            rank = {source: at for at, source in enumerate(old)}
            now = sorted(wanted, key=lambda key: rank[sources[key]])
            if now != wanted:
                blocks = SequenceMatcher(None, now, wanted, autojunk=False).get_matching_blocks()
                staying = {key for start, _, size in blocks for key in now[start : start + size]}
                moved += [key for key in wanted if key not in staying]
        return moved

    def _keep(self, table: _Table, key: Any, old: Any, new: Any, *, moves: bool) -> None:
        path = (*table.path, table.sources[key])
        entries = self._under[path]
        if isinstance(key, str) and key != path[-1]:
            for span in filter(None, (entry.keys.get(len(table.path)) for entry in entries)):
                self.lines.replace(*span, key_text(key))
        if is_same(old, new):
            return
        if entries[0].path == path and not entries[0].is_header:
            self._set(entries[0], (*table.new_path, key), old, new)
        else:
            self.table(path, (*table.new_path, key), old, new, moves=moves)

    def _set(self, entry: Entry, path: KeyPath, old: Any, new: Any) -> None:
        value = self._values.changed(entry, old, new)
        is_too_long = not (fits(self.lines.text[entry.start : entry.value_start] + value) or self.style.has_long_lines)
        if is_too_long and isinstance(new, Mapping):
            lines = self.style.lines(path[len(self._section_of[entry].path) :], new, apart=True)
            self.lines.set_lines(entry, lines)
        else:
            self.lines.set_value(entry, value)

    def _is_a_long_table(self, entry: Entry) -> bool:
        source = self.lines.text[entry.start : entry.end]
        return not entry.is_header and source.endswith("}") and not fits(source)

    def _is_section(self, path: KeyPath) -> bool:
        return self._under[path][0].is_header

    def _home(self, path: KeyPath) -> Entry | None:
        """The section that holds this table's lines: its own, or one in which dotted keys lead to it."""
        sections = (self._section_of[entry] for entry in self._under[path])
        return next((section for section in sections if len(section.path) <= len(path)), None)

    def _needs_a_header(self, table: _Table, new: Mapping[Any, Any], carried: Mapping[Any, str]) -> bool:
        """As [decks.luck] does for its first key, where there was only [decks.luck.cards]."""
        added = (key for key in new if key not in table.sources and key not in carried)
        return not self._home(table.path) and not all(self._takes_a_header(table, new, key) for key in added)

    def _has_a_bare_header(self, table: _Table, new: Mapping[Any, Any]) -> bool:
        """The other way round: its last line goes, and the sections below it say that it is there."""
        header = self._under[table.path][0]
        if header.path != table.path or not table.path or not header.parts or self.lines.has_comment([header]):
            return False
        are_sections = (key in table.sources and self._is_section((*table.path, table.sources[key])) for key in new)
        return bool(new) and isinstance(table.path[-1], str) and all(are_sections)

    def _takes_a_header(self, table: _Table, new: Mapping[Any, Any], key: Any) -> bool:
        """A new table is written as the nearest one beside it is."""
        if not isinstance(new[key], Mapping):
            return False
        if isinstance(key, int) or not table.path:
            return True
        keys = list(new)
        at = keys.index(key)
        for other in (*reversed(keys[:at]), *keys[at:]):
            if other in table.sources and isinstance(new[other], Mapping):
                return self._is_section((*table.path, table.sources[other]))
        home = self._home(table.path)
        return has_header((*table.new_path, key), new[key]) and (home is None or home.path == table.path)

    def _line(self, table: _Table, key: str, value: Any) -> str:
        home = self._home(table.path)
        keys = (*table.new_path[len(home.path) :], key) if home else (key,)
        lines = [entry for entry in self._under[table.path] if self._section_of[entry] is home and entry is not home]
        indent = self.lines.indent(lines[0]) if lines else ""
        # Where a file has 7.label = "Bog" and the like, so has the new table.
        apart = bool(lines) and all(len(entry.path) > len(table.path) + 1 for entry in lines)
        return "".join(f"{indent}{line}\n" for line in self.style.lines(keys, value, apart=apart))

    def _sections(self, path: KeyPath, table: Mapping[str, Any]) -> Iterator[str]:
        tables = [key for key, value in table.items() if isinstance(value, Mapping)]
        inner = [key for key in tables if has_header((*path, key), table[key])]
        inner = tables[tables.index(inner[0]) :] if inner else []  # lines come first, and the order must hold
        lines = [f"{line}\n" for key in table if key not in inner for line in self.style.lines((key,), table[key])]
        if isinstance(path[-1], int):
            yield "".join([f"[[{dotted(path)}]]\n", *lines])
        elif lines or not inner:
            yield "".join([f"[{dotted(path)}]\n", *lines])
        for key in inner:
            yield from self._sections((*path, key), table[key])

    def _add(self, table: _Table, earlier: Sequence[Entry], text: str, *, as_section: bool) -> None:
        """After the keys that come before it."""
        home = self._home(table.path)
        first = self._under[table.path][0]
        if as_section:
            sections = [self._section_of[entry] for entry in earlier] + ([home] if home else [])
            last = max(sections, key=lambda section: section.start, default=None)
            self.lines.add_section(self.lines.after_section(last) if last else self.lines.before(first), text)
        elif home:
            lines = [entry for entry in earlier if self._section_of[entry] is home and entry is not home]
            if lines:
                self.lines.add_line(self.lines.after(max(lines, key=lambda entry: entry.start)), text)
            elif home.path == table.path:
                self.lines.add_line(self.lines.after(home), text)
            else:
                self.lines.add_line(self.lines.start_of(first), text)
        else:
            self.lines.add_to_section(self.lines.before(first), text)


def _braced(lines: Lines) -> set[str | int]:
    """The keys that the file gives a table of one key in braces, inside other braces, and never with a dot."""
    braced, with_a_dot = set(), set()
    for line in (line for section in lines.sections for line in section.parts):
        for entry in line.walk():
            with_a_dot |= {entry.path[at] for at in list(entry.keys)[:-1]}
            if entry is not line and len(entry.parts) == 1 and lines.text[entry.value_start] == "{":
                braced.add(entry.path[-1])
    return braced - with_a_dot
