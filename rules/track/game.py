"""A game in which pawns walk a track."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import networkx as nx

from ludograph.boards.board import Board
from ludograph.boards.errors import LudographError, unknown
from ludograph.boards.graphs import as_board, node_name
from ludograph.rules.documents import Document
from ludograph.rules.editing import Rewrite, edit_board
from ludograph.rules.edits import Edit
from ludograph.rules.game import Game
from ludograph.rules.schema import FORMAT
from ludograph.rules.track.build import EDGE_KEYS, build_board, check_playable
from ludograph.rules.track.groups import read_groups
from ludograph.rules.track.moves import move_table
from ludograph.rules.track.schema import TrackFile
from ludograph.rules.track.unfolding import unfold


class TrackGame(Game):
    schema = TrackFile
    file: TrackFile

    @property
    def board(self) -> Board:
        return self.unfolded.folded

    def _build(self, edits: Sequence[Edit | Rewrite]) -> None:
        board = build_board(self.file, self.parameters)
        for edit in edits:
            board = edit_board(board, edit, self.parameters)
        check_playable(board, self.file)
        self.unfolded = unfold(board, self.file, self.parameters)
        self.moves = move_table(self.unfolded)
        self.groups = read_groups(board, self.file.groups, self.parameters)


def as_track(game: Game) -> TrackGame:
    if not isinstance(game, TrackGame):
        raise LudographError(
            f"only a track game has this, and {game.label} is a {game.kind} game; simulate it instead."
        )
    return game


def from_networkx(
    graph: Board | nx.Graph[Any], *, name: str = "My game", start: object = None, goal: object = None, **rules: object
) -> TrackGame:
    """A track game on a user's own graph. The keywords are those of a game file's [rules].

    `start` and `goal` (one node, or a list) may be left out where nodes have those kinds. With no goal it is a loop.
    """
    board = as_board(graph)
    table: dict[str, Any] = {key: [] for key in EDGE_KEYS.values()}
    for edge in board.edges:
        if edge.kind not in EDGE_KEYS:
            raise unknown("kind of edge", edge.kind, EDGE_KEYS)
        directed = {"directed": True} if edge.kind == "bridge" and not edge.two_way else {}
        table[EDGE_KEYS[edge.kind]].append({**edge.attributes, **directed, "from": edge.source, "to": edge.target})
    if not table["track"]:
        raise LudographError(
            "pawns walk track edges, and this graph has none; pass a directed graph, or set kind='track'."
        )
    if start is not None:
        table["start"] = node_name(start)
    if goal is not None:
        table["goal"] = [node_name(node) for node in (goal if isinstance(goal, list) else [goal])]
    squares = {str(node): attributes for node, attributes in board.nodes.items()}
    contents = {"format": FORMAT, "name": name, "kind": "track", "board": table, "squares": squares, "rules": rules}
    return TrackGame(name, Document(name, contents))
