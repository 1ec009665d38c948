"""What a pawn's move takes on a track: the turnings and slides on its way, and the square where it lands."""

from collections import Counter

from ludograph.boards.board import Board, Node
from ludograph.rules.engine.agenda import CHANCE
from ludograph.rules.engine.moves import PASS, chosen
from ludograph.rules.engine.parts import NO_PART, Part, Parts, list_parts, note
from ludograph.rules.engine.records import Route
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.track.lowering import LoweredTrack
from ludograph.rules.track.meeting import is_open, mover
from ludograph.rules.track.paths import seen_from
from ludograph.rules.track.walking import ways_for


def parts_of(track: LoweredTrack) -> Parts:
    """An edge that is the only way on from its square is no choice, and so no part."""
    parts, board, state = Parts(track.book), track.board, track.book.state
    parts.kernel = _list_parts
    parts.of_places += [parts.add(Part("sites", (str(node),), is_luck=True)) for node in board.nodes]
    parts.turnings = [[] for _ in parts.of_places]
    paths = range(1, len(track.book.file.board.paths) + 1)  # type: ignore[attr-defined]
    forks = {square for view in [seen_from(board, path) for path in paths] or [board] for square in _forks(view)}
    for edge in board.edges:
        if edge.kind == "slide" or (edge.kind == "track" and edge.source in forks):
            part = Part("edges", (str(edge.source), str(edge.target)), is_luck=edge.kind == "slide")
            parts.turnings[board.index[edge.source] + 1] += [board.index[edge.target] + 1, parts.add(part)]
    piles = [(track.effects[square.name].draw, square.deck) for square in state.squares[1:] if square.deck]
    for deck, pile in [*piles, *([(track.roll.deck, state.roll)] if track.roll.deck else [])]:
        for face in pile.faces:
            parts.of_faces[face.number] = parts.of_card.get((str(deck), face.card), [NO_PART])[0]
    return parts


def _forks(board: Board) -> list[Node]:
    exits = Counter(edge.source for edge in board.edges if edge.kind == "track")
    return [square for square, count in exits.items() if count > 1]


@kernel
def _list_parts(s: State, move: int) -> int:
    """Where chance will pick among routes, the move takes none of them."""
    list_parts(s, move)
    if s.actor != CHANCE and (move & PASS) == 0:
        pawn, count = mover(s).pawns[chosen(move, 0)], 0
        way = ways_for(s, pawn)[chosen(move, 1)]
        found = way[0]
        for route in way:
            if is_open(s, route):
                count, found = count + 1, route
        if count == 1:
            _note_route(s, pawn.place, found)
    return 0


@inlined
def _note_route(s: State, square: int, route: Route) -> None:
    note(s, s.place_parts[route.passed[max(0, len(route.passed) - 2)]])  # before any slide
    for onward in route.passed:
        turnings = s.turnings[square]
        for at in range(0, len(turnings), 2):
            if turnings[at] == onward:
                note(s, turnings[at + 1])
        square = onward
