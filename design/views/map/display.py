"""The tables and the picture of a map game."""

from collections.abc import Sequence

from ludograph.analysis.result import Result
from ludograph.design.compare import Variant
from ludograph.design.views.display import Drawing, Picture
from ludograph.design.views.tables import Table


def tables(result: Result) -> list[Table]:
    """All its metrics are those that every game has."""
    return []


def variant_tables(base: Result, variant: Variant) -> list[Table]:
    return []


def picture(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    from ludograph.design.views.map.picture import replayed_map

    return replayed_map(names, results, drawing)
