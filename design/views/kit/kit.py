"""The parts of a kit, in order."""

from collections.abc import Callable

from ludograph.design.views.kit.board import board_parts
from ludograph.design.views.kit.cards import card_parts
from ludograph.design.views.kit.sheets import Paper, Part, text_part
from ludograph.design.views.kit.tokens import token_parts
from ludograph.design.views.rules_sheet.sheet import rules_sheet
from ludograph.rules.game import Game

_BUILDERS: list[Callable[[Game, Paper], list[Part]]] = [
    lambda game, _: [text_part("Rules", rules_sheet(game))],
    board_parts,
    card_parts,
    token_parts,
]


def parts_of(game: Game, paper: Paper) -> list[Part]:
    """All that is needed to play."""
    return [part for build in _BUILDERS for part in build(game, paper)]
