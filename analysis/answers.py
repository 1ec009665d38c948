"""`analyze` and `simulate`, and the choice between the two ways to an answer."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Unpack

from ludograph.analysis.exact import solve
from ludograph.analysis.result import Metrics, Result
from ludograph.analysis.settings import Options, Settings
from ludograph.boards import limits
from ludograph.boards.errors import LudographError, unknown
from ludograph.rules.game import Game, GameLike, load

METHODS = ("auto", "exact", "simulation")


def analyze(
    game: GameLike,
    *,
    players: int | None = None,
    after: int | None = None,
    fractions: bool = False,
    method: str = "auto",
    **options: Unpack[Options],
) -> Result:
    """The exact answer. If the game is too large for that, it says so and simulates, as `simulate` does.

    `after` asks where a pawn is after that many turns, and `fractions` for exact fractions as well as floats.
    """
    settings = Settings(**options)
    return answer([load(game).with_players(players)], method, settings, after=after, fractions=fractions)[0][0]


def simulate(
    game: GameLike,
    *,
    players: int | None = None,
    after: int | None = None,
    **options: Unpack[Options],
) -> Result:
    """The answer by play, with 95% intervals. The same seed gives the same result for any number of workers.

    It plays `games` games, or until the mean length is known to ± `precision`, whichever comes first.
    `progress(played, expected)` is called as it goes, and Ctrl-C returns what is done.
    """
    settings = Settings(**options)
    return answer([load(game).with_players(players)], "simulation", settings, after=after)[0][0]


def answer(
    games: Sequence[Game], method: str, settings: Settings, *, after: int | None = None, fractions: bool = False
) -> list[tuple[Result, Metrics]]:
    """Each game's result, and its change from the first game, all by one method."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    if fractions and method == "simulation":
        raise LudographError("a simulation gives no exact fractions; leave out --fractions or --method.")
    limits.check_range("after", after, 0, limits.AFTER_TURNS)
    after = None if after is None else int(after)
    hidden = any(_exact_method_hides(games[0], other) for other in games[1:])
    why = "Simulated, because the exact method puts cards back, which would hide this change." if hidden else ""

    if method == "exact" or fractions or (method == "auto" and not hidden):
        results = [solve(game, after=after, fractions=fractions) for game in games]
        if hidden:
            warning = "The exact method puts cards back, which hides this change; use --method simulation."
            results[0] = replace(results[0], warnings=(*results[0].warnings, warning))
        if method == "exact" or fractions or not any(map(_lacks_seat_odds, results)):
            base = results[0].metrics
            return [(r, {name: e.minus(base[name]) for name, e in r.metrics.items() if name in base}) for r in results]
        why = "Simulated, because the game is too long for exact lengths and seat odds with several players."

    # Importing numba takes most of a second, which exact questions must not pay.
    from ludograph.analysis.simulation import play

    notes = (why,) if why and method == "auto" else ()
    return [(replace(r, assumptions=(*notes, *r.assumptions)), change) for r, change in play(games, settings, after)]


def _lacks_seat_odds(result: Result) -> bool:
    return "win.1" in result.metrics and result.metrics["win.1"].value is None


def _exact_method_hides(base: Game, other: Game) -> bool:
    """Whether the two differ in whether a deck is put back, or in its size alone."""
    piles = [{s.deck: s.pile for s in game.moves.sources if s.deck is not None} for game in (base, other)]
    return any(
        piles[0][deck] != piles[1][deck]
        and (not (piles[0][deck] and piles[1][deck]) or _shares(piles[0][deck]) == _shares(piles[1][deck]))
        for deck in piles[0].keys() & piles[1].keys()
    )


def _shares(pile: Sequence[int]) -> list[Fraction]:
    return [Fraction(count, sum(pile)) for count in pile]
