"""A map, with one game replayed on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from ludograph.analysis.result import Result
from ludograph.boards import layouts
from ludograph.boards.board import Board, new_edge
from ludograph.boards.structure import structure
from ludograph.design.views import replays
from ludograph.design.views.display import Drawing, Picture
from ludograph.design.views.map.shape import sentences
from ludograph.rules.map.game import MapGame
from ludograph.rules.play.positions import Position

_MOST_DRAWN = 3_000  # slots
_MOST_SCENES = 12
_APART = 100  # the two nearest sites, on the page
_BOOKKEEPING = ("kind", "site", "layer", "pos", "owner", "height", "only_if", "bridge", "layers")


def replayed_map(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    slots = max(len(result.game.board.nodes) for result in results)
    scenes = [_scene(result, drawing.replay) for result in results[:_MOST_SCENES]] if slots <= _MOST_DRAWN else []
    data = {"scenes": scenes, "names": names[:_MOST_SCENES], "colors": replays.SEAT_COLORS}
    context = {
        "too_large": f"{slots:,} slots are too many to draw; the limit is {_MOST_DRAWN:,}.",
        "replay": drawing.replay,
    }
    return Picture("map.html.j2", ["replay.js", "map-board.js", "map.js"] * bool(scenes), data, context, ["replay.css"])


def _scene(result: Result, replay: int) -> dict[str, Any]:
    game = result.game
    assert isinstance(game, MapGame)
    atlas, shape = game.atlas, structure(game.board)
    number = {site: at for at, site in enumerate(atlas.sites)}
    homes = {data["site"]: data for data in reversed(list(game.board.nodes.values()))}
    flat = Board(
        {site: {**homes[site], "layer": 0} for site in atlas.sites},
        [new_edge("bridge", *ends) for ends in atlas.ends if ends[0] != ends[1]],
    )
    spots = layouts.positions(flat)
    points = np.array([spots[site] for site in atlas.sites], dtype=float)
    gaps = np.asarray(KDTree(points).query(points, k=2)[0])[:, 1]
    points *= _APART / min(gaps[(gaps > 0) & np.isfinite(gaps)], default=1)
    community = {name: at for at, members in enumerate(shape.communities) for name in members}

    def picture(position: Position) -> dict[str, Any]:
        graph = position.graph
        at = {node: number[data["site"]] for node, data in graph.nodes(data=True)}
        slots = [
            [at[node], data["layer"], data["owner"], data["height"], _facts(data)]
            for node, data in graph.nodes(data=True)
        ]
        lanes = [
            [at[source], at[target], graph.nodes[source]["layer"], data["bridge"], data["owner"], _facts(data)]
            for source, target, data in graph.edges(data=True)
        ]
        rows = {"Supply": {seat: sum(each) for seat, each in graph.graph.get("supply", {}).items()}}
        rows |= {
            "Set aside": graph.graph["aside"] if any(graph.graph["aside"].values()) else {},
            **graph.graph["counters"],
        }
        counts = [
            [name, list(map(str, row.values())) if isinstance(row, dict) else [str(row)]]
            for name, row in rows.items()
            if row != {}
        ]
        return {
            **{f"slot {slot[0]} {slot[1]}": slot[2:] for slot in slots},
            "slots": [slot[:2] for slot in slots],
            "lanes": lanes,
            "counts": counts,
        }

    layer_names = [
        *game.file.board.layer_names,
        *(f"layer {at}" for at in range(len(game.file.board.layer_names), atlas.layers)),
    ]
    return {
        "sites": [
            {
                "name": str(site),
                "label": str(homes[site].get("label", site)),
                "x": round(x),
                "y": round(y),
                "color": str(homes[site].get("color", "")),
                "degree": shape.degrees[str(site)],
                "betweenness": shape.betweenness.get(str(site), 0),
                "community": community[str(site)],
                "choke": str(site) in shape.choke_points,
            }
            for site, (x, y) in zip(atlas.sites, points.tolist(), strict=True)
        ],
        "layers": layer_names[: atlas.layers],
        "players": game.players,
        "pointsName": replays.points_name(result),
        "structure": sentences(shape),
        "frames": replays.frames(result, replay, picture),
    }


def _facts(attributes: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in attributes.items() if name not in _BOOKKEEPING}
