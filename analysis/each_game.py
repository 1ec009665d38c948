"""A row for each simulated game. A game depends on the seed and its number alone, so it is played again, not kept."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ludograph.analysis.chain.simulation import WalkSimulator
from ludograph.analysis.knowledge.simulation import KnowledgeSimulator
from ludograph.analysis.play.game_columns import engine_columns
from ludograph.analysis.result import FORMAT, Result
from ludograph.analysis.rows import Row, Sheet
from ludograph.analysis.sampling.batches import in_order
from ludograph.analysis.sampling.outcomes import PlayColumns
from ludograph.analysis.sampling.simulation import Simulator
from ludograph.analysis.settings import Settings
from ludograph.rules.game import Game
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.track.game import as_track


@dataclass(frozen=True)
class PlayAgain:
    """What a result must remember to play its games again. It holds no function of the user's, so it can be pickled."""

    settings: Settings
    walked: bool  # `skill` or Python metrics send a lone pawn through the engine, whose luck is another

    @classmethod
    def like(cls, simulator: Simulator, settings: Settings) -> "PlayAgain":
        kept = Settings(max_rounds=settings.max_rounds, memory=settings.memory, workers=settings.workers)
        return cls(kept, isinstance(simulator, WalkSimulator))

    def __call__(self, result: Result) -> Sheet:
        """An interrupted run finished the games with the lowest numbers, so their count says which they are."""
        seed, games = result.seed or 0, result.games or 0
        constant = {"seed": seed, "format": FORMAT}

        def rows() -> Iterator[Row]:
            # The player is made again, so that the sheets of many variants do not each hold one.
            for batch in in_order(self._player(result.game), seed, games, self.settings.workers):
                for cells in zip(*(column.tolist() for column in batch.values()), strict=True):
                    yield dict(zip(batch, cells, strict=True), **constant)

        columns = self._player(result.game)(seed, range(0), np.zeros(1, dtype=bool))
        return Sheet(["seed", *columns, "format"], rows(), games)

    def _player(self, game: Game) -> PlayColumns:
        if isinstance(game, KnowledgeGame):
            return KnowledgeSimulator(game, self.settings).columns
        if self.walked:
            return WalkSimulator(as_track(game), self.settings).columns
        return engine_columns(game, self.settings)
