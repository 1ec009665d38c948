"""Why a pawn cannot make a move of the action `move`. It asks the kernels that list those moves."""

from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ludograph.boards.support.errors import listing
from ludograph.rules.engine.records import Order, Pawn, Route, Routine
from ludograph.rules.engine.telling.bars import Bar, bar_in
from ludograph.rules.engine.telling.failing import Examiner
from ludograph.rules.engine.telling.probing import Value
from ludograph.rules.language.terms import PLAYER
from ludograph.rules.track import meeting, walking
from ludograph.rules.track.build import path_of_edge
from ludograph.rules.track.game import TrackGame

Wanted = Callable[[Sequence[int]], bool]  # of the squares of a walk, from the pawn's own


class _Walk(NamedTuple):
    squares: list[int]  # from the pawn's own. The last two are where it lands, and where a slide then takes it.
    bar: Bar | None


class Obstacles:
    """For the seat to move. A square is given by its number. There is no bar if such a move is legal."""

    def __init__(self, game: TrackGame, examiner: Examiner) -> None:
        self._game, self._examiner, self._now = game, examiner, examiner.probe.now
        self._state, self._s = game.rulebook.state, examiner.probe.now.cells
        self._seat = self._state.seats[self._now(self._state).seat]

    def of_walks(self, *squares: int) -> list[Bar]:
        """Any move. With a square, one from it or to it; with two, one that steps from the first to the second."""
        names = [*map(self._name, squares)]
        if len(squares) == 2:
            return self._towards(lambda walk: squares in pairwise(walk), f"go from {names[0]} to {names[1]}")
        if not squares:
            return self._of_pawns(self._seat.pawns)
        landing = self._towards(lambda walk: squares[0] in walk[1:][-2:], f"land on {names[0]}")
        own = [pawn for pawn in self._seat.pawns if self._now(pawn).place == squares[0]]
        return self._of_pawns(own) if own and landing else landing

    def of_rethrow(self) -> Bar:
        return self._by_key("you have no rethrow left in this turn", "rethrows", self._state.rethrows)

    def _of_pawns(self, pawns: Sequence[Pawn]) -> list[Bar]:
        walks = [[*self._walks(pawn)] for pawn in pawns]
        if any(walk.bar is None for own in walks for walk in own):
            return []
        firsts = (own[0].bar if own else self._stuck(pawn) for pawn, own in zip(pawns, walks, strict=True))
        return [*dict.fromkeys(filter(None, firsts))]

    def _towards(self, is_wanted: Wanted, deed: str) -> list[Bar]:
        walks = {at: [*self._walks(pawn)] for at, pawn in enumerate(self._seat.pawns)}
        if bars := [walk.bar for own in walks.values() for walk in own if is_wanted(walk.squares)]:
            return [] if None in bars else [*dict.fromkeys(filter(None, bars))]
        stuck = (pawn for at, pawn in enumerate(self._seat.pawns) if not walks[at])
        if held_back := [self._stuck(pawn) for pawn in stuck if any(map(is_wanted, self._if_free(pawn)))]:
            return [*dict.fromkeys(held_back)]
        moves = (walk.squares for own in walks.values() for walk in own if not walk.bar)
        open_to = listing(dict.fromkeys(f"{self._name(each[0])} to {self._name(each[-2:][0])}" for each in moves), 5)
        throw = self._now(self._state).throw
        clause = f"no pawn of yours can {deed}" + (f" with {throw.name}" if throw and not self._is_ordered else "")
        return [Bar(clause + (f"; you can move from {open_to}" if open_to else ""))]

    @property
    def _is_ordered(self) -> bool:
        return bool(walking.is_under_way(self._s))

    def _order(self, pawn: Pawn) -> Order | None:
        """What it is to do now."""
        moving = self._now(self._state).moving
        if self._is_ordered:
            return self._now(self._state).order if moving in (None, pawn) else None
        return self._now.decoded(walking.order_for(self._s, self._now.address(pawn)), Order)

    def _routes(self, pawn: Pawn, order: Order | None) -> Iterator[tuple[list[int], Route]]:
        place = self._now(pawn).place
        for way in self._seat.path[place].ways[order.walk if order else 0]:
            yield from (([place, *route.passed], route) for route in way if route.end)

    def _walks(self, pawn: Pawn) -> Iterator[_Walk]:
        """A route that is there only for when a slide is shut does not count while the slide is open."""
        for squares, route in self._routes(pawn, self._order(pawn)):
            if all(self._holds(test.rule, test.square) == test.opens for test in route.tests if not test.opens):
                yield _Walk(squares, self._bar(pawn, squares, route))

    def _if_free(self, pawn: Pawn) -> Iterator[list[int]]:
        """Its walks by this throw if nothing kept it back and, from the start, by those that would let it enter."""
        state, throw = self._state, self._now(self._state).throw
        orders = [self._now(state).order] if self._is_ordered else [throw.order] if throw else []
        if state.entering and self._now(pawn).place == self._seat.start and not self._is_ordered:
            orders = [face.entering for face in state.roll.faces if state.entering.faces[face.number]]
        return (squares for order in orders for squares, _ in self._routes(pawn, order))

    def _bar(self, pawn: Pawn, squares: list[int], route: Route) -> Bar | None:
        s, end, state = self._s, route.end, self._state
        cannot = f"the pawn on {self._name(squares[0])} cannot go to {self._name(end)}"
        for test in (test for test in route.tests if not self._holds(test.rule, test.square) and test.opens):
            return self._toll(squares, test.rule, test.square).led_by(f"{cannot}, as")
        if meeting.can_take(s, self._now.address(pawn), self._now.address(route)):
            return None
        if state.squares[end].meet == meeting.BLOCK and meeting.has_rivals(s, end):
            return self._by_key(f"{cannot}, as a rival blocks it", "meet", "block", end)
        if meeting.is_full(s, self._now.address(pawn), end):
            return self._by_key(f"{cannot}, which is full of your own", "capacity", state.squares[end].capacity, end)
        seat, square = next(
            (number, square)
            for square in route.passed
            if square != self._seat.start and not self._seat.path[square].home
            for number, seat in enumerate(state.seats[1:], 1)
            if seat is not self._seat and [self._now(each).place for each in seat.pawns].count(square) >= state.barrier
        )
        rival = self._examiner.probe.name(Value(PLAYER, seat))
        return self._by_key(f"{cannot}, as {rival} has a barrier on {self._name(square)}", "barrier", state.barrier)

    def _toll(self, squares: list[int], rule: Routine, square: int) -> Bar:
        """Edges whose conditions read alike share a routine, so the line is the edge's."""
        steps = {frozenset(map(self._node, step)) for step in pairwise(squares) if step[1] == square}
        edges = [edge for edge in self._game.board.edges if frozenset(edge[:2]) in steps and "when" in edge.attributes]
        edge = next(
            (each for each in edges if rule.rule.place.text.split() == str(each.attributes["when"]).split()), edges[0]
        )
        return self._failing(edge.attributes["when"], (*path_of_edge(edge, self._game.file), "when"), square)

    def _stuck(self, pawn: Pawn) -> Bar:
        """Why it has no route at all."""
        now, state, rules, place = self._now, self._state, self._game.file.rules, self._now(pawn).place
        it, order, milestone = f"the pawn on {self._name(place)}", self._order(pawn), self._seat.path[place]
        if milestone.home and not milestone.ahead:
            return Bar(f"{it} is home")
        if self._is_ordered and not order:
            return Bar(f"only the pawn on {self._name(now(now(state).moving).place)} can move now")
        if not order:
            return self._kept_back(pawn, it)
        if order is state.penalty and not order.walk:
            return self._by_key(
                f"{rules.again_limit} such throws in a row are too many", "again_limit", rules.again_limit
            )
        steps = self._game.lowered.walks[order.walk].move or 0
        if not order.walk:
            return Bar(f"this throw gives {it} no move")
        if rules.finish == "exact" and self._game.lowered.has_goal and 0 < (left := self._steps_left(place)) < steps:
            clause = f"{it} would overshoot the finish: it has {left} to go, and the move is {steps}"
            return self._by_key(clause, "finish", "exact")
        move = f"go {abs(steps)} {'on' if steps > 0 else 'back'}" if steps else "make this move"
        return Bar(f"the track has no way for {it} to {move}")

    def _kept_back(self, pawn: Pawn, it: str) -> Bar:
        state, place, throw = self._state, self._now(pawn).place, self._now(self._state).throw
        if not walking.is_free(self._s, self._now.address(pawn)):
            hold, path = self._game.effects[self._node(place)].hold, ("squares", str(self._node(place)), "effect")
            if not hold:
                return Bar(f"{it} is trapped until another pawn lands there", "trap = true", (*path, "trap"))
            return self._failing(hold.until, (*path, "hold", "until"), place).led_by(f"{it} is held, as")
        is_waiting = state.entering and place == self._seat.start and not self._now(pawn).held
        if is_waiting and not walking.meets(self._s, self._now.address(state.entering), place):
            enter = self._game.file.rules.enter
            bar = self._failing(enter, ("rules", "enter"), place)
            rolls = enter if isinstance(enter, list) else [enter]
            if all(type(each) is int for each in rolls):
                return bar._replace(
                    clause=f"{it} needs a {' or '.join(map(str, rolls))} to enter, and you threw {throw.roll}"
                )
            return bar.led_by(f"{it} cannot enter, as")
        orders = (each for each in (throw.order, state.penalty) if each and not self._holds(each.when, place))
        written = next(orders).when.rule.place
        return self._failing(written.text, written.path[:-1], place).led_by(f"{it} cannot move, as")

    def _steps_left(self, square: int) -> int:
        """To the end of the track, which may lie past the first square that is home."""
        path, steps = self._seat.path, 0
        while path[square].ahead and steps < len(path):
            square, steps = path[square].ahead, steps + 1
        return steps if path[square].home else 0

    def _holds(self, rule: Routine, square: int) -> bool:
        return not rule or bool(meeting.run_on(self._s, self._now.address(rule), square))

    def _failing(self, written: object, path: Any, square: int) -> Bar:
        return bar_in(self._examiner, written, path, {"square": Value("square", square)})

    def _by_key(self, clause: str, key: str, value: object, square: int = 0) -> Bar:
        """The key is the square's own, or else one of [rules]."""
        is_own = square and key in self._game.board.nodes[self._node(square)]
        return Bar.of_key(clause, ("squares", str(self._node(square)), key) if is_own else ("rules", key), value)

    def _name(self, square: int) -> str:
        return self._examiner.probe.name(Value("square", square))

    def _node(self, square: int) -> Any:
        return self._game.board.names[square - 1]
