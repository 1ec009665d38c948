"""Compiled play of whole games, with a record of each."""

from typing import NamedTuple

from numpy import uint64

from ludograph.analysis.play import agent_kernel, agents, unseen_kernel, watch_kernel
from ludograph.analysis.play.agent_kernel import Mind
from ludograph.analysis.play.watch_kernel import Watch
from ludograph.boards.support.arrays import Array
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.luck import scrambled
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel

# A game's record. Each seat's score and metrics follow, and then how often each action was taken, with passes last.
TURNS, SKIPPED, OVER, WINNERS, ENDING, WATCHED, DECISIONS, OPTIONS, LEADER, CHANGES, HALFWAY, SCORES = range(12)
NO_MOVE = -1
ALL_WATCHED = 1024  # the first games


class Lineup(NamedTuple):
    start: Array  # the first position
    agents: Array  # a row for each: its kind, and its number
    is_random: bool  # whether all are
    rotates: bool
    ranked: bool
    leads: Array  # after each round, the seats that are ahead
    log: Array  # how many moves it holds, then the moves; if it has no room for any, none are kept
    watch: Watch


@kernel
def play_games(state: Array, table: Lineup, mind: Mind, seed: int, first: int, records: Array) -> None:
    s = play.state_of(state)
    for at in range(len(records)):
        begin(state, table, seed, first + at, records[at])
        play_on(state, table, mind, records[at], NO_MOVE)
        if s.fault or mind.stop[0]:
            return


@kernel
def begin(state: Array, table: Lineup, seed: int, number: int, record: Array) -> None:
    """Listing moves and standings costs more than random play, so not all games are watched for them."""
    s = play.state_of(state)
    play.restore(s, table.start)
    seed_luck(s, seed, number)
    s.shift = s.players - number % s.players if table.rotates else 0
    record[WATCHED] = number < ALL_WATCHED or number % table.watch.every == 0


@inlined
def seed_luck(s: State, seed: int, number: int) -> None:
    s.dice_luck = scrambled(scrambled(seed + 1) + number)
    s.choice_luck = scrambled(s.dice_luck)


@kernel
def play_on(state: Array, table: Lineup, mind: Mind, record: Array, given: int) -> bool:
    """Play until the game is done, and say so. It pauses when the log is full, or a Python agent must give a move."""
    s = play.state_of(state)
    players, log, steps = s.players, table.log, 0
    shift, is_watched, mind.equals[0] = s.shift, record[WATCHED], 0
    uses, last_use = SCORES + players * (1 + len(s.metrics)), len(record) - 1
    if table.is_random and not is_watched and len(log) == 1:
        steps = _play_at_random(s, mind, record[uses:])
    while agent_kernel.going(s, mind):
        if 0 < log[0] == len(log) - 1:
            return False
        agent = play.mover(s) - 1 + shift
        if agent >= players:  # quicker than a division
            agent -= players
        if play.by_chance(s):
            move = play.sample(s)
        else:
            move, given = given if given != NO_MOVE else choose(s, mind, table.agents[agent]), NO_MOVE
            if move == NO_MOVE:
                return False
            record[min(uses + (move & PASS), last_use)] += 1
        if is_watched:
            _apply_watched(s, table, mind, record, move)
        else:
            play.apply(s, move)
        steps += 1
        if len(log) > 1:
            log[0] += 1
            log[log[0]] = move
    mind.steps[0] += steps
    record[TURNS], record[SKIPPED], record[OVER] = s.turns, s.skipped, play.is_over(s)
    record[WINNERS], record[ENDING] = s.winners, s.ending
    record[HALFWAY] = table.leads[s.turns // (2 * players)]
    note_figures(s, record[SCORES:])
    if is_watched:
        watch_kernel.note_end(s, table.watch, table.leads)
    return True


@kernel
def _play_at_random(s: State, mind: Mind, uses: Array) -> int:
    """The same moves as `play_on` would make, with nothing else in the loop. It gives their number."""
    steps = 0
    while agent_kernel.going(s, mind):
        move = play.sample(s)
        uses[uint64(min(move & PASS, len(uses) - 1))] += play.is_deciding(s)
        play.apply(s, move)
        steps += 1
    return steps


@kernel
def _apply_watched(s: State, table: Lineup, mind: Mind, record: Array, move: int) -> None:
    rounds, count = s.turns // s.players, play.legal(s) if play.is_deciding(s) else 0
    record[DECISIONS] += count > 0
    record[OPTIONS] += count
    watch_kernel.note_move(s, table.watch, move, count, mind.moves[: mind.equals[0]])
    mind.equals[0] = 0
    s.is_real = True
    play.apply(s, move)
    s.is_real = False
    if table.ranked and s.turns // s.players != rounds:
        table.leads[min(s.turns // s.players, len(table.leads) - 1)] = _watch_lead(s, record)


@kernel
def note_figures(s: State, figures: Array) -> None:
    """Each seat's score, and then likewise each of the file's metrics."""
    for seat in range(s.players):
        figures[seat] = play.score(s, seat + 1)
        for number in range(len(s.metrics) if play.is_over(s) else 0):
            figures[(1 + number) * s.players + seat] = play.metric(s, number, seat + 1)


@inlined
def choose(s: State, mind: Mind, agent: Array) -> int:
    if agent[0] == agents.RANDOM:
        return play.sample(s)
    if agent[0] == agents.STRATEGY:
        return play.preferred(s, agent[1])
    if agent[0] == agents.SEARCH and play.has_secrets(s):
        return unseen_kernel.search(s, mind, agent[1])
    if agent[0] == agents.SEARCH:
        return agent_kernel.search(s, mind, agent[1])
    return NO_MOVE if agent[0] == agents.PYTHON else agent_kernel.best_move(s, mind, agent[0] == agents.OPTIMAL)


@kernel
def _watch_lead(s: State, record: Array) -> int:
    """The seats that are ahead. A leader stays the leader until one other is ahead alone."""
    ahead, most = 0, 0
    for seat in range(s.players):
        standing = play.standing(s, seat + 1)
        if ahead == 0 or standing > most:
            ahead, most = 0, standing
        ahead |= (standing == most) << seat
    if ahead & (ahead - 1) == 0:
        record[CHANGES] += record[LEADER] != 0 and record[LEADER] != ahead
        record[LEADER] = ahead
    return ahead


@kernel
def weigh(state: Array, mind: Mind) -> int:
    return agent_kernel.weigh(play.state_of(state), mind, True)


@kernel
def solved_value(state: Array, mind: Mind, seat: int) -> float:
    value, _ = agent_kernel.solved_for(play.state_of(state), mind, seat)
    return value
