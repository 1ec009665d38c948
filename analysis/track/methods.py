"""The two ways to an answer for a track game."""

from collections.abc import Sequence
from fractions import Fraction

from ludograph.analysis.result import NotExact, Result
from ludograph.analysis.settings import Settings
from ludograph.analysis.simulation import Simulator
from ludograph.analysis.track import exact
from ludograph.rules.game import Game
from ludograph.rules.track.game import TrackGame


def solve(game: TrackGame, settings: Settings, *, insist: bool) -> Result:
    result = exact.solve(game, after=settings.after, fractions=settings.fractions)
    if not insist and "win.1" in result.metrics and result.metrics["win.1"].value is None:
        raise NotExact("the game is too long for exact lengths and seat odds with several players")
    return result


def simulator(game: TrackGame, settings: Settings) -> Simulator:
    # Importing numba takes most of a second, which exact questions must not pay.
    from ludograph.analysis.track.simulation import WalkSimulator

    return WalkSimulator(game, settings)


def hides(base: TrackGame, other: Game) -> str:
    """The assumption of the exact method that would hide how the two differ, if any."""
    if not isinstance(other, TrackGame):
        return ""
    piles = [{s.deck: s.pile for s in game.moves.sources if s.deck is not None} for game in (base, other)]
    differing = ((piles[0][deck], piles[1][deck]) for deck in piles[0].keys() & piles[1].keys())
    hidden = any(a != b and (not (a and b) or _shares(a) == _shares(b)) for a, b in differing)
    return "puts cards back" * hidden


def _shares(pile: Sequence[int]) -> list[Fraction]:
    return [Fraction(count, sum(pile)) for count in pile]
