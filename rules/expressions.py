"""Conditions and amounts: a subset of Python that is checked against an allow-list and never executed."""

import ast
import math
import operator
import warnings
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Any

from ludograph.boards.board import is_number
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, unknown

Scope = Mapping[str, Any]


def exact(number: int | float | Fraction) -> Fraction:
    """The number as its writer meant it: 0.1 is one tenth."""
    return Fraction(str(number)) if isinstance(number, float) else Fraction(number)


def tidy(value: Any) -> Any:
    """Whole fractions as integers, so that they can name squares."""
    return int(value) if isinstance(value, Fraction) and value.denominator == 1 else value


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if abs(exponent) * (max(abs(base.numerator), base.denominator).bit_length() - 1) > limits.NUMBER_BITS:
        raise OverflowError
    return exact(base**exponent)


_CONSTANTS = {"true": True, "false": False, "none": None}
_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "abs": abs,
    "ceil": math.ceil,
    "floor": math.floor,
    "len": len,
    "max": max,
    "min": min,
    "round": lambda number: round(number),
    "sum": lambda numbers: sum(numbers),
}
_ARITHMETIC: dict[type, Callable[[Fraction, Fraction], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod,
    ast.Pow: _power,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.In: lambda item, items: item in items,
    ast.NotIn: lambda item, items: item not in items,
}
_SYNTAX = (
    *(ast.BinOp, *_ARITHMETIC, ast.Compare, *_COMPARISONS),
    *(ast.BoolOp, ast.And, ast.Or, ast.UnaryOp, ast.Not, ast.USub, ast.IfExp),
    *(ast.Tuple, ast.List, ast.Subscript, ast.Load),
)


class Expression:
    """A checked expression over named values, with exact arithmetic.

    A value that is missing, or a sum with something that is no number, is `none`, and `none` is neither
    less nor more than anything. So a pattern passes over the squares that lack an attribute.

    >>> Expression("(1 - p) / 5")({"p": 0.5})
    Fraction(1, 10)
    """

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        self.names: set[str] = set()
        limits.within(len(text), limits.EXPRESSION_LENGTH, "characters in one expression")
        try:
            with warnings.catch_warnings(action="ignore"):
                self._tree = ast.parse(self.text, mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            remedy = "write it like 2 * size + 1, or color == 'red'"
            raise LudographError(f"cannot read the expression {shown(self.text)}; {remedy}.") from None
        self._check(self._tree, depth=0)

    def check_names(self, known: Iterable[str]) -> None:
        choices = list(known)
        if missing := self.names.difference(choices):
            raise unknown(f"name in {shown(self.text)}:", min(missing), choices)

    def __call__(self, scope: Scope) -> Any:
        try:
            return _exactly(_evaluate(self._tree, scope))
        except ZeroDivisionError:
            raise LudographError(f"{shown(self.text)} divides by zero; change the divisor.") from None
        except OverflowError:
            raise LudographError(f"{shown(self.text)} makes a number that is too large; use smaller ones.") from None

    def _check(self, node: ast.AST, depth: int) -> None:
        limits.within(depth, limits.EXPRESSION_DEPTH, "levels in one expression")
        parts: Iterable[ast.AST] = ()
        match node:
            case ast.Constant(value) if is_number(value) or isinstance(value, str | bool | None):
                pass
            case ast.Name(name):
                self.names |= {name} - _CONSTANTS.keys()
            case ast.Attribute(ast.Name(owner), attribute):
                self.names.add(f"{owner}.{attribute}")
            case ast.Call(ast.Name(function), parts, []):
                if function not in _FUNCTIONS:
                    raise unknown("function", function, _FUNCTIONS)
            case ast.BoolOp(_, values) if any(isinstance(value, ast.Constant) for value in values):
                remedy = "write a list, such as [5, 6] or roll in (5, 6)"
                raise LudographError(f"{shown(self.text)} joins a bare value with and/or; {remedy}.")
            case _ if isinstance(node, _SYNTAX):
                parts = ast.iter_child_nodes(node)
            case _:
                raise LudographError(
                    f"{shown(self.text)} uses syntax that expressions lack; keep to numbers, text, names, lists, "
                    "arithmetic, comparisons, and, or, not and if-else."
                )
        for part in parts:
            self._check(part, depth + 1)


def evaluate(text: str, scope: Scope) -> Any:
    expression = Expression(text)
    expression.check_names(scope)
    return expression(scope)


def amount(value: object, scope: Scope) -> Fraction:
    """A number, or an expression that gives one."""
    number: Any = evaluate(value, scope) if isinstance(value, str) else value
    if not is_number(number):
        raise LudographError(f'{shown(value)} is not a number; write one such as 3, 0.25 or "1/6".')
    if exact(number).numerator.bit_length() > limits.NUMBER_BITS:
        raise LudographError(f"{shown(value)} is too large; use a smaller number.")
    return exact(number)


def whole(value: object, scope: Scope) -> int:
    number = amount(value, scope)
    if number.denominator != 1:
        raise LudographError(f"{shown(value)} is not a whole number; round it.")
    return int(number)


def _evaluate(node: ast.AST, scope: Scope) -> Any:
    def value(part: ast.AST) -> Any:
        return _exactly(_evaluate(part, scope))

    try:
        match node:
            case ast.Constant(constant):
                return constant
            case ast.Name(name):
                return _CONSTANTS[name] if name in _CONSTANTS else scope.get(name)
            case ast.Attribute(ast.Name(owner), attribute):
                return scope.get(f"{owner}.{attribute}")
            case ast.Tuple(items) | ast.List(items):
                return tuple(map(value, items))
            case ast.Subscript(items, index):
                return value(items)[value(index)]
            case ast.Call(ast.Name(function), arguments):
                return _FUNCTIONS[function](*map(value, arguments))
            case ast.IfExp(test, then, otherwise):
                return value(then) if value(test) else value(otherwise)
            case ast.UnaryOp(op, operand):
                return not value(operand) if isinstance(op, ast.Not) else -value(operand)
            case ast.BoolOp(op, parts):
                for part in parts:
                    if bool(last := value(part)) == isinstance(op, ast.Or):
                        break
                return last
            case ast.Compare(first, ops, rest):
                values = [value(part) for part in (first, *rest)]
                return all(_COMPARISONS[type(op)](*values[at : at + 2]) for at, op in enumerate(ops))
            case ast.BinOp(left, op, right):
                result = _ARITHMETIC[type(op)](Fraction(value(left), 1), Fraction(value(right), 1))
                if max(abs(result.numerator), result.denominator).bit_length() > limits.NUMBER_BITS:
                    raise OverflowError
                return result
    except (TypeError, ValueError, LookupError):
        return None


def _exactly(value: Any) -> Any:
    if isinstance(value, float):
        return tidy(exact(value)) if math.isfinite(value) else None
    return tidy(value)
