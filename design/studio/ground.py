"""The table that a board lies on: where its places are, and where there is room for more."""

import math
from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np

from ludograph.boards.board import Node, as_node
from ludograph.boards.layouts import Point
from ludograph.boards.side_routes import Arrangement
from ludograph.boards.support.errors import LudographError
from ludograph.design.views.scene.boards import board_scene
from ludograph.design.views.scene.look import TILE
from ludograph.rules.game import Game

_CLOSEST = 0.7  # that two places may lie, in widths
_SITE_WIDTH = 1.6 * TILE  # with room for its bridges
_MOST_LAID = 100  # squares, by one stroke


class Ground:
    """A point is a `pos`. What has room is judged as the scene shows it, where rows may have been moved apart."""

    def __init__(self, game: Game) -> None:
        scene = board_scene(game)
        pane = scene.get("panes", [{"shift": (0, 0), "lanes": ()}])[0]
        width = _SITE_WIDTH if game.kind == "map" else TILE
        self._unit, self._lanes = width / scene["scale"], Arrangement({}, dict(pane["lanes"]))
        places = {name: scene["places"][name] for name in scene["names"]}
        self._shown = {
            as_node(name): (complex(each["x"], each["y"]) - complex(*pane["shift"])) / width
            for name, each in places.items()
            if not each.get("layer")
        }
        self._finest = 10.0 ** math.floor(math.log10(self._unit / 8))
        self._has_photo = bool(scene["backdrop"])
        self._grid = 0.5 if 0.6 < self._unit < 2 and not self._has_photo else self._finest

    def __contains__(self, place: Node) -> bool:
        return place in self._shown

    @property
    def places(self) -> Iterable[Node]:
        return self._shown

    def spot_of(self, place: Node) -> Point:
        return _rounded(self._pos(self._shown[place]), self._finest / 10)

    def free_spot(self, wanted: Point, moved: Node | None = None) -> Point:
        """On the grid, if there is room. On a photo any spot will do, as a place may have yet to make way."""
        spot, others = _rounded(wanted, self._grid), [at for place, at in self._shown.items() if place != moved]
        if not (self._has_photo or _is_clear(self._seen(spot), others, _CLOSEST)):
            raise LudographError("there is no room there; choose a spot on the bare table.")
        return spot

    def spots_along(self, origin: Node, stroke: Sequence[Point], end: Node | None) -> list[Point]:
        """A square's width apart, wherever the stroke crosses the bare table."""
        corners = [self._shown[origin], *map(self._seen, stroke), *([] if end is None else [self._shown[end]])]
        along = np.cumsum([0, *(abs(second - first) for first, second in pairwise(corners))])
        if along[-1] > _MOST_LAID:
            raise LudographError(f"one stroke lays at most {_MOST_LAID} squares; draw the track in parts.")
        taken, spots = [*self._shown.values()], []
        for at in np.interp(np.arange(0, along[-1] + 0.01, 0.05), along, corners):
            spot = _rounded(self._pos(at), self._grid)
            if _is_clear(self._seen(spot), taken, 0.99) and _is_clear(at, taken, 0.9):
                taken.append(self._seen(spot))
                spots.append(spot)
        return spots

    def shifted_in(self, other: "Ground") -> list[Node]:
        places = (place for place in self._shown if place in other)
        return [place for place in places if math.dist(self.spot_of(place), other.spot_of(place)) > self._unit / 10]

    def box_for(self, size: tuple[int, int]) -> list[float]:
        """For a picture of this shape that has all the places on it."""
        xs, ys = zip(*map(self.spot_of, self._shown), strict=True) if self._shown else ((0, 10), (0, 7))
        pixel = max((max(axis) - min(axis) + 2 * self._unit) / side for axis, side in zip((xs, ys), size, strict=True))
        middle, half = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2, pixel * complex(*size) / 2
        return [
            side for at in (middle - half, middle + half) for side in _rounded((at.real, at.imag), self._finest / 10)
        ]

    def _seen(self, spot: Point) -> complex:
        return self._lanes.opened(complex(*spot) / self._unit)

    def _pos(self, at: complex) -> Point:
        rows = sorted({-1e6, 1e6, *self._lanes.lanes, *(row + 1 for row in self._lanes.lanes)})
        row = np.interp(at.imag, [self._lanes.opened(1j * each).imag for each in rows], rows)
        return self._unit * at.real, self._unit * float(row)


def _is_clear(at: complex, others: Sequence[complex], room: float) -> bool:
    away = np.array(others, dtype=complex) - at
    return bool((np.maximum(abs(away.real), abs(away.imag)) >= room).all())


def _rounded(spot: Point, grid: float) -> Point:
    """Whole numbers are written as such."""
    x, y = (round(grid * round(each / grid), 6) for each in spot)
    return int(x) if x == int(x) else x, int(y) if y == int(y) else y
