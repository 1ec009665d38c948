"""What reports and pages add for a knowledge game."""

from collections.abc import Sequence

from ludograph.analysis.result import Result
from ludograph.design.compare import Variant
from ludograph.design.views.display import Drawing, Picture
from ludograph.design.views.tables import Listing, Table

_QUESTIONS = Listing(
    "Questions",
    {"unanswered.share": "Nobody can answer", "wrong_accusations.mean": "Wrong accusations in a game"},
)


def tables(result: Result) -> list[Table]:
    return [_QUESTIONS.of(result.metrics)]


def variant_tables(base: Result, variant: Variant) -> list[Table]:
    return [_QUESTIONS.compared(base.metrics, variant.result.metrics, variant.change, simulated=True)]


def picture(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    from ludograph.design.views.knowledge.picture import of_games

    return of_games(names, results, drawing)
