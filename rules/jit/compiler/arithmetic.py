"""Python's operators on numbers and tuples, in LLVM's text."""

import ast
from functools import reduce

from ludograph.rules.jit.compiler.assembly import Assembly
from ludograph.rules.jit.compiler.values import (
    BOOL,
    FLOAT,
    INT,
    UNSIGNED,
    Number,
    Tuple,
    Type,
    Value,
    Wide,
    constant,
    joined,
    words_of,
)

_SUMS: dict[type, str] = {ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "div"}
_BITS: dict[type, str] = {ast.BitAnd: "and", ast.BitOr: "or", ast.BitXor: "xor"}
_TESTS: dict[type, str] = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
ZERO = constant(0)


def converted(code: Assembly, value: Value, wanted: Type) -> Value:
    if value.type == wanted or {value.type, wanted} == {INT, UNSIGNED}:
        return Value(wanted, value.words)
    if isinstance(wanted, Tuple):
        items = (converted(code, *each) for each in zip(value.items, wanted.items, strict=True))
        return Value(wanted, tuple(word for item in items for word in item.words))
    if wanted == BOOL:
        return compared(code, ast.NotEq, value, ZERO)
    if isinstance(wanted, Wide):
        word = whole(code, value)
        return Value(wanted, (word if wanted.cells == 1 else code.get(f"sext i64 {word} to {words_of(wanted)[0]}"),))
    if isinstance(value.type, Wide) and wanted == INT:  # its lowest cell
        return Value(INT, (value.word if value.type.cells == 1 else code.get(f"trunc {value.typed_words[0]} to i64"),))
    if not (isinstance(value.type, Number) and isinstance(wanted, Number)):
        raise TypeError(f"{value.type} cannot stand for {wanted}")
    if wanted == FLOAT:
        how = "sitofp" if value.type == INT else "uitofp"
    else:
        how = "zext" if value.type == BOOL else "fptosi"
    return Value(wanted, (code.get(f"{how} {value.typed_words[0]} to {words_of(wanted)[0]}"),))


def whole(code: Assembly, value: Value) -> str:
    """As an index or a length."""
    if value.type == FLOAT:
        raise TypeError("a whole number is needed")
    return converted(code, value, INT).word


def operated(code: Assembly, sign: type, first: Value, second: Value) -> Value:
    if sign in (ast.LShift, ast.RShift):
        kind = joined(first.type, INT)
        how = "shl" if sign is ast.LShift else "ashr" if kind == INT else "lshr"
        first, second = converted(code, first, kind), converted(code, second, kind)
        return Value(kind, (code.get(f"{how} {first.typed_words[0]}, {second.word}"),))
    kind = joined(joined(first.type, second.type), FLOAT if sign is ast.Div else BOOL if sign in _BITS else INT)
    first, second = converted(code, first, kind), converted(code, second, kind)
    if sign in (ast.FloorDiv, ast.Mod):
        return _divided(code, sign, first, second)
    how = _BITS.get(sign) or ("f" if kind == FLOAT else "") + _SUMS[sign]
    return Value(kind, (code.get(f"{how} {first.typed_words[0]}, {second.word}"),))


def _divided(code: Assembly, sign: type, first: Value, second: Value) -> Value:
    """The processor rounds towards 0, and Python down. To divide by 0 would end the process, so 1 stands for it."""
    divisor = picked(code, converted(code, second, BOOL), second, constant(1))
    how = ("u" if first.type == UNSIGNED else "s") + "{} i64 " + f"{whole(code, first)}, {divisor.word}"
    quotient, rest = (Value(first.type, (code.get(how.format(each)),)) for each in ("div", "rem"))
    if first.type == UNSIGNED:
        return quotient if sign is ast.FloorDiv else rest
    signs_differ = compared(code, ast.Lt, operated(code, ast.BitXor, rest, divisor), ZERO)
    is_high = operated(code, ast.BitAnd, converted(code, rest, BOOL), signs_differ)
    if sign is ast.FloorDiv:
        return operated(code, ast.Sub, quotient, is_high)
    return operated(code, ast.Add, rest, picked(code, is_high, divisor, ZERO))


def compared(code: Assembly, sign: type, first: Value, second: Value) -> Value:
    if sign is ast.In:
        tests = (compared(code, ast.Eq, first, item) for item in second.items)
        return reduce(lambda *two: operated(code, ast.BitOr, *two), tests)
    if isinstance(first.type, Tuple):  # the first items that differ decide
        *earlier, last = zip(first.items, second.items, strict=True)
        result = compared(code, sign, *last)
        for pair in reversed(earlier):
            result = picked(code, compared(code, ast.Eq, *pair), result, compared(code, sign, *pair))
        return result
    kind, test = joined(joined(first.type, second.type), INT), _TESTS[sign]
    if kind == FLOAT:
        how = "fcmp une" if test == "ne" else f"fcmp o{test}"
    elif test in ("eq", "ne"):
        how = f"icmp {test}"
    else:
        how = f"icmp u{test}" if first.type == second.type == UNSIGNED else f"icmp s{test}"
    first, second = converted(code, first, kind), converted(code, second, kind)
    return Value(BOOL, (code.get(f"{how} {first.typed_words[0]}, {second.word}"),))


def picked(code: Assembly, test: Value, then: Value, otherwise: Value) -> Value:
    """With no branch."""
    kind = joined(then.type, otherwise.type)
    pairs = zip(*(converted(code, each, kind).typed_words for each in (then, otherwise)), strict=True)
    return Value(kind, tuple(code.get(f"select i1 {test.word}, {one}, {other}") for one, other in pairs))


def extreme(code: Assembly, sign: type, *values: Value) -> Value:
    """The least by `ast.Lt`, or the most by `ast.Gt`."""
    return reduce(lambda best, next_: picked(code, compared(code, sign, next_, best), next_, best), values)


def negated(code: Assembly, value: Value) -> Value:
    if value.type == FLOAT:
        return Value(FLOAT, (code.get(f"fneg double {value.word}"),))
    return operated(code, ast.Sub, ZERO, value)
