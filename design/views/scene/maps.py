"""The scene of a map: its sites and bridges, with what differs from a base marked."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from ludograph.boards.diff import diff
from ludograph.boards.structure import Structure, structure
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.scene import look
from ludograph.design.views.scene.contents import at_the_start
from ludograph.design.views.scene.counters import Counters
from ludograph.design.views.scene.map_parts import Arc, bridges
from ludograph.design.views.scene.map_plan import Plan, plan_of
from ludograph.rules.map.game import MapGame

_ADDED = [{"stroke": look.INK, "width": 9}, {"path": "head", "fill": look.INK}]


def map_scene(game: MapGame, base: MapGame | None) -> dict[str, Any]:
    """With a `base`, a site that has no position of its own is laid out as in that."""
    plan, start = Plan(game, base) if base else plan_of(game), _start(game)
    places = {site["name"]: site for site in plan.sites}
    edges = _named(bridges(_arcs(game, plan), plan, Counters({})) if base else start["bridges"])
    changes: list[str] = []
    if base:
        found = diff(base.board, game.board)
        changes, added = found.lines(), {edge.serial for edge in found.added_edges}
        turned = {frozenset(edge[:2]) for edge in found.added_edges}
        lost = {edge.serial for edge in found.removed_edges if frozenset(edge[:2]) not in turned}
        gone = [
            arc._replace(bridge=-1 - arc.bridge)
            for arc in _arcs(base, plan)
            if plan_of(base).bridge_id(arc.bridge) in lost
        ]
        if gone:  # they take their places among the parallel ones
            edges = _named(bridges([*_arcs(game, plan), *gone], plan, Counters({})))
        for key, edge in edges.items():
            if edge["number"] < 0:
                edges[key] = edge | {"mark": "removed", "pens": look.LOOK["edges"]["removed"], "badges": []}
            elif edge["number"] in added:
                edges[key] = edge | {"mark": "added", "pens": _ADDED}
        for site in {game.board.nodes[node]["site"] for node in found.added_nodes} - {*base.atlas.sites}:
            places[str(site)] = places[str(site)] | {"mark": "added"}
    return {
        "kind": "map",
        "scale": plan.scale,
        "backdrop": plan.backdrop,
        "outlines": {"disc 1/1": look.band("disc", 0, 1)},
        "layers": plan.layers,
        "wedges": _wedges(game),
        "names": [*places],
        "places": places,
        "edges": {
            key: {part: value for part, value in edge.items() if part != "number"} for key, edge in edges.items()
        },
        "ids": {key: edge["number"] for key, edge in edges.items() if edge["number"] >= 0},
        "start": {"places": start["places"], "key": start["key"]},
        "changes": changes,
    }


@Remembered
def shape_of(game: MapGame) -> Structure:
    return structure(game.board)


_start = Remembered(at_the_start)


def _wedges(game: MapGame) -> list[dict[str, Any]]:
    """Each has the initial of its layer's name, with a second letter where two share the first, or else its number."""
    names, count = game.file.board.layer_names, game.atlas.layers
    firsts = Counter(name[:1] for name in names)
    initials = [
        *(name[: 1 if firsts[name[:1]] == 1 else 2].capitalize() for name in names),
        *map(str, range(len(names), count)),
    ]
    return [{**look.wedge(layer, count), "initial": initials[layer]} for layer in range(count)]


def _arcs(game: MapGame, plan: Plan) -> Iterator[Arc]:
    for number, lanes in enumerate(game.atlas.lanes):
        for layer, edge in lanes.items():
            source, target = (plan.numbers.get(game.board.nodes[end]["site"]) for end in edge[:2])
            if source is not None and target is not None:
                yield Arc(source, target, layer, number, edge.attributes)
                if edge.two_way:
                    yield Arc(target, source, layer, number, edge.attributes)


def _named(drawn: Mapping[str, dict[str, Any]]) -> dict[str, dict[str, Any]]:
    """By names that stay the same while other bridges come and go."""
    found, seen = {}, Counter[str]()
    for edge in drawn.values():
        name = f"bridge {' -- '.join(edge['between'])}{' (removed)' if edge['number'] < 0 else ''}"
        seen[name] += 1
        found[name if seen[name] == 1 else f"{name} #{seen[name]}"] = edge
    return found
