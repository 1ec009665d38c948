"""Finding the tables of cards on a sheet. They are cut out, and what is left may be a board."""

import re
from dataclasses import replace
from itertools import pairwise

from ludograph.design.exchange.importing import cells, titles
from ludograph.design.exchange.importing.finding import tables_under
from ludograph.design.exchange.importing.tables import Column, Meanings, Row, Sheet, Table, recast

_CARDS = r"\b(?:cards?|decks?|karten?|cart[ae]s?|kaart(?:en)?)\b"
_COUNT = r"(?:(?:no|number|total) )?(?:of|(?:of )?(?:qty|quantity|copies|count|multi)|anzahl|quantite|cantidad|aantal)"
_OF_BOARDS = ("square", "site", "from", "neighbours", "x", "slides")


def says_cards(title: str) -> bool:
    """Such as "Event cards". A longer title may be that of the game."""
    return bool(re.fullmatch(rf"(?:\w+ )?(?:{_CARDS}|tickets)(?: \d+)?", " ".join(titles.words_of(title))))


def cut_out_decks(sheet: Sheet, file: str, meanings: Meanings) -> list[Table]:
    """A header follows an empty row or column, unless it has names and counts. Its rows last until the next."""

    def starts_a_table(row: Row) -> bool:
        return _has_cards(row, "", "", meanings) or bool(tables_under(row, meanings))

    rows, tables = sheet.rows, list[Table]()
    for number, row in enumerate(rows):
        filled = [at for at, cell in enumerate(row.cells) if cell]
        runs = pairwise([*(at for before, at in pairwise(filled) if at > before + 1), None])
        for first, last in pairwise([0, *(a for a, b in runs if starts_a_table(row.holding(*row.cells[a:b]))), None]):
            own = slice(first, last)
            heading = [*filter(None, rows[number - 1].cells[own])] if number else []
            title = next(filter(says_cards, [*heading, sheet.name]), "")
            if not _has_cards(row.holding(*row.cells[own]), title, file, meanings, is_apart=len(heading) < 2):
                continue
            block: list[Row] = []
            for below in (rows[at].holding(*rows[at].cells[own]) for at in range(number, len(rows))):
                if block and len(block[-1].filled) < 2 and starts_a_table(below):
                    block.pop()  # the heading of that table
                    break
                if first and not below.filled:
                    break
                block.append(below)
            for cut in rows[number - (len(heading) == 1) : number + len(block)]:
                cut.cells[own] = [""] * len(cut.cells[own])
            tables.append(_as_cards(meanings.table(block[0].cells, block[1:]), sheet, title, file))
    return tables


def read_as_cards(sheet: Sheet, file: str, meanings: Meanings) -> Table:
    """Whatever its titles are. Its header is the first row that is over half as wide as the widest."""
    widest = max(len(row.filled) for row in sheet.rows)
    first, header = next((at, row) for at, row in enumerate(sheet.rows) if 2 * len(row.filled) > widest)
    if not (meanings.header or _is_titles(header, meanings)):
        remedy = "add one, or say what the columns are, as in --columns name,count,cost,text"
        raise header.error(f"{header} is no row of titles; {remedy}.")
    table = meanings.table(meanings.header or header.cells, sheet.rows[first + (not meanings.header) :])
    del sheet.rows[first:]
    return _as_cards(table, sheet, "", file)


def _is_titles(row: Row, meanings: Meanings) -> bool:
    is_wordy = len(row.filled) > 1 and not any(map(cells.is_number, row.cells))
    return is_wordy or (not cells.is_number(row.filled[0]) and _role(meanings.column(row.filled[0])) == "card")


def _has_cards(row: Row, title: str, file: str, meanings: Meanings, *, is_apart: bool = True) -> bool:
    if len(row.filled) < 2 or meanings.header or not _is_titles(row, meanings):
        return False
    columns = meanings.table(row.filled).columns
    roles, first = [*map(_role, columns)], " ".join(titles.words_of(columns[0].meaning))
    board = next((at for at, column in enumerate(columns) if column.role in _OF_BOARDS), None)
    if (title and is_apart) or ("card" in roles and "count" in roles[:board] and first != "position"):
        return board is None or columns[board].role != "square"
    has_hint = says_cards(file) or ("note" in roles and not tables_under(row, meanings))
    return is_apart and board is None and bool(re.match(_CARDS, first) or ("card" in roles and has_hint))


def _role(column: Column) -> str:
    """What a column is in a table of cards."""
    words = " ".join(titles.words_of(column.meaning))
    if re.fullmatch(_COUNT, rest := re.sub(_CARDS, "", words).strip()):
        return "count"
    role = titles.read(rest.replace("rule text", "text") or "name")[0] if words else column.role
    return role if role != "label" else "deck" if words.startswith("deck") else "card"


def _as_cards(table: Table, sheet: Sheet, title: str, file: str) -> Table:
    header = [column.title for column in table.columns if column.title]
    table.rows, table.sheet = [row for row in table.rows if row.filled != header], sheet
    table.deck = title or re.sub(r"^(?:Sheet|\D+\d+)$", "", sheet.name) or file  # no name that a spreadsheet made up
    for column in table.columns:
        column.role = _role(column)
        column.given |= column.meaning.casefold() == "move" and all(map(cells.is_number, table.texts(column)))
    names = sorted(table.having("card"), key=lambda column: (table.has_numbers(column), not column.given))
    prose = [column for column in table.having("effect", "note") if not table.has_numbers(column)]
    prose.sort(key=lambda column: (not column.given, "text" not in column.meaning.casefold(), column.role != "effect"))
    recast("place", *table.having("from", "to", "site"))
    kept = [*table.having("", "color", "place"), *table.having("count")[:1], *table.having("deck")[:1], *names[:1]]
    recast("attribute", *(column for column in table.columns if column not in kept))
    recast("text", *prose[:1])
    if not names:  # its first column then names a card too
        first = [*table.having("attribute", "color", "place", "text"), *table.columns][0]
        table.columns.append(replace(first, role="card"))
    return table
