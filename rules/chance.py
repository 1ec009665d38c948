"""Dice and spinners as exact chances, and conditions on what they show."""

import math
import re
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from itertools import product
from typing import NamedTuple

import numpy as np

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, under, unknown
from ludograph.rules.expressions import Expression, Scope, amount, whole


class Throw(NamedTuple):
    total: int
    double: bool = False  # two or more dice, all showing the same

    @property
    def name(self) -> str:
        return f"roll {self.total} (double)" if self.double else f"roll {self.total}"

    @property
    def facts(self) -> Scope:
        """What a condition on a throw alone may ask."""
        return {"roll": self.total, "double": self.double, "card": None}


Dice = dict[Throw, Fraction]

NO_THROW = Throw(0).facts
_MOST_WEIGHT = 2**52
_TERM = r"(?:([0-9]{0,9})d([0-9]{1,9})|([0-9]{1,9}))"


class ThrowReader(NamedTuple):
    """Reads conditions on a throw alone: a roll, a card's name, an expression, or a list of any of these."""

    parameters: Scope
    deck: str | None = None  # if that is what is thrown
    cards: Sequence[str] = ()

    def read(self, condition: object) -> Callable[[Scope], bool]:
        """The test of a throw's facts."""
        if isinstance(condition, list | tuple):
            tests = [self.read(part) for part in condition]
            return lambda facts: any(test(facts) for test in tests)
        if condition is None or isinstance(condition, bool):
            return lambda _: bool(condition)
        if isinstance(condition, int):
            return lambda facts: bool(facts["roll"] == condition)
        if not isinstance(condition, str):
            raise LudographError(f'{shown(condition)} is no condition; write 6, [1, 6], "double" or a card\'s name.')
        if condition in self.cards:
            return lambda facts: bool(facts["card"] == condition)
        if self.deck is not None and condition.replace(" ", "_").isidentifier() and condition not in self.parameters:
            raise unknown(f"card in the deck {self.deck}:", condition, self.cards)
        expression = Expression(condition)
        expression.check_names([*NO_THROW, *self.parameters])
        if expression.names & NO_THROW.keys():
            return lambda facts: bool(expression({**self.parameters, **facts}))
        value = expression(self.parameters)  # such as "5, 6", or a parameter
        return (lambda facts: bool(facts["card"] == value)) if isinstance(value, str) else self.read(value)


def whole_weights(chances: Sequence[Fraction]) -> list[int]:
    """Whole numbers in the same ratios: exactly, if they are small enough."""
    scale = min(math.lcm(*(chance.denominator for chance in chances)), _MOST_WEIGHT)
    return [max(1, round(chance * scale)) for chance in chances]


def is_notation(text: str) -> bool:
    """It must have a die in it: "6" and "1-6" are more likely meant as a d6 than as a constant."""
    plain = text.replace(" ", "").lower()
    return "d" in plain and bool(re.fullmatch(rf"[+-]?{_TERM}(?:[+-]{_TERM})*", plain))


def read_dice(written: object, parameters: Scope) -> Dice:
    """Dice notation, a list of equally likely faces, or a table from face to weight.

    >>> read_dice("2d6", {})[Throw(7)]
    Fraction(1, 6)
    """
    weights: Counter[Throw] = Counter()
    if isinstance(written, Mapping):
        for face, weight in written.items():
            with under(str(face)):
                if (number := amount(weight, parameters)) < 0:
                    raise LudographError(
                        f"the face {face} has the weight {float(number):g}; weights must be 0 or more."
                    )
                weights.update({Throw(whole(face, parameters)): number})
    elif isinstance(written, list | tuple):
        weights.update(Throw(whole(face, parameters)) for face in written)
    elif isinstance(written, str) and is_notation(written):
        weights = _from_notation(written)
    else:
        raise LudographError(
            f'cannot read {shown(written)} as dice; write "d6", "2d6+1", a list of faces such as [1, 2, 3, -2], '
            "or a table of weights such as {1 = 3, 2 = 1}. A track's roll may also be the name of a deck."
        )
    total = sum(weights.values())
    if not total:
        raise LudographError("the roll has no face with a weight above zero; give it at least one.")
    limits.within(len(weights), 2 * limits.TOTALS, "faces")
    limits.within(max(abs(throw.total) for throw in weights), limits.STEPS, "steps in one move")
    return {throw: Fraction(weight, total) for throw, weight in sorted(weights.items()) if weight}


def extremes(written: object) -> dict[tuple[Throw, int, int], Fraction]:
    """The chance of each throw with its highest and lowest die. It is empty unless several dice are written."""
    dice, bonus = dice_in(written) if isinstance(written, str) and is_notation(written) else ([], 0)
    limits.within(math.prod(sides for _, sides in dice), 10 * limits.TOTALS, "ways for dice that are told apart")
    found = Counter(
        (
            Throw(bonus + sum(sign * face for (sign, _), face in zip(dice, faces, strict=True)), len(set(faces)) == 1),
            max(faces),
            min(faces),
        )
        for faces in product(*(range(1, sides + 1) for _, sides in dice))
        if len(dice) > 1
    )
    return {each: Fraction(count, found.total()) for each, count in sorted(found.items())}


def dice_in(text: str) -> tuple[list[tuple[int, int]], int]:
    """The sign and the sides of each die, and what is added to them."""
    bonus = 0
    dice: list[tuple[int, int]] = []
    for sign, number, sides, constant in re.findall(rf"([+-]?){_TERM}", text.replace(" ", "").lower()):
        if constant:
            bonus += int(sign + constant)
            continue
        if not int(sides) or not int(number or 1):
            raise LudographError(f"{shown(text)} has no dice or no sides; write something like d6 or 2d6.")
        limits.within(len(dice) + int(number or 1), limits.DICE, "dice")
        dice += [(int(sign + "1"), int(sides))] * int(number or 1)
    limits.within(sum(sides - 1 for _, sides in dice) + 1, limits.TOTALS, "different totals")
    return dice, bonus


def _from_notation(text: str) -> Counter[Throw]:
    dice, bonus = dice_in(text)
    ways = np.ones(1, dtype=object)  # Python's integers, which do not overflow
    for _, sides in dice:
        running = np.concatenate([np.zeros(sides, dtype=object), ways, np.zeros(sides - 1, dtype=object)]).cumsum()
        ways = running[sides:] - running[:-sides]
    lowest = bonus + sum(1 if sign > 0 else -sides for sign, sides in dice)
    weights = Counter({Throw(lowest + above): count for above, count in enumerate(ways)})
    if len(dice) > 1:
        for face in range(1, min(sides for _, sides in dice) + 1):
            total = bonus + face * sum(sign for sign, _ in dice)
            weights.update({Throw(total): -1, Throw(total, double=True): 1})
    return weights
