"""Holding rules to the limits as they run, where no bound can do so beforehand."""

from ludograph.boards.support import limits
from ludograph.rules.engine import faults
from ludograph.rules.engine.state import At, State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.codegen import Meter
from ludograph.rules.language.vocabulary import as_word


@inlined
def lap(s: State, at: At) -> bool:
    """Whether a loop that only the rules can end may come round again."""
    s.laps += 1
    if s.laps > limits.LAPS:
        faults.fail(s, faults.ENDLESS_LOOP, at)
    return s.fault == 0


@inlined
def _start(s: State) -> None:
    s.steps = 0


@inlined
def _step(s: State, at: At) -> bool:
    s.steps += 1
    if s.steps > limits.RULE_WORK:
        faults.fail(s, faults.MANY_STEPS, at)
    return s.fault == 0


@inlined
def _room(s: State, listed: int, at: At) -> int:
    return 1 if listed < limits.LISTED else faults.fail(s, faults.MANY_VALUES, at)


METER = Meter(as_word(_start), as_word(_step), as_word(_room))
