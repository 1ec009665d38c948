"""The report on many variants: one row each, with plots."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from ludograph.analysis.result import Estimate, Result
from ludograph.design.answers.comparison import Comparison, Question, Variant
from ludograph.design.answers.metric_patterns import expanded, largest
from ludograph.design.views.text import plots, ranking_sentences
from ludograph.design.views.text.assumptions import assumptions
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.loop_sentences import square_title
from ludograph.design.views.text.metric_labels import label
from ludograph.design.views.text.plots import Plot
from ludograph.design.views.text.report import Section, Table, change_cell
from ludograph.design.views.text.result_sentences import WORTH_SAYING
from ludograph.design.views.text.sentence_parts import all_of, moved, value

_SIDE_BY_SIDE = 6  # metrics of one pattern that each get a column
_FEW_ROWS = 3  # with no more variants than this, the metrics of a large pattern each get a row
ARROWS = "In a table with no column for the change, an arrow marks one beyond noise."
_HEADS = {"ablate": "Removal", "suggest": "Edit", "tune": "Solution"}


def section(found: Comparison) -> Section:
    question = found.question
    assert question is not None
    patterns = list(question.metrics)
    if "stalled" not in patterns and any(
        (value(each.result, "stalled") or 0) > WORTH_SAYING for each in found.variants
    ):
        patterns.append("stalled")
    pairs = [each for each in found.variants if question.verb == "ablate" and len(each.edits) > 1]
    rows = found.variants[: len(found.variants) - len(pairs)]
    tables = [*_tables(found, question, rows, patterns), *_pair_table(pairs, patterns[0])]
    drawn = _sweep_plots(found, patterns) if question.verb == "sweep" else _bar_plots(found, question, rows, pairs)
    return Section(
        "",
        ranking_sentences.of_question(found, question),
        ranking_sentences.warnings(found, question),
        tables,
        list(drawn),
    )


def notes(found: Comparison) -> list[str]:
    if (question := found.question) is None:
        return assumptions(found)
    corrected = (
        f"All rows played the same games. The intervals of the changes are widened (Bonferroni), so that "
        f"{all_of(question.claims, 'intervals')} hold together 95% of the time. {ARROWS}"
    )
    return [*assumptions(found), *question.notes, *([corrected] if question.claims > 1 else [])]


def _tables(found: Comparison, question: Question, rows: Sequence[Variant], patterns: list[str]) -> Iterator[Table]:
    base, head = found.base, _HEADS.get(question.verb, "Variant")
    is_ranked = question.verb == "ablate"  # the others have as many rows as were asked for
    results = [base, *(each.result for each in rows)]
    best = next((at for at, row in enumerate(rows) if row is found.best), None)
    under_base = None if best is None else best + 1
    plain = [pattern for pattern in patterns if "*" not in pattern]
    step = 1 if base.games else 2  # intervals need the room
    for metrics in (plain[at : at + step] for at in range(0, len(plain), step)):
        header = [head, *(title for metric in metrics for title in (title_of(found, metric), "Change"))]
        names = ["Base", *(row_name(each, found, metrics) for each in rows)]
        changes: Iterator[Mapping[str, Estimate]] = chain([{}], (each.change for each in rows))
        cells = [
            [name, *(text for metric in metrics for text in (_figure(result, metric), _change(metric, change, base)))]
            for name, result, change in zip(names, results, changes, strict=True)
        ]
        yield Table(header, cells, is_ranked, under_base)
    for pattern in (pattern for pattern in patterns if "*" in pattern):
        metrics = expanded([pattern], results)
        if len(metrics) <= _SIDE_BY_SIDE:
            cells = [["Base", *(_figure(base, metric) for metric in metrics)]]
            cells += [[row_name(row, found, metrics), *(_marked(row, metric) for metric in metrics)] for row in rows]
            yield Table([head, *map(label, metrics)], cells, is_ranked, under_base)
        elif len(rows) <= _FEW_ROWS:
            yield _by_metric(base, rows, pattern, metrics)
        else:
            cells = [[row_name(row), *_largest_cells(base, row, pattern)] for row in rows]
            yield Table([head, f"{label(pattern)}: most changed", "Base", "Variant", "Change"], cells, is_ranked, best)


def title_of(found: Comparison, pattern: str) -> str:
    return label(pattern) + (" in rounds" if ranking_sentences.is_in_rounds(found, pattern) else "")


def _by_metric(base: Result, rows: Sequence[Variant], pattern: str, metrics: list[str]) -> Table:
    header = [label(pattern), "Base", *(title for row in rows for title in (row.name, "Change"))]
    cells = [
        [
            _member(base, pattern, metric),
            _figure(base, metric),
            *(text for row in rows for text in (_figure(row.result, metric), _change(metric, row.change, base))),
        ]
        for metric in _ranked(base, metrics)
    ]
    return Table(header, cells, ranked=True)


def _ranked(result: Result, metrics: Sequence[str]) -> list[str]:
    """The largest first, except that the quickest payback is the best."""
    sign = 1 if metrics[0].endswith(".break_even") else -1
    return sorted(metrics, key=lambda m: (value(result, m) is None, sign * round(value(result, m) or 0, 12)))


def _largest_cells(base: Result, row: Variant, pattern: str) -> list[str]:
    if not (metric := largest(pattern, row.change)):
        return [""] * 4
    figures = (_figure(base, metric), _figure(row.result, metric), _change(metric, row.change, base))
    return [_member(base, pattern, metric), *figures]


def _pair_table(pairs: Sequence[Variant], pattern: str) -> list[Table]:
    rows = []
    for pair in pairs:
        metric = largest(pattern, pair.interaction) or pattern
        cells = (_change(metric, figures, pair.result) for figures in (pair.change, pair.interaction))
        rows.append([row_name(pair) + (f" ({metric})" if metric != pattern else ""), *cells])
    return [Table(["Pair", f"{label(pattern)}: change", "Interaction"], rows, ranked=True)] if rows else []


def row_name(row: Variant, found: Comparison | None = None, metrics: Sequence[str] = ()) -> str:
    """A sweep's best row is marked only beside the metric in which it is best."""
    marks = [ranking_sentences.FLAGS[row.flag]] if row.flag else (["misses"] if row.meets is False else [])
    if found and found.question and found.question.verb == "sweep" and found.question.goal:
        is_first = row is found.best and found.question.goal.objective in metrics
        marks = [("lowest", "highest")[found.question.goal.sign < 0]] if is_first and not marks else marks
    return row.name + "".join(f" ({mark})" for mark in marks)


