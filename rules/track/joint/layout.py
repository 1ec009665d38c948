"""A track game at its start, laid out as records.py describes."""

from collections.abc import Sequence
from functools import cache

from ludograph.boards.support import limits
from ludograph.rules.chance import Throw
from ludograph.rules.play.memory import Engine, Memory, weights
from ludograph.rules.play.terms import BLANKS, NUMBER, TEXT, Type
from ludograph.rules.track.joint import pawn_kernel, turn_kernel
from ludograph.rules.track.joint import records as r
from ludograph.rules.track.joint.course import NO_THROW, NOTHING, Deed, Face, Path, Route, Way
from ludograph.rules.track.joint.turns import TrackState


class Layout:
    def __init__(self, start: TrackState) -> None:
        self.start, self.course, self.rules = start, start.course, start.rules
        choices: list[Sequence[Type]] = [(NUMBER, NUMBER), (), (), ()]
        self.memory = Memory(start, [self.course.routines], choices)
        self._deed = cache(self._add_deed)
        self._most_ways = self._most_routes = 1

    def engine(self) -> Engine:
        memory, course, rules = self.memory, self.course, self.rules
        self._add_pawns()
        lefts = [self._add_deck(number) if pack.real else 0 for number, pack in enumerate(course.packs)]
        memory.add_counters(self.start.game.file.counters)
        memory.end_position()

        sources = [self._add_source(number, left) for number, left in enumerate(lefts)]
        self._add_squares(sources)
        paths = {id(path): self._add_path(path) for path in {id(path): path for path in course.paths.values()}.values()}
        memory.set({r.PATHS: memory.add([0, *(paths[id(path)] for path in course.paths.values())]), r.ROLL: sources[0]})
        memory.set(
            {
                r.NO_THROW: memory.add(self._face(NO_THROW)),
                r.NO_DEED: self._deed(NOTHING),
                r.PENALTY: self._deed(course.penalty),
            }
        )
        memory.set({r.AGAIN_LIMIT: rules.again_limit or 0, r.BARRIER: rules.barrier or 0, r.RETHROWS: rules.rethrows})
        memory.set(
            {r.CAPTURE_AGAIN: rules.capture_again, r.ROLL_ON: rules.roll_on, r.MAY_DEADLOCK: course.may_deadlock}
        )
        memory.set(
            {r.EACH_TURN: memory.number(course.each_turn), r.LAST_TURN: (rules.rounds or 0) * rules.players or -1}
        )
        memory.add_verdicts(course.verdicts)
        self._vary_turn()
        most = max(rules.pawns * self._most_ways + 2, self._most_routes, *(len(pack.faces) for pack in course.packs))
        return memory.engine(turn_kernel, pawn_kernel, course.bounds, most)

    def _add_pawns(self) -> None:
        memory, start, squares, count = self.memory, self.start, self.course.squares, self.rules.pawns
        bits = max(max(each.tries, each.freeing is not None) for each in squares).bit_length()
        pawns, waits = memory.add([0] * count * (start.players + 1)), memory.add([0] * (start.players + 1))
        banked = memory.add([0] * count) if self.rules.bust is not None else 0
        deeds = [self.course.penalty, *(face.played for pack in self.course.packs for face in pack.faces)]
        lost = max(deed.lose_turns for deed in [*deeds, *filter(None, (square.effect for square in squares))])
        for seat in start.seats:
            memory.vary(waits + seat, 0, 0, lost)
            for index, pawn in enumerate(start.pawns[seat]):
                for address in [pawns + seat * count + index, *[banked + index] * bool(banked and seat == 1)]:
                    memory.vary(address, pawn.square << bits | pawn.held, 1 << bits, (len(squares) << bits) - 1)
        memory.set({r.PAWN_COUNT: count, r.PAWNS: pawns, r.HOLD_BITS: bits, r.BANKED: banked, r.WAITS: waits})

    def _add_deck(self, number: int) -> int:
        left = self.memory.add(self.start.left[number])
        for at, count in enumerate(self.start.left[number]):
            self.memory.vary(left + at, count, 0, count)
        return left

    def _vary_turn(self) -> None:
        """A throw's own numbers tell positions apart only if play can pause within one."""
        memory, course, rules = self.memory, self.course, self.rules
        pauses = self._most_routes > 1 or self._most_ways > 1 or any(each.deck is not None for each in course.squares)
        memory.vary(r.STAGE, self.start.stage, 0, r.WAITING)
        memory.vary(r.STREAK, 0, 0, (rules.again_limit or 1) - 1)
        memory.vary(r.RETHROWN, 0, 0, rules.rethrows)
        within = {
            r.THROWN: len(course.packs[0].faces),
            r.AGAIN: 1,
            r.STOPPED: 1,
            r.PAWN: rules.pawns,
            r.ORIGIN: len(course.squares),
        }
        for address, most in (within | dict.fromkeys([r.DEED, r.WAY, r.SOURCE], len(memory.cells))).items():
            memory.vary(address, 0, 0, most, only_if=pauses)
        if rules.rounds:
            memory.count_turns(rules.rounds * rules.players)

    def _list(self, items: Sequence[Sequence[int]]) -> int:
        """An empty list is the null record."""
        return self.memory.add([len(items), *(cell for item in items for cell in item)]) if items else 0

    def _add_deed(self, deed: Deed) -> int:
        return self.memory.add([*map(int, deed[:4]), self.memory.number(deed.when), self.memory.number(deed.do)])

    def _face(self, face: Face) -> list[int]:
        facts = face.facts
        deeds = map(self._deed, (face.played, face.entering, *face.repeated))
        card = self.memory.encode(TEXT, facts["card"])
        return [
            *deeds,
            face.earns,
            face.busts,
            face.copies,
            facts["roll"],
            facts["double"],
            card,
            facts["high"],
            facts["low"],
        ]

    def _add_source(self, number: int, left: int) -> int:
        faces = self.course.packs[number].faces
        dice = 0 if left else self.memory.add_dice({Throw(at): face.chance for at, face in enumerate(faces)})
        return self.memory.add([len(faces), left, dice, *(cell for face in faces for cell in self._face(face))])

    def _add_squares(self, sources: Sequence[int]) -> None:
        memory, attributes, cells = self.memory, self.course.words.attributes, []
        for square, data in zip(self.course.squares, [{}, *self.start.game.board.nodes.values()], strict=True):
            effect, deck = (
                self._deed(square.effect) if square.effect else 0,
                0 if square.deck is None else sources[square.deck],
            )
            freeing = memory.add(square.freeing) if square.freeing else 0
            cells += [
                square.meet,
                square.capacity,
                effect,
                deck,
                square.trap,
                square.repeat,
                freeing,
                square.tries,
                square.freed_again,
            ]
            cells += [memory.encode(of_type, data.get(name, BLANKS[of_type])) for name, of_type in attributes.items()]
        memory.set(
            {
                r.SQUARES: memory.add(cells),
                r.SQUARE_SIZE: r.ATTRIBUTES + len(attributes),
                r.SQUARE_COUNT: len(self.course.squares),
            }
        )

    def _add_path(self, path: Path) -> int:
        squares = len(self.course.squares)
        lists = [self._list([[self._add_way(way)] for way in ways]) for walk in path.ways for ways in walk]
        self._most_ways = max([self._most_ways, *(len(ways) for walk in path.ways for ways in walk)])
        limits.within(self._most_ways, limits.CHOICE, "ways for one move", "use fewer forks or shorter moves")
        moves = self.memory.add([*[0] * squares, *lists]) + squares
        places = zip(path.to_go, path.home, path.on_path, path.ahead, path.behind, strict=True)
        return self.memory.add([path.start, moves, *(cell for place in places for cell in place)])

    def _add_way(self, way: Way) -> int:
        self._most_routes = max(self._most_routes, len(way))
        return self._list(
            [[self._add_route(*each)] for each in zip(way, weights([route.chance for route in way]), strict=True)]
        )

    def _add_route(self, route: Route, weight: int) -> int:
        number = self.memory.number
        tests = self._list([[number(test), square, wanted] for test, square, wanted in route.tests])
        deeds = self._list([[number(deed), square] for deed, square in route.deeds])
        return self.memory.add([route.end, weight, route.backwards, tests, deeds, len(route.passed), *route.passed])
