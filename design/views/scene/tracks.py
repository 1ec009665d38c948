"""The scene of a track: its squares and edges, with what differs from a base marked."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from ludograph.boards.board import Board, Edge, Node, new_edge
from ludograph.boards.diff import Diff, diff
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.prose.speaker import speaker_of
from ludograph.design.views.scene import look
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.contents import at_the_start
from ludograph.design.views.scene.edge_shapes import Spot
from ludograph.design.views.scene.square_words import edge_sign, sign_key
from ludograph.design.views.scene.track_plan import Part, TrackPlan
from ludograph.rules.track.game import TrackGame

Scene = dict[str, Any]


def track_scene(game: TrackGame, base: TrackGame | None) -> Scene:
    plan = _plan_of(game, base)
    scene = _drawn(plan, game.board, _orders(game)) | {"start": _start(game)}
    if base is None:
        return scene
    found = diff(base.board, game.board)
    return _marked(scene, plan, game.board, base, found) | {"changes": found.lines()}


def unfolded_scene(game: TrackGame) -> Scene:
    """The board of one pawn's chain, with a layer for each thing that the pawn must remember."""
    board, layers = game.unfolded.board, game.unfolded.layers
    plan = TrackPlan(
        board,
        game.file.layout,
        backdrop(game),
        speaker_of(game),
        lambda layer: f"Layer {layer}: {layers.caption(layer)}",
    )
    return _drawn(plan, board, []) | {"start": {"places": {}, "key": []}}


@Remembered
def _plan_of(game: TrackGame, base: TrackGame | None = None) -> TrackPlan:
    if base is not None and base is not game and (plan := _plan_of(base)).suits(game.board, game.file.layout):
        return plan
    return TrackPlan(game.board, game.file.layout, backdrop(game), speaker_of(game))


@Remembered
def _start(game: TrackGame) -> dict[str, Any]:
    """Pawns that walk alone have nothing to set up, and their game is not worth lowering for this."""
    if not game.walks_alone:
        return at_the_start(game)
    start = game.board.index[game.board.nodes_of_kind("start")[0]]
    return {"places": {start: {"pawns": [(seat, 1) for seat in range(1, game.players + 1)]}}, "key": []}


def _orders(game: TrackGame) -> list[Edge]:
    """A link for each effect that sends a pawn to a named square."""
    board = game.board
    ends = ((at, board.copy_beside(effect.to, at)) for at, effect in game.effects.items() if effect.to is not None)
    return [new_edge("link", source, target) for source, target in ends if source != target]


def _keys(edges: Iterable[Edge]) -> list[str]:
    """Their names, which stay the same while other edges come and go. Parallel ones are numbered."""
    keys = [*map(str, edges)]
    if len(set(keys)) < len(keys):
        seen: Counter[str] = Counter()
        for at, key in enumerate(keys):
            seen[key] += 1
            keys[at] = key if seen[key] == 1 else f"{key} #{seen[key]}"
    return keys


def _drawn(plan: TrackPlan, board: Board, links: list[Edge]) -> Scene:
    edges = [*board.edges, *links]
    keys = _keys(edges)
    return {
        "kind": "track",
        "scale": plan.scale,
        "panes": plan.panes,
        "backdrop": plan.backdrop,
        "scenery": plan.scenery,
        "outlines": plan.outlines,
        "signs": sign_key(plan.signs | {edge_sign(edge.attributes) for edge in board.edges}),
        "names": plan.names,
        "places": plan.places,
        "edges": dict(zip(keys, map(plan.edge, edges), strict=True)),
        "ids": dict(zip(keys, range(len(board.edges)), strict=False)),
        "changes": [],
    }


def _marked(scene: Scene, plan: TrackPlan, board: Board, base: TrackGame, found: Diff) -> Scene:
    places, edges, keys = scene["places"], scene["edges"], [*scene["ids"]]
    spots: dict[Node, Spot] = plan.spots
    if found.added_nodes or found.changed_nodes or found.removed_nodes:
        places, spots = dict(places), dict(spots)
        for node in (*found.added_nodes, *found.changed_nodes):
            if node in found.added_nodes or found.changed_keys[found.changed_nodes.index(node)] != ["pos"]:
                places[str(node)] = places[str(node)] | {"mark": "changed" if node in base.board.nodes else "added"}
        for node in found.removed_nodes:
            spot = plan.spot_of(base.board.nodes[node])
            if spot and not any(other.covers(spot.at) for other in plan.spots.values()):
                spots[node] = spot
                places[str(node)] = _ghost(plan.place(node, base.board.nodes[node], spot, speaker_of(base)))
    for edge in found.added_edges:
        drawn = edges[keys[edge.serial]]
        edges[keys[edge.serial]] = drawn | {"style": f"added {drawn['style']}", "mark": "added"}
    kept = {edge[:2] for edge in found.added_edges}
    gone = [edge for edge in found.removed_edges if edge[:2] not in kept and {*edge[:2]} <= spots.keys()]
    for key, edge in zip(_keys(gone), gone, strict=True):
        edges[f"{key} (removed)"] = plan.drawn(edge, "removed", spots[edge.source], spots[edge.target]) | {
            "mark": "removed"
        }
    return scene | {"places": places, "outlines": plan.outlines}


def _ghost(place: Part) -> Part:
    return place | {"mark": "removed", "fill": look.MAT, "bands": []}
