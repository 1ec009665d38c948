"""The tables and the picture of a map game."""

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

    found = backdrop(game)
    return found and found.scaled(scene["scale"]).for_page()
