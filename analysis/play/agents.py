"""Who can play: the names of the agents, and a user's own functions."""

import re
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from ludograph.analysis.settings import takes
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, listing, shown, unknown
from ludograph.rules.engine.position import Move, Position, among
from ludograph.rules.engine.rulebook import Rulebook
from ludograph.rules.restrictions import restrictions
from ludograph.rules.schema import Agent, agent_name

RANDOM, GREEDY, SEARCH, OPTIMAL, PYTHON, STRATEGY = range(6)
_KINDS = {"random": RANDOM, "greedy": GREEDY, "mcts": SEARCH, "optimal": OPTIMAL}
_USUAL_ITERATIONS = 256


class AgentCode(NamedTuple):
    kind: int
    number: int = 0  # of a search's iterations, or of a strategy


def read_agent(agent: Agent, book: Rulebook | None = None) -> AgentCode:
    """With a game's rulebook, it also checks that the agent can play that game."""
    if callable(agent):
        if not (takes(agent, 1) or takes(agent, 2)):
            raise LudographError(f"the agent {agent_name(agent)} must take (position) or (position, random).")
        return AgentCode(PYTHON)
    agent, subjects = restrictions(agent)
    if subjects and not book:
        problem = f"nobody has a choice in this game, so nobody can go without {subjects[0]}"
        raise LudographError(f"{problem}; to take it out of the game, use --edit.")
    strategies = list(book.file.strategies) if book else []
    if agent in strategies:
        return AgentCode(STRATEGY, strategies.index(agent))
    name, colon, strength = agent.lower().partition(":")
    if name not in _KINDS or (colon and name != "mcts"):
        raise unknown("agent", agent, ["random", "greedy", "mcts:256", "optimal", *strategies])
    if colon and not (re.fullmatch("[0-9]{1,9}", strength) and 1 <= int(strength) <= limits.ITERATIONS):
        raise LudographError(
            f"cannot read {shown(agent)}; give mcts from 1 to {limits.ITERATIONS:,} iterations: mcts:256."
        )
    if name == "greedy" and book and not book.ranked:
        raise LudographError("greedy needs to know who is ahead; add standing or score under [rules].")
    if name == "optimal" and book and book.has_secrets:
        raise LudographError(f"optimal would have to peek at {listing(book.secrets, 4)}; use mcts:256, which does not.")
    if name == "optimal" and book and book.state.players > 2 and not book.state.cooperative:
        raise LudographError(f"there is no best play for {book.state.players} rivals, who could gang up; use mcts:256.")
    return AgentCode(_KINDS[name], int(strength or _USUAL_ITERATIONS) if name == "mcts" else 0)


def forbidden_to(agent: Agent) -> list[str]:
    """The subjects that it goes without."""
    return [] if callable(agent) else restrictions(agent)[1]


def choice_of(agent: Callable[..., Any], position: Position, random: Random) -> Move:
    """An agent takes the position as its seat sees it and, if it has a second parameter, a seeded random generator."""
    if position.game.rulebook.has_secrets:
        position = position.seen_by(position.seat, seed=random.getrandbits(62))
    move = agent(position) if takes(agent, 1) else agent(position, random)
    try:
        return among(position, move)
    except LudographError:
        problem = f"the agent {agent_name(agent)} gave {shown(move)}, which is no legal move"
        raise LudographError(f"{problem}; return one of position.moves.") from None


def plays_for_score(book: Rulebook) -> bool:
    """A lone player with a score always comes first, so the score itself is the aim."""
    return book.state.players == 1 and book.scored and not book.state.cooperative
