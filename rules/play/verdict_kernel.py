"""Compiled endings, scores and standings. states.py has the reference."""

from ludograph.rules.play import header as h
from ludograph.rules.play import machine as m
from ludograph.rules.play.machine import State, compiled, inlined


@compiled
def score(s: State, seat: int) -> int:
    return m.rule(s, s[s[h.RANKING]], seat, 0) if s[h.RANKING_COUNT] else 0


@compiled
def standing(s: State, seat: int) -> int:
    return m.rule(s, s[h.AHEAD], seat, 0) if s[h.AHEAD] >= 0 else score(s, seat)


@inlined
def end(s: State, ending: int, winners: int) -> int:
    s[h.STATUS], s[h.ENDING] = h.OVER, ending
    s[h.WINNERS] = m.everyone(s) if winners and s[h.COOPERATIVE] else winners
    return 0


@inlined
def ends(s: State, first_number: int) -> bool:
    """End the game by the first of its endings that holds."""
    for number in range(s[h.ENDING_COUNT]):
        when = s[h.ENDINGS] + 2 * number
        if m.rule(s, s[when], s[h.SEAT], 0):
            end(s, first_number + number, judge(s, s[when + 1]))
            return True
    return False


@compiled
def judge(s: State, condition: int) -> int:
    """The seats for which a routine holds or, without one, the best by score and tie-breaks."""
    winners = 0
    if condition >= 0:
        for seat in range(s[h.PLAYERS]):
            winners |= m.rule(s, condition, seat + 1, 0) << seat
    elif s[h.RANKING_COUNT] and not s[h.COOPERATIVE]:
        winners = m.everyone(s)
        for place in range(s[h.RANKING], s[h.RANKING] + s[h.RANKING_COUNT]):
            winners = _best(s, winners, s[place]) if winners & winners - 1 else winners
    return winners


@inlined
def _best(s: State, seats: int, routine: int) -> int:
    found, most = 0, 0
    for seat in range(s[h.PLAYERS]):
        if seats >> seat & 1:
            value = m.rule(s, routine, seat + 1, 0)
            if found == 0 or value > most:
                found, most = 0, value
            found |= (value == most) << seat
    return found
