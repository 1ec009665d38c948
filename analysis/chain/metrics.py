"""The metrics and remarks that exact analysis and simulation derive in the same way."""

import math
from typing import NamedTuple

import numpy as np

from ludograph.analysis.result import Estimate, Metrics, around
from ludograph.boards.board import Node, name_squares
from ludograph.boards.support.arrays import Ints, Numbers
from ludograph.rules.track.flows import totals
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.lint import lint
from ludograph.rules.track.moves import MoveTable


class Slides(NamedTuple):
    """Which entries of the move table take a slide."""

    metrics: list[str]
    entries: Ints
    taken: Ints  # for each of those entries, its slide's place among the metrics

    def uses(self, of_entries: Numbers) -> Numbers:
        return totals(self.taken, of_entries[self.entries], len(self.metrics))


def slides_of(game: TrackGame) -> Slides:
    table, index = game.moves, game.board.index
    width = len(table.squares)
    slides = {index[e.source] * width + index[e.target]: e for e in game.board.edges_of_kind("slide")}
    keys = sorted(slides)
    ends = table.square[table.destination]
    sliding = np.flatnonzero(table.landed != ends)
    taken = np.searchsorted(np.array(keys, dtype=np.int64), table.landed[sliding] * width + ends[sliding])
    return Slides([f"slides.{slides[key].source}.{slides[key].target}" for key in keys], sliding, taken)


def revenues(game: TrackGame, shares: Numbers) -> dict[str, float]:
    """What each group earns from one throw of one opponent."""
    return {name: float(shares[group.squares] @ group.revenues) for name, group in game.groups.items()}


def payback(game: TrackGame, name: str, revenue: Estimate) -> Metrics:
    """The metrics of one group, all of which follow from its revenue."""
    assert game.file.groups is not None
    cost = game.groups[name].cost

    def throws_to_break_even(earning: float) -> float | None:
        # A quotient that is whole but for rounding must not be rounded up.
        return 0 if cost <= 0 else math.ceil(cost / earning * (1 - 1e-9)) if earning > 0 else None

    value, longest, shortest = revenue.mapped(throws_to_break_even)
    found = {"revenue": revenue, "cost": around(cost), "break_even": Estimate(value, shortest, longest)}
    for throws in game.file.groups.net_after:
        found[f"net.{throws}"] = revenue.mapped(lambda earning, throws=throws: throws * earning - cost)
    return {f"groups.{name}.{key}": estimate for key, estimate in found.items()}


def traps(table: MoveTable) -> list[Node]:
    """The squares where a pawn can come to rest and from which it cannot finish."""
    return table.squares_of(table.reachable & table.rests & ~table.can_finish) if table.goal.any() else []


def board_warnings(game: TrackGame) -> list[str]:
    warnings = []
    if trapping := traps(game.moves):
        never = not game.moves.can_finish[game.moves.start]
        warnings.append(
            f"The game {'never ends' if never else 'may never end'}: a pawn can come to rest on "
            f"{name_squares(trapping)}, and cannot finish from there."
            + ("" if never else " Lengths, visits and slide counts describe the games that end.")
        )
    return warnings + lint(game)
