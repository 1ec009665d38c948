"""Every way that a move can go, edge by edge. walks.py gives the same ends, but not what was passed."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ludograph.boards.board import Board, Edge, Node
from ludograph.boards.support import limits
from ludograph.rules.rewrites import weight
from ludograph.rules.track.moves import squares_with
from ludograph.rules.track.schema import Order


class Trail(NamedTuple):
    """A walk so far. Each edge runs the way it was walked."""

    edges: tuple[Edge, ...]
    end: Node | None  # None if the move cannot be made
    chance: Fraction = Fraction(1)
    backwards: bool = False


class Walker:
    """Walks the board of one path."""

    def __init__(self, board: Board, finish: str) -> None:
        self._board, self._finish = board, finish
        (self.start,), self.goals = board.nodes_of_kind("start"), set(board.nodes_of_kind("goal"))
        self.ahead: defaultdict[Node, list[Edge]] = defaultdict(list)
        self.behind: defaultdict[Node, list[Edge]] = defaultdict(list)
        self.slides: defaultdict[Node, list[Edge]] = defaultdict(list)
        for edge in (edge for edge in board.edges if weight(edge) and edge.kind != "bridge"):
            (self.ahead if edge.kind == "track" else self.slides)[edge.source].append(edge)
            if edge.kind == "track" and edge.attributes.get("back", True):
                self.behind[edge.target].append(edge.flipped())
        # Walking backwards ends at the start, except round a loop, which has no beginning.
        self.wall = self.start if self.goals or not self.behind[self.start] else None
        self._steps = 0

    def trails(self, square: Node, action: Order) -> list[Trail]:
        if action.to is not None:
            return [Trail((), self._board.copy_beside(action.to, square))]
        steps = action.move or 0
        if not action.moves or square in self.goals or (steps < 0 and square == self.wall):
            return []
        marked = squares_with(self._board, action.next) if action.next is not None else None
        going, done = [(Trail((), square, backwards=steps < 0), abs(steps) or action.nth)], []
        while going:
            trail, left = going.pop()
            if not left or trail.end is None or self._stops(trail):
                done.append(trail)
            elif marked and len(trail.edges) > 2 * action.nth * len(marked):  # it circles, and finds no such square
                done.append(trail._replace(end=None))
            else:
                for further in reversed(list(self._step(trail))):
                    counts = marked is None or (further.end is not None and marked[self._board.index[further.end]])
                    going.append((further, left - counts))
        return done

    def _stops(self, trail: Trail) -> bool:
        return trail.end == self.wall if trail.backwards else trail.end in self.goals and self._finish == "pass"

    def _step(self, trail: Trail) -> Iterator[Trail]:
        assert trail.end is not None
        self._steps += 1 + len(trail.edges) // 64
        limits.within(self._steps, limits.ROUTE_STEPS, "steps in all moves", "use fewer squares, forks or faces")
        at_goal = trail.end in self.goals and not trail.backwards
        backwards = trail.backwards or (at_goal and self._finish == "bounce")
        edges: Sequence[Edge] = self.behind[trail.end] if backwards else () if at_goal else self.ahead[trail.end]
        shares = [Fraction(1) if backwards else weight(edge) for edge in edges]
        for edge, share in zip(edges, shares, strict=True):
            turned = backwards and edge.target not in self.goals
            yield Trail((*trail.edges, edge), edge.target, trail.chance * share / sum(shares), turned)
        if not edges:
            yield trail._replace(end=None)
