"""Random numbers, and the steps that chance decides.

Chance picks an item by weight: a face of dice, a card of a deck or zone, or a route. The outcomes of a step are its
items that weigh anything, numbered from 0.
"""

from typing import cast

from numpy import int64, uint64

from ludograph.rules.engine.agenda import DEAL, FORK, THROW
from ludograph.rules.engine.moves import run
from ludograph.rules.engine.records import Chance, Face
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel
from ludograph.rules.jit.splitmix import GOLDEN, mixed

# Dice and choices have a stream each, so that one agent's musings do not change another's throws.
DICE, CHOICES = State.at("dice_luck"), State.at("choice_luck")
_62_BITS = 2**62 - 1


@inlined
def scrambled(number: int) -> int:
    return cast(int, int64(mixed(number)))


@inlined
def stepped(luck: int) -> int:
    """The next state of a stream."""
    return cast(int, int64(uint64(luck) + uint64(GOLDEN)))


@inlined
def scaled(luck: int, limit: int) -> int:
    """The random number that this state gives, under a limit of at most 2**31."""
    return (((scrambled(luck) & _62_BITS) >> 30) * limit) >> 32


@inlined
def bits(s: State, stream: int) -> int:
    """62 random bits."""
    s[stream] = stepped(s[stream])
    return scrambled(s[stream]) & _62_BITS


@inlined
def below(s: State, stream: int, limit: int) -> int:
    s[stream] = stepped(s[stream])
    return scaled(s[stream], limit)


@inlined
def source(s: State) -> Chance:
    """The dice or deck of the step in hand."""
    return s.roll if s.step == THROW else cast(Chance, s.subject)


@inlined
def _is_dice(s: State) -> bool:
    """Then every item is an outcome."""
    return s.step < FORK and not source(s).left


@kernel
def weights(s: State) -> list[int]:
    """By item."""
    if s.step >= FORK:
        run(s, s.weigh_fork if s.step == FORK else s.weigh_cards, s.seat, 0)
        return s.item_weights
    return source(s).left if source(s).left else source(s).weights


@kernel
def count_outcomes(s: State) -> int:
    count = 0
    for weight in weights(s):
        count += weight > 0
    return count


@inlined
def item_of(s: State, outcome: int) -> int:
    return outcome if _is_dice(s) else _nth_item(s, outcome)


@kernel
def _nth_item(s: State, outcome: int) -> int:
    item = 0
    for weight in weights(s):
        outcome -= weight > 0
        if outcome < 0:
            break
        item += 1
    return item


@inlined
def random_outcome(s: State) -> int:
    if not _is_dice(s):
        return run(s, s.random_card, s.seat, 0) if s.step == DEAL else _random_by_weight(s)
    faces = source(s).faces
    if source(s).even:
        return below(s, DICE, len(faces))
    low, high = 0, len(faces) - 1
    drawn = bits(s, DICE) / 2.0**62 * faces[high].running
    while low < high:
        middle = (low + high) >> 1
        if faces[middle].running > drawn:
            high = middle
        else:
            low = middle + 1
    return low


@kernel
def _random_by_weight(s: State) -> int:
    items, total, outcome = weights(s), 0, -1
    for weight in items:
        total += weight
    left = bits(s, DICE) / 2.0**62 * total
    for weight in items:
        outcome += left >= 0 and weight > 0
        left -= weight
    return outcome


@inlined
def take(s: State, chance: Chance, item: int) -> Face:
    """A card stays out of its deck, which is shuffled again when it is empty."""
    if chance.left:
        chance.left[item] -= 1
        cards = 0
        for count in chance.left:
            cards += count
        if cards == 0:
            for each in range(len(chance.faces)):
                chance.left[each] = chance.faces[each].copies
    return chance.faces[item]
