"""The findings for a board with no goal."""

from ludograph.analysis.result import Result
from ludograph.design.answers.comparison import Variant
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.sentence_parts import from_to, moved
from ludograph.rules.game import Game
from ludograph.rules.track.game import as_track


def square_title(game: Game, square: str) -> str:
    """'Illinois Avenue (24)', or just '24'."""
    label = game.board.nodes[game.board.named(square)[0]].get("label")
    return square if label is None else str(label) if str(label).lower() == square else f"{label} ({square})"


def busiest_first(result: Result) -> list[str]:
    """Squares whose shares differ only by rounding keep their order."""
    return sorted(result.long_run, key=lambda square: -round(result.long_run[square], 12))


def of_loop(result: Result) -> list[str]:
    shares = result.long_run
    busiest = busiest_first(result)[0]
    share = write("long_run.", result.metrics[f"long_run.{busiest}"], decimals=1, bounds=False)
    if shares[busiest] - min(shares.values()) < 1e-12:
        sentences = [f"In the long run, {share} of throws end on each square."]
    else:
        title = square_title(result.game, busiest)
        sentences = [f"In the long run, the busiest square is {title}, where {share} of throws end."]

    def values(key: str) -> dict[str, float]:
        found = {name: result.metrics[f"groups.{name}.{key}"].value for name in as_track(result.game).groups}
        return {name: value for name, value in found.items() if value is not None}

    if throws := values("break_even"):
        revenues = values("revenue")
        first, richest = min(throws, key=throws.__getitem__), max(revenues, key=revenues.__getitem__)
        sentences.append(
            f"The group {first} pays back first, after {throws[first]:,} throws by opponents; "
            f"{richest} earns most, {write('', result.metrics[f'groups.{richest}.revenue'], bounds=False)} a throw."
        )
    return sentences


def of_loop_change(base: Result, variant: Variant) -> list[str]:
    def largest(metrics: dict[str, str]) -> str | None:
        changed = [name for name, metric in metrics.items() if moved(variant, metric)]
        return max(changed, key=lambda name: abs(variant.change[metrics[name]].value or 0), default=None)

    sentences = []
    if square := largest({square: f"long_run.{square}" for square in base.long_run}):
        shares = from_to(base, variant, f"long_run.{square}")
        sentences.append(f"The share of throws changes most on {square_title(base.game, square)}: {shares}.")
    elif base.method != "exact":
        sentences.append("The changes in the shares of throws are within noise.")
    for key, unit in (("revenue", " a throw"), ("cost", "")):
        if group := largest({name: f"groups.{name}.{key}" for name in as_track(base.game).groups}):
            amounts, throws = (from_to(base, variant, f"groups.{group}.{each}") for each in (key, "break_even"))
            sentences.append(f"The {key} changes most for the group {group}: {amounts}{unit} (break-even: {throws}).")
    if base.long_run.keys() != variant.result.long_run.keys():
        sentences.append("The two boards have different squares; only those on both are compared.")
    return sentences
