"""The one description of a board, which pages, the studio and figures all paint.

kind, look   "track" or "map"; and the colours, outlines, pens and lettering of look.py
scale        the scene's units in one of `pos`
box, key     left, top, right and bottom of all that is drawn; and the styles of edge that need explaining
names        of the places, in the order by which `contents` numbers them
places       by name: x, y, size, outline, fill and words, and where there are any, bands, label, deed, facts and mark
edges        by name: a style or its own pens, its `line` and other paths, the places it is `between`, and badges
ids          of the edges that an edit or a move can name
start        the contents before the first move
panes        of a track, one for each layer, with the `lanes` opened between its rows; a map has `layers` and `wedges`
backdrop     the designer's picture, or none; a track also has `scenery`, and `signs`, which explains those on squares
outlines     of the bands of colour
changes      from the base, as lines
"""

from typing import Any

from ludograph.design.views.scene import look, maps, tracks
from ludograph.design.views.scene.spacing import words_box
from ludograph.design.views.scene.tracks import Scene
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame, as_track

_MARGIN = 0.3 * look.TILE


def board_scene(game: Game, base: Game | None = None) -> Scene:
    """With a `base`, what differs from it is marked. Scenes share their parts, so none may be changed."""
    base = base if base and are_alike(game, base) else None
    if isinstance(game, MapGame):
        return _finished(maps.map_scene(game, base if isinstance(base, MapGame) else None))
    return _finished(tracks.track_scene(as_track(game), base if isinstance(base, TrackGame) else None))


def unfolded_board_scene(game: TrackGame) -> Scene:
    return _finished(tracks.unfolded_scene(game))


def are_alike(game: Game, base: Game) -> bool:
    """Whether a place of one is the place of that name in the other: it is the same game, or most places look it."""
    if game.kind != base.kind or game.name == base.name:
        return game.kind == base.kind
    ours, theirs = (
        {(node, data.get("pos"), str(data.get("label"))) for node, data in each.board.nodes.items()}
        for each in (game, base)
    )
    return 2 * len(ours & theirs) > max(len(ours), len(theirs))


def _finished(scene: Scene) -> Scene:
    used = {edge.get("style") for edge in scene["edges"].values()}
    used |= {"side route"} if "narrow route" in used else set()
    used |= {edge.get("mark") for edge in scene["edges"].values()}
    key = [(name, color) for name, color in look.EDGE_COLORS.items() if name in used]
    return scene | {"look": look.LOOK, "box": _box(scene), "key": key}


def _box(scene: Scene) -> list[float]:
    boxes = [each["box"] for each in (*scene.get("scenery", ()), *filter(None, [scene["backdrop"]]))]
    boxes += [
        (left, top - 0.6 * look.TILE, right, bottom)
        for pane in scene.get("panes", ())
        if pane["title"]
        for left, top, right, bottom in [pane["box"]]
    ]
    boxes += map(_reach, scene["places"].values())
    xs, ys = [x for box in boxes for x in box[::2]], [y for box in boxes for y in box[1::2]]
    for edge in scene["edges"].values():
        if len(edge["line"]) > 4:  # a straight one stays between its places
            xs += edge["line"][::2]
            ys += edge["line"][1::2]
        if edge.get("badges"):
            xs += [edge["spot"][0] + side * 4 * sum(len(text) + 1 for text, _ in edge["badges"]) for side in (-1, 1)]
            ys.append(edge["spot"][1])
    xs, ys = xs or [0, 8 * look.TILE], ys or [0, 5 * look.TILE]
    return [round(side) for side in (min(xs) - _MARGIN, min(ys) - _MARGIN, max(xs) + _MARGIN, max(ys) + _MARGIN)]


def _reach(place: dict[str, Any]) -> tuple[float, float, float, float]:
    """Of a place with its words, and with the pawns and badges that stand over a site's rim."""
    x, y, half = place["x"], place["y"], place["size"] / 2
    across, up, down = (1.4 * half, 1.5 * half, 1.2 * half) if place["kind"] == "site" else (half, half, half)
    if "side" not in place:
        return x - across, y - up, x + across, y + down
    middle, corner = words_box(
        complex(x, y), place["size"], place["side"], place["words"].get("site") or place["words"]["aside"]
    )
    low, high = middle - corner, middle + corner
    return min(x - across, low.real), min(y - up, low.imag), max(x + across, high.real), max(y + down, high.imag)
