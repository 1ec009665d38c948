"""Whether one pawn's Markov chain answers everything about a track game.

It does only if every key that the file uses is declared here. Any other key, a new one too, sends the game to the
engine, so the chain can never leave a rule out without a word.
"""

from collections.abc import Iterator
from functools import cache

from ludograph.boards.board import Board
from ludograph.boards.support.errors import LudographError, under
from ludograph.rules.expressions import Scope
from ludograph.rules.schema import FileTable, GameFile, Seating
from ludograph.rules.track.outcomes import read_decks, read_roll
from ludograph.rules.track.schema import EDGE_RULES, SQUARE_RULES, Effect, TrackFile, read_effect

# What unfolding follows, and what makes no difference to how a pawn moves.
_ORDER = {"move", "to", "next", "nth", "lose_turns", "end_turn", "again"}
_DECLARED = {
    "file": {*GameFile.model_fields, "board", "squares", "decks", "groups", "layout", "define"},
    "board": {"squares", "ring", "start", "goal", "track", "slides", "bridges", "pattern", "legend"},
    "rules": {
        *("roll", "finish", "enter", "enter_by", "again", "again_limit", "again_penalty", "chain_slides"),
        *(*Seating.model_fields, "for_players", "standing", "tie_break", "capacity", "capture_again"),
    },
    "deck": {"put_back", "cards"},
    "order": {*_ORDER, "count", "text"},
    "effect": {*_ORDER, "draw", "hold"},
    "hold": {"until", "tries", "again"},
    "square": {"effect", "safe", "capacity"},
    "edge": {"weight", "back", "paths"},
}
_NEEDS_A_RIVAL = {("rules", "meet"), ("square", "meet"), ("rules", "barrier")}


def walks_alone(board: Board, file: TrackFile, parameters: Scope) -> bool:
    used = set(_keys_used(board, file, parameters))
    if file.rules.roll is False:
        return False
    if file.rules.players == 1:
        used -= _NEEDS_A_RIVAL
    if file.rules.barrier != 1:  # it takes more pawns than one
        used.discard(("rules", "barrier"))
    return all(key in _DECLARED[table] for table, key in used) and tests_throws_alone(board, file, parameters)


def _keys_used(board: Board, file: TrackFile, parameters: Scope) -> Iterator[tuple[str, str]]:
    tables: list[tuple[str, FileTable]] = [("file", file), ("board", file.board), ("rules", file.rules)]
    tables.append(("order", file.rules.again_penalty))
    for deck in file.decks.values():
        tables += [("deck", deck), *(("order", card) for card in deck.cards.values())]
    yield from (("square", key) for key in board.node_keys.intersection(SQUARE_RULES))
    for effect in _effects(board, parameters):
        tables += [("effect", effect), *([("hold", effect.hold)] if effect.hold else [])]
    yield from (("edge", key) for key in board.edge_keys.intersection(EDGE_RULES))
    for name, table in tables:
        defaults = _defaults(type(table))
        for key in table.model_fields_set & defaults.keys():  # the others are a card's attributes
            if getattr(table, key) != defaults[key]:
                yield name, key


@cache
def _defaults(table: type[FileTable]) -> dict[str, object]:
    return {key: field.get_default(call_default_factory=True) for key, field in table.model_fields.items()}


def _effects(board: Board, parameters: Scope) -> Iterator[Effect]:
    for node, data in board.nodes_with("effect").items():
        with under("squares", str(node)):
            yield from filter(None, [read_effect(data, parameters)])


def tests_throws_alone(board: Board, file: TrackFile, parameters: Scope) -> bool:
    """Whether its conditions ask only what the throw shows."""
    holds = (effect.hold.until for effect in _effects(board, parameters) if effect.hold)
    reader = read_roll(file.rules.roll, read_decks(file.decks), parameters).reader(parameters)
    try:
        for condition in (file.rules.enter, file.rules.again, *holds):
            reader.read(condition)
    except LudographError:
        return False
    return True
