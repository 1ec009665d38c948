"""The functions of Python, numpy and `primitives.py` that a kernel may call, in LLVM's text."""

import ast
import math
from collections.abc import Callable

import numpy as np

from ludograph.rules.jit import primitives
from ludograph.rules.jit.compiler.arithmetic import ZERO, converted, extreme, negated, operated, whole
from ludograph.rules.jit.compiler.assembly import Assembly
from ludograph.rules.jit.compiler.memory import indexed, lengths
from ludograph.rules.jit.compiler.values import (
    BOOL,
    FLOAT,
    INT,
    UNSIGNED,
    Cells,
    Number,
    Range,
    Value,
    Wide,
    constant,
    grouped,
    joined,
    words_of,
)

BuiltIn = Callable[..., Value]  # it takes the assembly, and a value for each argument


def _conversion(kind: Number) -> BuiltIn:
    return lambda code, value: converted(code, value, kind)


def _intrinsic(code: Assembly, name: str, *arguments: Value) -> Value:
    """One of LLVM's own functions. It gives what its first argument is."""
    kinds = [words_of(each.type)[0] for each in arguments]
    function = f"{kinds[0]} @llvm.{name}.{kinds[0].replace('double', 'f64')}"
    code.declarations.add(f"declare {function}({', '.join(kinds)})")
    words = ", ".join(each.typed_words[0] for each in arguments)
    return Value(arguments[0].type, (code.get(f"call {function}({words})"),))


def _of_floats(name: str) -> BuiltIn:
    return lambda code, value: _intrinsic(code, name, converted(code, value, FLOAT))


def _counted(code: Assembly, name: str, bits: Value, *options: Value) -> Value:
    return converted(code, _intrinsic(code, name, converted(code, bits, joined(bits.type, INT)), *options), INT)


def _bit_length(code: Assembly, bits: Value) -> Value:
    width = constant(int(words_of(bits.type)[0].removeprefix("i")))
    return operated(code, ast.Sub, width, _counted(code, "ctlz", bits, constant(False)))


def _read_bits(code: Assembly, s: Value, address: Value, like: Value) -> Value:
    return Value(
        like.type, (code.get(f"load {words_of(like.type)[0]}, ptr {indexed(code, s, address).word}, align 8"),)
    )


def _write_bits(code: Assembly, s: Value, address: Value, bits: Value) -> Value:
    code.do(f"store {bits.typed_words[0]}, ptr {indexed(code, s, address).word}, align 8")
    return constant(None)


def _range(code: Assembly, *ends: Value) -> Value:
    start, stop, step = (ZERO, *ends, constant(1)) if len(ends) == 1 else (*ends, constant(1))[:3]
    kind = joined(joined(start.type, stop.type), INT)
    return grouped([Value(kind, (whole(code, each),)) for each in (start, stop, step)], kind=Range)


def _call(code: Assembly, address: Value, s: Value, numbers: Value) -> Value:
    arguments = [*s.typed_words, *(f"i64 {whole(code, each)}" for each in numbers.items)]
    function = code.get(f"inttoptr i64 {address.word} to ptr")
    return Value(INT, (code.get(f"call i64 {function}({', '.join(arguments)})"),))


def _prefetch(code: Assembly, array: Value) -> Value:
    code.do(f"call void @llvm.prefetch.p0(ptr {array.words[0]}, i32 0, i32 3, i32 1)")  # data, to read and to keep
    return grouped([])


BUILT_INS: dict[object, BuiltIn] = {
    **{bool: _conversion(BOOL), int: _conversion(INT), float: _conversion(FLOAT)},
    **{np.int64: _conversion(INT), np.uint64: _conversion(UNSIGNED)},
    abs: lambda code, value: extreme(code, ast.Gt, value, negated(code, value)),
    len: lambda _, array: lengths(array)[0],
    max: lambda code, *values: extreme(code, ast.Gt, *values),
    min: lambda code, *values: extreme(code, ast.Lt, *values),
    range: _range,
    math.log: _of_floats("log"),
    math.sqrt: _of_floats("sqrt"),
    primitives.call: _call,
    primitives.count_bits: lambda code, bits: _counted(code, "ctpop", bits),
    primitives.lowest_bit: lambda code, bits: _counted(code, "cttz", bits, constant(True)),
    primitives.bit_length: _bit_length,
    primitives.no_bits: lambda _, cells: Value(Wide(int(cells.word)), ("0",)),
    primitives.read_bits: _read_bits,
    primitives.write_bits: _write_bits,
    primitives.pointer: lambda _, array: Value(Cells(), array.words[:1]),
    primitives.prefetch: _prefetch,
}
