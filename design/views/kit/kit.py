"""The parts of a kit, in order."""

from ludograph.boards.support import limits
from ludograph.design.views.kit import edition
from ludograph.design.views.kit.board import board_parts
from ludograph.design.views.kit.box import box_blocks
from ludograph.design.views.kit.cards import card_parts
from ludograph.design.views.kit.sheets import Paper, Part, text_part
from ludograph.design.views.kit.tokens import token_parts
from ludograph.design.views.rules_sheet.sheet import rules_sheet
from ludograph.rules.game import Game


def parts_of(game: Game, paper: Paper) -> list[Part]:
    """All that is needed to play."""
    limits.within(game.players, limits.SEATS, "players for one kit")
    # These come first because they refuse a huge game before anything else has read it.
    things = [*board_parts(game, paper), *card_parts(game, paper), *token_parts(game, paper)]
    return [text_part("Rules", rules_sheet(game)), *things]


def cover_part(game: Game) -> Part:
    data = {"name": game.name, "edition": edition.caption(game), "about": game.file.about, "blocks": box_blocks(game)}
    return Part("Contents", "cover", data, 1)
