"""A board as a pyvis network, whose page needs no internet and shows users' text as text."""

import json
import math
import re
from collections import Counter
from collections.abc import Mapping
from importlib.resources import files
from statistics import median
from typing import Any

from jinja2 import DictLoader, Environment
from pyvis.network import Network

from ludograph.boards.colors import color_or
from ludograph.boards.structure import AnyBoard, loose

_STEP = 90  # pixels between neighbours
_SHAPES = {"start": "square", "goal": "star"}
# pyvis's own template loads scripts from the internet, and makes any title with "href" in it live HTML.
_PAGE = """<!doctype html>
<meta charset="utf-8">
<title>Board</title>
<h1 id="heading" style="font-family: sans-serif; text-align: center"></h1>
<div id="board"></div>
<div id="config"></div>
<style>{{ library("vis-network.css") }}</style>
<script>{{ library("vis-network.min.js") }}</script>
<script>
document.getElementById("heading").textContent = {{ heading | tojson }};
const board = document.getElementById("board");
Object.assign(board.style, {{ {"width": width, "height": height, "background": bgcolor} | tojson }});
const options = JSON.parse({{ options | tojson }});
if (options.configure?.enabled) options.configure.container = document.getElementById("config");
const key = (id) => (id in {} ? `${id}\\0` : id); // vis-network fails on a node called "constructor"
const nodes = new vis.DataSet({{ nodes | tojson }}.map((node) => ({ ...node, id: key(node.id) })));
const edges = new vis.DataSet({{ edges | tojson }}.map((e) => ({ ...e, from: key(e.from), to: key(e.to) })));
const network = new vis.Network(board, { nodes, edges }, options);
network.once("afterDrawing", () => network.fit());
</script>
"""


def as_network(board: AnyBoard) -> Network:
    """Its lists are filled at once, as `add_node` and `add_edge` search them on each call."""
    network = Network(directed=not all(edge.two_way for edge in board.edges), cdn_resources="in_line")
    network.templateEnv = Environment(loader=DictLoader({network.path: _PAGE}))
    network.templateEnv.globals["library"] = _library
    network.template = network.templateEnv.get_template(network.path)  # for `show`
    spots = _spots(board)
    for node, data in board.nodes.items():
        look = {"label": str(data.get("label", node)), "shape": _SHAPES.get(data["kind"], "dot"), "size": 14}
        look["color"] = {"background": _color(data, "#97c2fc"), "border": "#555555"}
        network.nodes.append({"id": _id(node), **look, **spots.get(node, {}), **_told(str(node), data)})
    network.node_map = {each["id"]: each for each in network.nodes}
    network.node_ids = list(network.node_map)
    between: Counter[frozenset[object]] = Counter()
    for edge in board.edges:
        data, earlier = edge.attributes, between[ends := frozenset(edge[:2])]
        between[ends] += 1
        look = {"arrows": "" if edge.two_way else "to", "color": _color(data, "#555555"), "width": 2, "smooth": False}
        if earlier:  # parallel edges bend further and further to one side
            bend = "curvedCW" if str(edge.source) < str(edge.target) else "curvedCCW"
            look["smooth"] = {"enabled": True, "type": bend, "roundness": 1 - 0.8**earlier}
        if edge.kind == "slide":
            look |= {"dashes": True, "physics": False}
        if "label" in data:
            look["label"] = str(data["label"])
        network.edges.append({"from": _id(edge.source), "to": _id(edge.target), **look, **_told(str(edge), data)})
    return network


def _id(node: int | str) -> int | str:
    return str(node) if isinstance(node, int) and abs(node) > 2**53 else node  # which JavaScript would round


def _color(data: Mapping[str, Any], usual: str) -> str:
    return color_or(str(data.get("color", "")), usual)


def _told(name: str, data: Mapping[str, Any]) -> dict[str, Any]:
    """The attributes stand apart, or vis-network would take one such as `hidden` or `image` for its own."""
    attributes = loose(data, other=str)
    lines = (f"{key}: {value}" for key, value in attributes.items() if key not in ("pos", "kind"))
    return {"title": "\n".join([name, *lines]), "attributes": attributes}


def _spots(board: AnyBoard) -> dict[object, dict[str, Any]]:
    """In pixels, with the layers side by side. Nodes with no position are left to the physics."""
    given = {node: tuple(map(float, data["pos"])) for node, data in board.nodes.items() if "pos" in data}
    if not given:
        return {}
    lengths = [math.dist(given[e.source], given[e.target]) for e in board.edges if {*e[:2]} <= given.keys()]
    step = median([length for length in lengths if length] or [1])
    width = max(x for x, _ in given.values()) - min(x for x, _ in given.values()) + 2 * step
    spots = {}
    for node, (x, y) in given.items():
        layer = board.nodes[node].get("layer")
        shift = width * layer if isinstance(layer, int) and "site" in board.nodes[node] else 0
        spots[node] = {"x": (x + shift) * _STEP / step, "y": y * _STEP / step, "physics": False}
    return spots


def _library(name: str) -> str:
    """In ASCII, as pyvis writes its page in whatever encoding the system has."""
    script = (files("pyvis") / "lib" / "vis-9.1.2" / name).read_text(encoding="utf-8")
    return re.sub(r"[^\x00-\x7f]", lambda found: json.dumps(found[0])[1:-1], script)
