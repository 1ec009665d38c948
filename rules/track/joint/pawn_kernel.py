"""Compiled rules for where pawns may go, and for what happens when they meet. pawns.py is the reference."""

from ludograph.rules.play import header as h
from ludograph.rules.play import machine as m
from ludograph.rules.play.machine import State, compiled, inlined
from ludograph.rules.track.joint import records as r


@inlined
def pawns_of(s: State, seat: int) -> int:
    return int(s[r.PAWNS] + seat * s[r.PAWN_COUNT])


@inlined
def square_at(s: State, pawn: int) -> int:
    """A pawn is given by its address."""
    return int(s[pawn] >> s[r.HOLD_BITS])


@inlined
def held(s: State, pawn: int) -> int:
    return int(s[pawn] & (1 << s[r.HOLD_BITS]) - 1)


@inlined
def put(s: State, pawn: int, square: int) -> None:
    s[pawn] = square << s[r.HOLD_BITS]


@inlined
def square_record(s: State, square: int) -> int:
    return int(s[r.SQUARES] + square * s[r.SQUARE_SIZE])


@inlined
def path(s: State, seat: int) -> int:
    return int(s[s[r.PATHS] + seat])


@inlined
def place(s: State, seat: int, square: int) -> int:
    """The record of a square on a seat's path."""
    return path(s, seat) + r.PLACES + square * r.PLACE_SIZE


@inlined
def face(source: int, number: int) -> int:
    return source + r.FIRST_OUTCOME + number * r.OUTCOME_SIZE


@inlined
def throw(s: State) -> int:
    return face(s[r.ROLL], s[r.THROWN] - 1) if s[r.THROWN] else s[r.NO_THROW]


@inlined
def _total(s: State, seat: int, field: int) -> int:
    total = 0
    for pawn in range(pawns_of(s, seat), pawns_of(s, seat + 1)):
        total += s[place(s, seat, square_at(s, pawn)) + field]
    return total


@inlined
def to_go(s: State, seat: int) -> int:
    return _total(s, seat, r.TO_GO)


@inlined
def at_home(s: State, seat: int) -> int:
    return _total(s, seat, r.HOME)


@inlined
def run(s: State, routine: int, square: int) -> int:
    """For the mover. A routine that is not there holds, and does nothing."""
    return 1 if routine < 0 else m.rule(s, routine, s[h.SEAT], m.choosing(square, 0))


@inlined
def is_open(s: State, route: int) -> bool:
    tests, opens = s[route + r.TESTS], True
    for test in range(s[tests]):
        at = tests + 1 + 3 * test
        opens = opens and run(s, s[at], s[at + 1]) == s[at + 2]
    return opens


@inlined
def _count(s: State, first: int, end: int, square: int) -> int:
    count = 0
    for pawn in range(first, end):
        count += square_at(s, pawn) == square
    return count


@inlined
def _has_rivals(s: State, square: int) -> bool:
    own = pawns_of(s, s[h.SEAT])
    return (
        _count(s, pawns_of(s, 1), own, square) + _count(s, own + s[r.PAWN_COUNT], pawns_of(s, s[h.PLAYERS] + 1), square)
        > 0
    )


@inlined
def _is_full(s: State, pawn: int, square: int) -> bool:
    capacity, own = s[square_record(s, square) + r.CAPACITY], pawns_of(s, s[h.SEAT])
    return bool(capacity and _count(s, own, own + s[r.PAWN_COUNT], square) - (square_at(s, pawn) == square) >= capacity)


@inlined
def can_take(s: State, pawn: int, route: int) -> bool:
    end = s[route + r.END]
    if end == 0 or _is_full(s, pawn, end) or (s[square_record(s, end) + r.MEET] == r.BLOCK and _has_rivals(s, end)):
        return False
    return not (s[r.BARRIER] and _is_barred(s, route))


@compiled
def _is_barred(s: State, route: int) -> bool:
    me = s[h.SEAT]
    for seat in range(1, s[h.PLAYERS] + 1):
        for passed in range(route + r.PASSED + 1, route + r.PASSED + 1 + s[route + r.PASSED] * (seat != me)):
            square = s[passed]
            many = _count(s, pawns_of(s, seat), pawns_of(s, seat + 1), square) >= s[r.BARRIER]
            if many and square != s[path(s, me) + r.START] and not s[place(s, me, square) + r.HOME]:
                return True
    return False


@inlined
def arrive(s: State, pawn: int, end: int) -> bool:
    """Put the pawn there, and settle the meeting. It says whether the pawn stayed."""
    square = square_record(s, end)
    for other in range(pawns_of(s, 1), pawns_of(s, s[h.PLAYERS] + 1) * s[square + r.TRAP]):
        if square_at(s, other) == end:
            put(s, other, end)
    put(s, pawn, end)
    return s[square + r.MEET] == r.SHARE or not _has_rivals(s, end) or _meet(s, pawn, end, s[square + r.MEET])


@compiled
def _meet(s: State, pawn: int, end: int, meet: int) -> bool:
    origin = s[r.ORIGIN]
    if meet in (r.BACK, r.SKIP):
        free = end
        for _ in range(s[r.SQUARE_COUNT]):
            free = s[place(s, s[h.SEAT], free) + (r.BEHIND if meet == r.BACK else r.AHEAD)]
            if not (free and _is_taken(s, pawn, free)):
                break
        put(s, pawn, free if free and not _is_taken(s, pawn, free) else origin)
        return False
    for seat in range(1, s[h.PLAYERS] + 1):
        for other in range(pawns_of(s, seat), pawns_of(s, seat + (seat != s[h.SEAT]))):
            if square_at(s, other) == end:
                swaps = meet == r.SWAP and s[place(s, seat, origin) + r.ON_PATH]
                put(s, other, origin if swaps else s[path(s, seat) + r.START])
    s[r.AGAIN] |= meet == r.CAPTURE and s[r.CAPTURE_AGAIN] != 0
    s[r.UNSORTED] = 1
    return True


@compiled
def _is_taken(s: State, pawn: int, square: int) -> bool:
    return _is_full(s, pawn, square) or (s[square_record(s, square) + r.MEET] != r.SHARE and _has_rivals(s, square))


@inlined
def sort(s: State, seat: int) -> None:
    """Like pawns are alike, so a player's are kept in order. No branch here depends on them."""
    first = pawns_of(s, seat)
    for last in range(first + 1, first + s[r.PAWN_COUNT]):
        least = s[last]
        for at in range(last, first, -1):
            least, s[at] = min(s[at - 1], least), max(s[at - 1], least)
        s[first] = least
