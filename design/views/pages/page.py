"""The interactive page: one HTML file that needs no network."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from ludograph.analysis.result import Result
from ludograph.boards.support import limits
from ludograph.design.answers.any_answer import AnyAnswer
from ludograph.design.answers.balance import Balance
from ludograph.design.answers.check import Check
from ludograph.design.answers.comparison import Comparison, Variant
from ludograph.design.answers.deduction import Deduction
from ludograph.design.answers.study import Study
from ludograph.design.views.pages import balance, knowledge_replay, replay, track_heat
from ludograph.design.views.pages.picture import Drawing, Picture
from ludograph.design.views.text import balance_report, check_report, curves, deduction_report, study_report
from ludograph.design.views.text.assumptions import assumptions
from ludograph.design.views.text.command_lines import Commands, commands
from ludograph.design.views.text.report import Report
from ludograph.design.views.text.result_report import report
from ludograph.design.views.text.sentence_parts import length_unit
from ludograph.design.views.text.sorting import sortable
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

ASSETS = Path(__file__).parent / "assets"
_TABLE_ROWS = 200
_DRAWN_VARIANTS = 3


def page(subject: AnyAnswer, drawing: Drawing, command: str = "") -> str:
    again = Commands(lines=(command,)) if command else commands(subject)
    if isinstance(subject, Deduction):
        return render(
            deduction_report.report_of(subject, with_grid=False),
            _deduction_picture(subject),
            subject.log.game.file.credits,
            again=again,
        )
    if isinstance(subject, Check):
        return render(check_report.report(subject), _check_picture(subject), subject.game.file.credits, again=again)
    if isinstance(subject, Study):
        sources = dict.fromkeys(credit for found in subject.comparisons for credit in found.base.game.file.credits)
        about = Picture("study.html.j2", (), {}, {"about": subject.about})
        return render(study_report.report(subject), about, [*sources], again=again)
    base, variants = (subject, ()) if isinstance(subject, Result) else (subject.base, _drawn(subject))
    results = [base, *(variant.result for variant in variants)]
    names = ["Base" if variants else base.game.name, *(variant.name for variant in variants)]
    alike = [at for at, result in enumerate(results) if result.game.kind == base.game.kind]
    picture = _picture([names[at] for at in alike], [results[at] for at in alike], drawing)
    credits = dict.fromkeys(credit for result in results for credit in result.game.file.credits)
    chart = curves.chart(names, results)
    chart = chart and chart | {"unit": length_unit(*results)}
    if isinstance(subject, Balance):
        picture = picture._replace(
            context={**picture.context, "balance": balance.context(subject)}, styles=[*picture.styles, "balance.css"]
        )
        return render(
            balance_report.report(subject)._replace(notes=assumptions(subject)), picture, list(credits), chart, again
        )
    return render(report(subject), picture, list(credits), chart, again)


def _picture(names: Sequence[str], results: Sequence[Result], drawing: Drawing) -> Picture:
    """The base comes first."""
    if not results[0].game.has_places:
        return knowledge_replay.of_games(names, results, drawing)
    if isinstance(results[0].game, MapGame) or (any(result.chooses for result in results) and not drawing.unfolded):
        return replay.replayed(names, results, drawing)
    return track_heat.heat_map(names, results, drawing)


def _deduction_picture(found: Deduction) -> Picture:
    return knowledge_replay.of_deduction(found, [deduction_report.grid(each) for each in found.inference.counts])


def _check_picture(found: Check) -> Picture:
    game = found.game
    if isinstance(game, TrackGame) and len(game.board.nodes) <= limits.DRAWN_NODES:
        return track_heat.faults(game, check_report.faults(found))
    from ludograph.design.views.figures.files import inline  # matplotlib is slow to import

    return Picture("check.html.j2", (), {}, {"drawing": inline(game, "svg") if isinstance(game, MapGame) else ""})


def _drawn(found: Comparison) -> Sequence[Variant]:
    """Of many rows, only the few that matter most get a board and a curve."""
    if found.question is None:
        return found.variants
    sound = [each for each in found.variants if each.flag != "failed"]
    if found.question.verb == "sweep":
        sound = [*{each.name: each for each in (found.best, *sound[:1], *sound[-1:]) if each}.values()]
    return sound[:_DRAWN_VARIANTS]


def asset(name: str) -> str:
    return (ASSETS / name).read_text(encoding="utf-8")


def network_library() -> str:
    return (files("pyvis") / "lib" / "vis-9.1.2" / "vis-network.min.js").read_text(encoding="utf-8")


@cache
def template(name: str) -> Template:
    loader = FileSystemLoader(ASSETS)
    pages = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    pages.filters["sortable"] = sortable
    return pages.get_template(name)


def render(
    report: Report,
    picture: Picture,
    credits: Sequence[str] = (),
    chart: dict[str, Any] | None = None,
    again: Commands | None = None,
) -> str:
    scripts = [network_library(), *map(asset, ("page.js", *picture.scripts))] if picture.scripts else []
    return template(picture.template).render(
        report=report,
        credits=credits,
        again=again,
        data=picture.data,
        chart=chart,
        table_rows=_TABLE_ROWS,
        style="".join(map(asset, ("page.css", *picture.styles))),
        scripts=[*scripts, asset("tables.js")],
        **{"balance": None, **picture.context},
    )
