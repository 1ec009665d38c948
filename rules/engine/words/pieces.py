"""Pieces, on a map"""

from typing import Annotated

from ludograph.rules.engine import faults
from ludograph.rules.engine.faults import fail
from ludograph.rules.engine.holdings import set_owner
from ludograph.rules.engine.records import Player, Slot
from ludograph.rules.engine.state import At, State
from ludograph.rules.jit.kernels import inlined
from ludograph.rules.language.vocabulary import Words

word = Words()
Supply = Annotated[int, "supply"]  # the player in `player.supply[...]`; no rule has one as a value


@word("slot.owner", says="{slot}'s owner")
def owner(s: State, slot: Slot) -> Player:
    """The player whose pieces stand on the slot, or `nobody`."""
    return slot.owner


@word("slot.height", says="{slot} has #piece")
def height(s: State, slot: Slot) -> int:
    """How many pieces stand on the slot."""
    return slot.height


@word("slot.empty", says="{slot} is empty")
def is_empty(s: State, slot: Slot) -> bool:
    """Whether no piece stands on the slot. A slot that has merged away is empty."""
    return slot.height == 0


@word("player.supply", total_of="supply", says="{player} has #piece in supply")
def supply(s: State, player: Player) -> int:
    """How many pieces the player has left to place, in all layers."""
    total = 0
    for pieces in s.seats[player].supply:
        total += pieces
    return total


@word("player.supply[layer]", says="{player} has #piece in supply for {layer:layer}")
def supply_in(s: State, supply: Supply, layer: int) -> int:
    """How many pieces the player has left for that layer."""
    return s.seats[supply].supply[layer] if 0 <= layer < len(s.layers) else 0


@word("player.aside", says="the number of {player}'s pieces that are set aside")
def aside(s: State, player: Player) -> int:
    """How many of the player's pieces have been set aside by `discard`."""
    return s.seats[player].aside


@word(changes=True, says="Put a piece from {player}'s supply on {slot}")
def place(s: State, slot: Slot, player: Player, at: At) -> None:
    """Puts a piece from the player's supply on the slot."""
    if not (player and slot.present):
        fail(s, faults.NOTHING_THERE, at)
    elif s.seats[player].supply[slot.stock] == 0:
        fail(s, faults.NO_SUPPLY, at)
    else:
        _push(s, slot, player, at)
        _give_back(s, player, slot, -1)


@word(changes=True, says="Move the top piece from {slot} to {other}")
def move(s: State, slot: Slot, other: Slot, at: At) -> None:
    """Moves the slot's top piece to the other slot."""
    if other.present:
        _push(s, other, _pop(s, slot, at), at)
    else:
        fail(s, faults.NOTHING_THERE, at)


@word(changes=True, says="Return the top piece on {slot} to its owner's supply")
def remove(s: State, slot: Slot, at: At) -> None:
    """Returns the slot's top piece to its owner's supply."""
    _give_back(s, _pop(s, slot, at), slot, 1)


@word(changes=True, says="Return all the pieces on {slot} to their owner's supply")
def clear(s: State, slot: Slot) -> None:
    """Returns all the slot's pieces to their owner's supply."""
    _give_back(s, slot.owner, slot, slot.height)
    set_owner(s, slot, 0)
    slot.height = 0


@word(changes=True, says="Set the top piece on {slot} aside for good")
def discard(s: State, slot: Slot, at: At) -> None:
    """Sets the slot's top piece aside for good."""
    s.seats[_pop(s, slot, at)].aside += 1


@inlined
def _give_back(s: State, player: Player, slot: Slot, pieces: int) -> None:
    if player and s.counts_supply:
        s.seats[player].supply[slot.stock] += pieces


@inlined
def _push(s: State, slot: Slot, player: Player, at: At) -> None:
    if slot.height and slot.owner != player:
        fail(s, faults.RIVAL_THERE, at)
    else:
        set_owner(s, slot, player)
        slot.height += 1


@inlined
def _pop(s: State, slot: Slot, at: At) -> Player:
    """It gives the piece's owner."""
    if slot.height == 0:
        return fail(s, faults.EMPTY, at)
    player = slot.owner
    slot.height -= 1
    set_owner(s, slot, player if slot.height else 0)
    return player
