"""The answer in a designer's words, which the terminal and the page both lead with."""

from ludograph.analysis.result import Estimate, Result
from ludograph.design.compare import Variant
from ludograph.design.views.digits import within_noise, write
from ludograph.rules.game import Game


def length_unit(*results: Result) -> str:
    return "turns" if all(result.game.players == 1 for result in results) else "rounds"


def square_title(game: Game, square: str) -> str:
    """'Illinois Avenue (24)', or just '24'."""
    label = game.board.nodes[game.board.named(square)[0]].get("label")
    return square if label is None else str(label) if str(label).lower() == square else f"{label} ({square})"


def method(result: Result) -> str:
    players = f"{result.game.players} player{'s' * (result.game.players > 1)}"
    if result.method == "exact":
        return f"{players}, exact"
    return f"{players}, {result.games:,} simulated games (seed {result.seed}); ± gives 95% intervals"


def of_result(result: Result) -> list[str]:
    if result.long_run:
        return _of_loop(result)

    def brief(metric: str) -> str:
        return write(metric, result.metrics[metric], decimals=1, bounds=False)

    def known(metric: str) -> bool:
        return result.metrics.get(metric, Estimate()).value is not None

    endless = result.metrics["endless"].value
    sentences = []
    if endless:
        sentences.append(
            f"{brief('endless')} of games never end." if result.metrics["win.any"].value else "No game ends."
        )
    if known("length.mean"):
        minutes = f", or about {brief('minutes.mean')} minutes" if known("minutes.mean") else ""
        games = "The games that end last" if endless or result.metrics["capped"].value else "A game lasts"
        sentences.append(f"{games} {brief('length.mean')} {length_unit(result)} on average{minutes}.")
    if known("length.median"):
        sentences.append(
            f"Half are over within {brief('length.median')}, and nine in ten within {brief('length.q90')}."
        )
    last = f"win.{result.game.players}"
    if result.game.players > 1 and result.metrics[last].value:
        sentences.append(f"The first seat wins {brief('win.1')} of games, and the last {brief(last)}.")
    return sentences


def of_variant(base: Result, variant: Variant) -> list[str]:
    if bool(base.long_run) != bool(variant.result.long_run):
        return ["Only one of the two has a goal, so they share few figures.", *of_result(variant.result)]
    sentences = _of_loop_change(base, variant) if base.long_run else _of_race_change(base, variant)
    return sentences or ["Nothing that is measured changes."]


def _from_to(base: Result, variant: Variant, metric: str) -> str:
    """'39.2 -> 31.9', with as many decimals as it takes to see the change."""
    for decimals in range(1, 7):
        before, after = (
            write(metric, r.metrics[metric], decimals=decimals, bounds=False) for r in (base, variant.result)
        )
        if before != after:
            break
    return f"{before} -> {after}"


def _moved(variant: Variant, metric: str) -> bool:
    change = variant.change.get(metric, Estimate())
    return change.value is not None and not within_noise(change)


def _of_race_change(base: Result, variant: Variant) -> list[str]:
    result, change = variant.result, variant.change["length.mean"]
    sentences = []
    if _moved(variant, "endless"):
        if result.metrics["win.any"].value == 0:
            return ["The game never ends."]
        sentences.append(f"The chance that a game never ends changes: {_from_to(base, variant, 'endless')}.")
    unit = length_unit(base, result)
    games = (
        "Games that end"
        if any(r.metrics["endless"].value or r.metrics["capped"].value for r in (base, result))
        else "Games"
    )
    if change.value is None:
        return sentences + of_result(result)
    if not within_noise(change):
        size = Estimate(abs(change.value), abs(change.value) - change.error, abs(change.value) + change.error)
        way = "longer" if change.value > 0 else "shorter"
        amount = write("length.mean", size, decimals=1, bounds=result.method != "exact")
        sentences.append(f"{games} get {amount} {unit} {way} ({_from_to(base, variant, 'length.mean')}).")
    elif result.method == "exact" or change.error == 0:
        sentences.append(f"The mean length stays at {write('', base.metrics['length.mean'], decimals=1)} {unit}.")
    else:
        sentences.append(f"The change in length, {write('', change, change=True)} {unit}, is within noise.")
    if _moved(variant, "minutes.mean"):
        sentences.append(f"In minutes: {_from_to(base, variant, 'minutes.mean')}.")
    if _moved(variant, "length.q90"):
        sentences.append(f"Nine in ten are over within {_from_to(base, variant, 'length.q90')} {unit}.")
    if max(base.game.players, result.game.players) > 1 and _moved(variant, "win.1"):
        sentences.append(f"The first seat's share of wins: {_from_to(base, variant, 'win.1')}.")
    return sentences


def _of_loop(result: Result) -> list[str]:
    shares = result.long_run
    busiest = max(shares, key=lambda square: round(shares[square], 12))
    share = write("long_run.", result.metrics[f"long_run.{busiest}"], decimals=1, bounds=False)
    if shares[busiest] - min(shares.values()) < 1e-12:
        sentences = [f"In the long run, {share} of throws end on each square."]
    else:
        title = square_title(result.game, busiest)
        sentences = [f"In the long run, the busiest square is {title}, where {share} of throws end."]

    def values(key: str) -> dict[str, float]:
        found = {name: result.metrics[f"groups.{name}.{key}"].value for name in result.game.groups}
        return {name: value for name, value in found.items() if value is not None}

    if throws := values("break_even"):
        revenues = values("revenue")
        first, richest = min(throws, key=throws.__getitem__), max(revenues, key=revenues.__getitem__)
        sentences.append(
            f"The group {first} pays back first, after {throws[first]:,} throws by opponents; "
            f"{richest} earns most, {write('', result.metrics[f'groups.{richest}.revenue'], bounds=False)} a throw."
        )
    return sentences


def _of_loop_change(base: Result, variant: Variant) -> list[str]:
    def largest(metrics: dict[str, str]) -> str | None:
        moved = [name for name, metric in metrics.items() if _moved(variant, metric)]
        return max(moved, key=lambda name: abs(variant.change[metrics[name]].value or 0), default=None)

    sentences = []
    if square := largest({square: f"long_run.{square}" for square in base.long_run}):
        shares = _from_to(base, variant, f"long_run.{square}")
        sentences.append(f"The share of throws changes most on {square_title(base.game, square)}: {shares}.")
    elif base.method != "exact":
        sentences.append("The changes in the shares of throws are within noise.")
    if group := largest({name: f"groups.{name}.revenue" for name in base.game.groups}):
        revenue, throws = (_from_to(base, variant, f"groups.{group}.{key}") for key in ("revenue", "break_even"))
        sentences.append(f"Revenue changes most for the group {group}: {revenue} a throw (break-even: {throws}).")
    if base.long_run.keys() != variant.result.long_run.keys():
        sentences.append("The two boards have different squares; only those on both are compared.")
    return sentences
