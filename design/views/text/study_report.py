"""A study as one report, with a section for each of its comparisons."""

from collections.abc import Iterator

from ludograph.analysis.chain.chains import transition_matrix
from ludograph.analysis.running.jobs import fingerprint
from ludograph.design.answers.study import Part, Study
from ludograph.design.views.text import plots, ranking_report, result_sentences
from ludograph.design.views.text.assumptions import assumptions
from ludograph.design.views.text.report import Report, Section
from ludograph.design.views.text.sentence_parts import length_unit


def report(study: Study) -> Report:
    notes = assumptions(study)
    if any(found.question and found.question.claims > 1 for found in study.comparisons):
        notes.append(
            "The rows of a comparison played the same games. The intervals of the changes are widened (Bonferroni), "
            f"so that the chance of even one false finding in the whole study is at most 5%. {ranking_report.ARROWS}"
        )
    return Report(study.name, f"Ludograph {study.version}, seed {study.seed}", [*map(_section, study.parts)], notes)


def _section(part: Part) -> Section:
    found, base = part.comparison, part.comparison.base
    section = ranking_report.section(found)
    game = "; ".join([base.outline.label, *base.outline.edits])
    # On a loop, the changes mean little without the ranking that they change.
    about_base = result_sentences.of_result(base) if base.long_run else []
    method = result_sentences.method(base, found.variants)
    return section._replace(
        heading=part.heading,
        method=f"{game} (fingerprint {fingerprint(base.outline)[:12]}): {method}",
        findings=[*about_base, *section.findings] if found.variants else result_sentences.of_result(base),
        plots=[*section.plots, *_asked_for(part)],
    )


def _asked_for(part: Part) -> Iterator[plots.Plot]:
    found = part.comparison
    if "matrix" in part.show:
        yield plots.matrix(transition_matrix(found.base.game))
    if "lengths" in part.show:
        sound = [each for each in found.variants if each.result.lengths]
        drawn = sound[:: -(-len(sound) // plots.MOST_LINES) or 1]
        results = [found.base, *(each.result for each in drawn)]
        yield from plots.lengths(["Base", *(each.name for each in drawn)], results, length_unit(*results))
