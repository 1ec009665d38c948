"""What does this change do?"""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Unpack

from ludograph.analysis.answers import answer
from ludograph.analysis.result import FORMAT, Estimate, Result
from ludograph.analysis.settings import Options, Settings
from ludograph.boards.arguments import as_many
from ludograph.boards.errors import LudographError
from ludograph.design.search.goals import Goal
from ludograph.rules.editing import Rewrite
from ludograph.rules.edits import read_value
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, load


@dataclass(frozen=True)
class Variant:
    """One row of a comparison. `change` is its value less the base's, for each metric that both have."""

    name: str
    edits: list[str]
    result: Result
    change: Mapping[str, Estimate]
    flag: str = ""  # "failed", "endless" or "capped"; the result's warnings say why
    values: Mapping[str, str] = field(default_factory=dict)  # of the keys that were swept or varied, as written
    interaction: Mapping[str, Estimate] = field(default_factory=dict)  # of a pair, beyond the sum of its two changes
    meets: bool | None = None  # whether it meets all targets, if there are any

    def to_dict(self) -> dict[str, Any]:
        result = self.result.to_dict()
        if self.flag == "failed":  # there is no such game, so its result holds the base
            result["edits"] += self.edits
        return {
            "name": self.name,
            "edits": list(self.edits),
            "result": result,
            "change": {name: estimate._asdict() for name, estimate in self.change.items()},
            "flag": self.flag or None,
            "values": {key: _as_json(text) for key, text in self.values.items()},
            "interaction": {name: estimate._asdict() for name, estimate in self.interaction.items()},
            "meets": self.meets,
        }


class Flagged(NamedTuple):
    """A candidate that a search passed over."""

    edits: Sequence[str]
    flag: str


@dataclass(frozen=True, kw_only=True)
class Question:
    """What `ablate`, `sweep`, `suggest` or `tune` was asked, and what it found besides the rows."""

    verb: str
    metrics: Sequence[str]  # the first ranks the rows; * stands for any text
    considered: int
    goal: Goal | None = None
    best: int | None = None  # among the variants
    as_good: Sequence[int] = ()  # the variants that a simulation cannot tell from the best
    flagged: Sequence[Flagged] = ()
    claims: int = 0  # how many simulated changes hold all together with 95% confidence
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Comparison:
    """A base game and its variants. `to_dict()` is the JSON that the command line prints."""

    base: Result
    variants: tuple[Variant, ...]
    question: Question | None = None

    @property
    def best(self) -> Variant | None:
        """The variant that comes nearest the goal of `sweep`, `suggest` or `tune`. It is never a flagged one."""
        return None if self.question is None or self.question.best is None else self.variants[self.question.best]

    @property
    def reached(self) -> bool | None:
        """Whether the best variant meets all targets; None if there are none."""
        has_targets = self.question and self.question.goal and self.question.goal.targets
        return bool(self.best and self.best.meets) if has_targets else None

    def to_dict(self) -> dict[str, Any]:
        found = {"format": FORMAT, "base": self.base.to_dict(), "variants": [each.to_dict() for each in self.variants]}
        if (question := self.question) is None:
            return found
        return found | {
            "metrics": list(question.metrics),
            "considered": question.considered,
            "best": self.best and self.best.name,
            "reached": self.reached,
            "flagged": [{"edits": list(edits), "flag": flag} for edits, flag in question.flagged],
            "claims": question.claims,
        }


def _as_json(text: str) -> Any:
    """A value as a number, flag or list where JSON has one for it, and otherwise as written."""
    try:
        return json.loads(json.dumps(read_value(text), allow_nan=False))
    except (TypeError, ValueError):
        return text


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
    found = []
    for (name, row), (result, change) in zip(rows, answers, strict=True):
        derived = row.label == base.label and row.edits[: len(base.edits)] == base.edits
        own = row.edits[len(base.edits) :] if derived else row.edits
        found.append(Variant(name or "; ".join(own if derived and own else [row.label, *own]), own, result, change))
    return Comparison(base_result, tuple(found))
