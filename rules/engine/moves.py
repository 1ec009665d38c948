"""A move as one number, and calling a rule for it. A move is an action and up to three things chosen."""

from ludograph.boards.support import limits
from ludograph.rules.engine import faults
from ludograph.rules.engine.records import Action, Player, Routine
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.jit.primitives import call

ACTION_BITS, CHOICE_BITS = 6, 19
PASS = 2**ACTION_BITS - 1
_CHOICE_MASK = 2**CHOICE_BITS - 1
_OFFSET = 4096  # so that a choice may be a negative number
MOST_THINGS = _CHOICE_MASK - _OFFSET


@inlined
def action_of(s: State, move: int) -> Action:
    return s.actions[move & PASS]


@inlined
def chosen(move: int, place: int) -> int:
    return ((move >> (ACTION_BITS + CHOICE_BITS * place)) & _CHOICE_MASK) - _OFFSET


@inlined
def choosing(value: int, place: int) -> int:
    """The bits of a move that say so."""
    return ((value + _OFFSET) & _CHOICE_MASK) << (ACTION_BITS + CHOICE_BITS * place)


@inlined
def list_moves(s: State, routine: Routine, me: Player, action: int, out: int) -> int:
    """Let a routine list its moves from the address `out`. It gives the address after the last."""
    return call(routine.function, s, (routine.data, me, action, out))


@inlined
def run(s: State, routine: Routine, me: Player, move: int) -> int:
    return call(routine.function, s, (routine.data, me, move, 0))


@inlined
def count_move(s: State) -> None:
    s.moves_in_turn += 1
    if s.moves_in_turn > limits.MOVES_IN_A_TURN:
        faults.fail(s, faults.ENDLESS_TURN, faults.NOWHERE)
