"""The compiled play interface of all map games. It calls each game's own compiled rules. turns.py is the reference."""

from ludograph.rules.map import records as r
from ludograph.rules.play import header as h
from ludograph.rules.play import machine as m
from ludograph.rules.play import verdict_kernel as verdicts
from ludograph.rules.play.machine import State, compiled, inlined

_DRAWS = 48  # failed ones, before all moves are listed
_ACTION = (1 << h.ACTION_BITS) - 1


@inlined
def _record(s: State, number: int) -> int:
    return int(s[r.ACTIONS] + number * r.ACTION_SIZE)


@inlined
def _due(s: State, number: int) -> bool:
    action = _record(s, number)
    if not (s[action + r.IN_PHASES] >> s[r.PHASE] & s[action + r.FOR_SEATS] >> s[h.SEAT] & 1):
        return False
    return bool(number == s[r.FOLLOW] or (s[r.FOLLOW] == r.ANY_ACTION and not s[action + r.FOLLOW_UP]))


@compiled
def _list(s: State) -> int:
    out = s[h.MOVES]
    for number in range(s[r.ACTION_COUNT]):
        if _due(s, number):
            out = m.listing(s, s[_record(s, number) + r.LIST], s[h.SEAT], number, out)
    return int(out - s[h.MOVES])


@inlined
def _dice(s: State) -> int:
    return int(s[r.DICE] if s[r.PENDING] < 0 else s[_record(s, s[r.PENDING] & _ACTION) + r.OWN_DICE])


@compiled
def legal(s: State, _: int) -> int:
    if s[h.STATUS] == h.CHANCE:
        return m.numbered(s, s[_dice(s) + h.THROWS])
    s[s[h.MOVES]] = h.PASS
    return max(_list(s), 1)


@compiled
def weight(s: State, outcome: int) -> int:
    return int(s[m.throw(_dice(s), outcome) + h.CHANCES])


@compiled
def sample(s: State, _: int) -> int:
    """Each action has candidates, among which are its moves. A legal candidate, drawn evenly, is an even draw."""
    if s[h.STATUS] == h.CHANCE:
        return m.thrown(s, _dice(s))
    total, out = 0, s[h.MOVES]
    for number in range(s[r.ACTION_COUNT]):
        action, count = _record(s, number), 0
        if _due(s, number):
            count, s[action + r.LISTED] = s[action + r.COUNT], out
            if s[action + r.CANDIDATES] >= 0:
                out = m.listing(s, s[action + r.CANDIDATES], s[h.SEAT], number, out)
                count = out - s[action + r.LISTED]
                count = count if s[action + r.TEST] < 0 else count * (count - 1) >> 1
        s[action + r.LISTED_END], s[action + r.RUNNING] = out, total
        total += count
    for _ in range(_DRAWS * (total > 0)):
        drawn, number = m.below(s, h.WHIM, total), s[r.ACTION_COUNT] - 1
        while s[_record(s, number) + r.RUNNING] > drawn:
            number -= 1
        action = _record(s, number)
        move = _candidate(s, action, number, drawn - s[action + r.RUNNING])
        if s[action + r.TEST] < 0 or m.rule(s, s[action + r.TEST], s[h.SEAT], move):
            return move
    return int(s[s[h.MOVES] + m.below(s, h.WHIM, legal(s, 0))])


@inlined
def _candidate(s: State, action: int, number: int, drawn: int) -> int:
    listed = s[action + r.LISTED]
    if s[action + r.CANDIDATES] < 0:
        ways = s[action + r.BOTH_WAYS]
        return number | m.choosing(s[action + r.FIRST] + (drawn >> ways) * s[action + r.SIZE] + (drawn & ways), 0)
    if s[action + r.TEST] < 0:
        return int(s[listed + drawn])
    first = m.below(s, h.WHIM, s[action + r.LISTED_END] - listed)
    second = m.below(s, h.WHIM, s[action + r.LISTED_END] - listed - 1)
    second += second >= first
    return int(s[listed + min(first, second)] | m.choosing(m.chosen(s[listed + max(first, second)], 0), 1))


@compiled
def apply(s: State, move: int) -> int:
    if s[h.STATUS] == h.CHANCE:
        _roll(s, m.throw(_dice(s), move))
        move, s[r.PENDING] = s[r.PENDING], -1
        if move < 0:
            return _decide(s)
    else:
        m.count_move(s)
        if move == h.PASS:
            return _pass(s)
        if s[_record(s, move & _ACTION) + r.OWN_DICE]:
            s[r.PENDING], s[h.STATUS] = move, h.CHANCE
            return 0
    return _perform(s, move)


