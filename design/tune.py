"""Which few edits, or which values, reach my goal?"""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Unpack

from ludograph.analysis.settings import Options
from ludograph.boards.board import Node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.goals import Goal
from ludograph.design.search.beam import Beam, rank
from ludograph.design.search.candidates import NOTHING_TO_TRY, Constraints, read_moves
from ludograph.design.search.judging import Judge, Judged
from ludograph.design.search.values import search_values
from ludograph.design.variants.factors import Factors, read_factors
from ludograph.design.variants.saving import game_path, save
from ludograph.design.variants.trials import Trial, opened
from ludograph.rules.loading import GameLike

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
    """
    goal = replace(Goal.required(minimize, maximize, target), frugal=True)
    factors = read_factors(vary, spans=True)
    limits.check_range("max-edits", max_edits, 0 if factors else 1, _MOST_EDITS)
    limits.check_range("top", top, 1, _MOST_SOLUTIONS)
    if max_edits is None:
        max_edits = _USUAL_EDITS if add or move or delete or not factors else 0
    with opened(game, method, cluster, options) as comparer:
        base = comparer.base
        path = None if output is None else game_path(output, base)
        comparer.checked(report_on, goal)
        rules, judge = Constraints.read(base, lock, max_slide, no_chains), Judge(comparer, goal)
        found = search_values(base, factors, judge, top) if factors else []
        if max_edits:
            start = found[0][1] if found else Trial([])
            beam = Beam(base.edit(*start.edits), judge, goal, read_moves(base, add, move, delete), rules)
            for cost, edits in beam.search(max_edits, top):
                # The edits may have moved the best values.
                again = search_values(base.edit(*edits), factors, judge, 1) if factors else []
                least, values = min([(cost, start), *again], key=lambda each: each[0])
                found.append((least, Trial([*values.edits, *edits], values=values.values)))
        if not judge.considered:
            raise LudographError(NOTHING_TO_TRY)
        found.sort(key=lambda each: rank(goal, Judged(each[0], tuple(each[1].edits))))
        trials = [trial for _, trial in found[:top]]
        tried = comparer.run(trials, report_on, goal)
        if not goal.objective and goal.is_met(tried.base.result):
            tried = comparer.run([Trial([], "no change"), *trials[: top - 1]], report_on, goal)

    notes = ["The search is not exhaustive, so there may be better solutions."]
    if goal.targets and goal.is_met(tried.base.result):
        notes.insert(0, "The game meets the targets as it is.")
    order = tried.ranking(goal)
    best = tried.comparison("tune", order, goal).best
    if path:
        notes[:0] = save(best.result.game, path) if best else [f"There is no solution to save as {path}."]
    return judge.credited(tried.comparison("tune", order, goal), *notes)
