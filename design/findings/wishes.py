"""Is the brief met?"""

from collections.abc import Iterator, Sequence

from ludograph.analysis.result import Estimate, Result
from ludograph.boards.support.errors import LudographError, listing
from ludograph.design.answers.balance import Doubt, Finding, Wish
from ludograph.design.answers.brief import Brief, blame
from ludograph.design.answers.metric_patterns import check_names
from ludograph.design.views.text.digits import write


def check_targets(brief: Brief, pilot: Result) -> None:
    """A mistyped metric is found before the work is done."""
    assert pilot.game.file.brief
    for text, target in brief.targets.items():
        try:
            check_names([target.metric], [pilot])
        except LudographError as error:
            raise blame(pilot.game, error, "targets", pilot.game.file.brief.targets.index(text)) from None


def wishes(brief: Brief, result: Result, findings: Sequence[Finding], doubts: Sequence[Doubt]) -> Iterator[Wish]:
    for text, target in brief.targets.items():
        figure = result.metrics.get(target.metric, Estimate())
        is_sure = not result.games or target.is_settled(figure)
        yield Wish(text, target.is_met(figure), is_sure, write(target.metric, figure))
    for text, avoided in brief.avoided.items():
        found = [each.subject or each.kind for each in findings if avoided.covers(each.kind, each.subject)]
        is_open = any(avoided.covers(each.kind, each.subject) for each in doubts)
        yield Wish(f"avoid {text}", not found, bool(found) or not is_open, listing(dict.fromkeys(found), 3) or "none")
