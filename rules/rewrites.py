"""Graph rewrites: functions from a board to a new board. They know nothing of games or of text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import count, product
from typing import Any

import networkx as nx

from ludograph.boards.board import Attributes, Board, Edge, Node
from ludograph.boards.builders import copy_name
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.rules.expressions import exact, tidy


def add(board: Board, nodes: Mapping[Node, Attributes], edges: Iterable[Edge] = ()) -> Board:
    for node in nodes:
        if node in board.nodes:
            raise LudographError(f"there is already a square {node}; choose another name.")
    return Board({**board.nodes, **nodes}, [*board.edges, *edges])


def replace_edges(board: Board, edges: Iterable[Edge], replacement: Callable[[Edge], Iterable[Edge]]) -> Board:
    """Put other edges in the place of each of these. A two-way bridge may be given from either end."""
    chosen = {edge.serial: edge for edge in edges}
    groups = (replacement(chosen[edge.serial]) if edge.serial in chosen else [edge] for edge in board.edges)
    return Board(board.nodes, (edge for group in groups for edge in group))


def delete_edges(board: Board, edges: Iterable[Edge]) -> Board:
    return replace_edges(board, edges, lambda _: [])


def redirect(board: Board, edges: Iterable[Edge], target: Callable[[Edge], Node]) -> Board:
    return replace_edges(board, edges, lambda edge: [edge._replace(target=target(edge))])


def reverse(board: Board, edges: Iterable[Edge]) -> Board:
    def turned(edge: Edge) -> list[Edge]:
        if edge.two_way:
            raise LudographError(f"the {edge} already runs both ways; use direct to make it one-way.")
        return [edge.flipped()]

    return replace_edges(board, edges, turned)


def direct(board: Board, edges: Iterable[Edge]) -> Board:
    """Let each bridge be crossed only from its source to its target."""
    return replace_edges(board, edges, lambda edge: [edge._replace(two_way=False)])


def set_nodes(board: Board, attributes: Mapping[Node, Attributes]) -> Board:
    """Give these nodes these attributes, in place of the ones they had."""
    return Board({**board.nodes, **attributes}, board.edges)


def delete_nodes(board: Board, nodes: Iterable[Node]) -> Board:
    """Remove nodes with their slides and bridges. The track closes up, so that no gap is left."""
    gone = dict.fromkeys(nodes)
    edges = dict(enumerate(board.edges))
    serials = count(len(edges))
    touching: defaultdict[Node, list[int]] = defaultdict(list)
    for serial, edge in edges.items():
        touching[edge.source].append(serial)
        touching[edge.target].append(serial)
    for node in gone:
        removed = [edges.pop(serial) for serial in touching[node] if serial in edges]
        track = [edge for edge in removed if edge.kind == "track" and edge.source != edge.target]
        ways_on = [edge for edge in track if edge.source == node]
        for way_in, way_on in product((edge for edge in track if edge.target == node), ways_on):
            if (walkers := _paths_of_both(way_in, way_on)) == {"paths": ()}:
                continue
            total = sum(weight(edge) for edge in ways_on if _paths_of_both(edge, way_on) != {"paths": ()}) or 1
            serial, share = next(serials), weight(way_on) / total
            joined = Edge(way_in.source, way_on.target, {**way_on.attributes, **way_in.attributes, **walkers})
            edges[serial] = _weighing(joined, weight(way_in) * share)
            touching[way_in.source].append(serial)
            touching[way_on.target].append(serial)
    return Board({node: data for node, data in board.nodes.items() if node not in gone}, edges.values())


def contract(board: Board, pairs: Iterable[tuple[Node, Node]], *, keep_parallel: bool = False) -> Board:
    """Merge the first node of each pair into the second.

    The survivor keeps its name and attributes, and gains those that it lacks and the role of start or goal.
    Edges between the two vanish, with their weights. Edges that become parallel turn into the survivor's own,
    unless `keep_parallel`; track edges and weighted edges add their weights, so destinations keep their odds.
    """
    nodes = dict(board.nodes)
    merged: nx.utils.UnionFind[Node] = nx.utils.UnionFind()
    name: dict[Node, Node] = {}

    def survivor(node: Node) -> Node:
        return name.get(merged[node], node)

    for pair in pairs:
        loser, winner = map(survivor, pair)
        if loser != winner:
            nodes[winner] = _merged_attributes(nodes.pop(loser), nodes[winner])
            merged.union(loser, winner)
            name[merged[winner]] = winner

    edges: list[Edge] = []
    first_parallel: dict[object, tuple[int, set[Node]]] = {}
    for old in sorted(board.edges, key=lambda edge: edge.source not in nodes or edge.target not in nodes):
        edge = old._replace(source=survivor(old.source), target=survivor(old.target))
        if edge.source == edge.target and old.source != old.target:
            continue
        ends = frozenset(edge[:2]) if edge.two_way else edge[:2]
        at, old_ends = first_parallel.setdefault(
            (edge.kind, ends, str(edge.attributes.get("paths"))), (len(edges), set(old[:2]))
        )
        if keep_parallel or old_ends == set(old[:2]):
            edges.append(edge)
        elif edge.kind == "track" or "weight" in {*edge.attributes, *edges[at].attributes}:
            edges[at] = _weighing(edges[at], weight(edges[at]) + weight(edge))
    return Board(nodes, edges)


def subdivide(board: Board, edges: Iterable[Edge], name: Node | None = None) -> Board:
    """Put a new node in the middle of each edge. After square 41 it is "41a", unless it is named."""

    def layer(edge: Edge) -> int:
        return int(board.nodes[edge.source].get("layer", 0))

    chosen = {edge.serial: edge for edge in edges}
    limits.within(len(board.nodes) + len(chosen), limits.SQUARES, "squares")
    if name is not None and (name in board.nodes or max(Counter(map(layer, chosen.values())).values()) > 1):
        raise LudographError(f"two squares would be named {name}; choose another name, or leave it out.")
    middles: dict[int, Node] = {}
    taken = set(board.nodes)
    following: defaultdict[Node, dict[Node, Attributes]] = defaultdict(dict)
    for serial, edge in chosen.items():
        source = board.nodes[edge.source]
        names = (f"{source.get('site', edge.source)}a{number if number > 1 else ''}" for number in count(1))
        site = next(n for n in names if copy_name(n, layer(edge)) not in taken) if name is None else name
        middles[serial] = middle = copy_name(site, layer(edge))
        taken.add(middle)
        of_site = {"site": site} if "site" in source else {}
        following[edge.source][middle] = {**_between(source, board.nodes[edge.target]), **of_site}
    nodes: dict[Node, Attributes] = {}
    for node, attributes in board.nodes.items():
        nodes |= {node: attributes, **following[node]}
    halves: list[Edge] = []
    for edge in board.edges:
        if edge.serial in chosen:
            whole, middle = chosen[edge.serial], middles[edge.serial]
            second = _weighing(whole, Fraction(1)) if whole.kind == "track" else whole  # the fork lies behind
            halves += [whole._replace(target=middle), second._replace(source=middle)]
        else:
            halves.append(edge)
    return Board(nodes, halves)


def weight(edge: Edge) -> Fraction:
    return exact(edge.attributes.get("weight", 1))


def _paths_of_both(first: Edge, second: Edge) -> Attributes:
    """Where both say which paths walk them."""
    if "paths" in first.attributes and "paths" in second.attributes:
        return {"paths": tuple(path for path in first.attributes["paths"] if path in second.attributes["paths"])}
    return {}


def _weighing(edge: Edge, new: Fraction) -> Edge:
    return edge if new == weight(edge) else edge.with_attributes(weight=tidy(new))


def _merged_attributes(loser: Attributes, winner: Attributes) -> Attributes:
    roles = {loser["kind"], winner["kind"]} & {"start", "goal"}
    if len(roles) == 2:
        raise LudographError("this merges the start with the goal; leave at least one step between them.")
    merged = {**loser, **winner, "kind": roles.pop() if roles else winner["kind"]}
    for key in ("paths", "start_of", "goal_of"):  # whose start or goal it is
        if isinstance(loser.get(key), tuple) and isinstance(winner.get(key), tuple):
            merged[key] = tuple(dict.fromkeys(winner[key] + loser[key]))
    return merged


def _between(first: Attributes, second: Attributes) -> Attributes:
    middle: dict[str, Any] = {"kind": "site" if first["kind"] == "site" else "square"}
    if "layer" in first:
        middle["layer"] = first["layer"]
    if "pos" in first and "pos" in second:
        middle["pos"] = tuple((a + b) / 2 for a, b in zip(first["pos"], second["pos"], strict=True))
    return middle
