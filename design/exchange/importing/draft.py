"""A board as it was read, before it is written as a game file."""

from typing import Any, NamedTuple

from ludograph.boards.board import Edge, Node


class Draft(NamedTuple):
    kind: str  # of game
    nodes: dict[Node, dict[str, Any]]  # a map has one for each site, whatever its layers
    edges: list[Edge]
    edits: tuple[str, ...] = ()  # for what the tables of a game file cannot say
