"""Which single edit comes nearest my goal?"""

from collections.abc import Iterable, Sequence
from typing import Unpack

from ludograph.analysis.settings import Options
from ludograph.boards import limits
from ludograph.boards.board import Node
from ludograph.boards.errors import LudographError
from ludograph.design.compare import Comparison
from ludograph.design.lab import MOST_ROWS, Trial, opened
from ludograph.design.search.candidates import NOTHING_TO_TRY, Constraints, candidates, read_moves
from ludograph.design.search.goals import Goal
from ludograph.design.search.judging import Judge
from ludograph.rules.loading import GameLike


def suggest(
    game: GameLike,
    *,
    add: str | Sequence[str] = (),
    move: str | Sequence[str] = (),
    delete: str | Sequence[str] = (),
    minimize: str | None = None,
    maximize: str | None = None,
    target: str | Sequence[str] = (),
    top: int = 10,
    lock: Node | Iterable[Node] = (),
    max_slide: int | None = None,
    no_chains: bool = False,
    report_on: str | Sequence[str] = (),
    method: str = "auto",
    cluster: str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Score every single edit of the kinds named by `add`, `move` and `delete`, and analyse the `top` ones afresh.

    The best comes first. Edits that may make the game endless are flagged, and come last if there is room for them.
    """
    goal = Goal.required(minimize, maximize, target)
    limits.check_range("top", top, 1, MOST_ROWS)
    with opened(game, method, cluster, options) as lab:
        lab.checked(report_on, goal)
        rules = Constraints.read(lab.base, lock, max_slide, no_chains)
        if not (pools := candidates(lab.base, read_moves(lab.base, add, move, delete), rules)):
            raise LudographError(NOTHING_TO_TRY)
        judge = Judge(lab, goal)
        chosen = [*(each.edits for each in judge.best(lab.base, pools, top)), *judge.flagged][:top]
        tried = lab.run([Trial(edits) for edits in chosen], report_on, goal)
    return judge.credited(tried.comparison("suggest", tried.ranking(goal), goal))
