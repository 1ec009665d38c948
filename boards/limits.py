"""The largest inputs that are accepted. Each is checked before the memory or time is spent."""

from ludograph.boards.errors import LudographError

FILE_BYTES = 50_000_000
SQUARES = 2_000_000
MOVES = 50_000_000  # entries in one move table
PLAYERS = 1_000
DICE = 100  # dice in one throw
TOTALS = 10_000  # different totals of one throw
STEPS = 1_000_000  # the longest single move
CARDS = 10_000  # cards in one deck
MEMORY = 100  # lost turns, tries and extra throws that a pawn counts
EXPRESSION_LENGTH = 2_000
EXPRESSION_DEPTH = 50
NUMBER_BITS = 1_000
AFTER_TURNS = 100_000
ROUNDS = 10_000_000  # the highest cap on a simulated game
FRACTION_NODES = 400
FRACTION_TURNS = 1_000
DRAWN_NODES = 5_000


def within(count: int, limit: int, what: str, remedy: str = "use fewer") -> int:
    if count > limit:
        raise LudographError(f"{count:,} {what} are too many; the limit is {limit:,}, so {remedy}.")
    return count
