"""A game whose moves put pieces on a map and rewrite it."""

from collections.abc import Sequence

from ludograph.boards.board import Board
from ludograph.rules.edits.applying import Rewrite
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.game import Game
from ludograph.rules.map.arranging import arrange_map
from ludograph.rules.map.atlas import Atlas
from ludograph.rules.map.build import build_board, edit_map, in_use
from ludograph.rules.map.lowering import LoweredMap
from ludograph.rules.map.narrator import MapNarrator
from ludograph.rules.map.schema import MapFile


class MapGame(Game):
    schema = MapFile
    file: MapFile

    @property
    def board(self) -> Board:
        return self._board

    @property
    def cooperative(self) -> bool:
        return self.file.rules.cooperative

    @property
    def narrator(self) -> MapNarrator:
        return self._narrator

    def _build(self, edits: Sequence[Edit | Rewrite]) -> None:
        board = build_board(self.file, self.parameters)
        for edit in edits:
            board = edit_map(board, edit, self.file.board, self.parameters)
        self.whole_board = board  # with the sites that this number of players leaves out
        self._board = in_use(board, {**self.parameters, "players": self.players})
        self.atlas = Atlas(self._board, self.file.board.layers)
        self.lowered = LoweredMap(self.file, self.atlas, self.parameters)
        self._narrator = MapNarrator(self.lowered)
        if self.arrangement:
            arrange_map(self.lowered, self.arrangement)
