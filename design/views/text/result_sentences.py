"""The answer in a designer's words, which the terminal and the page both lead with."""

from ludograph.analysis.result import Result, around
from ludograph.boards.support.errors import counted, listing
from ludograph.design.answers.comparison import Variant, within_noise
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.loop_sentences import of_loop, of_loop_change
from ludograph.design.views.text.sentence_parts import brief, from_to, length_unit, moved, value
from ludograph.rules.schema import agent_names

WORTH_SAYING = 0.005  # of games, for a mishap


def method(result: Result) -> str:
    players = counted(result.game.players, "player") + (f" ({agents(result)})" if result.chooses else "")
    if result.method == "exact":
        return f"{players}, exact"
    return f"{players}, {counted(result.games, 'simulated game')} (seed {result.seed}); ± gives 95% intervals"


def agents(result: Result) -> str:
    names = agent_names(result.game.agents)
    if len(set(names)) == 1:
        return names[0] if len(names) == 1 else f"all {names[0]}"
    return ", ".join(names) + ("; seats rotated" if result.game.file.rules.rotate else "")


def of_result(result: Result) -> list[str]:
    if result.long_run:
        return of_loop(result)
    endless, capped = value(result, "endless"), value(result, "capped")
    sentences = []
    if not _ends(result):
        sentences.append("No game ends before the cap." if capped else "No game ends.")
    elif endless:
        sentences.append(f"{brief(result, 'endless')} of games never end.")
    if (value(result, "stalled") or 0) > WORTH_SAYING:
        sentences.append(f"{_of_stalls(result)}.")
    if value(result, "length.mean") is not None:
        minutes = f", or about {brief(result, 'minutes.mean')} minutes" if value(result, "minutes.mean") else ""
        games = "The games that end last" if endless or capped else "A game lasts"
        sentences.append(f"{games} {brief(result, 'length.mean')} {length_unit(result)} on average{minutes}.")
    if value(result, "length.median") is not None:
        half, most = brief(result, "length.median"), brief(result, "length.q90")
        sentences.append(f"Half are over within {half}, and nine in ten within {most}.")
    return sentences + _of_wins(result)


def of_variant(base: Result, variant: Variant) -> list[str]:
    if bool(base.long_run) != bool(variant.result.long_run):
        return ["Only one of the two has a goal, so they share few figures.", *of_result(variant.result)]
    sentences = of_loop_change(base, variant) if base.long_run else _of_change(base, variant)
    return sentences or ["Nothing that is measured changes."]


def _ends(result: Result) -> bool:
    return bool(value(result, "win.any") or value(result, "draw"))


def _of_stalls(result: Result) -> str:
    stalls = f"{brief(result, 'stalled')} of games stall because nobody can move"
    return f"The game seldom reaches its ending: {stalls}" if (value(result, "stalled") or 0) > 0.5 else stalls


def _agent_metrics(result: Result) -> dict[str, str]:
    names = (name for name in result.metrics if name.startswith("agents.") and name.endswith(".win"))
    return {name: name.removeprefix("agents.").removesuffix(".win") for name in names}


def _of_wins(result: Result) -> list[str]:
    sentences = []
    if result.together and _ends(result) and value(result, "draw"):
        sentences.append(
            f"The player{'s win' if result.game.players > 1 else ' wins'} {brief(result, 'win.any')} of games."
        )
    if by_agent := _agent_metrics(result):
        shares = listing(f"{brief(result, metric)} with {name}" for metric, name in by_agent.items())
        sentences.append(f"A seat's share of wins is {shares}.")
    if not result.together and value(result, "win.any") and value(result, "win.1") is not None:
        first, last = brief(result, "win.1"), brief(result, f"win.{result.game.players}")
        sentences.append(f"The first seat wins {first} of games, and the last {last}.")
    if not result.together and (value(result, "draw") or 0) > WORTH_SAYING:
        sentences.append(f"{brief(result, 'draw')} are drawn.")
    if "skill.over_random" in result.metrics:
        against = "alone" if result.together else "against random play"
        sentences.append(f"Strong play wins {brief(result, 'skill.over_random')} of games {against}.")
    return sentences


