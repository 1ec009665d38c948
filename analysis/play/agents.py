"""Who can play: the names of the agents, and a user's own functions."""

import re
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from ludograph.analysis.settings import takes
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.rules.play.positions import Move, Position, among
from ludograph.rules.play.states import State
from ludograph.rules.schema import Agent, agent_name

RANDOM, GREEDY, SEARCH, OPTIMAL, PYTHON = range(5)
_KINDS = {"random": RANDOM, "greedy": GREEDY, "mcts": SEARCH, "optimal": OPTIMAL}
_USUAL_ITERATIONS = 256


class Player(NamedTuple):
    kind: int
    iterations: int = 0


def read_agent(agent: Agent, start: State | None = None) -> Player:
    """With a game's opening, it also checks that the agent can play that game."""
    if callable(agent):
        if not (takes(agent, 1) or takes(agent, 2)):
            raise LudographError(f"the agent {agent_name(agent)} must take (position) or (position, random).")
        return Player(PYTHON)
    name, colon, strength = agent.lower().partition(":")
    if name not in _KINDS or (colon and name != "mcts"):
        raise unknown("agent", agent, ["random", "greedy", "mcts:256", "optimal"])
    if colon and not (re.fullmatch("[0-9]{1,9}", strength) and 1 <= int(strength) <= limits.ITERATIONS):
        raise LudographError(
            f"cannot read {shown(agent)}; give mcts from 1 to {limits.ITERATIONS:,} iterations: mcts:256."
        )
    if name == "greedy" and start and not start.ranked:
        raise LudographError("greedy needs to know who is ahead; add standing or score under [rules].")
    if name == "optimal" and start and start.players > 2 and not start.game.cooperative:
        raise LudographError(f"there is no best play for {start.players} rivals, who could gang up; use mcts:256.")
    return Player(_KINDS[name], int(strength or _USUAL_ITERATIONS) * (name == "mcts"))


def choice_of(agent: Callable[..., Any], position: Position, random: Random) -> Move:
    """An agent takes the position and, if it has a second parameter, a seeded random generator."""
    move = agent(position) if takes(agent, 1) else agent(position, random)
    try:
        return among(position, move)
    except LudographError:
        problem = f"the agent {agent_name(agent)} gave {shown(move)}, which is no legal move"
        raise LudographError(f"{problem}; return one of position.moves.") from None


def plays_for_score(start: State) -> bool:
    """A lone player with a score always comes first, so the score itself is the aim."""
    return start.players == 1 and start.scored and not start.game.cooperative
