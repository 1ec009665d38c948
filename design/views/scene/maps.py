"""A map as pages, figures and the studio draw it."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from ludograph.boards import layouts
from ludograph.boards.board import Attributes, Board, Edge, Node, new_edge
from ludograph.boards.diff import diff
from ludograph.boards.structure import Structure, structure
from ludograph.boards.support.arrays import Numbers
from ludograph.boards.support.memo import Remembered
from ludograph.design.checks.shape import sentences
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.rules.map.game import MapGame

_APART = 100  # the two nearest sites, on the page


def bare_scene(game: MapGame, base: MapGame | None) -> dict[str, Any]:
    """The map with no pieces. With a `base` it is laid out like that, and the bridges that differ are marked.

    A bridge's number is the place of its first lane among the board's edges. Those that are gone count down from -1.
    """
    number, board = site_numbers(game), game.board

    def lanes(of: MapGame, first: Callable[[Edge], int | None]) -> Iterator[list[Any]]:
        for bridge in of.atlas.lanes:
            mark = first(next(iter(bridge.values())))
            for layer, edge in bridge.items():
                ends = [number.get(of.board.nodes[end]["site"]) for end in edge[:2]]
                if mark is not None and None not in ends:
                    yield from ([*way, layer, mark, 0, {}] for way in [ends, ends[::-1]][: 1 + edge.two_way])

    drawn, added = [*lanes(game, lambda edge: edge.serial)], []
    if base:
        found = diff(base.board, board)
        added, turned = [edge.serial for edge in found.added_edges], {frozenset(e[:2]) for e in found.added_edges}
        gone = {edge.serial for edge in found.removed_edges if frozenset(edge[:2]) not in turned}
        drawn += lanes(base, lambda edge: -1 - edge.serial if edge.serial in gone else None)
    slots = [[number[site], layer] for site, layer in game.atlas.slots]
    frame = {f"slot {site} {layer}": [0, 0, {}] for site, layer in slots} | {"slots": slots, "lanes": drawn}
    scene, picture = sites_and_layers(game, base), backdrop(game)
    return scene | {"frame": frame, "added": added, "backdrop": picture and picture.scaled(scene["scale"]).for_page()}


def homes_of(game: MapGame) -> dict[Node, Attributes]:
    """The attributes of each site's first slot."""
    return {data["site"]: data for data in reversed(list(game.board.nodes.values()))}


def least_gap(points: Numbers) -> float:
    """Between the two nearest sites that are not in one spot."""
    gaps = np.asarray(KDTree(points).query(points, k=2)[0])[:, 1]
    return float(min(gaps[(gaps > 0) & np.isfinite(gaps)], default=1))


@Remembered
def shape_of(game: MapGame) -> Structure:
    return structure(game.board)


def site_numbers(game: MapGame) -> dict[Node, int]:
    return {site: at for at, site in enumerate(game.atlas.sites)}


def _spots(game: MapGame, base: MapGame | None = None) -> dict[Node, layouts.Point]:
    """A site with no position of its own stays where it is in the base."""
    homes, known = homes_of(game), {site: {"pos": spot} for site, spot in (_spots(base) if base else {}).items()}
    flat = Board(
        {site: {**known.get(site, {}), **homes[site], "layer": 0} for site in game.atlas.sites},
        [new_edge("bridge", *ends) for ends in game.atlas.ends if ends[0] != ends[1]],
    )
    return layouts.positions(flat)


def sites_and_layers(game: MapGame, base: MapGame | None = None) -> dict[str, Any]:
    atlas, shape, homes, spots = game.atlas, shape_of(game), homes_of(game), _spots(game, base)
    points = np.array([spots[site] for site in atlas.sites], dtype=float)
    apart = _APART * (1.7 if len(points) <= 16 and atlas.layers == 1 else 1)  # a small map has room for its bridges
    scale = apart / least_gap(points)
    community = {name: at for at, members in enumerate(shape.communities) for name in members}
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
            for site, (x, y) in zip(atlas.sites, (scale * points).tolist(), strict=True)
        ],
        "scale": scale,
        "layers": layer_names[: atlas.layers],
        "structure": sentences(shape),
    }
