"""Whether players have to count the rounds."""

from ludograph.boards.support.memo import Remembered
from ludograph.rules.engine.routines import STRATEGY
from ludograph.rules.engine.words import players
from ludograph.rules.game import Game
from ludograph.rules.language.terms import Rule, words_in


def rules_of_play(game: Game) -> list[Rule]:
    """Strategies and metrics are none."""
    groups = (group for key, group in game.rulebook.routines.groups.items() if key[0] not in (STRATEGY, "metrics"))
    return [routine.rule for group in groups for routine in group]


@Remembered
def counts_rounds(game: Game) -> bool:
    asked = {word.kernel for word in words_in(rules_of_play(game))}
    return bool(getattr(game.file.rules, "rounds", None)) or players.round_number in asked
