"""The moves that a player may choose among: all of them, whether there is one, or one at random."""

from typing import cast

from ludograph.rules.engine.agenda import ANY_ACTION, ASK
from ludograph.rules.engine.luck import CHOICES, below, scaled, scrambled, stepped
from ludograph.rules.engine.moves import PASS, choosing, chosen, list_moves, run
from ludograph.rules.engine.records import Action, Offer, Player
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.language.codegen import ANY_ONE

_DRAWS = 48  # failed ones, before all moves are listed
BARRED_CELLS = 16  # and then one that stays 0, for all later candidates. A state that bars none reads its zeros.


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
    for number in range(len(s.actions)):
        if is_due(s, s.actions[number], s.actor, s.subject):
            out = list_moves(s, s.actions[number].moves, s.actor, number, out)
    s[out] = PASS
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
        if is_due(s, action, me, offer) and list_moves(s, action.moves, me, ANY_ONE, s.moves) > s.moves:
            return True
    return False


@inlined
def random_choice(s: State) -> int:
    """Each action has candidates, among which are its moves. A legal candidate, drawn evenly, is an even draw."""
    total = 0 if s.step == ASK else _count_candidates(s)
    draws = _DRAWS if total else 0
    while draws:
        drawn, draws = _draw_unbarred(s, total, draws)
        if drawn < 0:
            break
        number = 0
        for later in range(1, len(s.actions)):  # with no branch, as none could be guessed
            number += s.actions[later].earlier <= drawn
        action = s.actions[number]
        move = number | _candidate(s, action, drawn - action.earlier)
        if action.is_sifted or not action.test or run(s, action.test, s.actor, move):
            return move
    return s[s.moves + below(s, CHOICES, list_choices(s))]


@inlined
def _draw_unbarred(s: State, total: int, draws: int) -> tuple[int, int]:
    """A candidate, or -1, and the draws that are left."""
    luck, barred, found = s.choice_luck, s.barred, -1
    while draws:
        luck, draws = stepped(luck), draws - 1
        drawn = scaled(luck, total)
        if not (s[barred + min(drawn >> 6, BARRED_CELLS)] >> (drawn & 63)) & 1:
            found = drawn
            break
    s.choice_luck = luck
    return found, draws


@inlined
def _count_candidates(s: State) -> int:
    total, out, actions, me, offer = 0, s.moves, s.actions, s.actor, s.subject
    while s.barred_cells:
        s.barred_cells -= 1
        s[s.barred + s.barred_cells] = 0
    for number in range(len(actions)):
        action = actions[number]
        action.earlier = total
        if not is_due(s, action, me, offer):
            continue
        if action.candidates:
            total += len(action.candidates)
            if action.sift:
                action.is_sifted = run(s, action.sift, me, 0) != 0
            continue
        if action.test and not action.paired:  # the board has none of what it chooses among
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
