"""A track or a map from a graph file."""

import re
from collections import Counter, defaultdict
from fractions import Fraction

from ludograph.boards.board import EDGE_KINDS, NODE_KINDS, Edge, Node, as_node, check_edge, is_number
from ludograph.boards.builders import path_parts
from ludograph.boards.formats.graph_file import GraphFile, Link
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.design.exchange.borrowed_rules import Nodes
from ludograph.design.exchange.importing import cells
from ludograph.design.exchange.importing.reading import Draft, Notes
from ludograph.design.exchange.importing.titles import slope_of
from ludograph.design.exchange.other_graphs import RENAMED, give_roles, rename, unreadable
from ludograph.design.variants.writing.whole import merged_layers
from ludograph.rules.track.schema import Effect

_EITHER = "give --squares N if its edges are slides, or --rules GAME with a map game if they are one-way bridges"


def read_graph(graph: GraphFile, kind: str | None, size: int | None, notes: Notes) -> Draft:
    """`kind` is that of the game, if an option or the file says it."""
    for sentence in graph.left_out:
        notes.leave_out(sentence)
    nodes, links = (graph.nodes, graph.links) if graph.about else _tidied(graph, notes)
    if not nodes:
        raise LudographError("the graph has no nodes; draw the board, and save it again.")
    for link in links:
        if isinstance(weight := link.attributes.get("weight"), float):
            near = Fraction(weight).limit_denominator(10**6)
            link.attributes["weight"] = near if float(near) == weight else weight
    edges = _paired(links)
    walked = any(link.attributes.get("kind") in ("track", "slide") for link in links)
    is_map = all(edge.two_way or edge.attributes.get("kind") == "bridge" for edge in edges) or not graph.directed
    if kind == "map" or (kind is None and is_map and not walked):
        return _map(nodes, edges, layered=bool(graph.about))
    if graph.about and size is not None:
        raise LudographError("this graph has all its squares; leave out --squares.")
    for node, data in nodes.items():
        if data.get("kind", "square") not in NODE_KINDS:
            raise unknown(f"kind for square {node}:", data["kind"], NODE_KINDS)
    return _track(nodes, links, size, notes, infer_goals=not graph.about)


def _tidied(graph: GraphFile, notes: Notes) -> tuple[Nodes, list[Link]]:
    """Another tool's graph, with names and attributes as a board has them."""
    labels = [cells.clean(str(data.get("label", ""))) for data in graph.nodes.values()]
    names = {node: _name(node) for node in graph.nodes}
    by_machine = all(re.fullmatch(r"n\d+(::n\d+)*", str(node)) for node in graph.nodes)
    if by_machine and all(labels) and len(set(labels)) == len(labels):
        names = dict(zip(graph.nodes, map(as_node, labels), strict=True))
        notes.understand("Nodes are named by their labels.")
    if len(set(names.values())) < len(names):
        names = {node: node for node in graph.nodes}
    renamed = []
    for node, data in graph.nodes.items():
        if by_gephi := {"r", "g", "b"} <= data.keys() and all(data[key] in range(256) for key in "rgb"):
            data["color"] = "#{:02x}{:02x}{:02x}".format(*(int(data.pop(key)) for key in "rgb"))
        if "pos" not in data and is_number(data.get("x")) and is_number(data.get("y")):
            data["pos"] = [data["x"], -data["y"] if by_gephi else data["y"]]  # Gephi's y runs up
            if isinstance(data["x"], float):
                del data["x"], data["y"]
        if str(data.get("label")) == str(names[node]):
            del data["label"]
        taken = {*Effect.model_fields, "effects", "site", "layer"}
        renamed += rename(data, taken | (unreadable(data, NODE_KINDS) - {"owner"}))
    for data in (link.attributes for link in graph.links):
        renamed += rename(data, {"from", "to", "directed"} | (unreadable(data, EDGE_KINDS) & {"kind"}))
    notes.understand(f"{RENAMED}:", *renamed)
    nodes = {names[node]: data for node, data in graph.nodes.items()}
    links = [Link(names[source], names[target], data, directed) for source, target, data, directed, _ in graph.links]
    for things in (nodes.values(), [link.attributes for link in links]):  # Gephi writes 2 as 2.0, which no rule reads
        floats = [(data, key, value) for data in things for key, value in data.items() if isinstance(value, float)]
        broken = {key for _, key, value in floats if not value.is_integer() or abs(value) > limits.PLAY_NUMBER}
        for data, key, value in floats:
            data[key] = value if key in broken else int(value)
    return nodes, links


