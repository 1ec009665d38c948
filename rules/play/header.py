"""The start of a compiled game's state, which is one array of 64-bit numbers. A thing is the address of its record.

Nobody and nowhere are address 0, where a record of zeros lies, so reading from them is safe.
"""

_NULL_RECORD = 256

# The functions of the play interface, by address. Then what taking a move back leaves alone.
(
    LEGAL,
    SAMPLE,
    APPLY,
    WEIGHT,
    STANDING,
    SCORE,
    PLAYERS,
    COOPERATIVE,
    COUNTERS,  # a row for the game and one for each player
    COUNTER_ROW,
    BOUNDS,  # the least and the most of each counter
    ENDINGS,  # for each, the routines for when it holds and for its winners
    ENDING_COUNT,
    RANKING,  # the routines for the score and each tie-break
    RANKING_COUNT,
    AHEAD,  # the routine for the standing
    MOVES,  # where `legal` lists them
    END,  # of the position; tables and working space follow
    WHIM,  # the random stream for choices
    LUCK,  # the random stream for dice
    FAULT,
    FAULT_AT,
    # The position runs from here.
    STATUS,
    SEAT,
    TURNS,
    MOVES_IN_TURN,
    ROLL,
    DOUBLE,
    WINNERS,  # a bit for each seat
    ENDING,
    OWN,  # each kind of game has some numbers of its own here
) = range(_NULL_RECORD, _NULL_RECORD + 31)
SIZE = OWN + 36

# A routine: the compiled function that has it, its number there, and where that function's numbers and names lie.
FUNCTION, NUMBER, DATA = range(3)

DECIDING, CHANCE, OVER = range(3)
STALLED = -1  # in place of an ending

# A move is an action and up to three things chosen.
ACTION_BITS, CHOICE_BITS, CHOICE_OFFSET = 6, 19, 4096
PASS = 2**ACTION_BITS - 1

# Dice are a count, then a record for each throw. The weights add up to the last running total.
THROWS, EVEN, FIRST_THROW = range(3)
TOTAL, IS_DOUBLE, CHANCES, RUNNING, THROW_SIZE = range(5)
