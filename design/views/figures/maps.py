"""A map as a game on it begins."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Circle, Patch, Wedge

from ludograph.design.views.figures import marks, shapes, style
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.colors import seat_color
from ludograph.design.views.scene.contents import at_the_start
from ludograph.design.views.scene.map_plan import Plan, plan_of
from ludograph.rules.map.game import MapGame

Part = Mapping[str, Any]
_ROAD = "#8a93a3"
_TIMES = "\u00d7"  # so that a stack of five is not taken for site 5
_MARGIN, _BADGE, _PAWN = 75, 21, 14


def board(ax: Axes, game: MapGame) -> None:
    plan, start, picture = plan_of(game), at_the_start(game), backdrop(game)
    bridges = start["bridges"].values()
    corners = [(site["x"], site["y"]) for site in plan.sites] + [bridge["spot"] for bridge in bridges]
    shapes.lay_out(ax, corners, _MARGIN, picture and picture.scaled(plan.scale))
    for bridge in bridges:
        _draw_bridge(ax, bridge)
    discs: list[Patch] = []
    for number, place in start["places"].items():
        discs += _disc(plan, plan.sites[number], place)
        _draw_marks(ax, plan, plan.sites[number], place)
    ax.add_collection(PatchCollection(discs, match_original=True, zorder=4, alpha=0.7 if picture else None))
    legend = [f"Clockwise from the top of a site: {', '.join(plan.layers)}"] if len(plan.layers) > 1 else []
    style.heading(ax, game.name, "; ".join([*game.edits, *legend, *marks.key(start["key"])]))


def _draw_bridge(ax: Axes, bridge: Part) -> None:
    along = np.linspace(0, 1, 60)[:: bridge["way"] or 1, None]
    points = np.hstack([(1 - along) ** 2, 2 * along * (1 - along), along**2]) @ np.array(bridge["curve"])
    color = seat_color(bridge["owner"]) or bridge["color"]
    width = 12 if bridge["owner"] else 6 if color else 4
    shapes.arrow(ax, points, width, color or _ROAD, head=bool(bridge["way"]), rim=style.QUIET if color else "white")
    marks.badges(ax, bridge["badges"], bridge["spot"], _BADGE)


def _disc(plan: Plan, site: Part, place: Part) -> list[Patch]:
    centre, layers = (site["x"], site["y"]), len(plan.layers)
    found: list[Patch] = []
    for layer, slot in place["slots"].items():
        start, end = (360 * (layer + side) / layers - 90 for side in (0, 1))
        found.append(Wedge(centre, plan.radius, start, end) if layers > 1 else Circle(centre, plan.radius))
        found[-1].set(facecolor=seat_color(slot["owner"]) or site["fill"], edgecolor=style.QUIET, linewidth=0.7)
    for color, radius, width in ((site["color"], plan.radius - 1, 4), (seat_color(place["owner"]), plan.radius + 8, 8)):
        if color:
            found.append(Wedge(centre, radius, 0, 360, width=width, facecolor=color, linewidth=0))
    return found


def _draw_marks(ax: Axes, plan: Plan, site: Part, place: Part) -> None:
    x, y, radius, is_whole = site["x"], site["y"], plan.radius, len(plan.layers) == 1
    name_fits = plan.names_fit
    for layer, slot in place["slots"].items():
        angle, out = math.tau * (layer + 0.5) / len(plan.layers), 0 if is_whole else 0.66 * radius
        count, piece = str(slot["height"]) if slot["height"] > 1 else "", slot["piece"]
        stack = f"{count and _TIMES + count} {piece}".strip() if is_whole else count + piece[:1]
        chips = [(stack, ""), *slot["badges"]] if stack else slot["badges"]
        marks.badges(ax, chips, (x + out * math.sin(angle), y - out * math.cos(angle)), _BADGE)
        if is_whole and chips:
            name_fits = False
    if name_fits:
        ground = "white" if not is_whole or place["slots"][0]["owner"] else None
        shapes.write(ax, style.plain(site["label"]), (x, y), 17 if is_whole else 14, 1.5 * radius, ground)
    else:
        shapes.write(ax, style.plain(site["label"], 20), (x, y + radius + 13), 17, 150, "white", zorder=7)
    marks.badges(
        ax, place["badges"], (x + radius + 9 * len(place["badges"]), y - (0.7 * radius if is_whole else 0)), _BADGE
    )
    marks.pawns(ax, place.get("pawns", ()), (x, y - radius - 4), _PAWN, 2.8 * radius)
