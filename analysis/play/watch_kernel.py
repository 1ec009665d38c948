"""Watching games as they are played: where pawns stand, and which parts are taken.

A close watch also notes what was on offer, what each seat starts with, and the course of the counters and the lead.
Once a game is over, it adds how all that fared.
"""

from typing import NamedTuple

from ludograph.analysis.play.agent_kernel import share, together
from ludograph.boards.support.arrays import Array
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.parts import ACTIONS, NO_PART
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.primitives import count_bits

DRAWS = PASS - 1  # in place of an action, for the cards that chance gives
# A row of `choices` is an action, or a part as one action takes it. An offer is a decision that has it and something
# else. Of those, so many took it, so many of them though something else was as good, and random play would have taken
# so many. Faced and takers count seats in games.
USES, OFFERS, PICKS, TIED, BY_CHANCE, FACED, TAKERS, WINS, COLUMNS = range(9)
# A row of `starts` is a part, or one of the first VALUES of a counter. Kept counts the seats that end with it too.
GAMES, WON, KEPT = range(3)
VALUES = 32
STAGES = 12  # of a game's length
# In `notes`: the moves of this decision that have a row, and the best ones; then a bit for each seat in this game.
_HITS, _EQUALS, _FACING, _TAKING, NOTES = range(5)
_TURN, _IN_DECISION, _IN_GAME = range(3)  # in `now`: the last turn seen, and the lengths of the two lists of rows


class Watch(NamedTuple):
    is_close: bool
    every: int  # after the first games, it sees one in so many
    offsets: Array  # by action: from the number of a part to its row
    choices: Array
    visits: Array  # by a pawn's place: the turns that begin there
    games: Array  # its one number counts them
    starts: Array  # by seat
    curves: Array  # for losers and winners, by round: how many seats, then the sums of each counter and the standing
    at_bounds: Array  # by counter: in how many of those rounds it was at its min, and at its max
    known: Array  # by stage: how many games, and the wins of whoever led then
    # Working space.
    notes: Array
    rows: Array
    now: Array
    started: Array  # by seat: a bit that says that it started with this, and one that it ended with it
    course: Array  # of this game: by round and seat, the counters and the standing


@inlined
def _row(watch: Watch, action: int, part: int) -> int:
    return part if part < ACTIONS else int(watch.offsets[action] + part)


@kernel
def note_move(s: State, watch: Watch, move: int, count: int, equals: Array) -> None:
    """Before it is made. `count` moves are listed if a player decides, and the agent may have found some `equals`."""
    if not play.is_setting_up(s) and watch.now[_TURN] != s.turns + 1:
        _note_turn(s, watch)
    if play.by_chance(s) and (not watch.is_close or play.is_setting_up(s)):
        return
    action, seat = DRAWS if play.by_chance(s) else move & PASS, 1 << (play.receiver(s) - 1)
    offered = _count_offers(s, watch, count) if watch.is_close and count > 1 else 0
    for at in range(len(equals) if offered and len(equals) > 1 else 0):
        for part in play.parts_taken(s, equals[at]):
            watch.notes[_row(watch, equals[at] & PASS, part), _EQUALS] += 1
    for part in play.parts_taken(s, move):
        row = _row(watch, action, part)
        watch.choices[row, USES] += 1
        if watch.is_close:
            watch.choices[row, PICKS] += 0 < watch.notes[row, _HITS] < count
            watch.choices[row, TIED] += 0 < watch.notes[row, _EQUALS] < len(equals)
            _mark(watch, row, _TAKING, seat)
    for at in range(offered):
        row = watch.rows[_IN_DECISION, at]
        if watch.notes[row, _HITS] < count:
            watch.choices[row, OFFERS] += 1
            watch.choices[row, BY_CHANCE] += watch.notes[row, _HITS] / count
            _mark(watch, row, _FACING, seat)
        watch.notes[row, _HITS] = watch.notes[row, _EQUALS] = 0


@inlined
def _count_offers(s: State, watch: Watch, count: int) -> int:
    """It lists the rows that any move has, and gives their number."""
    offered = 0
    for at in range(count):
        move = play.listed(s, at)
        for part in play.parts_taken(s, move):
            row = _row(watch, move & PASS, part)
            if watch.notes[row, _HITS] == 0:
                watch.rows[_IN_DECISION, offered] = row
                offered += 1
            watch.notes[row, _HITS] += 1
    return offered


@inlined
def _mark(watch: Watch, row: int, column: int, seat: int) -> None:
    if not (watch.notes[row, _FACING] or watch.notes[row, _TAKING]):
        watch.rows[_IN_GAME, watch.now[_IN_GAME]] = row
        watch.now[_IN_GAME] += 1
    watch.notes[row, column] |= seat


