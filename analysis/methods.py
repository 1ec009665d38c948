"""Which analysis answers a game: a lone pawn's chain, the play engine, or the knowledge kernels."""

from ludograph.analysis.chain import methods as chain
from ludograph.analysis.chain.simulation import WalkSimulator
from ludograph.analysis.knowledge.simulation import KnowledgeSimulator
from ludograph.analysis.play import methods as play
from ludograph.analysis.play.agents import read_agent
from ludograph.analysis.play.simulation import PlaySimulator
from ludograph.analysis.result import NotExact, Result
from ludograph.analysis.sampling.simulation import Simulator
from ludograph.analysis.settings import Settings
from ludograph.rules.game import Game
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.track.game import TrackGame, lone_pawn


def solve(game: Game, settings: Settings, *, insist: bool) -> Result:
    """The exact answer, or NotExact. With `insist`, a part of the answer is better than none."""
    if isinstance(game, KnowledgeGame):
        raise NotExact("a knowledge game has too many courses of play to follow them all")
    if alone := _alone(game, settings):
        return chain.solve(alone, settings, insist=insist)
    return play.solve(game, settings)


def simulator(game: Game, settings: Settings) -> Simulator:
    if isinstance(game, KnowledgeGame):
        game.check_playable()
        return KnowledgeSimulator(game, settings)
    if alone := _alone(game, settings):
        return WalkSimulator(alone, settings)
    return PlaySimulator(game, settings)


def hides(base: Game, other: Game) -> str:
    """The assumption of the exact method that would hide how the two differ, if any."""
    return chain.hides(base, other) if isinstance(base, TrackGame) and isinstance(other, TrackGame) else ""


def _alone(game: Game, settings: Settings) -> TrackGame | None:
    """Agents make no difference to pawns that never meet or choose, but a mistyped one is still an error."""
    for agent in game.agents if lone_pawn(game) else ():
        read_agent(agent)
    return None if settings.skill or settings.metrics or settings.closely else lone_pawn(game)
