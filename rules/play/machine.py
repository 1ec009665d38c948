"""What all compiled rules and agents stand on. `s` is a pointer to the state that header.py describes.

Compiled code raises nothing: it notes a fault in the state, does no harm, and is stopped after the move.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from llvmlite import ir
from numba import njit, types
from numba.core.registry import CPUDispatcher
from numba.extending import intrinsic
from numpy import int64, uint64

from ludograph.boards.support import limits
from ludograph.rules.play import faults
from ludograph.rules.play import header as h

State = Any
Function = TypeVar("Function", bound=Callable[..., Any])
_TYPES: Any = types
POINTER = _TYPES.CPointer(types.int64)
_GOLDEN = uint64(0x9E3779B97F4A7C15)
# Counting references to arrays would cost more than the play itself, so kernels count none and make none.
OPTIONS = {"_nrt": False, "error_model": "numpy"}


class _Kernel(CPUDispatcher):
    """numba would compile a function anew for each constant that it is called with."""

    def get_call_template(self, args: Any, kws: Any) -> Any:
        return super().get_call_template(tuple(map(types.unliteral, args)), kws)


def compiled(function: Function, **options: bool) -> Function:
    """For other compiled code to call. Python calls it through cache.kernel."""
    kernel = cast(Any, njit)(no_cpython_wrapper=True, no_cfunc_wrapper=True, **options, **OPTIONS)(function)
    kernel.__class__ = _Kernel
    return cast(Function, kernel)


def inlined(function: Function) -> Function:
    return compiled(function, forceinline=True)


def _pointer(_: Any, array: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return POINTER(array), emit


def _call(_: Any, address: Any, s: Any, numbers: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, arguments: Any) -> Any:
        values = [arguments[1], *(builder.extract_value(arguments[2], at) for at in range(len(numbers)))]
        function = ir.FunctionType(ir.IntType(64), [value.type for value in values])
        return builder.call(builder.inttoptr(arguments[0], function.as_pointer()), values)

    return types.int64(types.int64, POINTER, _TYPES.UniTuple(types.int64, len(numbers))), emit


pointer: Callable[[Any], State] = cast(Any, intrinsic)(_pointer)
call: Callable[[int, State, tuple[int, ...]], int] = cast(Any, intrinsic)(_call)


@inlined
def ask(s: State, function: int, argument: int) -> int:
    """Call a function of the play interface."""
    return call(s[function], s, (argument,))


@inlined
def listing(s: State, routine: int, me: int, action: int, out: int) -> int:
    """Let a routine list its moves from the address `out`. It gives the address after the last."""
    return call(s[routine + h.FUNCTION], s, (s[routine + h.DATA], s[routine + h.NUMBER], me, action, out))


@inlined
def rule(s: State, routine: int, me: int, move: int) -> int:
    return listing(s, routine, me, move, 0)


@inlined
def chosen(move: int, place: int) -> int:
    return ((move >> (h.ACTION_BITS + h.CHOICE_BITS * place)) & ((1 << h.CHOICE_BITS) - 1)) - h.CHOICE_OFFSET


@inlined
def choosing(value: int, place: int) -> int:
    return ((value + h.CHOICE_OFFSET) & ((1 << h.CHOICE_BITS) - 1)) << (h.ACTION_BITS + h.CHOICE_BITS * place)


@inlined
def fail(s: State, reason: int, at: int) -> int:
    if s[h.FAULT] == 0:
        s[h.FAULT], s[h.FAULT_AT] = reason, at
    return 0


@inlined
def count_move(s: State) -> None:
    s[h.MOVES_IN_TURN] += 1
    if s[h.MOVES_IN_TURN] > limits.MOVES_IN_A_TURN:
        fail(s, faults.ENDLESS_TURN, -1)


@inlined
def times(s: State, first: int, second: int, at: int) -> int:
    return first * second if abs(float(first) * second) <= limits.PLAY_NUMBER else fail(s, faults.TOO_LARGE, at)


@inlined
def divisor(s: State, number: int, at: int) -> int:
    return number if number != 0 else fail(s, faults.DIVIDES_BY_ZERO, at) + 1


@inlined
def range_end(s: State, start: int, stop: int, at: int) -> int:
    return stop if stop - start <= limits.RANGE else fail(s, faults.LONG_RANGE, at) + start


@inlined
def choosable(s: State, number: int, at: int) -> int:
    return number if abs(number) <= limits.CHOICE else fail(s, faults.ODD_CHOICE, at)


@inlined
def count(s: State, holder: int, address: int, counter: int, value: int, at: int) -> int:
    """Set a counter, within its bounds."""
    if holder == 0:
        return fail(s, faults.NOTHING_THERE, at)
    bounds = s[h.BOUNDS] + 2 * counter
    s[address] = min(max(value, s[bounds]), s[bounds + 1])
    return 0


@inlined
def mixed(number: int) -> int:
    """SplitMix64 (Steele, Lea and Flood, 2014). Its state is a counter, so each game can have a stream of its own."""
    z = uint64(number)
    z = (z ^ (z >> uint64(30))) * uint64(0xBF58476D1CE4E5B9)
    z = (z ^ (z >> uint64(27))) * uint64(0x94D049BB133111EB)
    return int64(z ^ (z >> uint64(31)))  # type: ignore[return-value]


@inlined
def bits(s: State, stream: int) -> int:
    """62 random bits."""
    s[stream] = int64(uint64(s[stream]) + _GOLDEN)
    return mixed(s[stream]) & ((1 << 62) - 1)


@inlined
def below(s: State, stream: int, limit: int) -> int:
    """A random number under a limit of at most 2**31."""
    return ((bits(s, stream) >> 30) * limit) >> 32


@inlined
def throw(dice: int, number: int) -> int:
    return dice + h.FIRST_THROW + number * h.THROW_SIZE


@inlined
def thrown(s: State, dice: int) -> int:
    """The number of a random throw."""
    if s[dice + h.EVEN]:
        return below(s, h.LUCK, s[dice + h.THROWS])
    low, high = 0, s[dice + h.THROWS] - 1
    drawn = bits(s, h.LUCK) / 2.0**62 * s[throw(dice, high) + h.RUNNING]
    while low < high:
        middle = (low + high) >> 1
        if s[throw(dice, middle) + h.RUNNING] > drawn:
            high = middle
        else:
            low = middle + 1
    return low


@inlined
def numbered(s: State, outcomes: int) -> int:
    """List the outcomes of chance as moves."""
    for number in range(outcomes):
        s[s[h.MOVES] + number] = number
    return outcomes


@inlined
def everyone(s: State) -> int:
    return int((1 << s[h.PLAYERS]) - 1)
