"""A game whose moves put pieces on a map and rewrite it."""

from collections.abc import Sequence

from ludograph.boards.board import Board
from ludograph.boards.support.errors import LudographError
from ludograph.rules.edits.applying import Rewrite, edit_board
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.game import Game
from ludograph.rules.map.arranging import arrange_map
from ludograph.rules.map.atlas import Atlas
from ludograph.rules.map.build import as_map, build_board, in_use
from ludograph.rules.map.directions import edit_with_ends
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
            if isinstance(edit, Edit) and (edit.verb, edit.kind) == ("set", "bridge") and "layers" in dict(edit.values):
                raise LudographError("a bridge keeps its layers; delete it, and add one with these layers.")
            whole = edit_with_ends(edit) if isinstance(edit, Edit) and self.file.board.directions else edit
            board = as_map(edit_board(board, whole, self.parameters), self.file.board)
        self._board = in_use(board, {**self.parameters, "players": self.players})
        self.atlas = Atlas(self._board, self.file.board.layers)
        self.lowered = LoweredMap(self.file, self.atlas, self.parameters)
        self._narrator = MapNarrator(self.lowered)
        if self.arrangement:
            arrange_map(self.lowered, self.arrangement)
