"""A result or a comparison as a report: the findings and tables that all kinds of game share, and those of its kind."""

import re

from ludograph.analysis.result import Result
from ludograph.boards.errors import counted
from ludograph.design.compare import Comparison, Variant
from ludograph.design.views import findings, names, rankings
from ludograph.design.views.display import display_of
from ludograph.design.views.phrases import length_unit, value, with_edits
from ludograph.design.views.tables import Listing, Report, Section


def report(subject: Result | Comparison) -> Report:
    if isinstance(subject, Result):
        base, notes = subject, list(subject.assumptions)
        tables = [each.of(subject.metrics) for each in _listings(subject)] + display_of(subject).tables(subject)
        sections = [Section("", findings.of_result(subject), list(subject.warnings), [t for t in tables if t.rows])]
    else:
        base, notes = subject.base, rankings.notes(subject)
        sections = (
            [rankings.section(subject)] if subject.question else [_variant_section(base, v) for v in subject.variants]
        )
    return Report(base.game.name, with_edits(base.game, findings.method(base)), sections, notes, base.game.edits)


def _listings(*results: Result) -> list[Listing]:
    players = max(result.game.players for result in results)
    labels = {name: label for name, label in names.LENGTHS.items() if players > 1 or name != "turns.mean"}
    if len(results) > 1 and any(result.games for result in results):
        # These two hang on a few games, so a change in them is mostly luck.
        del labels["length.min"], labels["length.mode"]
    rivals = not all(result.together for result in results)
    if rivals:
        labels |= {f"win.{seat}": f"Seat {seat} wins" for seat in range(1, players + 1)}
        labels["win.gap"] = names.label("win.gap")
    elif any(value(result, "draw") for result in results):
        labels["win.any"] = "Won"
    for name, label in (names.TIES | names.MISHAPS if rivals else names.MISHAPS).items():
        if any(value(result, name) and not result.long_run for result in results):
            labels[name] = label
    listings = [Listing(f"Lengths in {length_unit(*results)}", labels), Listing("Play", names.PLAY)]
    metrics = [name for result in results for name in result.metrics]
    if any(name.startswith("endings.") for name in metrics) and not all(result.chooses for result in results):
        metrics = [name for name in metrics if not name.startswith("endings.")]  # lone pawns have no such figures
    for title, column, pattern, label in names.FAMILIES:
        matches = filter(None, map(re.compile(pattern, re.DOTALL).fullmatch, metrics))
        listings.append(Listing(title, {match[0]: match.expand(label) for match in matches}, column))
    return listings


def _variant_section(base: Result, variant: Variant) -> Section:
    result = variant.result
    tables = [
        each.compared(base.metrics, result.metrics, variant.change, simulated=result.method != "exact")
        for each in _listings(base, result)
    ]
    if base.game.kind == result.game.kind:
        tables += display_of(base).variant_tables(base, variant)
    heading = variant.name
    if variant.edits and variant.name != "; ".join(variant.edits):
        about = result.game.file.variants[variant.name].about if variant.name in result.game.variants else ""
        heading += f": {about or '; '.join(variant.edits)}"
    if result.game.players != base.game.players:
        heading += f" ({counted(result.game.players, 'player')})"
    warnings = [
        w if w in result.warnings else f"In the base: {w}" for w in dict.fromkeys([*result.warnings, *base.warnings])
    ]
    return Section(heading, findings.of_variant(base, variant), warnings, [each for each in tables if each.rows])
