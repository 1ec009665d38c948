"""The shape of a map through a replay, in which bridges fall and sites merge."""

from collections.abc import Iterator, Sequence
from typing import Any

from ludograph.boards.board import Attributes, Board, Node, new_edge
from ludograph.boards.structure import structure
from ludograph.design.checks.shape import sentences

_MOST_SITES = 30_000  # in all the maps that are measured

Outline = tuple[frozenset[int], frozenset[tuple[str, int]]]  # the sites, and each bridge's key with its way


def shapes(names: Sequence[str], frames: Sequence[Any]) -> list[dict[str, Any]]:
    """One for each move that changes the map, from the changes of its contents. A large map has only its first."""
    outlines = [*_outlines(frames)]
    if len(outlines) * len(names) > _MOST_SITES:
        return [_shape(names, outlines[0][1]) | {"move": 0, "when": " at the start"}]
    return [
        _shape(names, outline) | {"move": move, "when": " now" if len(outlines) > 1 else ""}
        for move, outline in outlines
    ]


def _outlines(frames: Sequence[Any]) -> Iterator[tuple[int, Outline]]:
    (places,), (bridges,) = frames[0]["places"], frames[0]["bridges"]
    sites, ways = {*places}, {key: bridge["way"] for key, bridge in bridges.items()}
    last = None
    later: list[Any] = [{}, *frames[1:]]
    for move, changes in enumerate(later):
        sites = {site for site in sites | {*changes.get("places", ())} if changes.get("places", {}).get(site) != []}
        for key, change in changes.get("bridges", {}).items():
            if change == []:
                del ways[key]
            else:
                ways[key] = change[0]["way"] if isinstance(change, list) else change.get("way", [ways[key]])[0]
        if (outline := (frozenset(sites), frozenset(ways.items()))) != last:
            yield move, (last := outline)


def _shape(names: Sequence[str], outline: Outline) -> dict[str, Any]:
    sites, bridges = outline
    if not sites:
        return {"sites": {}, "sentences": []}
    listed = sorted(([*map(int, key.split())], way) for key, way in bridges)
    ends = [([names[first], names[second]][:: way or 1], way) for (_, first, second), way in listed if first != second]
    nodes: dict[Node, Attributes] = {names[site]: {"kind": "site"} for site in sorted(sites)}
    shape = structure(Board(nodes, [new_edge("bridge", *pair, directed=bool(way)) for pair, way in ends]))
    community = {name: at for at, members in enumerate(shape.communities) for name in members}
    measures = {
        name: {"degree": degree, "betweenness": round(shape.betweenness.get(name, 0), 5)}
        | {"community": community[name], "choke": name in shape.choke_points}
        for name, degree in shape.degrees.items()
    }
    return {"sites": measures, "sentences": sentences(shape)}
