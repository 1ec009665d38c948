"""Every way that a move can go, edge by edge. walks.py gives the same ends, but not what was passed."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from ludograph.boards.board import Board, Edge, Node
from ludograph.boards.support import limits
from ludograph.rules.rewrites import weight
from ludograph.rules.track.moves import squares_with
from ludograph.rules.track.schema import OrderTable

_MANY_TRAILS = 1_000  # of one move


class Trail(NamedTuple):
    """A walk so far. Each edge runs the way it was walked."""

    edges: tuple[Edge, ...]
    end: Node | None  # None if the move cannot be made
    chance: Fraction = Fraction(1)
    backwards: bool = False


class _Walk(NamedTuple):
    length: int
    trails: list[Trail]
    steps: int  # that it counts towards the limit


class Walker:
    """Walks the board of one path."""

    def __init__(self, board: Board, finish: str, forks: str) -> None:
        self._board, self._finish, self._forks = board, finish, forks
        self.circles = False  # whether chance can lead a walk round a circle and out again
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
        self._ways_out: dict[object, list[Trail]] = {}  # for the walk in hand
        self._marked: tuple[object, list[bool]] = (None, [])  # the squares that were last sought
        self._walked: dict[tuple[Node, bool], _Walk] = {}  # the last from each square, forwards and backwards

    def trails(self, square: Node, order: OrderTable) -> list[Trail]:
        if order.to is not None:
            return [Trail((), self._board.copy_beside(order.to, square))]
        steps = order.move or 0
        if not order.moves or square in self.goals or (steps < 0 and square == self.wall):
            return []
        start = Trail((), square, backwards=steps < 0)
        if order.next is None:
            return self._walk(start, square, abs(steps) or order.nth)
        if self._marked[0] != order.next:
            self._marked = order.next, squares_with(self._board, order.next)
        self._ways_out.clear()
        return self._followed([start], abs(steps) or order.nth, self._marked[1])

    def _walk(self, start: Trail, square: Node, length: int) -> list[Trail]:
        """A die's faces mostly come in rising order, so a walk goes on from where the last one ended."""
        last = self._walked.get((square, start.backwards))
        if last is None or last.length > length:
            last = _Walk(0, [start], 0)
        before = self._steps
        self._steps = _within_steps(before + last.steps)
        trails = self._followed(last.trails, length - last.length, None)
        self._walked[square, start.backwards] = _Walk(length, trails, self._steps - before)
        return trails

    def _followed(self, trails: list[Trail], left: int, marked: Sequence[bool] | None) -> list[Trail]:
        """For so many more steps or marked squares."""
        longest = 2 * left * len(marked) if marked else limits.STEPS
        going, done = [(trail, left) for trail in reversed(trails)], []
        while going:
            trail, left = going.pop()
            if not left or trail.end is None or self._stops(trail):
                done.append(trail)
                if len(done) == _MANY_TRAILS:
                    self._count_ahead(going, longest, marked)
            elif marked and len(trail.edges) > longest:
                done += self._out_of_circles(trail, left, marked) if self._forks == "random" else []
            else:
                going += reversed(self._onward(trail, left, marked))
        return done

    def _count_ahead(self, going: Sequence[tuple[Trail, int]], longest: int, marked: Sequence[bool] | None) -> None:
        """Forks multiply the trails. Counting them is quick, so too many are refused before they fill the memory."""
        before = steps = self._steps
        level = Counter((trail.end, trail.backwards, left, len(trail.edges)) for trail, left in going)
        while level:
            following: Counter[tuple[Node | None, bool, int, int]] = Counter()
            for (end, backwards, left, length), count in level.items():
                trail = Trail((), end, backwards=backwards)
                if left and end is not None and not self._stops(trail) and length <= longest:
                    steps = _within_steps(steps + count)
                    for further, still in self._onward(trail, left, marked):
                        following[further.end, further.backwards, still, length + 1] += count
            level = following
        self._steps = before

    def _onward(self, trail: Trail, left: int, marked: Sequence[bool] | None) -> list[tuple[Trail, int]]:
        """Each next step, with the steps or marked squares that are then left."""

        def counts(end: Node | None) -> bool:
            return marked is None or (end is not None and marked[self._board.index[end]])

        return [(further, left - counts(further.end)) for further in self._step(trail)]

    def _out_of_circles(self, trail: Trail, left: int, marked: Sequence[bool]) -> list[Trail]:
        """Where a walk that has gone round ends at last, by the shortest way to each end but with its whole chance."""
        first = (trail.end, trail.backwards, left)
        if first not in (known := self._ways_out):
            known[first] = self._ends_from(trail._replace(edges=(), chance=Fraction(1)), left, marked)
        self.circles |= any(way.end is not None for way in known[first])
        return [way._replace(edges=trail.edges + way.edges, chance=trail.chance * way.chance) for way in known[first]]

    def _ends_from(self, start: Trail, left: int, marked: Sequence[bool]) -> list[Trail]:
        queue, shortest = [(start, left)], {(start.end, start.backwards, left): start}
        leads: dict[object, defaultdict[object, Fraction]] = {
            "start": defaultdict(Fraction, dict.fromkeys(shortest, Fraction(1)))
        }
        for trail, left in queue:
            if left and trail.end is not None and not self._stops(trail):
                row = leads[trail.end, trail.backwards, left] = defaultdict(Fraction)
                for further, still in self._onward(trail._replace(chance=Fraction(1)), left, marked):
                    row[state := (further.end, further.backwards, still)] += further.chance
                    if shortest.setdefault(state, further) is further:
                        queue.append((further, still))
        for passed in list(leads)[1:]:  # take each out, and share what led to it among where it leads
            row = leads.pop(passed)
            leaving = 1 - row.pop(passed, 0)
            for other in (other for other in leads.values() if passed in other):
                chance = other.pop(passed)
                for target, onward in row.items():
                    other[target] += chance * onward / leaving
        ends = [
            trail._replace(chance=leads["start"][state]) for state, trail in shortest.items() if state in leads["start"]
        ]
        caught = 1 - sum(end.chance for end in ends)  # in a circle with no way out, so that the move is not made
        return [*ends, start._replace(end=None, chance=Fraction(caught))] if caught else ends

    def _stops(self, trail: Trail) -> bool:
        return trail.end == self.wall if trail.backwards else trail.end in self.goals and self._finish == "pass"

    def _step(self, trail: Trail) -> Iterator[Trail]:
        assert trail.end is not None
        self._steps = _within_steps(self._steps + 1 + len(trail.edges) // 64)
        at_goal = trail.end in self.goals and not trail.backwards
        backwards = trail.backwards or (at_goal and self._finish == "bounce")
        edges: Sequence[Edge] = self.behind[trail.end] if backwards else () if at_goal else self.ahead[trail.end]
        chances = [trail.chance]  # fractions are slow, and most squares have one way on
        if len(edges) > 1:
            shares = [Fraction(1) if backwards else weight(edge) for edge in edges]
            chances = [trail.chance * share / sum(shares) for share in shares]
        for edge, chance in zip(edges, chances, strict=False):
            yield Trail((*trail.edges, edge), edge.target, chance, backwards and edge.target not in self.goals)
        if not edges:
            yield trail._replace(end=None)


def _within_steps(steps: int) -> int:
    return limits.within(steps, limits.ROUTE_STEPS, "steps in all moves", "use fewer squares, forks or faces")
