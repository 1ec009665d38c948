"""What does each part contribute?"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations
from typing import Unpack

from ludograph.analysis.answers import interaction
from ludograph.analysis.settings import Options
from ludograph.boards.support import limits
from ludograph.boards.support.deferred import changed
from ludograph.design.answers.comparison import Comparison
from ludograph.design.answers.metric_patterns import largest
from ludograph.design.variants.parts import removals
from ludograph.design.variants.trials import MOST_ROWS, Comparer, Trial, opened
from ludograph.rules.loading import GameLike


def ablate(
    game: GameLike,
    *,
    each: str | Sequence[str] = (),
    pairs: bool = False,
    report_on: str | Sequence[str] = (),
    method: str = "auto",
    cluster: str | None = None,
    **options: Unpack[Options],
) -> Comparison:
    """Remove each part in turn, and rank the rows by their change in the first metric of `report_on`.

    `each` is slide, bridge, effect, card, action, ending, rule, square or track. With `pairs`, every two parts are
    also removed together; those rows come last, ranked by their `interaction`.
    """
    with opened(game, method, cluster, options) as comparer:
        return ablation(comparer, each, pairs, report_on)


def ablation(comparer: Comparer, kinds: str | Sequence[str], pairs: bool, metrics: str | Sequence[str]) -> Comparison:
    edits = removals(comparer.base, kinds)
    count = len(edits)
    rows = count + count * (count - 1) // 2 if pairs else count
    limits.within(rows, MOST_ROWS, "variants", "name one kind of part with --each")
    couples = list(combinations(range(count), 2)) if pairs else []
    trials = [Trial([str(edit)]) for edit in edits]
    # Of two parallel edges the later goes first, so that the other keeps its number.
    trials += [Trial([str(edits[at]) for at in sorted(two, key=lambda at: -(edits[at].pick or 0))]) for two in couples]
    tried = comparer.run(trials, metrics, extra=len(couples))

    variants = list(tried.variants)
    for at, two in enumerate(couples, count):
        first, second, both = (tried.answers[row] for row in (*two, at))
        if first and second and both and not any(variants[row].flag for row in two):
            found = tried.corrected(interaction(tried.base, first, second, both))
            variants[at] = changed(variants[at], interaction=comparer.keeper.metrics(found))

    def rank(at: int) -> tuple[bool, bool, float]:
        effects = variants[at].interaction if at >= count else variants[at].change
        size = abs(effects[name].value or 0) if (name := largest(tried.metrics[0], effects)) else 0
        return at >= count, bool(variants[at].flag), -round(size, 10)

    return replace(tried, variants=variants).comparison("ablate", sorted(range(len(variants)), key=rank))
