"""The two ways to an answer for a map game."""

from ludograph.analysis.play.methods import simulator, solve
from ludograph.rules.game import Game

__all__ = ["hides", "simulator", "solve"]


def hides(base: Game, other: Game) -> str:
    """The exact method assumes nothing."""
    return ""
