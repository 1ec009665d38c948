"""The play interface: all that agents, simulation and solving know of a game.

They reach the turn machine by address, so each is compiled without it.
"""

from typing import cast

from ludograph.boards.support.arrays import Array
from ludograph.rules.engine.agenda import BEGIN, CHANCE, OVER
from ludograph.rules.engine.moves import run
from ludograph.rules.engine.records import FINE, Player
from ludograph.rules.engine.state import POSITION, State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.jit.primitives import call, pointer
from ludograph.rules.jit.records import NONE


@inlined
def state_of(cells: Array) -> State:
    return cast(State, pointer(cells))


@inlined
def is_over(s: State) -> bool:
    return s.actor == OVER


@inlined
def by_chance(s: State) -> bool:
    return s.actor == CHANCE


@inlined
def is_deciding(s: State) -> bool:
    return s.actor > CHANCE


@inlined
def mover(s: State) -> Player:
    """Who decides or, if nobody does, whose turn it is."""
    return s.actor if s.actor > CHANCE else s.seat


@inlined
def legal(s: State) -> int:
    """How many moves there are. `listed` gives each, until the next call. Chance's are numbered from 0."""
    return call(s.legal, s, (0,))


@inlined
def listed(s: State, number: int) -> int:
    return s[s.moves + number]


@inlined
def sample(s: State) -> int:
    """A random move."""
    return call(s.sample, s, (0,))


@inlined
def weight(s: State, outcome: int) -> int:
    return call(s.weight, s, (outcome,))


@inlined
def apply(s: State, move: int) -> None:
    call(s.apply, s, (move,))


@inlined
def score(s: State, seat: Player) -> int:
    return run(s, s.ranking[0], seat, 0) if s.ranking else 0


@inlined
def standing(s: State, seat: Player) -> int:
    return run(s, s.standing, seat, 0) if s.standing else 0


@inlined
def delay(s: State, seat: Player) -> float:
    """What greedy adds to the standing for the turns that players are going to lose."""
    return run(s, s.delay, seat, 0) / FINE if s.delay else 0.0


@inlined
def has_secrets(s: State) -> bool:
    return s.imagine != NONE


@inlined
def imagine(s: State, seat: Player) -> None:
    """Deal afresh all that the seat cannot see. What comes of it does not depend on what was there."""
    run(s, s.imagine, seat, 0)


@inlined
def preferred(s: State, strategy: int) -> int:
    """The move of one of the file's strategies."""
    return run(s, s.prefer, s.actor, strategy)


@inlined
def metric(s: State, number: int, seat: Player) -> int:
    """One of the file's metrics, as a packed fraction."""
    return run(s, s.metrics[number], seat, 0)


@inlined
def parts_taken(s: State, move: int) -> list[int]:
    """Until the next call. The state must have the tables for it."""
    call(s.list_parts, s, (move,))
    return s.taken


@inlined
def receiver(s: State) -> Player:
    """Who takes those parts: whoever decides, or gets the card."""
    return s.dealt_to.holder if s.dealt_to else mover(s)


@inlined
def is_setting_up(s: State) -> bool:
    return s.depth > 0 and s.agenda[0].kind == BEGIN


@inlined
def save(s: State, saved: Array) -> None:
    for at in range(s.position_end - POSITION):
        saved[at] = s[POSITION + at]


@inlined
def restore(s: State, saved: Array) -> None:
    for at in range(s.position_end - POSITION):
        s[POSITION + at] = saved[at]