def _member(base: Result, pattern: str, metric: str) -> str:
    """What the * stands for."""
    before, after = pattern.split("*")[0], pattern.split("*")[-1]
    name = metric.removeprefix(before).removesuffix(after)
    return square_title(base.game, name) if before in ("long_run.", "turn_end.") and name in base.long_run else name


def _figure(result: Result, metric: str) -> str:
    figure = result.metrics.get(metric)
    return "" if figure is None else write(metric, figure)


def _marked(row: Variant, metric: str) -> str:
    """Where there is no column for the change, a simulated one that is beyond noise gets an arrow."""
    is_clear = row.result.games and moved(row, metric)
    return _figure(row.result, metric) + ((" ↑" if (row.change[metric].value or 0) > 0 else " ↓") if is_clear else "")


def _change(metric: str, changes: Mapping[str, Estimate], base: Result) -> str:
    return change_cell(metric, changes, simulated=bool(base.games))


def _bar_plots(
    found: Comparison, question: Question, rows: Sequence[Variant], pairs: Sequence[Variant]
) -> Iterator[Plot]:
    def drawn(title: str, pattern: str, effects: Iterable[tuple[Variant, Mapping[str, Estimate]]]) -> list[Plot]:
        changes = []
        for row, figures in effects:
            if metric := largest(pattern, figures):
                which = f": {_member(found.base, pattern, metric)}" if metric != pattern else ""
                changes.append(
                    (row_name(row) + which.replace(": ", ": seat ", pattern == "win.*"), metric, figures[metric])
                )
        return [plots.bars(title, changes, simulated=bool(found.base.games))] if len(changes) > 1 else []

    for pattern in question.metrics[: 2 if question.verb != "tune" else 0]:
        title = f"{label(pattern)}: the {'largest ' if '*' in pattern else ''}change"
        yield from drawn(title, pattern, ((row, row.change) for row in rows))
    for pattern in question.metrics[:2] if len(rows) <= _FEW_ROWS else ():
        yield from _ranking_plots(found.base, rows, pattern)
    pattern = question.metrics[0]
    yield from drawn(f"{label(pattern)}: the interaction", pattern, [(row, row.interaction) for row in pairs[:12]])


