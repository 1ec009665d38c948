"""The compiled play interface of all track games. turns.py is the reference, and has the same names."""

from ludograph.rules.play import header as h
from ludograph.rules.play import machine as m
from ludograph.rules.play import verdict_kernel as verdicts
from ludograph.rules.play.machine import State, compiled, inlined
from ludograph.rules.track.joint import pawn_kernel as k
from ludograph.rules.track.joint import records as r

score = verdicts.score


@compiled
def standing(s: State, seat: int) -> int:
    if s[h.AHEAD] >= 0 or s[h.RANKING_COUNT]:
        return verdicts.standing(s, seat)
    everyone = 0
    for each in range(1, s[h.PLAYERS] + 1):
        everyone += k.to_go(s, each)
    return -everyone if s[h.PLAYERS] == 1 or s[h.COOPERATIVE] else everyone - s[h.PLAYERS] * k.to_go(s, seat)


@compiled
def legal(s: State, _: int) -> int:
    if s[h.STATUS] == h.CHANCE:
        count = 0
        for item in range(_items(s)):
            count += _weight_of(s, item) > 0
        return m.numbered(s, count)
    return _choices(s)


@inlined
def _choices(s: State) -> int:
    moves = s[h.MOVES]
    if s[r.STAGE] == r.PRESSING:
        s[moves], s[moves + 1] = r.ROLL_ON_MOVE, r.STOP
        return 2
    s[moves] = h.PASS
    count = max(1, _list(s)) if s[r.STAGE] == r.CHOOSING else 1
    s[moves + count] = r.RETHROW
    return count + int(s[r.RETHROWN] < s[r.RETHROWS] and s[r.STAGE] == r.CHOOSING and s[r.PAWN] == 0)


@compiled
def sample(s: State, _: int) -> int:
    if s[h.STATUS] != h.CHANCE:
        return int(s[s[h.MOVES] + m.below(s, h.WHIM, _choices(s))])
    if s[r.STAGE] != r.FORKING and s[_source(s) + r.DICE]:
        return m.thrown(s, s[_source(s) + r.DICE])
    total, outcome = 0, -1
    for item in range(_items(s)):
        total += _weight_of(s, item)
    left = m.bits(s, h.LUCK) / 2.0**62 * total
    for item in range(_items(s)):
        outcome += left >= 0 and _weight_of(s, item) > 0
        left -= _weight_of(s, item)
    return outcome


@compiled
def weight(s: State, outcome: int) -> int:
    return _weight_of(s, _item(s, outcome))


# Chance picks an item: a route of the way, or a face of the source. Those that are shut or drawn weigh nothing.


@inlined
def _source(s: State) -> int:
    return int(s[r.SOURCE] or s[r.ROLL])


@inlined
def _items(s: State) -> int:
    return int(s[s[r.WAY]] if s[r.STAGE] == r.FORKING else s[_source(s) + r.OUTCOMES])


@compiled
def _weight_of(s: State, item: int) -> int:
    if s[r.STAGE] == r.FORKING:
        return int(s[s[s[r.WAY] + 1 + item] + r.WEIGHT] * k.is_open(s, s[s[r.WAY] + 1 + item]))
    dice = s[_source(s) + r.DICE]
    return int(s[m.throw(dice, item) + h.CHANCES] if dice else s[s[_source(s) + r.LEFT] + item])


@compiled
def _item(s: State, outcome: int) -> int:
    item = -1
    while outcome >= 0 and item < _items(s) - 1:
        item += 1
        outcome -= _weight_of(s, item) > 0
    return item


@compiled
def _draw(s: State, source: int, outcome: int) -> int:
    """Take a card from a real deck, which is shuffled again when it is empty."""
    card, left, total = _item(s, outcome), s[source + r.LEFT], 0
    s[left + card] -= 1
    for each in range(s[source + r.OUTCOMES]):
        total += s[left + each]
    for each in range(s[source + r.OUTCOMES] * (total == 0)):
        s[left + each] = s[k.face(source, each) + r.COUNT]
    return card


