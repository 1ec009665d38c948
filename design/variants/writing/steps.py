"""Edits that lead from one board to another."""

from ludograph.boards.board import Attributes, Board, Node
from ludograph.design.variants.writing.edges import without
from ludograph.design.variants.writing.plans import Plan, frozen
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.map.schema import MapFile
from ludograph.rules.toml_text import inline, key_text


def edits_towards(plan: Plan, wanted: Board, most: int) -> list[str]:
    """From the plan's board. It stops after `most`, so the caller checks where they lead."""
    board, edits = plan.board, list[str]()
    while len(edits) < most and (edit := _next(board, wanted, is_map=isinstance(plan.file, MapFile))):
        edits.append(edit)
        board = plan.rewritten(board, [edit])
    return edits


def setting_place(place: Node, was: Attributes, wanted: Attributes) -> str:
    """The edit that gives a square or slot these attributes, if it needs one."""
    keys = [key for key in {**was, **wanted} if frozen(was.get(key)) != frozen(wanted.get(key))]
    values = tuple((key_text(key), inline(wanted[key]) if key in wanted else "none") for key in keys)
    return str(Edit("set", "square", (place,), values=values)) if keys else ""


def _next(board: Board, wanted: Board, *, is_map: bool) -> str:
    """One edit may do more than is wanted, as `delete` does to parallel edges. Later ones make up for it."""
    has_layers = any(data.get("layer") for data in board.nodes.values())

    def place(node: Node) -> Node:
        data = board.nodes[node]
        return f"{data['site']}:{data['layer']}" if has_layers and {"site", "layer"} <= data.keys() else node

    for node, data in wanted.nodes.items():
        if node not in board.nodes:
            return str(Edit("add", "square", (data["site"] if is_map else node,)))
    for node, data in board.nodes.items():
        if node not in wanted.nodes:
            return str(Edit("delete", "square", (place(node),)))
        if edit := setting_place(place(node), data, wanted.nodes[node]):
            return edit
    for edge in without(board.edges, wanted.edges):
        return str(Edit("delete", edge.kind, (place(edge.source), place(edge.target))))
    for edge in without(wanted.edges, board.edges):
        values = {key_text(key): inline(value) for key, value in edge.attributes.items() if key != "kind"}
        if not isinstance(weight := edge.attributes.get("weight", 1), int):
            values["weight"] = str(weight)  # a fraction stays exact
        if edge.kind == "bridge" and not edge.two_way:
            values["directed"] = "true"
        return str(Edit("add", edge.kind, (place(edge.source), place(edge.target)), values=tuple(values.items())))
    return ""
