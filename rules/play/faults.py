"""What rules can ask for in play that cannot be done. Both engines stop with the same error."""

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.rules.play.terms import Place

(
    DIVIDES_BY_ZERO,
    TOO_LARGE,
    LONG_RANGE,
    ODD_CHOICE,
    NOTHING_THERE,
    NO_SUPPLY,
    RIVAL_THERE,
    EMPTY,
    NO_SPARE_BRIDGE,
    NO_JOIN,
    ENDLESS_TURN,
) = range(1, 12)

_REASONS = {
    DIVIDES_BY_ZERO: "it divides by zero; test the divisor first",
    TOO_LARGE: f"it makes a number beyond {limits.PLAY_NUMBER:,}; use smaller ones",
    LONG_RANGE: f"its range has more than {limits.RANGE:,} numbers; shorten it",
    ODD_CHOICE: f"a player can choose only numbers from {-limits.CHOICE:,} to {limits.CHOICE:,}; use smaller ones",
    NOTHING_THERE: "it changes nobody or nowhere; test for that first",
    NO_SUPPLY: "the supply is empty; add a condition such as me.supply > 0",
    RIVAL_THERE: "another player's piece is in the way; clear it first, or test for it",
    EMPTY: "there is no piece to take; test that the height is above 0",
    NO_SPARE_BRIDGE: "all spare bridges are in use; raise board.spare_bridges",
    NO_JOIN: "it joins a place to itself or to another layer; test that the two differ and share a layer",
}


class Fault(Exception):
    """Raised by a word of the reference engine, with its reason. The interpreter knows the place."""


def endless_turn() -> LudographError:
    remedy = "look for effects that send a pawn round in a circle, or for an again that nothing stops"
    return LudographError(f"in play, one turn has taken {limits.MOVES_IN_A_TURN:,} moves; {remedy}.", ("rules",))


def explained(reason: int, place: Place) -> LudographError:
    return LudographError(f"in play, {shown(place.text)} cannot be done: {_REASONS[reason]}.", place.path)
