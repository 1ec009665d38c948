"""A path for each seat over shared squares. An edge's attribute `paths` says who walks it; without one, all do."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from ludograph.boards.board import Board, Node, as_node, new_edge
from ludograph.boards.builders import Parts
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, under
from ludograph.rules.expressions import Scope
from ludograph.rules.schema import read_name

# A square's kind is its role on the `paths` that it lists. One path's start may also be another's goal.
_OTHER_ROLE = {"start": "start_of", "goal": "goal_of"}
_RUN = re.compile(r"(.*?)([0-9]{1,9})\.\.\1([0-9]{1,9})")


def read_paths(written: Sequence[Sequence[Any]], parameters: Scope) -> list[list[Node]]:
    """In a path, "3..7" or "red 1..red 5" stands for a run of squares."""
    runs = (_RUN.fullmatch(str(item)) for items in written for item in items)
    with under("board", "paths"):
        limits.within(
            sum(abs(int(run[3]) - int(run[2])) for run in runs if run), limits.SQUARES, "squares in all paths"
        )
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
            key = "paths" if nodes[name]["kind"] in ("square", kind) else _OTHER_ROLE[kind]
            nodes[name] |= {key: [*nodes[name].get(key, []), number]} | ({"kind": kind} if key == "paths" else {})
        for ends in pairwise(path):
            walkers.setdefault(ends, []).append(number)
    return nodes, [new_edge("track", *ends, paths=numbers) for ends, numbers in walkers.items()]


def path_of(seat: int, players: int, paths: int) -> int:
    """Seats spread evenly, so two players on four paths sit opposite. Both count from 1."""
    return (seat - 1) * paths // players + 1


def seen_from(board: Board, path: int) -> Board:
    """The board as one path has it: all squares, but only its own edges, start and goal."""

    def own(attributes: Any, key: str = "paths") -> bool:
        paths = attributes.get(key, (path,) if key == "paths" else ())
        if not (isinstance(paths, tuple) and all(type(each) is int for each in paths)):
            raise LudographError(f"{key} = {shown(paths)} names no paths; list their numbers, such as [1, 3].")
        return path in paths

    def role(data: Any) -> str:
        return next((kind for kind, key in _OTHER_ROLE.items() if own(data, key)), "square")

    nodes = {node: data if own(data) else {**data, "kind": role(data)} for node, data in board.nodes.items()}
    return Board(nodes, [edge for edge in board.edges if own(edge.attributes)])


def _names(item: object, parameters: Scope) -> Iterator[Node]:
    run = _RUN.fullmatch(item) if isinstance(item, str) else None
    if run is None:
        yield read_name(item, parameters)
        return
    first, last = int(run[2]), int(run[3])
    step = 1 if first <= last else -1
    yield from (as_node(f"{run[1]}{number}") for number in range(first, last + step, step))
