"""Scoring many single changes of a slide from one factorisation.

To add, redirect or delete a slide is to say where one square leads from now on. That moves one column of the chain's
matrix in each layer, so the Woodbury identity gives the new answer from the old factors. A mean is the reward that a
pawn expects to collect, and the same sum with a discount for each turn is a generating function, from which an FFT
reads the whole distribution of the length.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, cached_property
from typing import Any, cast

import numpy as np
from scipy import sparse
from scipy.linalg import get_lapack_funcs
from scipy.sparse.linalg import splu

from ludograph.analysis.chain.landings import arrivals, landings, leads_to
from ludograph.analysis.chain.long_run import long_run
from ludograph.analysis.metrics import QUANTILES
from ludograph.boards.support.arrays import Ints, Mask, Numbers
from ludograph.rules.game import Game
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.moves import MoveTable

Scores = dict[str, Numbers]

_NEARLY_SINGULAR = 1e-5  # an update that divides by less has lost too many digits, or makes the game endless
_DENSE = 160  # nodes, up to which a dense factorisation is the quicker
_BLOCK = 2_000_000  # numbers in the largest array
_USUAL_HORIZON, _LAST_HORIZON = 128, 8_192  # turns
_ALIASING = 1e-6  # by which the turns beyond the FFT's length are damped
_NEGLIGIBLE, _TIE = 1e-12, 1e-11


def is_one_chain(game: Game) -> bool:
    """Whether one pawn's chain describes the game, and a slide changes no more of it than where its square leads."""
    if not isinstance(game, TrackGame) or not game.walks_alone:
        return False
    outcomes = (outcome.order for source in game.moves.sources for outcome in source.outcomes)
    waits_anywhere = any(each.moves and each.lose_turns for each in (game.file.rules.again_penalty, *outcomes))
    layered = any("layer" in attributes for attributes in game.board.nodes.values())
    return not (
        game.unfolded.stranding
        or waits_anywhere
        or layered
        or game.unfolded.layers.stopping
        or game.file.rules.chain_slides
    )


