"""A path for each seat over shared squares. An edge's attribute `paths` says who walks it; without one, all do."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ludograph.boards import limits
from ludograph.boards.board import Board, Node, as_node, new_edge
from ludograph.boards.builders import Parts
from ludograph.boards.errors import LudographError, shown, under
from ludograph.rules.expressions import Scope
from ludograph.rules.schema import read_name

_RUN = re.compile(r"(.*?)([0-9]{1,9})\.\.\1([0-9]{1,9})")


def read_paths(written: Sequence[Sequence[Any]], parameters: Scope) -> list[list[Node]]:
    """In a path, "3..7" or "red 1..red 5" stands for a run of squares."""
    paths = []
    for number, items in enumerate(written):
        with under("board", "paths", number):
            paths.append(path := [name for item in items for name in _names(item, parameters)])
            if len(path) < 2 or len(set(path)) < len(path):
                raise LudographError(f"path {number + 1} is too short or has a square twice; list each square once.")
    return paths


def shared_parts(paths: Sequence[Sequence[Node]]) -> Parts:
    nodes: dict[Node, dict[str, Any]] = {name: {"kind": "square"} for path in paths for name in path}
    walkers: dict[tuple[Node, Node], list[int]] = {}
    for number, path in enumerate(paths, 1):
        for name, kind in ((path[0], "start"), (path[-1], "goal")):
            nodes[name] |= {"kind": kind, "paths": [*nodes[name].get("paths", []), number]}
        for ends in pairwise(path):
            walkers.setdefault(ends, []).append(number)
    return nodes, [new_edge("track", *ends, paths=numbers) for ends, numbers in walkers.items()]


def path_of(seat: int, players: int, paths: int) -> int:
    """Seats spread evenly, so two players on four paths sit opposite. Both count from 1."""
    return (seat - 1) * paths // players + 1


def seen_from(board: Board, path: int) -> Board:
    """The board as one path has it: all squares, but only its own edges, start and goal."""

    def own(attributes: Any) -> bool:
        paths = attributes.get("paths", (path,))
        if not (isinstance(paths, tuple) and all(type(each) is int for each in paths)):
            raise LudographError(f"paths = {shown(paths)} names no paths; list their numbers, such as [1, 3].")
        return path in paths

    nodes = {node: data if own(data) else {**data, "kind": "square"} for node, data in board.nodes.items()}
    return Board(nodes, [edge for edge in board.edges if own(edge.attributes)])


def _names(item: object, parameters: Scope) -> Iterator[Node]:
    run = _RUN.fullmatch(item) if isinstance(item, str) else None
    if run is None:
        yield read_name(item, parameters)
        return
    first, last = int(run[2]), int(run[3])
    limits.within(abs(last - first), limits.SQUARES, "squares")
    step = 1 if first <= last else -1
    yield from (as_node(f"{run[1]}{number}") for number in range(first, last + step, step))
