"""The turn machine, which all games share. It works through the agenda until a player or chance must act.

A turn is `before_turn`, a throw if the game has a roll, a choice, and what the chosen action does. Then come
`each_turn` and the next player, unless something has said that the turn goes on. A track takes part through the state's
routines, such as `after_move`.
"""

from typing import cast

from ludograph.rules.engine import agenda, luck
from ludograph.rules.engine.agenda import ANY_ACTION, AUTOMATIC, CHANCE, NO_MORE, OVER, pop, push
from ludograph.rules.engine.choices import can_choose, list_choices, random_choice
from ludograph.rules.engine.endings import best_by_score, end, end_by, everyone, is_out, reaches_ending
from ludograph.rules.engine.keeping import keep
from ludograph.rules.engine.moves import PASS, action_of, count_move, run
from ludograph.rules.engine.records import Offer, Routine
from ludograph.rules.engine.state import STALLED, State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.records import NONE

IF_STUCK = ("pass", "lose", "end")
_PASS_IF_STUCK, _LOSE_IF_STUCK, _END_IF_STUCK = range(3)
_WAIT = -1  # in place of a step: the agenda says what comes next
_SAME_THROW = NO_MORE - 1  # in place of an offer: any action, for the points that are left


@kernel
def legal(s: State, _: int) -> int:
    """List the moves, or the outcomes of chance, and count them."""
    if s.actor != CHANCE:
        return list_choices(s)
    count = luck.count_outcomes(s)
    for outcome in range(count):
        s[s.moves + outcome] = outcome
    return count


@kernel
def sample(s: State, _: int) -> int:
    return luck.random_outcome(s) if s.actor == CHANCE else random_choice(s)


@kernel
def weight(s: State, outcome: int) -> int:
    if s.step == agenda.DEAL:
        return run(s, s.card_weight, s.seat, outcome)
    return luck.weights(s)[luck.item_of(s, outcome)]


@kernel
def apply(s: State, move: int) -> int:
    s.passed = False
    if s.actor == CHANCE:
        _happen(s, move)
    else:
        _take(s, move)
    _work(s)
    return 0


@kernel
def start(s: State, may_be_over: bool) -> None:
    if may_be_over and reaches_ending(s):
        return
    push(s, agenda.BEGIN, AUTOMATIC, 0)
    if s.set_up:
        run(s, s.set_up, s.seat, 0)
    _work(s)


@inlined
def _work(s: State) -> None:
    while s.actor <= AUTOMATIC and not s.fault:
        step, me, subject = s.step, AUTOMATIC - s.actor, s.subject
        pop(s)
        if step == agenda.CONCLUDE or step > agenda.RESUME:
            _go_round(s, step)
        elif step == agenda.RESUME:
            run(s, cast(Routine, subject), me, 0)
        elif step == agenda.PERFORM:
            _perform(s, me, subject)
        elif step == agenda.AFTERWARDS:
            run(s, action_of(s, subject).afterwards, me, subject)
        else:
            _judge(s, me, subject)
    if s.fault:  # what is left on the agenda cannot be trusted
        s.actor = OVER


@inlined
def _happen(s: State, outcome: int) -> None:
    if s.step == agenda.DEAL:
        run(s, s.on_card, s.seat, outcome)
        return
    step, subject, source, item = s.step, s.subject, luck.source(s), luck.item_of(s, outcome)
    pop(s)
    if step == agenda.FORK:
        run(s, s.on_fork, s.seat, cast(list[int], subject)[item])
        return
    face = luck.take(s, source, item)
    if step == agenda.DRAW:
        run(s, s.on_draw, s.seat, cast(int, face))
    elif step == agenda.CAST:
        keep(s, face)
    else:
        s.throw = face
        if step == agenda.THROW and not (s.on_throw and run(s, s.on_throw, s.seat, 0)):
            _offer_any_action(s)


@inlined
def _take(s: State, move: int) -> None:
    me, offer = s.actor, cast(Offer, s.subject if s.step == agenda.ASK else NONE)
    pop(s)
    count_move(s)
    if offer:
        keep(s, move if offer.answers else int(move != PASS))
        if offer.answers or move == PASS:
            return
    if move == PASS:
        s.passed = True
        run(s, s.on_pass, me, move)
    elif action_of(s, move).dice:
        push(s, agenda.PERFORM, AUTOMATIC - me, move)
        push(s, agenda.ROLL, CHANCE, cast(int, action_of(s, move).dice))
    else:
        _perform(s, me, move)


@inlined
def _perform(s: State, me: int, move: int) -> None:
    action = action_of(s, move)
    s.passes, s.can_move = 0, False
    may_pause = action.afterwards != NONE or action.do.pauses
    if action.wins and may_pause:
        push(s, agenda.JUDGE, AUTOMATIC - me, move)
    if action.afterwards:
        push(s, agenda.AFTERWARDS, AUTOMATIC - me, move)
    if action.beforehand:
        run(s, action.beforehand, me, move)
    run(s, action.do, me, move)
    if action.wins and not (may_pause or s.fault):
        _judge(s, me, move)


