"""The reference engine of track games with all their pawns: a throw, a choice, a move, and what follows."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import comb
from typing import TYPE_CHECKING, Any

from ludograph.rules.play import header as h
from ludograph.rules.play.interpreter import run
from ludograph.rules.play.states import PASS, Key, State
from ludograph.rules.play.terms import Routine
from ludograph.rules.track.joint import records as r
from ludograph.rules.track.joint.course import NO_THROW, NOTHING, Deed, Face, Route, Way
from ludograph.rules.track.joint.pawns import Pawn, Pawns

if TYPE_CHECKING:
    from ludograph.boards.board import Graph
    from ludograph.rules.play.memory import Engine
    from ludograph.rules.track.game import TrackGame


class TrackState(State, Pawns):
    game: TrackGame
    thrown: int | None  # the face of the roll
    pawn: int | None  # the one that is moving

    def __init__(self, game: TrackGame) -> None:
        State.__init__(self, game, 1, game.course.counts)
        Pawns.__init__(self, game.course)
        self.waits = dict.fromkeys(self.seats, 0)
        self.left = [tuple(face.copies for face in pack.faces) for pack in self.course.packs]  # in each real deck
        self.streak = self.rethrown = 0
        self.again = self.stopped = False
        self._forget_move()
        self._begin_turn()

    @property
    def actions(self) -> list[str]:
        rules = self.rules
        return ["move", "rethrow" * bool(rules.rethrows), "roll on" * rules.roll_on, "stop" * rules.roll_on]

    @property
    def endings(self) -> list[str | None]:
        goal = "goal" if self.course.has_goal else None
        return [goal, "rounds" if self.rules.rounds else None, *(each.name for each in self.course.verdicts.endings)]

    @property
    def scored(self) -> bool:
        return self.course.verdicts.score is not None

    @property
    def ranked(self) -> bool:
        return True

    @property
    def planned_rounds(self) -> int:
        return self.rules.rounds or 0

    @property
    def throw(self) -> Face:
        return NO_THROW if self.thrown is None else self.course.packs[0].faces[self.thrown]

    def legal(self) -> list[Key]:
        if self.stage == r.PRESSING:
            return [(r.ROLL_ON_MOVE,), (r.STOP,)]
        if self.stage == r.WAITING:
            return [PASS]
        rethrow: list[Key] = [(r.RETHROW,)] * (self.pawn is None and self.rethrown < self.rules.rethrows)
        return (list(self._moves()) or [PASS]) + rethrow

    def chances(self) -> list[tuple[str, Fraction]]:
        if self.stage == r.FORKING:
            weights = [
                (f"go to {self._name(route.end)}" if route.end else "stay", route.chance)
                for route in self.open_routes(self.way)
            ]
        else:
            pack = self.course.packs[self.source]
            weights = [
                (pack.faces[at].name, Fraction(self.left[self.source][at]) or pack.faces[at].chance)
                for at in self._in_pack()
            ]
        return [(name, weight / sum(weight for _, weight in weights)) for name, weight in weights]

    def apply(self, move: Key) -> None:
        self.count_move()
        if move[0] == r.RETHROW:
            self.rethrown += 1
            self._next_throw()
        elif move[0] == r.ROLL_ON_MOVE:
            self._next_throw()
        elif self.stage != r.CHOOSING:
            self._end_turn(passed=move == PASS)
        elif self.pawn is None:
            self._play_throw(move)
        else:
            self._go(self._ways(self.pawn, self.deed)[move[2]])

    def happen(self, outcome: int) -> None:
        if self.stage == r.FORKING:
            return self._follow(self.open_routes(self.way)[outcome])
        face, pack = self._in_pack()[outcome], self.course.packs[self.source]
        if pack.real:
            left = tuple(count - (at == face) for at, count in enumerate(self.left[self.source]))
            self.left[self.source] = left if any(left) else tuple(each.copies for each in pack.faces)
        if self.stage == r.DRAWING:
            return self._act(pack.faces[face].played)
        self.thrown = face
        if not self.throw.busts:
            return self._pause(h.DECIDING, r.CHOOSING)
        self.pawns[self.seat], self.stopped = self.banked, True
        return self._finish_throw(passed=False)

    def standing(self, seat: int) -> int:
        """Unless the file says otherwise: the score, or the steps by which the rivals have further to go."""
        if routine := self.course.verdicts.standing or self.course.verdicts.score:
            return int(run(routine, self, seat))
        everyone = sum(map(self.to_go, self.seats))
        return -everyone if self.players == 1 or self.game.cooperative else everyone - self.players * self.to_go(seat)

    def score(self, seat: int) -> int:
        routine = self.course.verdicts.score
        return int(run(routine, self, seat)) if routine else 0

    def describe(self, move: Key) -> dict[str, Any]:
        if move[0] != r.MOVE:
            return {}
        ways = self._ways(move[1], self._deed_for(move[1]))
        start, ends = self.pawns[self.seat][move[1]].square, [self._ends_of(way) for way in ways]
        described = {"pawn": (self._name(start), ends[move[2]])}
        via = "via " + ", ".join(str(self._name(each)) for each in ways[move[2]][0].passed[:-1])
        return described | {"way": via} if ends.count(ends[move[2]]) > 1 else described

    def graph(self) -> Graph:
        graph = self.game.board.graph.copy()
        pawns = {seat: [self._name(square) for square in self.squares_of(seat)] for seat in self.seats}
        for node, data in graph.nodes(data=True):
            data["pawns"] = [seat for seat, squares in pawns.items() for square in squares if square == node]
        graph.graph |= {"pawns": pawns, "throw": dict(self.throw.facts), **self.counted(self.game.file.counters)}
        return graph

    def compile(self) -> Engine:
        from ludograph.rules.track.joint.layout import Layout  # it imports numba, which is slow

        return Layout(self).engine()

    def rough_size(self) -> int:
        """The ways to put each player's pawns on the squares where moves end, if rivals took no room."""
        size, pawns = 0 if self.rules.rounds else self.players, self.rules.pawns
        for path in self.course.paths.values():
            ends = {route.end for walk in path.ways for ways in walk for way in ways for route in way if route.end}
            single = sum(self.course.squares[end].capacity == 1 for end in ends)
            roomy = len(ends | {path.start}) - single
            size *= sum(
                comb(single, alone) * comb(roomy + pawns - alone - 1, pawns - alone) for alone in range(pawns + 1)
            )
        return size

    def _name(self, square: int) -> Any:
        return self.game.board.names[square - 1]

    def _ends_of(self, way: Way) -> Any:
        ends = list(dict.fromkeys(self._name(route.end) for route in self.open_routes(way) if route.end))
        return ends[0] if len(ends) == 1 else " or ".join(map(str, ends))

    def _in_pack(self) -> list[int]:
        real = self.course.packs[self.source].real
        return [at for at, left in enumerate(self.left[self.source]) if left or not real]

    def _pause(self, status: int, stage: int) -> None:
        self.status, self.stage = status, stage

    # What may be done with a throw.

    def _is_free(self, pawn: Pawn) -> bool:
        square = self.course.squares[pawn.square]
        return not pawn.held or pawn.held == square.tries or self._is_freed(pawn)

    def _is_freed(self, pawn: Pawn) -> bool:
        freeing = self.course.squares[pawn.square].freeing
        return bool(freeing and freeing[self.thrown or 0])

    def _earns(self, pawn: Pawn) -> bool:
        return self.throw.earns and (
            not pawn.held or (self._is_freed(pawn) and self.course.squares[pawn.square].freed_again)
        )

    def _deed_for(self, index: int) -> Deed:
        pawn = self.pawns[self.seat][index]
        if self.pawn is not None:
            return self.deed
        if not self._is_free(pawn):
            return NOTHING
        if self._earns(pawn) and self.streak + 1 == self.rules.again_limit:
            deed = self.course.penalty
        else:
            on_start = pawn.square == self.course.paths[self.seat].start and not pawn.held
            deed = self.throw.entering if on_start else self.throw.played
        return deed if self.holds(deed.when, pawn.square) else NOTHING

    def _ways(self, index: int, deed: Deed) -> list[Way]:
        return (
            self.course.paths[self.seat].ways[deed.walk][self.pawns[self.seat][index].square] if deed.walk >= 0 else []
        )

    def _moves(self) -> Iterator[Key]:
        pawns = self.pawns[self.seat]
        for index in range(len(pawns)) if self.pawn is None else [self.pawn]:
            if self.pawn is not None or pawns[index] not in pawns[:index]:  # like pawns make one move
                for number, way in enumerate(self._ways(index, self._deed_for(index))):
                    if any(self.can_take(index, route) for route in self.open_routes(way)):
                        yield r.MOVE, index, number

    # A move, and what follows from it.

    def _play_throw(self, move: Key) -> None:
        """A pass plays the throw for the first pawn, which stays where it is."""
        index = 0 if move == PASS else move[1]
        deed, pawn = self._deed_for(index), self.pawns[self.seat][index]
        way = [] if move == PASS else self._ways(index, deed)[move[2]]
        self.again = self._earns(pawn) and self.streak + 1 != self.rules.again_limit
        self.streak = self.streak + 1 if self.again and self.rules.again_limit else 0
        for other, each in enumerate(self.pawns[self.seat]):
            if each.held and (tries := self.course.squares[each.square].tries):
                self.put(
                    self.seat,
                    other,
                    each._replace(held=1 if self._is_free(each) and other == index else min(each.held + 1, tries)),
                )
        self.pawn, self.origin = index, pawn.square
        routes = self.open_routes(way)
        self._take_on(deed)
        if move == PASS:
            self._finish_throw(passed=True)
        elif len(routes) == 1:
            self._follow(routes[0])
        else:
            self._go(way)

    def _take_on(self, deed: Deed) -> None:
        self.deed = deed
        self.again, self.stopped = self.again or deed.again, self.stopped or deed.stops
        self.waits[self.seat] = max(self.waits[self.seat], deed.lose_turns)
        self._do(deed.do, self._square)

    def _do(self, routine: Routine | None, square: int) -> None:
        if routine:
            run(routine, self, self.seat, [square])

    @property
    def _square(self) -> int:
        return self.pawns[self.seat][self.pawn or 0].square

    def _act(self, deed: Deed) -> None:
        """Have the moving pawn do what a card or a square says."""
        if (route := self._set_out(deed)) is not None:
            self._follow(route)

    def _set_out(self, deed: Deed) -> Route | None:
        """The one route that the deed leaves, if nobody need choose and the throw is not over."""
        self.count_move()
        self._take_on(deed if self.holds(deed.when, self._square) else NOTHING)
        moves = list(self._moves())
        if len(moves) == 1:
            return self._only_route(self._ways(moves[0][1], self.deed)[moves[0][2]])
        if moves:
            self._pause(h.DECIDING, r.CHOOSING)
        else:
            self._finish_throw(passed=False)
        return None

    def _go(self, way: Way) -> None:
        if (route := self._only_route(way)) is not None:
            self._follow(route)

    def _only_route(self, way: Way) -> Route | None:
        routes = self.open_routes(way)
        if len(routes) > 1:
            self.way = way
            self._pause(h.CHANCE, r.FORKING)
        elif not routes:
            self._finish_throw(passed=False)
        return routes[0] if len(routes) == 1 else None

    def _follow(self, route: Route | None) -> None:
        index = self.pawn or 0
        while route is not None:
            if not self.can_take(index, route):
                return self._finish_throw(passed=False)
            for routine, passed in route.deeds:
                self._do(routine, passed)
            stayed, captured = self.arrive(index, route.end, self.origin)
            self.again |= captured and self.rules.capture_again
            square = self.course.squares[route.end]
            if not stayed or square.effect is None or not self.holds(square.effect.when, route.end):
                return self._finish_throw(passed=False)
            if square.freeing is not None:
                self.put(self.seat, index, Pawn(route.end, held=1))
            if self.deed.lose_turns:
                return self._finish_throw(passed=False)
            if square.deck is None and not square.repeat:
                route = self._set_out(square.effect)
                continue
            self._take_on(square.effect)
            if square.deck is not None:
                self.source = square.deck
                return self._pause(h.CHANCE, r.DRAWING)
            route = self._set_out(self.throw.repeated[route.backwards])
        return None

    # The end of a throw, and of a turn.

    def _forget_move(self) -> None:
        self.pawn = None
        self.deed, self.way, self.origin, self.source = NOTHING, Way(), 0, 0

    def _finish_throw(self, *, passed: bool) -> None:
        self.pawns = {seat: tuple(sorted(pawns)) for seat, pawns in self.pawns.items()}
        self._forget_move()
        again, offered = self.again and not self.stopped, self.rules.roll_on and not self.stopped
        self.again, self.streak = False, self.streak * again
        home = [seat for seat in self.seats if self._is_home(seat)]  # a swap can bring a rival home
        if len(home) >= (self.players if self.game.cooperative else 1):
            self.turns += 1
            by_score = self.scored and not self.game.cooperative
            self.end(r.GOAL_ENDING, self.judge(None, self.course.verdicts) if by_score else home)
        elif self._is_home(self.seat) or not (again or offered):
            self._end_turn(passed=passed)
        elif self.reaches_ending(self.course.verdicts, r.FIRST_ENDING):
            self.turns += 1
        elif again:
            self._next_throw()
        else:
            self.thrown = None
            self._pause(h.DECIDING, r.PRESSING)

    def _is_home(self, seat: int) -> bool:
        return self.at_home(seat) == self.rules.pawns

    def _next_throw(self) -> None:
        self.thrown = None
        self._pause(h.CHANCE, r.THROWING)

    def _end_turn(self, *, passed: bool) -> None:
        self._do(self.course.each_turn, 0)
        self.turns += 1
        self.streak, self.rethrown, self.stopped = 0, 0, False
        if self.reaches_ending(self.course.verdicts, r.FIRST_ENDING):
            return
        if self.turns == (self.rules.rounds or 0) * self.players:
            self.end(r.ROUNDS_ENDING, self.judge(None, self.course.verdicts))
        elif passed and self.course.may_deadlock and self._is_deadlocked():
            self.end(h.STALLED, [])
        else:
            self.seat = self.seat % self.players + 1
            self._begin_turn()

    def _is_deadlocked(self) -> bool:
        trial = self.copy()
        for trial.seat in self.seats:
            if any(pawn.held and self.course.squares[pawn.square].tries for pawn in self.pawns[trial.seat]):
                return False
            for trial.thrown, face in enumerate(self.course.packs[0].faces):
                for trial.streak in {0, (self.rules.again_limit or 1) - 1}:
                    if not face.busts and not self._is_home(trial.seat) and any(trial._moves()):
                        return False
        return True

    def _begin_turn(self) -> None:
        self.banked, self.moves_in_turn = self.pawns[self.seat], 0
        self._next_throw()
        if self.waits[self.seat] or self._is_home(self.seat):
            self.waits[self.seat] = max(0, self.waits[self.seat] - 1)
            self._pause(h.DECIDING, r.WAITING)
