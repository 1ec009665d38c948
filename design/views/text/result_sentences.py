"""The answer in a designer's words, which the terminal and the page both lead with."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ludograph.analysis.result import Estimate, Result, around, chance
from ludograph.analysis.sampling.intervals import proportion
from ludograph.boards.support.errors import counted, listing
from ludograph.design.answers.comparison import Variant, within_noise
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.loop_sentences import of_loop, of_loop_change
from ludograph.design.views.text.sentence_parts import (
    brief,
    differ_in_players,
    from_to,
    length_unit,
    moved,
    value,
    with_unit,
)
from ludograph.rules.schema import agent_names

WORTH_SAYING = 0.005  # of games, for a mishap
_MANY_TIES = 0.2  # of games
_UNFAIR = 0.2  # the gap between the seats, as a part of a fair share
_NO_SCALE = 1e-9  # the size of a change that cannot be weighed against others


class _Finding(NamedTuple):
    size: float  # of the problem or the change; 0 if there is none
    sentences: list[str]


def method(result: Result, variants: Iterable[Variant] = ()) -> str:
    players = counted(result.outline.players, "player") + (f" ({agents(result)})" if result.chooses else "")
    if not all(_have_same_players(result, each.result) for each in variants if each.flag != "failed"):
        players += " in the base"
    if result.method == "exact":
        return f"{players}, exact"
    return f"{players}, {counted(result.games, 'simulated game')} (seed {result.seed}); ± gives 95% intervals"


def _have_same_players(one: Result, other: Result) -> bool:
    agents_matter = one.chooses and other.chooses
    return one.outline.players == other.outline.players and not (agents_matter and agents(one) != agents(other))


def agents(result: Result) -> str:
    names = agent_names(result.outline.agents)
    if len(set(names)) == 1:
        return names[0] if len(names) == 1 else f"all {names[0]}"
    return ", ".join(names) + ("; seats rotated" if result.outline.rotate else "")


def of_result(result: Result) -> list[str]:
    """The worst problem comes first."""
    if result.long_run:
        return of_loop(result)
    findings = [*_of_mishaps(result), _Finding(0, [*_of_finishing(result), *_of_lengths(result)]), *_of_wins(result)]
    return _in_order(findings)


def of_variant(base: Result, variant: Variant) -> list[str]:
    if bool(base.long_run) != bool(variant.result.long_run):
        return ["Only one of the two has a goal, so they share few figures.", *of_result(variant.result)]
    sentences = of_loop_change(base, variant) if base.long_run else _of_change(base, variant)
    before, after = _finished(base), _finished(variant.result)
    if before and after:
        chances = " -> ".join(write("position.", each) for each in (before, after))
        sentences.append(f"The chance that a pawn has finished after {counted(base.after or 0, 'turn')}: {chances}.")
    return sentences or ["Nothing that is measured changes."]


def _in_order(findings: Iterable[_Finding]) -> list[str]:
    """The largest first. Equal ones keep their order."""
    return [sentence for each in sorted(findings, key=lambda each: -each.size) for sentence in each.sentences]


def _ends(result: Result) -> bool:
    return bool(value(result, "win.any") or value(result, "draw"))


def _of_stalls(result: Result) -> str:
    stalls = f"{brief(result, 'stalled')} of games stall because nobody can move"
    return f"The game seldom reaches its ending: {stalls}" if (value(result, "stalled") or 0) > 0.5 else stalls


def _agent_metrics(result: Result) -> dict[str, str]:
    names = (name for name in result.metrics if name.startswith("agents.") and name.endswith(".win"))
    return {name: name.removeprefix("agents.").removesuffix(".win") for name in names}


def _of_mishaps(result: Result) -> Iterator[_Finding]:
    if not _ends(result):
        yield _Finding(math.inf, ["No game ends before the cap." if value(result, "capped") else "No game ends."])
    elif value(result, "endless"):
        yield _Finding(math.inf, [f"{brief(result, 'endless')} of games never end."])
    elif (capped := value(result, "capped") or 0) > WORTH_SAYING:
        yield _Finding(capped, [f"{brief(result, 'capped')} of games reach the cap before they end."])
    if (stalled := value(result, "stalled") or 0) > WORTH_SAYING:
        yield _Finding(stalled, [f"{_of_stalls(result)}."])


def _finished(result: Result) -> Estimate | None:
    """The chance that one pawn is at a goal after the turns that were asked about."""
    if not result.position or result.long_run:
        return None
    share = sum(result.position.get(str(goal), 0) for goal in result.game.board.nodes_of_kind("goal"))
    return proportion(round(share * result.games), result.games) if result.games else chance(share)


def _of_finishing(result: Result) -> Iterator[str]:
    if finished := _finished(result):
        share, turns = finished.value or 0, counted(result.after or 0, "turn")
        odds = f", or about 1 in {float(f'{1 / share:.2g}'):,.0f}" if 1e-12 < share < 0.01 else ""
        yield f"The chance that a pawn has finished after {turns} is {write('position.', finished)}{odds}."


def _of_lengths(result: Result) -> Iterator[str]:
    if value(result, "length.mean") is not None:
        minutes = f", or about {brief(result, 'minutes.mean')} minutes" if value(result, "minutes.mean") else ""
        games = "The games that end last" if value(result, "endless") or value(result, "capped") else "A game lasts"
        yield f"{games} {with_unit(brief(result, 'length.mean'), length_unit(result))} on average{minutes}."
    if value(result, "length.median") is not None:
        half, most = brief(result, "length.median"), brief(result, "length.q90")
        yield f"Half are over within {half}, and nine in ten within {most}."


def _of_wins(result: Result) -> Iterator[_Finding]:
    if result.together and _ends(result) and value(result, "draw"):
        players = "players win" if result.outline.players > 1 else "player wins"
        yield _Finding(0 if value(result, "win.any") else 1, [f"The {players} {brief(result, 'win.any')} of games."])
    if by_agent := _agent_metrics(result):
        shares = listing(f"{brief(result, metric)} with {name}" for metric, name in by_agent.items())
        wins = [result.metrics[metric] for metric in by_agent]
        gap = max(each.low or 0 for each in wins) - min(each.high or 0 for each in wins)
        yield _Finding(gap if gap > _UNFAIR / result.outline.players else 0, [f"A seat's share of wins is {shares}."])
    if not result.together and value(result, "win.any") and value(result, "win.1") is not None:
        yield _of_seats(result)
    for metric, least, words in (("draw", WORTH_SAYING, "are drawn"), ("win.shared", 0.05, "end in a shared win")):
        if not result.together and (share := value(result, metric) or 0) > least:
            yield _Finding(share if share > _MANY_TIES else 0, [f"{brief(result, metric)} of games {words}."])
    if "skill.over_random" in result.metrics:
        against = "alone" if result.together else "against random play"
        yield _Finding(0, [f"Strong play wins {brief(result, 'skill.over_random')} of games {against}."])


def _of_seats(result: Result) -> _Finding:
    players, gap = result.outline.players, result.metrics.get("win.gap", Estimate())
    shares = {seat: round(value(result, f"win.{seat}") or 0, 9) for seat in range(1, players + 1)}
    best, worst = max(shares, key=shares.__getitem__), min(shares, key=shares.__getitem__)
    most, least = brief(result, f"win.{best}"), brief(result, f"win.{worst}")
    if best == worst:
        return _Finding(0, [f"Each seat wins {most} of games."])
    doubt = "; the gap is within noise" if result.games and not gap.low else ""
    is_by_agents = _agent_metrics(result) and not result.outline.rotate  # and so no fault of the game
    is_unfair = (gap.low or 0) > _UNFAIR / players and not is_by_agents
    sentence = f"Seat {best} wins most, {most} of games, and seat {worst} least, {least}{doubt}."
    return _Finding(shares[best] - shares[worst] if is_unfair else 0, [sentence])


def _of_change(base: Result, variant: Variant) -> list[str]:
    """What breaks the game comes first, and then the largest change."""
    result, sentences = variant.result, []
    if moved(variant, "endless"):
        if not _ends(result):
            return ["The game never ends."]
        sentences.append(f"The chance that a game never ends changes: {from_to(base, variant, 'endless')}.")
    if _amount(variant, "capped") > WORTH_SAYING and result.chooses:
        sentences.append(f"The share of games that reach the cap changes: {from_to(base, variant, 'capped')}.")
    if _amount(variant, "stalled") > WORTH_SAYING:
        sentences.append(f"{_of_stalls(result)}, against {brief(base, 'stalled')} in the base.")
    if variant.change["length.mean"].value is None:
        return sentences + of_result(result)
    changes = (_length_change, _outcome_changes, _other_changes)
    return sentences + _in_order(finding for of in changes for finding in of(base, variant))


def _amount(variant: Variant, metric: str) -> float:
    """Of a change that is beyond noise."""
    return abs(variant.change[metric].value or 0) if moved(variant, metric) else 0


def _relative(base: Result, variant: Variant, metric: str) -> float:
    """The change as a part of the larger figure."""
    return _amount(variant, metric) / (max(abs(value(each, metric) or 0) for each in (base, variant.result)) or 1)


def _length_change(base: Result, variant: Variant) -> Iterator[_Finding]:
    """Rounds of two players and rounds of four take different times, so then all turns are compared."""
    result, alike = variant.result, not differ_in_players(base, variant.result)
    metric, unit = ("length.mean", length_unit(base)) if alike else ("turns.mean", "turns")
    sentence = _of_length(base, variant, metric, unit)
    sentences = [sentence if alike else f"Counting the turns of all players, {sentence[0].lower()}{sentence[1:]}"]
    if moved(variant, "minutes.mean"):
        sentences.append(f"In minutes: {from_to(base, variant, 'minutes.mean')}.")
    if alike and moved(variant, "length.q90"):
        most = f"{with_unit(brief(result, 'length.q90'), unit)}, against {brief(base, 'length.q90')}"
        sentences.append(f"Nine in ten are over within {most} in the base.")
    yield _Finding(_relative(base, variant, metric), sentences)


def _outcome_changes(base: Result, variant: Variant) -> Iterator[_Finding]:
    """They are weighed against a fair share: 5 points among four players count like a fifth of the length."""
    result, sides = variant.result, 2 if variant.result.together else variant.result.outline.players

    def told(metric: str, words: str, end: str = ".") -> _Finding:
        return _Finding(sides * _amount(variant, metric), [f"{words}: {from_to(base, variant, metric)}{end}"])

    for flag, metric, words in (("shared", "win.shared", "Shared wins"), ("drawn", "draw", "Draws")):
        if not result.together and _amount(variant, metric) > 0.02:
            finding = told(metric, words, " of games.")
            yield finding._replace(size=math.inf) if variant.flag == flag else finding
    if result.together and moved(variant, "draw"):
        finding = told("win.any", "The chance of winning")
        yield finding._replace(size=math.inf) if variant.flag == "lost" else finding
    for metric, name in _agent_metrics(result).items():
        if moved(variant, metric):
            yield told(metric, f"A seat's share of wins with {name}")
    if differ_in_players(base, result):  # each seat's share must change, so only the gap says anything
        if moved(variant, "win.gap"):
            yield told("win.gap", "The gap between the best and the worst seat")
    elif not result.together:
        seat = max(range(1, sides + 1), key=lambda seat: round(_amount(variant, f"win.{seat}"), 9))
        if moved(variant, f"win.{seat}"):
            yield told(f"win.{seat}", f"Seat {seat}'s share of wins{' changes most' if sides > 2 else ''}")


def _other_changes(base: Result, variant: Variant) -> Iterator[_Finding]:
    if size := _relative(base, variant, "score.total"):
        before, after = (value(each, "score.total") or 0 for each in (base, variant.result))
        figures = from_to(base, variant, "score.total")
        if 0 <= after < before / 3:
            yield _Finding(math.inf, [f"This ruins the scoring: all scores together fall {figures}."])
        elif size > 0.02:
            yield _Finding(size, [f"All scores together: {figures}."])
    for metric in variant.result.metrics:
        if metric.startswith("own.") and moved(variant, metric):
            yield _Finding(_NO_SCALE, [f"Your metric {metric.removeprefix('own.')}: {from_to(base, variant, metric)}."])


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
