"""The shapes of running text. All text is plain, and a rule that is quoted as written stands in angle quotes."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Step:
    """An item of a list, with the items that are indented under it. Its `lead` comes first, in bold."""

    text: str
    steps: Sequence["Step"] = ()
    lead: str = ""


@dataclass(frozen=True)
class Table:
    heads: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Section:
    """A block that is only text is a paragraph."""

    title: str
    blocks: Sequence["Block"]


Block = str | Step | Table | Section


def as_written(rule: str) -> str:
    return f"\u2039{rule}\u203a"


def lines_of(blocks: Iterable[Block], indent: str = "") -> Iterator[str]:
    """As plain text."""
    for block in blocks:
        match block:
            case Section(title, inner):
                yield indent + title
                yield from lines_of(inner, indent + "  ")
            case Step(text, steps, lead):
                yield indent + " ".join(filter(None, ["\u2022", lead, text]))
                yield from lines_of(steps, indent + "  ")
            case Table(heads, rows):
                yield from (indent + " | ".join(row) for row in (heads, *rows))
            case _:
                yield indent + block
