"""Where the counters of the game and of each player are kept, with the round, the phase and the action points."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ludograph.boards.board import Attributes
from ludograph.boards.colors import color_or
from ludograph.design.views.kit.lots import Paint, paint, seat_paint
from ludograph.design.views.prose.grammar import figure, seats_named, spoken
from ludograph.design.views.scene.clocks import counts_rounds, rules_of_play
from ludograph.design.views.scene.counters import OF_NODES
from ludograph.design.views.scene.naming import naming_of
from ludograph.rules.engine.counters import Cell
from ludograph.rules.engine.schema import CounterTable
from ludograph.rules.engine.words import players
from ludograph.rules.jit.image import at_first
from ludograph.rules.language.terms import Call, parts, words_in
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import TrackGame

_PLAIN = "#eceef2"
_LONGEST = 64  # cells of a track that has one for each value
_ACROSS = 16  # cells, on a mat
_MOST_BY_DIGITS = 10_000
_BELOW_ZERO = 7  # cells, where a counter can go much further down than up
_UNPLANNED = 1_000  # rounds or turns to count, where the rules set no end


class Row(NamedTuple):
    """It takes one marker."""

    cells: Sequence[str]
    start: int  # the cell where that begins


class Track(NamedTuple):
    """With no rows, it is a ledger to write in."""

    name: str
    note: str
    rows: Sequence[Row]
    start: str
    color: str = ""
    lines: int = 2  # of a ledger

    @property
    def boxes(self) -> int:
        """The room that it takes, in boxes. Its name is half as high as one."""
        lengths = [len(row.cells) for row in self.rows] or [_ACROSS] * (3 * self.lines // 4)
        return sum(lengths) + min(max(lengths), _ACROSS) // 2


class Mat(NamedTuple):
    title: str
    seat: int  # or 0 for the game
    paint: Paint
    secrecy: str  # who may see it, unless all may
    tracks: Sequence[Track]


def mats_of(game: TrackGame | MapGame) -> Iterator[Mat]:
    """One for the game and one for each seat, and another for each of their circles of viewers."""
    counters = game.rulebook.lexicon.counters
    for seat in range(game.players + 1):
        tracks = defaultdict(list, {"": [] if seat else [*_clocks(game)]})
        for cell in counters.of("player" if seat else "game"):
            if not stands_on_the_board(cell.table, game.players):
                tracks[secrecy(cell.table, game.players, seat)].append(_track(game, cell, seat))
        title = f"Seat {seat}" if seat else "The game"
        yield from (
            Mat(title, seat, seat_paint(seat) if seat else paint(_PLAIN), *each) for each in tracks.items() if each[1]
        )


def secrecy(table: CounterTable, players: int, owner: int = 0) -> str:
    seers = [seat for seat in range(1, players + 1) if (table.viewers(owner) >> seat) & 1]
    if len(seers) == players:
        return ""
    if not seers:
        return "Secret: no player may see this. Somebody who does not play keeps it behind a screen."
    if table.seen_by == "others":
        return f"Secret: all but seat {owner} may see this. Another player keeps it behind a screen."
    return f"Secret: only {seats_named(seers)} may see this. Keep it behind a screen."


def stands_on_the_board(table: CounterTable, players: int) -> bool:
    """A counter that holds a place needs only a marker there, unless it is secret."""
    return table.holds in OF_NODES and not secrecy(table, players, owner=1)


def name_of(cell: Cell) -> str:
    return spoken(cell.name if cell.kind is None else f"{cell.name}: {cell.kind}")


def start_of(game: TrackGame | MapGame, cell: Cell, attributes: Attributes, seat: int = 0) -> str:
    """Before the set-up, in words."""
    counters = game.rulebook.lexicon.counters
    value = at_first(counters.first_value(cell, attributes, seat))
    match cell.table.holds:
        case "number":
            return figure(value)
        case "flag":
            return "yes" if value else "no"
        case "player":
            return f"seat {value}" if value else "nobody"
        case "text":
            return value or ""
    if isinstance(game, TrackGame):
        return naming_of(game).place(game.rulebook.state.squares[value].name if value else None)
    return naming_of(game).place(value.name if value else None)


def number_track(name: str, least: int, most: int, start: int) -> Track:
    note = f"{figure(least)} to {figure(most)}"
    if most - least < _LONGEST:
        return Track(name, "", [_row(range(least, most + 1), start)], figure(start))
    if least >= 0 and most <= _MOST_BY_DIGITS:
        places = [10**power for power in reversed(range(len(str(most - 1))))]
        rows = [_row(range(0, most + 1, places[0]), start - start % places[0])]
        rows += [_row(range(0, 10 * place, place), start // place % 10 * place) for place in places[1:]]
        return Track(name, f"{note}: add up its {len(rows)} markers", rows, figure(start))
    if least < -_BELOW_ZERO <= start and 0 < most < _LONGEST - _BELOW_ZERO:
        note += f": below {figure(-_BELOW_ZERO)}, write it down"
        return Track(name, note, [_row(range(-_BELOW_ZERO, most + 1), start)], figure(start))
    return Track(name, f"{note}: write each new value in the next box", [], figure(start), lines=6)


def _row(values: range, start: int) -> Row:
    return Row([*map(figure, values)], values.index(start))


def _track(game: TrackGame | MapGame, cell: Cell, seat: int) -> Track:
    table, name, start = cell.table, name_of(cell), start_of(game, cell, {}, seat)
    choices = {"flag": ["no", "yes"], "player": ["nobody", *(f"seat {each + 1}" for each in range(game.players))]}
    if table.holds == "number":
        first = at_first(game.rulebook.lexicon.counters.first_value(cell, {}, seat))
        track = number_track(name, table.min, table.max, first)
    elif cells := choices.get(table.holds):
        track = Track(name, "", [Row(cells, cells.index(start))], start)
    else:
        what = "text" if table.holds == "text" else f"a {table.holds}"
        track = Track(name, f"{what}: write each new one in the next box", [], start)
    return track._replace(color=color_or(str(cell.kind)))


def _clocks(game: TrackGame | MapGame) -> Iterator[Track]:
    book, phases = game.rulebook, game.file.phases
    rules = rules_of_play(game)
    asked = {word.kernel for word in words_in(rules)}
    if rounds := (game.file.rules.rounds if isinstance(game, TrackGame) else None):
        yield number_track("round", 1, rounds, 1)
    elif counts_rounds(game):
        yield number_track("round", 1, _UNPLANNED, 1)._replace(note="add up its 3 markers")
    if players.turns in asked:
        yield number_track("turns that are over", 0, _UNPLANNED, 0)._replace(note="add up its 3 markers")
    if len(phases) > 1:
        names = [*map(spoken, phases)]
        yield Track("phase", "", [Row(names, 0)], names[0])
    if longest := max((phase.rounds or 0 for phase in phases.values()), default=0):
        yield number_track("round of the phase", 1, longest, 1)
    if points := book.state.action_points:
        setting = (each for each in parts(tuple(rules)) if isinstance(each, Call))
        is_set = any(each.word.kernel == players.set_points_left and "cost" not in each.place.path for each in setting)
        track = number_track("action points left", 0, max(2 * points, 8) if is_set else points, points)
        more = "; if a rule gives more than the track holds, write it down" if is_set else ""
        yield track._replace(note=f"back to {figure(points)} for each turn{more}")
