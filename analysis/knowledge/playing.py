"""Dealing numbered games and handing them to the kernel."""

import threading
import zlib
from typing import NamedTuple

import numpy as np

from ludograph.analysis.knowledge import play_kernel as kernel
from ludograph.analysis.knowledge.clue_kernel import FEW, MOST_TURNS, new_clues
from ludograph.analysis.knowledge.kernel_basics import NOBODY, KernelRules
from ludograph.analysis.knowledge.model_kernel import new_worlds, start_of
from ludograph.analysis.sampling.outcomes import seating
from ludograph.boards.support.arrays import Array, Ints, Mask
from ludograph.boards.support.errors import LudographError
from ludograph.rules.jit.compiling import compiled
from ludograph.rules.jit.splitmix import GOLDEN, mixed
from ludograph.rules.knowledge.cardsets import Cards, members
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.knowledge.kripke import MOST_WORLDS
from ludograph.rules.knowledge.setup import ENVELOPE, Turn
from ludograph.rules.knowledge.strategies import ACCUSE, ANSWER, ASK

MAX_ROUNDS = 1_000
_ROOM = 4 * MOST_WORLDS  # for a model that grows in play


class PlayedGame(NamedTuple):
    """One game, with nothing hidden."""

    hands: list[Cards]  # by owner
    turns: list[Turn]
    possible: list[list[Cards]]  # after each turn, by player: the cards that may be in the envelope
    winner: int | None


class Dealer:
    """Any number of threads may share it."""

    def __init__(self, game: KnowledgeGame, max_rounds: int = MAX_ROUNDS) -> None:
        game.check_playable()
        self._game, setup = game, game.setup
        self.full_model = bool(game.needs_full_model)
        self._rules = KernelRules(
            players=game.players,
            categories=np.array(setup.category_sets),
            first_match=setup.first_match,
            shown_to_all=setup.shown_to_all,
            nowin=setup.nowin,
            secret_accusations=setup.secret_accusations,
            most_turns=min(max_rounds * game.players, MOST_TURNS),
            card_keys=np.array([zlib.crc32(card.encode(errors="replace")) for card in setup.cards], np.uint64),
        )
        self._start = start_of(game.board) if self.full_model else None
        self._strategies = np.array([[*map(tuple.index, (ASK, ANSWER, ACCUSE), each)] for each in game.strategies])
        self._local = threading.local()

    def deal(self, seed: int, numbers: Ints) -> kernel.Games:
        """Each card draws a lot. The lowest of a category goes into the envelope, and the rest are dealt in order."""
        setup = self._game.setup
        luck = _mixed(_mixed(np.array([seed], np.uint64)) + numbers.astype(np.uint64))
        first, second = (_mixed(_mixed(luck + np.uint64(n))[:, None] ^ self._rules.card_keys) for n in (1, 2))
        hidden = np.transpose([np.take(c, first[:, c].argmin(axis=1)) for c in map(members, setup.category_sets)])
        np.put_along_axis(second, hidden, np.iinfo(np.uint64).max, axis=1)
        dealt = [size for owner, size in setup.sizes.items() if owner != ENVELOPE]
        *hands, envelope = (each.sum(axis=1) for each in np.split(1 << second.argsort(), np.cumsum(dealt), axis=1))
        hands.insert(setup.envelope, envelope)
        strategies = self._strategies[seating(self._game, numbers)]
        return kernel.Games(
            np.stack(hands, axis=1), luck, strategies, np.zeros((len(luck), kernel.CAPPED + 1), np.int64)
        )

    def play(self, games: kernel.Games, stop: Mask, record: Ints | None = None) -> Ints:
        """Their outcomes."""
        if not hasattr(self._local, "table"):
            knowledge = new_worlds(self._start, _ROOM) if self._start else new_clues(self._game.setup)
            cost, envelopes = np.zeros(len(self._rules.card_keys)), np.zeros(FEW, np.int64)
            self._local.table = kernel.Players(self._rules, knowledge, cost, envelopes)
        if not compiled(kernel.play)(
            self._local.table, games, np.zeros((0, 0), np.int64) if record is None else record, stop
        ):
            raise LudographError(
                f"in one game, repeated questions grew the Kripke model past {_ROOM:,} worlds; use fewer cards, set "
                "show=first-match, or play on first-order knowledge: random or risky, with nowin and full_model false.",
                place=self._game.document.name,
            )
        return games.outcomes

    def record(self, game: kernel.Games) -> PlayedGame:
        """Play one game, and note every turn."""
        rows = np.zeros((self._rules.most_turns, kernel.POSSIBLE + self._rules.players), np.int64)
        (outcome,) = self.play(game, np.zeros(1, bool), rows).tolist()
        played, turns = rows[: outcome[kernel.TURNS]].tolist(), []
        hands = game.hands[0].tolist()
        for by, asked, shower, card, accused, *_ in played:
            shown_by, shown = (None, None) if shower == NOBODY else (shower, members(card)[0])
            wrong = None if accused in (0, hands[self._rules.players]) else accused
            turns.append(Turn(by, tuple(members(asked)), shown_by, shown, wrong))
        winner = None if outcome[kernel.WINNER] == NOBODY else outcome[kernel.WINNER]
        return PlayedGame(hands, turns, [row[kernel.POSSIBLE :] for row in played], winner)


def _mixed(z: Array) -> Array:
    return np.asarray(mixed(z + np.uint64(GOLDEN)))
