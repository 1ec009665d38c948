"""Where the sites of a map lie, and how a bridge runs between two of them."""

import cmath
import math
from functools import cache
from typing import Any

import numpy as np

from ludograph.boards import layouts
from ludograph.boards.board import Attributes, Board, Node, new_edge
from ludograph.boards.colors import color_or
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.scene import look
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.colors import pale
from ludograph.design.views.scene.spacing import Room, gaps, unit_of
from ludograph.design.views.scene.square_words import lines
from ludograph.rules.map.game import MapGame

_APART = 115  # two neighbours
_RADIUS, _NAMED_RADIUS, _LAYERED_RADIUS = 32, 36, 48
_ABREAST = 22  # two parallel bridges
_CLEAR = 20  # a badge and another bridge
_MOST_CLEARED = 1_000  # bridges of a map on which that is seen to, as it takes a look at every pair
_BEND = 0.25  # the most that a bridge bends to miss several sites, as a share of its length


class Plan:
    """With a `base`, a site that has no position of its own stays where it is in that."""

    def __init__(self, game: MapGame, base: MapGame | None = None) -> None:
        atlas, homes, spots = game.atlas, _homes(game), _spots(game, base)
        picture, points = backdrop(game), [spots[site] for site in atlas.sites]
        self.scale = _APART / unit_of(points, picture, is_round=True)
        self.backdrop = picture and picture.scaled(self.scale).for_page()
        self.numbers = {site: at for at, site in enumerate(atlas.sites)}
        names = game.file.board.layer_names
        self.layers = [names[at] if at < len(names) else f"layer {at}" for at in range(atlas.layers)]
        self._ids = [next(iter(lanes.values())).serial for lanes in atlas.lanes]
        apart = (self.scale * gaps(points, is_round=True)).tolist()
        self.sites = [
            _site(str(site), homes[site], self.scale * complex(*spots[site]), gap, is_layered=atlas.layers > 1)
            for site, gap in zip(atlas.sites, apart, strict=True)
        ]
        self._radii = [look.DISC * site["size"] for site in self.sites]
        self.radius = max(self._radii, default=0)
        # Complex numbers, since they turn and stretch by multiplying.
        self._centres = np.array([complex(site["x"], site["y"]) for site in self.sites])
        self.course = cache(self._course)
        bridges = [(self.numbers[first], self.numbers[second]) for first, second in atlas.ends]
        self._ends = np.array(bridges, dtype=int).reshape(-1, 2)
        self._place_names(bridges)

    def _place_names(self, bridges: list[tuple[int, int]]) -> None:
        """Those that stand outside their sites keep off the bridges, and above all off their badges."""
        if named := [site for site in self.sites if "site" in site["words"]]:
            ends = [self._centres[[*pair]].tolist() for pair in bridges]
            marks = [(a + (b - a) * at / 10, 4 if at == 5 else 0.4) for a, b in ends for at in range(1, 10)]
            room = Room(self._centres.tolist(), 0.9 * self.radius, marks)
            for site in named:
                site["side"] = room.side_for(complex(site["x"], site["y"]), site["size"], site["words"]["site"])

    def bridge_id(self, number: int) -> int:
        """The place among the board's edges of a bridge's first lane. Those added in play come after them all."""
        if number >= len(self._ids):
            return max(self._ids, default=-1) + 1 + number - len(self._ids)
        return self._ids[number] if number >= 0 else number

    def _course(self, first: int, second: int, rank: int, among: int) -> dict[str, Any]:
        """Of one among several parallel bridges: a quadratic `curve` from rim to rim, and a `spot` for its badges."""
        start, end = complex(self._centres[first]), complex(self._centres[second])
        aside, along = rank - (among - 1) / 2, 0.5
        if start == end:  # two sites in one spot get a loop
            out = cmath.rect(self.radius, -0.8 + 1.3 * rank)
            start, control, end = (start + out * turn for turn in (cmath.rect(1, -0.5), 3, cmath.rect(1, 0.5)))
        else:
            ahead = (end - start) / abs(end - start)
            shift = aside * min(_ABREAST, 1.8 * self.radius / among)
            bend = 2 * self._detour(start, end) + (_ABREAST * aside - shift)
            start, control, end = (point + 1j * ahead * shift for point in (start, (start + end) / 2, end))
            control += 1j * ahead * bend
            rims = (math.sqrt(max(self._radii[site] ** 2 - shift**2, 0)) for site in (first, second))
            start, end = (
                point + rim * (control - point) / abs(control - point)
                for point, rim in zip((start, end), rims, strict=True)
            )
            along += aside * min(30 / (abs(end - start) or 1), 0.8 / among)
        tried = (along, along - 0.25, along + 0.25) if among == 1 else (along,)
        spots = [(1 - at) ** 2 * start + 2 * at * (1 - at) * control + at**2 * end for at in tried]
        is_large = len(self._ends) > _MOST_CLEARED
        spot = next((each for each in spots if is_large or self._is_clear(each, first, second)), spots[0])
        return {"curve": [_pair(point) for point in (start, control, end)], "spot": _pair(spot)}

    def _is_clear(self, spot: complex, first: int, second: int) -> bool:
        """Of the bridges between other sites. Where two cross, one badge would hide the other, or be taken for it."""
        starts, ends = self._centres[self._ends[((self._ends != first) & (self._ends != second)).all(axis=1)]].T
        ways = ends - starts
        along = ((spot - starts) * ways.conjugate()).real / np.maximum(abs(ways) ** 2, 1)
        return bool((abs(starts + along.clip(0, 1) * ways - spot) > _CLEAR).all())

    def _detour(self, start: complex, end: complex) -> float:
        """How far the middle of a bridge must bend to miss the sites that a straight line would cross, or most."""
        length = abs(end - start)
        seen = (self._centres - start) * length / (end - start)  # as if the bridge ran along the x axis
        seen = seen[(seen.real > 1) & (seen.real < length - 1)]
        if not len(crossed := seen.imag[abs(seen.imag) < 1.3 * self.radius]):
            return 0
        others = np.array(sorted(np.linspace(-_BEND * length, _BEND * length, 61), key=abs))
        others = others[self._is_in_view((start + end) / 2 + 1j * others * (end - start) / length)]
        bends = np.array([crossed[0] - math.copysign(1.9 * self.radius, crossed[0]), *others])
        heights = np.outer(bends, 4 * seen.real * (length - seen.real) / length**2)  # of each curve, at each site
        return float(bends[(abs(heights - seen.imag) < 1.3 * self.radius).sum(axis=1).argmin()])

    def _is_in_view(self, points: Any) -> Any:
        xs, ys = self._centres.real, self._centres.imag
        nearest = points.real.clip(xs.min(), xs.max()) + 1j * points.imag.clip(ys.min(), ys.max())
        return abs(points - nearest) < 1.9 * self.radius


