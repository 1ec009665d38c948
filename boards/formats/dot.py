"""DOT, for drawing a board with Graphviz."""

import json
from typing import Any

from ludograph.boards.colors import color_or
from ludograph.boards.formats.graph_file import GraphFile

OPENING = "// Written by Ludograph.\n"
_LOOKS: dict[object, dict[str, str]] = {
    "start": {"shape": "box"},
    "goal": {"shape": "doublecircle"},
    "slide": {"style": "dashed", "constraint": "false"},
}
# Graphviz would take an attribute such as height or weight for its own, so all others get a prefix.
_SHARED = {"kind", "label"}


def write(graph: GraphFile) -> str:
    """`neato` keeps the positions. A two-way bridge is one edge with no arrowhead."""
    word, arrow = ("digraph", "->") if graph.directed else ("graph", "--")
    lines = [f"{OPENING}{word} {_quoted(graph.about['name'])} {{"]
    for node, data in graph.nodes.items():
        spot = {"pos": f"{data['pos'][0]},{-data['pos'][1]}!"} if "pos" in data else {}
        lines.append(f"  {_quoted(node)} {_listed({k: v for k, v in data.items() if k != 'pos'}, spot)};")
    arcs = {(link.source, link.target, link.key): link.attributes for link in graph.links}
    drawn = set()
    for source, target, data, _, key in graph.links:
        two_way = data.get("kind") == "bridge" and arcs.get((target, source, key)) == data
        if not (two_way and (target, source, key) in drawn):
            drawn.add((source, target, key))
            lines.append(
                f"  {_quoted(source)} {arrow} {_quoted(target)} {_listed(data, {'dir': 'none'} if two_way else {})};"
            )
    return "\n".join([*lines, "}\n"])


def _listed(data: dict[str, Any], drawing: dict[str, str]) -> str:
    shared = {key for key in _SHARED if isinstance(data.get(key), str)}
    attributes = {key if key in shared else f"lg_{key}": value for key, value in data.items()}
    if color := color_or(str(data.get("color", ""))):  # Graphviz knows no rgb(), and has another green than CSS
        attributes["color"] = color
    attributes |= _LOOKS.get(data.get("kind"), {}) | drawing
    return f"[{', '.join(f'{_quoted(key)}={_quoted(value)}' for key, value in attributes.items())}]"


def _quoted(value: object) -> str:
    text = value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)
    return '"{}"'.format(text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\0", ""))
