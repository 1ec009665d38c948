"""Agents that take a game up at some position, and not at its start."""

from ludograph.analysis.play import agent_kernel, keys
from ludograph.analysis.play.agent_kernel import Mind
from ludograph.analysis.play.game_kernel import NO_MOVE, choose, seed_luck
from ludograph.boards.support.arrays import Array
from ludograph.rules.engine import interface as play
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel

# What came of a game, for the seat that was to move. SHARE is of the win.
SHARE, ENDED, TURNS, SCORE, LEAD, FIGURES = range(6)


@kernel
def decide(state: Array, mind: Mind, agent: Array, seed: int) -> int:
    s = play.state_of(state)
    seed_luck(s, seed, 0)
    return choose(s, mind, agent)


@kernel
def play_out(
    state: Array,
    mind: Mind,
    agent: Array,
    is_alone: bool,
    start: Array,
    move: int,
    seed: int,
    first: int,
    figures: Array,
) -> int:
    """Play a game on from the move, if one is given, for each row of figures. It gives how many it was not stopped in.

    Games of one number have the same luck after any move. If the agent `is_alone`, its rivals play at random.
    """
    s = play.state_of(state)
    for at in range(len(figures)):
        play.restore(s, start)
        seed_luck(s, seed, first + at)
        seat, turns = play.mover(s), s.turns - s.skipped
        if play.has_secrets(s):
            play.imagine(s, seat)
        if move != NO_MOVE:
            play.apply(s, move)
        while agent_kernel.going(s, mind):
            is_random = play.by_chance(s) or (is_alone and s.actor != seat and not s.cooperative)
            play.apply(s, play.sample(s) if is_random else choose(s, mind, agent))
        row = figures[at]
        row[SHARE], row[ENDED] = agent_kernel.share(s, seat), float(play.is_over(s) and s.fault == 0)
        row[TURNS], row[SCORE], row[LEAD] = s.turns - s.skipped - turns, play.score(s, seat), _lead(s, seat)
        if play.has_secrets(s):
            s.fault = 0  # a guess may break a rule where no real game can, which then counts as cut short
        if s.fault or mind.stop[0]:
            return at
    return len(figures)


@inlined
def _lead(s: State, seat: int) -> int:
    """Its standing, less that of its best rival."""
    if agent_kernel.together(s):
        return play.standing(s, seat)
    best = play.standing(s, seat % s.players + 1)
    for rival in range(1, s.players + 1):
        if rival != seat:
            best = max(best, play.standing(s, rival))
    return play.standing(s, seat) - best


@kernel
def is_solved(state: Array, mind: Mind) -> bool:
    """Whether the solution has the position after each move."""
    s = play.state_of(state)
    play.save(s, mind.saved)
    for at in range(play.legal(s)):
        play.legal(s)
        play.apply(s, play.listed(s, at))
        keys.pack(s, mind.keys, mind.key)
        play.restore(s, mind.saved)
        if mind.keys.table[keys.place_of(mind.keys, mind.key, keys.home_of(mind.keys, mind.key))] == 0:
            return False
    return True