def _ranking_plots(base: Result, rows: Sequence[Variant], pattern: str) -> Iterator[Plot]:
    results = {"the base": base} | {row.name: row.result for row in rows if row.flag != "failed"}
    if len(metrics := expanded([pattern], [base])) > _SIDE_BY_SIDE:
        most = max(value(result, metric) or 0 for result in results.values() for metric in metrics)
        for name, result in results.items():
            known = [metric for metric in _ranked(result, metrics) if value(result, metric) is not None]
            figures = [(_member(base, pattern, metric), metric, result.metrics[metric]) for metric in known]
            yield plots.ranking(f"{label(pattern)}: {name}", figures, most)


def _sweep_plots(found: Comparison, patterns: Sequence[str]) -> Iterator[Plot]:
    """With more than two factors, the others are held where they are best."""
    steps = {key: list(dict.fromkeys(row.values[key] for row in found.variants)) for key in found.variants[0].values}
    keys = [key for key in steps if len(steps[key]) > 1][:2]
    held = {key: text for key, text in (found.best or found.variants[0]).values.items() if key not in keys}
    rows = {tuple(row.values[key] for key in keys): row for row in found.variants if held.items() <= row.values.items()}
    where = "".join(f", with {key}={text}" for key, text in held.items())

    def figure(metric: str, *point: str) -> Estimate:
        return Estimate() if rows[point].flag else rows[point].result.metrics.get(metric, Estimate())

    for pattern in patterns if keys else ():
        metrics = expanded([pattern], [row.result for row in rows.values()])
        best = found.best.values if found.best and pattern == patterns[0] else None
        by = f" by {' and '.join(keys)}{where}"
        if len(metrics) > plots.MOST_LINES:
            metrics = _by_spread(metrics, rows.values())[: plots.MOST_LINES]
            by += f" (the {plots.MOST_LINES} that vary most)"
        if len(keys) == 1 and metrics:
            series = {label(metric): [figure(metric, step) for step in steps[keys[0]]] for metric in metrics}
            marked = (label(pattern), best[keys[0]]) if best else None
            yield plots.lines(title_of(found, pattern) + by, keys[0], steps[keys[0]], metrics[0], series, marked)
        for metric in metrics if len(keys) == 2 else ():
            down, across = keys
            grid = {a: {b: figure(metric, a, b) for b in steps[across]} for a in steps[down]}
            marked = (best[down], best[across]) if best else None
            yield plots.heat(title_of(found, metric) + by, f"{down} \\ {across}", metric, grid, marked)


def _by_spread(metrics: Sequence[str], rows: Iterable[Variant]) -> list[str]:
    """Those that vary most come first. It reads one row at a time, as rows may have to come from disk."""
    ranges: dict[str, tuple[float, float]] = {}
    for figures in (row.result.metrics for row in rows if not row.flag):
        for metric in metrics:
            if metric in figures and (number := figures[metric].value) is not None:
                low, high = ranges.get(metric, (number, number))
                ranges[metric] = min(low, number), max(high, number)
    spreads = {metric: round(high - low, 12) for metric, (low, high) in ranges.items()}
    return sorted(metrics, key=lambda metric: -spreads.get(metric, 0))
