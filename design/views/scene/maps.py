"""A map as pages and the studio draw it, apart from what is on it."""

from collections.abc import Callable, Iterator
from typing import Any

from ludograph.boards.board import Edge
from ludograph.boards.diff import diff
from ludograph.boards.structure import Structure, structure
from ludograph.boards.support.memo import Remembered
from ludograph.design.checks.shape import sentences
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.counters import Counters
from ludograph.design.views.scene.map_parts import Arc, bridges
from ludograph.design.views.scene.map_plan import Plan, plan_of
from ludograph.rules.map.game import MapGame


def scene(game: MapGame, plan: Plan | None = None) -> dict[str, Any]:
    plan, shape, picture = plan or plan_of(game), shape_of(game), backdrop(game)
    community = {name: at for at, members in enumerate(shape.communities) for name in members}
    return {
        "sites": [
            site
            | {
                "degree": shape.degrees[site["name"]],
                "betweenness": shape.betweenness.get(site["name"], 0),
                "community": community[site["name"]],
                "choke": site["name"] in shape.choke_points,
            }
            for site in plan.sites
        ],
        "scale": plan.scale,
        "radius": plan.radius,
        "namesFit": plan.names_fit,
        "layers": plan.layers,
        "structure": sentences(shape) if plan.sites else [],
        "backdrop": picture and picture.scaled(plan.scale).for_page(),
    }


def bare_scene(game: MapGame, base: MapGame | None) -> dict[str, Any]:
    """The map with no pieces. With a `base` it is laid out like that, and the bridges that differ are marked.

    A bridge's number is the place of its first lane among the board's edges. Those that are gone count down from -1.
    """
    plan = Plan(game, base)

    def arcs(of: MapGame, numbered: Callable[[Edge], int | None]) -> Iterator[Arc]:
        for bridge in of.atlas.lanes:
            number = numbered(next(iter(bridge.values())))
            for layer, edge in bridge.items():
                source, target = (plan.numbers.get(of.board.nodes[end]["site"]) for end in edge[:2])
                if number is not None and source is not None and target is not None:
                    data = {**edge.attributes, "owner": 0}
                    yield Arc(source, target, layer, number, data)
                    if edge.two_way:
                        yield Arc(target, source, layer, number, data)

    drawn, added = [*arcs(game, lambda edge: edge.serial)], []
    if base:
        found = diff(base.board, game.board)
        added, turned = [edge.serial for edge in found.added_edges], {frozenset(e[:2]) for e in found.added_edges}
        gone = {edge.serial for edge in found.removed_edges if frozenset(edge[:2]) not in turned}
        drawn += arcs(base, lambda edge: -1 - edge.serial if edge.serial in gone else None)
    empty = {"places": {number: {} for number in plan.numbers.values()}, "bridges": bridges(drawn, plan, Counters({}))}
    return scene(game, plan) | {"contents": empty, "added": added}


@Remembered
def shape_of(game: MapGame) -> Structure:
    return structure(game.board)
