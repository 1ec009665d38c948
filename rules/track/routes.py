"""The route table: for each path, square and walk, the ways that a pawn can go and all that it meets on each."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any

import networkx as nx

from ludograph.boards.board import Board, Edge, Node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import KeyPath, LudographError, under
from ludograph.rules.chance import whole_weights
from ludograph.rules.engine.records import Milestone, Passage, Route, Routine
from ludograph.rules.rewrites import weight
from ludograph.rules.track.schema import OrderTable, TrackRules
from ludograph.rules.track.trails import Trail, Walker


class RouteTable:
    """For the board as one path has it. `of_edge` gives an edge's condition and statements, or NONE for either."""

    def __init__(
        self,
        board: Board,
        rules: TrackRules,
        walks: Sequence[tuple[OrderTable, KeyPath]],
        of_edge: Callable[[Edge], tuple[Routine, Routine]],
        passing: Mapping[Node, Routine],
        entering_costs: int,
    ) -> None:
        self._board, self._rules, self._of_edge, self._passing = board, rules, of_edge, passing
        self._walker = walker = Walker(board, rules.finish, rules.forks)
        if board.nodes[walker.start].get("home") is True:
            problem = f"pawns are home before they move, as their start {walker.start} has home = true; remove that."
            raise LudographError(problem, ("squares", str(walker.start), "home"))
        self.start = self._number(walker.start)
        on_path = nx.node_connected_component(board.graph.to_undirected(as_view=True), walker.start)
        to_go = self._steps_to_go(entering_costs)
        far = max(to_go.values(), default=-1) + 1
        self.milestones = [Milestone(to_go=far, ways=[[]] * (len(walks) + 1))]  # square 0 is nowhere
        for node, data in board.nodes.items():
            milestone = Milestone(
                to_go=to_go.get(node, far),
                home=data["kind"] == "goal" or data.get("home") is True,
                on_path=node in on_path,
                ahead=self._first([] if node in walker.goals else walker.ahead[node]),
                behind=self._first([] if node == walker.wall else walker.behind[node]),
                ways=[[]],
            )
            self.milestones.append(milestone)
        if walks:  # forks multiply the ways, so the longest walk passes a limit long before the others are listed
            order, path = max(walks, key=lambda walk: walk[0].move or 0)
            with under(*path):
                self._trails(walker.start, order)
        jumps = any(order.to is not None for order, _ in walks)
        for order, path in walks:
            with under(*path):
                for node, milestone in zip(board.nodes, self.milestones[1:], strict=True):
                    milestone.ways.append(self._ways(node, order) if jumps or node in on_path else [])

    @property
    def circles(self) -> bool:
        return self._walker.circles

    def all_ways(self) -> Iterator[list[list[Route]]]:
        """Those of each square and walk."""
        arrivals = ([milestone.arrival] for milestone in self.milestones if milestone.arrival)
        return chain((ways for milestone in self.milestones for ways in milestone.ways), arrivals)

    def add_arrivals(self) -> None:
        for node, milestone in zip(self._board.nodes, self.milestones[1:], strict=True):
            milestone.arrival = self._ways(node, OrderTable(to=node))[0]

    def _steps_to_go(self, entering_costs: int) -> dict[Node, int]:
        walker = self._walker
        tracks = nx.DiGraph((edge.target, edge.source) for edges in walker.ahead.values() for edge in edges)
        tracks.add_nodes_from(self._board.nodes)
        to_go: dict[Node, Any] = nx.multi_source_dijkstra_path_length(tracks, walker.goals) if walker.goals else {}
        if walker.start in to_go:
            to_go[walker.start] += entering_costs
        return to_go

    def _number(self, square: Node | None) -> int:
        return 0 if square is None else self._board.index[square] + 1

    def _first(self, edges: Sequence[Edge]) -> int:
        return self._number(edges[0].target if edges else None)

    def _trails(self, square: Node, order: OrderTable) -> list[Trail]:
        trails = self._walker.trails(square, order)
        if self._rules.forks != "random":
            ways = sum(trail.end is not None for trail in trails)
            limits.within(ways, limits.CHOICE, "ways for one move", "use fewer forks or shorter moves")
        return trails

    def _ways(self, square: Node, order: OrderTable) -> list[list[Route]]:
        trails = self._trails(square, order)
        if all(trail.end is None for trail in trails):
            return []
        ways = [list(self._routes(trail)) for trail in trails]
        if self._rules.forks == "random":
            ways = [[route for way in ways for route in way]]
        ways = [way for way in ways if any(route.end for route in way)]
        for way in ways:
            for route, whole in zip(way, whole_weights([route.chance for route in way]), strict=True):
                route.weight = whole
        return ways

    def _routes(self, trail: Trail) -> Iterator[Route]:
        """The trail with each slide that may follow it, and with none if all may be shut."""
        slides = [] if trail.end is None else self._walker.slides[trail.end]
        for slide in slides:
            yield self._route(trail, slide, trail.chance * weight(slide) / sum(map(weight, slides)))
        if all(self._of_edge(slide)[0] for slide in slides):
            route = self._route(trail, None, trail.chance)
            route.tests += [self._passage(self._of_edge(slide)[0], slide, opens=False) for slide in slides]
            yield route

    def _route(self, trail: Trail, slide: Edge | None, chance: Any) -> Route:
        end = self._number(slide.target if slide else trail.end)
        passed = [*(self._number(edge.target) for edge in trail.edges), end]
        route = Route(end=end, chance=chance, backwards=trail.backwards, tests=[], statements=[], passed=passed)
        route.slide = slide
        for edge in (*trail.edges, slide) if slide else trail.edges:
            when, do = self._of_edge(edge)
            if when:
                route.tests.append(self._passage(when, edge, opens=True))
            for rule in filter(None, (do, edge is not slide and self._passing.get(edge.target))):
                route.statements.append(self._passage(rule, edge, opens=True))
        return route

    def _passage(self, rule: Any, edge: Edge, *, opens: bool) -> Passage:
        return Passage(rule=rule, square=self._number(edge.target), opens=opens)