@inlined
def _roll(s: State, throw: int) -> None:
    s[h.ROLL], s[h.DOUBLE] = s[throw + h.TOTAL], s[throw + h.IS_DOUBLE]


@inlined
def _perform(s: State, move: int) -> int:
    action = _record(s, move & _ACTION)
    s[r.PASSES], s[r.AGAIN] = 0, r.NO_ACTION
    m.rule(s, s[action + r.DO], s[h.SEAT], move)
    if s[action + r.WINS] >= 0 and m.rule(s, s[action + r.WINS], s[h.SEAT], move):
        s[h.TURNS] += 1
        return verdicts.end(s, move & _ACTION, 1 << s[h.SEAT] - 1)
    s[r.FOLLOW] = s[r.AGAIN]
    goes_on = s[r.AGAIN] == r.ANY_ACTION or (s[r.AGAIN] >= 0 and _list(s) > 0)
    s[h.TURNS] += not goes_on
    if verdicts.reaches_ending(s, s[r.ACTION_COUNT]):
        s[h.TURNS] += goes_on
    elif not goes_on:
        _next_turn(s)
    elif s[r.FOLLOW] == r.ANY_ACTION:
        _throw(s)
    else:
        s[h.STATUS] = h.DECIDING
    return 0


@inlined
def _phase(s: State) -> int:
    return int(s[r.PHASES] + s[r.PHASE] * r.PHASE_SIZE)


@compiled
def _pass(s: State) -> int:
    stuck = s[_phase(s) + r.LENGTH] < 0 and not _another_throw_helps(s) and not _time_helps(s)
    stuck = stuck and s[h.MOVES_IN_TURN] == 1
    s[r.PASSES] = s[r.PASSES] + 1 if stuck else 0
    s[h.TURNS] += 1
    if not verdicts.reaches_ending(s, s[r.ACTION_COUNT]):
        _next_turn(s)
    return 0


@compiled
def _another_throw_helps(s: State) -> bool:
    for outcome in range(s[s[r.DICE] + h.THROWS]):
        _roll(s, m.throw(s[r.DICE], outcome))
        if _list(s):
            return True
    return False


@inlined
def _time_helps(s: State) -> bool:
    now, until, helps = s[h.TURNS], s[_phase(s) + r.UNTIL], False
    while not helps and s[h.TURNS] < now + s[r.PATIENCE] * s[h.PLAYERS]:
        s[h.TURNS] += s[h.PLAYERS]
        helps = (until >= 0 and m.rule(s, until, s[h.SEAT], 0) != 0) or _list(s) > 0 or _another_throw_helps(s)
    s[h.TURNS] = now
    return helps


@compiled
def _next_turn(s: State) -> None:
    s[h.SEAT] = s[h.SEAT] + 1 if s[h.SEAT] < s[h.PLAYERS] else 1
    s[r.PHASE_TURNS] += s[_phase(s) + r.LENGTH] >= 0
    for _ in range(s[r.PHASE_COUNT]):
        until = s[_phase(s) + r.UNTIL]
        if s[r.PHASE_TURNS] != s[_phase(s) + r.LENGTH] and not (until >= 0 and m.rule(s, until, s[h.SEAT], 0)):
            break
        s[r.PHASE], s[r.PHASE_TURNS], s[r.PASSES] = s[_phase(s) + r.NEXT], 0, 0
    s[r.FOLLOW], s[h.MOVES_IN_TURN] = r.ANY_ACTION, 0
    if s[r.PASSES] == s[h.PLAYERS]:
        verdicts.end(s, h.STALLED, verdicts.judge(s, -1))
    else:
        _throw(s)


@inlined
def _throw(s: State) -> None:
    s[h.ROLL], s[h.DOUBLE], s[h.STATUS] = 0, 0, h.CHANCE
    if not s[r.DICE]:
        _decide(s)


@compiled
def _decide(s: State) -> int:
    s[h.STATUS] = h.DECIDING
    if s[r.STUCK] != r.PASS_IF_STUCK and s[h.MOVES_IN_TURN] == 0 and _list(s) == 0:
        others = 0 if s[h.COOPERATIVE] else m.everyone(s) ^ 1 << s[h.SEAT] - 1
        winners = others if s[r.STUCK] == r.LOSE_IF_STUCK else verdicts.judge(s, -1)
        verdicts.end(s, s[r.ACTION_COUNT] + s[h.ENDING_COUNT], winners)
    return 0


standing, score = verdicts.standing, verdicts.score
