"""Where pawns could get to, if every condition held and no pawn were in the way."""

from collections.abc import Iterator

import networkx as nx

from ludograph.boards.board import Node
from ludograph.rules.engine.records import Order, Route
from ludograph.rules.engine.state import State
from ludograph.rules.track.lowering import LoweredTrack
from ludograph.rules.track.routes import RouteTable


def survey(lowered: LoweredTrack, paths: int) -> tuple[list[Node], list[Node]]:
    """The squares from which a pawn cannot get home, and those on which no pawn lands."""
    stuck: set[int] = set()
    landed: set[int] = set()
    numbered = list(enumerate(lowered.board.names, 1))
    given = (
        [*(lowered.book.state.advances or ()), *(kind.order for kind in lowered.book.cards.kinds if lowered.has_zones)]
        if lowered.book.state.obey
        else []
    )
    for table in map(lowered.route_table, range(1, paths + 1)):
        routes = {square: list(_routes(lowered.book.state, table, square, given)) for square, _ in numbered}
        moves: nx.DiGraph[int] = nx.DiGraph((square, route.end) for square, own in routes.items() for route in own)
        moves.add_nodes_from(routes)
        reached = {table.start} | nx.descendants(moves, table.start)
        landed |= reached | {foot for square in reached for route in routes[square] for foot in route.passed[-2:]}
        if home := {square for square in moves if table.milestones[square].home}:
            stuck |= reached - set(nx.multi_source_dijkstra_path_length(moves.reverse(copy=False), home))
    return [name for at, name in numbered if at in stuck], [name for at, name in numbered if at not in landed]


def _routes(state: State, table: RouteTable, square: int, given: list[Order]) -> Iterator[Route]:
    here = state.squares[square]
    throws = [face for dice in (state.roll, *(action.dice for action in state.actions)) if dice for face in dice.faces]
    if square == table.start and state.entering:
        orders = [face.entering for face in throws if state.entering.faces[face.number]]
    else:
        orders = [face.order for face in throws]
    orders += [state.penalty, here.effect, *(action.order for action in state.actions), *given]
    if here.deck:
        orders += [face.order for face in here.deck.faces]
    if here.repeat:
        orders += [order for face in throws for order in (face.forwards, face.backwards)]
    for walk in {order.walk for order in orders if order}:
        yield from (route for way in table.milestones[square].ways[walk] for route in way if route.end)
    yield from (route for milestone in table.milestones for route in milestone.arrival or ())
