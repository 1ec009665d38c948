"""Files that are made on the spot, and imported."""

from pathlib import Path

import openpyxl
import pytest
from helpers import edges

import ludograph as lg


def read(contents, name="board.csv", **options):
    Path(name).write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return lg.import_game(name, **options)


def refusal(contents, name="board.csv", **options):
    with pytest.raises(lg.LudographError) as raised:
        read(contents, name, **options)
    return str(raised.value)


def slides(found):
    return sorted(edges(found.game.board, "slide"))


def bridges(found):
    return sorted(
        (*sorted(e[:2]), *(v for k, v in sorted(e.attributes.items()) if k != "kind")) for e in found.game.board.edges
    )


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name.strip("_"))
        sheet.sheet_state = "hidden" if name.startswith("_") else "visible"
        for row in rows:
            sheet.append(row)
    book.save("made.xlsx")
    return Path("made.xlsx").read_bytes()
