"""The moves that a player may choose among: all of them, whether there is one, or one at random."""

from typing import cast

from ludograph.rules.engine.agenda import ANY_ACTION, ASK
from ludograph.rules.engine.luck import CHOICES, below, scrambled
from ludograph.rules.engine.moves import PASS, choosing, chosen, list_moves, run
from ludograph.rules.engine.records import Action, Offer, Player
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel

_DRAWS = 48  # failed ones, before all moves are listed


@inlined
def _is_allowed(s: State, action: Action, me: Player) -> bool:
    return (action.phases >> s.phase) & (action.seats >> me) & 1 != 0


@inlined
def is_due(s: State, action: Action, me: Player, offer: int) -> bool:
    if not _is_allowed(s, action, me):
        return False
    return not action.follow_up if offer == ANY_ACTION else offer == action.offer


@kernel
def list_choices(s: State) -> int:
    """List the moves of the step in hand, and count them. There is always one, if only a pass."""
    out = s.moves
    if s.step == ASK:
        out = list_answers(s, cast(Offer, s.subject), s.actor)
        s[out] = PASS
        return out - s.moves + cast(Offer, s.subject).optional
    s[out] = PASS
    for number in range(len(s.actions)):
        if is_due(s, s.actions[number], s.actor, s.subject):
            out = list_moves(s, s.actions[number].moves, s.actor, number, out)
    return max(out - s.moves, 1)


@kernel
def list_answers(s: State, offer: Offer, me: Player) -> int:
    """It gives the address after the last."""
    out = s.moves
    if offer.answers:
        return list_moves(s, offer.answers, me, offer.question, out)
    for number in range(len(s.actions)):
        if (offer.actions >> number) & 1 and _is_allowed(s, s.actions[number], me):
            out = list_moves(s, s.actions[number].moves, me, number, out)
    return out


@kernel
def each_once(s: State, first: int, end: int) -> int:
    """Drop the listed moves that repeat earlier ones, as two copies of a card do. It gives the new end."""
    size, out = 4, first
    while size < 2 * (end - first):
        size *= 2
    for place in range(size):
        s.sieve[place] = PASS
    for at in range(first, end):
        place = scrambled(s[at]) & (size - 1)
        while s.sieve[place] != PASS and s.sieve[place] != s[at]:
            place = (place + 1) & (size - 1)
        if s.sieve[place] == PASS:
            s.sieve[place] = s[out] = s[at]
            out += 1
    return out


@kernel
def can_choose(s: State, me: Player, offer: int, first_action: int) -> bool:
    """Whether an action of the offer, from this one on, has a move."""
    for number in range(first_action, len(s.actions)):
        action = s.actions[number]
        if not is_due(s, action, me, offer):
            continue
        if not action.candidates:
            if list_moves(s, action.moves, me, number, s.moves) > s.moves:
                return True
            continue
        for thing in action.candidates:
            if run(s, action.test, me, choosing(thing.number, 0)):
                return True
    return False


@inlined
def random_choice(s: State) -> int:
    """Each action has candidates, among which are its moves. A legal candidate, drawn evenly, is an even draw."""
    total = 0 if s.step == ASK else _count_candidates(s)
    for _ in range(_DRAWS if total else 0):
        drawn, number = below(s, CHOICES, total), len(s.actions) - 1
        while s.actions[number].earlier > drawn:
            number -= 1
        action = s.actions[number]
        move = number | _candidate(s, action, drawn - action.earlier)
        if not action.test or run(s, action.test, s.actor, move):
            return move
    return s[s.moves + below(s, CHOICES, list_choices(s))]


@inlined
def _count_candidates(s: State) -> int:
    total, out, actions, me, offer = 0, s.moves, s.actions, s.actor, s.subject
    for number in range(len(actions)):
        action = actions[number]
        action.earlier = total
        if not is_due(s, action, me, offer):
            continue
        if action.candidates:
            total += len(action.candidates)
            continue
        action.listed = out
        action.listed_end = out = list_moves(s, action.paired if action.test else action.moves, me, number, out)
        count = out - action.listed
        total += (count * (count - 1)) >> 1 if action.test else count
    return total


@inlined
def _candidate(s: State, action: Action, drawn: int) -> int:
    if action.candidates:
        return choosing(action.candidates[drawn].number, 0)
    listed, count = action.listed, action.listed_end - action.listed
    if not action.test:
        return s[listed + drawn]
    first, second = below(s, CHOICES, count), below(s, CHOICES, count - 1)
    second += second >= first
    return s[listed + min(first, second)] | choosing(chosen(s[listed + max(first, second)], 0), 1)
