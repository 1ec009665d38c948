"""The compiler gives what Python itself gives, for each piece of syntax that a kernel may use."""

import math
from itertools import product
from typing import NamedTuple

import numpy as np
import pytest
from numpy import uint64

from ludograph.rules.jit.compiling import compiled
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.primitives import bit_length, count_bits, lowest_bit, no_bits, pointer, read_bits, write_bits

NUMBERS = (-(2**40), -7, -2, -1, 0, 1, 3, 8, 2**31 + 5)


@kernel
def arithmetic(a, b):
    return a + b, a - b, a * (b % 1000), -a, ~a, a & b, a | b, a ^ b, abs(a), a >> 3, a << 3, min(a, b, 2), max(a, b)


@kernel
def division(a, b):
    return (a // b, a % b, a / b, int(a / b)) if b else (0, 0, 0.0, 0)


@kernel
def conditions(a, b):
    both, either = a and b, a or b or 5
    return both, either, not a, -2 < a <= b != 3, a in (1, b), (a > 0) + (b > 0), (a > 0) & (b > 0), bool(a)


@kernel
def tuples(a, b):
    one, other = (a, (b, 1.5)), (b, (a, 1))
    (a, (b, c)), _ = other, one
    return one < other, one >= other, one == other, (a, b) != (b, a), (a, 2) <= (b, 2), one[1][0], c


@kernel
def loops(a, b):
    total = 0
    for at in range(a % 9, b % 5, -2):
        total += at
    for size, counts in ((a % 7, True), (2, b > 0), (b % 3, False)):
        if not counts:
            continue
        while True:
            size -= 1
            if size < 0:
                break
            total += 0.5  # it began as a whole number
    return total


@kernel
def floats(a, b):
    return math.sqrt(abs(a)), math.log(abs(b) + 1), max(-math.inf, a / 4), 2.0**62 * b, float(a) != b, -(a / 2)


@pytest.mark.parametrize(
    "function", [arithmetic, division, conditions, tuples, loops, floats], ids=lambda f: f.__name__
)
def test_numbers(function):
    for pair in product(NUMBERS, repeat=2):
        assert compiled(function)(*pair) == function.__wrapped__(*pair), pair


@inlined
def noting(log, value):
    log[0] = 10 * log[0] + value
    return value


@kernel
def in_order(log):
    log[1] = noting(log, 1) and noting(log, 0) and noting(log, 9)
    log[1] += noting(log, 2) if noting(log, 3) < noting(log, 4) < noting(log, 1) < noting(log, 9) else noting(log, 5)


def test_only_what_python_works_out_is_worked_out_and_in_its_order():
    compiled(in_order)(log := np.zeros(2, dtype=np.int64))
    assert log.tolist() == [103415, 5]


@kernel
def unsigned(a):
    return uint64(a) >> 60, uint64(a) > uint64(1), uint64(a) % uint64(10), a >> 60, a // 0 * 0


def test_unsigned_numbers_and_that_nothing_traps():
    assert compiled(unsigned)(-1) == (15, True, 5, -1, 0)


class Inner(NamedTuple):
    flag: bool
    share: float
    table: np.ndarray


class Outer(NamedTuple):
    count: int
    inner: Inner
    seen: np.ndarray


@kernel
def arrays(given, start, stop):
    table = given.inner.table
    first, second = table[-1, 1]
    given.seen[0], given.seen[1] = len(table[start:stop]), table.shape[1] + len(table[1, start:])
    for row in table[start:stop]:
        row[0, -1] += given.count
        given.seen[2] += row[0][1] * given.inner.share * given.inner.flag
    return first + 0, second + 0


@pytest.mark.parametrize("kind", [np.int8, np.uint8, np.int32, np.uint32, np.int64, np.float32, np.float64])
def test_arrays(kind):
    lowest = -20 if np.dtype(kind).kind != "u" else 200
    for ends in product((-9, -1, 0, 2, 9), repeat=2):
        ours, theirs = (
            Outer(3, Inner(True, 0.5, (np.arange(24).reshape(4, 3, 2) + lowest).astype(kind)), np.zeros(3))
            for _ in range(2)
        )
        assert compiled(arrays)(ours, *ends) == arrays.__wrapped__(theirs, *ends)
        assert (ours.inner.table == theirs.inner.table).all() and (ours.seen == theirs.seen).all()


@kernel
def wide(cells, shift):
    s = pointer(cells)
    bits = read_bits(s, 0, no_bits(4))
    write_bits(s, 4, ~(bits >> shift) & (bits - 1) | bits << shift)
    return count_bits(bits), lowest_bit(bits), bit_length(bits)


@pytest.mark.parametrize("shift", [0, 1, 63, 64, 200])
def test_wide_numbers(shift):
    bits = (3**110 << 70) % 2**256
    cells = np.frombuffer(bits.to_bytes(64, "little"), dtype=np.int64).copy()
    assert compiled(wide)(cells, shift) == (bits.bit_count(), 70, bits.bit_length())
    assert int.from_bytes(cells[4:].tobytes(), "little") == (~(bits >> shift) & (bits - 1) | bits << shift) % 2**256


@kernel
def too_much(a):
    return [a]


def test_what_it_cannot_compile_is_refused_with_its_line():
    with pytest.raises(TypeError, match="kernels lack this expression") as caught:
        compiled(too_much)(1)
    assert caught.value.__notes__ == ["in too_much: return [a]"]
