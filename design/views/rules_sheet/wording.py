"""The small phrases that all parts of the rule book share. None cuts a list short."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from ludograph.design.views.prose.blocks import Step
from ludograph.design.views.prose.grammar import lowered, quoted, seats_named, series, sided, some_dice
from ludograph.rules.chance import dice_in, read_dice, whole_weights
from ludograph.rules.expressions import Scope


def one_of(names: Iterable[object]) -> str:
    return series(names, "or")


def joined(*sentences: object) -> str:
    """Those that there are."""
    return " ".join(str(each) for each in sentences if each)


def own_words(text: object) -> str:
    """The designer's, as a sentence in quotes."""
    said = " ".join(str(text or "").split())
    return quoted(f"{said}." if said[-1].isalnum() else said) if said else ""


def by_seat(values: Sequence[str]) -> str:
    """'4', or '4 (seat 1) or 5 (seats 2 and 3)'."""
    if len(groups := grouped(enumerate(values, 1))) == 1:
        return values[0]
    if any(re.search(r" and | or |\(", value) for value in groups):
        return "; ".join(f"{value} for {seats_named(seats)}" for value, seats in groups.items())
    return one_of(f"{value} ({seats_named(seats)})" for value, seats in groups.items())


def grouped(pairs: Iterable[tuple[Any, Any]]) -> dict[Any, list[Any]]:
    """The things that have each value, from pairs of a thing and its value."""
    groups: dict[Any, list[Any]] = {}
    for thing, value in pairs:
        groups.setdefault(value, []).append(thing)
    return groups


def runs(names: Iterable[object]) -> Iterator[str]:
    """Three or more names that count up or down become one.

    >>> list(runs([8, "P1", "P2", "P3", 18, 19, 5, 4, 3]))
    ['8', 'P1 to P3', '18', '19', '5 to 3']
    """
    left = [str(name) for name in names]
    at = 0
    while at < len(left):
        step, end = _step(*left[at : at + 2]), at + 1
        while step and end < len(left) and _step(left[end - 1], left[end]) == step:
            end += 1
        end = end if end - at >= 3 else at + 1
        yield f"{left[at]} to {left[end - 1]}" if end - at > 1 else left[at]
        at = end


def _step(name: str, following: str = "") -> int:
    """1 or -1, if the two differ by that in the number that they end with."""
    stem, other = (each.rstrip("0123456789") for each in (name, following))
    if stem != other or stem in (name, following) or max(len(name), len(following)) > 100:
        return 0
    step = int(following[len(stem) :]) - int(name[len(stem) :])
    return step if abs(step) == 1 else 0


def dice_named(written: object, parameters: Scope) -> str:
    """What to throw, to follow "throw".

    >>> dice_named("2d6+1", {}), dice_named([1, 1, 2], {})
    ('2 six-sided dice (their total, plus 1)', 'a die with the faces 1, 1 and 2')
    """
    if isinstance(written, str):
        return _from_notation(written)
    chances = read_dice(written, parameters)
    weights = whole_weights([*chances.values()])
    faces = [(throw.total, weight) for throw, weight in zip(chances, weights, strict=True)]
    if sum(weights) <= _MOST_FACES:
        return f"a die with the faces {series(total for total, weight in faces for _ in range(weight))}"
    return f"a die that shows {one_of(f'{total} ({weight:,} in {sum(weights):,})' for total, weight in faces)}"


_MOST_FACES = 12  # that are listed one by one


def _from_notation(written: str) -> str:
    dice, bonus = dice_in(written)

    def some(sign: int) -> str:
        kinds = Counter(sides for own, sides in dice if own == sign).items()
        return series(some_dice(count, sided(sides)) for sides, count in kinds)

    added, taken = some(1), some(-1)
    notes = ["their total"] if sum(sign > 0 for sign, _ in dice) > 1 else []
    notes += [f"less a throw of {taken}"] if taken else []
    notes += [f"{'plus' if bonus > 0 else 'less'} {abs(bonus)}"] if bonus else []
    if not added:
        return f"{taken} (take the total from {bonus})"
    return f"{added} ({', '.join(notes)})" if notes else added


def value_named(value: object) -> str:
    """An attribute's value."""
    if isinstance(value, Mapping):
        return ", ".join(f"{key} {value_named(each)}" for key, each in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(map(value_named, value))
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def rule(lead: str, text: str, steps: Iterable[Step] = ()) -> Step:
    """A lone plain step goes on the same line."""
    steps = tuple(steps)
    if len(steps) == 1 and not steps[0].lead:
        own = steps[0].text
        is_plain_word = own[1:2].islower() or own[1:2] == " "
        own = lowered(own) if text.endswith(":") and is_plain_word else own
        return Step(joined(text, own), tuple(steps[0].steps), lead)
    return Step(text, steps, lead)
