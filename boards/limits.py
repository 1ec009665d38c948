"""The largest inputs that are accepted. Each is checked before the memory or time is spent."""

from numbers import Integral

from ludograph.boards.errors import LudographError, shown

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
STEPPING = 1_500_000_000  # multiplications spent on following a pawn turn by turn, which is quadratic on long tracks
AFTER_TURNS = 100_000
ROUNDS = 10_000_000  # the highest cap on a simulated game
SOLVER_GIGABYTES = 1.0  # for all the positions of a game; users can raise it
FRACTION_NODES = 400
FRACTION_TURNS = 1_000
DRAWN_NODES = 5_000


def within(count: int, limit: int, what: str, remedy: str = "use fewer") -> int:
    if count > limit:
        raise LudographError(f"{count:,} {what} are too many; the limit is {limit:,}, so {remedy}.")
    return count


def check_range(name: str, value: object, least: int, most: int) -> None:
    if value is not None and not (isinstance(value, Integral) and least <= int(value) <= most):
        raise LudographError(f"{name} is {shown(value)}; use a whole number from {least} to {most:,}.")
