"""A board as a page draws it: tiles, the nodes and edges of a pyvis network, and the numbers that colour it."""

import json
import math
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np
from pyvis.network import Network
from scipy import sparse
from scipy.spatial import KDTree

from ludograph.analysis.chain.chains import positions as clouds
from ludograph.analysis.chain.chains import transition_matrix
from ludograph.analysis.result import Result
from ludograph.boards.board import Board, Edge, Node, new_edge
from ludograph.boards.diff import diff
from ludograph.boards.layouts import Point, layer_of, positions
from ludograph.design.views.scene import track_marks
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.facts import facts_of
from ludograph.rules.rewrites import add
from ludograph.rules.track.game import TrackGame, as_track

TILE = 60  # pixels between neighbouring squares

# Okabe and Ito's colours, which colour-blind readers can tell apart.
EDGE_STYLES: dict[str, dict[str, Any]] = {
    "track": {"color": "#7b8494", "width": 2.5},
    "slide forward": {"color": "#0072b2", "width": 4.5},
    "slide back": {"color": "#d55e00", "width": 4.5},
    "bridge": {"color": "#009e73", "width": 3, "dashes": [12, 6]},
    "link": {"color": "#8a6d00", "width": 2.5, "dashes": [2, 6]},
    "added": {"color": "#111111", "width": 6},
    "removed": {"color": "#111111", "width": 4, "dashes": [6, 10]},
}
_OPTIONS = {
    "physics": {"enabled": False},
    "layout": {"improvedLayout": False},
    "nodes": {"shape": "dot", "size": 3, "borderWidth": 0, "color": "rgba(0,0,0,0)", "chosen": False, "fixed": True},
    "edges": {"chosen": False, "smooth": False},
    "interaction": {"dragNodes": False, "selectable": False, "zoomView": False},
}
_SHOWN_MOVES = 12

Scene = dict[str, Any]


def scene(result: Result, turns: Sequence[int], base: TrackGame | None = None) -> Scene:
    """A game's board with its pawn after each of `turns`. With a `base`, what differs from it is marked."""
    game = as_track(result.game)
    steps = transition_matrix(game)
    number = {str(name): node for node, name in enumerate(game.moves.names)}
    squares = game.moves.square[[number[label] for label in steps.labels]]
    folding = sparse.coo_array((np.ones(len(squares)), (np.arange(len(squares)), squares))).tocsr()
    drawn = _draw(game, _with_orders(game), steps.matrix @ folding, _with_orders(base) if base else None)
    wanted = set(turns)
    frames = (cloud for turn, cloud in enumerate(islice(clouds(game.moves), turns[-1] + 1)) if turn in wanted)
    heat = result.long_run or result.visits
    return drawn | {
        "frames": [_rounded(frame.tolist()) for frame in frames],
        "heat": _rounded(list(heat.values())),
        "heatIsShare": bool(result.long_run),
        "uses": {name: each.value for name, each in result.metrics.items() if name.startswith("slides.")},
        "traps": result.traps,
    }


def bare_scene(game: TrackGame, base: TrackGame | None) -> Scene:
    """A board with no figures on it."""
    nowhere = sparse.csr_array((len(game.board.nodes),) * 2)
    return _draw(game, game.board, nowhere, base.board if base else None) | {"traps": []}


def unfolded_scene(game: TrackGame) -> Scene:
    board, layers = game.unfolded.board, game.unfolded.layers
    drawn = _draw(game, board, game.moves.flow.to_scipy(), None)
    for layer in range(len(layers) if len(layers) > 1 else 0):
        tiles = [tile for tile, node in zip(drawn["tiles"], board.nodes, strict=True) if layer_of(board, node) == layer]
        xs, top = [tile["x"] for tile in tiles], min(tile["y"] for tile in drawn["tiles"])
        caption = f"Layer {layer}: {layers.caption(layer)}"
        box = {"x": (min(xs) + max(xs)) / 2, "y": top - 1.3 * TILE, "w": max(xs) - min(xs), "h": TILE}
        drawn["scenery"].append(box | {"label": caption, "color": "white"})
    return drawn | {"frames": [], "heat": [], "uses": {}, "traps": [], "unfolded": True}


def _with_orders(game: TrackGame) -> Board:
    """The board, with a link for each effect that sends a pawn to a named square."""
    board, effects = game.board, game.effects
    ends = ((at, board.copy_beside(effect.to, at)) for at, effect in effects.items() if effect.to is not None)
    return add(board, {}, [new_edge("link", source, target) for source, target in ends if source != target])


