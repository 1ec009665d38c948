"""The exact answer for a track game whose pawns never meet."""

import math
from dataclasses import replace
from functools import partial

import numpy as np

from ludograph.analysis.chain import metrics
from ludograph.analysis.chain.chains import position_after
from ludograph.analysis.chain.exact_fractions import exact_fractions
from ludograph.analysis.chain.long_run import long_run
from ludograph.analysis.chain.race import Race
from ludograph.analysis.chain.seats import Seats
from ludograph.analysis.chain.survival import clouds, most_turns, survival
from ludograph.analysis.metrics import LENGTHS, minutes, quantiles
from ludograph.analysis.result import Estimate, Metrics, Result, around, chance
from ludograph.boards.support.arrays import Numbers
from ludograph.rules.track.game import TrackGame

_CERTIFIED = 1e-7
_NEVER = {name: chance(0) for name in ("stalled", "capped", "draw")}


def solve(game: TrackGame, *, after: int | None = None, fractions: bool = False) -> Result:
    table = game.moves
    in_fractions = exact_fractions(game, after) if fractions else {}
    result = _race(game) if table.goal.any() else _loop(game)
    assumptions = [
        f"Each card of the deck {source.deck} is put back after it is drawn; a simulation plays the real deck."
        for source in table.sources
        if source.pile
    ]
    if game.players > 1:
        assumptions.append("Pawns never meet, and seats move in order.")
    if fractions and game.players > 1:
        assumptions.append("Fractions describe one player alone.")
    return replace(
        result,
        after=after,
        position={} if after is None else table.named(position_after(table, after)),
        traps=tuple(map(str, metrics.traps(table))),
        fractions=in_fractions,
        assumptions=tuple(assumptions),
        warnings=(*metrics.board_warnings(game), *result.warnings),
    )


def _race(game: TrackGame) -> Result:
    race, players = Race(game.moves), game.players
    finishes, endless = (min(max(float(number), 0.0), 1.0) for number in (race.finishes, race.endless))
    anyone = -math.expm1(players * math.log1p(-finishes)) if finishes < 1 else 1.0
    endless_error = players * race.endless_error
    found: Metrics = dict.fromkeys([*LENGTHS, "turns.mean"], Estimate())
    found |= minutes(game, Estimate())
    found |= {
        f"win.{seat + 1}": Estimate() if players > 1 and anyone else chance(anyone, endless_error)
        for seat in range(players)
    }
    found |= {"win.any": chance(anyone, endless_error), "endless": chance(endless**players, endless_error), **_NEVER}
    result = Result(game=game, method="exact", metrics=found)
    if not game.moves.can_finish[game.moves.start]:
        return result

    found["length.min"] = around(game.moves.shortest_game)
    if not race.relative_error < 0.5:
        remedy = "--fractions gives the mean of a small board exactly"
        return replace(
            result, warnings=(f"The goal is too hard to reach for floating point to give lengths; {remedy}.",)
        )
    warnings = []
    if race.relative_error > _CERTIFIED:
        warnings.append(f"Floating point makes the mean certain only to 1 part in {1 / race.relative_error:,.0f}.")

    if players == 1:
        found |= _moments(race.mean, race.variance, race.relative_error * race.mean)
        found["turns.mean"] = found["length.mean"]
        found |= minutes(game, found["turns.mean"])
        result = _with_usage(game, result, race, race.departures, race.departures_error)
    pawn = survival(race)
    if pawn is None:
        left_out = (
            "The length distribution, its mode and its quantiles are" if players == 1 else "Lengths and seat odds are"
        )
        warnings.append(
            f"{left_out} left out: the budget allows {most_turns(race):,} turns on this board, and the tail is not "
            f"geometric by then. One pawn alone takes {race.mean:,.1f} turns on average; simulate for the rest."
        )
        return replace(result, warnings=tuple(warnings))

    seats = Seats(pawn, finishes, endless, players)
    found = {**result.metrics, "length.mode": around(seats.mode)}
    if players > 1:
        chance_error = players * (pawn.error + race.relative_error) + endless_error
        error = players * (pawn.error / pawn.hazard + race.relative_error * race.mean) + endless_error * race.mean
        found |= _moments(seats.mean, seats.variance, error)
        found["turns.mean"] = around(seats.mean_turns, players * (error + chance_error))
        found |= {f"win.{seat + 1}": chance(win, chance_error) for seat, win in enumerate(seats.wins)}
    found |= quantiles(game, found["turns.mean"], seats.quantile, partial(seats.quantile, in_turns=True))
    result = replace(result, metrics=found, lengths=seats.lengths(), warnings=tuple(warnings))
    if players > 1 and not endless:  # the race follows only pawns that finish, but a trapped one moves too
        departures = _departures_of_all(race, seats)
        result = _with_usage(
            game, result, race, departures, players * race.departures_error + found["turns.mean"].error
        )
    return result


def _moments(mean: float, variance: float, error: float) -> Metrics:
    deviation = math.sqrt(max(variance, 0))
    return {"length.mean": around(mean, error), "length.sd": around(deviation, 2 * error * (1 + deviation / mean), 0)}


def _departures_of_all(race: Race, seats: Seats) -> Numbers:
    """The steps of all pawns in one game: each round's cloud, times the seats that get to move in that round."""
    turn_starts = race.flow.zeros()
    each_turn = (cloud for rows, _ in clouds(race) for cloud in rows)
    for movers, cloud in zip([*seats.movers, seats.tail_movers], each_turn, strict=False):
        turn_starts += movers * cloud
    return race.turns.departures(turn_starts)


def _with_usage(game: TrackGame, result: Result, race: Race, departures: Numbers, error: float) -> Result:
    table = race.table
    departures = np.maximum(departures, 0)
    slides = _slide_metrics(game, departures[table.origin] * race.chances, error)
    return replace(
        result, metrics={**result.metrics, **slides}, visits=table.named(table.by_square(departures * table.rests))
    )


def _slide_metrics(game: TrackGame, of_entries: Numbers, error: float) -> Metrics:
    slides = metrics.slides_of(game)
    uses = zip(slides.metrics, slides.uses(of_entries).tolist(), strict=True)
    return {name: around(count, error, 0) for name, count in uses}


def _loop(game: TrackGame) -> Result:
    table = game.moves
    run = long_run(table)
    found: Metrics = {"endless": chance(1), **_NEVER}
    for name, revenue in metrics.revenues(game, run.throws).items():
        error = run.error * sum(map(abs, game.groups[name].revenues))
        found |= metrics.payback(game, name, around(revenue, error))
    throws, turns = table.named(run.throws), table.named(run.turns)
    found |= {f"long_run.{square}": chance(share, run.error) for square, share in throws.items()}
    found |= {f"turn_end.{square}": chance(share, run.error) for square, share in turns.items()}
    found |= _slide_metrics(game, run.per_throw[table.origin] * table.chance, run.error)
    warnings = () if run.error < 1e-4 else ("Parts of this board are so seldom left that the shares are uncertain.",)
    return Result(game=game, method="exact", metrics=found, long_run=throws, turn_end=turns, warnings=warnings)
