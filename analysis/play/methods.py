"""Exact answers for any game that the engine plays."""

from dataclasses import replace

from ludograph.analysis.play import exact, matches
from ludograph.analysis.play.agents import GREEDY, PYTHON, SEARCH, STRATEGY, read_agent
from ludograph.analysis.play.simulation import left_out
from ludograph.analysis.result import NotExact, Result
from ludograph.analysis.settings import Settings
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.engine.position import Move, Position
from ludograph.rules.engine.state import State
from ludograph.rules.game import Game
from ludograph.rules.lint import lint
from ludograph.rules.schema import agent_name


def solve(game: Game, settings: Settings) -> Result:
    book = game.rulebook
    for agent in game.agents:
        kind = read_agent(agent, book).kind
        if kind in (SEARCH, PYTHON, STRATEGY) or (kind == GREEDY and book.has_secrets):
            raise NotExact(f"the agent {agent_name(agent)} can only be watched as it plays")
    if book.routines.changes(State.field("out")) and game.players > (1 if game.cooperative else 2):
        raise NotExact("its rounds grow shorter as players go out")
    if settings.skill or settings.metrics:
        raise NotExact(f"{'skill is' if settings.skill else 'your own metrics are'} measured in play")
    if settings.fractions:
        raise NotExact("--fractions is for pawns that never meet or choose")
    result = exact.solve(game, settings)
    return replace(result, warnings=(*lint(game), *result.warnings, *left_out(settings)))


def move_values(position: Position, *, memory: float = limits.SOLVER_GIGABYTES) -> dict[Move, float]:
    """For each move, the mover's chance of winning if all play at their best from then on.

    A draw counts as half a win against a rival. A lone player with a score gets the expected score instead.
    Where dice or cards decide, the moves are their outcomes, and the values are for the player whose turn it is.
    """
    if not isinstance(position, Position):
        raise LudographError(f"{shown(position)} is no position; pass game.start(), or one that follows from it.")
    if position.over:
        raise LudographError("the game is over, so there is no move to value; its winners are in position.winners.")
    return matches.move_values(position, memory)
