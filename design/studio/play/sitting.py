"""A game on the table: what it waits for, and how it goes on. The page sets the pace, by asking for each beat."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum
from functools import partial
from itertools import count
from typing import Any

from ludograph.analysis.play.matches import MAX_ROUNDS
from ludograph.boards.support.errors import LudographError
from ludograph.design.studio.play import advice
from ludograph.design.studio.play.hints import Hint
from ludograph.design.studio.play.log import Log
from ludograph.design.studio.play.playthrough import Playthrough
from ludograph.design.studio.play.screen import Screen
from ludograph.design.studio.worker import Ended, Job, Waiting
from ludograph.rules.engine import agenda
from ludograph.rules.engine.position import Move, is_setting_up, step_of
from ludograph.rules.schema import Agent

_HURRY = 0.04  # seconds of play for each request at the fastest pace
_LONGEST_BEAT = 500  # steps
_MOMENTS = count(1)

Think = Callable[[Job, Callable[[Any], None]], None]


class Waits(StrEnum):
    """What the game waits for."""

    BEAT = "beat"  # the page, to ask for what comes next
    AGENT = "agent"
    HANDOVER = "handover"
    THROW = "throw"
    CHOICE = "choice"
    FAULT = "fault"  # an undo, or another agent
    PATIENCE = "patience"  # leave to go on with a game that may never end
    NOTHING = "nothing"


class Sitting:
    """`think` runs a job elsewhere, and delivers what it finds under the studio's lock."""

    def __init__(self, played: Playthrough, think: Think) -> None:
        self.played, self.screen, self.log, self._think = played, Screen(played), Log(played), think
        self._last_round = self.rounds + MAX_ROUNDS + played.game.rulebook.planned_rounds
        self._forget()
        with self._playing():
            self._finish_beat(None)

    @property
    def rounds(self) -> int:
        return int(self.played.position.turns // self.played.game.players)

    @property
    def waits(self) -> Waits:
        position = self.played.position
        if self.fault:
            return Waits.FAULT
        if self.screen.is_overstayed:
            return Waits.BEAT
        if position.over:
            return Waits.NOTHING
        if self.rounds >= self._last_round:
            return Waits.PATIENCE
        if self.screen.awaited:
            return Waits.HANDOVER
        if self.played.person_to_act:
            return Waits.THROW if position.by_chance else Waits.CHOICE
        return Waits.AGENT if self._is_thinking else Waits.BEAT

    @property
    def can_undo(self) -> bool:
        return self._is_own_fault or self.played.last_decision() is not None

    def go_on(self, *, hurry: bool) -> None:
        """One beat, or as many as fit in a moment."""
        deadline = time.monotonic() + _HURRY * hurry
        while self.waits == Waits.BEAT:
            with self._playing():
                self._beat()
            if time.monotonic() >= deadline:
                break

    def throw(self) -> None:
        with self._playing():
            self._chance()

    def choose(self, move: Move) -> None:
        position = self.played.position
        with self._playing():
            self._decide(move)
        self._is_own_fault = self.played.position is position and len(position.moves) > 1

    def hand_over(self) -> None:
        with self._playing():
            self.screen.hand_over()

    def be_patient(self) -> None:
        with self._playing():
            self._last_round += MAX_ROUNDS

    def undo(self) -> None:
        """A move that met a fault was never made, so to undo it is only to choose again."""
        steps = None if self._is_own_fault else self.played.last_decision()
        with self._playing():
            if steps is not None:
                self.played.rewind(steps)
                self.log.rewind(steps)
            if self.screen.is_overstayed:
                self.screen.clear()

    def replace_agent(self, agent: Agent) -> None:
        """That of the seat to move."""
        at = self.played.position.seat - 1
        self.played.seats[at] = self.played.seats[at]._replace(agent=agent)
        self._forget()

    def ask_for_hint(self) -> None:
        self.is_hinting = True
        self._think(advice.hint_job(self.played.position), partial(self._take_hint, self.moment))

    def _forget(self) -> None:
        self.moment = next(_MOMENTS)  # by which an order or a thought about an earlier one is known
        self.fault = self.delay = ""  # the delay says why a thought takes long
        self.hint: Hint | None = None
        self.hint_fault = ""
        self.is_hinting = self.is_agents_fault = self._is_thinking = self._is_own_fault = False

    @contextmanager
    def _playing(self) -> Iterator[None]:
        self._forget()
        try:
            yield
            if self.played.person_to_act:
                _ = self.played.position.moves  # to list them may meet a fault too
            self.log.lines(self.screen.viewer, len(self.played.steps))
        except LudographError as error:
            self.fault = str(error)

    def _beat(self) -> None:
        position = self.played.position
        if self.screen.is_overstayed:
            self.screen.clear()
        elif position.by_chance:
            self._chance()
        else:
            agent, seed = self.played.seats[position.seat - 1].agent, self.played.agent_seed()
            assert agent is not None
            if (code := advice.quick_move(position, agent, seed)) is not None:
                self._decide(self._coded(code))
            else:
                self._is_thinking = True
                self._think(advice.move_job(position, agent, seed), partial(self._take_move, self.moment))

    def _decide(self, move: Move) -> None:
        """Only a card that is dealt keeps its owner at the screen, for one beat, to see it."""
        self.played.play(move)
        self._finish_beat(None)
        if self.screen.is_overstayed:
            self.screen.clear()

    def _chance(self) -> None:
        position = self.played.position
        self.played.play(self.played.outcome())
        self._finish_beat((step_of(position), position.turns))

    def _finish_beat(self, like: tuple[int, int] | None) -> None:
        """The set-up's chance is no beat at all. Dice that a rule throws together are one, and so is a run of deals."""
        for _ in range(_LONGEST_BEAT):
            position = self.played.position
            is_run = (step_of(position), position.turns) == like and step_of(position) in (agenda.CAST, agenda.DEAL)
            if not (position.by_chance and (is_run or is_setting_up(position))):
                break
            self.played.play(self.played.outcome())

    def _coded(self, code: int) -> Move:
        return next(move for move in self.played.position.moves if move.code == code)

    def _take_move(self, moment: int, found: object) -> None:
        if moment != self.moment:
            return
        if isinstance(found, Waiting):
            self.delay = found.text
        elif isinstance(found, advice.Chosen):
            with self._playing():
                self._decide(self._coded(found.code))
        elif isinstance(found, Ended):
            self._forget()
            self.fault, self.is_agents_fault = found.error, True

    def _take_hint(self, moment: int, found: object) -> None:
        if moment != self.moment:
            return
        self.delay = found.text if isinstance(found, Waiting) else ""
        if isinstance(found, Hint):
            self.hint = found
        elif isinstance(found, Ended):
            self.is_hinting, self.hint_fault = False, found.error
