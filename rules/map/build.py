"""From a map game's file to its board: a copy of the map for each layer."""

from collections import Counter
from typing import Any

from ludograph.boards import builders
from ludograph.boards.board import Board, Edge, Node, as_node, check_edge, describe_squares
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, shown, under
from ludograph.rules import rewrites
from ludograph.rules.edits.applying import Rewrite, edit_board
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.expressions import Scope, evaluate, whole
from ludograph.rules.map.directions import edit_with_ends, lattice_bridges, with_ends
from ludograph.rules.map.schema import MapBoard, MapFile
from ludograph.rules.schema import read_edge, read_name

Nodes = dict[Node, dict[str, Any]]


def build_board(file: MapFile, parameters: Scope) -> Board:
    table = file.board
    nodes, edges = _shape(table, parameters)
    if isinstance(table.directions, int):
        edges = lattice_bridges(table, nodes)
    declared = bool(nodes)
    for name, attributes in file.sites.items():
        with under("sites", name):
            if declared and as_node(name) not in nodes:
                raise LudographError(f"there is no site {name}; {describe_squares(nodes, as_node(name), 'site')}.")
            nodes.setdefault(as_node(name), {}).update(attributes)
    declared = bool(nodes)
    for number, written in enumerate(table.bridges):
        with under("board", "bridges", number):
            edge = read_edge("bridge", written, parameters, directed=table.directed)
            edges.append(with_ends(edge) if table.directions else edge)
            if not declared:
                nodes |= {end: {} for end in edge[:2]}
            check_edge(edge, nodes, "site")
            layers_of(edge, table)
    limits.within(table.layers * (len(nodes) + len(edges)), limits.MAP_PARTS, "sites and bridges in all layers")
    with under("sites"):
        copies = builders.layered(
            Board({name: {**data, "kind": "site"} for name, data in nodes.items()}, edges), table.layers
        )
    return _in_their_layers(copies, table)


def edit_map(board: Board, edit: Edit | Rewrite, table: MapBoard, parameters: Scope) -> Board:
    if isinstance(edit, Edit) and (edit.verb, edit.kind) == ("set", "bridge") and "layers" in dict(edit.values):
        raise LudographError("a bridge keeps its layers; delete it, and add one with these layers.")
    with_its_ends = edit_with_ends(edit) if isinstance(edit, Edit) and table.directions else edit
    return as_map(edit_board(board, with_its_ends, parameters), table)


def as_map(board: Board, table: MapBoard) -> Board:
    """After an edit: a new node is a site with a slot in every layer, and edges are bridges within a layer."""
    new = {node: {**data, "kind": "site"} for node, data in board.nodes.items() if "site" not in data}
    if new:
        board = Board({**board.nodes, **builders.layered(Board(new, []), table.layers).nodes}, board.edges)
    limits.within(len(board.nodes) + len(board.edges), limits.MAP_PARTS, "sites and bridges in all layers")
    slots = {(data["site"], data.get("layer")) for data in board.nodes.values()}
    if len(slots) < len(board.nodes) or not {layer for _, layer in slots} <= set(range(table.layers)):
        raise LudographError("this changes the layers of the map; set board.layers instead.")
    for edge in board.edges:
        if edge.kind != "bridge":
            raise LudographError(f"a map has only bridges, not the {edge}; write bridge in its place.")
        if len({board.nodes[end]["layer"] for end in edge[:2]}) > 1:
            raise LudographError(f"the {edge} joins two layers; keep both its ends in one.")
    return _in_their_layers(board, table)


def in_use(board: Board, scope: Scope) -> Board:
    """Without the sites whose `only_if` does not hold."""
    out = []
    for node, data in board.nodes.items():
        with under("sites", str(data["site"]), "only_if"):
            condition = data.get("only_if", True)
            if not (evaluate(condition, scope) if isinstance(condition, str) else condition):
                out.append(node)
    if out and len(out) == len(board.nodes):
        raise LudographError("no site is left on the board; keep at least one.", ("board",))
    return rewrites.delete_nodes(board, out) if out else board


def _shape(table: MapBoard, parameters: Scope) -> tuple[Nodes, list[Edge]]:
    if len(given := [key for key in ("sites", "grid", "hexes") if getattr(table, key) is not None]) > 1:
        raise LudographError(f"a board cannot have {listing(given)} together; keep one.", ("board", given[1]))
    with under("board", *given):
        if size := table.grid or table.hexes:
            limits.within(size[0] * size[1], limits.MAP_PARTS, "sites")
            lattice = (builders.grid if table.grid else builders.hexes)(*size)
            places = {name: dict(zip("xy", map(int, str(name).split(",")), strict=True)) for name in lattice.nodes}
            edges = [edge._replace(two_way=not table.directed) for edge in lattice.edges]
            return {name: {**data, **places[name]} for name, data in lattice.nodes.items()}, edges
        if isinstance(table.sites, list):
            names = [read_name(name, parameters) for name in table.sites]
            if twice := [name for name, count in Counter(names).items() if count > 1]:
                raise LudographError(f"two sites are named {twice[0]}; give each its own name.")
            return {name: {} for name in names}, []
        count = 0 if table.sites is None else limits.within(whole(table.sites, parameters), limits.MAP_PARTS, "sites")
        return {name: {} for name in range(count)}, []


def _in_their_layers(board: Board, table: MapBoard) -> Board:
    absent = [edge for edge in board.edges if board.nodes[edge.source]["layer"] not in layers_of(edge, table)]
    return rewrites.delete_edges(board, absent) if absent else board


def layers_of(edge: Edge, table: MapBoard) -> list[int]:
    """Layers past the last are allowed, so that the number of layers can be a parameter."""
    written = edge.attributes.get("layers", list(range(table.layers)))
    listed = written if isinstance(written, list | tuple) else [written]
    layers = [table.layer_names.index(each) if each in table.layer_names else each for each in listed]
    if not all(type(layer) is int and layer >= 0 for layer in layers):
        raise LudographError(f"the {edge} has layers = {shown(written)}; list numbers from 0, or board.layer_names.")
    return layers
