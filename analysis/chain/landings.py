"""The part of one pawn's chain that a slide changes: who lands on each square, and where that leads."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ludograph.boards.board import Board, Node, new_edge
from ludograph.boards.support.arrays import Ints, Numbers
from ludograph.boards.support.memo import Remembered
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.moves import move_table


class Landings(NamedTuple):
    """Each move that is made, up to where its walk ends. No slide has a say in that."""

    origin: Ints
    square: Ints
    layer: Ints
    chance: Numbers


def landings(game: TrackGame, squares: Ints) -> Landings:
    """All those on these squares, at least."""
    table = game.moves
    # The table does not tell a move that is not made from one that comes back to its square, unless a slide follows.
    stays = (table.landed == table.square[table.origin]) & (table.landed == table.square[table.destination])
    bare = squares[leads_to(game)[squares] == squares]
    if len(game.unfolded.layers) > 1 or (
        len(bare) and np.isin(bare, table.landed[stays]).any() and _may_come_back(game)
    ):
        return _probed(game)
    made = ~stays
    return Landings(table.origin[made], table.landed[made], np.zeros(made.sum(), dtype=np.int64), table.chance[made])


@Remembered
def leads_to(game: TrackGame) -> Ints:
    """For each square, the end of its slide; itself if it has none, and -1 if it has several."""
    index = game.board.index
    ends = list(range(len(index)))
    for source, target, attributes, *_ in game.board.edges:
        if attributes["kind"] == "slide":
            foot = index[source]
            ends[foot] = index[target] if ends[foot] == foot else -1
    return np.array(ends)


def arrivals(game: TrackGame) -> Ints:
    """For each layer and square, the node that a pawn is on once it has stopped there and met the effect."""
    board, layers, width = game.unfolded.board, len(game.unfolded.layers), len(game.board.nodes)
    nodes = np.arange(layers * width)
    nodes = np.where(game.moves.goal[nodes % width], nodes % width, nodes)
    for edge in board.edges if board is not game.board else ():
        if edge.kind == "link" and edge.attributes["on"] == "landing":
            nodes[board.index[edge.source]] = board.index[edge.target]
    return nodes.reshape(layers, width)


def _may_come_back(game: TrackGame) -> bool:
    rules, index = game.file.rules, game.board.index
    orders = [rules.again_penalty, *(outcome.order for source in game.moves.sources for outcome in source.outcomes)]
    turns_back = any(index[edge.target] <= index[edge.source] for edge in game.board.edges if edge.kind == "track")
    return turns_back or rules.finish == "bounce" or any(order.to is not None for order in orders)


def _probed(game: TrackGame) -> Landings:
    """Walk a board without slides, on which every landing leads to a marker of its layer."""
    board, layers, width = game.unfolded.board, len(game.unfolded.layers), len(game.board.nodes)
    markers: list[Node] = [f"\0{layer}" for layer in range(layers)]
    marker = {"kind": "wait", "site": board.names[0], "layer": 0}
    kept = [e for e in board.edges if e.kind == "track" or (e.kind == "link" and e.attributes["on"] != "landing")]
    copies = enumerate(board.names[: layers * width])
    links = [new_edge("link", node, markers[at // width], on="landing") for at, node in copies]
    probe = Board({**board.nodes, **dict.fromkeys(markers, marker)}, [*kept, *links])
    table = move_table(replace(game.unfolded, board=probe))
    layer = table.destination - len(board.nodes)
    made = (layer >= 0) & (table.origin < len(board.nodes))
    return Landings(table.origin[made], table.landed[made], layer[made], table.chance[made])
