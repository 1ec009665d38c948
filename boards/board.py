"""A board: an immutable multigraph whose nodes and edges each have a kind."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from itertools import groupby, starmap
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, NoReturn

import networkx as nx

from ludograph.boards.structure import as_igraph
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, nearest, shown, unknown

Node = int | str
Attributes = Mapping[str, Any]

if TYPE_CHECKING:
    Graph = nx.MultiDiGraph[Node]

NODE_KINDS = ("square", "start", "goal", "site")
EDGE_KINDS = ("track", "slide", "bridge")
# Unfolding adds nodes for what a pawn must remember, and links that lead to them.
UNFOLDED_NODE_KINDS = ("effect", "wait", "held")
UNFOLDED_EDGE_KINDS = ("link",)


def as_node(name: Node) -> Node:
    """The square "12" is the square 12, wherever the name was written."""
    return int(name) if isinstance(name, str) and re.fullmatch(r"0|-?[1-9][0-9]{0,17}", name) else name


class Edge(NamedTuple):
    """One edge. A two-way bridge is one Edge, and two opposite arcs with one key in the graph."""

    source: Node
    target: Node
    attributes: Attributes
    two_way: bool = False
    serial: int = -1  # its place in Board.edges

    @property
    def kind(self) -> str:
        return str(self.attributes["kind"])

    def flipped(self) -> Edge:
        return self._replace(source=self.target, target=self.source)

    def with_attributes(self, **attributes: Any) -> Edge:
        return self._replace(attributes={**self.attributes, **attributes})

    def __str__(self) -> str:
        return f"{self.kind} {self.source} {'--' if self.two_way else '->'} {self.target}"


def new_edge(kind: str, source: Node, target: Node, /, **attributes: Any) -> Edge:
    """Bridges are two-way unless they are made with directed=True."""
    two_way = kind == "bridge" and not attributes.pop("directed", False)
    return Edge(source, target, {**attributes, "kind": kind}, two_way)


class Board:
    """A typed graph that never changes. Rewrites make new boards, which share the attributes that stay."""

    def __init__(self, nodes: Mapping[Node, Attributes], edges: Iterable[Edge]) -> None:
        limits.within(len(nodes), limits.SQUARES, "squares")
        self._nodes = nodes if isinstance(nodes, _Nodes) else _Nodes.of(nodes)
        given = list(edges)
        for edge in given:
            check_edge(edge, nodes)
        self._given = _numbered(given, self.index)
        self._edges = tuple(sorted(self._given, key=attrgetter("serial")))

    @cached_property
    def graph(self) -> Graph:
        """The read-only networkx graph. `graph.copy()` gives one that can be changed."""
        graph: Graph = nx.MultiDiGraph()
        vars(graph).update(node_attr_dict_factory=_Unsealed, edge_attr_dict_factory=_Unsealed)
        graph.add_nodes_from(self.nodes)
        for node, data in graph.nodes(data=True):
            _seal(data, self.nodes[node])
        for edge in self._given:
            key = _free_key(graph, edge) if edge.kind == "bridge" else None
            for arc in (edge, edge.flipped()) if edge.two_way else (edge,):
                key = graph.add_edge(arc.source, arc.target, key)
                _seal(graph.get_edge_data(arc.source, arc.target, key), edge.attributes)
        nx.freeze(graph)
        return graph

    def to_igraph(self) -> Any:
        """A new `igraph.Graph`, with the attributes of nodes and edges. Each vertex has its `name` as text.

        It is undirected if all edges are two-way bridges. Otherwise it is directed, and such a bridge is two arcs.
        """
        return as_igraph(self)

    def to_pyvis(self) -> Any:
        """A new `pyvis.network.Network`, in which a two-way bridge is one edge. Its page works offline."""
        from ludograph.boards.pyvis_network import as_network  # pyvis imports IPython, which is slow

        return as_network(self)

    @property
    def nodes(self) -> Mapping[Node, Attributes]:
        return self._nodes

    @property
    def edges(self) -> tuple[Edge, ...]:
        """In the order in which the graph lists them."""
        return self._edges

    def edges_of_kind(self, kind: str) -> Sequence[Edge]:
        return self._by_kind.get(kind, ())

    @cached_property
    def _by_kind(self) -> dict[str, list[Edge]]:
        kinds: dict[str, list[Edge]] = {}
        for edge in self.edges:
            kinds.setdefault(edge.attributes["kind"], []).append(edge)
        return kinds

    @property
    def names(self) -> tuple[Node, ...]:
        return self._nodes.names

    @property
    def index(self) -> Mapping[Node, int]:
        return self._nodes.index

    def nodes_of_kind(self, kind: str) -> list[Node]:
        return list(self._nodes.by_kind.get(kind, ()))

    def nodes_with(self, key: str) -> dict[Node, Attributes]:
        return {node: data for node, data in self.nodes.items() if key in data} if key in self.node_keys else {}

    @property
    def node_kinds(self) -> Collection[str]:
        return self._nodes.by_kind.keys()

    @property
    def node_keys(self) -> frozenset[str]:
        """The attributes that any node has."""
        return self._nodes.attributes

    @cached_property
    def edge_keys(self) -> frozenset[str]:
        return frozenset().union(*map(attrgetter("attributes"), self.edges))

    def named(self, name: Node) -> list[Node]:
        """The nodes that a name stands for. On a layered board, `5` is every copy and `5:0` the first."""
        found = self._copies.get(str(name)) or ([as_node(name)] if as_node(name) in self.nodes else [])
        if not found:
            sites = dict.fromkeys(data.get("site", node) for node, data in self.nodes.items() if data["kind"] == "site")
            noun = "site" if sites else "square"
            raise LudographError(
                f"there is no {noun} {shown(name)}; {describe_squares(sites or self.nodes, name, noun)}."
            )
        return found

    def copy_beside(self, name: Node, neighbour: Node) -> Node:
        """The one node of this name: where it has several copies, the one in the neighbour's layer."""
        copies, layer = self.named(name), self.nodes[neighbour].get("layer")
        return next((copy for copy in copies if self.nodes[copy].get("layer") == layer), copies[0])

    @cached_property
    def _copies(self) -> dict[str, list[Node]]:
        copies: dict[str, list[Node]] = {}
        for node, attributes in self.nodes.items():
            if "site" in attributes and "layer" in attributes:
                copies.setdefault(str(attributes["site"]), []).append(node)
                copies[f"{attributes['site']}:{attributes['layer']}"] = [node]
        return copies

    def __reduce__(self) -> tuple[Any, ...]:
        return Board, (self.nodes, self.edges)

    def __repr__(self) -> str:
        return f"<Board of {len(self.nodes):,} nodes and {len(self.edges):,} edges>"


