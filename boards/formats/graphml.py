"""GraphML, as networkx, yEd and Gephi write it.

networkx's reader will not do: it refuses mixed graphs, skips default values and yEd's arrowheads, and merges edges that
share an id. Its writer repeats ids, so that Gephi drops edges.
"""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from ludograph.boards.board import Node, as_node
from ludograph.boards.formats.graph_file import MARK, GraphFile, Link, plain, read_about, read_json
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown

OPENING = '<?xml version="1.0" encoding="UTF-8"?>\n<!-- Written by Ludograph. -->\n'
_TYPES = {bool: "boolean", int: "long", float: "double", str: "string"}
_TRUTH = {"true": True, "false": False, "1": True, "0": False}
_READERS: dict[str, Callable[[str], object]] = {
    "boolean": lambda text: _TRUTH[text.strip().lower()],
    **dict.fromkeys(("int", "integer", "long"), int),
    **dict.fromkeys(("float", "double"), float),
    "JSON": read_json,
}
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")
_KEY = f"{MARK}_key"


def write(graph: GraphFile) -> str:
    """GraphML gives an attribute one plain type. Any other is written as JSON, and the graph lists it."""
    for name in filter(_NOT_XML.search, map(str, graph.nodes)):
        raise LudographError(f"XML cannot hold the name {shown(name)}; rename it, or export to .json.")
    root = Element("graphml", xmlns="http://graphml.graphdrawing.org/xmlns")
    body = Element("graph", edgedefault="directed" if graph.directed else "undirected")
    # Other tools place a node by x and y.
    spelt = not any("x" in data or "y" in data for data in graph.nodes.values())
    nodes = [(SubElement(body, "node", id=str(node)), data) for node, data in graph.nodes.items()]
    of_nodes = _write_data(root, [(element, _with_xy(data) if spelt else data) for element, data in nodes])
    edges = []
    for number, link in enumerate(graph.links):
        element = SubElement(body, "edge", id=f"e{number}", source=str(link.source), target=str(link.target))
        edges.append((element, link.attributes | {_KEY: link.key}))
    as_json = [*of_nodes, *_write_data(root, edges)]
    _write_data(root, [(body, {MARK: graph.about | {"pos_is_xy": spelt, "as_json": as_json}})])
    root.append(body)
    ElementTree.indent(root)
    return f"{OPENING}{ElementTree.tostring(root, 'unicode')}\n"


def _with_xy(data: dict[str, Any]) -> dict[str, Any]:
    spot = dict(zip("xy", map(float, data.get("pos", ())), strict=False))
    return {key: value for key, value in data.items() if key != "pos"} | spot


def _write_data(root: Element, things: list[tuple[Element, dict[str, Any]]]) -> list[str]:
    """It gives the attributes that were written as JSON."""
    as_json = []
    columns: defaultdict[str, list[tuple[Element, Any]]] = defaultdict(list)
    for element, data in things:
        for name, value in data.items():
            columns[name].append((element, float(value) if name == "weight" and type(value) is int else value))
    for name, column in columns.items():
        if _NOT_XML.search(name):
            raise LudographError(f"XML cannot hold the attribute {shown(name)}; rename it, or export to .json.")
        types = {type(value) for _, value in column}
        kind = _TYPES.get(types.pop()) if len(types) == 1 else None
        if kind == "string" and any(_NOT_XML.search(value) or not value for _, value in column):
            kind = None
        described = {"id": f"d{len(root)}", "for": column[0][0].tag, "attr.name": name, "attr.type": kind or "string"}
        SubElement(root, "key", described)
        if kind is None:
            as_json.append(f"{described['for']}.{name}")
        for element, value in column:
            SubElement(element, "data", key=described["id"]).text = value if kind == "string" else json.dumps(value)
    return as_json


