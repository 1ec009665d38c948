"""Where squares are drawn. x runs right and y runs down, and neighbours are about 1 apart."""

import math
from collections.abc import Mapping, Sequence

import networkx as nx
import numpy as np

from ludograph.boards.board import Attributes, Board, Node

Point = tuple[float, float]


def rows(count: int, columns: int | None = None) -> list[Point]:
    """Back and forth from the bottom left, with the start just outside the first row."""
    width = columns or max(min(count - 1, 6), math.ceil(math.sqrt(count - 1)))
    cells = (divmod(number, width) for number in range(count - 1))
    return [(-1, 0), *((width - 1 - column if row % 2 else column, -row) for row, column in cells)]


def circle(count: int) -> list[Point]:
    """Clockwise from the top."""
    radius = 0.75 / math.sin(math.pi / count)
    angles = (math.tau * number / count for number in range(count))
    return [(radius * math.sin(angle), -radius * math.cos(angle)) for angle in angles]


def frame(count: int) -> list[Point]:
    """Clockwise round the rim of a square board, from the bottom right corner."""
    side = math.ceil(count / 4)
    return path(count + 1, [(side, side), (0, side), (0, 0), (side, 0), (side, side)])[:-1]


def path(count: int, corners: Sequence[Point]) -> list[Point]:
    """Evenly along straight legs. A diagonal step counts as one, so squares stay on a grid."""
    return _spread(count, corners, norm=math.inf)


def curve(count: int, corners: Sequence[Point]) -> list[Point]:
    """Evenly along a winding road that rounds off the corners (Chaikin's corner cutting)."""
    points = np.array(corners, dtype=float)
    for _ in range(5):
        cuts = np.stack([0.75 * points[:-1] + 0.25 * points[1:], 0.25 * points[:-1] + 0.75 * points[1:]], axis=1)
        points = np.vstack([points[:1], cuts.reshape(-1, 2), points[-1:]])
    return _spread(count, points.tolist(), norm=2)


def _spread(count: int, corners: Sequence[Point], norm: float) -> list[Point]:
    points = np.array(corners, dtype=float)
    along = np.append(0, np.linalg.norm(np.diff(points, axis=0), ord=norm, axis=1).cumsum())
    stops = np.linspace(0, along[-1], count)
    x, y = (np.interp(stops, along, axis).round(4).tolist() for axis in points.T)
    return list(zip(x, y, strict=True))


def positions(board: Board, placed: Mapping[Node, Point] | None = None) -> dict[Node, Point]:
    """A place for every node: where it is `placed`, by default at its `pos`, or else a free spot by a neighbour."""
    found = dict(given(board) if placed is None else placed)
    if not found:
        return _automatic(board)
    if len(found) == len(board.nodes):
        return found
    neighbours = board.graph.to_undirected(as_view=True)
    outwards = [node for ring in nx.bfs_layers(neighbours, list(found)) for node in ring]
    for node in [*outwards, *board.nodes]:
        if node not in found:
            near = [found[other] for other in neighbours[node] if other in found] or [next(iter(found.values()))]
            found[node] = _free_spot(np.mean(near, axis=0).tolist(), list(found.values()))
    return found


def given(board: Board) -> dict[Node, Point]:
    return {node: (float(data["pos"][0]), float(data["pos"][1])) for node, data in board.nodes_with("pos").items()}


def layer_of(attributes: Attributes) -> int:
    layer = attributes.get("layer")
    return layer if isinstance(layer, int) else 0


def _free_spot(wanted: Point, taken: list[Point]) -> Point:
    """The first spot on a spiral round `wanted` that is a square's width from all others."""
    others, step = np.array(taken), 0
    while True:
        radius, angle = 0.2 * math.sqrt(step), 2.4 * step
        spot = (wanted[0] + radius * math.cos(angle), wanted[1] + radius * math.sin(angle))
        if np.abs(others - spot).max(axis=1).min() >= 1:
            return spot
        step += 1


def _automatic(board: Board) -> dict[Node, Point]:
    """For graphs with no positions: rows for one line of track, and else a force layout while that is quick."""
    if not 2 < len(board.nodes) <= 300:
        return dict(zip(board.nodes, rows(max(len(board.nodes), 2)), strict=False))
    track = nx.DiGraph(edge[:2] for edge in board.edges_of_kind("track"))
    if nx.is_directed_acyclic_graph(track) and len(line := nx.dag_longest_path(track)) == len(board.nodes):
        return dict(zip(line, rows(len(line)), strict=True))
    graph = nx.Graph((edge.source, edge.target) for edge in board.edges if edge.kind != "slide")
    graph.add_nodes_from(board.nodes)
    spots = nx.kamada_kawai_layout(graph) if nx.is_connected(graph) else nx.spring_layout(graph, seed=0)
    lengths = [math.dist(spots[source], spots[target]) for source, target in graph.edges if source != target]
    scale = 1.6 / (float(np.median(lengths or [0.1])) or 1)
    return {node: (scale * float(spots[node][0]), scale * float(spots[node][1])) for node in board.nodes}
