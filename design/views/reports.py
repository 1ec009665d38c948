"""A result or a comparison as sentences and tables of plain text, for the terminal and the page alike."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ludograph.analysis.result import Estimate, Result, around
from ludograph.design.compare import Comparison, Variant
from ludograph.design.views import findings
from ludograph.design.views.digits import within_noise, write


class Table(NamedTuple):
    header: list[str]
    rows: list[list[str]]
    ranked: bool = False  # the first rows matter most, so a short form may stop after them


class Section(NamedTuple):
    heading: str
    findings: list[str]
    warnings: list[str]
    tables: list[Table]


class Report(NamedTuple):
    title: str
    method: str
    sections: list[Section]
    notes: list[str]


_LABELS = {
    "length.mean": "Mean length",
    "length.sd": "Standard deviation",
    "length.min": "Shortest",
    "length.mode": "Most likely",
    "length.median": "Half end within",
    "length.q90": "90% end within",
    "length.q99": "99% end within",
    "turns.mean": "Mean turns of all players",
    "minutes.mean": "Mean minutes",
    "minutes.median": "Half end within, minutes",
    "minutes.q90": "90% end within, minutes",
    "minutes.q99": "99% end within, minutes",
}
_MISHAPS = {"endless": "Never ends", "stalled": "Stalls", "capped": "Reaches the cap", "draw": "Drawn"}


def report(subject: Result | Comparison) -> Report:
    if isinstance(subject, Result):
        base, others = subject, []
        sections = [Section("", findings.of_result(subject), list(subject.warnings), _result_tables(subject))]
    else:
        base, others = subject.base, [variant.result for variant in subject.variants]
        sections = [_variant_section(base, variant) for variant in subject.variants]
    edited = f"With {'; '.join(base.game.edits)}. " if base.game.edits else ""
    notes = dict.fromkeys(note for result in (base, *others) for note in result.assumptions)
    return Report(base.game.name, edited + findings.method(base), sections, list(notes))


def _headlines(*results: Result) -> dict[str, str]:
    """The label of each metric that is worth a row."""
    players = max(result.game.players for result in results)
    labels = {**_LABELS, **{f"win.{seat}": f"Seat {seat} wins" for seat in range(1, players + 1)}}
    if players == 1:
        del labels["turns.mean"], labels["win.1"]
    labels |= {
        name: label
        for name, label in _MISHAPS.items()
        if any(r.metrics[name].value and not r.long_run for r in results)
    }
    return {
        name: label for name, label in labels.items() if any(_get(r.metrics, name).value is not None for r in results)
    }


def _get(metrics: Mapping[str, Estimate], name: str) -> Estimate:
    return metrics.get(name, Estimate())


def _slides(result: Result) -> dict[str, str]:
    slides = (edge for edge in result.game.board.edges if edge.kind == "slide")
    return {f"slides.{edge.source}.{edge.target}": f"{edge.source} -> {edge.target}" for edge in slides}


def _ranked(metrics: Mapping[str, Estimate], labels: Mapping[str, str]) -> dict[str, str]:
    present = (name for name in labels if _get(metrics, name).value is not None)
    return {name: labels[name] for name in sorted(present, key=lambda n: -round(abs(metrics[n].value or 0), 12))}


def _position(result: Result) -> dict[str, Estimate]:
    def error(chance: float) -> float:
        return 1.96 * (chance * (1 - chance) / result.games) ** 0.5 if result.games else 0

    return {f"position.{square}": around(chance, error(chance)) for square, chance in result.position.items()}


def _squares(result: Result, prefix: str, squares: Iterable[str]) -> dict[str, str]:
    return {f"{prefix}.{square}": findings.square_title(result.game, square) for square in squares}


def _horizons(result: Result) -> list[int]:
    return result.game.file.groups.net_after if result.game.file.groups else []


def _result_tables(result: Result) -> list[Table]:
    metrics = {**result.metrics, **_position(result)}

    def rows(labels: Mapping[str, str]) -> list[list[str]]:
        return [[label, write(name, metrics[name])] for name, label in labels.items()]

    shares = _ranked(metrics, _squares(result, "long_run", result.long_run))
    at_turn_end = [[write(name, metrics[name.replace("long_run", "turn_end", 1)])] for name in shares]
    horizons = _horizons(result)
    keys = ["revenue", "cost", "break_even", *(f"net.{throws}" for throws in horizons)]
    groups = [
        [group, *(write(f".{key}", metrics[f"groups.{group}.{key}"], bounds=key == "revenue") for key in keys)]
        for group in (result.game.groups if result.long_run else ())
    ]
    occupied = _squares(result, "position", (square for square, chance in result.position.items() if chance))
    fractions = [[name, str(fraction)] for name, fraction in result.fractions.items() if fraction]
    tables = [
        Table([f"Lengths in {findings.length_unit(result)}", "Value"], rows(_headlines(result))),
        Table([f"Square after {result.after} turns", "Chance"], rows(_ranked(metrics, occupied)), ranked=True),
        Table(
            ["Square", "Share of throws", "Share of turn ends"],
            [a + b for a, b in zip(rows(shares), at_turn_end, strict=True)],
            ranked=True,
        ),
        Table(["Group", "Revenue", "Cost", "Break-even", *(f"Net {n}" for n in horizons)], groups),
        Table(
            ["Slide", f"Taken in a {'throw' if result.long_run else 'game'}"],
            rows(_ranked(metrics, _slides(result))),
            ranked=True,
        ),
        Table(
            ["Exactly", "Fraction"],
            [row for row in fractions if not row[0].startswith(("visits.", "turn_end."))],
            ranked=True,
        ),
    ]
    return [table for table in tables if table.rows]


def _variant_section(base: Result, variant: Variant) -> Section:
    result = variant.result
    before, after = {**base.metrics, **_position(base)}, {**result.metrics, **_position(result)}
    changes = {name: after[name].minus(before[name]) for name in _position(result) if name in before}
    changes |= variant.change

    def table(title: str, labels: Mapping[str, str], *, ranked: bool = False) -> Table:
        rows = []
        for name, label in (_ranked(changes, labels) if ranked else labels).items():
            change = _get(changes, name)
            noise = " (noise)" if result.method != "exact" and change.value and within_noise(change) else ""
            cells = [write(name, _get(side, name)) for side in (before, after)]
            rows.append([label, *cells, "" if change.value is None else write(name, change, change=True) + noise])
        return Table([title, "Base", "Variant", "Change"], rows, ranked)

    def of_groups(key: str) -> dict[str, str]:
        return {
            f"groups.{name}.{key}": name for name in (base.game.groups | result.game.groups if base.long_run else ())
        }

    occupied = (square for square, chance in base.position.items() if chance or result.position.get(square))
    tables = [
        table(f"Lengths in {findings.length_unit(base, result)}", _headlines(base, result)),
        table(f"Square after {base.after} turns", _squares(base, "position", occupied), ranked=True),
        table("Share of throws", _squares(base, "long_run", base.long_run), ranked=True),
        table("Revenue a throw", of_groups("revenue")),
        table("Cost", {name: group for name, group in of_groups("cost").items() if _get(changes, name).value != 0}),
        table("Throws to break even", of_groups("break_even")),
        *(table(f"Net after {throws} throws", of_groups(f"net.{throws}")) for throws in _horizons(base)[-1:]),
    ]
    heading = variant.name
    if variant.edits and variant.name != "; ".join(variant.edits):
        about = result.game.file.variants[variant.name].about if variant.name in result.game.variants else ""
        heading += f": {about or '; '.join(variant.edits)}"
    if result.game.players != base.game.players:
        heading += f" ({findings.counted(result.game.players, 'player')})"
    warnings = [
        w if w in result.warnings else f"In the base: {w}" for w in dict.fromkeys([*result.warnings, *base.warnings])
    ]
    return Section(heading, findings.of_variant(base, variant), warnings, [each for each in tables if each.rows])
