"""`analyze` and `simulate`, and the choice between the two ways to an answer."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol, Unpack, cast

from ludograph.analysis.result import Metrics, NotExact, Result
from ludograph.analysis.settings import Options, Settings
from ludograph.analysis.simulation import Simulator, play
from ludograph.boards.errors import LudographError, unknown
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, for_kind, load

METHODS = ("auto", "exact", "simulation")


class Methods(Protocol):
    """What `analysis/KIND/methods.py` has for each kind of game."""

    def solve(self, game: Any, settings: Settings, *, insist: bool) -> Result:
        """The exact answer, or NotExact. With `insist`, a part of the answer is better than none."""

    def simulator(self, game: Any, settings: Settings) -> Simulator: ...

    def hides(self, base: Any, other: Game) -> str:
        """The assumption of the exact method that would hide how the two differ, if any."""


def analyze(game: GameLike, *, fractions: bool = False, method: str = "auto", **options: Unpack[Options]) -> Result:
    """The exact answer. If the game is too large for that, it says so and simulates, as `simulate` does.

    `after` asks where a pawn is after that many turns, and `fractions` for exact fractions as well as floats.
    """
    settings = Settings(fractions=fractions, **options)
    return answer([settings.seat(load(game))], method, settings)[0][0]


def simulate(game: GameLike, **options: Unpack[Options]) -> Result:
    """The answer by play, with 95% intervals. The same seed gives the same result for any number of workers.

    It plays `games` games, or until the mean length is known to ± `precision`, whichever comes first.
    `progress(played, expected)` is called as it goes, and Ctrl-C returns what is done.
    """
    return analyze(game, method="simulation", **options)


def answer(games: Sequence[Game], method: str, settings: Settings) -> list[tuple[Result, Metrics]]:
    """Each game's result, and its change from the first game, all by one method."""
    if method not in METHODS:
        raise unknown("method", method, METHODS)
    if settings.fractions and method == "simulation":
        raise LudographError("a simulation gives no exact fractions; leave out --fractions or --method.")
    notes = []
    if method != "simulation":
        insist = method == "exact" or settings.fractions
        try:
            return _exactly(games, settings, insist=insist)
        except NotExact as reason:
            if insist:
                raise LudographError(f"there is no exact answer, because {reason}; use --method simulation.") from None
            notes.append(f"Simulated, because {reason}.")
    played = play([_methods(game).simulator(game, settings) for game in games], settings)
    return [(replace(result, assumptions=(*notes, *result.assumptions)), change) for result, change in played]


def _exactly(games: Sequence[Game], settings: Settings, *, insist: bool) -> list[tuple[Result, Metrics]]:
    hiding = next(filter(None, (_methods(games[0]).hides(games[0], other) for other in games[1:])), "")
    if hiding and not insist:
        raise NotExact(f"the exact method {hiding}, which would hide this change")
    results = [_methods(game).solve(game, settings, insist=insist) for game in games]
    if hiding:
        warning = f"The exact method {hiding}, which hides this change; use --method simulation."
        results[0] = replace(results[0], warnings=(*results[0].warnings, warning))
    base = results[0].metrics
    return [(r, {name: e.minus(base[name]) for name, e in r.metrics.items() if name in base}) for r in results]


def _methods(game: Game) -> Methods:
    return cast(Methods, for_kind("analysis.{}.methods", game.kind))
