"""A base game and its variants, side by side."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from ludograph.analysis.result import FORMAT, Estimate, Result
from ludograph.analysis.rows import HasRows, Listed, Row, Sheet, stacked
from ludograph.boards.support.deferred import deferrable
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.goals import Goal
from ludograph.design.answers.metric_patterns import expanded
from ludograph.rules.edits.syntax import read_value

WHICH = ("game", "variant", "edits", "flag", "players", "agents")
FIGURES = (
    *("metric", "value", "low", "high", "change", "change_low", "change_high", "finding"),
    *("interaction", "interaction_low", "interaction_high"),
)


@deferrable("change", "interaction")
@dataclass(frozen=True)
class Variant:
    """One row of a comparison. `change` is its value less the base's, for each metric that both have."""

    name: str
    edits: list[str]
    result: Result
    change: Mapping[str, Estimate]
    flag: str = ""  # such as "failed", "endless" or "stalled"; the result's warnings or metrics say why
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
class Comparison(HasRows):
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
        return self.document(list)

    def document(self, listed: Listed) -> dict[str, Any]:
        variants = listed(each.to_dict() for each in self.variants)
        found = {"format": FORMAT, "base": self.base.to_dict(), "variants": variants}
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

    def sheet(self) -> Sheet:
        """A row for each variant and metric."""
        columns = (*WHICH, *factors_in(self.namings()), *FIGURES, "meets", "method", "games", "seed", "format")
        return Sheet(columns, (row for variant in self.with_base() for row in self.rows_of(variant)), self.size)

    @property
    def size(self) -> int:
        """How many rows it has."""
        return sum(self._row_counts)

    def namings(self) -> list[Row]:
        """The cells that name each variant that has rows."""
        return [self._naming(each) for each, count in zip(self.with_base(), self._row_counts, strict=True) if count]

    def game_sheet(self) -> Sheet:
        if not self.has_games:
            raise LudographError(self.base.why_no_games)
        played = (each for each in self.with_base() if each.flag != "failed")
        return stacked([each.result.games_after(self._naming(each)) for each in played])

    @property
    def has_games(self) -> bool:
        """Whether any of it was played to an end."""
        return not all(each.result.why_no_games for each in self.with_base())

    def with_base(self) -> list[Variant]:
        return [Variant("base", [], self.base, {}), *self.variants]

    def rows_of(self, variant: Variant) -> Iterator[Row]:
        """One for each metric that was asked about."""
        result = variant.result
        about = result.about() | self._naming(variant) | {"meets": variant.meets}
        if variant.flag == "failed":  # there is no such game, so its result holds the base
            del about["players"], about["agents"]
        for metric in (metric for metric in self._metrics if metric in result.metrics):
            change, interaction = (each.get(metric, Estimate()) for each in (variant.change, variant.interaction))
            finding = None if change.value is None else not within_noise(change)
            figures = (metric, *result.metrics[metric], *change, finding, *interaction)
            yield about | dict(zip(FIGURES, figures, strict=True))

    @cached_property
    def _metrics(self) -> list[str]:
        return expanded(self.question.metrics if self.question else ["*"], (each.result for each in self.with_base()))

    @cached_property
    def _row_counts(self) -> list[int]:
        return [len(each.result.metrics.keys() & self._metrics) for each in self.with_base()]

    def _naming(self, variant: Variant) -> Row:
        game = variant.result.outline
        # Only `compare` asks no question, and only its variants may be other games.
        edits = [*self.base.outline.edits, *variant.edits] if self.question else game.edits
        about = {"game": game.label, "variant": variant.name, "edits": "; ".join(edits), "flag": variant.flag}
        return about | factor_cells(variant.values)


def factor_cells(values: Mapping[str, str]) -> Row:
    """A number is given as one, so that it can be sorted and plotted."""
    return {
        f"set.{key}": number if type(number := _as_json(text)) in (int, float) else text for key, text in values.items()
    }


def factors_in(rows: Iterable[Row]) -> list[str]:
    return list(dict.fromkeys(key for row in rows for key in row if key.startswith("set.")))


def _as_json(text: str) -> Any:
    """A value as a number, flag or list where JSON has one for it, and otherwise as written."""
    try:
        return json.loads(json.dumps(read_value(text), allow_nan=False))
    except (TypeError, ValueError):
        return text


def within_noise(change: Estimate) -> bool:
    """Whether the change could be no change at all."""
    return change.value is not None and (change.low is None or change.high is None or change.low <= 0 <= change.high)
