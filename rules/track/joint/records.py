"""Where a compiled track game keeps each number. The header is in rules/play/header.py.

A list is its length and then its items. A routine is its address, or -1 if there is none.
"""

from ludograph.rules.play import header as h

(
    PAWN_COUNT,
    PAWNS,  # a row for each seat, after an empty one. A pawn is its square, above the try at which it is held, or 0
    HOLD_BITS,
    BANKED,  # the mover's pawns when the turn began
    WAITS,  # by seat: turns still to lose
    PATHS,  # by seat: its path's record
    SQUARES,
    SQUARE_SIZE,
    SQUARE_COUNT,
    ROLL,  # a source
    NO_THROW,  # an outcome's record, for before the first throw
    NO_DEED,
    PENALTY,  # a deed
    AGAIN_LIMIT,
    BARRIER,
    CAPTURE_AGAIN,
    ROLL_ON,
    RETHROWS,
    EACH_TURN,  # a routine
    LAST_TURN,  # of the round limit, or -1
    MAY_DEADLOCK,
    STAGE,
    THROWN,  # the outcome of the roll, from 1
    STREAK,
    AGAIN,
    STOPPED,  # whether the turn must end
    RETHROWN,
    PAWN,  # the one that is moving, from 1; 0 while any may
    DEED,
    WAY,
    ORIGIN,  # the square where the moving pawn stood at the throw
    SOURCE,
    UNSORTED,  # whether a rival's pawn has moved
    PROVEN,  # that somebody can move; it is no part of the position, and only saves work
) = range(h.OWN, h.OWN + 34)

THROWING, CHOOSING, FORKING, DRAWING, PRESSING, WAITING = range(6)
MOVE, RETHROW, ROLL_ON_MOVE, STOP = range(4)
SHARE, CAPTURE, SWAP, BLOCK, BACK, SKIP = range(6)
MEETINGS = ("share", "capture", "swap", "block", "back", "skip")
GOAL_ENDING, ROUNDS_ENDING, FIRST_ENDING = range(3)

# A square. The attributes that rules use follow.
MEET, CAPACITY, EFFECT, DECK, TRAP, REPEAT, FREEING, TRIES, FREED_AGAIN, ATTRIBUTES = range(10)
# A path: its start, its moves by walk and square (each a list of ways), and a record for each square.
START, MOVES, PLACES = range(3)
TO_GO, HOME, ON_PATH, AHEAD, BEHIND, PLACE_SIZE = range(6)
# A way is a list of routes. A route lists tests as (routine, square, wanted), and deeds as (routine, square).
END, WEIGHT, BACKWARDS, TESTS, DEEDS, PASSED = range(6)
# A deed: what a throw, a card or a square has a pawn do.
WALK, LOSE_TURNS, STOPS, GOES_AGAIN, WHEN, DO = range(6)
# A source of chance. A real deck has the address of the cards left of each kind; others have dice.
OUTCOMES, LEFT, DICE, FIRST_OUTCOME = range(4)
PLAYED, ENTERING, FORWARDS, REVERSED, EARNS, BUSTS, COUNT, TOTAL, DOUBLE, CARD, HIGH, LOW, OUTCOME_SIZE = range(13)
