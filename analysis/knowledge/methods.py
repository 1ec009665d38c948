"""The way to an answer for a knowledge game."""

from ludograph.analysis.result import NotExact, Result
from ludograph.analysis.settings import Settings
from ludograph.analysis.simulation import Simulator
from ludograph.rules.game import Game
from ludograph.rules.knowledge.game import KnowledgeGame


def solve(game: KnowledgeGame, settings: Settings, *, insist: bool) -> Result:
    raise NotExact("a knowledge game has too many courses of play to follow them all")


def simulator(game: KnowledgeGame, settings: Settings) -> Simulator:
    game.check_playable()  # before numba, which is slow to import
    from ludograph.analysis.knowledge.simulation import KnowledgeSimulator

    return KnowledgeSimulator(game, settings)


def hides(base: KnowledgeGame, other: Game) -> str:
    """There is no exact method to hide anything."""
    return ""
