"""How a track takes part in the engine's turn: throwing again, losing turns, going bust, getting home and deadlock."""

from ludograph.rules.engine import agenda
from ludograph.rules.engine.agenda import ANY_ACTION, CHANCE, NO_MORE, push
from ludograph.rules.engine.choices import can_choose
from ludograph.rules.engine.endings import best_by_score, end, everyone
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.records import Player, Seat
from ludograph.rules.engine.state import State
from ludograph.rules.engine.words.places import sort_pawns
from ludograph.rules.engine.words.squares import to_go, turns_to_lose
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.records import NONE
from ludograph.rules.track.meeting import copy_pawns, mover
from ludograph.rules.track.walking import is_freed, list_ways, meets, play_move

GOAL = 0  # the number of that ending


@inlined
def list_one(s: State, move: int, out: int) -> int:
    s[out] = move
    return out + 1


@inlined
def list_rethrow(s: State, move: int, out: int) -> int:
    return list_one(s, move, out) if s.rethrown < s.rethrows else out


@inlined
def rethrow(s: State) -> None:
    s.rethrown += 1
    roll_on(s)


@inlined
def roll_on(s: State) -> None:
    s.throw = NONE
    push(s, agenda.THROW, CHANCE, 0)


@inlined
def stop(s: State) -> None:
    s.stopped = True


@inlined
def take_pass(s: State) -> None:
    if s.throw:
        play_move(s, PASS)
    else:  # a turn that is sat out
        s.stopped = True


@inlined
def sits_out(s: State) -> bool:
    """At the start of a turn, which is also what a bust goes back to."""
    me = mover(s)
    copy_pawns(s, me.pawns, s.banked)
    s.stopped = s.owed = False  # by a card that was played after the last turn's moves
    waits, me.waits = me.waits, max(0, me.waits - 1)
    return waits > 0 or (s.cooperative and _is_home(s, me))


@inlined
def goes_bust(s: State) -> bool:
    if not meets(s, s.busting, mover(s).pawns[0].place):
        return False
    copy_pawns(s, s.banked, mover(s).pawns)
    s.stopped, s.can_move = True, False
    return True


@inlined
def _is_home(s: State, seat: Seat) -> bool:
    for pawn in seat.pawns:
        if not seat.path[pawn.place].home:
            return False
    return True


@inlined
def wind_up(s: State) -> None:
    """After each move: end the race if it is won, and otherwise settle how the turn goes on."""
    s.moving, s.order, s.origin, s.moved = NONE, NONE, 0, False
    sort_pawns(s, mover(s))
    is_home = _is_home(s, mover(s))
    home = _all_home(s) if s.displaced or s.cooperative or s.obey else int(is_home) << (s.seat - 1)
    if home == everyone(s) if s.cooperative else home != 0:
        s.turns += 1
        end(s, GOAL, best_by_score(s) if s.ranking and not s.cooperative else home)
        return
    stopped = s.stopped or is_home
    if stopped or (s.again >= agenda.FIRST_OFFER and not can_choose(s, s.seat, s.again, 0)):
        s.again = NO_MORE
    if s.owed and not stopped and s.again <= ANY_ACTION:
        s.again, s.owed = ANY_ACTION, False
    if s.again == NO_MORE:
        s.streak, s.stopped, s.owed = 0, False, False
        if s.roll_on and not stopped:
            s.again = agenda.BETWEEN_THROWS
        else:
            s.rethrown = 0


@inlined
def is_race_over(s: State) -> bool:
    """For rules that move pawns before or after a turn."""
    return _all_home(s) == everyone(s) if s.cooperative else _all_home(s) != 0


@inlined
def has_come_home(s: State, me: Player) -> bool:
    return _is_home(s, s.seats[me])


@kernel
def _all_home(s: State) -> int:
    """The seats that are. A swap can bring a rival home."""
    seats, s.displaced = 0, False
    for seat in s.all_players:
        sort_pawns(s, s.seats[seat])
        seats |= int(_is_home(s, s.seats[seat])) << (seat - 1)
    return seats


@kernel
def is_deadlocked(s: State) -> bool:
    """Whether no throw would let anybody move."""
    seat, throw = s.seat, s.throw
    for later in range(s.players):
        s.seat = (seat + later) % s.players + 1
        if _could_move(s):
            s.can_move = True
            break
    s.seat, s.throw, s.streak = seat, throw, 0
    return not s.can_move


@inlined
def _could_move(s: State) -> bool:
    """To get free counts. The highest throws are tried first, as they most often give a move."""
    me, own_actions = mover(s), 2 if s.rethrows else 1
    for pawn in me.pawns:
        if pawn.held and s.squares[pawn.place].tries:
            return True
    for at in range(-1 if _is_home(s, me) else len(s.roll.faces) - 1, -1, -1):
        s.throw = s.roll.faces[at]
        if meets(s, s.busting, me.pawns[0].place):
            continue
        for pawn in me.pawns:
            if pawn.held and is_freed(s, pawn):
                return True
        for streak in (0, max(0, s.again_limit - 1)):
            s.streak = streak
            if list_ways(s, s.moves) > s.moves or can_choose(s, s.seat, ANY_ACTION, own_actions):
                return True
    return False


@inlined
def lead(s: State, me: Player) -> int:
    """The standing, unless the file has one: the steps by which the rivals have further to go."""
    total = 0
    for seat in s.all_players:
        total += to_go(s, seat)
    return -total if s.players == 1 or s.cooperative else total - s.players * to_go(s, me)


@inlined
def delay(s: State, me: Player) -> int:
    """Like `lead`, for the price of the turns that players are going to lose."""
    total = 0
    for seat in s.all_players:
        total += _delay_of(s, seat)
    return -total if s.players == 1 or s.cooperative else total - s.players * _delay_of(s, me)


@kernel
def _delay_of(s: State, player: Player) -> int:
    price = s.turn_price * turns_to_lose(s, player)
    for pawn in s.seats[player].pawns:
        delays = s.squares[pawn.place].delays
        if 0 < pawn.held <= len(delays):
            price += delays[pawn.held - 1]
    return price
