"""The contents of a map game's file that give a wanted board."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from ludograph.boards.board import Board, Edge, Node
from ludograph.design.variants.writing.edges import EdgeList, merged_lanes, without
from ludograph.design.variants.writing.places import entries
from ludograph.design.variants.writing.plans import Plan
from ludograph.rules.edits.applying import Contents
from ludograph.rules.map.build import layers_of
from ludograph.rules.map.directions import with_ends
from ludograph.rules.map.schema import MapBoard
from ludograph.rules.schema import read_edge, read_name, written_name


def map_contents(plan: Plan, board: MapBoard, wanted: Board, weights: Mapping[Any, str]) -> Iterator[Contents]:
    """The ways to try, the plainest first. The caller checks them."""
    table = dict(plan.written.get("board", {}))
    sites = _sites(wanted)
    lattice = Board({}, [])
    if board.grid or board.hexes:
        lattice = replace(plan, written={**plan.written, "board": {**table, "bridges": []}, "sites": {}}).built
    read = [read_edge("bridge", item, plan.parameters, directed=board.directed) for item in board.bridges]
    read = [with_ends(edge) if board.directions else edge for edge in read]
    bridges = without(_bridges(wanted, board), _bridges(lattice, board))
    bridges += [edge for edge in read if not _layers(edge, board) and {*edge[:2]} <= sites.keys()]
    index = {site: at for at, site in enumerate(sites)}
    if (items := EdgeList(board.bridges, read, index, weights, board.directed).saying(bridges)) or "bridges" in table:
        table["bridges"] = items
    written = plan.written.get("sites", {})
    described = entries(plan, written, _sites(lattice), sites)
    if lattice.nodes or (list(sites) == list(_sites(plan.built)) and "sites" in table):
        yield {**plan.written, "board": table, "sites": described}
    elif not isinstance(board.sites, str):  # a list of names would cut off the parameter that counts them
        if "sites" not in table:
            yield {**plan.written, "board": table, "sites": described}
            if written:
                yield {**plan.written, "board": table, "sites": entries(plan, written, {}, sites, needed=sites)}
        yield {**plan.written, "board": {**table, "sites": _listed(plan, board, list(sites))}, "sites": described}


def _listed(plan: Plan, board: MapBoard, sites: Sequence[Node]) -> int | list[Any]:
    old = board.sites if isinstance(board.sites, list) else []
    spelled = {read_name(name, plan.parameters): name for name in old}
    names = [spelled.get(site, written_name(site)) for site in sites]
    return len(names) if names == list(range(len(names))) else names


def _sites(board: Board) -> dict[Node, dict[str, Any]]:
    """With the attributes of their first slots, which need not be in the first layer."""
    sites: dict[Node, dict[str, Any]] = {}
    for data in sorted(board.nodes.values(), key=lambda data: data["layer"]):
        sites.setdefault(data["site"], {key: data[key] for key in data if key not in ("kind", "site", "layer")})
    return sites


def _bridges(board: Board, table: MapBoard) -> list[Edge]:
    """A bridge names its layers unless it is in all."""
    where = {node: (data["site"], data["layer"]) for node, data in board.nodes.items()}
    names = dict(enumerate(table.layer_names))
    return [
        bridge
        if layers == _layers(bridge, table)
        else bridge.with_attributes(layers=[names.get(layer, layer) for layer in layers])
        for bridge, layers in merged_lanes(board.edges, where)
    ]


def _layers(bridge: Edge, table: MapBoard) -> list[int]:
    return sorted({*layers_of(bridge, table)} & {*range(table.layers)})
