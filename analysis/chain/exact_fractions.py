"""One pawn's figures as exact fractions, for small boards."""

from fractions import Fraction

from ludograph.analysis.chain.chains import position_after
from ludograph.analysis.chain.long_run import long_run
from ludograph.analysis.chain.race import Race
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.moves import move_table

_MOST_BITS = 14_000  # Python refuses to print integers that are much longer


def exact_fractions(game: TrackGame, after: int | None) -> dict[str, Fraction]:
    limits.within(len(game.moves.names), limits.FRACTION_NODES, "nodes for fractions", "leave out --fractions")
    limits.within(after or 0, limits.FRACTION_TURNS, "turns for fractions", "leave out --fractions")
    table = move_table(game.unfolded, exact=True)
    found: dict[str, Fraction] = {}
    by_square = {} if after is None else {"position": position_after(table, after)}
    if table.goal.any():
        race = Race(table)
        if race.finishes:
            found |= {"length.mean": race.mean, "length.variance": race.variance}
            by_square["visits"] = table.by_square(race.departures * table.rests)
        found["endless"] = race.endless
    else:
        run = long_run(table)
        by_square |= {"long_run": run.throws, "turn_end": run.turns}
    for prefix, values in by_square.items():
        found |= {f"{prefix}.{square}": value for square, value in table.named(values).items()}
    # With a denominator, Fraction refuses a float that has crept in.
    fractions = {name: Fraction(value, 1) for name, value in found.items()}
    if any(max(abs(each.numerator), each.denominator).bit_length() > _MOST_BITS for each in fractions.values()):
        raise LudographError("the fractions have over 4,000 digits; use simpler weights, or leave out --fractions.")
    return fractions
