"""What does this change do?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Unpack

from ludograph.analysis.answers import answer
from ludograph.analysis.result import FORMAT, Estimate, Result
from ludograph.analysis.settings import Options, Settings
from ludograph.boards.errors import LudographError
from ludograph.rules.editing import Rewrite
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load


@dataclass(frozen=True)
class Variant:
    """One row of a comparison. `change` is its value less the base's, for each metric that both have."""

    name: str
    edits: list[str]
    result: Result
    change: Mapping[str, Estimate]

    def to_dict(self) -> dict[str, Any]:
        change = {name: estimate._asdict() for name, estimate in self.change.items()}
        return {"name": self.name, "edits": list(self.edits), "result": self.result.to_dict(), "change": change}


@dataclass(frozen=True)
class Comparison:
    """A base game and its variants. `to_dict()` is the JSON that the command line prints."""

    base: Result
    variants: tuple[Variant, ...]

    def to_dict(self) -> dict[str, Any]:
        return {"format": FORMAT, "base": self.base.to_dict(), "variants": [each.to_dict() for each in self.variants]}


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
        rows.append(("", base.edit(*[edits] if isinstance(edits, str) else edits)))
    rows += [(name, base.variant(name)) for name in ([variants] if isinstance(variants, str) else variants)]
    rows += [("" if isinstance(other, Game) else str(other), settings.seat(load(other))) for other in others]
    if not rows:
        known = f" ({', '.join(base.variants)})" if base.variants else ""
        raise LudographError(f"there is nothing to compare with; add --edit, --set, --variant{known} or another game.")

    (base_result, _), *answers = answer([base, *(row for _, row in rows)], method, settings)
    found = []
    for (name, row), (result, change) in zip(rows, answers, strict=True):
        derived = row.label == base.label and row.edits[: len(base.edits)] == base.edits
        own = row.edits[len(base.edits) :] if derived else row.edits
        found.append(Variant(name or "; ".join(own if derived and own else [row.label, *own]), own, result, change))
    return Comparison(base_result, tuple(found))
