"""What rules can ask for in play that cannot be done.

A kernel raises nothing. It notes the fault and does no harm, and Python reports it after the move.
"""

from ludograph.boards.support import limits
from ludograph.rules.engine.state import At, State
from ludograph.rules.jit.kernels import inlined

REASONS = [""]  # by number; they are all declared here, so that each has the same number in every process


def _fault(reason: str) -> int:
    """Its number. The reason goes on from "cannot be done:", and ends with the remedy."""
    REASONS.append(reason)
    return len(REASONS) - 1


NOWHERE = -1  # in place of `at`, for a fault of no one rule; its reason then stands alone
ENDLESS_TURN = _fault(
    f"one turn has taken {limits.MOVES_IN_A_TURN:,} moves; "
    "look for effects that send a pawn round in a circle, or for an again that nothing stops"
)
LONG_AGENDA = _fault(
    f"more than {limits.AGENDA} steps wait to be done; look for cards or actions that set each other off without end"
)
ENDLESS_LOOP = _fault(f"it has come round {limits.LAPS:,} times in one turn; see that something stops it")
MANY_STEPS = _fault(f"it takes more than {limits.RULE_WORK:,} steps; use fewer loops inside each other")
MANY_VALUES = _fault(f"it lists more than {limits.LISTED:,} values; let its filters pass fewer")
DIVIDES_BY_ZERO = _fault("it divides by zero; test the divisor first")
TOO_LARGE = _fault(f"it makes a number beyond {limits.PLAY_NUMBER:,}; use smaller ones")
ODD_POWER = _fault("its power is no whole number; round it")
LONG_RANGE = _fault(f"its range has more than {limits.RANGE:,} numbers; shorten it")
ODD_CHOICE = _fault(f"a player can choose only numbers from {-limits.CHOICE:,} to {limits.CHOICE:,}; use smaller ones")
NOTHING_THERE = _fault("it changes nobody or nowhere; test for that first")
NO_SUPPLY = _fault("the supply is empty; add a condition such as me.supply > 0")
RIVAL_THERE = _fault("another player's piece is in the way; clear it first, or test for it")
EMPTY = _fault("there is no piece to take; test that the height is above 0")
NO_SPARE_BRIDGE = _fault("all spare bridges are in use; raise board.spare_bridges")
NO_JOIN = _fault("it joins a place to itself or to another layer; test that the two differ and share a layer")
NO_PAWN = _fault("the player has no pawn there; choose among me.pawns, or the exits of one of them")
NOT_OPEN = _fault("the bridge cannot be crossed from that end; choose among a site's exits, and walk before deleting")
NO_SUCH_KIND = _fault("there is no such kind; use one of those that the file lists")
OTHER_PIECE = _fault("a piece of another kind is in the way; clear it first, or test for it")
NOTHING_TO_DRAW = _fault("there is no card to draw; test that len(...) is above 0 first")
NO_CARD = _fault("there is no such card there; test for it first, and name a card again once others have moved it")
WRONG_ZONE = _fault("that zone does not hold cards of this deck; add the deck to its holds")
NO_PILES = _fault("only a deck has a top and a bottom; use move")
PEEKS = _fault("it reads a secret that the player cannot see; ask only about what they can, such as len(...)")
NEGATIVE_COST = _fault("a bridge costs less than 0; let by give 0 or more")
LONG_TRAIL = _fault(f"there are too many trails to try in {limits.TRAIL_STEPS:,} steps; let fewer bridges count")
LONG_ADVANCE = _fault("it is further than longest_advance; raise that under [rules]")


@inlined
def fail(s: State, reason: int, at: At) -> int:
    """The first fault stands. It gives 0, which will do for any value."""
    if s.fault == 0:
        s.fault, s.fault_at = reason, at
    return 0
