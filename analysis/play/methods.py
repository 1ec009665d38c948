"""The two ways to an answer for any game that has the play interface. Both import numba, which is slow, on demand."""

from collections.abc import Sequence

from ludograph.analysis.play.agents import PYTHON, SEARCH, read_agent
from ludograph.analysis.result import NotExact, Result
from ludograph.analysis.settings import Settings
from ludograph.analysis.simulation import Simulator
from ludograph.boards import limits
from ludograph.boards.errors import LudographError, shown
from ludograph.rules.game import Game
from ludograph.rules.play.positions import Move, Position
from ludograph.rules.schema import agent_name


def solve(game: Game, settings: Settings, *, insist: bool) -> Result:
    for agent in game.agents:
        if read_agent(agent, game.opening()).kind in (SEARCH, PYTHON):
            raise NotExact(f"the agent {agent_name(agent)} can only be watched as it plays")
    if settings.skill or settings.metrics:
        raise NotExact(f"{'skill is' if settings.skill else 'your own metrics are'} measured in play")
    if settings.fractions or settings.after is not None:
        raise NotExact(f"--{'fractions' if settings.fractions else 'after'} is for pawns that never meet or choose")
    from ludograph.analysis.play import exact

    return exact.solve(game, settings)


def simulator(game: Game, settings: Settings, warnings: Sequence[str] = ()) -> Simulator:
    from ludograph.analysis.play.simulation import PlaySimulator

    return PlaySimulator(game, settings, warnings)


def move_values(position: Position, *, memory: float = limits.SOLVER_GIGABYTES) -> dict[Move, float]:
    """For each move, the mover's chance of winning if all play at their best from then on.

    A draw counts as half a win against a rival. A lone player with a score gets the expected score instead.
    """
    from ludograph.analysis.play import matches

    if not isinstance(position, Position):
        raise LudographError(f"{shown(position)} is no position; pass game.start(), or one that follows from it.")
    if position.over or position.by_chance:
        raise LudographError("no player has a move to choose here; play on to where one has, or start again.")
    return matches.move_values(position, memory)
