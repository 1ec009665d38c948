"""Boards of the usual shapes."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import pairwise, product
from typing import Any

from ludograph.boards.board import Board, Edge, Node, new_edge
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError

__all__ = ["grid", "hexes", "layered", "ring", "track"]

Parts = tuple[dict[Node, dict[str, Any]], list[Edge]]


def track(squares: int) -> Board:
    """Squares 0 (the start) to `squares` (the goal), joined by track edges."""
    return Board(*path_parts(range(limits.within(squares, limits.SQUARES, "squares") + 1), closed=False))


def ring(squares: int) -> Board:
    """Squares 0 (the start) to `squares` - 1 in a loop with no goal."""
    return Board(*path_parts(range(limits.within(squares, limits.SQUARES, "squares")), closed=True))


def grid(columns: int, rows: int) -> Board:
    """Sites named "column,row", with bridges to their four neighbours."""
    return _lattice(columns, rows, [(1, 0), (0, 1)], shear=0, row_height=1)


def hexes(columns: int, rows: int) -> Board:
    """A rhombus of sites named "column,row", with bridges to their six neighbours."""
    return _lattice(columns, rows, [(1, 0), (0, 1), (-1, 1)], shear=0.5, row_height=3**0.5 / 2)


def layered(board: Board, layers: int, separator: str = ":") -> Board:
    """Copies of a board. Layer 0 keeps its names and the start; square 5 of layer 1 is "5:1".

    Every node gets the attributes `site` and `layer`.
    """
    if layers < 1:
        raise LudographError(f"a board cannot have {layers} layers; use 1 or more.")
    limits.within(layers * len(board.nodes), limits.SQUARES, "squares")

    copy = partial(copy_name, separator=separator)
    nodes: dict[Node, dict[str, Any]] = {}
    for layer, (node, attributes) in product(range(layers), board.nodes.items()):
        if copy(node, layer) in nodes:
            raise LudographError(f"the board already has a square {copy(node, layer)}; layer it only once.")
        kind = "square" if layer and attributes["kind"] == "start" else attributes["kind"]
        nodes[copy(node, layer)] = {**attributes, "kind": kind, "site": node, "layer": layer}
    edges = (
        edge._replace(source=copy(edge.source, layer), target=copy(edge.target, layer))
        for layer, edge in product(range(layers), board.edges)
    )
    return Board(nodes, edges)


def copy_name(node: Node, layer: int, separator: str = ":") -> Node:
    return f"{node}{separator}{layer}" if layer else node


def path_parts(names: Sequence[Node], *, closed: bool) -> Parts:
    """The nodes and edges of a track or a ring, for callers that add more before making the board."""
    if len(names) < 2:
        raise LudographError("a board needs a start and at least one more square; add squares.")
    nodes: dict[Node, dict[str, Any]] = {}
    for name in names:
        if name in nodes:
            raise LudographError(f"two squares are named {name}; give each its own name, and repeat a label instead.")
        nodes[name] = {"kind": "square"}
    nodes[names[0]]["kind"] = "start"
    if not closed:
        nodes[names[-1]]["kind"] = "goal"
    attributes = {"kind": "track"}
    return nodes, [Edge(*ends, attributes) for ends in pairwise([*names, names[0]] if closed else names)]


def _lattice(columns: int, rows: int, offsets: Iterable[tuple[int, int]], shear: float, row_height: float) -> Board:
    if min(columns, rows) < 1:
        raise LudographError(f"a board cannot be {columns} by {rows}; use 1 or more each way.")
    limits.within(columns * rows, limits.SQUARES, "sites")
    names = {(x, y): f"{x},{y}" for y in range(rows) for x in range(columns)}
    return Board(
        {name: {"kind": "site", "pos": (x + shear * y, row_height * y)} for (x, y), name in names.items()},
        (
            new_edge("bridge", name, names[x + dx, y + dy])
            for ((x, y), name), (dx, dy) in product(names.items(), offsets)
            if (x + dx, y + dy) in names
        ),
    )
