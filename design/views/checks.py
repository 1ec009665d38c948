"""What `check` found, as a report."""

from ludograph.boards.errors import listing
from ludograph.design.check import Check
from ludograph.design.views.phrases import counted
from ludograph.design.views.tables import Report, Section, Table


def summary(found: Check) -> str:
    parts = {**found.parts, "variant": len(found.game.variants)}
    return f"{found.game.name} can be played. It has {listing(counted(n, what) for what, n in parts.items() if n)}."


def report(found: Check) -> Report:
    game = found.game
    faults = {"dead end": found.dead_ends, "trap": found.traps, "unreachable": found.unreachable}
    tables = [
        Table(["Square", "Fault"], [[square, fault] for fault, squares in faults.items() for square in squares]),
        Table(["Part", "Count"], [[what, f"{count:,}"] for what, count in found.parts.items() if count]),
    ]
    findings = [summary(found), *found.remarks, *[found.all_clear] * (not found.warnings)]
    method = f"With {'; '.join(game.edits)}. The game was checked." if game.edits else "The whole file was checked."
    return Report(game.name, method, [Section("", findings, list(found.warnings), [t for t in tables if t.rows])], [])
