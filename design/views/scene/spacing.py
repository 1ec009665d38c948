"""How large the places of a board are drawn, and where there is room for words among them."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from ludograph.boards.layouts import Point
from ludograph.boards.support.arrays import Numbers
from ludograph.design.views.scene.backdrop import Backdrop
from ludograph.design.views.scene.look import TILE

_PIXELS = 12  # places that lie further apart than this are not measured in squares
_FEW = 5
_SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)])  # the most liked first


def unit_of(spots: Sequence[Point], picture: Backdrop | None, *, is_round: bool) -> float:
    """The room that one place takes, in the units of `pos`.

    It is 1 while most neighbours lie from 1 to 2 apart, so that moving or adding a place resizes no other.
    """
    apart = [gap for gap in gaps(spots, is_round=is_round).tolist() if gap < math.inf]
    if picture:
        left, top, right, bottom = picture.box
        largest = max(right - left, bottom - top) / 12
        if largest > _PIXELS:  # in steps of a quarter, since pixels are never evenly spaced
            return float(largest / 1.25 ** max(0, math.ceil(math.log(largest / np.median(apart or [largest]), 1.25))))
    typical = float(np.median(apart or [1]))
    if typical > _PIXELS:
        return typical
    if len(apart) <= _FEW and typical > 0.5:  # a few places say little about the rest
        return 1
    return 1 if 0.95 < typical <= 2 else typical if typical < 1 else typical / 2


def gaps(spots: Sequence[Point], *, is_round: bool) -> Numbers:
    """How far each place is from its nearest neighbour. Places in one spot are not each other's."""
    if not len(spots):
        return np.empty(0)
    points = np.array(spots, dtype=float)
    distances = KDTree(np.unique(points, axis=0)).query(points, k=2, p=2 if is_round else math.inf)[0]
    return np.asarray(distances)[:, 1]


class Room:
    """The free space among some squares."""

    def __init__(self, squares: Sequence[complex]) -> None:
        self._squares = KDTree([(at.real, at.imag) for at in squares])

    def beside(self, at: complex, letters: int) -> complex:
        """A spot for the words of a round square."""
        half = 0.09 * min(max(letters, 6), 28)
        reach = np.column_stack([np.where(_SIDES[:, 1], half, 0.6 + half), np.full(len(_SIDES), 0.75)])
        return self.roomiest([at + TILE * complex(*step) for step in _SIDES * reach], half * TILE, 0.6 * TILE)

    def roomiest(self, spots: Sequence[complex], half_width: float, enough: float) -> complex:
        """The first at which a line of words keeps far enough from the squares' middles, or else the furthest."""
        lines = np.array(spots)[:, None] + np.linspace(-half_width, half_width, 9)
        room = np.min(self._squares.query(np.stack([lines.real, lines.imag], axis=-1), p=math.inf)[0], axis=1)
        return spots[int(np.minimum(room, enough).round().argmax())]
