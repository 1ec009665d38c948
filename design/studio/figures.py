"""A comparison as the studio's panels show it. Every number is written out here, so that the page only places text."""

from typing import Any

from ludograph.analysis.result import Estimate, Result
from ludograph.boards.support.errors import counted
from ludograph.design.answers.comparison import Comparison, within_noise
from ludograph.design.studio.options import advised
from ludograph.design.views.text import curves, metric_labels, result_sentences
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.loop_sentences import busiest_first, square_title
from ludograph.design.views.text.result_report import report
from ludograph.design.views.text.sentence_parts import length_unit, value

_HEADLINES, _MOST_SEATS, _MOST_ROWS = 3, 12, 40
_SIDES = ("Base", "Variant")


def figures(found: Comparison) -> dict[str, Any]:
    base, variant = found.base, found.variants[0].result if found.variants else found.base
    change = found.variants[0].change if found.variants else {}
    results = [base, variant] if found.variants else [base]
    told = report(found if found.variants else base)
    section = told.sections[0]
    chart = curves.chart(_SIDES, results)

    def headline(metric: str, label: str) -> dict[str, str]:
        before, after = (write(metric, side.metrics.get(metric, Estimate())) for side in (base, variant))
        moved = change.get(metric, Estimate())
        return {
            "metric": metric,
            "label": label,
            "base": before,
            "variant": after,
            "change": "" if moved.value is None else write(metric, moved, change=True),
            "way": "noise" if within_noise(moved) else "more" if (moved.value or 0) > 0 else "less",
        }

    return {
        "findings": section.findings,
        "warnings": [*map(advised, section.warnings)],
        "notes": [*map(advised, told.notes)],
        "traps": {"base": base.traps, "variant": variant.traps},
        "methods": {"base": _method(base), "variant": _method(variant)},
        "headlines": [headline(metric, label) for metric, label in _headlines(base, variant).items()],
        "chart": chart and chart | {"unit": length_unit(*results)},
        "seats": _seats(results),
        "tables": [{"header": table.header, "rows": table.rows[:_MOST_ROWS]} for table in section.tables],
    }


def _method(result: Result) -> dict[str, str]:
    how = counted(result.games, "game") if result.games else "exact"
    who = counted(result.game.players, "player") + (f" ({result_sentences.agents(result)})" if result.chooses else "")
    return {"brief": f"{who}, {how}", "whole": result_sentences.method(result)}


def _headlines(base: Result, variant: Result) -> dict[str, str]:
    """What goes wrong in a game comes before its finer figures."""
    if base.long_run and variant.long_run:
        busiest = busiest_first(base)[:_HEADLINES]
        return {f"long_run.{square}": square_title(base.game, square) for square in busiest}
    mishaps = [name for name in (*metric_labels.MISHAPS, "draw") if any(value(side, name) for side in (base, variant))]
    if base.together and variant.together:  # a game that a team does not win is lost, not drawn
        mishaps = ["win.any" if name == "draw" else name for name in mishaps]
    rivals = [] if base.together or variant.together else ["win.1"]
    wanted = ["length.mean", *mishaps[:1], *rivals, "score.total", "length.median", "length.q90"]
    if base.game.players != variant.game.players:  # their rounds cannot be compared
        wanted = ["turns.mean", *(name for name in wanted if not name.startswith("length."))]
    known = [name for name in wanted if name in base.metrics or name in variant.metrics]
    return {name: metric_labels.label(name) for name in known[:_HEADLINES]}


def _seats(results: list[Result]) -> list[dict[str, Any]]:
    """For each seat, a bar for each game in which that seat has rivals."""
    rivalries = {at: result for at, result in enumerate(results) if not (result.together or result.long_run)}
    shares: dict[int, dict[int, Estimate]] = {}
    for at, result in rivalries.items():
        for seat in range(1, min(result.game.players, _MOST_SEATS) + 1):
            shares.setdefault(seat, {})[at] = result.metrics.get(f"win.{seat}", Estimate())
    top = max((share.value or 0 for row in shares.values() for share in row.values()), default=0) or 1

    def bar(at: int, share: Estimate) -> dict[str, Any]:
        drawn = {"width": 100 * (share.value or 0) / top, "color": curves.COLORS[at]}
        return drawn | {"text": write("win.", share), "side": _SIDES[at]}

    return [{"name": f"Seat {seat}", "bars": [*map(bar, row, row.values())]} for seat, row in shares.items()]
