"""Restricted play (Jaffe and others, 2012): a seat never takes some parts, unless the rules leave it no other move.

These take the place of the play interface's own functions, so every agent and the solver obey, also in looking ahead.
"""

from ludograph.rules.engine import interface as play
from ludograph.rules.engine.luck import CHOICES, below
from ludograph.rules.engine.moves import PASS
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.primitives import call

_DRAWS = 4  # of forbidden moves, before all are listed


@inlined
def _is_restricted(s: State) -> bool:
    return play.is_deciding(s) and len(s.forbidden[s.actor - 1 + s.shift]) > 0


@inlined
def _is_forbidden(s: State, move: int) -> bool:
    forbidden = s.forbidden[s.actor - 1 + s.shift]
    for part in play.parts_taken(s, move):
        if (forbidden[part] >> (move & PASS)) & 1:
            return True
    return False


@kernel
def legal(s: State, _: int) -> int:
    count, allowed = call(s.all_legal, s, (0,)), 0
    for at in range(count if _is_restricted(s) else 0):
        if not _is_forbidden(s, s[s.moves + at]):
            s[s.moves + allowed] = s[s.moves + at]
            allowed += 1
    return allowed if allowed else count


@kernel
def sample(s: State, _: int) -> int:
    for _ in range(_DRAWS):
        move = call(s.any_sample, s, (0,))
        if not (_is_restricted(s) and _is_forbidden(s, move)):
            return move
    return s[s.moves + below(s, CHOICES, legal(s, 0))]
