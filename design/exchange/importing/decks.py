"""Tables of cards on a sheet. They are no part of the board, and are cut out before it is read."""

from ludograph.design.exchange.importing.headers import Meanings, words_of
from ludograph.design.exchange.importing.notes import Notes, Row
from ludograph.design.exchange.importing.sheets import Sheet
from ludograph.design.exchange.importing.tables import is_header

_CARDS = {"card", "cards", "deck", "karte", "karten", "carte", "cartes", "carta", "cartas", "kaart"}


def without_decks(sheet: Sheet, meanings: Meanings, notes: Notes) -> Sheet:
    """A deck has a header that starts with a word for card, after an empty row or an empty column."""
    rows, first = list(sheet.rows), None  # the deck's first column, while its rows last
    for number, row in enumerate(sheet.rows):
        if first is not None and not any(row.cells[first:]):
            first = None
        if first is None and (first := _deck_at(sheet.rows, number, meanings)) is not None:
            notes.leave_out("Tables of cards (write them under [decks] in the game file)", row.name)
        if first is not None:
            rows[number] = row._replace(cells=row.cells[:first] or [""])
    return sheet._replace(rows=rows)


def _deck_at(rows: list[Row], number: int, meanings: Meanings) -> int | None:
    row = rows[number]
    for at, title in enumerate(row.cells):
        is_apart = not row.cells[at - 1] if at else number == 0 or len(rows[number - 1].filled) < 2
        if is_apart and row.cell(at + 1) and _is_card(title):
            own = [meanings.column(cell) for cell in row.cells[at:]]
            is_titles = not any(character.isdigit() for cell in row.cells for character in cell[:1])
            if is_titles and not own[0].given and not _names_squares(row._replace(cells=row.cells[at:]), meanings):
                return at
    return None


def _is_card(title: str) -> bool:
    words = set(words_of(title)) - {"name", "title", "type", "no"}
    return bool(words) and words <= _CARDS


def _names_squares(header: Row, meanings: Meanings) -> bool:
    return is_header(header, meanings) and any(
        meanings.column(title).role in ("square", "site", "from") for title in header.cells
    )
