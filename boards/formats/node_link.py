"""Node-link JSON, as networkx, D3, Gephi (graphology) and Cytoscape write it."""

import json
from typing import Any

from ludograph.boards.formats.graph_file import MARK, GraphFile, Link, plain, read_about
from ludograph.boards.graphs import node_name
from ludograph.boards.support.errors import LudographError, shown

OPENING = f'{{"graph": {{"{MARK}": '
_OWN_KEYS = {"id", "source", "target", "key"}


def write(graph: GraphFile) -> str:
    """One node or edge a line. An attribute named like a key of the format goes under `attributes`.

    The edges stand twice: networkx 3.4 and D3 look for `links`, and networkx 3.6 for `edges`.
    """

    def item(attributes: dict[str, Any], **keys: object) -> str:
        clashes = not attributes.keys().isdisjoint({*_OWN_KEYS, "attributes"})
        return json.dumps(keys | ({"attributes": attributes} if clashes else attributes), ensure_ascii=False)

    nodes = ",\n".join(item(data, id=node) for node, data in graph.nodes.items())
    edges = ",\n".join(item(e.attributes, source=e.source, target=e.target, key=e.key) for e in graph.links)
    head = f'{OPENING}{json.dumps(graph.about)}}},\n"directed": {json.dumps(graph.directed)}, "multigraph": true'
    return f'{head},\n"nodes": [\n{nodes}\n],\n"edges": [\n{edges}\n],\n"links": [\n{edges}\n]}}\n'


def unwrapped(document: Any) -> Any:
    """Cytoscape's JSON is node-link JSON, with all that a node or an edge has under `data` and `position`."""
    try:
        nodes, edges = (document["elements"][key] for key in ("nodes", "edges"))
        placed = [node.get("position", {}) | node["data"] for node in nodes]
        return {"directed": document.get("directed", False), "nodes": placed, "edges": [each["data"] for each in edges]}
    except (AttributeError, KeyError, TypeError):
        return document


def is_graph(document: object) -> bool:
    edges = document.get("edges", document.get("links")) if isinstance(document, dict) and "nodes" in document else None
    return isinstance(edges, list) and all(isinstance(edge, dict) and "source" in edge for edge in edges)


def read(document: dict[str, Any]) -> GraphFile:
    of_graph, options = (each if isinstance(each := document.get(key), dict) else {} for key in ("graph", "options"))
    graph = GraphFile(about=read_about(of_graph.get(MARK)))
    directed = document.get("directed", options.get("type") in ("directed", "mixed"))
    if not isinstance(directed, bool) or not isinstance(document["nodes"], list):
        raise LudographError('"directed" must be true or false, and "nodes" a list; correct them.')
    if graph.about and "edges" in document and document.get("links", document["edges"]) != document["edges"]:
        raise LudographError('its "edges" and its "links" differ; remove the list that you did not change.')
    edges = plain(document.get("edges", document.get("links")))
    by_name = any(isinstance(edge.get("source"), str) for edge in edges)
    for number, node in enumerate(plain(document["nodes"])):
        data = node if isinstance(node, dict) else {"id": node}
        key = next((key for key in ("id", "key", *(["name"] if by_name else [])) if key in data), "")
        graph.add_node(_name(data.pop(key) if key else number), _unpacked(data))
    for data in edges:
        source, target = (_name(data.pop(end, None)) for end in ("source", "target"))
        key, one_way = data.pop("key", None), directed and not data.pop("undirected", False)
        graph.links.append(Link(source, target, _unpacked(data), one_way, key if graph.about else None))
    graph.check_ends()
    others = [key for key in document if key not in {"graph", "options", "directed", "multigraph", "nodes"}]
    graph.left_out += [f"The key {shown(key)}." for key in others if key not in ("edges", "links") and document[key]]
    graph.left_out += [f"The graph's attribute {shown(key)}." for key in of_graph if key != MARK]
    return graph


def _name(written: object) -> int | str:
    if written is None or written == "" or isinstance(written, dict):
        raise LudographError(f"{shown(written)} cannot name a node; give each node an id, and each edge a target.")
    whole = int(written) if isinstance(written, float) and written.is_integer() else written
    return node_name(tuple(whole) if isinstance(whole, list) else whole)


def _unpacked(data: dict[str, Any]) -> dict[str, Any]:
    inner = data.pop("attributes") if isinstance(data.get("attributes"), dict) else {}
    return data | inner