@compiled
def apply(s: State, move: int) -> int:
    stage, action = s[r.STAGE], move & h.PASS
    if s[h.STATUS] == h.CHANCE and stage != r.FORKING:
        source = _source(s)
        number = move if s[source + r.DICE] else _draw(s, source, move)
        if stage == r.DRAWING:
            return _follow(s, _set_out(s, s[k.face(source, number) + r.PLAYED]))
        s[r.THROWN] = number + 1
        if not s[k.face(source, number) + r.BUSTS]:
            return _pause(s, h.DECIDING, r.CHOOSING)
        for at in range(s[r.PAWN_COUNT]):
            s[k.pawns_of(s, s[h.SEAT]) + at] = s[s[r.BANKED] + at]
        s[r.STOPPED], s[r.PROVEN] = 1, 0
        return _finish_throw(s, False)
    if stage == r.FORKING:
        return _follow(s, s[s[r.WAY] + 1 + _item(s, move)])
    m.count_move(s)
    if action in (r.RETHROW, r.ROLL_ON_MOVE):
        s[r.RETHROWN] += action == r.RETHROW
        return _next_throw(s)
    if stage != r.CHOOSING:
        return _end_turn(s, move == h.PASS)
    if s[r.PAWN] == 0:
        return _play_throw(s, move)
    return _follow(s, _only_route(s, _way(s, _moving(s), s[r.DEED], m.chosen(move, 1))))


@inlined
def _pause(s: State, status: int, stage: int) -> int:
    s[h.STATUS], s[r.STAGE] = status, stage
    return 0


# What may be done with a throw.


@inlined
def _moving(s: State) -> int:
    return k.pawns_of(s, s[h.SEAT]) + int(s[r.PAWN]) - 1


@inlined
def _is_freed(s: State, pawn: int) -> bool:
    return bool(s[s[k.square_record(s, k.square_at(s, pawn)) + r.FREEING] + s[r.THROWN] - 1])


@inlined
def _is_free(s: State, pawn: int) -> bool:
    held = k.held(s, pawn)
    return held == 0 or held == s[k.square_record(s, k.square_at(s, pawn)) + r.TRIES] or _is_freed(s, pawn)


@inlined
def _earns(s: State, pawn: int) -> int:
    again = k.held(s, pawn) == 0 or (
        _is_freed(s, pawn) and s[k.square_record(s, k.square_at(s, pawn)) + r.FREED_AGAIN] != 0
    )
    return int(s[k.throw(s) + r.EARNS] & again)


@inlined
def _deed_for(s: State, pawn: int) -> int:
    if s[r.PAWN]:
        return int(s[r.DEED])
    if not _is_free(s, pawn):
        return int(s[r.NO_DEED])
    on_start = s[pawn] == s[k.path(s, s[h.SEAT]) + r.START] << s[r.HOLD_BITS]
    deed = s[k.throw(s) + r.PLAYED + on_start * (r.ENTERING - r.PLAYED)]
    if s[r.STREAK] + 1 == s[r.AGAIN_LIMIT] and _earns(s, pawn):
        deed = s[r.PENALTY]
    return int(deed if k.run(s, s[deed + r.WHEN], k.square_at(s, pawn)) else s[r.NO_DEED])


@inlined
def _ways(s: State, pawn: int, deed: int) -> int:
    """A deed that walks nowhere has the walk -1, whose row is empty."""
    return int(s[s[k.path(s, s[h.SEAT]) + r.MOVES] + s[deed + r.WALK] * s[r.SQUARE_COUNT] + k.square_at(s, pawn)])


@inlined
def _way(s: State, pawn: int, deed: int, number: int) -> int:
    return int(s[_ways(s, pawn, deed) + 1 + number])


@compiled
def _list(s: State) -> int:
    out, first = s[h.MOVES], k.pawns_of(s, s[h.SEAT])
    pawn, end = (_moving(s), _moving(s) + 1) if s[r.PAWN] else (first, first + s[r.PAWN_COUNT])
    before = -1
    while pawn < end:
        ways = 0 if s[pawn] == before else _ways(s, pawn, _deed_for(s, pawn))
        for number in range(s[ways]):
            way = s[ways + 1 + number]
            for at in range(way + 1, way + 1 + s[way]):
                if k.is_open(s, s[at]) and k.can_take(s, pawn, s[at]):
                    s[out] = r.MOVE | m.choosing(pawn - first, 0) | m.choosing(number, 1)
                    out += 1
                    break
        before, pawn = s[pawn], pawn + 1
    return int(out - s[h.MOVES])


# A move, and what follows from it. A route of 0 means that there is no more to do for now.