def _of_change(base: Result, variant: Variant) -> list[str]:
    """What breaks the game comes first."""
    result = variant.result

    def by_more_than(metric: str, amount: float) -> bool:
        return moved(variant, metric) and abs(variant.change[metric].value or 0) > amount

    sentences = []
    if moved(variant, "endless"):
        if not _ends(result):
            return ["The game never ends."]
        sentences.append(f"The chance that a game never ends changes: {from_to(base, variant, 'endless')}.")
    if by_more_than("capped", WORTH_SAYING) and result.chooses:
        sentences.append(f"The share of games that reach the cap changes: {from_to(base, variant, 'capped')}.")
    if by_more_than("stalled", WORTH_SAYING):
        sentences.append(f"{_of_stalls(result)}, against {brief(base, 'stalled')} in the base.")
    if variant.change["length.mean"].value is None:
        return sentences + of_result(result)
    before, after = value(base, "score.total"), value(result, "score.total")
    ruined = moved(variant, "score.total") and 0 <= (after or 0) < (before or 0) / 3
    if ruined:
        sentences.append(f"This ruins the scoring: all scores together fall {from_to(base, variant, 'score.total')}.")
    for metric, what in (("win.shared", "Shared wins"), ("draw", "Draws")):
        if not result.together and by_more_than(metric, 0.02):
            sentences.append(f"{what}: {from_to(base, variant, metric)} of games.")
    if result.together and moved(variant, "draw"):
        sentences.append(f"The chance of winning: {from_to(base, variant, 'win.any')}.")

    # Rounds of two players and rounds of four take different times, so then all turns are compared.
    alike = base.game.players == result.game.players
    metric, unit = ("length.mean", length_unit(base)) if alike else ("turns.mean", "turns")
    remark = "" if alike else " That counts the turns of all players."
    sentences.append(_of_length(base, variant, metric, unit) + remark)
    if moved(variant, "minutes.mean"):
        sentences.append(f"In minutes: {from_to(base, variant, 'minutes.mean')}.")
    if alike and moved(variant, "length.q90"):
        most = f"{brief(result, 'length.q90')} {unit}, against {brief(base, 'length.q90')}"
        sentences.append(f"Nine in ten are over within {most} in the base.")
    if not ruined and by_more_than("score.total", 0.02 * abs(before or 0)):
        sentences.append(f"All scores together: {from_to(base, variant, 'score.total')}.")
    if alike and not result.together and moved(variant, "win.1"):
        sentences.append(f"The first seat's share of wins: {from_to(base, variant, 'win.1')}.")
    for metric, name in _agent_metrics(result).items():
        if moved(variant, metric):
            sentences.append(f"A seat's share of wins with {name}: {from_to(base, variant, metric)}.")
    own = (metric for metric in result.metrics if metric.startswith("own.") and moved(variant, metric))
    sentences += [f"Your metric {metric.removeprefix('own.')}: {from_to(base, variant, metric)}." for metric in own]
    return sentences


def _of_length(base: Result, variant: Variant, metric: str, unit: str) -> str:
    change = variant.change[metric]
    if not within_noise(change):
        some_do_not = any(value(r, "endless") or value(r, "capped") for r in (base, variant.result))
        amount = write(metric, around(abs(change.value or 0), change.error), decimals=1, bounds=base.method != "exact")
        way = "longer" if (change.value or 0) > 0 else "shorter"
        games = "Games that end" if some_do_not else "Games"
        return f"{games} get {amount} {unit} {way} ({from_to(base, variant, metric)})."
    if base.method == "exact" or change.error == 0:
        return f"The mean length stays at {write(metric, base.metrics[metric], decimals=1)} {unit}."
    return f"The change in length, {write(metric, change, change=True)} {unit}, is within noise."
