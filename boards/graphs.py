"""The way in for a user's own networkx graph. The way out is `board.graph`."""

from __future__ import annotations

from typing import Any

import networkx as nx
import numpy as np

from ludograph.boards.board import Board, Node, as_node, edges_of
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown


def node_name(label: object) -> Node:
    """Names are whole numbers or text; the grid node (2, 3) becomes "2,3"."""
    if isinstance(label, int | np.integer) and not isinstance(label, bool):
        label = int(label)  # as which an enum prints its number
    return as_node(",".join(map(str, label)) if isinstance(label, tuple) else str(label))


def as_board(graph: Board | nx.Graph[Any]) -> Board:
    """A board from any networkx graph, with its attributes and parallel edges.

    Where no kind is given, a directed graph has squares and track edges, and an undirected one has sites and bridges.
    """
    if isinstance(graph, Board):
        return graph
    arcs = as_arcs(graph)
    node_kind, edge_kind = ("square", "track") if graph.is_directed() else ("site", "bridge")
    for *_, data in arcs.edges(data=True):
        data.setdefault("kind", edge_kind)
    return Board({node: {"kind": node_kind, **data} for node, data in arcs.nodes.items()}, edges_of(arcs))


def as_arcs(graph: nx.Graph[Any]) -> nx.MultiDiGraph[Node]:
    """A copy with a board's names and Python's own values. An undirected edge is two opposite arcs with one key."""
    if not isinstance(graph, nx.Graph):
        raise LudographError(f"expected a board or a networkx graph, not {type(graph).__name__}; a game has .board.")
    labels: dict[Node, object] = {}
    for label in graph:
        if (name := node_name(label)) == "":
            raise LudographError(f"the node {label!r} has an empty name; rename it with nx.relabel_nodes.")
        if name in labels:
            both = f"{shown(labels[name])} and {shown(label)}"
            raise LudographError(f"two nodes would both be named {name}: {both}; rename one with nx.relabel_nodes.")
        labels[name] = label
    names = {label: name for name, label in labels.items()}
    arcs: nx.MultiDiGraph[Node] = nx.MultiDiGraph()
    arcs.add_nodes_from((names[label], _attributes(data)) for label, data in graph.nodes(data=True))
    given: nx.MultiDiGraph[Any] = nx.MultiDiGraph(graph)
    for source, target, key, data in given.edges(keys=True, data=True):
        arcs.add_edge(names[source], names[target], key)
        arcs.edges[names[source], names[target], key].update(_attributes(data))
    return arcs


def plain_value(value: Any, depth: int = 0) -> Any:
    """numpy values, such as the positions that networkx layouts give, as Python's own."""
    limits.within(depth, limits.NESTING, "levels of lists and tables", "flatten them")
    if isinstance(value, dict):
        return {key: plain_value(each, depth + 1) for key, each in value.items()}
    if type(value) in (list, tuple):
        return type(value)(plain_value(each, depth + 1) for each in value)
    return value.tolist() if isinstance(value, np.ndarray | np.generic) else value


def _attributes(data: dict[Any, Any]) -> dict[str, Any]:
    return {str(key): plain_value(value) for key, value in data.items()}
