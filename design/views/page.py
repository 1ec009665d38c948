"""The interactive page: one HTML file that needs no network."""

from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined, Template

from ludograph.analysis.result import Result
from ludograph.design.check import Check
from ludograph.design.compare import Comparison, Variant
from ludograph.design.deduce import Deduction
from ludograph.design.studies.results import Study
from ludograph.design.view import Answer
from ludograph.design.views import checks, curves, studies
from ludograph.design.views.commands import Commands, commands
from ludograph.design.views.display import Drawing, Picture, display_of
from ludograph.design.views.knowledge import deductions
from ludograph.design.views.phrases import length_unit
from ludograph.design.views.reports import report
from ludograph.design.views.tables import Report

ASSETS = Path(__file__).parent / "assets"
_TABLE_ROWS = 200
_DRAWN_VARIANTS = 3


def page(subject: Answer, drawing: Drawing, command: str = "") -> str:
    again = Commands(lines=(command,)) if command else commands(subject)
    if isinstance(subject, Deduction):
        return render(*deductions.parts_of_page(subject), subject.log.game.file.credits, again=again)
    if isinstance(subject, Check):
        return render(checks.report(subject), checks.picture(subject), subject.game.file.credits, again=again)
    if isinstance(subject, Study):
        sources = dict.fromkeys(credit for found in subject.comparisons for credit in found.base.game.file.credits)
        about = Picture("study.html.j2", (), {}, {"about": subject.about})
        return render(studies.report(subject), about, [*sources], again=again)
    base, variants = (subject, ()) if isinstance(subject, Result) else (subject.base, _drawn(subject))
    results = [base, *(variant.result for variant in variants)]
    names = ["Base" if variants else base.game.name, *(variant.name for variant in variants)]
    alike = [at for at, result in enumerate(results) if result.game.kind == base.game.kind]
    picture = display_of(base).picture([names[at] for at in alike], [results[at] for at in alike], drawing)
    credits = dict.fromkeys(credit for result in results for credit in result.game.file.credits)
    chart = curves.chart(names, results)
    return render(report(subject), picture, list(credits), chart and chart | {"unit": length_unit(*results)}, again)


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


def template(name: str) -> Template:
    loader = FileSystemLoader(ASSETS)
    return Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True).get_template(name)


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
        **picture.context,
    )
