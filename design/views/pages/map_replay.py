"""A map, with one game replayed on it."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from ludograph.analysis.result import Result
from ludograph.boards.board import Node
from ludograph.design.views.pages import replays
from ludograph.design.views.pages.picture import Drawing, Picture
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.maps import site_numbers, sites_and_layers
from ludograph.rules.engine.position import Position
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame

_MOST_DRAWN = 3_000  # slots
_BOOKKEEPING = ("kind", "site", "layer", "pos", "owner", "height", "only_if", "bridge", "layers")


def replayed_map(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    slots = max(len(result.game.board.nodes) for result in results)
    scenes = (
        [_scene(result, drawing.replay) for result in results[: replays.MOST_SCENES]] if slots <= _MOST_DRAWN else []
    )
    data: dict[str, Any] = {"scenes": scenes, "names": names[: replays.MOST_SCENES], "colors": replays.SEAT_COLORS}
    data["backdrops"] = [_backdrop(result.game, scene) for result, scene in zip(results, scenes, strict=False)]
    context = {
        "too_large": f"{slots:,} slots are too many to draw; the limit is {_MOST_DRAWN:,}.",
        "replay": drawing.replay,
    }
    scripts = ["replay.js", "map-board.js", "map.js"] if scenes else []
    return Picture("map.html.j2", scripts, data, context, ["replay.css"])


def _backdrop(game: Game, scene: Mapping[str, Any]) -> dict[str, Any] | None:
    """The designer's picture, scaled as the sites were."""
    found = backdrop(game)
    return found and found.scaled(scene["scale"]).for_page()


def _scene(result: Result, replay: int) -> dict[str, Any]:
    game = result.game
    assert isinstance(game, MapGame)
    return sites_and_layers(game) | replays.replay(result, replay, partial(_picture, site_numbers(game)))


def _picture(number: Mapping[Node, int], position: Position) -> dict[str, Any]:
    graph = position.graph
    at = {node: number[data["site"]] for node, data in graph.nodes(data=True)}
    slots = [
        [at[node], data["layer"], data["owner"], data["height"], _facts(data)] for node, data in graph.nodes(data=True)
    ]
    lanes = [
        [at[source], at[target], graph.nodes[source]["layer"], data["bridge"], data["owner"], _facts(data)]
        for source, target, data in graph.edges(data=True)
    ]
    pawns = graph.graph.get("pawns", {})
    rows: dict[str, Any] = {"Pawns": {seat: ", ".join(map(str, sites)) for seat, sites in pawns.items()}}
    rows["Supply"] = {seat: sum(each) for seat, each in graph.graph.get("supply", {}).items()}
    rows |= {
        "Set aside": graph.graph["aside"] if any(graph.graph["aside"].values()) else {},
        **graph.graph["counters"],
    }
    return {
        **{f"slot {slot[0]} {slot[1]}": slot[2:] for slot in slots},
        "slots": [slot[:2] for slot in slots],
        "lanes": lanes,
        "pawns": [[number[site], seat] for seat, sites in pawns.items() for site in sites],
        "counts": replays.rows(rows),
    }


def _facts(attributes: dict[str, Any]) -> dict[str, str]:
    return {name: str(value) for name, value in attributes.items() if name not in _BOOKKEEPING}