def _draw(game: TrackGame, board: Board, moves: sparse.csr_array, before: Board | None) -> Scene:
    spots = positions(board)
    styled = [(edge, _style(board, edge)) for edge in board.edges]
    tiles = {node: _tile(node, data, _moves(board, moves, at)) for at, (node, data) in enumerate(board.nodes.items())}
    changes: list[str] = []
    if before is not None:
        found, old_spots = diff(before, board), positions(before)
        changes = found.lines()
        # Marks make sense only where the two are laid out alike.
        if 2 * sum(old_spots.get(node) == spot for node, spot in spots.items()) >= len(spots):
            added = {edge.serial for edge in found.added_edges}
            styled = [(edge, "added" if edge.serial in added else style) for edge, style in styled]
            kept = {edge[:2] for edge in found.added_edges}
            styled += [(edge, "removed") for edge in found.removed_edges if edge[:2] not in kept]
            for node in found.removed_nodes:
                spots[node], tiles[node] = old_spots[node], _tile(node, before.nodes[node], []) | {"mark": "removed"}
            for node in (*found.added_nodes, *found.changed_nodes):
                tiles[node]["mark"] = "changed" if node in before.nodes else "added"

    round_tiles = game.file.layout.shape == "curve"
    gaps = _gaps(list(spots.values()), round_tiles)
    scale = TILE / float(np.median(gaps))
    for (node, (x, y)), gap in zip(spots.items(), gaps, strict=True):
        tiles[node] |= {"x": scale * x, "y": scale * y, "size": float(np.clip(scale * gap, 0.48 * TILE, TILE))}
    if round_tiles:
        track_marks.place_labels(list(tiles.values()))
    numbers = {node: at for at, node in enumerate(tiles)}

    network = Network(directed=True)
    network.set_options(json.dumps(_OPTIONS))
    # Filled directly: from_nx and add_edge are quadratic.
    network.nodes = [{"id": numbers[node], "x": tile["x"], "y": tile["y"]} for node, tile in tiles.items()]
    network.edges = [
        _edge(edge, style, tiles, is_round=round_tiles)
        | {"id": at, "from": numbers[edge.source], "to": numbers[edge.target]}
        for at, (edge, style) in enumerate(styled)
    ]
    nodes, edges, *_, options = network.get_network_data()
    scenery = [
        {
            "x": scale * s.at[0],
            "y": scale * s.at[1],
            "w": scale * s.size[0],
            "h": scale * s.size[1],
            "color": s.color,
            "label": s.label,
        }
        for s in game.file.layout.scenery
    ]
    picture = backdrop(game)
    return {
        "network": {"nodes": nodes, "edges": edges, "options": json.loads(options)},
        "tiles": list(tiles.values()),
        "round": round_tiles,
        "scenery": scenery,
        "scale": scale,
        "backdrop": picture and picture.scaled(scale).for_page(),
        "changes": changes,
    }


def _gaps(spots: list[Point], round_tiles: bool) -> list[float]:
    """How far each square is from its nearest neighbour."""
    distances = KDTree(spots).query(np.array(spots), k=2, p=2 if round_tiles else math.inf)[0]
    return [gap if 0 < gap < math.inf else 1 for gap in np.asarray(distances)[:, 1].tolist()]


def _style(board: Board, edge: Edge) -> str:
    if edge.kind != "slide":
        return edge.kind
    return "slide forward" if board.index[edge.target] > board.index[edge.source] else "slide back"


def _tile(node: Node, attributes: Mapping[str, Any], moves: list[tuple[str, float]]) -> dict[str, Any]:
    colors = attributes.get("color", ())
    kind = attributes["kind"]
    held = f"try {attributes['attempt']}" if attributes.get("attempt") else "free"
    inserted = {"effect": "effect", "wait": "wait", "held": held}.get(kind)
    short = str(attributes.get("site", node))
    role = kind.capitalize() if kind in ("start", "goal") and len(short) <= 4 else ""  # a longer name needs the room
    return {
        "name": str(node),
        "short": short,
        "kind": kind,
        "inserted": bool(inserted),
        "label": inserted or str(attributes.get("label", role)),
        "colors": [str(color) for color in (colors if isinstance(colors, tuple) else [colors])],
        "hasEffect": "effect" in attributes or "passing" in attributes,
        "facts": [fact for fact in facts_of(attributes) if fact[0] not in ("pos", "label")],
        "moves": moves,
    }


def _moves(board: Board, matrix: sparse.csr_array, row: int) -> list[tuple[str, float]]:
    names, entries = board.names, slice(matrix.indptr[row], matrix.indptr[row + 1])
    moves = sorted(
        zip(matrix.data[entries].round(9).tolist(), matrix.indices[entries].tolist(), strict=True),
        key=lambda m: (-m[0], m[1]),
    )
    return [(str(names[to]), chance) for chance, to in moves[:_SHOWN_MOVES]]


def _edge(edge: Edge, style: str, tiles: Mapping[Node, track_marks.Tile], *, is_round: bool) -> dict[str, Any]:
    drawn = {**EDGE_STYLES[style], "style": style, "name": str(edge), "facts": list(facts_of(edge.attributes))}
    drawn["metric"] = f"slides.{edge.source}.{edge.target}" if edge.kind == "slide" else ""
    head = {"enabled": not edge.two_way, "scaleFactor": 0.7}
    source, target = tiles[edge.source], tiles[edge.target]
    length = math.dist((source["x"], source["y"]), (target["x"], target["y"]))
    beside = edge.kind == "track" and 0 < length < 1.7 * TILE
    if beside and style == "removed":
        drawn, head = drawn | {"width": 2.5, "dashes": [4, 6]}, head | {"scaleFactor": 0.35}
    elif beside:
        # The network's own line would cross the tiles' text, so it is unseen and serves only to be clicked.
        strokes = track_marks.step(source, target, is_round=is_round, has_head=not edge.two_way)
        return drawn | {"underTiles": True, "width": 0.01, "dashes": [0, 4 * TILE], "arrows": {}, "strokes": strokes}
    roundness = 0.3 if edge.kind == "track" else min(0.14, 1.5 * TILE / (length or 1))
    curve = {"enabled": True, "type": "curvedCW", "roundness": roundness}
    return drawn | {"arrows": {"to": head}, "arrowStrikethrough": False, "smooth": curve}


def _rounded(values: list[float]) -> list[float]:
    return [float(f"{value:.7g}") if value > 1e-12 else 0 for value in values]
