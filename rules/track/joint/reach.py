"""Where pawns could get to, if every condition held and no pawn were in the way."""

from collections.abc import Iterator

import networkx as nx

from ludograph.boards.board import Board, Node
from ludograph.rules.track.joint.course import Course, Deed, Path, Route


def survey(course: Course, board: Board) -> tuple[list[Node], list[Node]]:
    """The squares from which a pawn cannot get home, and those on which no pawn lands."""
    stuck: set[int] = set()
    landed: set[int] = set()
    for path in map(course.path, range(1, course.path_count + 1)):
        routes = {square: list(_routes(course, path, square)) for square in range(1, len(course.squares))}
        moves: nx.DiGraph[int] = nx.DiGraph((square, route.end) for square, own in routes.items() for route in own)
        moves.add_nodes_from(routes)
        reached = {path.start} | nx.descendants(moves, path.start)
        landed |= reached | {foot for square in reached for route in routes[square] for foot in route.passed[-2:]}
        if home := {square for square in moves if path.home[square]}:
            stuck |= reached - set(nx.multi_source_dijkstra_path_length(moves.reverse(copy=False), home))
    numbered = list(enumerate(board.names, 1))
    return [name for at, name in numbered if at in stuck], [name for at, name in numbered if at not in landed]


def _routes(course: Course, path: Path, square: int) -> Iterator[Route]:
    here, throws = course.squares[square], course.packs[0].faces
    deeds: list[Deed | None] = [face.entering if square == path.start else face.played for face in throws]
    deeds += [course.penalty, here.effect]
    deeds += [face.played for face in course.packs[here.deck].faces] if here.deck is not None else []
    deeds += [deed for face in throws for deed in face.repeated] if here.repeat else []
    for walk in {deed.walk for deed in deeds if deed and deed.walk >= 0}:
        yield from (route for way in path.ways[walk][square] for route in way if route.end)
