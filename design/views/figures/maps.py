"""A map: as a game on it begins, or coloured by what play makes of it."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PatchCollection
from matplotlib.colors import Normalize
from matplotlib.patches import Circle, Patch, Wedge

from ludograph.analysis.result import Result
from ludograph.design.answers.comparison import Variant
from ludograph.design.views.figures import marks, shapes, style
from ludograph.design.views.scene.backdrop import backdrop
from ludograph.design.views.scene.colors import seat_color
from ludograph.design.views.scene.contents import at_the_start
from ludograph.design.views.scene.heat import Layer, layers
from ludograph.design.views.scene.map_plan import Plan, plan_of
from ludograph.design.views.text import result_sentences
from ludograph.design.views.text.sentence_parts import with_edits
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


def heat(ax: Axes, result: Result, variant: Variant | None) -> None:
    """With a variant, its map is coloured by the change. Sites and bridges each have their own scale."""
    shown = variant.result if variant else result
    game, found = shown.game, layers(shown, result if variant else None)
    assert isinstance(game, MapGame)
    layer = found[-1 if variant else 0] if found else Layer("No move takes a site or a bridge", {})
    plan, bridges = plan_of(game), at_the_start(game)["bridges"].values()
    shapes.lay_out(
        ax, [(site["x"], site["y"]) for site in plan.sites] + [each["spot"] for each in bridges], _MARGIN, None
    )
    of_sites, of_edges = (_looks(each, layer.middle is not None) for each in (layer.of_sites(), layer.of_edges()))
    for bridge in bridges:
        ends = tuple(plan.sites[end]["name"] for end in bridge["ends"])
        color, badges = of_edges.get(ends) or of_edges.get(ends[::-1], ("", []))
        _draw_bridge(ax, bridge | {"owner": 0, "color": color, "badges": badges})
    discs = []
    for site in plan.sites:
        color, badges = of_sites.get(site["name"], ("white", []))
        discs.append(Circle((site["x"], site["y"]), plan.radius, facecolor=color, edgecolor=style.QUIET, linewidth=0.7))
        _draw_marks(ax, plan, site, {"slots": {}, "badges": badges})
    ax.add_collection(PatchCollection(discs, match_original=True, zorder=4))
    title = f"{layer.title} with {variant.name}" if variant else layer.title
    style.heading(ax, game.name, with_edits(result.game, f"{title}. {result_sentences.method(result)}."))


def _looks(figures: Mapping[Any, float], is_change: bool) -> dict[Any, tuple[Any, list[tuple[str, str]]]]:
    """A colour and a badge for each."""
    top = max(map(abs, figures.values()), default=0) or 1
    scale = ScalarMappable(Normalize(-top if is_change else 0, top), style.CHANGE if is_change else style.HEAT)
    form = f"{'+' if is_change else ''}.{2 if top < 10 else 1}f"
    return {name: (scale.to_rgba(each), [(format(each, form), "")]) for name, each in figures.items()}  # type: ignore[arg-type]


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
        ground = "white" if not is_whole or any(slot["owner"] for slot in place["slots"].values()) else None
        shapes.write(ax, style.plain(site["label"]), (x, y), 17 if is_whole else 14, 1.5 * radius, ground)
    else:
        shapes.write(ax, style.plain(site["label"], 20), (x, y + radius + 13), 17, 150, "white", zorder=7)
    marks.badges(
        ax, place["badges"], (x + radius + 9 * len(place["badges"]), y - (0.7 * radius if is_whole else 0)), _BADGE
    )
    marks.pawns(ax, place.get("pawns", ()), (x, y - radius - 4), _PAWN, 2.8 * radius)
