"""What reading a file gives: a draft of its board, and notes on how it was read."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from ludograph.boards.board import Edge, Node
from ludograph.boards.support.errors import listing


@dataclass
class Draft:
    kind: str  # of game
    nodes: dict[Node, dict[str, Any]]  # a map has one for each site, whatever its layers
    edges: list[Edge]
    edits: tuple[str, ...] = ()  # for what the tables of a game file cannot say


class Remarks(defaultdict[str, dict[str, None]]):
    """Words that end in a colon gather all the things that are said with them, and are dropped if there are none."""

    def __call__(self, words: str, *things: object) -> None:
        self[words].update(dict.fromkeys(map(str, things)))

    def sentences(self) -> tuple[str, ...]:
        said = ((words, things) for words, things in self.items() if things or not words.endswith(":"))
        return tuple(f"{words} {listing(things, 12)}." if things else words for words, things in said)


class Notes:
    def __init__(self) -> None:
        self.summary, self.understand, self.leave_out = list[str](), Remarks(dict), Remarks(dict)

    def sentences(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """What was understood, and what was left out."""
        return (*self.summary, *self.understand.sentences()), self.leave_out.sentences()
