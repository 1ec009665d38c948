"""What a rule keeps while it waits on the agenda: a stack of its live names, of its loops' values, and of answers."""

from typing import cast

from ludograph.rules.engine import faults
from ludograph.rules.engine.agenda import AUTOMATIC, RESUME, push
from ludograph.rules.engine.records import Order, Player, Routine, SquareNumber
from ludograph.rules.engine.state import State
from ludograph.rules.jit import lists
from ludograph.rules.jit.kernels import inlined, kernel

# A card is marked by this, as it is no secret while a rule has it in hand. No other value is as large.
CARD_MARK = 2**61
KEPT_RANGE = (-(2**62), 2**62 - 1)


@inlined
def resume(s: State, routine: Routine, me: Player) -> None:
    """It is carried out when the steps that are pushed after this are done."""
    push(s, RESUME, AUTOMATIC - me, cast(int, routine))


@kernel
def keep(s: State, value: object) -> None:
    if len(s.kept) < s.kept_room:
        lists.append(s, s.kept, value)
    else:
        faults.fail(s, faults.LONG_AGENDA, faults.NOWHERE)


@kernel
def give_order(s: State, order: Order, square: SquareNumber, player: Player) -> None:
    """To their pawn on that square, if one is named."""
    keep(s, square)
    keep(s, order)
    resume(s, s.obey, player)


@inlined
def keep_card(s: State, card: object) -> None:
    keep(s, cast(int, card) + CARD_MARK)


@kernel
def take_back(s: State, mark: int) -> int:
    return lists.pop(s, s.kept) - mark


@inlined
def kept(s: State, depth: int, mark: int) -> int:
    """It stays where it is."""
    return s.kept[len(s.kept) - 1 - depth] - mark


@kernel
def drop(s: State, count: int) -> None:
    for _ in range(count):
        lists.pop(s, s.kept)


@kernel
def turn_over(s: State, count: int) -> None:
    """The last so many, so that they come back in the order in which they were kept."""
    low, high = len(s.kept) - count, len(s.kept) - 1
    while 0 <= low < high:
        s.kept[low], s.kept[high] = s.kept[high], s.kept[low]
        low, high = low + 1, high - 1