def _name(node: Node) -> Node:
    """networkx writes the grid node (2, 3) as that text."""
    text = cells.clean(str(node)) or str(node)
    return as_node(re.sub(r"[( )]", "", text) if re.fullmatch(r"\(-?\d+(, -?\d+)+\)", text) else text)


def _paired(links: list[Link]) -> list[Edge]:
    """Two opposite arcs that are alike are one two-way bridge."""
    edges: list[Edge] = []
    waiting: defaultdict[tuple[Node, Node, str], list[int]] = defaultdict(list)
    for source, target, data, directed, key in links:
        likeness = repr((key, sorted(data.items())))
        if directed and data.get("kind", "bridge") == "bridge" and (others := waiting[target, source, likeness]):
            number = others.pop()
            edges[number] = edges[number]._replace(two_way=True)
        else:
            if directed:
                waiting[source, target, likeness].append(len(edges))
            edges.append(Edge(source, target, data, not directed))
    return edges


def _map(nodes: Nodes, edges: list[Edge], *, layered: bool) -> Draft:
    for edge in (edges := [edge.with_attributes(kind=edge.attributes.get("kind", "bridge")) for edge in edges]):
        if edge.kind != "bridge":
            raise LudographError(f"a map has only bridges, not the {edge}; take the rules of a track game.")
        check_edge(edge, nodes, "site")
    sites, bridges, edits = merged_layers(nodes, edges) if layered else (nodes, edges, [])
    return Draft("map", sites, bridges, tuple(edits))


def _track(nodes: Nodes, links: list[Link], size: int | None, notes: Notes, *, infer_goals: bool) -> Draft:
    edges = _paired([link for link in links if link.attributes.get("kind") == "bridge"])
    for source, target, data, directed, _ in (link for link in links if link.attributes.get("kind") != "bridge"):
        is_step = isinstance(source, int) and target == source + 1
        if not (directed or is_step):
            problem = f"the edge between {shown(source)} and {shown(target)} has no direction, which a track needs"
            raise LudographError(f"{problem}; give it an arrow, or give --rules GAME with a map game.")
        words = (str(value) for key, value in data.items() if key.lower() in ("type", "kind_", "label"))
        is_slide = any(slope_of(word) or word.lower() == "slide" for word in words)
        kind = data.get("kind", "slide" if is_slide or (size is not None and not is_step) else "track")
        if kind not in EDGE_KINDS:
            raise unknown("kind of edge", kind, EDGE_KINDS)
        edges.append(Edge(source, target, data | {"kind": kind}))
    if size is not None:
        return _on_numbered_track(nodes, edges, size)
    track = [edge for edge in edges if edge.kind == "track"]
    if not track:
        raise LudographError(f"the graph has no track to walk; {_EITHER}.")
    give_roles(nodes, track, f"set kind=start on one node, or {_EITHER}", goals=infer_goals)
    if not any("kind" in link.attributes for link in links):
        forks = (node for node, ways in Counter(edge.source for edge in track).items() if ways > 1)
        notes.understand("Forks in the track (with --squares N, edges that skip squares are slides):", *forks)
    return Draft("track", nodes, edges)


def _on_numbered_track(nodes: Nodes, edges: list[Edge], size: int) -> Draft:
    starts_on_one = 0 not in nodes and any(edge[:2] == (1, 2) and edge.kind == "track" for edge in edges)
    squares, path = path_parts(range(starts_on_one, size + 1), closed=False)
    for edge in edges:
        check_edge(edge, squares)
    for node, data in nodes.items():
        if node not in squares:
            raise LudographError(f"the node {shown(node)} is not one of the squares up to {size}; correct --squares.")
        squares[node] = data | squares[node]
    drawn = {edge[:2] for edge in edges if edge.kind == "track"}
    return Draft("track", squares, [*(edge for edge in path if edge[:2] not in drawn), *edges])
