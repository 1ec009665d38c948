"""Numbers"""

from fractions import Fraction
from typing import Annotated, Any

from ludograph.boards.support import limits
from ludograph.rules.engine import faults
from ludograph.rules.engine.faults import fail
from ludograph.rules.engine.state import At, State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.language.vocabulary import Words

word = Words()


@word.operator("+")
def plus(a: int, b: int) -> int:
    return a + b


@word.operator("-")
def minus(a: int, b: int) -> int:
    return a - b


@word.operator("-")
def negative(a: int) -> int:
    return -a


@word.operator("*")
def times(s: State, a: int, b: int, at: At) -> int:
    return a * b if abs(float(a) * b) <= limits.PLAY_NUMBER else fail(s, faults.TOO_LARGE, at)


@word.operator("//")
def quotient(s: State, a: int, b: int, at: At) -> int:
    return a // b if b else fail(s, faults.DIVIDES_BY_ZERO, at)


@word.operator("%")
def remainder(s: State, a: int, b: int, at: At) -> int:
    return a % b if b else fail(s, faults.DIVIDES_BY_ZERO, at)


@word.operator("**")
def power(s: State, base: int, exponent: int, at: At) -> int:
    result = 1
    for _ in range(min(exponent, 64 + (exponent & 1))):  # by then it is 0, 1, -1 or too large
        result = times(s, result, base, at)
    return result


@word.operator("==")
def equal(a: int, b: int) -> bool:
    return a == b


@word.operator("!=")
def unequal(a: int, b: int) -> bool:
    return a != b


@word.operator("<")
def less(a: int, b: int) -> bool:
    return a < b


@word.operator("<=")
def at_most(a: int, b: int) -> bool:
    return a <= b


@word.operator(">")
def more(a: int, b: int) -> bool:
    return a > b


@word.operator(">=")
def at_least(a: int, b: int) -> bool:
    return a >= b


@word.operator("not")
def opposite(holds: bool) -> bool:
    return not holds


@word.operator("convert")
def counted(holds: bool) -> int:
    return int(holds)


@inlined
def itself(value: int) -> int:
    return value


@word.operator("keep")
def bounded(s: State, number: int, at: At) -> int:
    """A number that is kept under a name could grow in a loop."""
    return number if abs(number) <= limits.PLAY_NUMBER else fail(s, faults.TOO_LARGE, at)


@word.operator("range", most="range")
def range_end(s: State, start: int, stop: int, at: At) -> int:
    return stop if stop - start <= limits.RANGE else start + fail(s, faults.LONG_RANGE, at)


@word("abs(number)", says="{number} without its sign")
def size_of(number: int) -> int:
    """The number without its sign."""
    return abs(number)


# A fraction is one cell: its numerator in lowest terms, above 31 bits for its denominator less 1.
Ratio = Annotated[int, "fraction"]
_BITS = 31


def packed(fraction: Fraction) -> int:
    return (fraction.numerator << _BITS) + fraction.denominator - 1


def unpacked(cells: Any) -> Any:
    """As floats. It takes a number or an array."""
    return _top(cells) / _bottom(cells)


@inlined
def _top(a: Ratio) -> int:
    return a >> _BITS


@inlined
def _bottom(a: Ratio) -> int:
    return (a & ((1 << _BITS) - 1)) + 1


@kernel
def _ratio(s: State, top: int, bottom: int, at: At) -> Ratio:
    if bottom == 0:
        return fail(s, faults.DIVIDES_BY_ZERO, at)
    common, rest = bottom, top % bottom
    while rest:  # Euclid's way, which keeps the sign of the denominator
        common, rest = rest, common % rest
    top, bottom = top // common, bottom // common
    if max(abs(top), bottom) > limits.PLAY_NUMBER:
        return fail(s, faults.TOO_LARGE, at)
    return (top << _BITS) + bottom - 1


@word.operator("convert")
def as_fraction(s: State, number: int, at: At) -> Ratio:
    return bounded(s, number, at) << _BITS


@word.operator("+")
def fraction_plus(s: State, a: Ratio, b: Ratio, at: At) -> Ratio:
    return _ratio(s, _top(a) * _bottom(b) + _top(b) * _bottom(a), _bottom(a) * _bottom(b), at)


@word.operator("-")
def fraction_minus(s: State, a: Ratio, b: Ratio, at: At) -> Ratio:
    return fraction_plus(s, a, fraction_negative(b), at)


@word.operator("-")
def fraction_negative(a: Ratio) -> Ratio:
    return (-_top(a) << _BITS) + _bottom(a) - 1


@word.operator("*")
def fraction_times(s: State, a: Ratio, b: Ratio, at: At) -> Ratio:
    return _ratio(s, _top(a) * _top(b), _bottom(a) * _bottom(b), at)


@word.operator("/")
def fraction_over(s: State, a: Ratio, b: Ratio, at: At) -> Ratio:
    return _ratio(s, _top(a) * _bottom(b), _bottom(a) * _top(b), at)


@word.operator("//")
def fraction_quotient(s: State, a: Ratio, b: Ratio, at: At) -> int:
    return floor(fraction_over(s, a, b, at))


@word.operator("%")
def fraction_remainder(s: State, a: Ratio, b: Ratio, at: At) -> Ratio:
    return _ratio(s, remainder(s, _top(a) * _bottom(b), _top(b) * _bottom(a), at), _bottom(a) * _bottom(b), at)


@word.operator("**")
def fraction_power(s: State, base: Ratio, exponent: Ratio, at: At) -> Ratio:
    if _bottom(exponent) != 1:
        return fail(s, faults.ODD_POWER, at)
    top, bottom = power(s, _top(base), abs(_top(exponent)), at), power(s, _bottom(base), abs(_top(exponent)), at)
    return _ratio(s, top, bottom, at) if _top(exponent) >= 0 else _ratio(s, bottom, top, at)


@word.operator("compare")
def excess(a: Ratio, b: Ratio) -> int:
    """It has the sign of a - b."""
    return _top(a) * _bottom(b) - _top(b) * _bottom(a)


@word.operator("min")
def lesser(a: Ratio, b: Ratio) -> Ratio:
    return a if excess(a, b) <= 0 else b


@word.operator("max")
def greater(a: Ratio, b: Ratio) -> Ratio:
    return a if excess(a, b) >= 0 else b


@word("abs(fraction)", says="{fraction} without its sign")
def fraction_size(fraction: Ratio) -> Ratio:
    """The fraction without its sign."""
    return fraction if fraction >= 0 else fraction_negative(fraction)


@word(says="{fraction}, rounded down")
def floor(fraction: Ratio) -> int:
    """The fraction rounded down to a whole number."""
    return _top(fraction) // _bottom(fraction)


@word(says="{fraction}, rounded up")
def ceil(fraction: Ratio) -> int:
    """The fraction rounded up to a whole number."""
    return -floor(fraction_negative(fraction))


@word("round(fraction)", says="{fraction}, rounded to the nearest whole number (a half to the even one)")
def nearest(fraction: Ratio) -> int:
    """The nearest whole number. A half goes to the even number, so 2.5 becomes 2."""
    below, twice_rest = floor(fraction), 2 * (_top(fraction) % _bottom(fraction))
    return below + (twice_rest + (below & 1) > _bottom(fraction))
