"""Where the sites of a map lie, and how a bridge runs between two of them."""

import cmath
import math
from functools import cache
from typing import Any

import numpy as np
from scipy.spatial import KDTree

from ludograph.boards import layouts
from ludograph.boards.board import Attributes, Board, Node, new_edge
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.scene.colors import color_or, pale
from ludograph.rules.map.game import MapGame

_APART = 100  # the two nearest sites
_RADIUS, _LAYERED_RADIUS = 31, 40
_ABREAST = 22  # two parallel bridges
_BEND = 0.25  # the most that a bridge bends to miss several sites, as a share of its length


class Plan:
    """With a `base`, a site that has no position of its own stays where it is in that."""

    def __init__(self, game: MapGame, base: MapGame | None = None) -> None:
        atlas, homes, spots = game.atlas, _homes(game), _spots(game, base)
        points = np.array([spots[site] for site in atlas.sites], dtype=float).reshape(-1, 2)
        gaps = np.asarray(KDTree(points).query(points, k=2)[0])[:, 1]
        roomier = 1.7 if len(points) <= 16 and atlas.layers == 1 else 1  # a small map has room for its bridges
        self.scale = roomier * _APART / float(min(gaps[(gaps > 0) & np.isfinite(gaps)], default=1))
        self.radius = _RADIUS if atlas.layers == 1 else _LAYERED_RADIUS
        self.numbers = {site: at for at, site in enumerate(atlas.sites)}
        names = game.file.board.layer_names
        self.layers = [names[at] if at < len(names) else f"layer {at}" for at in range(atlas.layers)]
        self.sites: list[dict[str, Any]] = [
            {
                "name": str(site),
                "label": str(homes[site].get("label", site)),
                "color": (color := color_or(str(homes[site].get("color", "")))),
                "fill": pale(color),
                "x": round(x),
                "y": round(y),
            }
            for site, (x, y) in zip(atlas.sites, (self.scale * points).tolist(), strict=True)
        ]
        self.names_fit = all(len(site["label"]) <= (5 if atlas.layers == 1 else 2) for site in self.sites)  # in a disc
        # Complex numbers, since they turn and stretch by multiplying.
        self._centres = np.array([complex(site["x"], site["y"]) for site in self.sites])
        self.course = cache(self._course)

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
            rim = math.sqrt(self.radius**2 - shift**2)
            start, end = (point + rim * (control - point) / abs(control - point) for point in (start, end))
            along += aside * min(30 / (abs(end - start) or 1), 0.8 / among)
        spot = (1 - along) ** 2 * start + 2 * along * (1 - along) * control + along**2 * end
        return {"curve": [_pair(point) for point in (start, control, end)], "spot": _pair(spot)}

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
