"""What a game says that does nothing, or is most likely a slip. None of it keeps the game from being played."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial

from ludograph.boards.board import name_squares
from ludograph.boards.support.errors import listing
from ludograph.rules.engine.lint import misspelt_keys, near_misses, of_cards, of_counters, of_definitions, of_texts
from ludograph.rules.engine.words.squares import to_go
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.meeting import CAPTURE

_BUILT_IN = {"kind", "pos"}


def lint(game: TrackGame) -> list[str]:
    own = [*_of_moves(game), *_of_groups(game)] if game.walks_alone else _of_play(game)
    return [*_of_board(game), *_of_attributes(game), *own, *_of_rules(game)]


def _of_board(game: TrackGame) -> Iterator[str]:
    board = game.board
    if bridges := board.edges_of_kind("bridge"):
        yield f"Pawns walk only track edges, so they ignore the {listing(bridges, 4)}."
    slides = board.edges_of_kind("slide")
    feet = Counter(slide.source for slide in slides if "when" not in slide.attributes)
    if lone := [slide for slide in slides if "weight" in slide.attributes and feet[slide.source] == 1]:
        yield f"The {listing(lone, 4)} is always taken: a weight only chooses between slides from the same square."
    with_effect = board.nodes_with("effect")
    if both := [node for node in with_effect if node in feet]:
        yield f"A pawn that lands on {name_squares(both)} takes the slide there, and misses the effect."
    if goals := [node for node in with_effect if board.nodes[node]["kind"] == "goal"]:
        yield f"The effect on {name_squares(goals)} does nothing: the game is over there."
    applying = {"start": (None, "share", "undo"), "goal": (None, "share")}
    for node, data in board.nodes_with("meet").items():
        if data["kind"] in applying and data["meet"] not in applying[data["kind"]]:
            remedy = '; only meet = "undo" applies there' if data["kind"] == "start" else "; remove it"
            yield f'meet = "{data["meet"]}" does nothing on the {data["kind"]}, {node}{remedy}.'


def _of_moves(game: TrackGame) -> Iterator[str]:
    board, table = game.board, game.moves
    start = table.squares[table.start]
    sliding = any(slide.source == start for slide in board.edges_of_kind("slide"))
    if sliding and table.start not in table.landed[table.landed != table.square[table.destination]]:
        yield f"The slide from the start, {start}, is never taken: slides are taken on landing."
    if not table.goal.any():
        leaving = {edge.source for edge in board.edges_of_kind("track")}
        if ends := [square for square in table.squares_of(table.reachable & table.throws) if square not in leaving]:
            yield f"The board has no goal, yet the track stops at {name_squares(ends)}; set kind=goal to end there."
    drawn = {source.deck for source in table.sources}
    yield from (f"Nothing draws from the deck {deck}." for deck in game.file.decks if deck not in drawn)
    yield from misspelt_keys(game.file)


def _of_play(game: TrackGame) -> Iterator[str]:
    rules, lowered, book = game.file.rules, game.lowered, game.rulebook
    if not book.endings:
        yield "Nothing ends the game; add a goal, rounds or an ending."
    if not lowered.has_goal and book.routines.uses(to_go):
        yield "The board has no goal, so .to_go, .place and .last are the same for all; rank players by a counter."
    yield from of_texts(book, game.board.nodes.values(), "square or card")
    yield from of_counters(book, lowered.columns)
    yield from of_definitions(book)
    if rules.capture_again and CAPTURE not in {square.meet for square in book.state.squares}:
        yield 'capture_again does nothing without meet = "capture".'
    if game.groups:
        yield "Groups are left out: they are for pawns that never meet or choose."
    yield from of_cards(book, [lowered.roll.deck, *(each.draw for each in lowered.effects.values())])


def _of_attributes(game: TrackGame) -> Iterator[str]:
    of_squares = game.board.node_keys - _BUILT_IN
    of_edges = game.board.edge_keys - _BUILT_IN
    for key, word in (
        *near_misses(of_squares, ["effect", "color", "label", "passing", "capacity", "safe", "meet"]),
        *near_misses(of_edges, ["weight", "directed", "back", "when"]),
    ):
        yield f"The attribute {key!r} has no meaning to Ludograph. Did you mean {word!r}?"


def _of_rules(game: TrackGame) -> Iterator[str]:
    rules = game.file.rules
    may_throw = (
        partial(game.unfolded.roll.may_meet, parameters=game.parameters) if game.walks_alone else game.lowered.may_throw
    )
    conditions = {f"the rule {name}": getattr(rules, name) for name in ("again", "enter", "bust")}
    conditions |= {f"until on square {at}": effect.hold.until for at, effect in game.effects.items() if effect.hold}
    for name, condition in conditions.items():
        if condition not in (None, False, ()) and not may_throw(condition):
            yield f"No throw meets {name}, {condition!r}."
    if rules.again_limit and rules.again is None:
        yield "again_limit does nothing without the rule again."
    if "again_penalty" in rules.model_fields_set and not rules.again_limit:
        yield "again_penalty does nothing without again_limit."
    if game.parameters:
        rest = {key: value for key, value in game.document.contents.items() if key != "parameters"}
        values = [re.sub(r"[\w.]+=", "", edit) for edit in game.edits]
        words = set(re.findall(r"\w+", f"{rest} {[*game.file.parameters.values()]} {values}"))
        yield from (f"Nothing uses the parameter {name}." for name in game.parameters if name not in words)


def _of_groups(game: TrackGame) -> Iterator[str]:
    if game.groups and game.moves.goal.any():
        yield "Groups are left out: they earn in the long run, which a board with a goal does not have."
    for name, group in game.groups.items():
        if group.left_out:
            yield f"The group {name} leaves out {name_squares(group.left_out)}, where its revenue is no number."