@inlined
def _play_throw(s: State, move: int) -> int:
    first, index = k.pawns_of(s, s[h.SEAT]), 0 if move == h.PASS else m.chosen(move, 0)
    pawn = first + index
    deed = _deed_for(s, pawn)
    way = 0 if move == h.PASS else _way(s, pawn, deed, m.chosen(move, 1))
    s[r.AGAIN] = _earns(s, pawn) & (s[r.STREAK] + 1 != s[r.AGAIN_LIMIT])
    s[r.STREAK] = (s[r.STREAK] + 1) * s[r.AGAIN] * (s[r.AGAIN_LIMIT] > 0)
    for other in range(first, first + s[r.PAWN_COUNT] * (s[r.HOLD_BITS] > 0)):
        held, tries = k.held(s, other), s[k.square_record(s, k.square_at(s, other)) + r.TRIES]
        if held and tries:
            s[other] += (1 if _is_free(s, other) and other == pawn else min(held + 1, tries)) - held
    s[r.PAWN], s[r.ORIGIN] = index + 1, k.square_at(s, pawn)
    route = s[way + 1] if s[way] == 1 else _single_route(s, way)
    _take_on(s, deed)
    if move == h.PASS:
        return _finish_throw(s, True)
    return _follow(s, route if route > 0 else _only_route(s, way))


@inlined
def _take_on(s: State, deed: int) -> None:
    s[r.DEED] = deed
    s[r.AGAIN] |= s[deed + r.GOES_AGAIN]
    s[r.STOPPED] |= s[deed + r.STOPS]
    s[s[r.WAITS] + s[h.SEAT]] = max(s[s[r.WAITS] + s[h.SEAT]], s[deed + r.LOSE_TURNS])
    k.run(s, s[deed + r.DO], k.square_at(s, _moving(s)))


@compiled
def _set_out(s: State, deed: int) -> int:
    m.count_move(s)
    _take_on(s, deed if k.run(s, s[deed + r.WHEN], k.square_at(s, _moving(s))) else s[r.NO_DEED])
    count = 0 if s[h.FAULT] else _list(s)
    if count == 1:
        return _only_route(s, _way(s, _moving(s), s[r.DEED], m.chosen(s[s[h.MOVES]], 1)))
    return _pause(s, h.DECIDING, r.CHOOSING) if count else _finish_throw(s, False)


@compiled
def _single_route(s: State, way: int) -> int:
    """The way's one open route; 0 if it has none, and -1 if it has several."""
    found = 0
    for at in range(way + 1, way + 1 + s[way]):
        if k.is_open(s, s[at]):
            found = -1 if found else s[at]
    return found


@compiled
def _only_route(s: State, way: int) -> int:
    route = _single_route(s, way)
    if route < 0:
        s[r.WAY] = way
        return _pause(s, h.CHANCE, r.FORKING)
    return route or _finish_throw(s, False)


@compiled
def _follow(s: State, route: int) -> int:
    pawn = _moving(s)
    while route:
        if not k.can_take(s, pawn, route):
            return _finish_throw(s, False)
        end, deeds, s[r.PROVEN] = s[route + r.END], s[route + r.DEEDS], 0
        for at in range(s[deeds]):
            k.run(s, s[deeds + 1 + 2 * at], s[deeds + 2 + 2 * at])
        stayed, square = k.arrive(s, pawn, end), k.square_record(s, end)
        effect = s[square + r.EFFECT]
        if not (effect and stayed and k.run(s, s[effect + r.WHEN], end)):
            return _finish_throw(s, False)
        s[pawn] += s[square + r.FREEING] != 0
        if s[s[r.DEED] + r.LOSE_TURNS]:
            return _finish_throw(s, False)
        if s[square + r.DECK] or s[square + r.REPEAT]:
            _take_on(s, effect)
            if s[square + r.DECK]:
                s[r.SOURCE] = s[square + r.DECK]
                return _pause(s, h.CHANCE, r.DRAWING)
            effect = s[k.throw(s) + (r.REVERSED if s[route + r.BACKWARDS] else r.FORWARDS)]
        route = _set_out(s, effect)
    return 0


# The end of a throw, and of a turn.


