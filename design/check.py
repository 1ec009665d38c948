"""Is my file sound? Are there dead ends, unreachable squares or squares with no way home?"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ludograph.design.answers.brief import read_brief
from ludograph.design.answers.check import Check
from ludograph.design.checks import knowledge, track
from ludograph.design.checks import map as maps
from ludograph.rules.game import Game
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.loading import GameLike, load
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

_LOOKING_OVER: dict[type[Game], Callable[[Any], Check]] = {
    TrackGame: track.look_over,
    MapGame: maps.look_over,
    KnowledgeGame: knowledge.look_over,
}


def check(game: GameLike) -> Check:
    """Look a game over. If it has no edits, each of its variants is built and looked over as well."""
    game = load(game)
    read_brief(game)
    look_over = _LOOKING_OVER[type(game)]
    found = look_over(game)
    warnings = list(found.warnings)
    if getattr(getattr(game.file, "layout", None), "picture", ""):
        from ludograph.design.views.scene.backdrop import backdrop  # it imports Pillow

        backdrop(game)
    for name in [] if game.edits else game.variants:
        of_variant = look_over(game.variant(name)).warnings
        warnings += [f"In the variant {name}: {each}" for each in of_variant if each not in found.warnings]
    return replace(found, warnings=tuple(warnings))
