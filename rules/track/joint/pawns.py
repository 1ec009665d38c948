"""The reference for where pawns may go, and for what happens when they meet."""

from typing import NamedTuple

from ludograph.rules.play.interpreter import run
from ludograph.rules.play.terms import Routine
from ludograph.rules.track.joint import records as r
from ludograph.rules.track.joint.course import Course, Route, Way


class Pawn(NamedTuple):
    square: int
    held: int = 0  # the number of its next try to get free


class Pawns:
    """`seat` is the mover."""

    seat: int

    def __init__(self, course: Course) -> None:
        self.course, self.rules = course, course.rules
        self.pawns = {
            seat: (Pawn(path.start, int(course.squares[path.start].freeing is not None)),) * self.rules.pawns
            for seat, path in course.paths.items()
        }

    def squares_of(self, seat: int) -> list[int]:
        return [pawn.square for pawn in self.pawns.get(seat, ())]

    def to_go(self, seat: int) -> int:
        return sum(self.course.paths[seat].to_go[square] for square in self.squares_of(seat))

    def at_home(self, seat: int) -> int:
        return sum(self.course.paths[seat].home[square] for square in self.squares_of(seat))

    def put(self, seat: int, index: int, pawn: Pawn) -> None:
        self.pawns[seat] = (*self.pawns[seat][:index], pawn, *self.pawns[seat][index + 1 :])

    def holds(self, condition: Routine | None, square: int) -> bool:
        return condition is None or bool(run(condition, self, self.seat, [square]))

    def open_routes(self, way: Way) -> list[Route]:
        return [route for route in way if all(self.holds(test, at) == wanted for test, at, wanted in route.tests)]

    def can_take(self, index: int, route: Route) -> bool:
        square, barrier = self.course.squares[route.end], self.rules.barrier
        if not route.end or self._is_full(index, route.end) or (square.meet == r.BLOCK and self._rivals_on(route.end)):
            return False
        rivals = (self.squares_of(seat) for seat in self.pawns if seat != self.seat)
        return not barrier or not any(
            squares.count(passed) >= barrier and self._stands_in_the_way(passed)
            for squares in rivals
            for passed in route.passed
        )

    def arrive(self, index: int, end: int, origin: int) -> tuple[bool, bool]:
        """Put the pawn there, and settle the meeting. It says whether the pawn stayed, and whether it captured."""
        square, path, met = self.course.squares[end], self.course.paths[self.seat], self._rivals_on(end)
        if square.trap:
            self.pawns = {
                seat: tuple(Pawn(end) if pawn.square == end else pawn for pawn in pawns)
                for seat, pawns in self.pawns.items()
            }
        self.put(self.seat, index, Pawn(end))
        if square.meet in (r.CAPTURE, r.SWAP):
            for seat, other in met:
                theirs = self.course.paths[seat]
                self.put(
                    seat, other, Pawn(origin if square.meet == r.SWAP and theirs.on_path[origin] else theirs.start)
                )
        elif met and square.meet in (r.BACK, r.SKIP):
            onward, free = path.behind if square.meet == r.BACK else path.ahead, end
            for _ in onward:
                free = onward[free]
                if not (free and self._is_taken(index, free)):
                    break
            self.put(self.seat, index, Pawn(free if free and not self._is_taken(index, free) else origin))
            return False, False
        return True, bool(met) and square.meet == r.CAPTURE

    def _rivals_on(self, square: int) -> list[tuple[int, int]]:
        every = ((seat, index, pawn) for seat, pawns in self.pawns.items() for index, pawn in enumerate(pawns))
        return [(seat, index) for seat, index, pawn in every if seat != self.seat and pawn.square == square]

    def _is_full(self, index: int, square: int) -> bool:
        others = sum(at == square for other, at in enumerate(self.squares_of(self.seat)) if other != index)
        return 0 < self.course.squares[square].capacity <= others

    def _is_taken(self, index: int, square: int) -> bool:
        return self._is_full(index, square) or (
            self.course.squares[square].meet != r.SHARE and bool(self._rivals_on(square))
        )

    def _stands_in_the_way(self, square: int) -> bool:
        path = self.course.paths[self.seat]
        return square != path.start and not path.home[square]
