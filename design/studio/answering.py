"""The figures of a base and its variant: at once if that is quick, and otherwise ever sharper."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ludograph.analysis import methods
from ludograph.analysis.answers import Answer, answer, with_gap
from ludograph.analysis.result import Metrics, Result
from ludograph.analysis.running import jobs
from ludograph.analysis.settings import Settings
from ludograph.boards.support.memo import Remembered
from ludograph.design.answers.comparison import Comparison, Variant
from ludograph.design.studio.worker import Check
from ludograph.design.variants.trials import Norm
from ludograph.rules.game import Game
from ludograph.rules.track.game import lone_pawn

FIRST_GAMES = 64
_MOST_GAMES = 2**20
_QUICK_NODES = 500
_QUICK_GIGABYTES = 0.02  # the positions that fit in this are solved in about a second
_QUICK_SECONDS, _LAST_SECONDS = 0.1, 5.0

Parcel = list[tuple[dict[str, Any], Metrics]]  # each game's result, without the game, and its change from the first


def is_quick(game: Game) -> bool:
    alone = lone_pawn(game)
    return alone is not None and len(alone.moves.names) <= _QUICK_NODES


def at_once(base: Game, variant: Game) -> Comparison | None:
    """The exact comparison, if one pawn's chain gives it with no wait."""
    if not (is_quick(base) and is_quick(variant)) or methods.hides(base, variant):
        return None
    if not ((before := _solved(base)) and (after := _solved(variant))):
        return None
    return _compared(before, after, Answer(after).minus(Answer(before)))


def sharpening(recipes: Sequence[jobs.Recipe], asked: Settings, check: Check) -> Iterator[Parcel]:
    """A worker's job: the exact answer or else simulations of ever more games, until one takes several seconds."""
    games = [recipe() for recipe in recipes]
    settings, method = first_settings(games, asked, check), "auto"
    while True:
        began = time.monotonic()
        found = answer(games, method, settings)
        seconds = time.monotonic() - began
        yield [(jobs.without_game(result), change) for result, change in found]
        played = found[0][0].games
        if not played or played >= _MOST_GAMES or (seconds > _LAST_SECONDS and method != "auto"):
            return
        more = min(_MOST_GAMES, played * (16 if seconds < _QUICK_SECONDS else 4))
        settings, method = replace(asked, games=more, progress=check), "simulation"


def first_settings(games: Sequence[Game], asked: Settings, check: Check) -> Settings:
    """With so little memory that the exact method soon answers or gives up. Best play needs all that it can get."""
    settings = replace(asked, games=FIRST_GAMES, progress=check)
    return settings if any("optimal" in game.agents for game in games) else replace(settings, memory=_QUICK_GIGABYTES)


def unpacked(base: Game, variant: Game, parcel: Parcel) -> Comparison:
    (before, _), (after, change) = parcel[0], parcel[-1]
    return _compared(jobs.with_game(base, before), jobs.with_game(variant, after), change)


def _solved(game: Game) -> Result | None:
    found = _figures(game)
    return jobs.with_game(game, found) if found else None


@Remembered
def _figures(game: Game) -> dict[str, Any] | None:
    found = jobs.solved(game, Settings(), insist=False)
    return jobs.without_game(with_gap(found)) if isinstance(found, Result) else None


def _compared(before: Result, after: Result, change: Metrics) -> Comparison:
    """With no edits, it has no variant."""
    edits = after.game.edits[len(before.game.edits) :]
    variant = Variant("; ".join(edits), edits, after, change, Norm.of(before).flag(after))
    return Comparison(before, (variant,) if edits else ())
