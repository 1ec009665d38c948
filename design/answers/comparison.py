"""A base game and its variants, side by side."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ludograph.analysis.result import FORMAT, Estimate, Result
from ludograph.design.answers.goals import Goal
from ludograph.rules.edits.syntax import read_value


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


def within_noise(change: Estimate) -> bool:
    """Whether the change could be no change at all."""
    return change.value is not None and (change.low is None or change.high is None or change.low <= 0 <= change.high)
