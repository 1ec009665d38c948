"""Where the squares of a track's side routes go when they have no `pos`, and the lanes between rows that they need.

Points are complex numbers here, and neighbours are 1 apart.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import networkx as nx

from ludograph.boards import layouts
from ludograph.boards.board import Board, Node
from ludograph.boards.route_search import APART, Ground, on_a_grid, on_an_arc

_ROAD_LANE = 0.5  # how much further apart two rows move for a road with no squares
_MOST_SEARCHED = 400  # squares; the rest only get a free spot
_LANE, _SQUARE_LOOK = 0.9, 1.5  # what a lane costs, and a grid in place of an arc, in lengths of bare road


class Arrangement:
    """The spots of the squares. `lanes` has the extra room under each row that was given any."""

    def __init__(self, spots: dict[Node, complex], lanes: dict[int, float] | None = None) -> None:
        self.spots, self.lanes = spots, lanes or {}

    def opened(self, pos: complex) -> complex:
        """Where a `pos` has gone. The bottom row stays, and those above a lane move up."""
        return pos - 1j * sum(extra * min(max(row + 1 - pos.imag, 0), 1) for row, extra in self.lanes.items())

    def with_lane(self, row: int, extra: float, *, at_top: bool = False) -> "Arrangement":
        """Squares that already lie in that lane stay by the row below it, or go up with the row above."""
        above, below = (self.opened(1j * each).imag for each in (row, row + 1))
        cut = above + 0.01 if at_top else below - 0.01
        moved = {node: at - 1j * extra if at.imag < cut else at for node, at in self.spots.items()}
        return Arrangement(moved, self.lanes | {row: self.lanes.get(row, 0) + extra})

    def holding(self, given: dict[Node, complex]) -> "Arrangement":
        """With each square that has a `pos` exactly there."""
        return Arrangement(self.spots | {node: self.opened(pos) for node, pos in given.items()}, self.lanes)


class _Route(NamedTuple):
    source: Node
    squares: list[Node]
    target: Node | None  # none if it never joins the track again


def arrange(board: Board, unit: float = 1, *, may_open_lanes: bool = True) -> Arrangement:
    """A spot for every square. `unit` is the distance between neighbours in the units of `pos`."""
    given = {node: complex(*pos) / unit for node, pos in layouts.given(board).items()}
    found, side = Arrangement(dict(given)), side_edges(board)
    if given and (side or len(given) < len(board.nodes)):
        rows = _tight_rows(given.values()) if may_open_lanes else set()
        found = Arrangement({}, _lanes_in_use(given, side, rows)).holding(given)
        for route in _routes(board, given):
            found = _with_route(found, route, board, rows, given)
        for row in _rows_beside_shortcuts(board, given, side) & (rows - found.lanes.keys()):
            found = found.with_lane(row, _ROAD_LANE).holding(given)
    rest = layouts.positions(board, {node: (at.real, at.imag) for node, at in found.spots.items()})
    return Arrangement({node: complex(*rest[node]) for node in board.nodes}, found.lanes)


def side_edges(board: Board) -> set[tuple[Node, Node]]:
    """The ends of the track edges that are off the main track, which runs on from the first square, in their order.

    Where seats have paths of their own, or squares follow no order, all edges are alike.
    """
    ends = {edge[:2] for edge in board.edges_of_kind("track")}
    if "paths" in board.edge_keys or max(Counter(source for source, _ in ends).values(), default=0) < 2:
        return set()
    onwards: defaultdict[Node, list[Node]] = defaultdict(list)
    for source, target in sorted(
        ends, key=lambda pair: (board.index[pair[1]] - board.index[pair[0]] - 1) % len(board.nodes)
    ):
        onwards[source].append(target)
    reached, is_ring = {target for _, target in ends}, not board.nodes_of_kind("goal")
    firsts = {layouts.layer_of(board.nodes[node]): node for node in reversed(board.names)}.values()
    main: dict[Node, Node] = {}
    for first in [*firsts, *(node for node in board.names if node not in reached)]:  # it goes on after a gap
        at = first
        while at not in main and onwards[at]:
            # A ring closes before it turns off to a square that comes after it in the order.
            closes = is_ring and first in onwards[at] and "pos" not in board.nodes[onwards[at][0]]
            main[at] = first if closes else onwards[at][0]
            at = main[at]
    return ends - {*main.items()}


def side_squares(board: Board, side: set[tuple[Node, Node]]) -> set[Node]:
    """Those that only these edges reach."""
    on_main = {end for edge in board.edges_of_kind("track") if edge[:2] not in side for end in edge[:2]}
    return {end for ends in side for end in ends} - on_main


def _tight_rows(spots: Iterable[complex]) -> set[int]:
    """The rows that lie right on top of another, in a board that is mostly rows."""
    taken = set(spots)
    stacked = Counter(int(at.imag) for at in taken if at.imag.is_integer() and at + 1j in taken)
    return {row for row, count in stacked.items() if count > 2} if 3 * stacked.total() > len(taken) else set()


def _lanes_in_use(given: dict[Node, complex], side: set[tuple[Node, Node]], rows: set[int]) -> dict[int, float]:
    """A side route's square that was moved by hand within its lane has a `pos` between two rows."""
    on_rows = [at.real for at in given.values() if at.imag.is_integer()] or [0]
    left, right, lanes = min(on_rows) - 0.5, max(on_rows) + 0.5, dict[int, float]()
    for at in (given[node] for node in {end for ends in side for end in ends} & given.keys()):
        row, share = math.floor(at.imag), at.imag % 1
        if row in rows and 0.2 < share < 0.8 and left < at.real < right:
            lanes[row] = max(lanes.get(row, 0), _depth(1 if abs(share - 0.5) < 0.1 else 2))
    return lanes


