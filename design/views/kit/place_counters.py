"""The counters of squares, sites, slots, bridges and lanes: tokens to put there, or else a table to write in."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludograph.boards.board import Attributes
from ludograph.boards.colors import color_or
from ludograph.boards.support.errors import counted
from ludograph.design.views.kit.counter_tracks import name_of, secrecy, stands_on_the_board, start_of
from ludograph.design.views.kit.lots import Lot, Token, for_seats, lot, paint, seat_paint
from ludograph.design.views.kit.sheets import refuse_past_limit
from ludograph.design.views.prose.grammar import figure, quoted, series
from ludograph.design.views.scene.counters import OF_EDGES, OF_NODES
from ludograph.design.views.scene.naming import naming_of
from ludograph.rules.engine.counters import Cell
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

Starts = Sequence[tuple[str, str]]  # each place, and how it starts

ENTRIES_TO_A_PAGE = 80
_TALLEST = 9  # pile of tokens on one place
_MOST_NAMED = 24  # places that start otherwise than the rest, in a sentence
_BLANKS = ("0", "no", "nobody")


class Register(NamedTuple):
    name: str
    note: str
    secrecy: str
    entries: Starts


def place_counters(game: TrackGame | MapGame) -> tuple[list[Lot], list[Register]]:
    lots = [*_pointers(game)]
    registers: list[Register] = []
    for cell in game.rulebook.lexicon.counters.of(*OF_NODES, *OF_EDGES):
        table, hidden = cell.table, secrecy(cell.table, game.players)
        starts = [(name, start_of(game, cell, attributes)) for name, attributes in _holders(game, table.of)]
        is_few = table.holds == "number" and table.min >= 0 and table.max <= _TALLEST
        if not hidden and (is_few or table.holds in ("flag", "player")) and len(_odd_ones(starts)[1]) <= _MOST_NAMED:
            lots += _tokens(game, cell, starts)
            continue
        span = f", {figure(table.min)} to {figure(table.max)}" if table.holds == "number" else ""
        note = f"of each {table.of}{span}: write each new value after the last"
        registers.append(Register(name_of(cell), note, hidden, starts))
        refuse_past_limit(sum(len(each.entries) for each in registers) // ENTRIES_TO_A_PAGE, "the counters' tables")
    return lots, registers


def _pointers(game: TrackGame | MapGame) -> Iterator[Lot]:
    """Markers for the counters of the game or of a player that hold a place."""
    for cell in game.rulebook.lexicon.counters.of("game", "player"):
        if stands_on_the_board(cell.table, game.players):
            name, seats = name_of(cell), range(1, game.players + 1) if cell.table.of == "player" else [0]
            starts = {seat: start_of(game, cell, {}, seat) for seat in seats}
            each = (
                {*starts.values()}
                if len({*starts.values()}) == 1
                else (f"{at} (seat {seat})" for seat, at in starts.items())
            )
            use = f"It lies on that {cell.table.holds}, and off the board for nowhere."
            use += f" Before the set-up: {', '.join(each)}."
            tokens = [Token("marker", 1, str(seat or "\u2691"), name, seat_paint(seat)) for seat in seats]
            yield from lot(f"Marker for {quoted(name)}", use, tokens, counted(len(seats), "spare pawn"))


def _tokens(game: TrackGame | MapGame, cell: Cell, starts: Starts) -> list[Lot]:
    table, name, places = cell.table, name_of(cell), len(starts)
    shape, tint = "bar" if table.of in OF_EDGES else "marker", paint(color_or(str(cell.kind)))
    if table.holds == "player":
        use = f"A seat's token on a {table.of} names that seat, and none means nobody."
        tokens = for_seats(game.players, shape, places, name)
        instead = f"cubes for each player, in a colour of their own, to mark any of {counted(places, table.of)}"
    elif table.holds == "flag":
        use, tokens = f"A token on a {table.of} means yes.", [Token(shape, places, "\u2713", name, tint)]
        instead = f"coins or cubes, to mark any of {counted(places, table.of)}"
    else:
        use = f"One token on a {table.of} for each point, from {table.min} to {table.max}."
        tokens = [Token(shape, places * table.max, "\u25cf", name, tint)]
        instead = f"cubes, up to {table.max} for any of {counted(places, table.of)}"
        if table.of in ("slot", "lane") and (layers := naming_of(game).layers):
            instead += f", with a colour for each layer ({series(layers)})"
    use += f"{_at_the_start(starts, table.of)} There are enough for every {table.of}, so cut them as you need them."
    return lot(f"Tokens for {quoted(name)}", use, tokens, instead)


def _odd_ones(starts: Starts) -> tuple[str, Starts]:
    """The usual start, and the places that have another."""
    usual = next((value for value, _ in Counter(value for _, value in starts).most_common(1)), "0")
    return usual, [(place, value) for place, value in starts if value != usual]


def _at_the_start(starts: Starts, noun: str) -> str:
    usual, others = _odd_ones(starts)
    if not others:
        return "" if usual in _BLANKS else f" Before the set-up, each {noun} has {usual}."
    by_value = {value: [place for place, own in others if own == value] for _, value in others}
    said = [f"{value} on {series(places)}" for value, places in by_value.items()]
    return f" Before the set-up: {'; '.join(said)}; {usual} on every other {noun}."


def _holders(game: TrackGame | MapGame, noun: str) -> Iterator[tuple[str, Attributes]]:
    """Each by name, with the attributes that its counters start from."""
    naming = naming_of(game)
    if isinstance(game, TrackGame):
        yield from ((naming.place(node), data) for node, data in game.board.nodes.items())
    elif noun == "site":
        yield from ((naming.place(site.name), site.home.attributes) for site in game.rulebook.state.sites)
    elif noun == "slot":
        for slot in game.rulebook.state.slots:
            of_layer = f", {naming.layers[slot.layer]}" if naming.layers else ""
            yield naming.place(slot.site.name) + of_layer, slot.attributes
    else:
        for at, (ends, lanes) in enumerate(zip(game.atlas.ends, game.atlas.lanes, strict=True)):
            for layer in lanes if noun == "lane" else [min(lanes)]:
                yield naming.bridge(at, *ends, [layer] if noun == "lane" else []), lanes[layer].attributes