@inlined
def _note_turn(s: State, watch: Watch) -> None:
    last = watch.now[_TURN] - 1
    watch.now[_TURN] = s.turns + 1
    for pawn in s.seats[s.seat].pawns:
        watch.visits[pawn.place] += 1
    if watch.is_close and last < 0:
        _note_holdings(s, watch, 1)
    if watch.is_close:
        _note_rounds(s, watch, 0 if last < 0 else last // s.players + 1)


@kernel
def _note_rounds(s: State, watch: Watch, first: int) -> None:
    """Those that have begun, from this one on."""
    counters = len(s.bounds)
    for at in range(first, min(s.turns // s.players + 1, len(watch.course))):
        for seat in range(s.players + 1):
            for counter in range(counters):
                watch.course[at, seat, counter] = s.seats[seat].counters[counter]
            watch.course[at, seat, counters] = play.standing(s, seat) if seat else 0


@kernel
def _note_holdings(s: State, watch: Watch, bit: int) -> None:
    parts = watch.started.shape[1] - VALUES * len(s.bounds)
    for row in s.zones:
        for zone in row:
            for at in range(len(zone.cards) if zone.holder else 0):
                if s.thing_parts[zone.cards[at].number] != NO_PART:
                    watch.started[zone.holder, s.thing_parts[zone.cards[at].number]] |= bit
    for seat in s.all_players:
        for pawn in s.seats[seat].pawns:
            if pawn.place:
                watch.started[seat, s.place_parts[pawn.place]] |= bit
        for counter in range(len(s.bounds)):
            value = s.seats[seat].counters[counter] - s.bounds[counter].least
            if 0 <= value < VALUES:
                watch.started[seat, parts + VALUES * counter + value] |= bit


@kernel
def note_end(s: State, watch: Watch, leads: Array) -> None:
    """`leads` has the seats that were ahead after each round."""
    watch.games[0] += 1
    if watch.is_close:
        _credit_choices(s, watch)
        _note_holdings(s, watch, 2)
        for seat in s.all_players:
            _credit_start(s, watch, seat)
            _credit_course(s, watch, seat)
        if s.winners and s.standing and not together(s):
            _credit_leaders(s, watch, leads)
    watch.now[_TURN] = 0


@inlined
def _won(s: State, seat: int) -> float:
    return share(s, seat) if s.winners else 0.0


@inlined
def _credit_choices(s: State, watch: Watch) -> None:
    for at in range(watch.now[_IN_GAME]):
        row = watch.rows[_IN_GAME, at]
        takers = watch.notes[row, _TAKING]
        watch.choices[row, FACED] += count_bits(watch.notes[row, _FACING])
        watch.choices[row, TAKERS] += count_bits(takers)
        for seat in s.all_players:
            if (takers >> (seat - 1)) & 1:
                watch.choices[row, WINS] += _won(s, seat)
        watch.notes[row, _FACING] = watch.notes[row, _TAKING] = 0
    watch.now[_IN_GAME] = 0


@inlined
def _credit_start(s: State, watch: Watch, seat: int) -> None:
    """Row 0, which is an action's, stands for the seat itself."""
    watch.started[seat, 0] = 1
    for row in range(watch.started.shape[1]):
        if watch.started[seat, row] & 1:
            watch.starts[seat, row, GAMES] += 1
            watch.starts[seat, row, WON] += _won(s, seat)
            watch.starts[seat, row, KEPT] += watch.started[seat, row] >> 1
        watch.started[seat, row] = 0


@inlined
def _credit_course(s: State, watch: Watch, seat: int) -> None:
    """The game's own counters count for each seat. A player's are 0 for the table, and the other way round."""
    side, counters = (s.winners >> (seat - 1)) & 1, len(s.bounds)
    for at in range(min((watch.now[_TURN] - 1) // s.players + 1, len(watch.course))):
        watch.curves[side, at, 0] += 1
        watch.curves[side, at, 1 + counters] += watch.course[at, seat, counters]
        for counter in range(counters):
            value = watch.course[at, seat, counter] + watch.course[at, 0, counter]
            watch.curves[side, at, 1 + counter] += value
            watch.at_bounds[counter, 0] += value == s.bounds[counter].least
            watch.at_bounds[counter, 1] += value == s.bounds[counter].most


@inlined
def _credit_leaders(s: State, watch: Watch, leads: Array) -> None:
    """Before the first round is over, everybody leads."""
    for stage in range(STAGES):
        at = s.turns // s.players * stage // STAGES
        leaders = leads[at] if at and leads[at] else (1 << s.players) - 1
        watch.known[stage, 0] += 1
        for seat in s.all_players:
            if (leaders >> (seat - 1)) & 1:
                watch.known[stage, 1] += _won(s, seat) / count_bits(leaders)
