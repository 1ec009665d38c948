"""When a pass on a map means that the player is stuck. If all are, one after another, the game has stalled."""

from ludograph.rules.engine.agenda import ANY_ACTION
from ludograph.rules.engine.choices import can_choose
from ludograph.rules.engine.moves import run
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.records import NONE


@inlined
def count_pass(s: State) -> None:
    """To pass through a phase of so many rounds, or after a poor throw, is not to be stuck for good."""
    stuck = s.phases[s.phase].turns < 0 and s.moves_in_turn == 1 and not _another_throw_helps(s) and not _time_helps(s)
    s.passes, s.throw = s.passes + 1 if stuck else 0, NONE


@kernel
def _another_throw_helps(s: State) -> bool:
    for face in s.roll.faces:
        s.throw = face
        if can_choose(s, s.seat, ANY_ACTION, 0):
            return True
    return False


@inlined
def _time_helps(s: State) -> bool:
    now, until, helps = s.turns, s.phases[s.phase].until, False
    while not helps and s.turns < now + s.patience * s.players:
        s.turns += s.players
        phase_ends = until != NONE and run(s, until, s.seat, 0) != 0
        helps = phase_ends or can_choose(s, s.seat, ANY_ACTION, 0) or _another_throw_helps(s)
    s.turns = now
    return helps
