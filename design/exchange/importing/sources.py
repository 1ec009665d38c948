"""Which tables a file holds, and what kind of board they describe."""

from collections.abc import Sequence
from itertools import combinations

from ludograph.boards.support.errors import LudographError, listing, shown, unknown
from ludograph.design.exchange.importing.decks import without_decks
from ludograph.design.exchange.importing.headers import ENDS, KEYS, Meanings, is_about
from ludograph.design.exchange.importing.notes import Notes
from ludograph.design.exchange.importing.sheets import Sheet
from ludograph.design.exchange.importing.tables import SheetTable, find_tables, is_header
from ludograph.design.exchange.importing.typed import read_preamble, read_typed, unknown_header


def choose_sheets(sheets: list[Sheet], wanted: Sequence[str], meanings: Meanings, notes: Notes) -> list[Sheet]:
    """Those that were asked for, or else those that look like parts of a board."""
    names = {sheet.name.casefold(): sheet.name for sheet in sheets}
    for name in (name for name in wanted if name.casefold() not in names):
        raise unknown("sheet", name, names.values())
    filled = [sheet for sheet in sheets if any(row.filled for row in sheet.rows)]
    if wanted:
        chosen = [sheet for sheet in filled if sheet.name.casefold() in map(str.casefold, wanted)]
    else:
        visible = [sheet for sheet in filled if not sheet.hidden]
        chosen = [sheet for sheet in visible if _looks_like_a_board(sheet, meanings)] or visible
    for sheet in (sheet for sheet in filled if sheet not in chosen):
        notes.leave_out("Sheets (--sheet NAME picks those to read)", shown(sheet.name))
    return chosen


def _looks_like_a_board(sheet: Sheet, meanings: Meanings) -> bool:
    """A numbered list with names and effects may as well be a deck of cards, so its sheet's name must tell."""
    if is_about(sheet.name, "link", "square", "site") or sheet.name.casefold() in ("board", "map", "track"):
        return True
    headers = (row for row in sheet.rows if is_header(row, meanings))
    return any(meanings.column(cell).role in ("from", "top", "square", "site") for row in headers for cell in row.cells)


def read_tables(sheets: list[Sheet], meanings: Meanings, notes: Notes) -> tuple[list[SheetTable], list[int]]:
    """The tables, and the sizes of the board that the sheets state."""
    tables, sizes = list[SheetTable](), list[int]()
    for sheet in (without_decks(sheet, meanings, notes) for sheet in sheets):
        found, above = find_tables(sheet, meanings, notes)
        if len(above) == len(sheet.rows):
            found, stated = read_typed(sheet, meanings, notes)
        else:
            stated = read_preamble(above, notes)
        tables += found
        sizes += stated
    meanings.check_used()
    if not tables:
        rows = [row for sheet in sheets for row in sheet.rows if len(row.filled) > 1]
        if len(rows) > 1:
            raise unknown_header(rows[0])
        raise LudographError("there are no slides, squares or routes in it; list some, such as 3 -> 22.")
    for table in tables:
        for column in table.having(*KEYS, *ENDS, "effect", "steps", "neighbours"):
            if column.title.casefold() != column.role:
                notes.understand("Columns", f"{shown(column.title)} as {column.role}")
    return tables, sizes


def check_one_board(tables: list[SheetTable]) -> None:
    """Sheets may each hold a part of the board, but two of the same part may be two versions of it."""
    parts: dict[str, set[int | str]] = {}
    for table in tables:
        found = parts.setdefault(table.sheet, set())
        if not table.of_links:
            found.add("places")
        if table.of_links or table.having("to", "neighbours"):
            slopes = {table.slope_in(row, *table.keys) for row in table.rows}
            found |= {1, -1} if 0 in slopes else slopes
    for (one, its), (other, others) in combinations(parts.items(), 2):
        if its & others:
            remedy = "pick one with --sheet NAME, or repeat that to join them"
            raise LudographError(f"the sheets {listing(map(shown, (one, other)))} may be different boards; {remedy}.")


def kind_of(tables: list[SheetTable]) -> str:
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
    if not numbered or "undirected" in types or any(table.sheet.casefold() in ("routes", "bridges") for table in links):
        return "map"
    remedy = (
        "give the last square with --squares N if they are slides, or a map game with --rules GAME if they are routes"
    )
    raise LudographError(f"pairs of numbers do not say what board they are on; {remedy}.")
