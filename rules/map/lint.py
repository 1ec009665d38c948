"""What a map game says that is most likely a slip. None of it keeps the game from being played."""

from ludograph.boards.support.errors import listing, shown
from ludograph.rules.language.terms import NUMBER, TEXT, Constant, parts
from ludograph.rules.map.game import MapGame


def lint(game: MapGame) -> list[str]:
    board, book, warnings = game.board, game.rulebook, []
    bridges = [lanes[min(lanes)] for lanes in game.atlas.lanes]
    columns = game.lowered.lane_columns
    for name in (name for name in columns.used if name in columns.in_rules and name not in columns.counters):
        lacking = [bridge for bridge in bridges if name not in bridge.attributes]
        if columns.types[name] == NUMBER and 0 < 3 * len(lacking) <= len(bridges):
            warnings.append(f"Most bridges have a {name}, but for the {listing(lacking, 4)} it counts as 0.")
    written = {
        part.value for part in parts(tuple(book.routines.rules)) if isinstance(part, Constant) and part.type == TEXT
    }
    tables = (*board.nodes.values(), *(edge.attributes for edge in board.edges))
    known = {value for table in tables for value in table.values() if isinstance(value, str)}
    if strange := sorted(written - known - {""}):
        warnings.append(f"The rules look for {listing(map(shown, strange))}, which no site or bridge has.")
    if unused := book.unused_definitions:
        warnings.append(f"No rule uses {listing(unused)} of [define], so nothing there has been checked.")
    return warnings