@inlined
def _is_home(s: State, seat: int) -> bool:
    pawn, end = k.pawns_of(s, seat), k.pawns_of(s, seat + 1)
    while pawn < end and s[k.place(s, seat, k.square_at(s, pawn)) + r.HOME]:
        pawn += 1
    return pawn == end


@compiled
def _finish_throw(s: State, passed: bool) -> int:
    k.sort(s, s[h.SEAT])
    home = _is_home(s, s[h.SEAT])
    at_home = int(home) << s[h.SEAT] - 1
    for seat in range(1, 1 + s[h.PLAYERS] * (s[r.UNSORTED] | s[h.COOPERATIVE])):
        k.sort(s, seat)
        at_home |= int(_is_home(s, seat)) << seat - 1
    s[r.PAWN] = s[r.DEED] = s[r.WAY] = s[r.ORIGIN] = s[r.SOURCE] = s[r.UNSORTED] = 0
    again, offered = s[r.AGAIN] & ~s[r.STOPPED], s[r.ROLL_ON] & ~s[r.STOPPED]
    s[r.AGAIN], s[r.STREAK] = 0, s[r.STREAK] * again
    if at_home == m.everyone(s) if s[h.COOPERATIVE] else at_home != 0:
        s[h.TURNS] += 1
        by_score = s[h.RANKING_COUNT] and not s[h.COOPERATIVE]
        return verdicts.end(s, r.GOAL_ENDING, verdicts.judge(s, -1) if by_score else at_home)
    if home or not (again or offered):
        return _end_turn(s, passed)
    if verdicts.reaches_ending(s, r.FIRST_ENDING):
        s[h.TURNS] += 1
        return 0
    s[r.THROWN] = 0
    return _next_throw(s) if again else _pause(s, h.DECIDING, r.PRESSING)


@inlined
def _next_throw(s: State) -> int:
    s[r.THROWN] = 0
    return _pause(s, h.CHANCE, r.THROWING)


@compiled
def _end_turn(s: State, passed: bool) -> int:
    k.run(s, s[r.EACH_TURN], 0)
    s[h.TURNS] += 1
    s[r.STREAK] = s[r.RETHROWN] = s[r.STOPPED] = 0
    if verdicts.reaches_ending(s, r.FIRST_ENDING):
        return 0
    if s[h.TURNS] == s[r.LAST_TURN]:
        return verdicts.end(s, r.ROUNDS_ENDING, verdicts.judge(s, -1))
    if passed and s[r.MAY_DEADLOCK] and not s[r.PROVEN] and _is_deadlocked(s):
        return verdicts.end(s, h.STALLED, 0)
    seat = s[h.SEAT] = s[h.SEAT] + 1 if s[h.SEAT] < s[h.PLAYERS] else 1
    s[h.MOVES_IN_TURN] = 0
    for at in range(s[r.PAWN_COUNT] * (s[r.BANKED] != 0)):
        s[s[r.BANKED] + at] = s[k.pawns_of(s, seat) + at]
    _next_throw(s)
    if s[s[r.WAITS] + seat] or (s[h.COOPERATIVE] and _is_home(s, seat)):
        s[s[r.WAITS] + seat] = max(0, s[s[r.WAITS] + seat] - 1)
        _pause(s, h.DECIDING, r.WAITING)
    return 0


@compiled
def _is_deadlocked(s: State) -> bool:
    """The next player's highest throws are tried first, as they most often give a move."""
    mover, moves = s[h.SEAT], 0
    for _ in range(s[h.PLAYERS]):
        seat = s[h.SEAT] = s[h.SEAT] + 1 if s[h.SEAT] < s[h.PLAYERS] else 1
        for pawn in range(k.pawns_of(s, seat), k.pawns_of(s, seat + 1)):
            moves += k.held(s, pawn) > 0 and s[k.square_record(s, k.square_at(s, pawn)) + r.TRIES] > 0
        trial = 2 * s[s[r.ROLL] + r.OUTCOMES] * (not _is_home(s, seat))
        while trial and not moves:
            s[r.THROWN], s[r.STREAK] = trial + 1 >> 1, (trial & 1) * max(0, s[r.AGAIN_LIMIT] - 1)
            moves, trial = 0 if s[k.throw(s) + r.BUSTS] else _list(s), trial - 1
        if moves:
            break
    s[h.SEAT], s[r.STREAK], s[r.PROVEN] = mover, 0, moves > 0
    return moves == 0