def score(
    game: TrackGame, metrics: Sequence[str], squares: Ints, ends: Ints, progress: Callable[[int], None] | None = None
) -> Scores | None:
    """The metrics if each of these squares, alone, led to its end. Both are places in the board's order.

    It is None if a metric has no such update. NaN marks a change that needs a full analysis, since it may well make
    the game endless. Changes of the same square should stand together.
    """
    chain = _Chain(game, np.flatnonzero(np.bincount(squares)))
    if not chain.is_sound or not all(map(chain.offers, metrics)):
        return None
    found = {metric: np.full(len(squares), np.nan) for metric in metrics}
    most_changes = _BLOCK // (chain.layers**2 if all(map(chain.is_a_sum, metrics)) else _USUAL_HORIZON)
    most_squares = max(1, _BLOCK // (chain.size * chain.layers))
    runs = np.flatnonzero(np.diff(squares, prepend=-1))
    cuts = sorted({*runs[::most_squares].tolist(), *range(0, len(squares), max(1, most_changes))})
    for first, last in zip(cuts, [*cuts[1:], len(squares)], strict=True):
        with np.errstate(all="ignore"), _thread_pools().limit(limits=1):
            for metric, values in _Block(chain, squares[first:last], ends[first:last]).scores(metrics).items():
                found[metric][first:last] = values
        if progress:
            progress(last)
    return found


@cache
def _thread_pools() -> Any:
    """BLAS's threads gain nothing on these solves, and on a busy machine they made them five times as slow."""
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


def _sure_to_reach(table: MoveTable, ends: Mask) -> Mask:
    onward = ends.copy()
    onward[table.origin[table.destination > table.origin]] = True
    if onward.all():  # steps to ever later nodes can stop only at an end, which spares most boards the searches
        return onward
    return ~table.flow.reachable(~table.flow.reachable(ends, backwards=True), backwards=True)


class _Chain:
    """The steps among the nodes that are sure to lead to an end: the goal or, on a loop, the busiest node.

    The last row stands for the end, and for every node left out. It collects nothing.
    """

    def __init__(self, game: TrackGame, squares: Ints) -> None:
        self.game, self.table, self.is_race = game, game.moves, bool(game.moves.goal.any())
        table = self.table
        start = table.start if self.is_race else int(long_run(table).per_throw.argmax())
        over = table.goal if self.is_race else np.arange(len(table.goal)) == start
        safe = _sure_to_reach(table, over)
        self.is_sound = bool(safe[table.start] and safe[start])
        self._members = safe & ~table.goal
        self.size = int(self._members.sum()) + 1
        row = np.where(self._members, self._members.cumsum() - 1, self.size - 1)
        into = np.where(over, self.size - 1, row)
        self.start, self.turns = int(row[start]), self.rewards(table.rests)

        inside = self._members[table.origin]
        self._rows, self._columns = row[table.origin[inside]], into[table.destination[inside]]
        self._steps = table.chance[inside]
        self._made = landings(game, squares)
        self._made_row = np.where(self._members, row, -1)[self._made.origin]
        arriving = arrivals(game)
        self.layers, self.leads_to = len(arriving), leads_to(game)
        self.arrival: Ints = into[arriving].T  # for each square and layer
        self.is_safe: Mask = np.asarray(safe[arriving].all(axis=0))

    def rewards(self, by_node: Numbers) -> Numbers:
        return np.append(by_node[self._members], 0.0)

    def landing_on(self, squares: Ints) -> Numbers:
        """The chance of a step from each row that lands on each of these squares, in each layer."""
        made, place = self._made, np.full(len(self.leads_to), -1)
        place[squares] = np.arange(len(squares))
        kept = (place[made.square] >= 0) & (self._made_row >= 0)
        cells = ((place[made.square] * self.layers + made.layer) * self.size + self._made_row)[kept]
        return np.bincount(cells, made.chance[kept], len(squares) * self.layers * self.size).reshape(-1, self.size).T

    def solver(self, discounts: Numbers) -> Callable[[Numbers], Numbers]:
        """Of I - Q, with each row's steps discounted."""
        rows, columns, steps = self._rows, self._columns, self._steps * discounts[self._rows]
        if self.size <= _DENSE:
            dense = np.eye(self.size, dtype=steps.dtype, order="F")
            np.subtract.at(dense, (rows, columns), steps)
            factorise, solve = cast(Any, get_lapack_funcs(("getrf", "getrs"), (dense,)))
            lower_upper, pivots, _ = factorise(dense, overwrite_a=True)
            return lambda rewards: np.asarray(solve(lower_upper, pivots, rewards)[0])
        matrix = sparse.eye_array(self.size) - sparse.csc_array((steps, (rows, columns)), shape=(self.size,) * 2)
        factors: Any = splu(matrix.tocsc(), diag_pivot_thresh=0)  # no pivoting is needed: the diagonal dominates
        return cast(Callable[[Numbers], Numbers], factors.solve)

    def offers(self, metric: str) -> bool:
        if not self.is_race:
            return self.share(metric) is not None
        family, _, name = metric.partition(".")
        if family == "win":
            return self.game.players > 1 and (name == "gap" or name.isdigit())
        return metric in ("length.mean", "length.sd", "turns.mean", "minutes.mean") or (
            family == "length" and name in QUANTILES
        )

    def is_a_sum(self, metric: str) -> bool:
        """Whether it needs no distribution."""
        return not self.is_race or (self.game.players == 1 and metric.endswith((".mean", ".sd")))

    def share(self, metric: str) -> tuple[Numbers, Numbers] | None:
        """On a loop, the rewards whose ratio is this metric."""
        table, (family, _, name) = self.table, metric.partition(".")
        by_square = np.array([family != "groups" and str(square) == name for square in table.squares], dtype=float)
        if family == "groups" and (group := self.game.groups.get(name.removesuffix(".revenue"))):
            by_square[group.squares] = group.revenues
        elif family not in ("long_run", "turn_end") or not by_square.any():
            return None
        counted = table.rests if family == "turn_end" else table.throws
        return self.rewards(by_square[table.square] * counted), self.rewards(counted)


class _Block:
    """Some changes. Each swaps the row `old` for the row `new`, for the landings in the columns `column`."""

    def __init__(self, chain: _Chain, squares: Ints, ends: Ints) -> None:
        self.chain, self._squares, self._ends = chain, squares, ends
        feet = np.bincount(squares) > 0
        self.landing = chain.landing_on(np.flatnonzero(feet))
        self.column = ((feet.cumsum() - 1) * chain.layers)[squares, None] + np.arange(chain.layers)
        self.old, self.new = chain.arrival[chain.leads_to][squares], chain.arrival[ends]

    def scores(self, metrics: Sequence[str]) -> Scores:
        chain, update = self.chain, _Update(self, 1.0)
        plain = (chain.leads_to >= 0) & chain.is_safe[chain.leads_to]
        sound = plain[self._squares] & chain.is_safe[self._ends] & update.is_sound
        if not chain.is_race:
            shares = {metric: rewards for metric in metrics if (rewards := chain.share(metric))}
            found = {metric: update.expected(part) / update.expected(whole) for metric, (part, whole) in shares.items()}
        else:
            mean = update.expected(chain.turns)
            found = {"length.mean": mean, "turns.mean": mean}
            if "length.sd" in metrics:
                found["length.sd"] = np.sqrt(np.maximum(update.expected_square() - mean**2, 0))
            if wanted := [metric for metric in metrics if not chain.is_a_sum(metric)]:
                found |= self._from_distributions(wanted, np.flatnonzero(sound), mean)
            if "minutes.mean" in metrics:
                found["minutes.mean"] = found["turns.mean"] * float(chain.game.file.rules.seconds_per_turn or 0) / 60
        return {metric: np.where(sound, found[metric], np.nan) for metric in metrics}

    def _from_distributions(self, metrics: list[str], left: Ints, means: Numbers) -> Scores:
        """The horizon doubles for the changes whose games are not over by then."""
        players = self.chain.game.players
        metrics = [metric.replace("minutes", "turns") for metric in metrics]
        found = {metric: np.full(len(self._squares), np.nan) for metric in metrics}
        unheeded = min(1 - QUANTILES.get(metric.partition(".")[2], 1) or _NEGLIGIBLE for metric in metrics)
        usual = np.median(means[left]) if len(left) else 1
        horizon = 2 ** math.ceil(math.log2(max(usual * max(1.5, -0.7 * math.log(unheeded) / players), 16)))
        while len(left) and horizon <= _LAST_HORIZON:
            for part in np.array_split(left, 1 + len(left) * horizon // (2 * _BLOCK)):
                racing = _Block(self.chain, self._squares[part], self._ends[part])._survival(horizon)
                over = racing[-1] ** players <= unheeded
                for metric in metrics:
                    found[metric][part[over]] = _of_seats(metric, racing[:, over], players)
            left, horizon = left[np.isnan(found[metrics[0]][left])], 2 * horizon
        return found

    def _survival(self, horizon: int) -> Numbers:
        """The chance that a pawn is still racing after 0, 1, 2, ... turns, in a column for each change."""
        radius = _ALIASING ** (0.5 / horizon)
        circle = radius * np.exp(-1j * np.pi * np.arange(horizon + 1) / horizon)
        sums = np.array([_Update(self, discount).expected(self.chain.turns) for discount in circle])
        return np.asarray(np.fft.irfft(sums, axis=0)[:horizon] / radius ** np.arange(horizon)[:, None])


class _Update:
    """With N the old inverse, U the landings and V = new - old, the new inverse is N + NU (I - V'NU)^-1 V'N."""

    def __init__(self, block: _Block, discount: complex) -> None:
        self._block, self._chain = block, block.chain
        self._discounts = np.where(block.chain.turns > 0, discount, 1)
        self._solve = block.chain.solver(self._discounts)
        self._landings = self._solve(block.landing * self._discounts[:, None])  # NU
        self._capacitance = np.eye(block.chain.layers) - self._across(self._landings)

    @cached_property
    def is_sound(self) -> Mask:
        matrices = self._capacitance
        return np.asarray(
            abs(matrices[:, 0, 0] if self._chain.layers == 1 else np.linalg.det(matrices)) > _NEARLY_SINGULAR
        )

    def expected(self, rewards: Numbers) -> Numbers:
        """What a pawn collects from the start, after each change."""
        before = self._solve(rewards.astype(self._discounts.dtype))
        return np.asarray(before[self._chain.start] + self._at_start(self._landings, self._gains(before)))

    def expected_square(self) -> Numbers:
        """Of the length. It is the expected reward 2t - 1 a turn, where t, the turns left, has changed as well."""
        turns = self._chain.turns
        left = self._solve(turns)
        gains = self._gains(left)
        old_part, new_part = self._solve(turns * (2 * left - 1)), self._solve(2 * turns[:, None] * self._landings)
        more = self._gains(old_part, (self._across(new_part) * gains[:, None, :]).sum(axis=2))
        before = old_part[self._chain.start] + self._at_start(new_part, gains)
        return np.asarray(before + self._at_start(self._landings, more))

    def _across(self, columns: Numbers) -> Numbers:
        """V' times each change's own columns."""
        block, flat = self._block, columns.ravel(order="F")
        offsets = block.column[:, None, :] * len(columns)
        return np.asarray(flat[offsets + block.new[:, :, None]] - flat[offsets + block.old[:, :, None]])

    def _gains(self, values: Numbers, extra: Numbers | float = 0) -> Numbers:
        """What each landing gains by the change, counting that the pawn may land there again."""
        once = values[self._block.new] - values[self._block.old] + extra
        if self._chain.layers == 1:
            return np.asarray(once / self._capacitance[:, 0])
        regular = np.where(self.is_sound[:, None, None], self._capacitance, np.nan)
        return np.linalg.solve(regular, once[:, :, None])[:, :, 0]

    def _at_start(self, columns: Numbers, gains: Numbers) -> Numbers:
        return np.asarray(np.einsum("cl,cl->c", columns[self._chain.start][self._block.column], gains))


def _of_seats(metric: str, racing: Numbers, players: int) -> Numbers:
    """A metric of pawns that never meet, from the survival of one."""
    family, _, name = metric.partition(".")
    lasting = racing**players
    if name in QUANTILES:
        return np.asarray((lasting > 1 - QUANTILES[name] + _TIE).sum(axis=0))
    mean = lasting.sum(axis=0)
    if family == "length":
        return np.asarray(mean if name == "mean" else np.sqrt((2 * np.arange(len(lasting)) + 1) @ lasting - mean**2))
    after, before = racing[1:], racing[:-1]
    wins = np.array(
        [((before - after) * after**at * before ** (players - 1 - at)).sum(axis=0) for at in range(players)]
    )
    if family == "turns":
        return np.asarray(players * (mean - 1) + np.arange(1, players + 1) @ wins)
    return np.asarray(np.ptp(wins, axis=0) if name == "gap" else wins[int(name) - 1])
