"""What a study found, as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ludograph.analysis.result import FORMAT, Estimate
from ludograph.analysis.running.jobs import fingerprint
from ludograph.design.answers.comparison import Comparison, Variant, within_noise
from ludograph.design.answers.metric_patterns import expanded
from ludograph.rules.schema import agents_text

COLUMNS = (
    *("experiment", "conditions", "game", "variant", "edits", "flag", "players", "agents"),
    *("metric", "value", "low", "high", "change", "change_low", "change_high", "finding"),
    *("interaction", "interaction_low", "interaction_high"),
    *("method", "games", "seed", "fingerprint", "version", "format"),
)


@dataclass(frozen=True)
class Part:
    """One comparison of a study."""

    title: str
    conditions: Mapping[str, str]
    comparison: Comparison
    show: Sequence[str] = ()

    @property
    def heading(self) -> str:
        return ", ".join([self.title, *(f"{key}={value}" for key, value in self.conditions.items())])


@dataclass(frozen=True, kw_only=True)
class Study:
    """What a study found. `to_dict()` is its results.json, and `rows()` its results.csv."""

    name: str
    source: str = field(repr=False, compare=False)  # a shipped study, or the file without its folder
    about: str = field(repr=False)
    seed: int
    parts: Sequence[Part] = field(repr=False)
    folder: Path = field(compare=False)
    reused: int = field(compare=False)  # how many batches came from an earlier run
    version: str

    @property
    def comparisons(self) -> list[Comparison]:
        return [part.comparison for part in self.parts]

    def to_dict(self) -> dict[str, Any]:
        head = {"format": FORMAT, "study": self.name, "about": self.about, "version": self.version, "seed": self.seed}
        return head | {
            "experiments": [
                {
                    "title": part.title,
                    "conditions": dict(part.conditions),
                    "fingerprint": fingerprint(part.comparison.base.game),
                    "comparison": part.comparison.to_dict(),
                }
                for part in self.parts
            ]
        }

    def rows(self) -> list[dict[str, Any]]:
        """One for each variant and metric, with a column `set.KEY` for each factor. None is undefined."""
        found = [row for part in self.parts for row in self._rows(part)]
        factors = dict.fromkeys(key for row in found for key in row if key not in COLUMNS)
        return [{key: row.get(key) for key in (*COLUMNS[:8], *factors, *COLUMNS[8:])} for row in found]

    def _rows(self, part: Part) -> Iterator[dict[str, Any]]:
        found = part.comparison
        assert found.question is not None
        metrics = expanded(found.question.metrics, [found.base, *(each.result for each in found.variants)])
        conditions = {key: value for key, value in part.conditions.items() if key != "game"}
        for row in (Variant("base", [], found.base, {}), *found.variants):
            result, game = row.result, row.result.game
            about = {
                "experiment": part.title,
                "conditions": part.heading.removeprefix(part.title).removeprefix(", "),
                "game": game.label,
                "variant": row.name,
                "edits": "; ".join([*found.base.game.edits, *row.edits]),
                "flag": row.flag,
                "method": result.method,
                "games": result.games,
                "seed": self.seed,
                "version": self.version,
                "format": FORMAT,
            } | {f"set.{key}": value for key, value in {**conditions, **row.values}.items()}
            if row.flag != "failed":
                about |= {"players": game.players, "agents": agents_text(game.agents)}
                about["fingerprint"] = fingerprint(game)
            for metric in (metric for metric in metrics if metric in result.metrics):
                change, interaction = (each.get(metric, Estimate()) for each in (row.change, row.interaction))
                finding = None if change.value is None else not within_noise(change)
                numbers = (metric, *result.metrics[metric], *change, finding, *interaction)
                yield about | dict(zip(COLUMNS[8:19], numbers, strict=True))
