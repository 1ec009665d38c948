"""Formulas about knowledge: expressions, with a few more functions. Each is worked out in all worlds at once."""

from __future__ import annotations

import ast
import warnings
from functools import reduce
from typing import TYPE_CHECKING

import numpy as np

from ludograph.boards.arrays import Ints, Mask
from ludograph.boards.errors import LudographError, shown, unknown
from ludograph.rules.knowledge.facts import joined, representatives

if TYPE_CHECKING:
    from ludograph.rules.knowledge.kripke import Kripke

_USAGE = {
    "knows": "knows(PLAYER, FORMULA)",
    "possible": "possible(PLAYER, FORMULA)",
    "common": "common([PLAYER, ...], FORMULA) or common(FORMULA)",
    "implies": "implies(FORMULA, FORMULA)",
    "knows_value": "knows_value(PLAYER, VALUE, ...)",
    "knows_envelope": "knows_envelope(PLAYER)",
    "has": "has(OWNER, CARD)",
}


def truth(model: Kripke, formula: str) -> Mask:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(formula.strip(), mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        remedy = "write it like knows(Ann, not has(Bob, rope)), with quotes round a name that has spaces"
        raise LudographError(f"cannot read the formula {shown(formula)}; {remedy}.") from None
    try:
        return _truth(model, tree)
    except RecursionError:
        raise LudographError(f"the formula {shown(formula)} is nested too deeply; split it up.") from None


def knows(classes: Ints, true: Mask) -> Mask:
    """Where something is true throughout the world's class."""
    sure = np.ones(int(classes.max()) + 1, bool)
    sure[classes[np.flatnonzero(~true)]] = False
    return sure[classes]


def knows_value(classes: Ints, values: Ints) -> Mask:
    return knows(classes, values[representatives(classes)][classes] == values)


def _truth(model: Kripke, node: ast.expr) -> Mask:
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return ~_truth(model, operand)
        case ast.BoolOp(op, parts):
            join = np.logical_and if isinstance(op, ast.And) else np.logical_or
            return reduce(join, [_truth(model, part) for part in parts])
        case ast.IfExp(test, then, otherwise):
            return np.where(_truth(model, test), _truth(model, then), _truth(model, otherwise))
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [right]) if _calls_any(node):
            differ = np.logical_xor(_truth(model, left), _truth(model, right))
            return ~differ if isinstance(op, ast.Eq) else differ
        case ast.Call(ast.Name(function), arguments, []) if function in _USAGE:
            return _call(model, function, arguments)
        case ast.Call(ast.Name(function)):
            raise unknown("function", function, _USAGE)
    codes, values = model.facts.evaluate(_plain(node))
    for value in values:
        if value not in (True, False):
            remedy = "compare it with something, or ask knows_value(PLAYER, VALUE)"
            raise LudographError(f"{shown(ast.unparse(node))} is {shown(value)}, not true or false; {remedy}.")
    return np.array(values, bool)[codes[model.rows]]


def _call(model: Kripke, function: str, arguments: list[ast.expr]) -> Mask:
    match function, arguments:
        case "knows", [player, formula]:
            return knows(model.classes_of(_name(player)), _truth(model, formula))
        case "possible", [player, formula]:
            return ~knows(model.classes_of(_name(player)), ~_truth(model, formula))
        case "common", [ast.List(group) | ast.Tuple(group), formula] if group:
            return knows(model.components([_name(player) for player in group]), _truth(model, formula))
        case "common", [formula]:
            return knows(model.components(model.players), _truth(model, formula))
        case "implies", [condition, consequence]:
            return ~_truth(model, condition) | _truth(model, consequence)
        case "knows_value", [player, *values] if values:
            together = joined(len(model), (_values(model, value) for value in values))
            return knows_value(model.classes_of(_name(player)), together)
        case "knows_envelope", [player]:
            return knows_value(model.classes_of(_name(player)), _values(model, ast.Name("envelope")))
        case "has", [owner, card]:
            return model.has(_name(owner), _name(card))
    raise LudographError(f"{function} is not used like this; write {_USAGE[function]}.")


def _values(model: Kripke, node: ast.expr) -> Ints:
    if _calls_any(node):
        return _truth(model, node).astype(np.int64)
    return model.facts.evaluate(ast.unparse(node)).codes[model.rows]


def _plain(node: ast.expr) -> str:
    if _calls_any(node):
        raise LudographError(f"cannot work out {shown(ast.unparse(node))}; join formulas with and, or, not or implies.")
    return ast.unparse(node)


def _calls_any(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Call) and ast.unparse(part.func) in _USAGE for part in ast.walk(node))


def _name(node: ast.expr) -> str:
    match node:
        case ast.Name(name) | ast.Constant(str(name) | int(name)):
            return str(name)
    raise LudographError(f"{shown(ast.unparse(node))} is no name; put a name with spaces or signs in quotes.")
