"""Games and answers as Jupyter shows them. There are no scripts, so a saved notebook reads the same anywhere."""

from ludograph.analysis.result import Result
from ludograph.design.answers.any_answer import AnyAnswer
from ludograph.design.answers.balance import Balance
from ludograph.design.answers.check import Check
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.deduction import Deduction
from ludograph.design.answers.study import Study
from ludograph.design.views.figures.files import inline
from ludograph.design.views.pages import page
from ludograph.design.views.text import balance_report, check_report, deduction_report, result_report, study_report
from ludograph.design.views.text.report import Report, Section, Table
from ludograph.design.views.text.sentence_parts import with_edits
from ludograph.rules.game import Game

_ROWS = 40


def html(subject: Game | AnyAnswer) -> str:
    drawing = inline(subject) if isinstance(subject, Game | Result | Comparison) else ""
    return page.template("notebook.html.j2").render(report=_report(subject), drawing=drawing, table_rows=_ROWS)


def _report(subject: Game | AnyAnswer) -> Report:
    match subject:
        case Game():
            variants = [[name, each.about or "; ".join(each.edits)] for name, each in subject.file.variants.items()]
            section = Section("", [subject.file.about], [], [Table(["Variant", "About"], variants)] if variants else [])
            return Report(subject.name, with_edits(subject), [section], [])
        case Balance():
            whole = balance_report.report(subject)
            found = [Section(each.headline, [], [], [], method=each.evidence) for each in subject.findings]
            return whole._replace(sections=[whole.sections[0], *found, *whole.sections[1:]])
        case Study():
            return study_report.report(subject)
        case Deduction():
            return deduction_report.report_of(subject)
        case Check():
            return check_report.report(subject)
    return result_report.report(subject)
