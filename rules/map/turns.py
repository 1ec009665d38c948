"""The reference engine of map games: whose turn it is, what may be done, and when it all ends."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ludograph.rules.chance import Dice
from ludograph.rules.map.atlas import Bridge, Lane
from ludograph.rules.map.records import ANY_ACTION, NO_ACTION
from ludograph.rules.map.world import World
from ludograph.rules.play import header as h
from ludograph.rules.play.interpreter import run
from ludograph.rules.play.states import PASS, Key, State

if TYPE_CHECKING:
    from ludograph.boards.board import Graph
    from ludograph.rules.map.game import MapGame
    from ludograph.rules.play.memory import Engine


class MapState(State, World):
    game: MapGame

    def __init__(self, game: MapGame) -> None:
        State.__init__(self, game, game.file.rules.first, game.set_up.counts)
        World.__init__(self, game)
        self.book = game.rulebook
        self.phase = self.phase_turns = self.passes = 0
        self.pending: Key | None = None  # the move that waits for its dice
        self.follow, self.again = ANY_ACTION, NO_ACTION
        self._begin_turn()

    @property
    def actions(self) -> list[str]:
        return [action.name for action in self.book.actions]

    @property
    def endings(self) -> list[str | None]:
        """An action that wins, then [endings], then a player who is stuck."""
        winning = [action.name if action.wins else None for action in self.book.actions]
        stuck = "stuck" if self.game.file.rules.stuck != "pass" else None
        return [*winning, *(ending.name for ending in self.book.verdicts.endings), stuck]

    @property
    def scored(self) -> bool:
        return self.book.verdicts.score is not None

    @property
    def ranked(self) -> bool:
        return self.scored or self.book.verdicts.standing is not None

    @property
    def planned_rounds(self) -> int:
        return sum(phase.turns or 0 for phase in self.book.phases) // self.players

    def legal(self) -> list[Key]:
        return list(self._moves()) or [PASS]

    def chances(self) -> list[tuple[str, Fraction]]:
        return [(throw.name, chance) for throw, chance in self._dice().items()]

    def apply(self, move: Key) -> None:
        self.count_move()
        if move == PASS:
            self._pass()
        elif self.book.actions[move[0]].dice:
            self.pending, self.status = move, h.CHANCE
        else:
            self._perform(move)

    def happen(self, outcome: int) -> None:
        self.roll, self.double = list(self._dice())[outcome]
        move, self.pending = self.pending, None
        if move:
            self._perform(move)
        else:
            self._decide()

    def standing(self, seat: int) -> int:
        routine = self.book.verdicts.standing
        return int(run(routine, self, seat)) if routine else self.score(seat)

    def score(self, seat: int) -> int:
        routine = self.book.verdicts.score
        return int(run(routine, self, seat)) if routine else 0

    def describe(self, move: Key) -> dict[str, Any]:
        def named(value: Any) -> Any:
            if isinstance(value, Bridge):
                return self.bridge_source(value), self.bridge_target(value)
            return (self.lane_source(value), self.lane_target(value)) if isinstance(value, Lane) else value

        described = dict(zip(self.book.actions[move[0]].chosen, map(named, move[1:]), strict=True))
        picks = [self._pick(each.number) for each in move[1:] if isinstance(each, Bridge | Lane)]
        return described | {"pick": " ".join(f"#{pick}" for pick in picks)} if max(picks, default=1) > 1 else described

    def graph(self) -> Graph:
        graph = self.board.graph.copy()
        for node, data in graph.nodes(data=True):
            data |= {"site": self.site_of(node), "owner": self.slot_owner(node), "height": self.height(node)}
            data |= {name: self.counts[name, node] for name in self.book.slot_fields.counters}
        for source, _, data in graph.edges(data=True):
            lane = (data["bridge"], self.slot_layer(source))
            data |= {
                "owner": self.claims[lane],
                **{name: self.counts[name, lane] for name in self.book.lane_fields.counters},
            }
        graph.graph |= self.counted(self.game.file.counters)
        graph.graph["phase"] = self.book.phases[self.phase].name
        graph.graph["aside"] = {seat: self.aside(seat) for seat in self.seats}
        if self.game.file.pieces.supply is not None:
            graph.graph["supply"] = {seat: [self.supply_in(seat, k) for k in self.all_layers()] for seat in self.seats}
        return graph

    def compile(self) -> Engine:
        from ludograph.rules.map.layout import Layout  # it imports numba, which is slow

        return Layout(self).engine()

    def ask_again(self, action: int) -> None:
        self.again = action

    def _pick(self, number: int) -> int:
        """Which of several parallel bridges it is, from 1."""

        def ends(bridge: Bridge) -> set[Any]:
            return {self.bridge_source(bridge), self.bridge_target(bridge)}

        earlier = (Bridge(other) for other in self.ends if other < number)
        return 1 + sum(self.bridge_stands(other) and ends(other) == ends(Bridge(number)) for other in earlier)

    def _dice(self) -> Dice:
        return (self.book.actions[self.pending[0]].dice if self.pending else self.book.dice) or {}

    def _moves(self) -> Iterator[Key]:
        for number, action in enumerate(self.book.actions):
            due = number == self.follow or (self.follow == ANY_ACTION and not action.follow_up)
            if due and self.phase in action.phases and self.seat in action.seats:
                yield from ((number, *chosen) for chosen in run(action.moves, self, self.seat))

    def _perform(self, move: Key) -> None:
        action = self.book.actions[move[0]]
        self.passes, self.again = 0, NO_ACTION
        run(action.do, self, self.seat, move[1:])
        if action.wins and run(action.wins, self, self.seat, move[1:]):
            self.turns += 1
            return self.end(move[0], [self.seat])
        self.follow = self.again
        goes_on = self.again == ANY_ACTION or any(self._moves())
        self.turns += not goes_on
        if self._ends():
            self.turns += goes_on
        elif not goes_on:
            self._next_turn()
        elif self.follow == ANY_ACTION:
            self._throw()
        else:
            self.status = h.DECIDING
        return None

    def _pass(self) -> None:
        # Passing through a phase of so many rounds, or after a poor throw, is not being stuck for good.
        stuck = self.book.phases[self.phase].turns is None and not (self._another_throw_helps() or self._time_helps())
        self.passes = self.passes + 1 if stuck and self.moves_in_turn == 1 else 0
        self.turns += 1
        if not self._ends():
            self._next_turn()

    def _another_throw_helps(self) -> bool:
        return any(any(self._moves()) for self.roll, self.double in self.book.dice or ())

    def _time_helps(self) -> bool:
        later, until = self.copy(), self.book.phases[self.phase].until
        for _ in range(self.book.patience):
            later.turns += self.players
            if (until and run(until, later, self.seat)) or any(later._moves()) or later._another_throw_helps():
                return True
        return False

    def _ends(self) -> bool:
        return self.reaches_ending(self.book.verdicts, len(self.book.actions))

    def _next_turn(self) -> None:
        self.seat = self.seat % self.players + 1
        self.phase_turns += self.book.phases[self.phase].turns is not None
        self._begin_turn()

    def _begin_turn(self) -> None:
        for _ in self.book.phases:
            phase = self.book.phases[self.phase]
            if self.phase_turns != phase.turns and not (phase.until and run(phase.until, self, self.seat)):
                break
            self.phase, self.phase_turns, self.passes = phase.next, 0, 0
        self.follow, self.moves_in_turn = ANY_ACTION, 0
        if self.passes == self.players:
            self.end(h.STALLED, self.judge(None, self.book.verdicts))
        else:
            self._throw()

    def _throw(self) -> None:
        self.roll, self.double = 0, False
        if self.book.dice:
            self.status = h.CHANCE
        else:
            self._decide()

    def _decide(self) -> None:
        self.status, stuck = h.DECIDING, self.game.file.rules.stuck
        if stuck != "pass" and not self.moves_in_turn and not any(self._moves()):
            others = [] if self.game.cooperative else [seat for seat in self.seats if seat != self.seat]
            self.end(len(self.endings) - 1, others if stuck == "lose" else self.judge(None, self.book.verdicts))
