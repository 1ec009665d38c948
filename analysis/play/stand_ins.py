"""Which agent stands in for the players when games are played out: the strongest that is quick enough."""

import threading

import numpy as np

from ludograph.analysis.play.deciding import Deciders
from ludograph.analysis.play.game_kernel import NO_MOVE
from ludograph.analysis.play.matches import MAX_ROUNDS
from ludograph.analysis.play.position_kernel import ENDED, LEAD, SCORE, SHARE, TURNS
from ludograph.boards.support.arrays import Numbers
from ludograph.boards.support.memo import Remembered
from ludograph.rules.engine.position import Position

HORIZON = 10  # rounds, after which a game that does not end is judged
_TRIAL_GAMES, _RANKING_GAMES = 8, 32
_LONGEST_TRIAL = 0.25  # seconds


def stand_in(deciders: Deciders, position: Position, seed: int, each_game: float) -> tuple[str, int] | None:
    """The agent, and the rounds after which to stop, if a game may take so many seconds. Random is never too slow.

    None if games do not end, and nothing says who is ahead.
    """

    def played(agent: str, rounds: int) -> Numbers | None:
        patience = None if agent == "random" else min(_LONGEST_TRIAL, _TRIAL_GAMES * each_game)
        figures = _trial(deciders, agent, position, seed, _TRIAL_GAMES, rounds, patience)
        return figures if len(figures) == _TRIAL_GAMES else None

    for agent in _by_strength(deciders):
        if (figures := played(agent, MAX_ROUNDS)) is not None and figures[:, ENDED].mean() >= 0.5:
            return agent, MAX_ROUNDS
    if not position.game.rulebook.ranked:
        return None
    return next(agent for agent in _by_strength(deciders) if played(agent, HORIZON) is not None), HORIZON


@Remembered
def _by_strength(deciders: Deciders) -> list[str]:
    """A file's strategies may be of any strength, so they are tried: against random rivals, if there are rivals."""
    book = deciders.game.rulebook
    if not (book.faces or book.state.zones or book.lexicon.dice or book.has_secrets):
        return ["mcts:64", "mcts:16", "random"]  # without luck, the others would play much the same game every time
    agents = [*book.file.strategies, *(["greedy"] if book.ranked else []), "random"]

    def strength(agent: str) -> list[float]:
        start = deciders.game.start()
        figures = _trial(deciders, agent, start, 0, _RANKING_GAMES, MAX_ROUNDS, _LONGEST_TRIAL, is_alone=True)
        share, lead, score, turns = figures[:, [SHARE, LEAD, SCORE, TURNS]].sum(axis=0) / max(len(figures), 1)
        return [bool(len(figures)), share, lead, score, -turns]

    return sorted(agents, key=strength, reverse=True) if book.file.strategies else agents


def _trial(
    deciders: Deciders,
    agent: str,
    position: Position,
    seed: int,
    games: int,
    rounds: int,
    seconds: float | None,
    *,
    is_alone: bool = False,
) -> Numbers:
    """The figures of the games that were played in the time."""
    decider, is_late = deciders.of(agent), np.zeros(1, dtype=bool)
    decider.play_out(position, NO_MOVE, seed, range(0), rounds)  # it compiles before the clock starts
    timer = threading.Timer(seconds or threading.TIMEOUT_MAX, is_late.fill, [True])
    timer.start()
    try:
        return decider.play_out(position, NO_MOVE, seed, range(games), rounds, is_late, is_alone=is_alone)
    finally:
        timer.cancel()
