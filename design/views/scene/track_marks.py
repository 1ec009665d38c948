"""Where the small marks of a track go, so that pages and figures agree and no mark covers a square's text."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.spatial import KDTree

Tile = dict[str, Any]
_SIDES = np.array([(0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1)])  # the most liked first


def step(source: Tile, target: Tile, *, is_round: bool, has_head: bool) -> list[list[list[float]]]:
    """The strokes between two neighbours: a line from rim to rim, and an arrowhead on it."""
    # Complex numbers, since numpy is slow on pairs and the studio redraws every step at each edit.
    start, end = (complex(tile["x"], tile["y"]) for tile in (source, target))
    ahead = (end - start) / abs(end - start)
    rim = 0.46 * ahead / (1 if is_round else max(abs(ahead.real), abs(ahead.imag)))
    start, end = start + source["size"] * rim, end - target["size"] * rim
    head = [(start + end) / 2 + ahead * corner for corner in (-1.8 - 3.5j, 1.8, -1.8 + 3.5j)]
    is_gap = ((end - start) / ahead).real > 6
    strokes = ([[start, end]] if is_gap or not has_head else []) + ([head] if has_head else [])
    return [[[round(point.real, 1), round(point.imag, 1)] for point in stroke] for stroke in strokes]


def place_labels(tiles: Sequence[Tile]) -> None:
    """A round tile has its words outside it. Give each that has any an `aside`: a spot with room for them."""
    others = KDTree([(tile["x"], tile["y"]) for tile in tiles])
    for tile in (tile for tile in tiles if tile["label"] or tile["hasEffect"]):
        half = 0.1 * np.clip(len(tile["label"]), 6, 20)
        across = np.where(_SIDES[:, 1], half, 0.6 + half)
        spots = (tile["x"], tile["y"]) + tile["size"] * _SIDES * np.column_stack([across, np.full(len(_SIDES), 0.75)])
        lines = spots[:, None] + tile["size"] * np.linspace((-half, 0), (half, 0), 9)
        room = np.min(others.query(lines)[0], axis=1) / tile["size"]
        tile["aside"] = spots[np.minimum(room, 0.6).round(2).argmax()].tolist()
