"""The answer by play, for one game or for several on the same random numbers."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ludograph.analysis import metrics
from ludograph.analysis.batches import Run, added
from ludograph.analysis.result import Metrics, Result
from ludograph.analysis.samples import Sample
from ludograph.analysis.settings import Settings
from ludograph.analysis.settling import COUNTED, TOLERANCE, Settling, settling
from ludograph.analysis.walking import Walker
from ludograph.rules.game import Game

_DEFAULT_GAMES = 1_000_000
_DEFAULT_STEPS = 200_000_000  # for each set of rules; long games get fewer than the default number
_MOST_GAMES_FOR_PRECISION = 1_000_000_000


def play(games: Sequence[Game], settings: Settings, after: int | None = None) -> list[tuple[Result, Metrics]]:
    """Each game's result, and its change from the first game."""
    loops = [None if game.moves.goal.any() else settling(game.moves) for game in games]
    walkers = [
        Walker(game, COUNTED * loop.uncounted, uncounted=loop.uncounted)
        if loop
        else Walker(game, settings.max_rounds, to_the_end=True)
        for game, loop in zip(games, loops, strict=True)
    ]
    run = Run([walker.play for walker in walkers], int(settings.seed), settings.workers)

    def samples() -> list[Sample]:
        return [Sample(game, run.tallies(at), walkers[at].slides) for at, game in enumerate(games)]

    most = int(settings.games or (_MOST_GAMES_FOR_PRECISION if settings.precision else _DEFAULT_GAMES))

    def more_needed() -> int:
        found = samples()
        # An interval of no width may only mean that something rare has not happened yet.
        if settings.precision and (error := _headline_error(found)):
            excess = min(error / settings.precision, 1e6)
            return 0 if excess <= 1 else math.ceil(run.games * (1.1 * excess**2 - 1))
        if settings.games and not settings.precision:
            return most
        steps = max(sample.total["steps"][0] for sample in found)
        return int(min(_DEFAULT_GAMES, run.games * (_DEFAULT_STEPS / steps))) - run.games

    run.play(most, more_needed, settings.progress or (lambda *_: None))
    found = samples()
    warnings = [f"Interrupted: these figures come from the {run.games:,} games that were finished."] * run.interrupted
    if settings.precision and (error := _headline_error(found)) > settings.precision:
        warnings.append(f"The precision of {settings.precision:g} was not reached; it is {error:.2g}.")
    results = (_result(sample, loop, settings, after, warnings) for sample, loop in zip(found, loops, strict=True))
    return [(result, sample.minus(found[0])) for result, sample in zip(results, found, strict=True)]


def _headline_error(samples: Sequence[Sample]) -> float:
    """The widest interval of a mean length or, on a loop, of a share of throws; in a comparison, of its change."""
    compared = [sample.minus(samples[0]) for sample in samples[1:]] or [samples[0].metrics]
    headlines = (
        each
        for found in compared
        for name, each in found.items()
        if name == "length.mean" or name.startswith("long_run.")
    )
    return max((each.error for each in headlines if each.value is not None), default=0)


def _result(
    sample: Sample, loop: Settling | None, settings: Settings, after: int | None, run_warnings: list[str]
) -> Result:
    game = sample.game
    warnings = [*metrics.board_warnings(game), *run_warnings]
    assumptions = ["Pawns never meet, and seats move in order."] * (game.players > 1)
    if loop:
        skipped = f"{loop.uncounted:,} to {2 * loop.uncounted:,}"
        assumptions.append(f"Each game counts {COUNTED * loop.uncounted:,} rounds, after {skipped} that it does not.")
        if loop.bias > TOLERANCE:
            warnings.append(
                f"A pawn is slow to forget its start on this board, so up to {loop.bias:.2%} of throws may be counted "
                "on the wrong squares, beyond the intervals. Exact analysis has no such bias."
            )
    elif capped := int(sample.total["capped"][0]):
        warnings.append(
            f"{capped:,} of {sample.games:,} games reached the cap of {settings.max_rounds:,} rounds. "
            "Lengths describe the games that ended; --max-rounds raises the cap."
        )
    return replace(
        sample.result(),
        seed=int(settings.seed),
        after=after,
        position={} if after is None else _position(game, after, sample.games, settings),
        traps=tuple(map(str, metrics.traps(game.moves))),
        assumptions=tuple(assumptions),
        warnings=tuple(warnings),
    )


def _position(game: Game, after: int, games: int, settings: Settings) -> dict[str, float]:
    """Where one pawn, playing alone, is after this many turns."""
    table = game.moves
    if not after:
        return table.named(table.by_square(table.flow.ones(table.at_start)))
    run = Run([Walker(game.with_players(1), after).play], int(settings.seed), settings.workers)
    run.play(games, lambda: games, lambda *_: None)
    return table.named(added(run.tallies(0))["ends"] / run.games)
