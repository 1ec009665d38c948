"""How a board looks. Painters have no colours, outlines or sizes of their own, and take them all from here.

A path is a flat list: x, y, x, y, ... A pen paints the paths of one name, with `fill`, `stroke`, `width` and `dashes`.
All that belongs to a place is measured in the place's size, from its middle.
"""

import cmath
import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from ludograph.design.views.scene.colors import INK as INK
from ludograph.design.views.scene.colors import SEAT_COLORS

Path = list[float]
Pen = dict[str, Any]

TILE = 60  # between neighbouring squares, in the units of a scene
QUIET, ACCENT, LOST = "#566072", "#8a2c0d", "#c81e1e"
MAT, PAPER, ENDS, RIM = "#f3ecdc", "#fffefa", "#ffeeb3", "#b3a584"
ROAD, SIDE_ROAD, SIDE_SQUARE, BRIDGE = "#dccba0", "#a9824a", "#f5dfb4", "#a3946f"
# Okabe and Ito's colours, which colour-blind readers can tell apart.
_FORWARD, _BACK, _ACROSS = "#0072b2", "#d55e00", "#009e73"
HALF_TILE, DISC, HUB = 0.43, 0.46, 0.2


def path(points: Iterable[complex], digits: int = 1) -> Path:
    """Points are complex numbers, since those turn and stretch by multiplying."""
    rounded = (round(part, digits) for point in points for part in (point.real, point.imag))
    return [int(part) if part == int(part) else part for part in rounded]


def arc(radius: float, start: float = 0, end: float = 1, middle: complex = 0, steps: int = 40) -> list[complex]:
    """Clockwise from the top, between two shares of a whole turn."""
    count = max(2, math.ceil(steps * abs(end - start)))
    turns = (start + (end - start) * at / count - 0.25 for at in range(count + 1))
    return [middle + cmath.rect(radius, math.tau * turn) for turn in turns]


def rounded_box(box: Sequence[float], radius: float) -> list[complex]:
    left, top, right, bottom = box[0] + radius, box[1] + radius, box[2] - radius, box[3] - radius
    corners = (complex(right, top), complex(right, bottom), complex(left, bottom), complex(left, top))
    return [point for at, each in enumerate(corners) for point in arc(radius, at / 4, (at + 1) / 4, each, 16)]


def band(outline: str, at: int, among: int, depth: float = 0.095) -> Path:
    """Where one of a place's colours goes: along the top of a tile, or round the rim of a disc."""
    start, end = at / among, (at + 1) / among
    if outline == "disc":
        return path([*arc(DISC, start, end), *arc(DISC - depth, end, start)], 3)
    left, right = (HALF_TILE * (2 * share - 1) for share in (start, end))
    return path(
        (complex(min(max(p.real, left), right), min(p.imag, depth - HALF_TILE)) for p in _TILE[:5] + _TILE[-5:]), 3
    )


def hub_for(layers: int) -> float:
    """The radius at which a layer's part of a printed site is about as deep as it is wide."""
    return min(max(DISC * (layers - math.pi) / (layers + math.pi), HUB / 2), 1.5 * HUB)


def wedge(layer: int, layers: int) -> dict[str, Path]:
    """A layer's part of a site, and the spot for its marks."""
    outline = [*arc(DISC, layer / layers, (layer + 1) / layers), 0]
    return {"outline": path(outline, 3), "spot": path(arc(0.33, (layer + 0.5) / layers)[:1], 3)}


def is_over(edge: Mapping[str, Any]) -> bool:
    """Whether it is painted over the places."""
    return edge["style"] not in LOOK["levels"] if "style" in edge else bool(edge.get("passes"))


