"""The board of a kit, on tiles that are glued together, and its legend."""

import io
import math
from collections import defaultdict
from collections.abc import Iterable
from string import ascii_uppercase
from typing import Any

from ludograph.design.views.kit.sheets import Paper, Part, pages_of, refuse_past_limit
from ludograph.design.views.kit.tiles import HEAD, STRIP, Cell, Tiling, boxes_of, tile_size, tiling_of
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.drawing import Mark, Words
from ludograph.design.views.scene.legend import SIGN_WIDTH
from ludograph.design.views.scene.look import path
from ludograph.design.views.scene.printed import SQUARE, PrintedBoard, printed_board
from ludograph.design.views.scene.spacing import unit_of
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

_PICTURE = "board.jpg"
_SIDES = {"left": (-1, 0), "above": (0, -1), "right": (1, 0), "below": (0, 1)}
_MEANINGS = 0.85  # their share of the letters in a full line


def board_parts(game: Game, paper: Paper) -> list[Part]:
    if not isinstance(game, TrackGame | MapGame) or not game.board.nodes:
        return []
    refuse_past_limit(_fewest_tiles(game, paper), "the board")
    board = printed_board(game)
    tiling = tiling_of(board, paper)
    refuse_past_limit(len(tiling.cells), "the board")
    plan = {
        "size": path([tiling.growth * complex(tiling.xs[-1], tiling.ys[-1])]),
        "tiles": [{"name": _name(cell), "box": _box(tiling, cell)} for cell in tiling.cells],
    }
    tiles = {"tiles": _tiles(board, tiling), "plan": plan, "turned": tiling.is_turned, "strip": STRIP, "head": HEAD}
    entries = [{"sign": _drawn(sign), "height": height, "meaning": meaning} for sign, height, meaning in board.legend]
    legend = {"entries": entries, "width": SIGN_WIDTH, "remarks": board.remarks, "plan": plan}
    found = [Part("Board", "board", tiles, len(tiling.cells), _files(game))]
    if entries or board.remarks or len(tiling.cells) > 1:
        found.append(Part("Legend", "legend", legend, pages_of((entry.meaning for entry in board.legend), _MEANINGS)))
    return found


def _fewest_tiles(game: TrackGame | MapGame, paper: Paper) -> int:
    """By the room that its places take, how they are spread, and its longest edge. That needs no scene."""
    width, height = tile_size(paper)
    count = len(game.atlas.sites if isinstance(game, MapGame) else game.board.nodes)
    fewest = math.ceil(count * SQUARE**2 / (width * height))
    refuse_past_limit(fewest, "the board")
    spots = {node: data["pos"] for node, data in game.board.nodes.items() if "pos" in data}
    scale = SQUARE / unit_of([*spots.values()], backdrop(game), is_round=True)
    sides = ((width, height), (height, width))
    held = min(len({(scale * x // across, scale * y // down) for x, y in spots.values()}) for across, down in sides)
    lengths = (math.dist(spots[a], spots[b]) for a, b, *_ in game.board.edges if a in spots and b in spots)
    return max(fewest, held, int(scale * max(lengths, default=0) / math.hypot(*paper.area)))


def _tiles(board: PrintedBoard, tiling: Tiling) -> list[dict[str, Any]]:
    marks: defaultdict[Cell, list[Mark]] = defaultdict(list)
    for mark in board.marks:
        for cell in {cell for box in boxes_of(mark) for cell in tiling.cells_of(box)}:
            marks[cell].append(mark)
    found = []
    for cell in tiling.cells:
        left, top, right, bottom = _box(tiling, cell)
        beside = {side: (cell[0] + across, cell[1] + down) for side, (across, down) in _SIDES.items()}
        picture = board.picture and [
            tiling.growth * side - at for side, at in zip(board.picture, (left, top) * 2, strict=True)
        ]
        found.append(
            {
                "name": _name(cell),
                "size": (right - left, bottom - top),
                "beside": {side: _name(other) for side, other in beside.items() if other in tiling.cells},
                "picture": picture,
                "marks": _drawn(mark.moved(-complex(left, top), tiling.growth) for mark in marks[cell]),
            }
        )
    return found


def _drawn(marks: Iterable[Mark]) -> list[dict[str, Any]]:
    """As drawing.typ takes them."""
    return [
        mark._asdict() | ({"at": path([mark.at], 2)} if isinstance(mark, Words) else {"points": path(mark.points, 2)})
        for mark in sorted(marks, key=lambda mark: mark.level)
    ]


def _box(tiling: Tiling, cell: Cell) -> list[float]:
    column, row = cell
    return [tiling.growth * at for at in (tiling.xs[column], tiling.ys[row], tiling.xs[column + 1], tiling.ys[row + 1])]


def _name(cell: Cell) -> str:
    """As in a spreadsheet."""
    laps, letter = divmod(cell[0], len(ascii_uppercase))
    return f"{ascii_uppercase[laps - 1] if laps else ''}{ascii_uppercase[letter]}{cell[1] + 1}"


def _files(game: Game) -> dict[str, bytes]:
    if not (picture := backdrop(game)):
        return {}
    data = io.BytesIO()
    picture.image.save(data, "JPEG", quality=90)
    return {_PICTURE: data.getvalue()}
