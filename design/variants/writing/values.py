"""A value's new text, made from its old one so that all that stays the same is spelled as it was."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import pairwise
from typing import Any

from ludograph.boards.support.errors import KeyPath, LudographError, shown
from ludograph.design.variants.writing.style import INDENT, Style, broken, dotted, filled, fits, quoted
from ludograph.rules.toml_spans import Entry
from ludograph.rules.toml_text import inline


def is_same(old: object, new: object) -> bool:
    """Unlike ==, it tells 1 from true, and heeds the order of keys."""
    return repr(old) == repr(new)


def as_written(value: object) -> Any:
    """As a file gives it back: a tuple is a list, and a fraction is a decimal or a text."""
    try:
        return tomllib.loads(f"it = {inline(value)}")["it"]
    except (TypeError, ValueError):
        raise LudographError(f"a game file cannot hold {shown(value)}; use text, numbers, lists and tables.") from None


def old_keys(old: Mapping[Any, Any], new: Mapping[Any, Any]) -> dict[Any, Any]:
    """For each key of `new` that goes on from one of `old`: itself, or the one whose place and value it has taken."""

    def places(table: Mapping[Any, Any], other: Mapping[Any, Any]) -> Iterator[tuple[Any, tuple[Any, str]]]:
        after = None
        for key, value in table.items():
            if key in other:
                after = key
            else:
                yield key, (after, repr(value))

    gone: dict[tuple[Any, str], list[Any]] = {}
    for key, place in places(old, new):
        gone.setdefault(place, []).append(key)
    renamed = {key: gone[place].pop(0) for key, place in places(new, old) if gone.get(place)}
    return {key: renamed.get(key, key) for key in new if key in old or key in renamed}


def old_items(old: Sequence[Any], new: Sequence[Any]) -> dict[int, int]:
    """For each item of `new` that goes on from one of `old`, unchanged or changed a little: that one's index."""
    before, after = [*map(repr, old)], [*map(repr, new)]
    found: dict[int, int] = {}
    for tag, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        if tag == "equal" or end - start == new_end - new_start > 20:
            found |= zip(range(new_start, new_end), range(start, end), strict=True)
            continue
        for at in range(new_start, new_end):
            near = [index for index in range(start, min(end, start + 20)) if before[index] not in after]
            alike = {index: SequenceMatcher(None, before[index], after[at]).ratio() for index in near}
            best = max(alike, key=alike.__getitem__, default=None)
            if best is not None and after[at] not in before and alike[best] >= 0.6:
                found[at], start = best, best + 1
    return found


@dataclass
class _Row:
    """A line of a list. The first begins after its opening bracket, and the last ends before its closing one."""

    lead: str
    items: list[str] = field(default_factory=list)
    tail: str = ""  # after the last item and its comma: spaces and a comment
    source: str | None = None  # while nothing in it has changed


