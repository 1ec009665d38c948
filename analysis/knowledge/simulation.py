"""Simulating a knowledge game."""

import math
from dataclasses import replace

import numpy as np

from ludograph.analysis.knowledge import play_kernel as kernel
from ludograph.analysis.knowledge.kernel_basics import NOBODY
from ludograph.analysis.knowledge.playing import MAX_ROUNDS, Dealer
from ludograph.analysis.result import Result
from ludograph.analysis.sampling.batches import Tally, added
from ludograph.analysis.sampling.outcomes import (
    Columns,
    Outcomes,
    OutcomeSample,
    agent_columns,
    columns_of,
    mean,
    tally_of,
)
from ludograph.analysis.sampling.samples import Sample
from ludograph.analysis.sampling.simulation import Pace, Simulator
from ludograph.analysis.settings import Settings
from ludograph.boards.support.arrays import Ints, Mask
from ludograph.boards.support.errors import listing
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.knowledge.strategies import HIGHER_ORDER

_GAMES_AT_ONCE = 4096
_BYTES_A_DEAL = 300
# A turn takes about one step, of some ten microseconds, on a full model of this size or with this many cards and seats.
_DEALS_IN_A_STEP = 3_000
_CARDS_BY_SEATS_IN_A_STEP = 126


class KnowledgeSimulator(Simulator):
    pace = Pace(first_round=256, games=100_000, steps=800_000)

    def __init__(self, game: KnowledgeGame, settings: Settings) -> None:
        self._game, self._settings, self._max_rounds = game, settings, settings.max_rounds or MAX_ROUNDS
        self._dealer = Dealer(game, self._max_rounds)
        self.tables = _BYTES_A_DEAL * game.setup.deal_count if self._dealer.full_model else 0
        searching = (len(game.setup.cards) * game.players / _CARDS_BY_SEATS_IN_A_STEP) ** 3
        self._steps_in_a_turn = math.ceil(
            game.setup.deal_count / _DEALS_IN_A_STEP if self._dealer.full_model else searching
        )

    def play(self, seed: int, games: range, stop: Mask) -> Tally:
        parts = (games[at : at + _GAMES_AT_ONCE] for at in range(0, len(games), _GAMES_AT_ONCE))
        return added(self._tally(seed, part, stop) for part in parts if part.start == games.start or not stop[0])

    def columns(self, seed: int, games: range, stop: Mask) -> Columns:
        """What happened in each of these games."""
        outcomes, found = self._played(seed, games, stop)
        counts = {"wrong_accusations": found[kernel.WRONG], "unanswered": found[kernel.UNANSWERED]}
        return columns_of(self._game, outcomes) | agent_columns(self._game, outcomes.numbers) | counts

    def _played(self, seed: int, games: range, stop: Mask) -> tuple[Outcomes, Ints]:
        """Also all that the kernel noted, with a column for each game."""
        numbers = np.arange(games.start, games.stop)
        found = self._dealer.play(self._dealer.deal(seed, numbers), stop).T
        turns, winner, capped = found[kernel.TURNS], found[kernel.WINNER], found[kernel.CAPPED] > 0
        winners = winner[:, None] == np.arange(self._game.players)
        return Outcomes(numbers, found[kernel.ROUNDS], turns, winners, (winner == NOBODY) & ~capped, capped), found

    def _tally(self, seed: int, games: range, stop: Mask) -> Tally:
        outcomes, found = self._played(seed, games, stop)
        turns = outcomes.turns
        return (
            tally_of(self._game, outcomes, int(turns.sum()) * self._steps_in_a_turn)
            | mean("wrong_accusations.mean", found[kernel.WRONG].sum(), len(games))
            | mean("unanswered.share", found[kernel.UNANSWERED].sum(), turns.sum())
        )

    def sample(self, groups: list[Tally]) -> Sample:
        return OutcomeSample(self._game, groups)

    def result(self, sample: Sample) -> Result:
        deals = f"{self._game.setup.deal_count:,} deals"
        if self._dealer.full_model:
            knowledge = f"Players reason on the full Kripke model of {deals}."
        elif self._game.fits_full_model:
            knowledge = f"Players have exact first-order knowledge of {deals}, which is all that their strategies use."
        else:
            ruled_out = listing([*HIGHER_ORDER, "the rule nowin"])
            knowledge = f"Players have exact first-order knowledge of {deals}. That rules out {ruled_out}."
        assumptions = (knowledge, "Players read nothing into which question another asks or which card another picks.")
        warnings = (*self._game.idle_rules, *self._idle_settings(), *sample.cap_warnings(self._max_rounds))
        return replace(sample.result(), assumptions=assumptions, warnings=warnings)

    def _idle_settings(self) -> list[str]:
        settings = self._settings
        reasons = {
            "--after is ignored: a knowledge game has no pawns.": settings.after is not None,
            "--skill is ignored: no agent searches. Compare strategies with --agents and --rotate.": settings.skill,
            "Your own metrics are ignored: a knowledge game has no last position to measure.": bool(settings.metrics),
            "--memory is ignored: a knowledge game is never solved.": settings.memory != Settings().memory,
        }
        return [reason for reason, applies in reasons.items() if applies]
