"""Joining the changes that the studio and an editor have made to one text."""

import re
import tomllib
from collections.abc import Sequence
from contextlib import suppress
from difflib import SequenceMatcher
from functools import lru_cache
from typing import NamedTuple

from ludograph.design.studio.draft import Draft
from ludograph.design.studio.edit_lists import beyond
from ludograph.rules.edits.syntax import parse

_HEADER = re.compile(r"\s*\[+[^,=\]]+\]+\s*(#|$)")


class Change(NamedTuple):
    """The lines from `start` up to `end` give way to others."""

    start: int
    end: int
    lines: tuple[str, ...]

    @property
    def opens_table(self) -> bool:
        return any(map(_HEADER.match, self.lines))

    @property
    def adds_to_table(self) -> bool:
        """Whether it has keys that belong to the table above it."""
        first = next((line for line in self.lines if line.strip()[:1] not in ("", "#")), None)
        return first is not None and not _HEADER.match(first)

    def clashes(self, other: "Change") -> bool:
        if self.start == self.end == other.start == other.end:  # both are kept, unless keys would stray to a new table
            return all(each.opens_table and each.adds_to_table for each in (self, other))
        first, second = sorted([self, other])
        takes_keys = first.end == second.start and first.opens_table and second.adds_to_table
        return takes_keys or (self.start < other.end and other.start < self.end)


@lru_cache(maxsize=64)  # most steps of a history have one text
def merged(ancestor: str, winner: str, other: str) -> tuple[str, bool]:
    """The text with the changes of both, and whether those of `other` that clash had to be left out."""
    kept = _changes(ancestor, winner)
    own = [change for change in _changes(ancestor, other) if change not in kept]
    fitting = [change for change in own if not any(map(change.clashes, kept))]
    lines = ancestor.split("\n")
    ordered = sorted(
        [*kept, *fitting], key=lambda each: (each.start, each.end, each.opens_table, not each.adds_to_table)
    )
    for start, end, new in reversed(ordered):
        lines[start:end] = new
    return "\n".join(lines), len(fitting) < len(own)


def nearest(versions: Sequence[str], text: str) -> str:
    """The version that the text was most likely made from. Of equals it is the last."""

    def distance(version: str) -> int:
        return sum(end - start + len(lines) for start, end, lines in _changes(version, text))

    return min(reversed(versions), key=distance)


def with_origin_followed(draft: Draft, ancestor: str, text: str) -> Draft:
    """The draft's edits gain and lose what the variant that they came from has gained and lost."""
    old, new = (_edits_of(each, draft.origin) for each in (ancestor, text))
    if old is None or new is None:
        return draft
    gone, gained = beyond(old, new), beyond(new, old)
    kept = beyond(draft.edits, gone)
    inherited = [edit for edit in new if edit in kept or edit in gained]
    return draft._replace(edits=(*inherited, *beyond(kept, inherited))) if gone or gained else draft


def _changes(old: str, new: str) -> list[Change]:
    lines = new.split("\n")
    steps = SequenceMatcher(None, old.split("\n"), lines, autojunk=False).get_opcodes() if old != new else []
    return [Change(start, end, tuple(lines[first:last])) for tag, start, end, first, last in steps if tag != "equal"]


@lru_cache(maxsize=8)
def _edits_of(text: str, variant: str) -> list[str] | None:
    with suppress(LookupError, TypeError, ValueError, RecursionError):  # an editor may have saved anything
        return [str(parse(edit)) for edit in tomllib.loads(text)["variants"][variant]["edits"]]
    return None
