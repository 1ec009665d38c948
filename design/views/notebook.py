"""Games and answers as Jupyter shows them. There are no scripts, so a saved notebook reads the same anywhere."""

from ludograph.analysis.result import Result
from ludograph.design.check import Check
from ludograph.design.compare import Comparison
from ludograph.design.deduce import Deduction
from ludograph.design.studies.results import Study
from ludograph.design.view import Answer
from ludograph.design.views import checks, page, reports, studies
from ludograph.design.views.figures.files import inline
from ludograph.design.views.knowledge import deductions
from ludograph.design.views.phrases import with_edits
from ludograph.design.views.tables import Report, Section, Table
from ludograph.rules.game import Game

_ROWS = 40


def html(subject: Game | Answer) -> str:
    drawing = inline(subject) if isinstance(subject, Game | Result | Comparison) else ""
    return page.template("notebook.html.j2").render(report=_report(subject), drawing=drawing, table_rows=_ROWS)


def _report(subject: Game | Answer) -> Report:
    match subject:
        case Game():
            variants = [[name, each.about or "; ".join(each.edits)] for name, each in subject.file.variants.items()]
            section = Section("", [subject.file.about], [], [Table(["Variant", "About"], variants)] * bool(variants))
            return Report(subject.name, with_edits(subject), [section], [])
        case Study():
            return studies.report(subject)
        case Deduction():
            return deductions.report_of(subject)
        case Check():
            return checks.report(subject)
    return reports.report(subject)
