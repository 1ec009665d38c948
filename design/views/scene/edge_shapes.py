"""The shapes of a track's edges: roads, ladders, chutes and arrows. `look` has the pens that paint them."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from ludograph.design.views.scene.look import DISC, HALF_TILE, TILE, Path, path

_SIGNS_APART = 0.6 * TILE
_RUNGS_APART, _RAIL = 11, 5


class Spot(NamedTuple):
    """Where a square is drawn."""

    at: complex
    size: float
    is_round: bool

    def covers(self, point: complex) -> bool:
        away = (point - self.at) / self.size
        return abs(away) < DISC if self.is_round else max(abs(away.real), abs(away.imag)) < HALF_TILE

    def rim(self, ahead: complex) -> float:
        """How far it is from the middle to the rim, in a direction."""
        return self.size * (DISC if self.is_round else HALF_TILE / max(abs(ahead.real), abs(ahead.imag)))


def road(points: Sequence[complex], source: Spot, target: Spot, sign: float) -> dict[str, Any]:
    """It runs from middle to middle under the squares, with signs of its direction where it can be seen."""
    length = sum(abs(end - start) for start, end in pairwise(points))
    first, last = source.rim(along(points, 0)[1]), length - target.rim(along(points, length)[1])
    count = max(1, round((last - first) / _SIGNS_APART))
    stops = [along(points, first + (last - first) * (at + 0.5) / count) for at in range(count)]
    signs = [
        path(at + ahead * corner for corner in (complex(-1.6, -sign), 1.6, complex(-1.6, sign))) for at, ahead in stops
    ]
    return {"line": path(points), "signs": signs}


def loop(spot: Spot, furthest: complex) -> list[complex]:
    """The way from a square back to itself."""
    turns = (cmath.rect(1, math.tau * at / 20) for at in range(1, 20))
    return [spot.at, *(spot.at + (furthest - spot.at) * (0.65 - 0.35 * turn) for turn in turns), spot.at]


def ladder(source: Spot, target: Spot) -> dict[str, Any]:
    start, tip, ahead = _ends(source, target)
    end = tip - 11 * ahead
    count, aside = max(1, round(abs(end - start) / _RUNGS_APART)), 1j * ahead * _RAIL
    steps = (start + (end - start) * (at + 0.5) / count for at in range(count))
    return {
        "line": path([start, tip]),
        "rails": [path([start + side, end + side]) for side in (aside, -aside)],
        "rungs": [path([step + aside, step - aside], 0) for step in steps],
        "head": [head(tip, ahead, 13, 10)],
    }


def chute(source: Spot, target: Spot) -> dict[str, Any]:
    """It winds, so that it is told from a ladder by more than its colour."""
    start, tip, ahead = _ends(source, target)
    length = abs(tip - start) - 12
    bends = max(2, round(length / (1.1 * TILE)))
    sway, shares = min(8, length / 12), [at / (8 * bends) for at in range(8 * bends + 1)]
    fading = (math.sin(math.pi * bends * share) * min(1, 2 * bends * (1 - share)) for share in shares)
    points = [start + ahead * complex(length * share, sway * wave) for share, wave in zip(shares, fading, strict=True)]
    return {"line": path(points), "head": [head(tip, ahead, 15, 10)]}


def arrow(source: Spot, target: Spot, *, has_head: bool) -> dict[str, Any]:
    """It bends, so that the way there does not hide the way back."""
    start, tip, ahead = _ends(source, target)
    control = (start + tip) / 2 - 1j * ahead * min(0.2 * abs(tip - start), 1.4 * TILE)
    ahead = (tip - control) / abs(tip - control)
    end = tip - 8 * ahead if has_head else tip
    return {"line": path(curve(start, control, end)), "head": [head(tip, ahead, 11, 6)] if has_head else []}


def curve(start: complex, control: complex, end: complex, steps: int = 14) -> list[complex]:
    shares = (at / steps for at in range(steps + 1))
    return [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in shares]


def head(tip: complex, ahead: complex, length: float, half_width: float) -> Path:
    return path(tip + ahead * corner for corner in (0j, complex(-length, half_width), complex(-length, -half_width)))


def along(points: Sequence[complex], distance: float) -> tuple[complex, complex]:
    """The point that lies so far along a line, and the direction there."""
    found = points[0], 1 + 0j
    for start, end in pairwise(points):
        if length := abs(end - start):
            found = start + (end - start) * min(distance / length, 1), (end - start) / length
            if distance <= length:
                break
            distance -= length
    return found


def _ends(source: Spot, target: Spot) -> tuple[complex, complex, complex]:
    """They lie well inside the two squares, but off their middles, where the words are."""
    length = abs(target.at - source.at)
    if length < 0.5 * TILE:  # the squares lie on each other
        return source.at - 0.3 * TILE, source.at + 0.3 * TILE, 1 + 0j
    ahead = (target.at - source.at) / length
    inset = min(0.2, 0.1 * length / TILE)
    return source.at + ahead * inset * source.size, target.at - ahead * inset * target.size, ahead
