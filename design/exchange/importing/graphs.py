"""A track or a map from a graph file."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from typing import Any

from ludograph.boards.board import EDGE_KINDS, NODE_KINDS, Edge, Node, as_node, check_edge, is_number
from ludograph.boards.builders import copy_name, path_parts
from ludograph.boards.formats.graph_file import GraphFile, Link
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, shown, unknown
from ludograph.design.exchange.importing import cells
from ludograph.design.exchange.importing.draft import Draft
from ludograph.design.exchange.importing.headers import slope_of
from ludograph.design.exchange.importing.notes import Notes
from ludograph.rules.toml_text import inline, key_text
from ludograph.rules.track.schema import Effect

Nodes = dict[Node, dict[str, Any]]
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
    nodes = {}
    for node, data in graph.nodes.items():
        if by_gephi := {"r", "g", "b"} <= data.keys() and all(data[key] in range(256) for key in "rgb"):
            data["color"] = "#{:02x}{:02x}{:02x}".format(*(int(data.pop(key)) for key in "rgb"))
        if "pos" not in data and is_number(data.get("x")) and is_number(data.get("y")):
            data["pos"] = [data["x"], -data["y"] if by_gephi else data["y"]]  # Gephi's y runs up
            if isinstance(data["x"], float):
                del data["x"], data["y"]
        if str(data.get("label")) == str(names[node]):
            del data["label"]
        reserved = {*Effect.model_fields, "effects", "site", "layer", *(["height"] if "owner" not in data else [])}
        pos = data.get("pos", [0, 0])
        reserved |= set() if isinstance(pos, list) and len(pos) == 2 and all(map(is_number, pos)) else {"pos"}
        reserved |= set() if isinstance(data.get("effect", {}), dict) else {"effect"}
        nodes[names[node]] = _renamed(data, reserved, NODE_KINDS, notes)
    links = [
        Link(names[source], names[target], _renamed(data, {"from", "to", "directed"}, EDGE_KINDS, notes), directed)
        for source, target, data, directed, _ in graph.links
    ]
    for things in (list(nodes.values()), [link.attributes for link in links]):
        _make_whole(things)
    return nodes, links


def _make_whole(things: list[dict[str, Any]]) -> None:
    """Rules read only whole numbers, and Gephi writes 2 as 2.0."""
    floats = [(data, key, value) for data in things for key, value in data.items() if isinstance(value, float)]
    broken = {key for _, key, value in floats if not value.is_integer() or abs(value) > limits.PLAY_NUMBER}
    for data, key, value in floats:
        data[key] = value if key in broken else int(value)


def _name(node: Node) -> Node:
    """networkx writes the grid node (2, 3) as that text."""
    text = cells.clean(str(node)) or str(node)
    return as_node(re.sub(r"[( )]", "", text) if re.fullmatch(r"\(-?\d+(, -?\d+)+\)", text) else text)


def _renamed(data: dict[str, Any], reserved: set[str], kinds: tuple[str, ...], notes: Notes) -> dict[str, Any]:
    found = {}
    for key, value in data.items():
        name = key
        if key == "kind" and str(value).lower() in kinds:
            value = value.lower()
        elif key in reserved or key == "kind":
            while name in data:
                name += "_"
            notes.understand("Renamed, as Ludograph has its own use for the name", f"{key} to {name}")
        found[name] = value
    return found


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
    for edge in edges:
        if edge.attributes.get("kind", "bridge") != "bridge":
            raise LudographError(f"a map has only bridges, not the {edge}; take the rules of a track game.")
    edges = [edge.with_attributes(kind="bridge") for edge in edges]
    for edge in edges:
        check_edge(edge, nodes, "site")
    return _merged_layers(nodes, edges) if layered else Draft("map", nodes, edges)


def _merged_layers(slots: Nodes, lanes: list[Edge]) -> Draft:
    """A map's file has each site and bridge once, where its graph has a copy for each layer."""
    for node, data in slots.items():
        if not (isinstance(data.setdefault("site", node), int | str) and type(data.setdefault("layer", 0)) is int):
            raise LudographError(f"the node {shown(node)} has a wrong site or layer; export the game again.")
    where = {node: (data.pop("site"), data.pop("layer")) for node, data in slots.items()}
    sites = {site: slots[node] for node, (site, layer) in where.items() if not layer}
    count = len({layer for _, layer in where.values()})
    if sorted(where.values(), key=repr) != sorted(((s, n) for s in sites for n in range(count)), key=repr):
        raise LudographError(
            "some sites lack a layer, which a game file cannot say; export the game without that edit."
        )
    edits = []
    for node, (site, layer) in where.items():
        data, slot = slots[node], inline(str(copy_name(site, layer)))
        for key in (key for key in sites[site] | data if data.get(key) != sites[site].get(key)):
            edits.append(f"set square {slot} {key_text(key)}={inline(data[key]) if key in data else 'none'}")
    copies: dict[str, tuple[Edge, Counter[int]]] = {}
    for lane in lanes:
        (source, layer), (target, other_layer) = where[lane.source], where[lane.target]
        if layer != other_layer:
            raise LudographError(f"the {lane} joins two layers; keep both its ends in one.")
        bridge = lane._replace(source=source, target=target)
        ends = sorted(map(repr, bridge[:2])) if lane.two_way else bridge[:2]
        copies.setdefault(repr((ends, lane.two_way, sorted(lane.attributes.items()))), (bridge, Counter()))[1][
            layer
        ] += 1
    bridges = []
    for bridge, by_layer in copies.values():
        for nth in range(max(by_layer.values())):
            layers = sorted(layer for layer, times in by_layer.items() if times > nth)
            is_said = len(layers) == count or bridge.attributes.get("layers") in (layers, *layers)
            bridges.append(bridge if is_said else bridge.with_attributes(layers=layers))
    return Draft("map", sites, bridges, tuple(edits))


