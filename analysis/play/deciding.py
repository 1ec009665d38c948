"""One agent's move at one position, by the kernels that the simulator plays with."""

import time
import traceback
from collections.abc import Callable
from random import Random
from typing import Any

import numpy as np

from ludograph.analysis.play import allowance, game_kernel, position_kernel
from ludograph.analysis.play.agent_kernel import Mind
from ludograph.analysis.play.agents import GREEDY, OPTIMAL, RANDOM, STRATEGY, choice_of, forbidden_to, read_agent
from ludograph.analysis.play.best_play import best_play, no_solution
from ludograph.analysis.play.matches import MAX_ROUNDS, mind_for
from ludograph.analysis.play.states import state_for
from ludograph.analysis.result import NotExact
from ludograph.analysis.settings import Report
from ludograph.boards.support import limits
from ludograph.boards.support.arrays import Array, Ints, Numbers
from ludograph.boards.support.errors import LudographError
from ludograph.rules.engine.position import Position, cells_of
from ludograph.rules.engine.state import POSITION, State
from ludograph.rules.game import Game
from ludograph.rules.jit.compiling import compiled
from ludograph.rules.jit.kernels import as_kernel
from ludograph.rules.schema import Agent, agent_name


class Decider:
    """An agent in compiled code. Its restrictions bind `seat` alone. To make it may take long; it is for one thread."""

    def __init__(self, game: Game, agent: str, seat: int, memory: float, report: Report) -> None:
        code, self._is_restricted = read_agent(agent, game.rulebook), bool(forbidden_to(agent))
        others = "optimal" if code.kind == OPTIMAL else "random"
        agents = [agent if each == seat else others for each in range(1, game.players + 1)]
        self._game, self._agent = game, np.array(code, dtype=np.int64)
        self.solution = no_solution()
        if code.kind == OPTIMAL:
            try:
                self.solution = best_play(game.seated(agents=agents, rotate=False), memory, report)
            except NotExact as reason:
                raise LudographError(f"optimal cannot play, because {reason.why}; seat another agent.") from None
        self._state = state_for(game, agents)
        self._mind = mind_for(game, 0, self.solution, 0 if code.kind == STRATEGY else code.number)

    def move(self, position: Position, seed: int, stop: Array | None = None) -> int:
        """Its code. Setting the one flag of `stop` makes it give up."""
        state, mind = self._at(position, MAX_ROUNDS, stop)
        # The solution has only the positions that the restriction allows, and somebody else may have had the seat.
        if self._is_restricted and self.solution.space and not compiled(position_kernel.is_solved)(state, mind):
            raise LudographError("this agent would never have played so, and cannot go on; seat another.")
        move = compiled(position_kernel.decide)(state, mind, self._agent, seed)
        self._game.machine.check(state)
        return move

    def play_out(
        self,
        position: Position,
        move: int,
        seed: int,
        games: range,
        rounds: int,
        stop: Array | None = None,
        *,
        is_alone: bool = False,
    ) -> Numbers:
        """Play on from the move, for at most so many rounds. It gives a row of figures for each game until the stop."""
        state, mind = self._at(position, rounds, stop)
        start, figures = np.array(cells_of(position), dtype=np.int64), np.zeros((len(games), position_kernel.FIGURES))
        play = compiled(position_kernel.play_out)
        played = play(state, mind, self._agent, is_alone, start, move, seed, games.start, figures)
        self._game.machine.check(state)
        return figures[:played]

    def solved_values(self, position: Position) -> dict[int, tuple[float, float]]:
        """For optimal, by move: its worth to the mover and, where nobody has a rival, the turns until the end."""
        state, mind = self._at(position, 0, None)
        count, (least, most) = compiled(game_kernel.weigh)(state, mind), self.solution.scale
        merits = zip(mind.moves[:count].tolist(), mind.merits[:count].tolist(), strict=True)
        return {move: (least + (most - least) * value, -soonness) for move, (value, soonness, _) in merits}

    def _at(self, position: Position, rounds: int, stop: Array | None) -> tuple[Ints, Mind]:
        state, cells = self._state.copy(), cells_of(position)
        state[POSITION : POSITION + len(cells)] = cells
        last_turn = int(state[State.at("turns")]) + (rounds + self._game.rulebook.planned_rounds) * self._game.players
        return state, self._mind._replace(last_turn=last_turn, stop=self._mind.stop if stop is None else stop)


class Deciders:
    """Those of one game, each made when it is first needed. Setting the one flag of `stop` makes them give up."""

    def __init__(self, game: Game) -> None:
        self.game, self.stop = game, np.zeros(1, dtype=bool)
        self._made, self._refused = dict[tuple[str, int], Decider](), dict[tuple[str, int, float], LudographError]()

    def of(self, agent: str, seat: int = 1, memory: float = limits.SOLVER_GIGABYTES) -> Decider:
        """`memory` is for optimal. To learn that a game is too large for it takes a while too, so that is kept."""
        key = agent, seat if forbidden_to(agent) else 1
        if key not in self._made:
            if (*key, memory) in self._refused:
                raise self._refused[*key, memory].with_traceback(None)
            try:
                self._made[key] = Decider(self.game, *key, memory, self._heed)
            except LudographError as error:
                self._refused[*key, memory] = error
                raise
        return self._made[key]

    def _heed(self, *_: object) -> None:
        if self.stop[0]:
            raise InterruptedError


class _TooSlow(Exception):
    pass


def plain_move(position: Position, agent: Agent, seed: int, seconds: float) -> int | None:
    """The move that a `Decider` would make, with no compiling. None if it cannot be had so, in so many seconds."""
    game = position.game
    code = read_agent(agent, game.rulebook)
    if code.kind not in (RANDOM, GREEDY, STRATEGY) or forbidden_to(agent):
        return None
    decide, mind = allowance.plain(as_kernel(position_kernel.decide).plain), mind_for(game, 0, no_solution())
    with game.machine.at(cells_of(position)) as shared:
        state = [*shared] if code.kind == RANDOM else _impatient(shared, time.thread_time() + seconds)
    try:
        move: int = decide(state, mind, np.array(code), seed)
    except _TooSlow:
        return None
    game.machine.check(state)
    return move


def python_move(position: Position, agent: Callable[..., Any], seed: int) -> int:
    """An error in the agent's own code is told with its line, since no traceback reaches the person who plays."""
    read_agent(agent)
    try:
        return choice_of(agent, position, Random(seed)).code
    except LudographError:
        raise
    except (Exception, SystemExit) as error:
        *_, own = traceback.extract_tb(error.__traceback__, limit=3)  # after this function's and choice_of's
        problem = f"the agent {agent_name(agent)} raised {error!r} at line {own.lineno}"
        raise LudographError(f"{problem}; mend it, or seat another.") from None


def _impatient(state: list[Any], deadline: float) -> list[Any]:
    """A copy whose rules look at the clock. One that is stopped leaves its working space in a mess."""

    def watched(function: Callable[..., int]) -> Callable[..., int]:
        def call(*arguments: Any) -> int:
            if time.thread_time() >= deadline:
                raise _TooSlow
            return function(*arguments)

        return call

    return [watched(cell) if callable(cell) else cell for cell in state]
