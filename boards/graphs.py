"""The way in for a user's own networkx graph. The way out is `board.graph`."""

from __future__ import annotations

from typing import Any

import networkx as nx
import numpy as np

from ludograph.boards.board import Board, Node, as_node, edges_of
from ludograph.boards.support.errors import LudographError


def node_name(label: object) -> Node:
    """Names are whole numbers or text; the grid node (2, 3) becomes "2,3"."""
    if isinstance(label, int | np.integer) and not isinstance(label, bool):
        return int(label)
    return ",".join(map(str, label)) if isinstance(label, tuple) else as_node(str(label))


def as_board(graph: Board | nx.Graph[Any]) -> Board:
    """A board from any networkx graph, with its attributes and parallel edges.

    Where no kind is given, a directed graph has squares and track edges, and an undirected one has sites and bridges.
    """
    if isinstance(graph, Board):
        return graph
    if not isinstance(graph, nx.Graph):
        raise LudographError(f"expected a board or a networkx graph, not {type(graph).__name__}; a game has .board.")
    node_kind, edge_kind = ("square", "track") if graph.is_directed() else ("site", "bridge")
    names = {label: node_name(label) for label in graph}
    typed: nx.MultiDiGraph[Node] = nx.MultiDiGraph()
    for label, data in graph.nodes(data=True):
        if names[label] in typed:
            raise LudographError(f"two nodes would both be named {names[label]}; rename one with nx.relabel_nodes.")
        typed.add_nodes_from([(names[label], {"kind": node_kind, **_plain(data)})])
    arcs: nx.MultiDiGraph[Any] = nx.MultiDiGraph(graph)
    for source, target, key, data in arcs.edges(keys=True, data=True):
        typed.add_edge(names[source], names[target], key)
        typed.edges[names[source], names[target], key].update({"kind": edge_kind, **_plain(data)})
    return Board(dict(typed.nodes.items()), edges_of(typed))


def _plain(data: dict[Any, Any]) -> dict[str, Any]:
    """numpy values, such as the positions that networkx layouts give, as Python's own."""
    return {
        str(key): value.tolist() if isinstance(value, np.ndarray | np.generic) else value for key, value in data.items()
    }
