"""Finding the tables of cards on a sheet. They are cut out, and what is left may be a board."""

import re
from dataclasses import replace
from itertools import pairwise

from ludograph.design.exchange.importing import cells, titles
from ludograph.design.exchange.importing.finding import tables_under
from ludograph.design.exchange.importing.tables import Column, Meanings, Row, Sheet, Table, recast

_CARDS = r"\b(?:cards?|decks?|karten?|cart[ae]s?|kaart(?:en)?)\b"
_COUNT = r"(?:(?:no|number|total) )?(?:of|(?:of )?(?:qty|quantity|copies|count|multi)|anzahl|quantite|cantidad|aantal)"
_OF_BOARDS = ("square", "from", "bottom", "neighbours", "x", "slides")
_UNNAMED = r"(?i)^(?:sheet|tabelle|feuil|feuille|hoja|blad|foglio) ?\d*$"  # what spreadsheets call a new sheet


def says_cards(title: str) -> bool:
    """Such as "Event cards". A longer title may be that of the game."""
    return bool(re.fullmatch(rf"(?:\w+ )?(?:{_CARDS}|tickets)(?: \d+)?", " ".join(titles.words_of(title))))


def cut_out_decks(sheet: Sheet, file: str, meanings: Meanings) -> list[Table]:
    """Their cells are emptied on the sheet. A table may start at the left edge, or after an empty column."""
    rows, tables = sheet.rows, list[Table]()
    for number, row in enumerate(rows):
        filled = [at for at, cell in enumerate(row.cells) if cell]
        runs = pairwise([*(at for before, at in pairwise(filled) if at > before + 1), None])
        starts = (first for first, last in runs if _starts_a_table(row.holding(*row.cells[first:last]), meanings))
        for own in (slice(*ends) for ends in pairwise([0, *starts, None])):
            above = [*filter(None, rows[number - 1].cells[own])] if number else []
            title = next(filter(says_cards, [*above, sheet.name]), "")
            if _has_cards(row.holding(*row.cells[own]), meanings, title, file, is_apart=len(above) < 2):
                header, *body = _block(rows, number, own, meanings)
                tables.append(_as_cards(meanings.table(header.cells, body), sheet, title, file))
                for cut in rows[number - (len(above) == 1) : number + 1 + len(body)]:
                    cut.cells[own] = [""] * len(cut.cells[own])
    return tables


def _block(rows: list[Row], first: int, own: slice, meanings: Meanings) -> list[Row]:
    """It lasts until the heading of another table. Beside another table, an empty row ends it too."""
    block: list[Row] = []
    for row in (rows[at].holding(*rows[at].cells[own]) for at in range(first, len(rows))):
        if block and len(block[-1].filled) < 2 and _starts_a_table(row, meanings):
            return block[:-1]
        if own.start and not row.filled:
            break
        block.append(row)
    return block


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


def _starts_a_table(row: Row, meanings: Meanings) -> bool:
    """A card may be called Village, so it takes more than a word for a site to start a board."""
    return _has_cards(row, meanings) or any(table.having(*_OF_BOARDS) for table in tables_under(row, meanings))


def _is_titles(row: Row, meanings: Meanings) -> bool:
    """It has a title that cards have, or else only short words."""
    is_short = all(len(cell.split()) < 3 and not cells.is_number(cell) for cell in row.filled) and len(row.filled) > 1
    known = (_role(meanings.column(cell)) in ("card", "count", "note") for cell in row.filled)
    return is_short or (not cells.is_number(row.filled[0]) and any(known))


def _has_cards(row: Row, meanings: Meanings, title: str = "", file: str = "", *, is_apart: bool = True) -> bool:
    """Copies say so wherever they stand. Other signs count only in a row that stands apart, as a header does."""
    if len(row.filled) < 2 or meanings.header or not _is_titles(row, meanings):
        return False
    columns = meanings.table(row.filled).columns
    roles, first = [*map(_role, columns)], " ".join(titles.words_of(columns[0].meaning))
    board = next((at for at, column in enumerate(columns) if column.role in (*_OF_BOARDS, "site")), None)
    has_copies = "count" in roles[:board] and not {"card", "note", "effect"}.isdisjoint(roles) and first != "position"
    if has_copies or (title and is_apart):
        return board is None or columns[board].role != "square"
    has_names = "card" in roles and (says_cards(file) or ("note" in roles and not tables_under(row, meanings)))
    return is_apart and board is None and bool(has_names or re.fullmatch(rf"{_CARDS}(?: (?:name|type|no|id))?", first))


def _role(column: Column) -> str:
    """What a column is in a table of cards."""
    words = " ".join(titles.words_of(column.meaning))
    if re.fullmatch(_COUNT, rest := re.sub(rf"{_CARDS}|(?:rule|main|body|effect) (?=text)", "", words).strip()):
        return "count"
    role = titles.read(rest or "name")[0] if words else column.role
    return role if role != "label" else "deck" if words.startswith("deck") else "card"


def _as_cards(table: Table, sheet: Sheet, title: str, file: str) -> Table:
    header = [column.title for column in table.columns if column.title]
    table.rows, table.sheet = [row for row in table.rows if row.filled != header], sheet
    table.deck = title or re.sub(_UNNAMED, "", sheet.name) or file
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
