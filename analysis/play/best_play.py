"""Best play for one player, a team or two rivals, between proven bounds."""

from typing import NamedTuple

import numpy as np

from ludograph.analysis.play import best_kernel
from ludograph.analysis.play.agent_kernel import SOON, TIE
from ludograph.analysis.play.agents import GREEDY, plays_for_score, read_agent
from ludograph.analysis.play.keys import Keys
from ludograph.analysis.play.spaces import Space, explore
from ludograph.analysis.result import NotExact
from ludograph.boards.support.arrays import Numbers
from ludograph.boards.support.memo import Remembered
from ludograph.rules.game import Game
from ludograph.rules.jit.compiling import compiled

_GAP = TIE / 4
_STILL = 1e-15  # the change of a sweep that only rounds
_MOST_SWEEPS = 100_000


class Solution(NamedTuple):
    keys: Keys
    values: Numbers  # for each position: its value to the first seat, and the turns until the end
    scale: tuple[float, float] = (0, 1)  # what the values 0 and 1 stand for
    space: Space | None = None
    note: str = ""


def no_solution() -> Solution:
    empty = np.zeros((1, 1), dtype=np.int64)
    return Solution(Keys(empty, empty, np.zeros(1, dtype=np.uint32)), np.zeros((1, 2)))


@Remembered
def best_play(game: Game, gigabytes: float) -> Solution:
    greedy = any(read_agent(agent, game.rulebook).kind == GREEDY for agent in game.agents)
    return _solve(game, explore(game, gigabytes, greedy=greedy))


def _solve(game: Game, space: Space) -> Solution:
    ends, together, for_score = space.ends, game.players == 1 or game.cooperative, plays_for_score(game.rulebook)
    scores = ends.figures[:, 0]
    scale = (float(scores.min()) - 1, float(scores.max())) if for_score and len(scores) else (0.0, 1.0)
    values = np.zeros((space.size, 2))
    values[:, 1] = 1
    if for_score:
        payoffs = (scores - scale[0]) / (scale[1] - scale[0])
    else:
        payoffs = np.asarray(ends.winners > 0 if together else np.array([0.5, 1, 0, 0.5])[ends.winners], dtype=float)
    values[ends.positions] = payoffs[:, None]
    rival = -1 if together else 2
    error = _bound(space, values, rival) * (scale[1] - scale[0])
    values[:, 0], values[:, 1] = values.mean(axis=1), 0
    for _ in range(_MOST_SWEEPS):
        if compiled(best_kernel.tag_best)(space.options, values, rival, together) < SOON / 100:
            break
    winning = "chance of winning" if together else "chance of winning, with a draw as half a win,"
    aim = "expected score" if for_score else winning
    note = f"Best play is solved for {space.size:,} positions; the {aim} is known to {max(error, TIE):.0e}."
    if game.rulebook.scored and not for_score:
        note += " optimal plays for the win alone, by any margin, so its scores mean little."
    return Solution(space.keys, values, scale, space, note)


def _bound(space: Space, bounds: Numbers, rival: int) -> float:
    """Close in on the values from both sides. The two stay apart only where play can go on for ever."""
    tighten = compiled(best_kernel.tighten)
    for _ in range(_MOST_SWEEPS):
        gap, change, _ = tighten(space.options, bounds, rival)
        if gap < _GAP:
            return float(gap)
        if change < _STILL:
            break
    else:
        raise NotExact("its values settle too slowly")
    if rival < 0:  # playing for ever loses, so the low bound is right: prove it by one just above that does not rise
        bounds[:, 1] = np.minimum(bounds[:, 1], bounds[:, 0] + _GAP)
        for _ in range(_MOST_SWEEPS):
            gap, _, rise = tighten(space.options, bounds, rival)
            if rise < _STILL:
                return float(gap)
    elif set(space.options.chances.tolist()) <= {0, 1}:  # without dice, a player who cannot force a win has a draw
        bounds[:] = np.clip(0.5, bounds[:, :1], bounds[:, 1:])
        return 0
    raise NotExact("best play can keep the game going for ever, and luck has a part in it")
