"""A few random games. They are played on the engine's plain form, unless that would take longer than compiling."""

import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ludograph.analysis.play.matches import MAX_ROUNDS
from ludograph.analysis.play.slow_rules import loop_steps, slow_rules
from ludograph.boards.support.arrays import Array
from ludograph.boards.support.errors import LudographError
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.luck import scrambled
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.records import Action
from ludograph.rules.engine.schema import PlayFile
from ludograph.rules.engine.state import POSITION, STALLED, State
from ludograph.rules.game import Game
from ludograph.rules.jit.compiling import compiled
from ludograph.rules.jit.kernels import kernel

# Work is counted in moves, not seconds, so that the answer is always the same.
_MOST_GAMES = 256
_USUAL_MOVES = 20_000
_VARIANT_MOVES = 5_000  # as a game may have many
_MOST_MOVES = 150_000  # while an action has not been seen, or for one long game
_LISTED_IN_A_MOVE = 50  # to list so many takes about as long as to make one
_STRATEGY_MOVES = 1_000
_TRIAL_MOVES, _PLAIN_SECONDS = 200, 0.0004  # for each
_ENDED, _STALLED, _STALLED_DRAW, _CAPPED, _CUT_SHORT = range(5)


@dataclass
class RandomGames:
    games: int = 0
    capped: int = 0
    stalled: int = 0
    drawn_by_stall: int = 0
    unused: list[str] = field(default_factory=list)  # actions
    slow_rules: list[str] = field(default_factory=list)  # warnings


def play_random_games(game: Game) -> RandomGames:
    actions, runner = game.rulebook.state.actions, _Runner(game)
    last_turn = (MAX_ROUNDS + game.rulebook.planned_rounds) * game.players
    seen = np.zeros(PASS + 1, dtype=bool)
    seen[: len(actions)] = [not _is_awaited(action, game.rulebook.file) for action in actions]
    for strategy in range(len(game.rulebook.file.strategies)):
        left = _STRATEGY_MOVES
        while left > 0:
            left -= 1 + runner.run(_follow, strategy, left, seen)[1]
    ends, moves, enough = Counter[int](), 0, _VARIANT_MOVES if game.edits else _USUAL_MOVES
    for number in range(_MOST_GAMES):
        if moves >= (enough if all(seen[: len(actions)]) else _MOST_MOVES):
            break
        effort = 1 if moves < enough else 1 + game.rulebook.most_moves // _LISTED_IN_A_MOVE
        end, made = runner.run(_play, number, last_turn, _MOST_MOVES // effort, seen, moves >= enough)
        ends[end] += 1
        moves += made * effort
    games = ends.total() - ends[_CUT_SHORT]
    unused = [action.name for action, is_seen in zip(actions, seen, strict=False) if games and not is_seen]
    stalled = ends[_STALLED] + ends[_STALLED_DRAW]
    return RandomGames(games, ends[_CAPPED], stalled, ends[_STALLED_DRAW], unused, runner.slow_rules())


class _Runner:
    """It runs kernels from the first position. Both forms give the same, so the clock may choose between them."""

    def __init__(self, game: Game) -> None:
        self._game, self._machine, self._moves = game, game.machine, 0
        self._state = None
        if self._is_slow():
            for name in game.rulebook.file.strategies:
                self._machine.compile_strategy(name)
            self._state = self._machine.compiled.copy()

    def run(self, function: Callable[..., tuple[int, int]], *arguments: Any) -> tuple[int, int]:
        """The function gives how the game ended, and after how many moves."""
        machine, state = self._machine, self._state
        if state is None:
            with machine.at(machine.opening) as s:
                return function(s, *arguments)
        state[POSITION : machine.image.position_end] = machine.opening
        end, moves = compiled(function)(state, *arguments)
        machine.check(state)
        self._moves += moves
        return end, moves

    def slow_rules(self) -> list[str]:
        return [] if self._state is None else slow_rules(self._game, loop_steps(self._game, self._state), self._moves)

    def _is_slow(self) -> bool:
        machine, deadline = self._machine, time.thread_time() + _TRIAL_MOVES * _PLAIN_SECONDS
        with suppress(LudographError), machine.at(machine.opening) as s:  # the real games report any fault
            for _ in range(_TRIAL_MOVES):
                if s[State.at("fault")] or time.thread_time() > deadline:
                    break
                if play.is_over(s):
                    s[POSITION : machine.image.position_end] = machine.opening
                else:
                    play.apply(s, play.sample(s))
        return time.thread_time() > deadline


def _is_awaited(action: Action, file: PlayFile) -> bool:
    """A question may well be rare, and `when = false` switches an action off."""
    table = file.actions.get(action.name)
    return str(table.when).lower() != "false" if table else not action.follow_up


@kernel
def _play(cells: Array, number: int, last_turn: int, most: int, seen: Any, looks_closely: bool) -> tuple[int, int]:
    """How the game ended, and after how many moves. To look closely is to note all actions that are on offer."""
    s = play.state_of(cells)
    s.dice_luck, s.choice_luck = scrambled(2 * number + 1), scrambled(2 * number + 2)
    for moves in range(most):
        if play.is_over(s) or s.fault:
            return _ENDED if s.ending != STALLED else _STALLED if s.winners else _STALLED_DRAW, moves
        if s.turns >= last_turn:
            return _CAPPED, moves
        for at in range(play.legal(s) if looks_closely and play.is_deciding(s) else 0):
            seen[play.listed(s, at) & PASS] = True
        move = play.sample(s)
        seen[move & PASS] |= play.is_deciding(s)
        play.apply(s, move)
    return _CUT_SHORT, most


@kernel
def _follow(cells: Array, strategy: int, most: int, seen: Any) -> tuple[int, int]:
    """Its moves show whether the strategy asks for what cannot be done, and reach rare actions."""
    s = play.state_of(cells)
    s.dice_luck, s.choice_luck = scrambled(2 * most + 1), scrambled(2 * most + 2)
    for moves in range(most):
        if play.is_over(s) or s.fault:
            return _ENDED, moves
        move = play.preferred(s, strategy) if play.is_deciding(s) else play.sample(s)
        seen[move & PASS] |= play.is_deciding(s)
        play.apply(s, move)
    return _CUT_SHORT, most
