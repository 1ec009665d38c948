"""The sheets of cards, and of their backs. All lengths are in millimetres."""

from collections.abc import Sequence
from itertools import cycle
from math import ceil
from typing import Any, NamedTuple

from ludograph.design.views.kit.card_faces import Face, deck_sizes, faces_of
from ludograph.design.views.kit.sheets import Paper, Part, refuse_past_limit
from ludograph.design.views.scene.map_plan import plan_of
from ludograph.rules.game import Game
from ludograph.rules.map.game import MapGame

WIDTH, HEIGHT = 63, 88  # a poker card's
_SIGNS = "\u25c6\u25cf\u25b2\u25a0\u2605\u271a\u273f\u2691"  # that tell decks apart at a glance
_MOST_SITES, _MOST_BRIDGES = 150, 400  # of a map that is drawn on a card


class Grid(NamedTuple):
    columns: int
    rows: int
    is_turned: bool  # whether the cards lie on their sides


def card_parts(game: Game, paper: Paper) -> list[Part]:
    """The cards that have backs come first. Those that have none fill up their last sheet."""
    width, height = paper.area
    grids = (
        Grid(int(width // WIDTH), int(height // HEIGHT), False),
        Grid(int(width // HEIGHT), int(height // WIDTH), True),
    )
    grid = max(grids, key=lambda each: each.columns * each.rows)
    size, total = grid.columns * grid.rows, deck_sizes(game).total()
    refuse_past_limit(ceil(total / size), f"{total:,} cards")
    if not total:
        return []
    faces = sorted(faces_of(game), key=lambda each: not each[0].back)
    backed = ceil(sum(copies for face, copies in faces if face.back) / size)
    refuse_past_limit(ceil(total / size) + backed, f"{total:,} cards and their backs")

    cards = [at for at, (_, copies) in enumerate(faces) for _ in range(copies)]
    sheets = [cards[first : first + size] for first in range(0, total, size)]
    shared: dict[str, Any] = {"size": (WIDTH, HEIGHT), "grid": grid, "faces": [face for face, _ in faces]}
    decks = dict.fromkeys(name for face, _ in faces for name in (face.deck, *face.back))
    shared |= {"map": _map(game, [face for face, _ in faces]), "signs": dict(zip(decks, cycle(_SIGNS)))}
    parts = [
        Part("Cards, two-sided", "cards", {**shared, "sheets": sheets[:backed], "backs": True}, 2 * backed),
        Part("Cards", "cards", {**shared, "sheets": sheets[backed:], "backs": False}, len(sheets) - backed),
    ]
    return [part for part in parts if part.pages]


def _map(game: Game, faces: Sequence[Face]) -> dict[str, Any] | None:
    """On which a card shows where its sites lie."""
    if not (isinstance(game, MapGame) and any(face.nodes for face in faces)):
        return None
    if len(game.atlas.sites) > _MOST_SITES or len(game.atlas.ends) > _MOST_BRIDGES:
        return None
    sites = {site["name"]: (site["x"], site["y"]) for site in plan_of(game).sites}
    return {
        "sites": sites,
        "bridges": [*dict.fromkeys((str(source), str(target)) for source, target in game.atlas.ends)],
    }