class Values:
    def __init__(self, text: str, style: Style) -> None:
        self.text, self.style = text, style

    def changed(self, entry: Entry, old: Any, new: Any) -> str:
        source = self.text[entry.value_start : entry.end]
        if is_same(old, new):
            return source
        if isinstance(old, Mapping) and isinstance(new, Mapping) and old and new:
            padding = " " if source[1] == " " else ""
            return f"{{{padding}{', '.join(self._pairs(entry, entry.path, (), old, new))}{padding}}}"
        if isinstance(old, list) and isinstance(new, list) and (old or "\n" in source):
            return self._list(entry, old, new)
        if isinstance(old, str) and isinstance(new, str):
            return quoted(new, single=source[0] == "'")
        return self.style.value(new, self._column(entry), one_a_line=entry.path[-1] == "edits")

    def _pairs(
        self, table: Entry, path: KeyPath, keys: KeyPath, old: Mapping[str, Any], new: Mapping[str, Any]
    ) -> Iterator[str]:
        """What stands between the braces for the table at `path`, to which the dotted `keys` lead."""
        sources = old_keys(old, new)
        for key, value in new.items():
            source = sources.get(key)
            parts = [part for part in table.parts if part.path[: len(path) + 1] == (*path, source)]
            if parts and len(parts[0].path) == len(path) + 1:
                is_renamed = parts[0].path[len(table.path) :] != (*keys, key)
                named = f"{dotted((*keys, key))} = " if is_renamed else self.text[parts[0].start : parts[0].value_start]
                yield named + self.changed(parts[0], old[sources[key]], value)
            elif parts and isinstance(value, Mapping) and value:
                yield from self._pairs(table, (*path, sources[key]), (*keys, key), old[sources[key]], value)
            else:
                yield self.style.pair((*keys, key), value)

    def _list(self, entry: Entry, old: list[Any], new: list[Any]) -> str:
        sources = old_items(old, new)
        texts = [
            self.changed(entry.parts[sources[at]], old[sources[at]], item) if at in sources else self.style.short(item)
            for at, item in enumerate(new)
        ]
        if re.search(r"\d,\d", source := self.text[entry.value_start : entry.end]) and ", " not in source:
            texts = [re.sub(", ", ",", text) if re.fullmatch(r"[-\d., \[\]]*", text) else text for text in texts]
        bounds = [entry.value_start + 1, *(at for part in entry.parts for at in (part.start, part.end)), entry.end - 1]
        gaps = [self.text[start:end] for start, end in zip(bounds[::2], bounds[1::2], strict=True)]
        separator = next((gap for gap in gaps[1:-1] if "\n" not in gap), ", ")
        if any("\n" in gap for gap in gaps):
            return self._rows(entry, gaps, separator, texts, sources)
        line = f"[{gaps[0]}{separator.join(texts)}{gaps[-1]}]" if texts else "[]"
        one_a_line = entry.path[-1] == "edits" and len(old) == 1 < len(new)
        was_long = not fits(" " * self._column(entry) + self.text[entry.value_start : entry.end])
        stays = was_long or not entry.keys or fits(" " * self._column(entry) + line)
        return line if stays and not one_a_line else broken(texts, one_a_line=entry.path[-1] == "edits")

    def _rows(self, entry: Entry, gaps: list[str], separator: str, texts: list[str], sources: dict[int, int]) -> str:
        """A list of several lines, in which only the lines with a change are written again."""
        rows, row_of = self._read_rows(entry, gaps)
        indent = next((row.lead for row in rows[1:] if row.items), INDENT)
        shares = any(len(row.items) > 1 for row in rows)
        new, below = _shared_out(
            rows, texts, [row_of[sources[at]] if at in sources else None for at in range(len(texts))]
        )
        written: list[_Row] = []
        for old_row, items, more in zip(rows, new, below, strict=True):
            is_edge = old_row is rows[0] or old_row is rows[-1]
            if items == old_row.items:
                written.append(old_row)
            elif not items and old_row.tail.strip() and old_row is not rows[0]:
                gone = " ".join(f"{separator.join(old_row.items)},".split("\n"))
                written.append(_Row(old_row.lead, [], f"# {gone}{old_row.tail}"))
            elif items or is_edge:
                first, *rest = filled(items, len(old_row.lead)) if shares else [items]
                written += [_Row(old_row.lead, first, old_row.tail), *(_Row(indent, each) for each in rest)]
            together = shares and not any(text.startswith("{") for text in more)
            lines = filled(more, len(indent)) if more and together else [[text] for text in more]
            written += [_Row(indent, each) for each in lines]
        last = next((each for each in reversed(written) if each.items), None)
        ends_open = bool(entry.parts) and "," not in _uncommented(gaps[-1])
        return "[" + "\n".join(_line(each, separator, comma=not (ends_open and each is last)) for each in written) + "]"

    def _read_rows(self, entry: Entry, gaps: list[str]) -> tuple[list[_Row], list[int]]:
        """The rows, and the row of each item."""
        rows: list[_Row] = []
        row_of: list[int] = []
        starts = [entry.value_start + 1]
        for gap, before, part in zip(gaps, [None, *entry.parts], [*entry.parts, None], strict=True):
            at = before.end if before else starts[0]
            starts += [at + found.end() for found in re.finditer("\n", gap)]
            first, *lines = (re.sub(r"^(\s*),", r"\1", line) for line in gap.split("\n"))
            if not before:
                rows.append(_Row(""))
            if lines or not part:
                rows[-1].tail = first
            rows += [_Row("", [], line) for line in lines]
            if part:
                if lines:
                    rows[-1] = _Row(lines[-1])
                rows[-1].items.append(self.text[part.start : part.end])
                row_of.append(len(rows) - 1)
        has_leading_commas = any(re.search(r"\n\s*,", gap) for gap in gaps)
        for row, (start, end) in zip(rows, pairwise([*starts, entry.end]), strict=True):
            row.source = None if has_leading_commas else self.text[start : end - 1]
        return rows, row_of

    def _column(self, entry: Entry) -> int:
        return entry.value_start - self.text.rfind("\n", 0, entry.value_start) - 1


def _shared_out(
    rows: list[_Row], texts: list[str], was_in: list[int | None]
) -> tuple[list[list[str]], list[list[str]]]:
    """For each row, the items in it, and the new ones that get lines of their own below it."""
    inside: list[list[str]] = [[] for _ in rows]
    below: list[list[str]] = [[] for _ in rows]
    shares = any(len(row.items) > 1 for row in rows)

    def may_join(text: str, row: int) -> bool:
        """A table does not join a line of shorter items."""
        beside = rows[row].items
        return shares and bool(beside) and not below[row] and (beside[-1][0] == "{" or text[0] != "{")

    row = 0 if any(each.items for each in rows) else len(rows) - 2  # in a list of comments alone, items follow them
    for at, text in enumerate(texts):
        following = next((was_in[later] for later in range(at, len(texts)) if was_in[later] is not None), None)
        if following is not None and (was_in[at] is not None or (not rows[row].items and may_join(text, following))):
            row = following
        (inside if row == following or may_join(text, row) else below)[row].append(text)
    return inside, below


def _uncommented(gap: str) -> str:
    return re.sub("#.*", "", gap)


def _line(row: _Row, separator: str, *, comma: bool) -> str:
    if row.source is not None:
        has_comma = row.source.removesuffix(row.tail.lstrip()).rstrip().endswith(",")
        if not row.items or has_comma == comma:
            return row.source
    return row.lead + separator.join(row.items) + ("," if comma and row.items else "") + row.tail
