"""Make a game of my networkx graph."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

import networkx as nx

from ludograph.boards.board import EDGE_KINDS, NODE_KINDS, Board, Edge, Node, check_edge, edges_of
from ludograph.boards.builders import copy_name
from ludograph.boards.graphs import as_arcs, node_name, plain_value
from ludograph.boards.support.errors import LudographError, listing, nearest, shown, unknown
from ludograph.design.exchange.borrowed_rules import fitted
from ludograph.design.exchange.other_graphs import RENAMED, give_roles, rename, unreadable
from ludograph.design.exchange.portable_rules import PLAIN_RULES, PortableRules, rules_of
from ludograph.design.variants.writing.whole import map_tables, merged_layers, track_tables
from ludograph.rules.documents import Document
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, from_document, load
from ludograph.rules.schema import written_name
from ludograph.rules.track.build import give_role

if TYPE_CHECKING:
    from ludograph.boards.board import Graph


def from_networkx(
    graph: Board | nx.Graph[Any],
    *,
    name: str = "My game",
    start: object = None,
    goal: object = None,
    rules: GameLike | None = None,
    **settings: object,
) -> Game:
    """A game on your own graph: a map if its edges are two-way, and otherwise a track.

    `start` and `goal` (one node, or a list) are those of a track. With a start and no goal, it is a loop.
    `rules` is a game whose rules to play on this board. The other keywords are those of a game file's [rules].
    """
    arcs = as_arcs(graph.graph if isinstance(graph, Board) else graph)
    if not arcs:
        raise LudographError("the graph has no nodes; add some.")
    lender = None if rules is None else load(rules)
    if lender and not lender.has_places:
        raise LudographError(f"{lender.label} is a knowledge game, which has no board; take a track or map game.")
    has_ends = start is not None or goal is not None
    kind = lender.kind if lender else "track" if has_ends or not _is_map(arcs) else "map"
    if kind == "map" and has_ends:
        raise LudographError("only a track has a start and a goal, and these are the rules of a map; leave them out.")
    lent = rules_of(lender, same_board=False) if lender else PortableRules(kind=kind, tables=PLAIN_RULES[kind][1])
    is_layered = all(_is_slot(node, data) for node, data in arcs.nodes.items())
    if renamed := _with_own_names(arcs, kind, is_layered=is_layered):
        warnings.warn(f"{RENAMED}: {listing(renamed)}.", stacklevel=2)
    if kind == "map":
        tables = _map(arcs, lent.board, is_layered=is_layered)
    else:
        tables = _track(arcs, start, goal, is_directed=isinstance(graph, Board) or graph.is_directed())

    def make(lent: PortableRules) -> Game:
        contents = lent.on_board(name, tables)
        contents["rules"] = {**contents.get("rules", {}), **plain_value(settings)}
        return from_document(name, Document(name, contents))

    game, _, left_out = fitted(lent, lender, make)
    if lost := [key for key in left_out if not key.startswith("variants.")]:
        warnings.warn(f"Left out, as they do not fit this board: {listing(lost)}.", stacklevel=2)
    return game


def _is_map(arcs: Graph) -> bool:
    """Nothing in it speaks of a track, and each arc is a bridge or has its opposite."""
    kinds = {str(data.get("kind")) for data in (*arcs.nodes.values(), *arcs.edges.values())}
    return kinds.isdisjoint({"track", "slide", "start"}) and all(
        data.get("kind") == "bridge" or arcs.has_edge(target, source) for source, target, data in arcs.edges(data=True)
    )


def _is_slot(node: Node, data: Mapping[str, Any]) -> bool:
    """As on the board of a map game, or one from `builders.layered`."""
    site, layer = data.get("site"), data.get("layer")
    return isinstance(site, int | str) and type(layer) is int and node == copy_name(site, layer)


def _with_own_names(arcs: Graph, kind: str, *, is_layered: bool) -> list[str]:
    """A track has fewer names of its own than a map."""
    if kind == "track":
        of_nodes, of_edges, taken_by_nodes, taken_by_edges = {"kind", "pos", "effect"}, {"kind"}, set(), {"from", "to"}
    else:
        of_nodes, of_edges = {"kind", "pos", "owner", "height"}, {"kind", "owner"}
        taken_by_nodes = set() if is_layered else {"site", "layer"}
        taken_by_edges = {"from", "to", "directed"} if is_layered else {"from", "to", "directed", "layers"}
    node_kinds = NODE_KINDS if kind == "track" else ("site", "square")
    renamed = []
    for _, data in arcs.nodes(data=True):
        _check_spelling(data, node_kinds, "kind of node")
        unread = unreadable(data, node_kinds) & of_nodes
        renamed += rename(data, unread | taken_by_nodes | ({"height"} if "owner" in unread else set()))
    for *_, data in arcs.edges(data=True):
        _check_spelling(data, EDGE_KINDS, "kind of edge")
        renamed += rename(data, (unreadable(data, EDGE_KINDS) & of_edges) | taken_by_edges)
    return list(dict.fromkeys(renamed))


def _check_spelling(data: Mapping[str, Any], kinds: tuple[str, ...], what: str) -> None:
    """A slide that is misspelt would become a track."""
    kind = str(data.get("kind", "")).lower()
    if kind not in kinds and (near := nearest(kind, kinds)) and near[:3] == kind[:3]:
        error = unknown(what, data["kind"], kinds)
        error.message += " If the attribute is your own, give it another name."
        raise error


def _edges(arcs: Graph, usual: str, noun: str) -> list[Edge]:
    for source, target, data in arcs.edges(data=True):
        if data.setdefault("kind", usual) != "track" and source == target:
            remedy = "remove such edges with graph.remove_edges_from(list(nx.selfloop_edges(graph)))"
            raise LudographError(f"an edge joins {shown(source)} to itself, which no {data['kind']} can; {remedy}.")
    edges = edges_of(arcs)
    for edge in edges:
        check_edge(edge, arcs.nodes, noun)
    return edges


def _map(arcs: Graph, lent: Mapping[str, Any], *, is_layered: bool) -> dict[str, Any]:
    sites, bridges, edits = dict(arcs.nodes.items()), _edges(arcs, "bridge", "site"), list[str]()
    for edge in (edge for edge in bridges if edge.kind != "bridge"):
        raise LudographError(f"a map has only bridges, not the {edge}; take the rules of a track game.")
    rules = {key: value for key, value in lent.items() if key != "directed"}  # the graph says which are
    if is_layered:
        if (layers := 1 + max(data["layer"] for data in sites.values())) > 1:
            rules.setdefault("layers", layers)
        sites, bridges, edits = merged_layers(sites, bridges)
    return map_tables(sites, bridges, rules) | ({"edits": edits} if edits else {})


def _track(arcs: Graph, start: object, goal: object, *, is_directed: bool) -> dict[str, Any]:
    nodes, edges = dict(arcs.nodes.items()), _edges(arcs, "track" if is_directed else "bridge", "square")
    if not (track := [edge for edge in edges if edge.kind == "track"]):
        remedy = "pass a directed graph, or set kind='track'. A map has no start, goal or slides"
        raise LudographError(f"pawns walk track edges, and this graph has none; {remedy}.")
    if start is None and all(data.get("kind") != "start" for data in nodes.values()):
        give_roles(nodes, track, "pass start=NODE, or rules=GAME with a map game for one-way bridges", goals=True)
    for data in nodes.values():
        data.setdefault("kind", "square" if is_directed else "site")
    for role, given in (("start", start), ("goal", goal)):
        labels = given if isinstance(given, list) else [given]
        give_role(nodes, role, None if given is None else [written_name(node_name(each)) for each in labels], {})
    return track_tables(nodes, edges)