class _Nodes(dict[Node, Attributes]):
    """Boards that differ only in their edges share their nodes, and all that is worked out from them."""

    @classmethod
    def of(cls, nodes: Mapping[Node, Attributes]) -> _Nodes:
        return cls(zip(nodes, starmap(_sealed_node, nodes.items()), strict=True))

    @cached_property
    def names(self) -> tuple[Node, ...]:
        return tuple(self)

    @cached_property
    def index(self) -> dict[Node, int]:
        return {node: number for number, node in enumerate(self)}

    @cached_property
    def by_kind(self) -> dict[str, list[Node]]:
        kinds: dict[str, list[Node]] = {}
        for node, attributes in self.items():
            kinds.setdefault(attributes["kind"], []).append(node)
        return kinds

    @cached_property
    def attributes(self) -> frozenset[str]:
        return frozenset().union(*self.values())

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


def _numbered(edges: list[Edge], index: Mapping[Node, int]) -> list[Edge]:
    """Sealed, and with the serials that `edges_of` would give them in the graph, which is slow to make.

    networkx lists arcs by source, and then by when their ends were first joined. A two-way edge is its first arc.
    """
    first_joined: dict[tuple[Node, Node], int] = {}
    places = []
    for at, (source, target, attributes, two_way, _) in enumerate(edges):
        if two_way:
            if index[target] < index[source]:
                source, target = target, source
            first_joined.setdefault((target, source), at)
        sealed = attributes if isinstance(attributes, _Sealed) else _seal(_Unsealed(), attributes)
        joined = first_joined.setdefault((source, target), at)
        places.append((index[source], joined, at, source, target, sealed, two_way))
    numbered = edges.copy()
    for serial, (_, _, at, source, target, sealed, two_way) in enumerate(sorted(places)):
        numbered[at] = Edge._make((source, target, sealed, two_way, serial))
    return numbered


def edges_of(graph: Graph) -> list[Edge]:
    """The graph's arcs as edges: opposite bridge arcs with the same key and attributes are one."""
    edges: list[Edge] = []
    seen: set[tuple[Node, Node, object]] = set()
    for source, target, key, data in graph.edges(keys=True, data=True):
        two_way = data["kind"] == "bridge" and graph.get_edge_data(target, source, key) == data
        if two_way:
            if (target, source, key) in seen:
                continue
            seen.add((source, target, key))
        edges.append(Edge(source, target, data, two_way, len(edges)))
    return edges


