"""Paints the scene of a board as a drawing, as board-painter.js does in a page."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from scipy.spatial import KDTree

from ludograph.design.views.scene import look
from ludograph.design.views.scene.colors import ink_on, seat_color
from ludograph.design.views.scene.drawing import (
    BADGES,
    GROUND,
    PAWNS,
    PIECES,
    PLACES,
    ROADS,
    SLIDES,
    WORDS,
    Brushes,
    Mark,
)
from ludograph.design.views.scene.look import INK, LOOK
from ludograph.design.views.scene.spacing import words_box
from ludograph.design.views.scene.tracks import Scene

Part = Mapping[str, Any]
MOST_NEAR = 250  # a board with more places shows only their names and signs


class Shade(NamedTuple):
    fill: str
    text: str = ""
    strength: float = 0


class Shown(NamedTuple):
    """What is on a board, or the figures that colour it."""

    places: Mapping[int, Part]  # from the contents
    shades: Mapping[str, Shade] | None = None
    edge_shades: Mapping[str, Shade] | None = None  # by the edge's name
    traps: frozenset[str] = frozenset()


class Painter(Brushes):
    """With a `layer`, a map has only that one."""

    def __init__(self, scene: Scene, shown: Shown, layer: int | None = None) -> None:
        super().__init__()
        self._scene, self._shown, self._layer = scene, shown, layer
        self._colors = scene["look"]["colors"]
        self._has_wedges = layer is None and len(scene.get("layers", ())) > 1
        self._distance = "near" if len(scene["names"]) <= MOST_NEAR else "far"
        self._over_places: list[Any] = [np.empty((0, 2))]

    def paint_all(self) -> list[Mark]:
        """The faces of the places come in the order of their names."""
        scene, numbers = self._scene, {name: at for at, name in enumerate(self._scene["names"])}
        self._ground()
        for name, edge in scene["edges"].items():
            if self._layer is None:
                self._edge(name, edge)
            elif self._layer in edge["lanes"]:
                self._edge(name, edge | edge.get("apart", {}).get(self._layer, {}) | {"badges": []})
        crossing = KDTree(np.vstack(self._over_places))
        for name, place in scene["places"].items():
            held, at = self._shown.places.get(numbers.get(name, -1), {}), complex(place["x"], place["y"])
            slots = {n: slot for n, slot in held.get("slots", {}).items() if self._layer in (None, n)}
            shade = None if self._shown.shades is None else self._shown.shades.get(name, Shade(look.PAPER))
            self._face(place, at, shade, held.get("owner", 0), is_trap=name in self._shown.traps)
            self._pieces(place, at, slots)
            owner = 0 if self._has_wedges else next((slot["owner"] for slot in slots.values()), 0)
            is_crossed = crossing.query((at.real, at.imag), p=np.inf)[0] < 0.55 * place["size"]
            self._words(place, at, shade, owner, is_crossed=bool(is_crossed))
            self._pawns(place, at, held)
        return self.marks

    def _ground(self) -> None:
        scene = self._scene
        if mat := self._colors["mat"]:
            self.paint([look.path(look.rounded_box(scene["box"], 14))], {"fill": mat}, GROUND)
        for each in scene.get("scenery", ()):
            left, top, right, bottom = each["box"]
            box = look.rounded_box((left + 1, top + 1, right - 1, bottom - 1), 8)
            self.paint([look.path(box)], {"fill": each["fill"], **each.get("pen", {})}, GROUND + 0.2)
            middle = complex(left + right, top + bottom) / 2
            self.write(each["label"], middle, min(30, (bottom - top) / 2), 0.9 * (right - left), GROUND + 0.3)
        own = [] if self._layer is None else [{"title": scene["layers"][self._layer], "box": scene["box"]}]
        for pane in scene.get("panes", own):
            left, top, right, _ = pane["box"]
            height = 0.06 * (right - left) if own else 26
            self.write(
                pane["title"], complex((left + right) / 2, top - 0.7 * height), height, right - left, WORDS, bold=True
            )

    def _edge(self, name: str, edge: Part) -> None:
        is_map, shades = self._scene["kind"] == "map", self._shown.edge_shades
        is_under = not look.is_over(edge)
        pens, shade = edge.get("pens") or self._scene["look"]["edges"][edge["style"]], (shades or {}).get(name)
        if shade and is_map:
            width = 4 + 12 * shade.strength
            pens = [{"stroke": look.QUIET, "width": width + 2}, {"stroke": shade.fill, "width": width}]
            pens.append({"path": "head", "fill": look.QUIET})
        level = ROADS + LOOK["levels"].get(edge.get("style"), 0) / 4 if is_under else SLIDES
        for at, pen in enumerate(pens):
            if self._scene["backdrop"] and edge.get("style") == "track":  # on a photo, the roads are already drawn
                pen = pen | {"stroke": f"{pen['stroke']}{self._colors['road veil']}"}
            self.paint(
                edge.get(pen["path"], ()) if "path" in pen else [edge["line"]],
                pen | {"name": "edges"},
                level + at / 100,
            )
        if not is_under:
            line = np.reshape(edge["line"], (-1, 2))
            self._over_places.append(np.linspace(line[:-1], line[1:], 60 // (len(line) - 1) + 2).reshape(-1, 2))
        if badges := edge.get("badges") if shades is None else shade and shade.text and [(shade.text, "")]:
            self.badges(badges, complex(*edge["spot"]), 19 if is_map else 14, BADGES)

    def _face(self, place: Part, at: complex, shade: Shade | None, owner: int, *, is_trap: bool) -> None:
        outline, size, mark = [LOOK["outlines"][place["outline"]]], place["size"], place.get("mark")
        fill = shade.fill if shade else place["fill"]
        if self._scene["backdrop"]:
            fill += self._colors["veil"]
        elif mark != "removed" and self._colors["shadow"]:
            self.paint(outline, {"fill": self._colors["shadow"]}, PLACES - 0.1, at + 0.035j * size, size)
        self.paint(outline, {"fill": fill, "name": "places"}, PLACES, at, size)
        for band, color in place.get("bands", ()):
            self.paint([self._scene["outlines"][band]], {"fill": color}, PLACES + 0.1, at, size)
        rim = (
            {"stroke": INK, "width": 3.5 if mark else 1.8}
            if mark or place.get("bold")
            else {"stroke": self._colors["rim"], "width": 1}
        )
        self.paint(
            outline, rim | {"closed": True, "dashes": [3, 7] if mark == "removed" else []}, PLACES + 0.2, at, size
        )
        if owner:
            self.paint(
                outline, {"stroke": seat_color(owner), "width": 0.09 * size, "closed": True}, PIECES + 0.5, at, size
            )
        if is_trap:
            self.paint(outline, {"stroke": look.LOST, "width": 0.05 * size, "closed": True}, PIECES + 0.6, at, size)
            self.badges([("!", look.LOST)], at + size * (0.36 - 0.4j), 0.26 * size, BADGES)

    def _pieces(self, place: Part, at: complex, slots: Mapping[int, Part]) -> None:
        size, rim = place["size"], {"stroke": self._colors["rim"], "width": 1, "closed": True}
        for layer, slot in slots.items():
            color, (whole, short) = seat_color(slot["owner"]), slot["stack"]
            if self._has_wedges:
                wedge = self._scene["wedges"][layer]
                self.paint([wedge["outline"]], rim | {"fill": color}, PIECES, at, size)
                chips = [(short, ""), *slot["badges"]] if short else slot["badges"]
                spot, ink = at + size * complex(*wedge["spot"]), ink_on(color) if color else look.QUIET
                self.write("" if chips else wedge["initial"], spot, 0.14 * size, size, WORDS, color=ink)
                self.badges(chips, spot, 0.17 * size, BADGES)
            else:
                if color:
                    self.figure(LOOK["piece"], color, at, size, PIECES)
                chips = [(whole, ""), *slot["badges"]] if whole else slot["badges"]
                self.badges(chips, at + (0 if "site" in place["words"] else 0.36j) * size, 0.275 * size, BADGES)
        if self._has_wedges and slots:
            self.paint([self._scene["look"]["outlines"]["hub"]], rim | {"fill": look.PAPER}, PIECES + 0.1, at, size)

    def _words(self, place: Part, at: complex, shade: Shade | None, owner: int, *, is_crossed: bool) -> None:
        size, ground = place["size"], shade.fill if shade else place["fill"]
        spot = "figure" if place["outline"] == "tile" else "whole figure" if "site" in place["words"] else "low figure"
        figure = {spot: shade.text} if shade and shade.text else {}
        for name, text in (place["words"] | figure).items():
            is_whole = name == "hub" and place["kind"] == "site" and not self._has_wedges
            lettering = dict(LOOK["lettering"]["inside" if is_whole else name])
            if lettering["seen"] not in ("", self._distance) or (figure and lettering.get("yields")):
                continue
            height, width = lettering.pop("height"), lettering.pop("width")
            if lettering.get("outside"):
                self.write(
                    text, words_box(at, size, place["side"], text)[0], height, width, WORDS, **lettering, halo=look.MAT
                )
                continue
            if owner:
                lettering["color"] = ink_on(seat_color(owner))
            elif is_crossed:
                lettering["halo"] = ground
            self.write(
                text,
                at + size * complex(lettering["x"], lettering["y"]),
                size * height,
                size * width,
                WORDS,
                **lettering,
            )

    def _pawns(self, place: Part, at: complex, held: Part) -> None:
        size, pawns = place["size"], held.get("pawns", ())
        spots = LOOK["standing"][min(len(pawns), len(LOOK["standing"])) - 1]
        raised = LOOK["raised"] if place["kind"] == "site" and "site" not in place["words"] else 0
        for number, (seat, count) in enumerate(pawns):
            right, down, height = spots[number % len(spots)]
            feet, tall = at + size * complex(right, down + raised), size * height
            color, level = seat_color(seat), PAWNS + number / 100
            self.figure(LOOK["pawn"], color, feet, tall, level)
            if count > 1:
                self.badges([(f"\u00d7{count}", color)], feet - 0.16j * tall, 0.42 * tall, level + 0.005)
            else:
                self.write(
                    str(seat), feet - 0.19j * tall, 0.32 * tall, tall, level + 0.005, color=ink_on(color), bold=True
                )
        self.badges(held.get("badges", ()), at + size * complex(*LOOK["badges"][place["outline"]]), 0.24 * size, BADGES)
