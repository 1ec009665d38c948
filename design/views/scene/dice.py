"""What each die shows."""

from collections import defaultdict
from functools import lru_cache
from itertools import product
from math import prod
from random import Random

from ludograph.rules.chance import dice_in, is_notation
from ludograph.rules.engine.records import Chance, Face

_MOST_WAYS = 50_000  # for dice to fall; of more, only the total is shown


def faces_of(dice: Chance, face: Face, turn: int) -> list[int | str]:
    """Where the rules need only a total, so does the engine. The dice are then one of the ways to make it, each as
    likely as at a table. The turn picks it, so that a throw looks the same each time that it is shown.
    """
    if face.card:
        return [face.card]
    if not (isinstance(dice.written, str) and is_notation(dice.written)):
        return [face.roll]
    ways = _ways(dice.written).get((face.roll, face.double), [])
    # Unless the rules tell the dice apart, the highest and the lowest are both the total.
    fitting = [way for way in ways if (max(way), min(way)) == (face.high, face.low)] or ways
    return [*Random(turn).choice(fitting)] if fitting else [face.roll]


@lru_cache(100)
def _ways(notation: str) -> dict[tuple[int, bool], list[tuple[int, ...]]]:
    """By the total, and whether it is a double."""
    dice, bonus = dice_in(notation)
    found = defaultdict(list)
    if prod(sides for _, sides in dice) <= _MOST_WAYS:
        for way in product(*(range(1, sides + 1) for _, sides in dice)):
            total = bonus + sum(sign * each for (sign, _), each in zip(dice, way, strict=True))
            found[total, len(way) > 1 and len({*way}) == 1].append(way)
    return dict(found)
