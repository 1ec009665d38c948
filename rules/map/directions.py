"""The direction of a bridge is an attribute of its edges, beside `ends`, which says from where to where that is."""

from collections.abc import Mapping
from dataclasses import replace

from ludograph.boards.board import Attributes, Edge, Node, as_node, new_edge
from ludograph.boards.support.errors import LudographError, unknown
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.map.schema import MapBoard
from ludograph.rules.toml_text import inline

_GRID = {(1, 0): "east", (0, 1): "south"}
_LATTICES = {
    ("grid", 4): _GRID,
    ("grid", 8): {**_GRID, (1, 1): "south-east", (-1, 1): "south-west"},
    ("hexes", 6): {(1, 0): "east", (0, 1): "south-east", (-1, 1): "south-west"},
}
_COMPASS = {"east": "west", "south": "north", "south-east": "north-west", "south-west": "north-east"}


def opposites(table: MapBoard) -> dict[str, str]:
    """Of each direction that the board has."""
    if not isinstance(table.directions, int):
        pairs = table.directions or {}
    else:
        pairs = {name: _COMPASS[name] for name in _offsets(table).values()}
    return {**pairs, **{back: name for name, back in pairs.items()}}


def lattice_bridges(table: MapBoard, sites: Mapping[Node, Attributes]) -> list[Edge]:
    """Between sites named "x,y"."""
    offsets = _offsets(table).items()
    steps = (
        (name, f"{data['x'] + dx},{data['y'] + dy}", direction)
        for name, data in sites.items()
        for (dx, dy), direction in offsets
    )
    return [
        with_ends(new_edge("bridge", source, target, direction=direction, directed=table.directed))
        for source, target, direction in steps
        if target in sites
    ]


def with_ends(edge: Edge) -> Edge:
    """A two-way edge does not remember from which end it was written."""
    return edge.with_attributes(ends=[edge.source, edge.target]) if "direction" in edge.attributes else edge


def edit_with_ends(edit: Edit) -> Edit:
    keys = dict(edit.values)
    if edit.kind != "bridge" or keys.get("direction", "none") == "none" or "ends" in keys:
        return edit
    if not all(isinstance(place, int | str) for place in edit.places):
        raise LudographError("a direction needs both ends of its bridge by name; write an edit for each bridge.")
    return replace(edit, values=(*edit.values, ("ends", inline(list(edit.places)))))


def leaving(attributes: Attributes, source: Node, target: Node, known: Mapping[str, str]) -> tuple[str, str]:
    """The directions in which a bridge leaves these two sites. One of its ends may have merged into another site."""
    if (direction := attributes.get("direction")) is None:
        return "", ""
    if not isinstance(direction, str) or direction not in known:
        raise unknown(f"direction for the bridge {source} -- {target}:", direction, known, ("board", "bridges"))
    first, second = map(as_node, attributes.get("ends", (source, target)))
    forwards = source == first or target == second
    if forwards == (source == second or target == first):
        remedy = f'give it anew: "set bridge {source} {target} direction={direction}"'
        raise LudographError(f"the bridge {source} -- {target} has lost the sense of its direction; {remedy}.")
    return (direction, known[direction]) if forwards else (known[direction], direction)


def _offsets(table: MapBoard) -> dict[tuple[int, int], str]:
    shape = "grid" if table.grid else "hexes" if table.hexes else ""
    if (shape, table.directions) not in _LATTICES:
        remedy = 'a grid has 4 or 8 and hexes have 6; for other maps, pair your own: { up = "down" }'
        raise LudographError(f"the board cannot have {table.directions} directions; {remedy}.", ("board", "directions"))
    return _LATTICES[shape, table.directions]  # type: ignore[index]
