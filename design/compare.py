"""What does this change do?"""

from collections.abc import Sequence
from typing import Unpack

from ludograph.analysis.answers import answer
from ludograph.analysis.settings import Options, Settings
from ludograph.boards.support.arguments import as_many
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.comparison import Comparison, Variant
from ludograph.design.variants.trials import Norm
from ludograph.rules.edits.applying import Rewrite
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load


def compare(
    game: GameLike,
    *others: GameLike,
    edits: str | Sequence[str | Rewrite] = (),
    variants: str | Sequence[str] = (),
    method: str = "auto",
    **options: Unpack[Options],
) -> Comparison:
    """Compare a game with variants of it, or with other games, all by one method.

    All `edits` together make one variant; each of `variants` and each of `others` is another.
    Simulated rows use the same random numbers, so the luck that they share cancels in the change.
    """
    settings = Settings(**options)
    base = settings.seat(load(game))
    rows: list[tuple[str, Game]] = []
    if edits:
        rows.append(("", base.edit(*as_many(edits))))
    rows += [(name, base.variant(name)) for name in as_many(variants)]
    rows += [("" if isinstance(other, Game) else str(other), settings.seat(load(other))) for other in others]
    if not rows:
        known = f" ({', '.join(base.variants)})" if base.variants else ""
        raise LudographError(f"there is nothing to compare with; add --edit, --set, --variant{known} or another game.")

    (base_result, _), *answers = answer([base, *(row for _, row in rows)], method, settings)
    found, norm = [], Norm.of(base_result)
    for (name, row), (result, change) in zip(rows, answers, strict=True):
        derived = row.label == base.label and row.edits[: len(base.edits)] == base.edits
        own = row.edits[len(base.edits) :] if derived else row.edits
        title = name or "; ".join(own if derived and own else [row.label, *own])
        found.append(Variant(title, own, result, change, norm.flag(result)))
    return Comparison(base_result, tuple(found))
