"""Restricted play: what does a player lose who never takes this?"""

from collections.abc import Sequence
from typing import NamedTuple

from ludograph.analysis.result import Estimate, Result, around
from ludograph.design.findings.bench import Bench, Played
from ludograph.design.findings.players import Yardstick
from ludograph.design.findings.readings import difference, shifted
from ludograph.design.views.text.balance_words import percent
from ludograph.design.views.text.digits import write
from ludograph.rules.restrictions import restricted
from ludograph.rules.schema import agent_name

_AIMS = {"win.any": "the chance to win", "score.total": "the score", "length.mean": "the mean length"}
_FEW_GAMES = 24
_NO_SCORE = 0.05  # of the usual


class Loss(NamedTuple):
    size: Estimate
    result: Result
    evidence: str


def loss_without(bench: Bench, main: Played, subjects: Sequence[str], yardstick: Yardstick, games: int) -> Loss:
    """A team goes without together. Among equal rivals one does, in each seat in turn; otherwise whoever wins most."""
    game, names = main.game, [*map(agent_name, main.game.agents)]
    without = "Without it" if len(subjects) == 1 else f"Without it and {len(subjects) - 1} others like it"
    if main.result.together:
        played = bench.play(game.seated(agents=_all_without(main, subjects)), games)
        usual, found = main.figure(yardstick.metric), played.figure(yardstick.metric)
        before, after = (write(yardstick.metric, each, decimals=1) for each in (usual, found))
        evidence = f"{without}, {_AIMS[yardstick.metric]} is {after}, against {before}."
        return Loss(shifted(difference(usual, found), 0, yardstick.sign), played.result, evidence)

    can_rotate = "optimal" not in names
    are_equals = can_rotate and len({*names}) == 1
    rotate = are_equals or (can_rotate and game.file.rules.rotate)

    def wins(run: Played, at: int) -> Estimate:
        return run.figure(f"agents.{agent_name(run.game.agents[at])}.win" if rotate else f"win.{at + 1}")

    at = max(range(game.players), key=lambda at: wins(main, at).value or 0)
    names[at] = restricted(names[at], subjects)
    played = bench.play(game.seated(agents=names, rotate=rotate), games)
    usual = around((played.figure("win.any").value or 0) / game.players) if are_equals else wins(main, at)
    evidence = f"{without}, a player wins {percent(wins(played, at))} of games, "
    evidence += f"where {'a fair share is' if are_equals else 'they would win'} {usual.value or 0:.0%}."
    return Loss(difference(usual, wins(played, at)), played.result, evidence)


def is_needed(bench: Bench, main: Played, subject: str) -> bool:
    """Whether a game in which all go without it is no game: nobody scores, or nobody wins."""
    cap = 3 * int(main.figure("length.q99").value or 100) + 10
    played = bench.play(main.game.seated(agents=_all_without(main, [subject])), _FEW_GAMES, max_rounds=cap)
    before, after = (each.figure("score.total").value or 0 for each in (main, played))
    usual, won = (each.figure("win.any").value or 0 for each in (main, played))
    return (before != 0 and 0 <= after / before < _NO_SCORE) or (won == 0 if main.result.together else won < usual / 2)


def _all_without(main: Played, subjects: Sequence[str]) -> list[str]:
    return [restricted(agent_name(agent), subjects) for agent in main.game.file.rules.agents]
