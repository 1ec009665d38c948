"""From a track game's file to its board, and the checks that a board can be played as a track."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from ludograph.boards import layouts
from ludograph.boards.board import NODE_KINDS, Board, Edge, Node, as_node, check_edge, describe_squares
from ludograph.boards.builders import Parts, path_parts
from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, listing, under, unknown
from ludograph.rules.expressions import Scope, whole
from ludograph.rules.schema import read_edge, read_name, written_name
from ludograph.rules.track.paths import read_paths, shared_parts
from ludograph.rules.track.schema import TrackBoard, TrackFile, TrackLayout, read_effect

EDGE_KEYS = {"track": "track", "slide": "slides", "bridge": "bridges"}
Nodes = dict[Node, dict[str, Any]]


def build_board(file: TrackFile, parameters: Scope) -> Board:
    nodes, edges = _paths(file, parameters) if file.board.paths else _main_track(file, parameters)
    spots = [] if file.board.paths else _lay_out(len(nodes), file.layout, closed=file.board.ring is not None)
    for node, pos in zip(nodes, spots, strict=False):
        nodes[node]["pos"] = pos
    _paint(nodes, file.board, parameters)
    on_track = list(nodes)
    for name, attributes in file.squares.items():
        with under("squares", name):
            read_effect(attributes, parameters)
            nodes.setdefault(as_node(name), {"kind": "square"}).update(attributes)
    give_role(nodes, "start", None if file.board.start is None else written_name(file.board.start), parameters)
    give_role(nodes, "goal", file.board.goal, parameters)
    for kind, key in EDGE_KEYS.items():
        for number, written in enumerate(getattr(file.board, key)):
            with under("board", key, number):
                edges.append(read_edge(kind, written, parameters))
                check_edge(edges[-1], nodes)
    _check_all_joined(nodes, on_track, edges, file)
    return Board(nodes, edges)


def check_playable(board: Board, file: TrackFile) -> None:
    """What must hold once all edits are made."""
    for kind in board.node_kinds:
        if kind not in NODE_KINDS:
            node = board.nodes_of_kind(kind)[0]
            raise unknown(f"kind for square {node}:", kind, NODE_KINDS, ("squares", str(node), "kind"))
    starts, goals = board.nodes_of_kind("start"), set(board.nodes_of_kind("goal"))
    if len(starts) != 1:
        found = f"the starts {listing(starts)}" if starts else "no start"
        raise LudographError(f"the board has {found}; exactly one square must have kind=start.", ("board",))
    weighted = {edge.source for edge in board.edges if "weight" in edge.attributes}
    ways: defaultdict[tuple[str, Node], list[Edge]] = defaultdict(list)
    for edge in board.edges:
        if (kind := edge.attributes["kind"]) not in EDGE_KEYS:
            raise unknown("kind of edge", kind, EDGE_KEYS)
        if kind == "slide" or (kind == "track" and edge.source in weighted):
            ways[kind, edge.source].append(edge)
    for (kind, source), edges in ways.items():
        if kind == "slide" and source in goals:
            problem = f"the {edges[0]} starts on the goal, where the game is over; start it on another square."
        elif kind == "slide" and len(edges) > 1 and not all("weight" in edge.attributes for edge in edges):
            targets = listing(edge.target for edge in edges)
            problem = f"slides to {targets} all leave square {source}; keep one, or give each a weight."
        elif not any(edge.attributes.get("weight", 1) for edge in edges):
            problem = f"every {kind} from square {source} has a weight of zero; give one a weight above zero."
        else:
            continue
        raise LudographError(problem, path_of_edge(edges[-1], file))


def _main_track(file: TrackFile, parameters: Scope) -> Parts:
    table, layers = file.board, (file.rules.again is not None and file.rules.again_limit) or 1
    if table.squares is not None and table.ring is not None:
        raise LudographError("a board has squares or a ring, not both; remove one.", ("board", "ring"))
    closed = table.ring is not None
    written = table.ring if closed else table.squares
    if written is None:
        if not table.track:
            raise LudographError("the board has no squares; add squares = 100 or ring = 40.", ("board",))
        return {}, []
    with under("board", "ring" if closed else "squares"):
        names: Sequence[Node]
        if isinstance(written, list):
            names = [read_name(name, parameters) for name in written]
        else:
            names = range(limits.within(whole(written, parameters), limits.SQUARES - 1, "squares") + (not closed))
        limits.within(len(names) * layers, limits.SQUARES, "squares in all the layers that again_limit needs")
        return path_parts(names, closed=closed)


def _paths(file: TrackFile, parameters: Scope) -> Parts:
    table, corners = file.board, file.layout.paths
    if extra := [key for key in ("squares", "ring", "start", "goal") if getattr(table, key) is not None]:
        raise LudographError(
            f"a board with paths has no {extra[0]}, as they say it all; remove it.", ("board", extra[0])
        )
    if file.rules.players > len(table.paths):
        problem = f"there are {len(table.paths)} paths for {file.rules.players} players"
        raise LudographError(f"{problem}; add paths, or seat fewer players.", ("board", "paths"))
    if len(corners) not in (0, len(table.paths)):
        raise LudographError(
            f"{len(corners)} of {len(table.paths)} paths are laid out; give corners for each.", ("layout", "paths")
        )
    paths = read_paths(table.paths, parameters)
    nodes, edges = shared_parts(paths)
    for path, through in zip(paths, corners, strict=False):
        for node, pos in zip(path, layouts.path(len(path), through), strict=True):
            nodes[node].setdefault("pos", pos)
    return nodes, edges


def _lay_out(count: int, layout: TrackLayout, *, closed: bool) -> list[layouts.Point]:
    if not count:
        return []
    match layout.shape or ("rows" if layout.columns or not closed else "circle" if count < 16 else "frame"):
        case "rows":
            return layouts.rows(count, layout.columns)
        case "circle":
            return layouts.circle(count)
        case "frame":
            return layouts.frame(count)
        case "path":
            return layouts.path(count, layout.through)
    return layouts.curve(count, layout.through)


def _paint(nodes: Nodes, table: TrackBoard, parameters: Scope) -> None:
    """Give each square the attributes of its letter in the pattern."""
    for letter, attributes in table.legend.items():
        with under("board", "legend", letter):
            read_effect(attributes, parameters)
    if not (letters := "".join(table.pattern.split())):
        return
    with under("board", "pattern"):
        if len(letters) != len(nodes):
            remedy = "give each square one, the start too, and write . for a plain square"
            raise LudographError(f"the pattern has {len(letters)} letters for {len(nodes)} squares; {remedy}.")
        for node, letter in zip(nodes, letters, strict=True):
            if letter != "." and letter not in table.legend:
                raise unknown(f"letter for square {node}:", letter, [*table.legend, "."])
            nodes[node].update(table.legend.get(letter, {}))


def give_role(nodes: Nodes, role: str, written: object, parameters: Scope) -> None:
    if written is None:
        return
    for attributes in nodes.values():
        if attributes["kind"] == role:
            attributes["kind"] = "square"
    with under("board", role):
        for each in written if isinstance(written, list) else [written]:
            if (name := read_name(each, parameters)) not in nodes:
                raise LudographError(f"the {role} {name} is off the board; {describe_squares(nodes, name)}.")
            if role == "goal" and nodes[name]["kind"] == "start":
                remedy = "for one lap, use squares with a last one for the goal"
                raise LudographError(f"the goal {name} is also the start; {remedy}.")
            nodes[name]["kind"] = role


def _check_all_joined(nodes: Nodes, on_track: list[Node], edges: list[Edge], file: TrackFile) -> None:
    """A square that is off the track and has no edge is most likely a mistyped name."""
    if on_track and (extra := set(nodes).difference(on_track)):
        extra.difference_update(end for edge in edges for end in edge[:2])
        for name in file.squares:
            if as_node(name) in extra:
                remedy = "Correct the name, or join it on under board.track"
                message = f"square {name} is not on the board; {describe_squares(on_track, as_node(name))}. {remedy}."
                raise LudographError(message, ("squares", name))


def path_of_edge(edge: Edge, file: TrackFile) -> KeyPath:
    key = EDGE_KEYS[edge.kind]
    ends = [[item["from"], item["to"]] if isinstance(item, Mapping) else item for item in getattr(file.board, key)]
    numbers = [number for number, pair in enumerate(ends) if list(map(str, pair)) == list(map(str, edge[:2]))]
    return ("board", key, *numbers[-1:])
