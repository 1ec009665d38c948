"""The answer in a designer's words, which the terminal and the page both lead with."""

from ludograph.analysis.result import Estimate, Result, around
from ludograph.design.compare import Variant
from ludograph.design.views.digits import within_noise, write
from ludograph.rules.game import Game


def length_unit(*results: Result) -> str:
    return "turns" if all(result.game.players == 1 for result in results) else "rounds"


def square_title(game: Game, square: str) -> str:
    """'Illinois Avenue (24)', or just '24'."""
    label = game.board.nodes[game.board.named(square)[0]].get("label")
    return square if label is None else str(label) if str(label).lower() == square else f"{label} ({square})"


def counted(count: int | None, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def method(result: Result) -> str:
    players = counted(result.game.players, "player")
    if result.method == "exact":
        return f"{players}, exact"
    return f"{players}, {counted(result.games, 'simulated game')} (seed {result.seed}); ± gives 95% intervals"


def of_result(result: Result) -> list[str]:
    if result.long_run:
        return _of_loop(result)

    def brief(metric: str) -> str:
        return write(metric, result.metrics[metric], decimals=1, bounds=False)

    def known(metric: str) -> bool:
        return result.metrics.get(metric, Estimate()).value is not None

    endless = result.metrics["endless"].value
    sentences = []
    if not result.metrics["win.any"].value:
        sentences.append("No game ends before the cap." if result.metrics["capped"].value else "No game ends.")
    elif endless:
        sentences.append(f"{brief('endless')} of games never end.")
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
    result = variant.result
    sentences = []
    if _moved(variant, "endless"):
        if result.metrics["win.any"].value == 0:
            return ["The game never ends."]
        sentences.append(f"The chance that a game never ends changes: {_from_to(base, variant, 'endless')}.")
    if variant.change["length.mean"].value is None:
        return sentences + of_result(result)

    # Rounds of two players and rounds of four take different times, so then all turns are compared.
    alike = base.game.players == result.game.players
    metric, unit = ("length.mean", length_unit(base)) if alike else ("turns.mean", "turns of all players")
    sentences.append(_of_length(base, variant, metric, unit))
    if _moved(variant, "minutes.mean"):
        sentences.append(f"In minutes: {_from_to(base, variant, 'minutes.mean')}.")
    if alike and _moved(variant, "length.q90"):
        before, after = (write("length.q90", r.metrics["length.q90"], bounds=False) for r in (base, result))
        sentences.append(f"Nine in ten are over within {after} {unit}, against {before} in the base.")
    if alike and base.game.players > 1 and _moved(variant, "win.1"):
        sentences.append(f"The first seat's share of wins: {_from_to(base, variant, 'win.1')}.")
    return sentences


def _of_length(base: Result, variant: Variant, metric: str, unit: str) -> str:
    change = variant.change[metric]
    if not within_noise(change):
        some_do_not = any(r.metrics["win.any"].value != 1 for r in (base, variant.result))
        amount = write(metric, around(abs(change.value or 0), change.error), decimals=1, bounds=base.method != "exact")
        way = "longer" if (change.value or 0) > 0 else "shorter"
        return f"Games{' that end' * some_do_not} get {amount} {unit} {way} ({_from_to(base, variant, metric)})."
    if base.method == "exact" or change.error == 0:
        return f"The mean length stays at {write(metric, base.metrics[metric], decimals=1)} {unit}."
    return f"The change in length, {write(metric, change, change=True)} {unit}, is within noise."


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
    for key, unit in (("revenue", " a throw"), ("cost", "")):
        if group := largest({name: f"groups.{name}.{key}" for name in base.game.groups}):
            amounts, throws = (_from_to(base, variant, f"groups.{group}.{each}") for each in (key, "break_even"))
            sentences.append(f"The {key} changes most for the group {group}: {amounts}{unit} (break-even: {throws}).")
    if base.long_run.keys() != variant.result.long_run.keys():
        sentences.append("The two boards have different squares; only those on both are compared.")
    return sentences
