"""Where a pawn may go on a track, and what happens when pawns meet. The mover is the seat whose turn it is."""

from ludograph.rules.engine.agenda import NO_MORE
from ludograph.rules.engine.moves import choosing, run
from ludograph.rules.engine.records import Pawn, Route, Routine, Seat, SquareNumber
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.records import NONE

MEETINGS = ("share", "undo", "capture", "swap", "block", "back", "skip")
SHARE, UNDO, CAPTURE, SWAP, BLOCK, BACK, SKIP = range(7)


@inlined
def mover(s: State) -> Seat:
    return s.seats[s.seat]


@inlined
def run_on(s: State, routine: Routine, square: SquareNumber) -> bool:
    """For the mover. A routine that is not there holds, and does nothing."""
    return not routine or run(s, routine, s.seat, choosing(square, 0)) != 0


@inlined
def is_open(s: State, route: Route) -> bool:
    for test in route.tests:
        if run_on(s, test.rule, test.square) != test.opens:
            return False
    return True


@inlined
def can_take(s: State, pawn: Pawn, route: Route) -> bool:
    end = route.end
    if (s.squares[end].meet == BLOCK and has_rivals(s, end)) or (s.barrier and _is_barred(s, route)):
        return False
    return (end != 0) & (not is_full(s, pawn, end))  # with no branch, as none could be guessed


@inlined
def _count(s: State, pawns: list[Pawn], square: SquareNumber) -> int:
    count = 0
    for pawn in pawns:
        count += pawn.place == square
    return count


@inlined
def has_rivals(s: State, square: SquareNumber) -> bool:
    return _count(s, mover(s).rival_pawns, square) > 0


@inlined
def is_full(s: State, pawn: Pawn, square: SquareNumber) -> bool:
    capacity = s.squares[square].capacity
    return s.has_capacities and (capacity > 0) & (
        _count(s, mover(s).pawns, square) - (pawn.place == square) >= capacity
    )


@kernel
def _is_barred(s: State, route: Route) -> bool:
    me = mover(s)
    for square in route.passed:
        if square != me.start and not me.path[square].home:
            for seat in s.seats:
                if seat != me and _count(s, seat.pawns, square) >= s.barrier:
                    return True
    return False


@inlined
def arrive(s: State, pawn: Pawn, end: SquareNumber) -> bool:
    """Put the pawn there, and settle the meeting. It says whether the pawn stayed."""
    square = s.squares[end]
    if square.trap:
        _free_all(s, end)
    pawn.place, pawn.held = end, 0
    if square.meet <= UNDO or not has_rivals(s, end):
        return True
    if square.meet >= BACK:
        _give_way(s, pawn, square.meet == BACK)
        return False
    _send_rivals(s, end, square.meet == SWAP)
    return True


@kernel
def _free_all(s: State, square: SquareNumber) -> None:
    for seat in s.seats:
        for pawn in seat.pawns:
            if pawn.place == square:
                pawn.held = 0


@kernel
def _give_way(s: State, pawn: Pawn, backwards: bool) -> None:
    """To the first free square or, if there is none, to where it stood."""
    square, path = pawn.place, mover(s).path
    for _ in range(len(s.squares)):
        square = path[square].behind if backwards else path[square].ahead
        if square == 0:
            break
        if not is_full(s, pawn, square) and (s.squares[square].meet == SHARE or not has_rivals(s, square)):
            pawn.place = square
            return
    pawn.place = s.origin


@kernel
def _send_rivals(s: State, square: SquareNumber, swaps: bool) -> None:
    for seat in s.seats:
        for pawn in seat.pawns:
            if pawn.place == square and seat != mover(s):
                pawn.place, pawn.held = s.origin if swaps and seat.path[s.origin].on_path else seat.start, 0
    s.displaced = True
    if s.capture_again and not swaps:
        s.owed = True


@kernel
def remember(s: State) -> None:
    """All that a move may change, in case it is undone."""
    s.earned = s.owed
    for seat in s.seats:
        _copy(s, seat, seat.before)


@kernel
def undo_if_met(s: State) -> None:
    """At the end of a throw. Cards that were drawn stay drawn."""
    if s.moved and s.squares[s.moving.place].meet == UNDO and has_rivals(s, s.moving.place):
        s.again, s.owed, s.stopped = NO_MORE, s.earned, False
        for seat in s.seats:
            _copy(s, seat.before, seat)
    s.earned = s.moved = False
    for seat in s.seats:
        _copy(s, NONE, seat.before)  # or it would tell like positions apart


@kernel
def _copy(s: State, source: Seat, target: Seat) -> None:
    target.waits = source.waits
    copy_pawns(s, source.pawns, target.pawns)
    for counter in range(len(target.counters)):
        target.counters[counter] = source.counters[counter]


@inlined
def copy_pawns(s: State, source: list[Pawn], target: list[Pawn]) -> None:
    for at in range(len(target)):
        target[at].place, target[at].held = source[at].place, source[at].held
