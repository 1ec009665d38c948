"""A board to play on, as the kit and the figure show it: its scene in little ink, all its words, and its legend."""

import math
from collections.abc import Sequence
from statistics import median
from typing import Any, NamedTuple

from ludograph.design.views.prose.speaker import speaker_of
from ludograph.design.views.scene import look
from ludograph.design.views.scene.boards import board_scene
from ludograph.design.views.scene.captions import Captions
from ludograph.design.views.scene.colors import pale
from ludograph.design.views.scene.drawing import Box, Mark, around
from ludograph.design.views.scene.fitting import BAND
from ludograph.design.views.scene.inscriptions import Inscriptions
from ludograph.design.views.scene.legend import Entry, legend_of, remarks_on
from ludograph.design.views.scene.map_inscriptions import MapInscriber
from ludograph.design.views.scene.painter import Painter, Shown
from ludograph.design.views.scene.passing_bridges import passing, with_passing_bridges
from ludograph.design.views.scene.spacing import gaps
from ludograph.design.views.scene.track_inscriptions import TrackInscriber
from ludograph.design.views.scene.tracks import Scene
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

# In millimetres: the least width of a place, the room for each pawn on it, and the least depth and width of a slot.
SQUARE, _WIDEST, _PAWN, _SLOT = 25, 36, 13, 12.5
_SMALLEST = 0.8  # a place that had to shrink keeps this share of that
_GROWTHS = (1, 1.12, 1.25, 1.4)
_FEW_MISFITS = 0.04  # of all places; these are not worth a larger board
_CLOSER = 1.25  # how much sites grow where bridges need no room
_EMPTY_SLOT = {"owner": 0, "stack": ("", ""), "badges": []}


class PrintedBoard(NamedTuple):
    """In millimetres from its top left corner, at the least size at which it can be played and read."""

    marks: Sequence[Mark]  # from the lowest up
    size: complex
    picture: Box | None
    legend: Sequence[Entry]
    remarks: Sequence[str]


def printed_board(game: TrackGame | MapGame) -> PrintedBoard:
    if isinstance(game, MapGame):
        scene = board_scene(game, game)  # beside a base, its bridges are those of the file, before any set-up
        scene = with_passing_bridges(scene)
        inscriptions = MapInscriber(game, scene).inscribe()
    else:
        scene = board_scene(game)
        inscriptions = TrackInscriber(game).inscribe(scene)
    scene = _lean(scene, inscriptions)
    scale, captions = _roomy(scene, inscriptions, _least_scale(scene, _crowd(game)))
    numbers = {name: number for number, name in enumerate(scene["names"])}
    held: dict[int, Any] = {}
    for name, layer in inscriptions.slots:
        held.setdefault(numbers[name], {"slots": {}})["slots"][layer] = _EMPTY_SLOT
    marks = sorted([*Painter(scene, Shown(held)).paint_all(), *captions.marks], key=lambda mark: mark.level)
    pictures = [scene["backdrop"]["box"]] if scene["backdrop"] else []
    left, top, right, bottom = (scale * side for side in around([*pictures, *(mark.box for mark in marks)], 1 / scale))
    picture = next(
        (tuple(scale * side - at for side, at in zip(box, (left, top) * 2, strict=True)) for box in pictures), None
    )
    return PrintedBoard(
        [mark.moved(-complex(left, top), scale) for mark in marks],
        complex(right - left, bottom - top),
        picture,
        legend_of(scene, captions, scale, speaker_of(game)),
        [*inscriptions.remarks, *remarks_on(captions)],
    )


def _lean(scene: Scene, inscriptions: Inscriptions) -> Scene:
    """With pale faces and thin bands, and without the words and badges that a screen has."""
    growth = _CLOSER if _has_room_to_grow(scene, inscriptions) else 1
    hub = look.path(look.arc(look.hub_for(len(scene.get("layers", ()))), steps=24), 3)
    places, outlines = {}, dict[str, look.Path]()
    for name, place in scene["places"].items():
        bands = place.get("bands", ())
        outlines |= {band: look.band(place["outline"], at, len(bands), BAND) for at, (band, _) in enumerate(bands)}
        fill = "#ffffff" if place["fill"] == look.PAPER else pale(place["fill"], 36)
        places[name] = place | {"words": {}, "fill": fill, "size": growth * place["size"]}
    scenery = [
        each
        | {
            "label": "",
            "caption": each["label"],
            "fill": pale(each["fill"], 14),
            "pen": {"stroke": each["fill"], "width": 1.5},
        }
        for each in scene.get("scenery", ())
    ]
    return scene | {
        "look": look.ON_PAPER | {"outlines": {"hub": hub}},
        "places": places,
        "outlines": outlines,
        "scenery": scenery,
        "edges": {key: edge | {"badges": []} for key, edge in scene["edges"].items()},
        "wedges": [each | {"initial": "", "letters": each["initial"]} for each in scene.get("wedges", ())],
    }


def _has_room_to_grow(scene: Scene, inscriptions: Inscriptions) -> bool:
    """Whether it is a map whose plain bridges do no more than join its sites, and keep clear of the others."""
    if scene["kind"] != "map" or len(scene["layers"]) > 1 or any(inscriptions.edges.values()) or scene["backdrop"]:
        return False
    places = scene["places"].values()
    apart = gaps([(place["x"], place["y"]) for place in places], is_round=True)
    if any(gap < 1.15 * _CLOSER * place["size"] for gap, place in zip(apart, places, strict=True)):
        return False
    return not any(edge["way"] or edge["owner"] for edge in scene["edges"].values()) and not passing(scene, _CLOSER)


def _crowd(game: TrackGame | MapGame) -> int:
    """How many pawns may have to share an ordinary place."""
    if isinstance(game, MapGame):
        return game.players * game.file.pieces.pawns
    rules = game.file.rules
    return (game.players if rules.meet == "share" else 1) * min(rules.pawns, rules.capacity or rules.pawns)


def _least_scale(scene: Scene, crowd: int) -> float:
    """The millimetres in one unit of the scene."""
    places, layers = scene["places"].values(), len(scene.get("layers", ()))
    width = min(max(SQUARE, _PAWN * math.sqrt(crowd)), _WIDEST)
    if layers > 1:
        hub = look.hub_for(layers)
        share = min(look.DISC - hub, math.pi * (look.DISC + hub) / layers)  # of a site's size, for a slot
        width = max(width, 2 * look.DISC * _SLOT / share)
    widths = [2 * place["size"] * (look.DISC if place["outline"] == "disc" else look.HALF_TILE) for place in places]
    return width / float(min(median(widths), min(widths) / _SMALLEST))


def _roomy(scene: Scene, inscriptions: Inscriptions, least: float) -> tuple[float, Captions]:
    """The least scale at which most words fit, or at which a larger one would gain little."""
    few, tried = max(1, _FEW_MISFITS * len(scene["places"])), []
    for growth in _GROWTHS:
        tried.append((least * growth, Captions(scene, inscriptions, least * growth)))
        if tried[-1][1].misfits <= few:
            return tried[-1]
    return next(each for each in tried if each[1].misfits <= tried[-1][1].misfits + few)
