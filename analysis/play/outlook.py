"""What each move at a position is worth to the seat that must choose: solved if the game is small, or else played out.

A chance of winning depends on how all play from then on. So the games are played by the strongest agent that can play
enough of them in the time, and the answer names that agent.
"""

import math
import time
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ludograph.analysis.play.agent_kernel import SOON, TIE
from ludograph.analysis.play.agents import plays_for_score
from ludograph.analysis.play.deciding import Deciders
from ludograph.analysis.play.matches import MAX_ROUNDS
from ludograph.analysis.play.position_kernel import ENDED, FIGURES, LEAD, SCORE, SHARE, TURNS
from ludograph.analysis.play.stand_ins import HORIZON, stand_in
from ludograph.analysis.result import Estimate, around
from ludograph.analysis.sampling.intervals import average, proportion
from ludograph.boards.support.arrays import Numbers
from ludograph.boards.support.errors import LudographError
from ludograph.rules.engine.position import Position, legal_codes
from ludograph.rules.game import Game

_SOLVER_GIGABYTES, _SOLVED_DIGITS = 0.02, 9
_RARE = 0.05  # a team that wins less often is judged by its standing
_ENOUGH_GAMES, _MOST_GAMES = 100, 20_000  # after each move: for an agent to be worth its time, and to stop early
_STEPS = 8  # in which the time is spent
_OVERTIME = 15  # times as long, at most, for each move to get enough games


class Measure(StrEnum):
    CHANCE = "chance"  # of winning; a draw or a tie is split among those who share it
    SCORE = "score"  # of a lone player, at the end
    TURNS = "turns"  # until the win, where that is sure; fewer are better
    LEAD = "lead"  # in standing, over the best rival if there is one
    NONE = "none"


_COLUMNS = {Measure.CHANCE: SHARE, Measure.SCORE: SCORE, Measure.TURNS: TURNS, Measure.LEAD: LEAD}


class Outlook(NamedTuple):
    measure: Measure
    values: dict[int, Estimate]  # by the code of a move, the best first
    agent: str  # that played all seats; optimal's values are exact
    rounds: int = 0  # after which a game was cut short
    games: int = 0
    ended: int = 0  # of those games
    shared: int = 0  # of those that ended: the draws, and the ties that the seat was in
    won: float = 0  # the sum of the seat's shares

    @property
    def contenders(self) -> list[int]:
        """The moves that may be the best, for all that the figures show."""
        best = next(iter(self.values.values()), Estimate())
        return [
            move
            for move, each in self.values.items()
            if abs((each.value or 0) - (best.value or 0)) <= math.hypot(each.error, best.error) + SOON
        ]


def outlooks(deciders: Deciders, position: Position, seed: int, seconds: float) -> Iterator[Outlook]:
    """Each is sharper than the one before. The seconds count from when all code is compiled.

    Where there are many moves, a few games of each would only show which was lucky, so it goes on for longer.
    """
    if solved := _solved(deciders, position):
        yield solved
        return
    moves = legal_codes(position)
    if not (way := stand_in(deciders, position, seed, seconds / (_ENOUGH_GAMES * len(moves)))):
        yield Outlook(Measure.NONE, {}, "random", MAX_ROUNDS)
        return
    agent, rounds = way
    sums, contenders, games = _Sums(position.game, moves), moves, 2
    # The first few games say nothing, and would only make the answer flicker.
    earliest, deadline, latest = (time.monotonic() + seconds * each for each in (1 / _STEPS / 2, 1, _OVERTIME))
    while True:
        started = time.monotonic()
        for move in contenders:
            numbers = range(sums.games[move], sums.games[move] + games)
            sums.add(move, deciders.of(agent).play_out(position, move, seed, numbers, rounds, deciders.stop))
        if deciders.stop[0]:
            return
        outlook, now, most = sums.outlook(agent, rounds), time.monotonic(), max(sums.games.values())
        left = (deadline if most >= _ENOUGH_GAMES else latest) - now
        is_last = left <= 0 or most >= _MOST_GAMES
        if is_last or now >= earliest:
            yield outlook
        if is_last:
            return
        each_game = (now - started) / (games * len(contenders)) or 1e-9
        # A move that is plainly worse gets no more games, though it comes back if the best falls to it.
        close = outlook.contenders
        contenders = close if most >= _ENOUGH_GAMES and len(close) > 1 else moves
        fitting = int(min(seconds / _STEPS, left) / (each_game * len(contenders)))
        games = max(1, min(fitting, 8 * most, _MOST_GAMES - most))


def _is_together(game: Game) -> bool:
    return game.players == 1 or game.cooperative


def _solved(deciders: Deciders, position: Position) -> Outlook | None:
    try:
        optimal = deciders.of("optimal", memory=_SOLVER_GIGABYTES)
    except LudographError:  # it is too large, or has secrets or too many rivals
        return None
    if not (optimal.solution.space and len(optimal.solution.space.ends.positions)):
        return None
    found = optimal.solved_values(position)
    ranked = sorted(found, key=lambda move: (-round(found[move][0], _SOLVED_DIGITS), found[move][1]))
    measure = Measure.SCORE if plays_for_score(position.game.rulebook) else Measure.CHANCE
    if measure == Measure.CHANCE and _is_together(position.game) and found[ranked[-1]][0] > 1 - TIE:
        measure = Measure.TURNS
    values = {move: wait if measure == Measure.TURNS else value for move, (value, wait) in found.items()}
    return Outlook(measure, {move: around(round(values[move], _SOLVED_DIGITS)) for move in ranked}, "optimal")


class _Sums:
    """Of the figures of the games after each move."""

    def __init__(self, game: Game, moves: list[int]) -> None:
        self._game, self._shared = game, 0
        self.games = dict.fromkeys(moves, 0)
        self._totals, self._squares = ({move: np.zeros(FIGURES) for move in moves} for _ in range(2))

    def add(self, move: int, figures: Numbers) -> None:
        self.games[move] += len(figures)
        self._totals[move] += figures.sum(axis=0)
        self._squares[move] += (figures**2).sum(axis=0)
        self._shared += int((figures[:, ENDED] * (figures[:, SHARE] % 1 > 0)).sum())

    def outlook(self, agent: str, rounds: int) -> Outlook:
        games, totals = sum(self.games.values()), np.sum([*self._totals.values()], axis=0)
        measure = self._measure(rounds, games, totals[SHARE])
        column = _COLUMNS[measure]

        def rank(move: int) -> tuple[float, float]:
            """Between equals, a win should come soon and a loss late."""
            means = self._totals[move] / self.games[move]
            value = means[column] if measure == Measure.TURNS else -means[column]
            return value, means[TURNS] if means[SHARE] > 0.5 else -means[TURNS]

        def estimate(move: int) -> Estimate:
            total, count = float(self._totals[move][column]), self.games[move]
            return proportion(total, count) if column == SHARE else average(total, self._squares[move][column], count)

        values = {move: estimate(move) for move in sorted(self.games, key=rank)}
        return Outlook(measure, values, agent, rounds, games, int(totals[ENDED]), self._shared, totals[SHARE])

    def _measure(self, rounds: int, games: int, wins: float) -> Measure:
        """The chance of winning, unless it cannot tell the moves apart."""
        book, is_together = self._game.rulebook, _is_together(self._game)
        if rounds == HORIZON:
            return Measure.LEAD
        if plays_for_score(book):
            return Measure.SCORE
        if is_together and wins == games:
            return Measure.TURNS
        return Measure.LEAD if is_together and wins < _RARE * games and book.ranked else Measure.CHANCE
