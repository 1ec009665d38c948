"""A whole board as the tables of a game file: the one way from a graph to a game.

It serves `import`, `from_networkx`, and the saving of a board that is too unlike its file to be written in place.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from ludograph.boards.board import Attributes, Edge, Node
from ludograph.boards.builders import Parts
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, shown
from ludograph.design.variants.writing.edges import merged_lanes, without
from ludograph.design.variants.writing.steps import setting_place
from ludograph.design.variants.writing.style import fits
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.map.directions import leaving, opposites
from ludograph.rules.map.schema import MapBoard
from ludograph.rules.schema import written_name
from ludograph.rules.toml_spans import sections
from ludograph.rules.track.build import EDGE_KEYS

Nodes = Mapping[Node, Attributes]
_SHAPE = {"sites", "grid", "hexes", "bridges"}  # the other keys of a map's [board] belong to its rules
_REMARKS = {
    "squares": "in a row; pawns start on the first, and a number N gives squares 0 to N",
    "ring": "in a loop; pawns start on the first, and a number N gives squares 0 to N - 1",
    "paths": "one for each seat",
    "sites": "their names, or a number N for sites 0 to N - 1",
    "track": "edges to walk, one step a pip",
    "slides": "a pawn that lands on the first square goes to the second",
    "bridges": "two-way, unless directed = true",
}


def with_remarks(text: str) -> str:
    """The text of a new file, with a comment on each key of [board] that these tables have."""
    lines = [line for table in sections(text) if table.path == ("board",) for line in table.parts]
    for line in (line for line in reversed(lines) if line.path[-1] in _REMARKS):
        end, comment = text.index("\n", line.start), f"# {_REMARKS[str(line.path[-1])]}"
        first = text[line.start : end]
        remarked = f"{first}  {comment}" if fits(f"{first}  {comment}") else f"{comment}\n{first}"
        text = text[: line.start] + remarked + text[end:]
    return text


def track_tables(
    nodes: Nodes, edges: Sequence[Edge], shape: Attributes | None = None, made: Parts | None = None
) -> dict[str, Any]:
    """`shape` is `squares`, `ring` or `paths` with its value, and `made` the squares and edges that this gives."""
    board, (given, implied) = dict(shape or {}), made or ({}, [])
    for role in () if "paths" in board else ("start", "goal"):
        named = [node for node, data in nodes.items() if data.get("kind") == role]
        if role == "start" and len(named) != 1:
            found = f"the starts {listing(named)}" if named else "no start"
            raise LudographError(f"the board has {found}; exactly one square must have kind=start.")
        if named != [node for node, data in given.items() if data["kind"] == role]:
            board[role] = written_name(named[0]) if len(named) == 1 else [*map(written_name, named)]
    others = without(edges, implied)
    for kind, key in EDGE_KEYS.items():
        if items := [_item(edge) for edge in others if edge.kind == kind]:
            board[key] = items
    squares = {}
    for node, data in nodes.items():
        entry = dict(data)
        if entry.get("kind") != "site":  # which no key of [board] can say
            entry.pop("kind", None)
        if entry or node not in given:
            squares[str(node)] = entry
    return {"board": board, "squares": squares} if squares else {"board": board}


def map_tables(sites: Nodes, bridges: Sequence[Edge], rules: Attributes) -> dict[str, Any]:
    """`rules` has the keys of [board] that belong to the rules."""
    if known := opposites(MapBoard.read({"directions": rules.get("directions")}, {})):
        bridges = [facing(bridge, known) for bridge in bridges]
    names = [*map(written_name, sites)]
    board = {"sites": len(names) if names == list(range(len(names))) else names, **rules}
    if bridges:
        board["bridges"] = [*map(_item, bridges)]
    entries = ((str(site), {key: data[key] for key in data if key != "kind"}) for site, data in sites.items())
    described = {name: entry for name, entry in entries if entry}
    return {"board": board, "sites": described} if described else {"board": board}


def rules_of_map(table: MapBoard, written: Attributes, *, same_board: bool) -> dict[str, Any]:
    """A graph's edges say whether they are directed. A lattice stays behind, so its directions go by name."""
    kept = {key: written[key] for key in written if key not in _SHAPE and not (same_board and key == "directed")}
    if isinstance(table.directions, int):
        pairs = [*opposites(table).items()]
        kept["directions"] = dict(pairs[: len(pairs) // 2])
    return kept


def merged_layers(
    slots: Nodes, lanes: Sequence[Edge], layers: int = 0
) -> tuple[dict[Node, Any], list[Edge], list[str]]:
    """A map's file has each site and bridge once, where its graph has a copy for each layer.

    It gives the sites, the bridges, and the edits that make some slots differ from the first of their site.
    """
    where = {node: (data.get("site", node), data.get("layer", 0)) for node, data in slots.items()}
    copies: dict[Node, dict[int, dict[str, Any]]] = {}
    for node, (site, layer) in where.items():
        is_slot = isinstance(site, int | str) and type(layer) is int and 0 <= layer < limits.LAYERS
        if not is_slot or layer in copies.setdefault(site, {}):
            raise LudographError(f"the node {shown(node)} has a wrong site or layer; give each slot its own pair.")
        copies[site][layer] = {key: slots[node][key] for key in slots[node] if key not in ("site", "layer")}
    layers = layers or 1 + max(map(max, copies.values()), default=0)
    sites = {site: by_layer[min(by_layer)] for site, by_layer in copies.items()}
    edits = []
    for site, by_layer in copies.items():
        for layer in range(layers):
            if layer not in by_layer:
                edits.append(str(Edit("delete", "square", (f"{site}:{layer}",))))
            elif edit := setting_place(f"{site}:{layer}", sites[site], by_layer[layer]):
                edits.append(edit)
    bridges = [
        bridge
        if len(present) == layers or [bridge.attributes.get("layers")] == present
        else bridge.with_attributes(layers=present)
        for bridge, present in merged_lanes(lanes, where)
    ]
    return sites, bridges, edits


def facing(edge: Edge, known: Mapping[str, str]) -> Edge:
    """A graph says by `ends` which way a direction runs. A file says it by the order of `from` and `to`."""
    if "direction" not in edge.attributes or (ends := edge.attributes.get("ends")) is None:
        return edge
    if not (isinstance(ends, list | tuple) and len(ends) == 2 and all(isinstance(end, int | str) for end in ends)):
        remedy = "list the two sites that its direction runs between"
        raise LudographError(f"the {edge} has ends = {shown(ends)}; {remedy}.")
    ahead, _ = leaving(edge.attributes, edge.source, edge.target, known)
    bare = edge._replace(attributes={key: value for key, value in edge.attributes.items() if key != "ends"})
    if ahead == edge.attributes["direction"]:
        return bare
    return bare.flipped() if edge.two_way else bare.with_attributes(direction=ahead)


def _item(edge: Edge) -> list[Node] | dict[str, Any]:
    attributes = {key: value for key, value in edge.attributes.items() if key != "kind"}
    if edge.kind == "bridge" and not edge.two_way:
        attributes["directed"] = True
    ends = {"from": written_name(edge.source), "to": written_name(edge.target)}
    return ends | attributes | ends if attributes else [*ends.values()]