def _depth(squares: int) -> float:
    """The extra room of a lane that is so many squares deep."""
    return squares + 2 * (APART - 1)


def _rows_beside_shortcuts(board: Board, given: dict[Node, complex], side: set[tuple[Node, Node]]) -> set[int]:
    """A road from one square of the main track straight to another runs in the lane next to its start."""
    on_rows = {node for node, at in given.items() if at.imag.is_integer()} - side_squares(board, side)
    ends = [(given[source], given[target]) for source, target in side if {source, target} <= on_rows]
    return {
        int(start.imag) - (end.imag < start.imag)
        for start, end in ends
        if start.imag != end.imag or abs(end - start) > 1
    }


def _routes(board: Board, given: dict[Node, complex]) -> Iterator[_Route]:
    """Each run of squares with no spot, from a square that has one by then. The longest way back comes first."""
    graph = nx.DiGraph(edge[:2] for edge in board.edges_of_kind("track"))
    placed, waiting, searched = set(given), [node for node in given if node in graph], 0
    for source in waiting:
        for first in graph[source]:
            run, at = dict[Node, None](), first
            while at not in placed and at not in run:
                run[at] = None
                at = min(graph[at], key=lambda node: (node in placed, board.index[node]), default=at)
            if run and (searched := searched + len(run)) <= _MOST_SEARCHED:
                yield _Route(source, [*run], at if at in placed else None)
                placed.update(run)
                waiting += run


def _with_route(
    found: Arrangement, route: _Route, board: Board, rows: set[int], given: dict[Node, complex]
) -> Arrangement:
    """Wherever it leaves the least bare road, in a new or a deeper lane if need be."""
    tried, count = [], len(route.squares)
    ends = [found.spots[end].imag for end in (route.source, route.target) if end is not None]
    for depth, opened in [(0, found), *_with_more_room(found, rows, ends)]:
        option = opened.holding(given)
        ground = Ground(option.spots, board)
        start, end = option.spots[route.source], None if route.target is None else option.spots[route.target]
        cost, spots = on_a_grid(ground, start, end, count)
        if not rows and end is not None:  # among rows, only straight lines look right
            cost, spots = min(
                (cost + _SQUARE_LOOK, spots), on_an_arc(ground, start, end, count), key=lambda way: way[0]
            )
        tried.append((cost + _LANE * depth, option, spots))
    _, option, spots = min(tried, key=lambda each: each[0])
    return Arrangement(option.spots | dict(zip(route.squares, spots, strict=False)), option.lanes)


def _with_more_room(found: Arrangement, rows: set[int], ends: list[float]) -> Iterator[tuple[int, Arrangement]]:
    """Each way to make room next to these heights, and how many squares deep that room is."""
    for row in sorted(rows):
        above, below = (found.opened(1j * each).imag for each in (row, row + 1))
        if not any(above - 0.01 < y < below + 0.01 for y in ends):
            continue
        if row in found.lanes:
            yield from ((1, found.with_lane(row, APART, at_top=at_top)) for at_top in (False, True))
        else:
            yield from ((depth, found.with_lane(row, _depth(depth))) for depth in (1, 2))
