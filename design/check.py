"""Is my file sound? Are there dead ends, traps or unreachable squares?"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from ludograph.analysis.result import FORMAT
from ludograph.rules.game import Game
from ludograph.rules.loading import GameLike, for_kind, load


@dataclass(frozen=True, kw_only=True)
class Check:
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


def check(game: GameLike) -> Check:
    """Look a game over. If it has no edits, each of its variants is built and looked over as well."""
    game = load(game)
    look_over = for_kind("design.checks.{}", game.kind).look_over
    found: Check = look_over(game)
    warnings = list(found.warnings)
    if getattr(getattr(game.file, "layout", None), "picture", ""):
        from ludograph.design.views.backdrop import backdrop  # it imports Pillow

        backdrop(game)
    for name in [] if game.edits else game.variants:
        of_variant = look_over(game.variant(name)).warnings
        warnings += [f"In the variant {name}: {each}" for each in of_variant if each not in found.warnings]
    return replace(found, warnings=tuple(warnings))
