"""Kinds of piece, on a map"""

from ludograph.rules.engine import faults
from ludograph.rules.engine.records import Player, Slot
from ludograph.rules.engine.state import At, State
from ludograph.rules.engine.words import pieces
from ludograph.rules.engine.words.pieces import Supply
from ludograph.rules.jit import lists
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.vocabulary import Words

word = Words()
_NAMES = "piece"


@word("slot.piece", names=_NAMES, says="the kind of piece on {slot}")
def piece(s: State, slot: Slot) -> str:
    """The kind of piece that stands on the slot, or `""` if it is empty. A stack has only one kind."""
    return s.kinds_of_piece[slot.stock // len(s.layers) if slot.height else len(s.kinds_of_piece) - 1]


@word('player.supply["kind"]', names=_NAMES, says="{player} has #piece of the kind {kind} in supply")
def supply_of(s: State, supply: Supply, kind: str, at: At) -> int:
    """How many pieces of that kind the player has left to place."""
    total, first = 0, _first_stock(s, kind, at)
    for layer in range(len(s.layers) if supply else 0):
        total += s.seats[supply].supply[first + layer]
    return total


@word(
    "place(slot, kind, player)",
    changes=True,
    names=_NAMES,
    says="Put a piece of the kind {kind} from {player}'s supply on {slot}",
)
def place(s: State, slot: Slot, kind: str, player: Player, at: At) -> None:
    """Puts a piece of that kind from the player's supply on the slot."""
    _make_ready(s, slot, _first_stock(s, kind, at), at)
    pieces.place(s, slot, player, at)


@word("move(slot, other)", changes=True, says="Move the top piece from {slot} to {other}")
def move(s: State, slot: Slot, other: Slot, at: At) -> None:
    """Moves the slot's top piece to the other slot. The piece keeps its kind."""
    _make_ready(s, other, slot.stock - slot.layer, at)
    pieces.move(s, slot, other, at)


@inlined
def _first_stock(s: State, kind: str, at: At) -> int:
    """A player has a supply for each kind in each layer. The list of kinds ends with none."""
    number = lists.index(s, s.kinds_of_piece, kind)
    return (
        number * len(s.layers) if 0 <= number < len(s.kinds_of_piece) - 1 else faults.fail(s, faults.NO_SUCH_KIND, at)
    )


@inlined
def _make_ready(s: State, slot: Slot, first_stock: int, at: At) -> None:
    if slot.height and slot.stock != first_stock + slot.layer:
        faults.fail(s, faults.OTHER_PIECE, at)
    elif slot.present:
        slot.stock = first_stock + slot.layer
