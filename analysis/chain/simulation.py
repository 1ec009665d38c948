"""Simulating a track game with the walk kernel."""

from dataclasses import replace

import numpy as np

from ludograph.analysis.chain import metrics
from ludograph.analysis.chain.samples import WalkSample
from ludograph.analysis.chain.settling import COUNTED, TOLERANCE, settling
from ludograph.analysis.chain.walk_kernel import ENDLESS
from ludograph.analysis.chain.walking import BatchWalker
from ludograph.analysis.result import Result
from ludograph.analysis.sampling.batches import Run, Tally, added
from ludograph.analysis.sampling.outcomes import Columns, Outcomes, columns_of
from ludograph.analysis.sampling.samples import Sample
from ludograph.analysis.sampling.simulation import Pace, Simulator
from ludograph.analysis.settings import Settings
from ludograph.boards.support.arrays import Array
from ludograph.rules.track.game import TrackGame

_MAX_ROUNDS = 100_000
_BYTES_A_MOVE, _TALLY_BYTES_A_SQUARE = 80, 3_000


class WalkSimulator(Simulator):
    pace = Pace(first_round=4096, games=1_000_000, steps=200_000_000)

    def __init__(self, game: TrackGame, settings: Settings) -> None:
        self._game, self._settings, self._max_rounds = game, settings, settings.max_rounds or _MAX_ROUNDS
        self._loop = loop = None if game.moves.goal.any() else settling(game.moves)
        self._walker = (
            BatchWalker(game, COUNTED * loop.uncounted, uncounted=loop.uncounted)
            if loop
            else BatchWalker(game, self._max_rounds, to_the_end=True)
        )
        self.tables = _BYTES_A_MOVE * len(game.moves.origin) + _TALLY_BYTES_A_SQUARE * len(game.moves.squares)

    def play(self, seed: int, games: range, stop: Array) -> Tally:
        return self._walker.play(seed, games, stop)

    def columns(self, seed: int, games: range, stop: Array) -> Columns:
        """What happened in each of these games. Whoever took the last turn won."""
        numbers, players = np.arange(games.start, games.stop), self._game.players
        turns = np.full(len(games), ENDLESS) if self._loop else self._walker.turns(seed, numbers, stop)
        ended = turns > 0
        winners = ended[:, None] & ((turns[:, None] - 1) % players == np.arange(players))
        outcomes = Outcomes(numbers, -(-turns // players), turns, winners, np.zeros_like(ended), ~ended)
        found = columns_of(self._game, outcomes)
        return found | {"outcome": np.where(turns == ENDLESS, "endless", found["outcome"])}

    def sample(self, groups: list[Tally]) -> Sample:
        return WalkSample(self._game, groups, self._walker.slides)

    def result(self, sample: Sample) -> Result:
        game, loop, after = self._game, self._loop, self._settings.after
        warnings = metrics.board_warnings(game)
        assumptions = ["Pawns never meet, and seats move in order."] if game.players > 1 else []
        if loop:
            skipped = f"{loop.uncounted:,} to {2 * loop.uncounted:,}"
            counted = f"{COUNTED * loop.uncounted:,}"
            assumptions.append(f"Each game counts {counted} rounds, after {skipped} that it does not.")
            if loop.bias > TOLERANCE:
                warnings.append(
                    f"A pawn is slow to forget its start on this board, so up to {loop.bias:.2%} of throws may be "
                    "counted on the wrong squares, beyond the intervals. Exact analysis has no such bias."
                )
        else:
            warnings += sample.cap_warnings(self._max_rounds)
        return replace(
            sample.result(),
            after=after,
            position={} if after is None else self._position(after, sample.games),
            traps=tuple(map(str, metrics.traps(game.moves))),
            assumptions=tuple(assumptions),
            warnings=tuple(warnings),
        )

    def _position(self, after: int, games: int) -> dict[str, float]:
        """Where one pawn, playing alone, is after this many turns."""
        table, settings = self._game.moves, self._settings
        if not after:
            return table.named(table.by_square(table.flow.ones(table.at_start)))
        alone = BatchWalker(self._game.seated(1, "random"), after)
        run = Run([lambda: {0: alone.play}], settings.seed, settings.workers, self.pace.first_round)
        run.play(games, lambda: games, lambda *_: None)
        return table.named(added(run.tallies(0))["ends"] / run.games)
