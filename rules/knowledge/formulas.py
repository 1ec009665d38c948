"""Formulas about knowledge: expressions, with a few more functions. Each is worked out in all worlds at once."""

from __future__ import annotations

import ast
import warnings
from collections.abc import Sequence
from typing import Protocol

import numpy as np

from ludograph.boards.support.arrays import Ints, Mask
from ludograph.boards.support.errors import LudographError, shown, unknown
from ludograph.rules.knowledge.facts import Facts, joined, name_in, representatives

_ALL = slice(None)
_USAGE = {
    "knows": "knows(PLAYER, FORMULA)",
    "possible": "possible(PLAYER, FORMULA)",
    "common": "common([PLAYER, ...], FORMULA) or common(FORMULA)",
    "implies": "implies(FORMULA, FORMULA)",
    "knows_value": "knows_value(PLAYER, VALUE, ...)",
    "knows_envelope": "knows_envelope(PLAYER)",
    "has": "has(OWNER, CARD)",
}


class Model(Protocol):
    """What a formula asks of a Kripke model."""

    facts: Facts
    rows: Ints

    @property
    def players(self) -> Sequence[str]: ...

    def __len__(self) -> int: ...

    def classes_of(self, player: str, /) -> Ints: ...

    def components(self, players: Sequence[str], /) -> Ints: ...

    def has(self, owner: str, card: str, /) -> Mask: ...


def truth(model: Model, formula: str) -> Mask:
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


def _truth(model: Model, node: ast.expr, among: Ints | slice = _ALL) -> Mask:
    """In some of the worlds: those where an earlier condition has not settled the matter."""
    match node:
        case ast.UnaryOp(ast.Not(), operand):
            return ~_truth(model, operand, among)
        case ast.BoolOp(op, [first, *later]):
            found, worlds = _truth(model, first, among).copy(), np.arange(len(model))[among]
            for part in later:
                unsettled = found == isinstance(op, ast.And)
                found[unsettled] = _truth(model, part, worlds[unsettled])
            return found
        case ast.IfExp(test, then, otherwise):
            holds, worlds = _truth(model, test, among), np.arange(len(model))[among]
            found = np.empty_like(holds)
            found[holds], found[~holds] = _truth(model, then, worlds[holds]), _truth(model, otherwise, worlds[~holds])
            return found
        case ast.Compare(left, [ast.Eq() | ast.NotEq() as op], [right]) if _calls_any(node):
            differ = np.logical_xor(_truth(model, left, among), _truth(model, right, among))
            return ~differ if isinstance(op, ast.Eq) else differ
        case ast.Call(ast.Name(function), arguments, []) if function in _USAGE:
            return _call(model, function, arguments)[among]
        case ast.Call(ast.Name(function)):
            raise unknown("function", function, _USAGE)
    codes, values = model.facts.evaluate(_plain(node), model.rows[among])
    for value in (values[code] for code in np.flatnonzero(np.bincount(codes)).tolist()):
        if value not in (True, False):
            remedy = "compare it with something, or ask knows_value(PLAYER, VALUE)"
            raise LudographError(f"{shown(ast.unparse(node))} is {shown(value)}, not true or false; {remedy}.")
    return np.array([value == 1 for value in values], bool)[codes]


def _call(model: Model, function: str, arguments: list[ast.expr]) -> Mask:
    match function, arguments:
        case "knows", [player, formula]:
            return knows(model.classes_of(name_in(player)), _truth(model, formula))
        case "possible", [player, formula]:
            return ~knows(model.classes_of(name_in(player)), ~_truth(model, formula))
        case "common", [ast.List(group) | ast.Tuple(group), formula] if group:
            return knows(model.components([name_in(player) for player in group]), _truth(model, formula))
        case "common", [formula]:
            return knows(model.components(model.players), _truth(model, formula))
        case "implies", [condition, consequence]:
            return ~_truth(model, condition) | _truth(model, consequence)
        case "knows_value", [player, *values] if values:
            together = joined(len(model), (_values(model, value) for value in values))
            return knows_value(model.classes_of(name_in(player)), together)
        case "knows_envelope", [player]:
            return knows_value(model.classes_of(name_in(player)), _values(model, ast.Name("envelope")))
        case "has", [owner, card]:
            return model.has(name_in(owner), name_in(card))
    raise LudographError(f"{function} is not used like this; write {_USAGE[function]}.")


def _values(model: Model, node: ast.expr) -> Ints:
    if _calls_any(node):
        return _truth(model, node).astype(np.int64)
    return model.facts.evaluate(ast.unparse(node), model.rows).codes


def _plain(node: ast.expr) -> str:
    if _calls_any(node):
        raise LudographError(f"cannot work out {shown(ast.unparse(node))}; join formulas with and, or, not or implies.")
    return ast.unparse(node)


def _calls_any(node: ast.expr) -> bool:
    return any(isinstance(part, ast.Call) and ast.unparse(part.func) in _USAGE for part in ast.walk(node))
