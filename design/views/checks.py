"""What `check` found, as a report."""

from ludograph.boards import limits
from ludograph.boards.errors import counted, listing
from ludograph.design.check import Check
from ludograph.design.views.display import Picture
from ludograph.design.views.phrases import with_edits
from ludograph.design.views.tables import Report, Section, Table
from ludograph.rules.track.game import TrackGame


def summary(found: Check) -> str:
    parts = {**found.parts, "variant": len(found.game.variants)}
    return f"{found.game.name} can be played. It has {listing(counted(n, what) for what, n in parts.items() if n)}."


def report(found: Check) -> Report:
    game = found.game
    tables = [
        Table(["Square", "Fault"], [list(fault) for fault in _faults(found)]),
        Table(["Part", "Count"], [[what, f"{count:,}"] for what, count in found.parts.items() if count]),
    ]
    findings = [summary(found), *found.remarks, *[found.all_clear] * (not found.warnings)]
    method = with_edits(game, "The game was checked." if game.edits else "The whole file was checked.")
    section = Section("", findings, list(found.warnings), [table for table in tables if table.rows])
    return Report(game.name, method, [section], [], game.edits)


def picture(found: Check) -> Picture:
    """The imports are slow, and only a page needs them."""
    game = found.game
    if isinstance(game, TrackGame) and len(game.board.nodes) <= limits.DRAWN_NODES:
        from ludograph.design.views.track.picture import faults

        return faults(game, _faults(found))
    from ludograph.design.views.figures.files import inline

    return Picture("check.html.j2", (), {}, {"drawing": inline(game, "svg") if game.kind == "map" else ""})


def _faults(found: Check) -> list[tuple[str, str]]:
    kinds = {"dead end": found.dead_ends, "trap": found.traps, "unreachable": found.unreachable}
    return [(square, fault) for fault, squares in kinds.items() for square in squares]
