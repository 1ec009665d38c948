"""Which single edit comes nearest my goal?"""

from collections.abc import Iterable, Sequence
from typing import Unpack

from ludograph.analysis.settings import Options
from ludograph.boards.board import Node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.goals import Goal
from ludograph.design.search.candidates import NOTHING_TO_TRY, Constraints, candidates, read_moves
from ludograph.design.search.judging import Judge
from ludograph.design.variants.trials import MOST_ROWS, Trial, opened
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
    with opened(game, method, cluster, options) as comparer:
        comparer.checked(report_on, goal)
        rules = Constraints.read(comparer.base, lock, max_slide, no_chains)
        if not (pools := candidates(comparer.base, read_moves(comparer.base, add, move, delete), rules)):
            raise LudographError(NOTHING_TO_TRY)
        judge = Judge(comparer, goal)
        chosen = [*(each.edits for each in judge.best(comparer.base, pools, top)), *judge.flagged][:top]
        tried = comparer.run([Trial(edits) for edits in chosen], report_on, goal)
    return judge.credited(tried.comparison("suggest", tried.ranking(goal), goal))
