"""Which few edits, or which values, reach my goal or meet my brief?"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Unpack

from ludograph.analysis.settings import Options
from ludograph.boards.board import Node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.brief import read_brief
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.goals import Goal
from ludograph.design.search.beam import Beam, Propose, rank
from ludograph.design.search.briefing import Briefing, varied_by
from ludograph.design.search.candidates import NOTHING_TO_TRY, Constraints, candidates, read_moves
from ludograph.design.search.judging import Judge, Judged
from ludograph.design.search.values import search_values
from ludograph.design.variants.factors import Factor, Factors, read_factors
from ludograph.design.variants.saving import game_path, save
from ludograph.design.variants.trials import Trial, Tried, opened
from ludograph.rules.edits.syntax import parse
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load

_USUAL_EDITS, _MOST_EDITS, _MOST_SOLUTIONS = 3, 50, 100


def tune(
    game: GameLike,
    *,
    minimize: str | None = None,
    maximize: str | None = None,
    target: str | Sequence[str] = (),
    max_edits: int | None = None,
    vary: Factors = (),
    add: str | Sequence[str] = (),
    move: str | Sequence[str] = (),
    delete: str | Sequence[str] = (),
    top: int = 3,
    lock: Node | Iterable[Node] = (),
    max_slide: int | None = None,
    no_chains: bool = False,
    output: str | os.PathLike[str] | None = None,
    report_on: str | Sequence[str] = (),
    method: str = "auto",
    cluster: str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Find up to `top` different solutions, the best first, and check each by a fresh analysis.

    A solution has at most `max_edits` edits, and values for the keys in `vary`, such as "p1=0:1". With `vary` alone,
    the board stays as it is. `reached` says whether the targets were met, and `output` gets the best game.
    With no `target`, it works towards the file's brief, and may also change the numbers of the file and its cards.
    """
    game, names_edits = load(game), bool(add or move or delete)
    brief = None if target else read_brief(game)
    goal = Goal.read(minimize, maximize, ()) if brief else Goal.required(minimize, maximize, target)
    goal = replace(goal or Goal(), frugal=True)
    factors = varied_by(game) if brief and not (vary or names_edits) else read_factors(vary, spans=True)
    limits.check_range("max-edits", max_edits, 0 if factors else 1, _MOST_EDITS)
    limits.check_range("top", top, 1, _MOST_SOLUTIONS)
    if max_edits is None:
        max_edits = _USUAL_EDITS if names_edits or not factors else 0
    with opened(game, method, cluster, options) as comparer:
        path = None if output is None else game_path(output, comparer.base)
        rules = Constraints.read(comparer.base, lock, max_slide, no_chains)
        moves = read_moves(comparer.base, add, move, delete, may_be_none=bool(brief)) if max_edits else []
        propose: Propose = lambda game, rules: candidates(game, moves, rules, feet=False)  # noqa: E731
        if brief:
            briefing = Briefing(comparer, brief, goal, report_on)
            base, goal, judge, check = briefing.game, briefing.goal, briefing.judge, briefing.check
            propose = propose if names_edits else partial(briefing.propose, moves)
            is_done = briefing.base.meets and not goal.objective
        else:
            comparer.checked(report_on, goal)
            base, judge, is_done = comparer.base, Judge(comparer, goal), False
            check = partial(comparer.run, metrics=report_on, goal=goal)
        trials = [] if is_done else _search(base, judge, goal, factors, propose, rules, max_edits, top)
        tried = check(trials)
        if not goal.objective and goal.is_met(tried.base.result):
            tried = check([Trial([], "no change"), *trials[: top - 1]])
    return judge.credited(tried.comparison("tune", tried.ranking(goal), goal), *_concluded(tried, goal, path))


def _search(
    base: Game,
    judge: Judge,
    goal: Goal,
    factors: Sequence[Factor],
    propose: Propose,
    rules: Constraints,
    max_edits: int,
    top: int,
) -> list[Trial]:
    found = search_values(base, factors, judge, top) if factors else []
    if max_edits:
        start = found[0][1] if found else Trial([])
        for cost, edits in Beam(base.edit(*start.edits), judge, goal, propose, rules).search(max_edits, top):
            # The edits may have moved the best values.
            again = search_values(base.edit(*edits), factors, judge, 1) if factors else []
            least, values = min([(cost, start), *again], key=lambda each: each[0])
            found.append((least, Trial(_without_undone([*values.edits, *edits]), values=values.values)))
    if not judge.considered:
        raise LudographError(NOTHING_TO_TRY)
    found.sort(key=lambda each: rank(goal, Judged(each[0], tuple(each[1].edits))))
    return [trial for _, trial in found[:top]]


def _without_undone(edits: Sequence[str]) -> list[str]:
    """Of two that set one key, the later stands."""
    read = [*map(parse, edits)]
    keys = [
        replace(each, values=((each.values[0][0], ""),)) if each.verb == "set" else at for at, each in enumerate(read)
    ]
    return [text for at, text in enumerate(edits) if keys[at] not in keys[at + 1 :]]


def _concluded(tried: Tried, goal: Goal, path: Path | None) -> list[str]:
    """It saves the best game, and gives the notes."""
    notes = ["The search is not exhaustive, so there may be better solutions."]
    if goal.targets and goal.is_met(tried.base.result):
        notes.insert(0, "The game meets the targets as it is.")
    best = tried.comparison("tune", tried.ranking(goal), goal).best
    if path:
        notes[:0] = save(best.result.game, path) if best else [f"There is no solution to save as {path}."]
    return notes