def describe_squares(nodes: Iterable[Node], missing: Node, noun: str = "square") -> str:
    """What a user who named a `missing` square needs to know."""
    names = list(nodes)
    if isinstance(missing, str) and (near := nearest(missing, (name for name in names if isinstance(name, str)))):
        return f"the nearest name is {near!r}"
    numbers = sorted(name for name in names if isinstance(name, int))
    if len(numbers) < 3 or numbers[-1] - numbers[0] >= 2 * len(numbers):
        return f"the {noun}s are {listing(names)}"
    gaps = sorted(set(range(numbers[0], numbers[-1])) - set(numbers))
    words = [name for name in names if isinstance(name, str)]
    return (
        f"{noun}s run from {numbers[0]} to {numbers[-1]}"
        + (f" without {listing(gaps, 8)}" if gaps else "")
        + (f", plus {listing(words, 8)}" if words else "")
    )


def name_squares(squares: list[Node]) -> str:
    """'squares 37, 38 and 39'. In a long list, runs of numbers become ranges."""
    words = list(map(str, squares))
    if len(squares) > 24:
        runs = groupby(enumerate(squares), lambda pair: pair[1] - pair[0] if isinstance(pair[1], int) else pair[1])
        ends = ([square for _, square in run] for _, run in runs)
        words = [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in ends]
    return f"square{'s' if len(squares) > 1 else ''} {listing(words, most=40)}"


def is_number(value: object) -> bool:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, int | Fraction) and not isinstance(value, bool)


def check_edge(edge: Edge, nodes: Mapping[Node, Attributes], noun: str = "square") -> None:
    source, target, attributes, _, _ = edge
    if (kind := attributes["kind"]) not in EDGE_KINDS and kind not in UNFOLDED_EDGE_KINDS:
        raise unknown("kind of edge", edge.kind, EDGE_KINDS)
    if source not in nodes or target not in nodes:
        end, missing = ("ends", target) if source in nodes else ("starts", source)
        raise LudographError(f"the {edge} {end} off the board; {describe_squares(nodes, missing, noun)}.")
    if source == target and kind != "track":
        raise LudographError(f"the {edge} ends where it starts; give it two different {noun}s.")
    if "weight" in attributes and not (is_number(weight := attributes["weight"]) and weight >= 0):
        raise LudographError(f"the {edge} has the weight {shown(weight)}; use a number that is 0 or more.")


def _sealed_node(node: Node, attributes: Attributes) -> Attributes:
    if type(attributes) is _Checked:
        return attributes
    kind = attributes.get("kind")
    if kind not in NODE_KINDS and kind not in UNFOLDED_NODE_KINDS:
        raise unknown(f"kind for square {node}:", kind, NODE_KINDS, ("squares", str(node), "kind"))
    pos = attributes.get("pos", (0, 0))
    if not (isinstance(pos, list | tuple) and len(pos) == 2 and is_number(pos[0]) and is_number(pos[1])):
        message = f"square {node} has pos = {shown(pos)}; write two numbers, such as [3, 4]."
        raise LudographError(message, ("squares", str(node), "pos"))
    return _seal(_Unsealed(), attributes, _Checked)


def _free_key(graph: Graph, edge: Edge) -> int:
    """A key unused in both directions, so that only the arcs of one bridge share it."""
    there, back = graph.get_edge_data(edge.source, edge.target), graph.get_edge_data(edge.target, edge.source)
    return int(max([-1, *(there or ()), *(back or ())])) + 1


class _Unsealed(dict[str, Any]):
    """networkx fills an attribute dict after making it, so each starts open and is then sealed."""

    __slots__ = ()


class _Sealed(_Unsealed):
    """nx.freeze guards a graph's structure; this guards its attributes."""

    __slots__ = ()

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        raise nx.NetworkXError("A board cannot be changed. Work on board.graph.copy(), or use an edit.")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse

    def __reduce__(self) -> tuple[Any, ...]:
        return dict, (dict(self),)


class _Checked(_Sealed):
    """The attributes of a node of some board, which the next board need not check again."""

    __slots__ = ()


def _seal(empty: dict[str, Any], attributes: Attributes, kind: type[_Sealed] = _Sealed) -> dict[str, Any]:
    for key, value in attributes.items():
        empty[key] = _frozen(value)
    empty.__class__ = kind
    return empty


def _frozen(value: object) -> object:
    if isinstance(value, list):
        return tuple(map(_frozen, value))
    return _seal(_Unsealed(), value) if isinstance(value, dict) else value
