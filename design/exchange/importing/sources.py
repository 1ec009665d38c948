"""Which tables the sheets of a file hold, and what kind of board they describe."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from ludograph.boards.support.errors import LudographError, listing, shown, unknown
from ludograph.design.exchange.importing import adjacency, cells, decks, titles, typed
from ludograph.design.exchange.importing.finding import find_tables, tables_under
from ludograph.design.exchange.importing.reading import Notes
from ludograph.design.exchange.importing.tables import ENDS, KEYS, Meanings, Sheet, Table

_NOT_READ = "Sheets (--sheet NAME picks those to read):"


class Tables(NamedTuple):
    board: list[Table]
    decks: list[Table]
    sizes: list[int]  # of the board, as the file states them


def choose_sheets(sheets: list[Sheet], wanted: Sequence[str], notes: Notes) -> list[Sheet]:
    names, asked = {sheet.name.casefold(): sheet.name for sheet in sheets}, [*map(str.casefold, wanted)]
    for name in (name for name in wanted if name.casefold() not in names):
        raise unknown("sheet", name, names.values())
    chosen = [sheet for sheet in sheets if (sheet.name.casefold() in asked if asked else not sheet.hidden)]
    notes.leave_out(_NOT_READ, *(shown(sheet.name) for sheet in _filled(sheets) if sheet not in chosen))
    return chosen


def read_cards(sheets: list[Sheet], file: str, meanings: Meanings, notes: Notes, *, is_named: bool) -> Tables:
    """If no table looks like a deck, the one sheet is. Where there is a board, that needs a deck that `is_named`."""
    if not (found := [table for sheet in sheets for table in decks.cut_out_decks(sheet, file, meanings)]):
        others = [sheet for sheet in _filled(sheets) if not _looks_like_a_board(sheet, meanings)]
        if not is_named and others != _filled(sheets):
            remedy = "add --deck NAME if it is one, or import the board with --rules GAME -o NEW.toml"
            raise LudographError(f"no table looks like a deck, and --into takes only cards; {remedy}.")
        if len(others := others or _filled(sheets)) != 1:
            raise LudographError("cannot tell which sheet has the cards; name it with --sheet NAME.")
        found = [decks.read_as_cards(others[0], file, meanings)]
    notes.leave_out("Lines that hold no cards:", *(row for sheet in sheets for row in sheet.rows if row.filled))
    return Tables([], found, [])


def read_tables(sheets: list[Sheet], file: str, meanings: Meanings, notes: Notes, *, all_sheets: bool) -> Tables:
    """Unless all sheets were asked for, it reads those that look like parts of a game."""
    found = Tables([], [table for sheet in sheets for table in decks.cut_out_decks(sheet, file, meanings)], [])
    likely = [sheet for sheet in _filled(sheets) if _looks_like_a_board(sheet, meanings)]
    for sheet in _filled(sheets):
        if sheet not in likely and (likely or found.decks) and not all_sheets:
            notes.leave_out(_NOT_READ, shown(sheet.name))
        else:
            tables, sizes = _read_board(sheet, meanings, notes, is_rest=bool(found.decks) and sheet not in likely)
            found.board.extend(tables)
            found.sizes.extend(sizes)
    if not (found.board or found.decks):
        if len(rows := [row for sheet in likely or sheets for row in sheet.rows if len(row.filled) > 1]) > 1:
            raise typed.unknown_header(rows[0], meanings)
        raise LudographError("there are no slides, squares or routes in it; list some, such as 3 -> 22.")
    used = (each for table in found.board for each in table.having(*KEYS, *ENDS, "effect", "steps", "neighbours"))
    notes.understand("Columns:", *(f"{shown(c.title)} as {c.role}" for c in used if c.title.casefold() != c.role))
    _check_one_board([] if all_sheets else found.board)
    return found


def _read_board(sheet: Sheet, meanings: Meanings, notes: Notes, *, is_rest: bool) -> tuple[list[Table], list[int]]:
    """Its tables, and the sizes that it states. The rest of a sheet of cards may be nothing but titles."""
    if not meanings.header and (matrix := adjacency.read_matrix(sheet.rows, meanings)):
        return matrix, []
    tables, above = find_tables(sheet, meanings, notes)
    if len(above) < len(sheet.rows) or (is_rest and not any(cells.pair("".join(row.cells)) for row in above)):
        return tables, typed.read_preamble(above, notes)
    lists = adjacency.read_neighbours(above, meanings)
    return (lists, []) if lists else typed.read_typed(sheet, meanings, notes)


def _filled(sheets: list[Sheet]) -> list[Sheet]:
    return [sheet for sheet in sheets if any(row.filled for row in sheet.rows)]


def _looks_like_a_board(sheet: Sheet, meanings: Meanings) -> bool:
    """A numbered list with names and effects may as well be a deck of cards, so its sheet's name must tell."""
    if titles.is_about(sheet.name, "link", "square", "site") or sheet.name.casefold() in ("board", "map", "track"):
        return True
    headers = (meanings.table(row.cells) for row in sheet.rows if tables_under(row, meanings))
    return any(header.having("from", "top", "square", "site") for header in headers)


def _check_one_board(tables: list[Table]) -> None:
    """Sheets may each hold a part of the board, but two of the same part may be two versions of it."""
    parts: dict[str, set[int | str]] = {}
    for table in tables:
        found = parts.setdefault(table.sheet.name, set())
        found.update([] if table.of_links else ["places"])
        if table.of_links or table.having("to", "neighbours"):
            slopes = {table.slope_in(row, *table.keys) for row in table.rows}
            found |= {1, -1} if 0 in slopes else slopes
    for (one, its), (other, others) in combinations(parts.items(), 2):
        if its & others:
            remedy = "pick one with --sheet NAME, or repeat that to join them"
            raise LudographError(f"the sheets {listing(map(shown, (one, other)))} may be different boards; {remedy}.")


def kind_of(tables: list[Table]) -> str:
    links = [table for table in tables if table.of_links]
    numbered = all(table.numbered for table in tables)
    nouns = {key.noun for table in tables for key in table.keys}
    acts = any(table.having("effect", "steps", "flag", "next", "track") for table in tables if not table.of_links)
    if acts and (numbered or "site" not in nouns):
        return "track"
    if any(table.slope_in(row, *table.keys) for table in links for row in table.rows) and (numbered or links != tables):
        return "track"
    if "site" in nouns or any(table.having("neighbours", "directed", "undirected") for table in tables):
        return "map"
    if not links or (numbered and "square" in nouns):
        return "track"
    types = {word for table in links for row in table.rows for word in table.types_in(row)}
    if not numbered or "undirected" in types or any(t.sheet.name.casefold() in ("routes", "bridges") for t in links):
        return "map"
    remedy = "give the last square with --squares N if they are slides, or a map game with --rules GAME if they are"
    raise LudographError(f"pairs of numbers do not say what board they are on; {remedy} routes.")
