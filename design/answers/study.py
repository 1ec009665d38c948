"""What a study found, as plain data."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ludograph.analysis.result import FORMAT
from ludograph.analysis.rows import HasRows, Listed, Row, Sheet, stacked
from ludograph.analysis.running.jobs import fingerprint
from ludograph.boards.support.errors import LudographError
from ludograph.design.answers.comparison import FIGURES, WHICH, Comparison, factor_cells, factors_in

_HOW = ("method", "games", "seed", "fingerprint", "version", "format")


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

    def naming(self) -> Row:
        """The cells that say which part a row is from."""
        about = {"experiment": self.title, "conditions": self.heading.removeprefix(self.title).removeprefix(", ")}
        return about | factor_cells({key: value for key, value in self.conditions.items() if key != "game"})


@dataclass(frozen=True, kw_only=True)
class Study(HasRows):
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
        return self.document(list)

    def document(self, listed: Listed) -> dict[str, Any]:
        head = {"format": FORMAT, "study": self.name, "about": self.about, "version": self.version, "seed": self.seed}
        return head | {
            "experiments": listed(
                {
                    "title": part.title,
                    "conditions": dict(part.conditions),
                    "fingerprint": fingerprint(part.comparison.base.outline),
                    "comparison": part.comparison.document(listed),
                }
                for part in self.parts
            )
        }

    def sheet(self) -> Sheet:
        """A row for each variant and metric, with a column `set.KEY` for each factor."""
        factors = factors_in(part.naming() | each for part in self.parts for each in part.comparison.namings())
        rows = (row for part in self.parts for row in self._rows(part))
        size = sum(found.size for found in self.comparisons)
        return Sheet(("experiment", "conditions", *WHICH, *factors, *FIGURES, *_HOW), rows, size)

    def game_sheet(self) -> Sheet:
        """Of the parts that played games to an end."""
        played = [part for part in self.parts if part.comparison.has_games]
        if not played:
            remedy = 'give an experiment method = "simulation", on a game that can end'
            raise LudographError(f"this study played no games to an end, so there is no row for each; {remedy}.")
        return stacked([part.comparison.game_sheet().after(part.naming()) for part in played])

    def _rows(self, part: Part) -> Iterator[Row]:
        for variant in part.comparison.with_base():
            own = {"seed": self.seed, "version": self.version}
            if variant.flag != "failed":
                own["fingerprint"] = fingerprint(variant.result.outline)
            yield from (part.naming() | row | own for row in part.comparison.rows_of(variant))
