"""What a file's contents and edits come to, short of preparing the game for play, and whether two are one game."""

from __future__ import annotations

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ludograph.boards.board import Attributes, Board, Edge, Node, is_number
from ludograph.rules.edits.applying import Contents, edit_board, edit_contents
from ludograph.rules.edits.syntax import Edit, parse
from ludograph.rules.expressions import Scope
from ludograph.rules.map import build as maps
from ludograph.rules.map.atlas import Atlas
from ludograph.rules.map.schema import MapFile
from ludograph.rules.schema import GameFile, read_parameters
from ludograph.rules.track import build as tracks
from ludograph.rules.track.schema import TrackFile


@dataclass(frozen=True)
class Plan:
    """Its properties raise a LudographError if it is no game. The `edits` in `written` count for nothing."""

    schema: type[GameFile]
    written: Contents
    edits: Sequence[str] = ()

    @cached_property
    def contents(self) -> Contents:
        contents = self.written
        for edit in map(parse, self.edits):
            if edit.changes_contents:
                contents = edit_contents(contents, edit, self.schema)
        return contents

    @cached_property
    def parameters(self) -> Scope:
        return read_parameters(self.contents)

    @cached_property
    def file(self) -> GameFile:
        return self.schema.read(self.contents, self.parameters)

    @cached_property
    def built(self) -> Board:
        """Before its edits. A map still has the sites that some numbers of players leave out."""
        if isinstance(self.file, MapFile):
            return maps.build_board(self.file, self.parameters)
        return tracks.build_board(self.file, self.parameters) if isinstance(self.file, TrackFile) else Board({}, [])

    @cached_property
    def board(self) -> Board:
        return self.rewritten(self.built, self.edits)

    def rewritten(self, board: Board, edits: Sequence[str]) -> Board:
        for edit in (edit for edit in map(parse, edits) if not edit.changes_contents):
            board = self._edited(board, edit)
        return board

    def is_same_game(self, wanted: Plan) -> bool:
        return self._rules == wanted._rules and self.is_same_board(self.board, wanted.board)

    def is_same_board(self, found: Board, wanted: Board, *, in_order: bool = True) -> bool:
        """A track's file lists its main track first, so there the order may differ, if no rule asks for it.

        `in_order` is for a map's bridges, whose order is that of the moves.
        """
        if found.nodes.keys() != wanted.nodes.keys():
            return False
        if isinstance(self.file, TrackFile) and found.names != wanted.names and ".order" in repr(self.contents):
            return False
        if not all(self._is_same_place(found.nodes[node], data) for node, data in wanted.nodes.items()):
            return False
        if isinstance(self.file, MapFile):
            (slots, bridges), (wanted_slots, wanted_bridges) = (
                _in_play(each, self.file.board.layers) for each in (found, wanted)
            )
            return slots == wanted_slots and (
                bridges == wanted_bridges if in_order else Counter(bridges) == Counter(wanted_bridges)
            )
        return Counter(map(edge_key, found.edges)) == Counter(map(edge_key, wanted.edges))

    def rounded(self, pos: Sequence[float]) -> list[float]:
        """To what the eye can tell: a hundredth of a square, or a pixel of the picture."""
        digits = self._digits
        numbers = (x if round(x, 3) == x else round(x, digits) for x in map(float, pos))
        return [int(x) if x.is_integer() else x for x in numbers]

    def is_near(self, pos: Sequence[float], wanted: Sequence[float]) -> bool:
        """As near as rounding leaves it."""
        return all(abs(x - y) < 10.0**-self._digits for x, y in zip(pos, wanted, strict=True))

    @cached_property
    def _digits(self) -> int:
        layout = getattr(self.file, "layout", None)
        if layout and layout.picture_box:
            return max(0, 3 - math.floor(math.log10(layout.picture_box[2] - layout.picture_box[0])))
        return 0 if layout and layout.picture else 2

    @cached_property
    def _rules(self) -> str:
        """All but what the board is built from. The order of cards, actions and the like counts."""
        board = dict.fromkeys(
            ("squares", "ring", "sites", "start", "goal", "track", "slides", "bridges", "pattern"), True
        )
        left_out: dict[str, Any] = dict.fromkeys(("edits", "variants", "squares", "sites"), True)
        return repr(self.file.model_dump(exclude={**left_out, "board": board, "layout": {"columns"}}, warnings=False))

    def _edited(self, board: Board, edit: Edit) -> Board:
        if isinstance(self.file, MapFile):
            return maps.edit_map(board, edit, self.file.board, self.parameters)
        return edit_board(board, edit, self.parameters)

    def _is_same_place(self, found: Attributes, wanted: Attributes) -> bool:
        """A square that is given no place may have any."""
        if repr(found) == repr(wanted):
            return True
        if "pos" in wanted and not ("pos" in found and self.is_near(found["pos"], wanted["pos"])):
            return False
        return frozen(said(found) | {"pos": None}) == frozen(said(wanted) | {"pos": None})


def said(attributes: Attributes) -> dict[str, Any]:
    """Without an effect that has lost its last key."""
    return {key: value for key, value in attributes.items() if (key, value) != ("effect", {})}


def frozen(value: object) -> object:
    """To compare and to count: a list is a tuple, the order of keys is nothing, and true is not 1."""
    if isinstance(value, Mapping):
        return frozenset((key, frozen(each)) for key, each in value.items())
    if isinstance(value, list | tuple):
        return tuple(map(frozen, value))
    return value if is_number(value) or isinstance(value, str) else repr(value)


def edge_key(edge: Edge) -> object:
    attributes = edge.kind if len(edge.attributes) == 1 else frozen(edge.attributes)
    return frozenset(edge[:2]) if edge.two_way else edge[:2], attributes


def _in_play(board: Board, layers: int) -> tuple[list[Node], list[object]]:
    """A map's slots, and its bridges with their lanes, as play sees them. `layers` only says which lanes there are."""
    slots = sorted(board.nodes, key=lambda node: board.nodes[node]["layer"])
    bridges = [each.values() for each in Atlas(board, layers).lanes] if layers > 1 else [[e] for e in board.edges]
    return slots, [tuple(edge_key(lane.with_attributes(layers=None)) for lane in lanes) for lanes in bridges]
