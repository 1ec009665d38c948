"""Each player's slots as a set of bits. They are worked out when a planned rule first asks, and then kept up to date.

So a position that was played in the plain form, or unpacked by the solver, need not have them.
"""

from ludograph.rules.engine.records import Player, Slot
from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined, kernel

_MOST_CELLS = 8  # in a set. A larger map has none.


def cells_for(slots: int, layers: int) -> int:
    """Each width needs code of its own. So it is a power of two, and only a map of one layer gains enough by 1."""
    cells = max(1 << (max(slots - 1, 0) // 64).bit_length(), min(layers, 2))
    return cells if slots and cells <= _MOST_CELLS else 0


@inlined
def set_owner(s: State, slot: Slot, player: Player) -> None:
    if s.knows_holdings:
        _flip(s, slot, slot.owner)
        _flip(s, slot, player)
    slot.owner = player


@inlined
def know_holdings(s: State) -> None:
    if not s.knows_holdings:
        _work_out(s)


@kernel
def _work_out(s: State) -> None:
    for cell in range(len(s.holdings)):
        s.holdings[cell] = 0
    for slot in s.slots:
        _flip(s, slot, slot.owner)
    s.knows_holdings = 1


@inlined
def _flip(s: State, slot: Slot, player: Player) -> None:
    s.holdings[player * s.holding_cells + (slot.bit >> 6)] ^= 1 << (slot.bit & 63)
