"""What `check` found, as a report."""

from ludograph.boards.support.errors import counted, listing
from ludograph.design.answers.check import Check
from ludograph.design.views.text.report import Report, Section, Table
from ludograph.design.views.text.sentence_parts import with_edits


def summary(found: Check) -> str:
    parts = {**found.parts, "variant": len(found.game.variants)}
    return f"{found.game.name} can be played. It has {listing(counted(n, what) for what, n in parts.items() if n)}."


def report(found: Check) -> Report:
    game = found.game
    tables = [
        Table(["Square", "Fault"], [list(fault) for fault in faults(found)]),
        Table(["Part", "Count"], [[what, f"{count:,}"] for what, count in found.parts.items() if count]),
    ]
    findings = [summary(found), *found.remarks, *([] if found.warnings else [found.all_clear])]
    method = with_edits(game, "The game was checked." if game.edits else "The whole file was checked.")
    section = Section("", findings, list(found.warnings), [table for table in tables if table.rows])
    return Report(game.name, method, [section], [], game.edits)


def faults(found: Check) -> list[tuple[str, str]]:
    kinds = {"dead end": found.dead_ends, "no way home": found.traps, "unreachable": found.unreachable}
    return [(square, fault) for fault, squares in kinds.items() for square in squares]
