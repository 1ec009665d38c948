"""The two ways to an answer for a track game."""

from collections.abc import Sequence
from fractions import Fraction

from ludograph.analysis.play import methods as joint
from ludograph.analysis.play.agents import read_agent
from ludograph.analysis.result import NotExact, Result
from ludograph.analysis.settings import Settings
from ludograph.analysis.simulation import Simulator
from ludograph.analysis.track import exact
from ludograph.rules.game import Game
from ludograph.rules.track.game import TrackGame


def solve(game: TrackGame, settings: Settings, *, insist: bool) -> Result:
    if not _alone(game, settings):
        return joint.solve(game, settings, insist=insist)
    result = exact.solve(game, after=settings.after, fractions=settings.fractions)
    if not insist and "win.1" in result.metrics and result.metrics["win.1"].value is None:
        raise NotExact("the game is too long for exact lengths and seat odds with several players")
    return result


def simulator(game: TrackGame, settings: Settings) -> Simulator:
    if not _alone(game, settings):
        return joint.simulator(game, settings)
    # Importing numba takes most of a second, which exact questions must not pay.
    from ludograph.analysis.track.simulation import WalkSimulator

    return WalkSimulator(game, settings)


def hides(base: TrackGame, other: Game) -> str:
    """The assumption of the exact method that would hide how the two differ, if any."""
    if not isinstance(other, TrackGame):
        return ""
    if not (base.solitary and other.solitary):  # the joint game is solved with its real decks
        dealt = any(source.pile for game in (base, other) if game.solitary for source in game.moves.sources)
        return "puts cards back" * dealt
    piles = [{s.deck: s.pile for s in game.moves.sources if s.deck is not None} for game in (base, other)]
    differing = ((piles[0][deck], piles[1][deck]) for deck in piles[0].keys() & piles[1].keys())
    hidden = any(a != b and (not (a and b) or _shares(a) == _shares(b)) for a, b in differing)
    return "puts cards back" * hidden


def _alone(game: TrackGame, settings: Settings) -> bool:
    """Agents make no difference to pawns that never meet or choose, but a mistyped one is still an error."""
    for agent in game.agents:
        read_agent(agent)
    return game.solitary and not (settings.skill or settings.metrics)


def _shares(pile: Sequence[int]) -> list[Fraction]:
    return [Fraction(count, sum(pile)) for count in pile]
