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

_BYTES_A_NODE, _BYTES_A_MOVE = 1_500, 150  # of a lone pawn's chain
_BYTES_A_GAME, _BYTES_A_PART, _BYTES_A_RULE = 1_500_000, 5_000, 100_000  # of any other; a part is a node or an edge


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


def footprint(game: Game) -> int:
    """Roughly the bytes that a game takes once it has been played or solved."""
    if alone := lone_pawn(game):
        return _BYTES_A_NODE * len(alone.moves.names) + _BYTES_A_MOVE * len(alone.moves.origin)
    if isinstance(game, KnowledgeGame):
        return _BYTES_A_GAME
    parts = len(game.board.nodes) + len(game.board.edges)
    return _BYTES_A_GAME + _BYTES_A_PART * parts + _BYTES_A_RULE * len(game.rulebook.routines.rules)


def _alone(game: Game, settings: Settings) -> TrackGame | None:
    """Agents make no difference to pawns that never meet or choose, but a mistyped one is still an error."""
    for agent in game.agents if lone_pawn(game) else ():
        read_agent(agent)
    return None if settings.skill or settings.metrics or settings.closely else lone_pawn(game)
