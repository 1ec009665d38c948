"""Best play for one player, a team or two rivals, between proven bounds."""

import math
from typing import NamedTuple

import numpy as np

from ludograph.analysis.play import best_kernel
from ludograph.analysis.play.agent_kernel import SOON, TIE
from ludograph.analysis.play.agents import plays_for_score
from ludograph.analysis.play.allowance import form_for
from ludograph.analysis.play.best_kernel import GAP, STILL
from ludograph.analysis.play.keys import Keys
from ludograph.analysis.play.space_kernel import Transitions
from ludograph.analysis.play.spaces import Space, drop_untaken, explore
from ludograph.analysis.result import NotExact
from ludograph.analysis.settings import Report, unheard
from ludograph.boards.support.arrays import Numbers
from ludograph.boards.support.memo import Remembered
from ludograph.rules.game import Game

_MOST_SWEEPS = 100_000


class Solution(NamedTuple):
    keys: Keys
    values: Numbers  # for each position: its value to the first seat, and the turns until the end
    scale: tuple[float, float] = (0, 1)  # what the values 0 and 1 stand for
    space: Space | None = None
    note: str = ""


def no_solution() -> Solution:
    empty = np.zeros((1, 1), dtype=np.int64)
    return Solution(Keys(empty, empty, np.zeros(1, dtype=np.uint32), empty[0, :0]), np.zeros((1, 2)))


@Remembered
def best_play(game: Game, gigabytes: float, report: Report = unheard) -> Solution:
    space = explore(game, gigabytes, report)
    solution = _solve(game, space, report)
    drop_untaken(space.options, game)
    return solution


def _solve(game: Game, space: Space, report: Report) -> Solution:
    ends, together, for_score = space.ends, game.players == 1 or game.cooperative, plays_for_score(game.rulebook)
    options, scores = space.options, ends.figures[:, 0]
    scale = (float(scores.min()) - 1, float(scores.max())) if for_score and len(scores) else (0.0, 1.0)
    if for_score:
        payoffs = (scores - scale[0]) / (scale[1] - scale[0])
    else:
        payoffs = np.asarray(ends.winners > 0 if together else np.array([0.5, 1, 0, 0.5])[ends.winners], dtype=float)
    sure, rival = np.zeros((space.size, 2)), -1 if together else 2
    sure[ends.positions, 0], sure[ends.positions, 1] = payoffs, 1 - payoffs
    _settle(space, sure, rival, report)
    if _gap(sure) >= GAP:
        _close_gap(options, sure, rival)
    error, values = _gap(sure) * (scale[1] - scale[0]), sure
    form_for(best_kernel.take_middles, len(sure))(sure.ravel())
    for _ in range(_MOST_SWEEPS):
        tag_best = form_for(best_kernel.tag_best, 3 * len(options.tags))
        if tag_best(options, values, rival, together) < SOON / 100:
            break
    winning = "chance of winning" if together else "chance of winning, with a draw as half a win,"
    aim = "expected score" if for_score else winning
    note = f"Best play is solved for {space.counted}; the {aim} is known to {max(error, TIE):.0e}."
    if game.rulebook.scored and not for_score:
        note += " optimal plays for the win alone, by any margin, so its scores mean little."
    return Solution(space.keys, values, scale, space, note)


def _gap(sure: Numbers) -> float:
    return form_for(best_kernel.widest_gap, len(sure))(sure.ravel())


def _settle(space: Space, sure: Numbers, rival: int, report: Report) -> None:
    """Close in on the values from both sides, one component after another."""
    left, sweeps = len(space.components) - 1, 0
    while left:
        settle = form_for(best_kernel.settle, 2 * len(space.options.tags))
        left, sweeps, gap = settle(space.options, space.components, sure.ravel(), rival, left, sweeps)
        if sweeps > _MOST_SWEEPS:
            raise NotExact("its values settle too slowly")
        first, stop = space.components[[max(left - 1, 0), left]].tolist()
        share = math.log(max(gap, GAP), GAP)  # of the digits that are wanted
        report("positions solved", space.size - stop + int(share * (stop - first)), space.size)


def _close_gap(options: Transitions, sure: Numbers, rival: int) -> None:
    """The two sides stay apart only where play can go on for ever."""
    if rival < 0:  # playing for ever loses, so the low bound is right: prove it by one just above that does not rise
        sure[:, 1] = np.maximum(sure[:, 1], 1 - sure[:, 0] - GAP)
        for _ in range(_MOST_SWEEPS):
            _, _, fall = form_for(best_kernel.sweep, len(options.tags))(options, 0, len(sure), sure.ravel(), rival)
            if fall < STILL:
                return
    elif set(options.chances.tolist()) <= {0, 1}:  # without dice, a player who cannot force a win has a draw
        sure[:, 0] = np.clip(0.5, sure[:, 0], 1 - sure[:, 1])
        sure[:, 1] = 1 - sure[:, 0]
        return
    raise NotExact("best play can keep the game going for ever, and luck has a part in it")
