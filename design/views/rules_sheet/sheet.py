"""The rule book, in the order in which it is read."""

from collections.abc import Iterable
from itertools import chain

from ludograph.design.views.prose.blocks import Block, Section
from ludograph.design.views.rules_sheet import cards, endings, maps, moving, setting_up, turns
from ludograph.design.views.rules_sheet.actions import actions
from ludograph.design.views.rules_sheet.knowledge import knowledge_rules
from ludograph.design.views.rules_sheet.meeting import meeting
from ludograph.design.views.rules_sheet.reading import AnyReading, MapReading, TrackReading, reading_of
from ludograph.design.views.rules_sheet.squares import squares
from ludograph.design.views.rules_sheet.wording import joined
from ludograph.rules.game import Game
from ludograph.rules.knowledge.game import KnowledgeGame

Parts = list[tuple[str, Iterable[Block]]]


def rules_sheet(game: Game) -> list[Section]:
    """Only what can arise in this game, with its edits and its number of players."""
    about = [game.file.about] if game.file.about else []
    if isinstance(game, KnowledgeGame):
        parts: Parts = [
            (
                "The game",
                [*about, f"The aim is to learn what is in the envelope. This kit is for {game.players} players."],
            ),
            *knowledge_rules(game),
        ]
    else:
        reading = reading_of(game)
        parts = [
            ("The game", [*about, joined(endings.aim(reading), setting_up.who_plays(reading))]),
            *rules_of(reading),
        ]
    parts.append(("Credits", game.file.credits))
    return [Section(title, listed) for title, blocks in parts if (listed := [*blocks])]


def rules_of(game: AnyReading) -> Parts:
    return [
        *(_track(game) if isinstance(game, TrackReading) else _map(game)),
        ("Cards", chain(cards.handling(game), cards.decks(game))),
        ("The end", chain(endings.endings(game), endings.scoring(game), endings.fine_print(game))),
        ("Terms", chain(turns.dice(game), game.speaker.terms(with_briefs=False))),
    ]


def _set_up(game: AnyReading, *own: Iterable[Block]) -> Iterable[Block]:
    counters, decks = setting_up.counters(game), cards.decks_and_zones(game)
    return chain(
        setting_up.turn_order(game), *own, counters, decks, setting_up.secrets(game), setting_up.last_steps(game)
    )


def _turn(game: AnyReading, *own: Iterable[Block]) -> Iterable[Block]:
    return chain(turns.phases(game), turns.before_turn(game), *own, turns.each_turn(game))


def _track(game: TrackReading) -> Parts:
    turn = _turn(game, turns.track_turn(game), turns.other_throws(game), turns.extra_throws(game))
    moves = (moving.ways, moving.entering, moving.forks, moving.finishing, moving.slides, moving.fine_print)
    return [
        ("Setting up", _set_up(game, setting_up.track_pawns(game))),
        ("A turn", chain(turn, turns.turn_fine_print(game))),
        ("Actions", actions(game)),
        ("Moving", chain.from_iterable(each(game) for each in moves)),
        ("Meeting", meeting(game)),
        ("Squares and ways", squares(game)),
    ]


def _map(game: MapReading) -> Parts:
    return [
        ("Setting up", _set_up(game, setting_up.map_pawns(game), maps.pieces(game))),
        ("A turn", _turn(game, turns.map_turn(game))),
        ("Actions", actions(game)),
        ("The board", maps.board(game)),
    ]
