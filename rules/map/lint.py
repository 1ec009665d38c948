"""What a map game says that is most likely a slip. None of it keeps the game from being played."""

from collections.abc import Iterator

from ludograph.boards.support.errors import listing
from ludograph.rules.engine.lint import of_cards, of_counters, of_definitions, of_texts
from ludograph.rules.language.terms import NUMBER
from ludograph.rules.map.game import MapGame


def lint(game: MapGame) -> list[str]:
    board, book = game.board, game.rulebook
    tables = (*board.nodes.values(), *(edge.attributes for edge in board.edges))
    texts = of_texts(book, tables, "site, bridge or card" if game.file.decks else "site or bridge")
    counters = [*of_counters(book, game.lowered.slot_columns), *of_counters(book, game.lowered.lane_columns)]
    return [*_of_bridges(game), *counters, *texts, *of_definitions(book), *of_cards(book)]


def _of_bridges(game: MapGame) -> Iterator[str]:
    bridges, columns = [lanes[min(lanes)] for lanes in game.atlas.lanes], game.lowered.lane_columns
    for name in (name for name in columns.used if name in columns.in_rules and name not in columns.counters):
        lacking = [bridge for bridge in bridges if name not in bridge.attributes]
        if columns.types[name] == NUMBER and 0 < 3 * len(lacking) <= len(bridges):
            yield f"Most bridges have a {name}, but for the {listing(lacking, 4)} it counts as 0."