@inlined
def _judge(s: State, me: int, move: int) -> None:
    _settle(s)
    if run(s, action_of(s, move).wins, me, move):
        s.turns += 1
        end(s, action_of(s, move).ending, 1 << (me - 1))


@inlined
def _settle(s: State) -> None:
    if s.settle:
        run(s, s.settle, s.seat, 0)


@inlined
def _go_round(s: State, step: int) -> None:
    """From the end of one move to the start of the next. Each step gives the one that follows, or _WAIT."""
    if s.tidy:
        run(s, s.tidy, s.seat, 0)
    if step == agenda.CONCLUDE:
        step = _conclude(s)
    if step == agenda.CLOSE:
        s.turns += 1
        step = _WAIT if reaches_ending(s) else agenda.NEXT
    if step == agenda.NEXT:
        step = _pass_on(s)
    if step == agenda.BEGIN:
        step = _begin(s)
    if step == agenda.OPEN:
        step = _open(s)
    if step == agenda.THROW:
        _throw(s)


@inlined
def _after(s: State, routine: Routine, step: int) -> int:
    """The step follows a rule, which may pause."""
    push(s, step, AUTOMATIC, 0)
    run(s, routine, s.seat, 0)
    return _WAIT


@inlined
def _conclude(s: State) -> int:
    _settle(s)
    if s.after_move:
        run(s, s.after_move, s.seat, 0)
    offer, s.again = s.again, NO_MORE
    if s.actor == OVER:
        return _WAIT
    if is_out(s, s.seat):
        return agenda.CLOSE
    if offer == NO_MORE or (offer != ANY_ACTION and not can_choose(s, s.seat, offer, 0)):
        if s.points == 0 or not can_choose(s, s.seat, ANY_ACTION, 0):
            return _after(s, s.each_turn, agenda.CLOSE) if s.each_turn else agenda.CLOSE
        offer = _SAME_THROW
    if reaches_ending(s):
        s.turns += 1
    elif offer == ANY_ACTION:
        return agenda.THROW
    else:
        if offer == agenda.BETWEEN_THROWS:
            s.throw = NONE
        push(s, agenda.CHOOSE, s.seat, ANY_ACTION if offer == _SAME_THROW else offer)
    return _WAIT


@inlined
def _pass_on(s: State) -> int:
    if s.turns == s.last_turn or s.turns_left == 1:
        end(s, s.last_round_ending if s.turns_left == 1 else s.rounds_ending, best_by_score(s))
    elif s.passed and s.is_deadlocked and not s.can_move and run(s, s.is_deadlocked, s.seat, 0):
        end(s, STALLED, 0)
    else:
        s.seat = s.seat + 1 if s.seat < s.players else 1
        s.phase_turns += s.phases[s.phase].turns >= 0
        s.turns_left -= s.turns_left > 0
        return agenda.BEGIN
    return _WAIT


@inlined
def _begin(s: State) -> int:
    if s.goes_next:
        s.seat, s.goes_next = s.goes_next, 0
    for _ in range(len(s.phases)):
        phase = s.phases[s.phase]
        if s.phase_turns != phase.turns and not (phase.until and run(s, phase.until, s.seat, 0)):
            break
        s.phase, s.phase_turns, s.passes = phase.next, 0, 0
    s.moves_in_turn, s.laps, s.points, s.again, s.throw = 0, 0, s.action_points, NO_MORE, NONE
    if s.passes >= s.most_passes:
        end(s, STALLED, best_by_score(s))
    elif is_out(s, s.seat):
        s.turns, s.skipped, s.passes = s.turns + 1, s.skipped + 1, s.passes + (s.passes > 0)
        push(s, agenda.NEXT, AUTOMATIC, 0)
    elif s.on_turn and run(s, s.on_turn, s.seat, 0):
        push(s, agenda.CHOOSE, s.seat, agenda.ONLY_PASS)
    else:
        return _after(s, s.before_turn, agenda.OPEN) if s.before_turn else agenda.THROW
    return _WAIT


@inlined
def _open(s: State) -> int:
    s.moves_in_turn = 0
    for ending in s.endings:
        if ending.is_built_in and run(s, ending.when, s.seat, 0):
            s.turns += 1
            end_by(s, ending)
            return _WAIT
    if not is_out(s, s.seat):
        return agenda.THROW
    push(s, agenda.CLOSE, AUTOMATIC, 0)
    return _WAIT


@inlined
def _throw(s: State) -> None:
    s.throw = NONE
    if s.roll:
        push(s, agenda.THROW, CHANCE, 0)
    else:
        _offer_any_action(s)


@inlined
def _offer_any_action(s: State) -> None:
    if s.if_stuck == _PASS_IF_STUCK or s.moves_in_turn or can_choose(s, s.seat, ANY_ACTION, 0):
        push(s, agenda.CHOOSE, s.seat, ANY_ACTION)
    elif s.if_stuck == _END_IF_STUCK:
        end(s, s.stuck_ending, best_by_score(s))
    else:
        end(s, s.stuck_ending, 0 if s.cooperative else everyone(s) ^ (1 << (s.seat - 1)))
