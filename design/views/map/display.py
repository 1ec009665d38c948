"""The tables and the picture of a map game."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

from ludograph.analysis.result import Result
from ludograph.design.compare import Variant
from ludograph.design.views.display import Drawing, Picture
from ludograph.design.views.tables import Table
from ludograph.rules.game import Game


def tables(result: Result) -> list[Table]:
    """All its metrics are those that every game has."""
    return []


def variant_tables(base: Result, variant: Variant) -> list[Table]:
    return []


def picture(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    from ludograph.design.views.map.picture import replayed_map

    found = replayed_map(names, results, drawing)
    backdrops = [_backdrop(result.game, scene) for result, scene in zip(results, found.data["scenes"], strict=False)]
    return found._replace(data={**found.data, "backdrops": backdrops})


def _backdrop(game: Game, scene: Mapping[str, Any]) -> dict[str, Any] | None:
    """The designer's picture, scaled as the sites were."""
    from ludograph.design.views.backdrop import backdrop

    if not (found := backdrop(game)):
        return None
    given = {str(data["site"]): math.hypot(*data["pos"]) for data in game.board.nodes.values() if "pos" in data}
    far = max(scene["sites"], key=lambda site: given.get(site["name"], 0))
    return found.scaled(math.hypot(far["x"], far["y"]) / (given.get(far["name"]) or 1)).for_page()