def _track(nodes: Nodes, links: list[Link], size: int | None, notes: Notes, *, infer_goals: bool) -> Draft:
    edges = _paired([link for link in links if link.attributes.get("kind") == "bridge"])
    for source, target, data, directed, _ in (link for link in links if link.attributes.get("kind") != "bridge"):
        is_step = isinstance(source, int) and target == source + 1
        if not (directed or is_step):
            problem = f"the edge between {shown(source)} and {shown(target)} has no direction, which a track needs"
            raise LudographError(f"{problem}; give it an arrow, or give --rules GAME with a map game.")
        is_slide = any(slope_of(word) or word.lower() == "slide" for word in _kind_words(data))
        kind = data.get("kind", "slide" if is_slide or (size is not None and not is_step) else "track")
        if kind not in EDGE_KINDS:
            raise unknown("kind of edge", kind, EDGE_KINDS)
        edges.append(Edge(source, target, data | {"kind": kind}))
    if size is not None:
        return _on_numbered_track(nodes, edges, size)
    track = [edge for edge in edges if edge.kind == "track"]
    if not track:
        raise LudographError(f"the graph has no track to walk; {_EITHER}.")
    entered, left = Counter(edge.target for edge in track), Counter(edge.source for edge in track)
    roles = {data.get("kind") for data in nodes.values()}
    if "start" not in roles:
        is_ring = all(entered[node] == left[node] == 1 for node in nodes)
        starts = [next(iter(nodes))] if is_ring else [node for node in nodes if left[node] and not entered[node]]
        if len(starts) != 1:
            found = f"it could be {listing(starts, 6)}" if starts else "edges lead to every node"
            raise LudographError(f"the start is not clear, as {found}; set kind=start on one node, or {_EITHER}.")
        nodes[starts[0]]["kind"] = "start"
    for node, data in nodes.items():
        is_goal = infer_goals and "goal" not in roles and entered[node] and not left[node]
        data.setdefault("kind", "goal" if is_goal else "square")
    if not any("kind" in link.attributes for link in links):
        for node in (node for node in left if left[node] > 1):
            notes.understand("Forks in the track (with --squares N, edges that skip squares are slides)", node)
    return Draft("track", nodes, edges)


def _kind_words(data: dict[str, Any]) -> list[str]:
    return [
        value for key, value in data.items() if key.lower() in ("type", "kind_", "label") and isinstance(value, str)
    ]


def _on_numbered_track(nodes: Nodes, edges: list[Edge], size: int) -> Draft:
    starts_on_one = 0 not in nodes and any(edge[:2] == (1, 2) and edge.kind == "track" for edge in edges)
    squares, path = path_parts(
        range(starts_on_one, limits.within(size, limits.SQUARES - 1, "squares") + 1), closed=False
    )
    for edge in edges:
        check_edge(edge, squares)
    for node, data in nodes.items():
        if node not in squares:
            raise LudographError(f"the node {shown(node)} is not one of the squares up to {size}; correct --squares.")
        squares[node] = data | squares[node]
    drawn = {edge[:2] for edge in edges if edge.kind == "track"}
    return Draft("track", squares, [*(edge for edge in path if edge[:2] not in drawn), *edges])
