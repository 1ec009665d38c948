"""The tables of squares, slides and groups, which only a lone pawn's results have."""

from collections.abc import Iterable

from ludograph.analysis.result import Estimate, Result, around
from ludograph.design.answers.comparison import Variant
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.loop_sentences import square_title
from ludograph.design.views.text.report import Listing, Table, ranked
from ludograph.rules.track.game import as_track


def tables(result: Result) -> list[Table]:
    metrics = {**result.metrics, **_position(result)}
    shares = [
        [label, write(name, metrics[name]), write(name, metrics[name.replace("long_run", "turn_end", 1)])]
        for name, label in ranked(metrics, _squares(result, "long_run", result.long_run)).items()
    ]
    horizons = _horizons(result)
    keys = ["revenue", "cost", "break_even", *(f"net.{throws}" for throws in horizons)]
    groups = [
        [group, *(write(f".{key}", metrics[f"groups.{group}.{key}"], bounds=key == "revenue") for key in keys)]
        for group in _groups(result)
    ]
    occupied = _squares(result, "position", (square for square, chance in result.position.items() if chance))
    fractions = [
        [name, str(fraction)]
        for name, fraction in result.fractions.items()
        if fraction and not name.startswith(("visits.", "turn_end."))
    ]
    slides = Listing("Slide", _slides(result), f"Taken in a {'throw' if result.long_run else 'game'}", ranked=True)
    return [
        Listing(f"Square after {result.after} turns", occupied, "Chance", ranked=True).of(metrics),
        Table(["Square", "Share of throws", "Share of turn ends"], shares, ranked=True),
        Table(["Group", "Revenue", "Cost", "Break-even", *(f"Net {n}" for n in horizons)], groups, note=_about(result)),
        slides.of(metrics),
        Table(["Exactly", "Fraction"], fractions, ranked=True),
    ]


def variant_tables(base: Result, variant: Variant) -> list[Table]:
    result = variant.result
    before, after = {**base.metrics, **_position(base)}, {**result.metrics, **_position(result)}
    changes = {name: after[name].minus(before[name]) for name in _position(result) if name in before}
    changes |= variant.change

    def of_groups(key: str) -> dict[str, str]:
        return {f"groups.{name}.{key}": name for name in ([*_groups(base), *_groups(result)] if base.long_run else ())}

    occupied = (square for square, chance in base.position.items() if chance or result.position.get(square))
    costs = {name: group for name, group in of_groups("cost").items() if changes.get(name, Estimate()).value != 0}
    listings = [
        Listing(f"Square after {base.after} turns", _squares(base, "position", occupied), ranked=True),
        Listing("Share of throws", _squares(base, "long_run", base.long_run), ranked=True),
        Listing("Revenue a throw", of_groups("revenue"), note=_about(base)),
        Listing("Cost", costs),
        Listing("Throws to break even", of_groups("break_even")),
        *(Listing(f"Net after {throws} throws", of_groups(f"net.{throws}")) for throws in _horizons(base)[-1:]),
    ]
    return [each.compared(before, after, changes, simulated=result.method != "exact") for each in listings]


def _groups(result: Result) -> list[str]:
    return list(as_track(result.game).groups) if result.long_run else []


def _about(result: Result) -> str:
    if not (groups := as_track(result.game).file.groups):
        return ""
    net = " Net N is the revenue of N throws, less the cost." if groups.net_after else ""
    return (
        f"A group is the squares that have one value under the key {groups.by}. "
        "Revenue is what it earns from one throw of one pawn, "
        f"on average, if a throw that ends on a square pays {groups.revenue}. Cost is {groups.cost}, added up over "
        f"its squares. Break-even is the number of throws whose revenue pays the cost.{net}"
    )


def _horizons(result: Result) -> list[int]:
    groups = as_track(result.game).file.groups
    return groups.net_after if groups else []


def _slides(result: Result) -> dict[str, str]:
    slides = (edge for edge in result.game.board.edges if edge.kind == "slide")
    return {f"slides.{edge.source}.{edge.target}": f"{edge.source} -> {edge.target}" for edge in slides}


def _position(result: Result) -> dict[str, Estimate]:
    def error(chance: float) -> float:
        return 1.96 * (chance * (1 - chance) / result.games) ** 0.5 if result.games else 0

    return {f"position.{square}": around(chance, error(chance)) for square, chance in result.position.items()}


def _squares(result: Result, prefix: str, squares: Iterable[str]) -> dict[str, str]:
    return {f"{prefix}.{square}": square_title(result.game, square) for square in squares}
