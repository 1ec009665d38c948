"""The shape of a board. This is the only module that uses igraph, whose licence is the GPL."""

import random
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass
from fractions import Fraction
from threading import Lock
from typing import Any, Protocol

_LARGE = 2_000  # places, past which the measures that take quadratic time are left out
_SEEDING = Lock()


class AnyBoard(Protocol):
    """A `Board`, whose methods call this module."""

    @property
    def nodes(self) -> Mapping[Any, Mapping[str, Any]]: ...

    @property
    def edges(self) -> Sequence[Any]: ...


@dataclass(frozen=True)
class Structure:
    """Of the places and the links between them, with the layers merged and directions ignored unless it says so."""

    degrees: Mapping[str, int]
    parts: int
    one_way_parts: int  # groups within which every place can be reached from every other
    choke_points: Sequence[str]  # places whose loss splits a part
    choke_links: Sequence[Sequence[str]]
    smallest_cut: Sequence[Sequence[str]] | None  # the fewest links whose loss splits the board
    diameter: int | None
    betweenness: Mapping[str, float]  # the share of shortest routes between other places that pass through
    communities: Sequence[Sequence[str]]
    symmetries: int | None  # ways to lay the board on itself, the identity included

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


def place_of(board: AnyBoard, node: object) -> str:
    return str(board.nodes[node].get("site", node))


def structure(board: AnyBoard) -> Structure:
    import igraph  # it is slow to import, and most commands need none of it

    names = list(dict.fromkeys(place_of(board, node) for node in board.nodes))
    number = {name: at for at, name in enumerate(names)}
    by_layer: Counter[tuple[int, int, object]] = Counter()
    arcs = set()
    for edge in board.edges:
        source, target = (number[place_of(board, end)] for end in edge[:2])
        by_layer[min(source, target), max(source, target), board.nodes[edge.source].get("layer")] += 1
        arcs |= {(source, target), (target, source) if edge.two_way else (source, target)}
    links: Counter[tuple[int, int]] = Counter()
    for (source, target, _), count in by_layer.items():
        links[source, target] = max(links[source, target], 0 if source == target else count)
    graph = igraph.Graph(len(names), list(links.elements()))
    directed = igraph.Graph(len(names), sorted(arc for arc in arcs if arc[0] != arc[1]), directed=True)
    parts, small = len(graph.connected_components()), len(names) <= _LARGE

    def ends(edges: Sequence[int]) -> list[list[str]]:
        return [[names[end] for end in graph.es[edge].tuple] for edge in edges]

    with _SEEDING:  # the search for communities is random, and must repeat
        igraph.set_random_number_generator(random.Random(0))
        communities = [[names[at] for at in each] for each in graph.community_multilevel()]
        igraph.set_random_number_generator(random)
    routes = max(1, (len(names) - 1) * (len(names) - 2))
    return Structure(
        degrees=dict(zip(names, graph.degree(), strict=True)),
        parts=parts,
        one_way_parts=len(directed.connected_components("strong")),
        choke_points=[names[at] for at in sorted(graph.articulation_points())],
        choke_links=ends(graph.bridges()),
        smallest_cut=ends(graph.mincut().cut) if small and len(names) > 1 else None,
        diameter=graph.diameter() if small and parts == 1 else None,
        betweenness={names[at]: each / routes for at, each in enumerate(directed.betweenness() if small else ())},
        communities=communities,
        symmetries=_symmetries(directed) if small else None,
    )


def as_igraph(board: AnyBoard) -> Any:
    import igraph

    number = {node: at for at, node in enumerate(board.nodes)}
    directed = not all(edge.two_way for edge in board.edges)
    arcs = [arc for edge in board.edges for arc in ((edge, edge.flipped()) if directed and edge.two_way else (edge,))]
    of_nodes, of_edges = _columns([*board.nodes.values()]), _columns([arc.attributes for arc in arcs])
    if "name" in of_nodes:
        spare = "name_"
        while spare in of_nodes:
            spare += "_"
        of_nodes[spare] = of_nodes["name"]
    of_nodes["name"] = [*map(str, board.nodes)]  # a number would be taken for a vertex's index
    if "weight" in of_edges:
        of_edges["weight"] = [1 if weight is None else weight for weight in of_edges["weight"]]
    ends = [(number[arc.source], number[arc.target]) for arc in arcs]
    graph = igraph.Graph(len(number), ends, directed, vertex_attrs=of_nodes, edge_attrs=of_edges)
    if all(of_nodes.get("pos", [None])):
        graph["layout"] = igraph.Layout(of_nodes["pos"])
    return graph


def loose(value: Any, other: Callable[[Any], Any] = lambda value: value) -> Any:
    """A copy that other libraries can use and change. `other` converts what JSON could not hold."""
    if isinstance(value, Mapping):
        return {key if isinstance(key, str) else other(key): loose(each, other) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [loose(each, other) for each in value]
    if isinstance(value, Fraction):
        return float(value)
    return value if value is None or isinstance(value, int | float | str) else other(value)


def _columns(things: Sequence[Mapping[str, Any]]) -> dict[str, list[Any]]:
    keys = dict.fromkeys(key for thing in things for key in thing)
    return {key: [loose(thing.get(key)) for thing in things] for key in keys}


def _symmetries(graph: Any) -> int | None:
    """None if they are too many to be worth a number."""
    try:
        count = int(graph.count_automorphisms())
    except ValueError:
        return None
    return count if count < 10**15 else None
