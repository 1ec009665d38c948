"""What each kind of game adds to reports and pages, in its `design/views/KIND/display.py`."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Protocol, cast

from ludograph.analysis.result import Result
from ludograph.design.compare import Variant
from ludograph.design.views.tables import Table
from ludograph.rules.loading import for_kind


class Drawing(NamedTuple):
    """What the user asked to see."""

    unfolded: bool = False
    replay: int = 1  # which of the simulated games


class Picture(NamedTuple):
    template: str  # in assets/; it extends page.html.j2 and fills its blocks
    scripts: Sequence[str]  # in assets/; they follow vis-network and page.js, which gives them `data`
    data: Mapping[str, Any]
    context: Mapping[str, Any] = {}  # for the template alone
    styles: Sequence[str] = ()


class Display(Protocol):
    def tables(self, result: Result) -> list[Table]: ...

    def variant_tables(self, base: Result, variant: Variant) -> list[Table]: ...

    def picture(self, names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
        """The base comes first. It is called only for pages, so it may import what is slow."""


def display_of(result: Result) -> Display:
    return cast(Display, for_kind("design.views.{}.display", result.game.kind))
