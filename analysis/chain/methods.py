"""The exact answer for a lone pawn, and what it would hide."""

from collections.abc import Sequence
from fractions import Fraction

from ludograph.analysis.chain import exact
from ludograph.analysis.result import NotExact, Result
from ludograph.analysis.settings import Settings
from ludograph.rules.track.game import TrackGame


def solve(game: TrackGame, settings: Settings, *, insist: bool) -> Result:
    result = exact.solve(game, after=settings.after, fractions=settings.fractions)
    if not insist and "win.1" in result.metrics and result.metrics["win.1"].value is None:
        raise NotExact("the game is too long for exact lengths and seat odds with several players")
    return result


def hides(base: TrackGame, other: TrackGame) -> str:
    """The assumption of the exact method that would hide how the two differ, if any."""
    if not (base.walks_alone and other.walks_alone):  # the joint game is solved with its real decks
        dealt = any(source.pile for game in (base, other) if game.walks_alone for source in game.moves.sources)
        return "puts cards back" if dealt else ""
    piles = [{s.deck: s.pile for s in game.moves.sources if s.deck is not None} for game in (base, other)]
    differing = ((piles[0][deck], piles[1][deck]) for deck in piles[0].keys() & piles[1].keys())
    hidden = any(a != b and (not (a and b) or _shares(a) == _shares(b)) for a, b in differing)
    return "puts cards back" if hidden else ""


def _shares(pile: Sequence[int]) -> list[Fraction]:
    return [Fraction(count, sum(pile)) for count in pile]