def read(data: bytes) -> GraphFile:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError) as error:
        line = error.position[:1] if isinstance(error, ElementTree.ParseError) else ()
        raise LudographError(f"this is not valid XML ({error}); save it again as GraphML.", line) from None
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    if root.tag != "graphml" or len(bodies := root.findall("graph")) != 1:
        raise LudographError("this is not GraphML with exactly one graph; save the board alone as GraphML.")
    if root.find(".//hyperedge") is not None:
        raise LudographError("a hyperedge cannot be part of a board; replace it with edges.")
    keys = {key.get("id"): key for key in root.findall("key")}
    limits.within(len(keys), limits.COLUMNS, "attributes")
    of_graph = _read_data(bodies[0], keys)
    about = of_graph.pop(MARK, None)
    graph = GraphFile(about=read_about(read_json(about) if isinstance(about, str) else about))
    graph.left_out += [f"The graph's attribute {shown(key)}." for key in of_graph]
    as_json = graph.about.pop("as_json", None)
    for key in keys.values():
        if isinstance(as_json, list) and f"{key.get('for')}.{key.get('attr.name')}" in as_json:
            key.set("attr.type", "JSON")
    ends = {edge.get(end) for edge in root.iter("edge") for end in ("source", "target")}
    for node in root.iter("node"):
        attributes = _drawn_node(node) | _read_data(node, keys)
        if node.find("graph") is not None and node.get("id") not in ends:
            graph.left_out.append(f"The group {shown(attributes.get('label', node.get('id')))}, but not its nodes.")
            continue
        if graph.about.get("pos_is_xy") and {"x", "y"} <= attributes.keys():
            attributes["pos"] = [attributes.pop("x"), attributes.pop("y")]
        graph.add_node(_name(node, "id"), attributes)
    graph.about.pop("pos_is_xy", None)
    for body in root.iter("graph"):
        default = body.get("edgedefault", "undirected") == "directed"
        graph.links += [_read_edge(edge, keys, default) for edge in body.findall("edge")]
    graph.check_ends()
    return graph


def _name(element: Element, key: str) -> Node:
    if not (name := element.get(key)):
        raise LudographError(f"a {element.tag} has no {key}; give it one.")
    return as_node(name)


def _read_edge(edge: Element, keys: dict[str | None, Element], directed: bool) -> Link:
    source, target, attributes = _name(edge, "source"), _name(edge, "target"), _read_data(edge, keys)
    directed = _TRUTH.get(edge.get("directed", ""), directed)
    # yEd calls every edge directed; what the designer sees is the arrowheads.
    if (arrows := edge.find("data//Arrows")) is not None:
        backwards, forwards = (arrows.get(end, "none") != "none" for end in ("source", "target"))
        directed = backwards != forwards
        source, target = (target, source) if directed and backwards else (source, target)
    attributes = _label(edge.iterfind("data//EdgeLabel")) | attributes
    return Link(source, target, attributes, directed, attributes.pop(_KEY, None))


def _drawn_node(node: Element) -> dict[str, Any]:
    """What yEd keeps in its own elements."""
    found = _label(node.iterfind("data//NodeLabel"))
    if (box := node.find("data//Geometry")) is not None:
        x, y, width, height = (_value(box.get(key, "0"), "double", key) for key in ("x", "y", "width", "height"))
        found["pos"] = plain([x + width / 2, y + height / 2])
    if (fill := node.find("data//Fill")) is not None and fill.get("color"):
        found["color"] = fill.get("color")
    return found


def _label(labels: Iterable[Element]) -> dict[str, Any]:
    text = " ".join(word for label in labels for word in (label.text or "").split())
    return {"label": text} if text else {}


def _read_data(element: Element, keys: dict[str | None, Element]) -> dict[str, Any]:
    own = (name for name, key in keys.items() if key.get("for", "all") in (element.tag, "all"))
    texts = {name: keys[name].findtext("default") for name in own}
    texts |= {data.get("key"): None if len(data) else data.text for data in element.findall("data")}
    found = {}
    for id_, text in texts.items():
        if id_ not in keys:
            raise LudographError(f"data has the key {shown(id_)}, which the file does not declare; add a <key>.")
        key = keys[id_]
        if text and "yfiles.type" not in key.attrib:
            name = key.get("attr.name", str(id_))
            found[name] = _value(text, key.get("attr.type", ""), name)
    attributes: dict[str, Any] = plain(found)
    return attributes


def _value(text: str, kind: str, name: str) -> Any:
    try:
        return _READERS.get(kind, str)(text)
    except (KeyError, ValueError):
        raise LudographError(f"the attribute {shown(name)} is {shown(text)}, which is no {kind}; correct it.") from None
