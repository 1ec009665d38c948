"""Arithmetic and comparisons in words."""

from collections.abc import Sequence
from contextlib import suppress
from fractions import Fraction

from ludograph.boards.support.errors import LudographError
from ludograph.design.views.prose.grammar import (
    YOU,
    Count,
    Fact,
    Noun,
    Shape,
    agreeing,
    either,
    fact,
    figure,
    negation,
    number_noun,
    series,
)
from ludograph.rules.expressions import amount, tidy

_OPERATIONS = {
    "+": "{} plus {}",
    "-": "{} minus {}",
    "*": "{} times {}",
    "/": "{} divided by {}",
    "//": "{} divided by {} and rounded down",
    "%": "the remainder when {} is divided by {}",
    "**": "{} to the power of {}",
}
_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_MIRRORED = {"==": "==", "!=": "!=", "<": ">", ">": "<", "<=": ">=", ">=": "<="}
_IS = {"==": "is", "!=": "is not", "<": "is less than", "<=": "is at most", ">": "is more than", ">=": "is at least"}
_SO_MANY = {
    "==": "exactly",
    "!=": "not exactly",
    "<": "fewer than",
    "<=": "at most",
    ">": "more than",
    ">=": "at least",
}
_AS_MANY = {
    "==": "exactly as many {} as",
    "!=": "more or fewer {} than",
    "<": "fewer {} than",
    "<=": "at most as many {} as",
    ">": "more {} than",
    ">=": "at least as many {} as",
}
_BLANKS = ("nobody", "nowhere", "nothing")


def calculated(sign: str, left: Noun, right: Noun, *, is_chain: bool = False) -> Noun:
    """In a chain of plus and minus, which is read from the left, that side needs no brackets."""
    if left.number is not None and right.number is not None:
        with suppress(LudographError):
            return number_noun(tidy(amount(f"({left.number}) {sign} ({right.number})", {})))
    for factor, other in ((right, left), (left, right)) if sign == "*" else ():
        if factor.one_if and other.number is not None:
            return either(other, factor.one_if, number_noun(0))
    is_bare = is_chain and left.shape == Shape.SUM
    return Noun(_OPERATIONS[sign].format(left.text if is_bare else left.inner, right.inner), Shape.SUM)


def negative(number: Noun) -> Noun:
    if number.number is not None:
        return number_noun(-number.number)
    return Noun(f"minus {number.inner}", Shape.SUM, negative_of=number)


def picked(items: Sequence[Noun], index: Noun, first: int) -> Noun:
    """An item of a list, whose first has that number. Past either end it is the item at that end."""
    numbers = [figure(first + at) for at in range(len(items))]
    numbers[0], numbers[-1] = f"{numbers[0]} or less", f"{numbers[-1]} or more"
    cases = ", ".join(f"{item.inner} for {number}" for item, number in zip(items, numbers, strict=True))
    return Noun(f"the value by {index.inner}: {cases}", Shape.CLAUSE)


def compared(sign: str, left: Noun, right: Noun) -> Fact:
    if left.text in _BLANKS or (left.number is not None and right.number is None) or (left == YOU and right.of):
        sign, left, right = _MIRRORED[sign], right, left
    if sign == "!=" and not left.count:
        denial = negation(compared("==", left, right))
        assert isinstance(denial, Fact)
        return denial
    if left.count and right.number is not None and (found := _so_many(sign, left, right)):
        return found
    if left.count and right.count and left.count.many == right.count.many:
        holder, other = left.count.holder, right.count.holder
        if holder and other:
            says, denies = (_AS_MANY[each].format(left.count.many) for each in (sign, _OPPOSITE[sign]))
            return Fact(holder, f"has {says} {other.inner}", f"has {denies} {other.inner}")
    if left.of and sign == "==":
        owner, name = left.of
        if right.text in _BLANKS and not name.endswith(" end"):
            return Fact(owner, f"has no {name}", f"has {'an' if name[0] in 'aeiou' else 'a'} {name}")
        if name == "owner":
            return fact(owner, f"belongs to {right.inner}")
    return Fact(left, f"{_IS[sign]} {right.side}", f"{_IS[_OPPOSITE[sign]]} {right.side}")


def one_of(thing: Noun, values: Sequence[Noun]) -> Fact:
    texts = [each.inner for each in values]
    denial = f"neither {texts[0]} nor {texts[1]}" if len(texts) == 2 else f"none of {series(texts)}"
    return Fact(thing, f"is {series(texts, 'or')}", f"is {denial}", is_open=True)


def _so_many(sign: str, left: Noun, right: Noun) -> Fact | None:
    """'you have at least 3 coins', or 'there is no pawn on the site'."""
    count, number = left.count, right.number
    assert count and number is not None
    if (sign, number) == (">", 0):
        sign, number = ">=", 1
    is_some = (sign, number) in ((">=", 1), ("!=", 0)) and not count.can_be_negative
    is_none = (sign, number) == ("==", 0) and not count.can_be_negative
    cases: list[tuple[str, int | Fraction]] = [(sign, number), (_OPPOSITE[sign], number)]
    if is_some or is_none:
        cases = [(">=", 1), ("==", 0)] if is_some else [("==", 0), (">=", 1)]
    if not count.of(number) or (1 in (each for _, each in cases) and not count.one):
        return None
    says, denies = (_having(count, *each) for each in cases)
    is_open = left.shape == Shape.CLAUSE
    short = f"{figure(number)}+ {count.many}" if count.holder == YOU and sign == ">=" else ""
    return Fact(count.holder, says, denies, is_open, short)


def _having(count: Count, sign: str, number: int | Fraction) -> str:
    is_zero = (sign, number) == ("==", 0)
    if count.holder and sign == "!=":
        return f"does not have exactly {count.of(number)}"
    things = f"no {count.many}" if is_zero else f"{_SO_MANY[sign]} {count.of(number)}"
    return f"has {things}" if count.holder else f"there {agreeing('is', number != 1)} {things}"
