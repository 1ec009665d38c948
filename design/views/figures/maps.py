"""An empty map to play on."""

import math
from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import Circle, Patch, Wedge

from ludograph.boards import layouts
from ludograph.boards.board import Board, Edge, Node, is_number, new_edge
from ludograph.boards.support.arrays import Numbers
from ludograph.design.views.figures import shapes, style
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.maps import homes_of, least_gap
from ludograph.design.views.scene.tracks import TILE
from ludograph.rules.map.game import MapGame

_APART = 1.5 * TILE  # the two nearest sites
_ROAD = "#8a93a3"
_BRIGHTNESS = (0.3, 0.59, 0.11)  # of red, green and blue


def board(ax: Axes, game: MapGame) -> None:
    layers, picture = game.atlas.layers, backdrop(game)
    sites = homes_of(game)
    bridges = _bridges(game.board)
    flat = Board(
        {site: {**data, "layer": 0} for site, data in sites.items()}, [new_edge("bridge", *e) for e in bridges]
    )
    given = layouts.positions(flat)
    centres = np.array(list(given.values()), dtype=float)
    scale = _APART / least_gap(centres)
    spots = {site: (scale * x, scale * y) for site, (x, y) in given.items()}
    radius = _APART * (0.42 if layers > 1 else 0.3)
    corners = list(spots.values())

    for ends, group in bridges.items():
        first, second = (spots[site] for site in ends)
        for at, edge in enumerate(group):
            bend = (at - (len(group) - 1) / 2) * 0.3 * _APART or _detour(first, second, scale * centres, radius)
            points = shapes.arc(first, second, bend)[:: 1 if game.board.nodes[edge.source]["site"] == ends[0] else -1]
            _draw_bridge(ax, edge, points, radius)
            corners.append(tuple(points[len(points) // 2]))
    shapes.lay_out(ax, corners, 0.7 * _APART, picture and picture.scaled(scale))

    discs: list[Patch] = []
    for site, (x, y) in spots.items():
        color = style.color_or(str(sites[site].get("color", "")), "white")
        look: dict[str, Any] = {"facecolor": color, "edgecolor": style.QUIET}
        angles = [360 * at / layers - 90 for at in range(layers + 1)]
        discs += [Wedge((x, y), radius, *ends, **look) for ends in pairwise(angles) if layers > 1]
        discs.append(Circle((x, y), radius * (0.3 if layers > 1 else 1), **look))
        ground = "white" if np.dot(to_rgb(color), _BRIGHTNESS) < 0.6 else None
        label = str(sites[site].get("label", site))
        if len(label) <= (2 if layers > 1 else 5):
            shapes.write(ax, style.plain(label), (x, y), radius * (0.32 if layers > 1 else 0.55), 1.5 * radius, ground)
        else:
            shapes.write(ax, style.plain(label, 20), (x, y + radius + 9), 12, 1.4 * _APART, "white")
    ax.add_collection(PatchCollection(discs, match_original=True, zorder=4, alpha=0.7 if picture else 1))
    names = ", ".join(game.file.board.layer_names) or f"layers 0 to {layers - 1}"
    legend = [f"Clockwise from the top of a site: {names}"] if layers > 1 else []
    style.heading(ax, game.name, "; ".join([*game.edits, *legend]))


def _bridges(board: Board) -> dict[tuple[Node, Node], list[Edge]]:
    """The bridges between each two sites, in the layer that has most of them."""
    lanes: dict[tuple[Node, Node], dict[int, list[Edge]]] = defaultdict(lambda: defaultdict(list))
    for edge in board.edges:
        first, second = sorted((board.nodes[end]["site"] for end in edge[:2]), key=str)
        if first != second:
            lanes[first, second][layouts.layer_of(board, edge.source)].append(edge)
    return {ends: max(layers.values(), key=len) for ends, layers in lanes.items()}


def _detour(start: layouts.Point, end: layouts.Point, sites: Numbers, radius: float) -> float:
    """A bridge bends away from a site that a straight line would cross."""
    length = math.dist(start, end) or 1
    ahead = np.subtract(end, start) / length
    along, beside = (sites - start) @ ahead, (sites - start) @ (ahead[::-1] * (1, -1))
    crossed = beside[(along > 1) & (along < length - 1) & (abs(beside) < 1.15 * radius)]
    return -math.copysign(1.7 * radius, crossed[0]) if len(crossed) else 0


def _draw_bridge(ax: Axes, edge: Edge, points: Numbers, radius: float) -> None:
    clear = points[np.linalg.norm(points - points[-1], axis=1) > radius]
    shapes.arrow(ax, points if edge.two_way or len(clear) < 2 else clear, 4, _ROAD, head=not edge.two_way)
    numbers = [value for key, value in edge.attributes.items() if is_number(value) and key not in ("bridge", "owner")]
    if len(numbers) == 1:
        shapes.write(ax, str(numbers[0]), tuple(points[len(points) // 2]), 14, radius, "white")
