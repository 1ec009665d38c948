"""How large the places of a board are drawn, and where there is room for words among them."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.spatial import KDTree

from ludograph.boards.layouts import Point
from ludograph.boards.support.arrays import Numbers
from ludograph.design.views.scene.backdrop import Backdrop

_PIXELS = 12  # places that lie further apart than this are not measured in squares
_FEW = 5
_SIDES = [(0, 1), (0, -1), (1, 0), (-1, 0), (1, 1), (-1, 1), (1, -1), (-1, -1)]  # the most liked first
_LETTER, _LINE = 13, 24  # the room that words take when they are enlarged to be read from afar
_MOST_NAMED = 500


def unit_of(spots: Sequence[Point], picture: Backdrop | None, *, is_round: bool) -> float:
    """The room that one place takes, in the units of `pos`.

    It changes only in steps, and is 1 while most neighbours lie from 1 to 2 apart, so that moving or adding a place
    seldom resizes the others.
    """
    apart = [gap for gap in gaps(spots, is_round=is_round).tolist() if gap < math.inf]
    if picture and (largest := max(picture.box[2] - picture.box[0], picture.box[3] - picture.box[1]) / 12) > _PIXELS:
        return min(largest, _step_below(float(np.median(apart or [largest]))))
    typical = float(np.median(apart or [1]))
    if typical > _PIXELS:
        return _step_below(typical)
    if len(apart) <= _FEW and typical > 0.25:  # a few places say little about the rest
        return 1
    return typical if typical < 0.95 else 1.65 ** max(0, math.ceil(math.log(typical / 2.1, 1.65)))


def _step_below(pixels: float) -> float:
    return 1.25 ** math.floor(math.log(pixels, 1.25))


def gaps(spots: Sequence[Point], *, is_round: bool) -> Numbers:
    """How far each place is from its nearest neighbour. Places in one spot are not each other's."""
    if not len(spots):
        return np.empty(0)
    points = np.array(spots, dtype=float)
    distances = KDTree(np.unique(points, axis=0)).query(points, k=2, p=2 if is_round else math.inf)[0]
    return np.asarray(distances)[:, 1]


def words_box(at: complex, size: float, side: Sequence[int], text: str) -> tuple[complex, complex]:
    """The middle of the words on one side of a place, and the way from there to their corner."""
    lines = text.split("\n")
    corner = complex(_LETTER * max(map(len, lines)), _LINE * len(lines)) / 2
    rim = size / 2 / math.hypot(*side)
    return at + complex(side[0] * (rim + corner.real), side[1] * (rim + corner.imag)), corner


class Room:
    """The free space among places. `marks` are points that words should keep off too, each with its weight."""

    def __init__(self, places: Sequence[complex], radius: float, marks: Sequence[tuple[complex, float]] = ()) -> None:
        self._places = KDTree(np.reshape([(at.real, at.imag) for at in places], (-1, 2)))
        self._taken = np.array([*places, *(at for at, _ in marks)], dtype=complex)
        self._reach = np.array([radius * (1 + 1j)] * len(places) + [8 + 8j] * len(marks))
        self._weights = np.array([10.0] * len(places) + [weight for _, weight in marks])
        self._named = 0

    def side_for(self, at: complex, size: float, text: str) -> tuple[int, int]:
        """Where a place's words cover the least. Later words keep off these."""
        if self._named >= _MOST_NAMED:
            return _SIDES[0]
        boxes = [words_box(at, size, side, text) for side in _SIDES]
        away, corner = self._taken - np.array([[middle] for middle, _ in boxes]), boxes[0][1]
        is_covered = (abs(away.real) < (self._reach + corner).real) & (abs(away.imag) < (self._reach + corner).imag)
        best = int(((is_covered & (self._taken != at)) @ self._weights + 0.15 * np.arange(len(_SIDES))).argmin())
        self._taken, self._reach = np.append(self._taken, boxes[best][0]), np.append(self._reach, corner)
        self._weights, self._named = np.append(self._weights, 8), self._named + 1
        return _SIDES[best]

    def roomiest(self, spots: Sequence[complex], half_width: float, enough: float) -> complex:
        """The first at which a line of words keeps far enough from the places' middles, or else the furthest."""
        lines = np.array(spots)[:, None] + np.linspace(-half_width, half_width, 9)
        room = np.min(self._places.query(np.stack([lines.real, lines.imag], axis=-1), p=math.inf)[0], axis=1)
        return spots[int(np.minimum(room, enough).round().argmax())]
