"""The two ways to an answer for a map game."""

from dataclasses import replace

from ludograph.analysis.play import methods as play
from ludograph.analysis.result import Result
from ludograph.analysis.settings import Settings
from ludograph.analysis.simulation import Simulator
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.map.lint import lint


def solve(game: MapGame, settings: Settings, *, insist: bool) -> Result:
    result = play.solve(game, settings, insist=insist)
    return replace(result, warnings=(*lint(game), *result.warnings))


def simulator(game: MapGame, settings: Settings) -> Simulator:
    return play.simulator(game, settings, lint(game))


def hides(base: Game, other: Game) -> str:
    """The exact method assumes nothing."""
    return ""
