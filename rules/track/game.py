"""A game in which pawns walk a track."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from ludograph.boards.board import Board, Node
from ludograph.boards.support.errors import LudographError
from ludograph.rules.edits.applying import Rewrite, edit_board
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.game import Game
from ludograph.rules.track.arranging import arrange_track
from ludograph.rules.track.build import build_board, check_playable
from ludograph.rules.track.groups import read_groups
from ludograph.rules.track.lone_pawn import tests_throws_alone, walks_alone
from ludograph.rules.track.lowering import LoweredTrack
from ludograph.rules.track.moves import MoveTable, Walked, chain_of
from ludograph.rules.track.narrator import TrackNarrator
from ludograph.rules.track.paths import seen_from
from ludograph.rules.track.schema import Effect, TrackFile
from ludograph.rules.track.unfolding import Unfolded


class TrackGame(Game):
    schema = TrackFile
    file: TrackFile

    @property
    def board(self) -> Board:
        return self._board

    @property
    def cooperative(self) -> bool:
        return self.file.rules.cooperative

    @property
    def effects(self) -> dict[Node, Effect]:
        return self.unfolded.effects if self.walks_alone else self.lowered.effects

    @property
    def unfolded(self) -> Unfolded:
        return self._chain.unfolded

    @property
    def moves(self) -> MoveTable:
        return self._chain.table

    @cached_property
    def _chain(self) -> Walked:
        return self._walked()

    def _walked(self, like: Walked | None = None) -> Walked:
        """For one pawn of the first seat, alone, and with no regard to counters, actions or `when`."""
        if not self.walks_alone and (beyond := self._beyond_a_chain()):
            problem = f"one pawn's chain cannot follow {beyond}"
            raise LudographError(f"{problem}; analyze or simulate the game instead.", place=self.document.name)
        board = seen_from(self._board, 1) if self.file.board.paths else self._board
        return chain_of(board, self.file, self.parameters, like)

    def _beyond_a_chain(self) -> str:
        if self.lowered.moves_by_rules:
            return "moves that come from rules, and not from the roll"
        if not tests_throws_alone(self._board, self.file, self.parameters):
            return "an enter, again or until that asks for more than the throw's total"
        return ""

    @cached_property
    def lowered(self) -> LoweredTrack:
        if isinstance(self._like, TrackGame):
            return self._like.lowered
        return LoweredTrack(self.file, self._board, self.parameters)

    @cached_property
    def narrator(self) -> TrackNarrator:
        return TrackNarrator(self.lowered)

    def _build(self, edits: Sequence[Edit | Rewrite]) -> None:
        self._prepare(build_board(self.file, self.parameters), edits)

    def _build_on(self, parent: Self, edits: Sequence[Edit]) -> bool:
        self._prepare(parent.board, edits, parent._chain if parent.walks_alone else None)
        return True

    def _prepare(self, board: Board, edits: Sequence[Edit | Rewrite], like: Walked | None = None) -> None:
        for edit in edits:
            board = edit_board(board, edit, self.parameters)
        paths = range(1, len(self.file.board.paths) + 1)
        for view in [seen_from(board, path) for path in paths] or [board]:
            check_playable(view, self.file)
        self._board = board
        for stale in ("_chain", "lowered", "narrator"):  # a game that fails is made again, to find the edit to blame
            vars(self).pop(stale, None)
        # Whether one pawn's move table says it all. Whichever is needed is made now, so that its errors come now.
        self.walks_alone = walks_alone(board, self.file, self.parameters) and not self.arrangement
        if self.walks_alone:
            self._chain = self._walked(like)
        else:
            _ = self.lowered
        if self.arrangement:
            arrange_track(self.lowered, self.arrangement)
        self.groups = read_groups(board, self.file.groups, self.parameters)


def lone_pawn(game: Game) -> TrackGame | None:
    """The game, if one pawn's Markov chain says all there is to say about it."""
    return game if isinstance(game, TrackGame) and game.walks_alone else None


def as_track(game: Game) -> TrackGame:
    if not isinstance(game, TrackGame):
        remedy = "simulate it, or export its board as .graphml or .json"
        raise LudographError(f"only a track game has a matrix, and {game.label} is a {game.kind} game; {remedy}.")
    return game
