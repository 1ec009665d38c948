"""What `check` found."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ludograph.analysis.result import FORMAT, naming
from ludograph.analysis.rows import HasRows, Sheet
from ludograph.rules.game import Game


@dataclass(frozen=True, kw_only=True)
class Check(HasRows):
    """What is odd about a game that can be played. A game that cannot be played raises an error instead."""

    game: Game = field(compare=False)
    parts: Mapping[str, int] = field(repr=False)  # how many it has of each thing, named in the singular
    all_clear: str = field(repr=False)  # what it means that there is no warning
    remarks: tuple[str, ...] = field(default=(), repr=False)
    structure: Mapping[str, Any] = field(default_factory=dict, repr=False)
    dead_ends: tuple[str, ...] = ()
    traps: tuple[str, ...] = ()
    unreachable: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        lists = {key: list(getattr(self, key)) for key in ("dead_ends", "traps", "unreachable", "warnings")}
        head = {"format": FORMAT, "game": self.game.label, "edits": self.game.edits}
        return {**head, **lists, "structure": dict(self.structure)}

    def sheet(self) -> Sheet:
        """A row for each warning, and for each faulty square."""
        faulty = {"dead_end": self.dead_ends, "trap": self.traps, "unreachable": self.unreachable}
        rows = [{"kind": "warning", "text": text} for text in self.warnings]
        rows += [{"kind": kind, "square": square} for kind, squares in faulty.items() for square in squares]
        sheet = Sheet.of(("kind", "square", "text", "format"), (row | {"format": FORMAT} for row in rows))
        return sheet.after(naming(self.game.outline))
