"""A result or a comparison as a report: its leading sentences, then its tables."""

import re

from ludograph.analysis.result import Result
from ludograph.boards.support.errors import counted
from ludograph.design.answers.comparison import Comparison, Variant
from ludograph.design.views.text import metric_labels, ranking_report, result_sentences, track_tables
from ludograph.design.views.text.assumptions import assumptions
from ludograph.design.views.text.ranking_sentences import FLAGS
from ludograph.design.views.text.report import Listing, Report, Section
from ludograph.design.views.text.sentence_parts import differ_in_players, length_unit, value, with_edits
from ludograph.rules.track.game import TrackGame

_QUESTIONS = Listing(
    "Questions",
    {"unanswered.share": "Nobody can answer", "wrong_accusations.mean": "Wrong accusations in a game"},
)


def report(subject: Result | Comparison) -> Report:
    if isinstance(subject, Result):
        base, notes = subject, assumptions(subject)
        tables = [each.of(subject.metrics) for each in _listings(subject)]
        if isinstance(subject.game, TrackGame):
            tables += track_tables.tables(subject)
        sections = [
            Section("", result_sentences.of_result(subject), list(subject.warnings), [t for t in tables if t.rows])
        ]
    else:
        base, notes = subject.base, ranking_report.notes(subject)
        sections = (
            [ranking_report.section(subject)]
            if subject.question
            else [_variant_section(base, v) for v in subject.variants]
        )
    method = result_sentences.method(base, () if isinstance(subject, Result) else subject.variants)
    return Report(base.game.name, with_edits(base.game, method), sections, notes, base.game.edits)


def _listings(*results: Result) -> list[Listing]:
    players = max(result.outline.players for result in results)
    labels = {name: label for name, label in metric_labels.LENGTHS.items() if players > 1 or name != "turns.mean"}
    if len(results) > 1 and any(result.games for result in results):
        # These two hang on a few games, so a change in them is mostly luck.
        del labels["length.min"], labels["length.mode"]
    unit = length_unit(*results)
    if differ_in_players(*results):  # their rounds cannot be compared
        minutes = {name: label for name, label in labels.items() if name.startswith("minutes.")}
        unit, labels = "turns of all players", {"turns.mean": "Mean length", "turns.sd": "Standard deviation"} | minutes
    rivals = not all(result.together for result in results)
    if rivals:
        labels |= {f"win.{seat}": f"Seat {seat} wins" for seat in range(1, players + 1)}
        labels["win.gap"] = metric_labels.label("win.gap")
    elif any(value(result, "draw") for result in results):
        labels["win.any"] = "Won"
    for name, label in (metric_labels.TIES | metric_labels.MISHAPS if rivals else metric_labels.MISHAPS).items():
        if any(value(result, name) and not result.long_run for result in results):
            labels[name] = label
    listings = [Listing(f"Lengths in {unit}", labels), Listing("Play", metric_labels.PLAY)]
    metrics = [name for result in results for name in result.metrics]
    if any(name.startswith("endings.") for name in metrics) and not all(result.chooses for result in results):
        metrics = [name for name in metrics if not name.startswith("endings.")]  # lone pawns have no such figures
    for title, column, pattern, label in metric_labels.FAMILIES:
        matches = filter(None, map(re.compile(pattern, re.DOTALL).fullmatch, metrics))
        listings.append(Listing(title, {match[0]: match.expand(label) for match in matches}, column))
    return [*listings, _QUESTIONS]


def _variant_section(base: Result, variant: Variant) -> Section:
    result = variant.result
    tables = [
        each.compared(base.metrics, result.metrics, variant.change, simulated=result.method != "exact")
        for each in _listings(base, result)
    ]
    if isinstance(base.game, TrackGame) and isinstance(result.game, TrackGame):
        tables += track_tables.variant_tables(base, variant)
    heading = variant.name
    if variant.edits and variant.name != "; ".join(variant.edits):
        about = result.game.file.variants[variant.name].about if variant.name in result.game.variants else ""
        heading += f": {about or '; '.join(variant.edits)}"
    if result.outline.players != base.game.players:
        heading += f" ({counted(result.outline.players, 'player')})"
    warnings = [
        w if w in result.warnings else f"In the base: {w}" for w in dict.fromkeys([*result.warnings, *base.warnings])
    ]
    if variant.flag:
        warnings.append(f"This variant {FLAGS[variant.flag]}, so its other figures may look better than it plays.")
    return Section(
        heading, result_sentences.of_variant(base, variant), warnings, [each for each in tables if each.rows]
    )