def _pens(color: str, style: str) -> list[Pen]:
    head = {"path": "head", "fill": color, "stroke": PAPER, "width": 1}
    match style:
        case "track":
            return [{"stroke": ROAD, "width": 27}, {"path": "signs", "stroke": "#7a6535", "width": 1.8}]
        case "side route":
            road = [{"stroke": "#6b4d1f", "width": 15}, {"stroke": SIDE_ROAD, "width": 12.5}]
            return [*road, {"path": "signs", "stroke": PAPER, "width": 2}]
        case "narrow route":  # it fits between two squares
            road = [{"stroke": "#6b4d1f", "width": 8.4}, {"stroke": SIDE_ROAD, "width": 6.2}]
            return [*road, {"path": "signs", "stroke": PAPER, "width": 1.5}]
        case "slide forward":
            rails = [{"path": "rails", "stroke": PAPER, "width": 4.2}, {"path": "rails", "stroke": color, "width": 2.6}]
            return [{"path": "rungs", "stroke": color, "width": 1.8}, *rails, head]
        case "slide back":
            body = [{"stroke": PAPER, "width": 9.5}, {"stroke": color, "width": 7.5}]
            return [*body, {"stroke": "#ffd9b8", "width": 2, "dashes": [1, 7]}, head]
        case "bridge":
            return [{"stroke": color, "width": 3, "dashes": [10, 7]}, head]
        case "link":
            return [{"stroke": color, "width": 2.5, "dashes": [0.5, 6]}, head]
    return [{"stroke": PAPER, "width": 6}, {"stroke": color, "width": 3, "dashes": [5, 8]}, head]


