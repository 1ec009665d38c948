"""The largest inputs that are accepted. Each is checked before the memory or time is spent."""

from numbers import Integral

from ludograph.boards.support.errors import KeyPath, LudographError, shown

FILE_BYTES = 50_000_000
NESTING = 30  # lists and tables inside each other
EDITS = 1_000  # of one game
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
KIT_PAGES = 200
PHOTO_BYTES = 30_000_000  # that the studio takes

# Games in which players choose, or pawns meet:
SEATS = 60  # the winners are the bits of one number
LAYERS = 64
ACTIONS = 60
FIELDS = 60  # counters and attributes that the rules use, for each kind of thing
PLAY_NUMBER = 10**9
RANGE = 1_000
CHOICE = 4_000  # the largest number that a player can choose
NESTED_LOOPS = 6
RULE_TERMS = 20_000  # in all rules together, with definitions written out
RULE_WORK = 10**9  # steps that one rule takes
LISTED = 5_000_000  # moves that one action offers, or values that one loop lists
AGENDA = 32  # steps that wait to be done
LAPS = 100_000  # of while loops, and cards played, in one turn
KINDS_OF_CARD = 4_000  # in all decks together
CARD_PLACES = 200_000  # the cards that each zone may hold, added up over all zones
CARD_ROOM = 500_000  # likewise, with all their copies
NAMED_ZONES = 1_000  # and so many decks
ZONES = 100_000  # with one for each player or place that has its own
ZONES_BY_KINDS = 5_000_000  # each zone has a cell for each different card of the game
FACES = 20_000  # of all the dice that rules throw one by one
PAUSES = 200  # questions, throws and draws in one rule, with definitions written out
PREFERENCES = 1_000  # of one strategy
TRAIL_STEPS = 10_000_000  # tried in one search for the longest trail
MOVES_IN_A_TURN = 10_000
MOVES_IN_A_GAME = 200_000  # that people play in the studio, with its throws and deals
PAWNS = 16  # of one player
ROUTE_STEPS = 5_000_000  # walked to list all the moves of one path
ITERATIONS = 1_000_000  # of one search
TALLIES = 100_000  # parts that `balance` counts, once for each action that takes any
STATE = 500_000  # numbers that describe a map and its pieces
MAP_PARTS = STATE // 10  # sites and bridges in all layers

# Import and export:
ROWS = 200_000  # of all the sheets of a file
CARD_ROWS = 20_000
CELLS = 5_000_000
COLUMNS = 1_000
LINE = 10_000  # characters in a line of typed text
UNPACKED_BYTES = 100_000_000  # of an XLSX workbook
DENSE_ROWS = 3_000  # of a matrix as CSV
PRISM_STATES = 200_000  # that have a command of their own


def within(count: int, limit: int, what: str, remedy: str = "use fewer") -> int:
    if count > limit:
        raise LudographError(f"{count:,} {what} are too many; the limit is {limit:,}, so {remedy}.")
    return count


def check_written(value: object, path: KeyPath = ()) -> None:
    """For what a file or an edit holds. Later code may then recurse into it, and print it."""
    if len(path) > NESTING:
        raise LudographError(f"lists or tables are nested more than {NESTING} deep; flatten them.", path[:NESTING])
    if isinstance(value, int) and value.bit_length() > NUMBER_BITS:
        raise LudographError(f"a number has more than {NUMBER_BITS:,} bits; use a smaller one.", path)
    for key, part in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        check_written(part, (*path, key))


def check_range(name: str, value: object, least: int, most: int) -> None:
    if value is not None and not (isinstance(value, Integral) and least <= int(value) <= most):
        raise LudographError(f"{name} is {shown(value)}; use a whole number from {least} to {most:,}.")
