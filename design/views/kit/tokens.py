"""The sheets of all that is cut out or written on, besides the cards."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from ludograph.boards.support.errors import counted
from ludograph.boards.support.memo import Remembered
from ludograph.design.views.kit.counter_tracks import Mat, mats_of
from ludograph.design.views.kit.dice import Dice, dice_of
from ludograph.design.views.kit.lots import MOST_MARKED, Lot, Token, lot
from ludograph.design.views.kit.pieces import lots_of
from ludograph.design.views.kit.place_counters import ENTRIES_TO_A_PAGE, Register, place_counters
from ludograph.design.views.kit.sheets import Paper, Part, refuse_past_limit
from ludograph.design.views.prose.grammar import spoken
from ludograph.rules.game import Game
from ludograph.rules.knowledge.game import KnowledgeGame
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

# The most that a page could hold.
_TOKENS, _TRACKS, _BOXES, _CUBES, _READ_ROWS, _SCREENS = 650, 50, 400, 9, 210, 3
_NOTEPADS, _NOTEPAD_LINES = 4, 200


class Supplies(NamedTuple):
    lots: Sequence[Lot]
    mats: Sequence[Mat]
    registers: Sequence[Register]
    screens: Sequence[tuple[str, str]]  # whose secret each hides, and who may see it
    dice: Dice


def token_parts(game: Game, paper: Paper) -> list[Part]:
    if isinstance(game, KnowledgeGame):
        return [_notepads(game)]
    assert isinstance(game, TrackGame | MapGame)
    lots, mats, registers, screens, dice = supplies = supplies_of(game)
    shares = [
        sum(each.size for each in lots) / _TOKENS,
        sum(max(1 / _TRACKS, track.boxes / _BOXES) for mat in mats for track in mat.tracks),
        sum(len(each.entries) for each in registers) / ENTRIES_TO_A_PAGE,
        len(screens) / _SCREENS,
        sum(cube.copies for cube in dice.cubes) / _CUBES,
        sum(len(each.rows) for each in dice.readings) / _READ_ROWS,
    ]
    refuse_past_limit(pages := ceil(sum(shares)), "the tokens, tracks and dice")
    return [Part("Tokens, tracks and dice", "tokens", supplies, pages)] if pages else []


@Remembered
def supplies_of(game: TrackGame | MapGame) -> Supplies:
    mats = [*mats_of(game)]
    of_places, registers = place_counters(game)
    markers = [
        Token("cursor", sum(len(track.rows) for track in mat.tracks), str(mat.seat or "\u25c6"), paint=mat.paint)
        for mat in mats
    ]
    use = "Put one on each ringed box of the mats."
    instead = counted(sum(each.copies for each in markers), "cube")
    lots = [*lots_of(game), *of_places, *lot("Track markers", use, markers, instead, MOST_MARKED)]
    screens = {(mat.title, mat.secrecy): None for mat in mats} | {
        ("The game", each.secrecy): None for each in registers
    }
    return Supplies(lots, mats, registers, [each for each in screens if each[1]], dice_of(game))


def _notepads(game: KnowledgeGame) -> Part:
    setup = game.setup
    categories = [(spoken(category), [*map(spoken, cards)]) for category, cards in setup.categories.items()]
    data = {"categories": categories, "hands": setup.hand_sizes, "table": bool(setup.face_up)}
    pages = game.players * max(1 / _NOTEPADS, len(setup.cards) / _NOTEPAD_LINES)
    return Part("Notepads", "notepads", data, ceil(pages))