@Remembered
def plan_of(game: MapGame) -> Plan:
    return Plan(game)


def _site(name: str, data: Attributes, at: complex, gap: float, *, is_layered: bool) -> dict[str, Any]:
    label, color = str(data.get("label", name)), color_or(str(data.get("color", "")))
    fitting = 2 if is_layered else 3 if any(map(str.isalpha, label)) else 5  # so that a grid has all its names inside
    inside = "hub" if is_layered else "inside"
    words = {"site": lines(label, 12, 2)} if len(label) > fitting else {inside: label}
    radius: float = _LAYERED_RADIUS if is_layered else _RADIUS if "site" in words else _NAMED_RADIUS
    radius *= min(max(gap / _APART, 0.6), 1)  # it shrinks only to leave room for the bridge to a close neighbour
    return {
        "name": name,
        "label": label,
        "kind": "site",
        "x": round(at.real),
        "y": round(at.imag),
        "size": round(radius / look.DISC),
        "outline": "disc",
        "fill": pale(color) if color else look.PAPER,
        "bands": [("disc 1/1", color)] if color else [],
        "words": words,
    }


def _pair(point: complex) -> tuple[int, int]:
    return round(point.real), round(point.imag)


def _homes(game: MapGame) -> dict[Node, Attributes]:
    """The attributes of each site's first slot."""
    return {data["site"]: data for data in reversed(list(game.board.nodes.values()))}


def _spots(game: MapGame, base: MapGame | None = None) -> dict[Node, layouts.Point]:
    homes, known = _homes(game), {site: {"pos": spot} for site, spot in (_spots(base) if base else {}).items()}
    flat = Board(
        {site: {**known.get(site, {}), **homes[site], "layer": 0} for site in game.atlas.sites},
        [new_edge("bridge", *ends) for ends in game.atlas.ends if ends[0] != ends[1]],
    )
    return layouts.positions(flat) if flat.nodes else {}
