"""Bridges that run across a site which they do not join. Drawn under it, they would seem to end there."""

from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from ludograph.design.views.scene import look
from ludograph.design.views.scene.drawing import points_of
from ludograph.design.views.scene.tracks import Scene

_STEP, _CLEAR = 6, 4


def with_passing_bridges(scene: Scene) -> Scene:
    """Each of them `passes`, and is painted over the sites on a white bed."""
    edges = dict(scene["edges"])
    for key in passing(scene):
        pens = edges[key]["pens"]
        edges[key] = edges[key] | {
            "passes": True,
            "pens": [pens[0] | {"stroke": "#ffffff", "width": pens[0]["width"] + 5}, *pens],
        }
    return scene | {"edges": edges}


def passing(scene: Scene, growth: float = 1) -> list[str]:
    """Their names, with the sites so much larger."""
    places = scene["places"]
    names, radii = np.array([*places]), np.array([growth * look.DISC * each["size"] for each in places.values()])
    middles, found = KDTree([(each["x"], each["y"]) for each in places.values()]), []
    for key, edge in scene["edges"].items():
        legs = pairwise(points_of(edge["line"]))
        points = np.concatenate([np.linspace(start, end, 2 + int(abs(end - start) / _STEP)) for start, end in legs])
        away, nearest = middles.query(np.stack([points.real, points.imag], axis=-1))
        if {*names[nearest][away < radii[nearest] + _CLEAR]} - {*edge["between"]}:
            found.append(key)
    return found
