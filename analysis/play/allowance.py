"""Tiny games are solved by the plain form of the kernels, which is done long before they could be compiled.

Both forms work on the same arrays and give the same bits, so a solver can change over between any two calls. The
allowance is that of the process, as many tiny games are worth compiling for.
"""

from typing import Any, cast

import numpy as np

from ludograph.rules.jit.compiling import compiled
from ludograph.rules.jit.kernels import Function

_left = 200_000  # steps, each about the work of one option in one sweep


def left() -> int:
    return _left


def spend(steps: int) -> bool:
    """Whether there were so many left. If not, none are."""
    global _left
    enough, _left = steps <= _left, max(0, _left - steps)
    return enough


def form_for(function: Function, steps: int) -> Function:
    """The form of a kernel that suits a call of so many steps."""
    return plain(function) if spend(steps + 1) else compiled(function)


def plain(function: Function) -> Function:
    """It sees arrays as memoryviews, whose items are Python's numbers. So it can take no row of one."""
    return cast(Function, lambda *arguments: function(*map(_viewed, arguments)))


def _viewed(value: Any) -> Any:
    if isinstance(value, tuple):
        return cast(Any, value)._make(map(_viewed, value))
    return value.data if isinstance(value, np.ndarray) else value