def _standing(count: int) -> list[Path]:
    """The feet and the height of each of so many pawns on one place, from the back row to the front."""
    rows = [(count, 0.38)] if count < 4 else [(count // 2, 0.08), (count - count // 2, 0.42)]
    height = 0.72 if count < 3 else 0.58 if count < 7 else 0.5
    return [
        [round(min(0.62 * height, 0.62 / (among - 1 or 1)) * (at - (among - 1) / 2), 2), feet, height]
        for among, feet in rows
        for at in range(among)
    ]


def _lettering(x: float, y: float, height: float, width: float, seen: str = "", **more: Any) -> dict[str, Any]:
    return {"x": x, "y": y, "height": height, "width": width, "seen": seen, "color": INK, **more}


_TILE = rounded_box((-HALF_TILE, -HALF_TILE, HALF_TILE, HALF_TILE), 0.1)
ROADS = {"track": ROAD, "side route": SIDE_ROAD, "narrow route": SIDE_ROAD}  # these lie under the places
_ARROWS = {"slide forward": _FORWARD, "slide back": _BACK, "bridge": _ACROSS, "link": "#8a6d00"}
EDGE_COLORS = {"side route": SIDE_ROAD, **_ARROWS, "added": INK, "removed": INK}
_EDGES = {style: _pens(color, style) for style, color in (ROADS | _ARROWS | {"removed": INK}).items()}
_EDGES |= {f"added {style}": _pens(INK, style) for style in _ARROWS}
_EDGES |= {
    f"added {style}": [{"stroke": INK, "width": _EDGES[style][0]["width"] + 4}, *_EDGES[style]] for style in ROADS
}

# A pawn is 1 high and stands on 0. "seat" is the colour of whoever owns it.
_FLANK = [0.1 - 0.6j, 0.17 - 0.56j, 0.12 - 0.52j, 0.15 - 0.38j, 0.23 - 0.22j, 0.32 - 0.13j, 0.33 - 0.05j, 0.2 + 0j]
_PAWN = [*arc(0.21, -0.42, 0.42, -0.79j), *_FLANK, 0.015j, *(-point.conjugate() for point in reversed(_FLANK))]
_SHADOW = "#2b200f38"

LOOK: dict[str, Any] = {
    "colors": {
        "ink": INK,
        "quiet": QUIET,
        "paper": PAPER,
        "mat": MAT,
        "rim": RIM,
        "shadow": _SHADOW,
        "veil": "b3",  # how much a place's face hides of a picture under it
        "road veil": "59",
        "seats": SEAT_COLORS,
    },
    "outlines": {"tile": path(_TILE, 3), "disc": path(arc(DISC), 3), "hub": path(arc(HUB, steps=24), 3)},
    "tile": TILE,
    "edges": _EDGES,
    # Edges are painted from the lowest level up, and those of no level lie over the places.
    "levels": {f"{added}{style}": level for level, style in enumerate(ROADS) for added in ("", "added ")},
    "standing": [_standing(count) for count in range(1, 9)],
    "raised": -0.52,  # pawns stand this much higher on a site that has its name inside
    "caption": {"y": 0.48, "height": 0.2},  # pawns hide a square's words, so its name is repeated under their feet
    "badges": {"tile": (0.1, -0.43), "disc": (0.42, -0.36)},
    "pawn": [
        {"outline": path((0.06 + p.real + 0.27j * p.imag for p in arc(0.38, steps=20)), 3), "fill": _SHADOW},
        {"outline": path(_PAWN, 3), "stroke": "#ffffff", "width": 0.11},
        {"outline": path(_PAWN, 3), "fill": "seat", "stroke": INK, "width": 0.035},
        {"outline": path(arc(0.06, middle=-0.07 - 0.86j, steps=10), 3), "fill": "#ffffff99"},
    ],
    "piece": [
        {"outline": path(arc(0.39, middle=0.05j), 3), "fill": _SHADOW},
        {"outline": path(arc(0.39), 3), "fill": "seat", "stroke": INK, "width": 0.022},
        {"outline": path(arc(0.3), 3), "stroke": "#ffffff77", "width": 0.025},
    ],
    # Some words are `seen` only from "near", where a place is large enough for them, and some only from "far".
    # Those that `yield` give way to a figure.
    "lettering": {
        "corner": _lettering(-0.36, -0.21, 0.19, 0.46, "near", bold=True, left=True),
        "label": _lettering(0, 0.02, 0.155, 0.8, "near", bold=True),
        "high label": _lettering(0, -0.02, 0.155, 0.8, "near", bold=True),
        "low deeds": _lettering(0, 0.24, 0.135, 0.82, "near", color=ACCENT, yields=True),
        "title": _lettering(0, -0.05, 0.16, 0.8, "near", bold=True),
        "deed": _lettering(0, 0.3, 0.145, 0.82, "near", color=ACCENT, yields=True),
        "deeds": _lettering(0, 0.14, 0.15, 0.8, "near", color=ACCENT, yields=True),
        "sign": _lettering(0.25, -0.21, 0.2, 0.28, "near", bold=True, color=ACCENT),
        "figure": _lettering(0, 0.3, 0.17, 0.76, "near"),
        "far name": _lettering(0, 0.02, 0.36, 0.78, "far", bold=True),
        "high name": _lettering(0, -0.13, 0.3, 0.78, "far", bold=True),
        "far sign": _lettering(0, 0.22, 0.36, 0.7, "far", bold=True, color=ACCENT),
        "inside": _lettering(0, 0, 0.3, 0.62, bold=True),
        "high": _lettering(0, -0.16, 0.3, 0.6, bold=True),
        "low": _lettering(0, 0.14, 0.27, 0.78, color=ACCENT),
        "hub": _lettering(0, 0, 0.2, 0.34, bold=True),
        "low sign": _lettering(0, 0.25, 0.24, 0.4, bold=True, color=ACCENT, yields=True),
        "whole figure": _lettering(0, 0, 0.32, 0.8),
        "low figure": _lettering(0, 0.25, 0.17, 0.56, "near"),
        # These lie on a place's `side`, and their height is in the scene's units.
        "aside": _lettering(0, 0, 18, 240, outside=True),
        "site": _lettering(0, 0, 18, 150, bold=True, outside=True),
    },
}

# A printer's ink is spared, and a road must differ from the track in black and white too.
_ARROWS_ON_PAPER = {"path": "signs", "stroke": INK, "width": 1.5}
ON_PAPER: dict[str, Any] = LOOK | {
    "colors": LOOK["colors"] | {"mat": "", "shadow": "", "rim": "#6f6750", "veil": "e6", "road veil": "cc"},
    "edges": _EDGES
    | {"track": [{"stroke": "#ebe1c6", "width": 20}, _ARROWS_ON_PAPER]}
    | {
        style: [{"stroke": "#6b4d1f", "width": width}, {"stroke": "#faf0da", "width": width - 2.4}, _ARROWS_ON_PAPER]
        for style, width in (("side route", 15), ("narrow route", 8.4))
    },
}
