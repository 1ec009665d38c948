"""From the bytes of a workbook to rows of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing.cells import clean
from ludograph.design.exchange.importing.tables import Row, Sheet


def read_workbook(data: bytes, file: str) -> list[Sheet]:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):  # about styles
            unpacked = sum(part.file_size for part in archive.infolist())
            limits.within(unpacked, limits.UNPACKED_BYTES, "bytes of unpacked workbook", "save the game's sheets alone")
            return list(_sheets(data, archive, file))
    except LudographError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        remedy = "save it again as .xlsx, without a password, or as CSV"
        raise LudographError(f"cannot read this as a workbook ({shown(str(error))}); {remedy}.") from None


def _sheets(data: bytes, archive: zipfile.ZipFile, file: str) -> Iterator[Sheet]:
    from openpyxl import load_workbook, utils  # slow to import

    books: Any = [load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)]
    # A program that cannot calculate stores no value, or else 0 and this flag. openpyxl sees the flag in every book.
    heads = (archive.read(name) for name in archive.namelist() if name.endswith("/workbook.xml"))
    unworked = (None, 0) if any(re.search(rb'fullCalcOnLoad="[1t]', head) for head in heads) else (None,)
    row_count = cell_count = 0
    for values, formulas in zip(*(book.worksheets for book in books), strict=True):
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # some programs write a wrong size
        ranges = re.findall(rb'mergeCell ref="(\w+):[A-Z]+(\d+)"', archive.read(values._worksheet_path))
        merged = {utils.coordinate_to_tuple(first.decode()): int(last) for first, last in ranges}
        rows, carried = list[Row](), dict[int, tuple[str, int]]()  # by column, a merged cell's text and its last row
        for line, (cells, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
            texts = {at: _text(*both, unworked) for at, both in enumerate(zip(cells, written, strict=True))}
            texts |= {at: text for at, (text, last) in carried.items() if line <= last and any(texts.values())}
            carried |= {at: (text, merged[line, at + 1]) for at, text in texts.items() if (line, at + 1) in merged}
            cell_count = limits.within(cell_count + len(texts) + 1, limits.CELLS, "cells")
            width = limits.within(max((at + 1 for at in texts if texts[at]), default=0), limits.COLUMNS, "columns")
            if width or (rows and rows[-1].cells):
                row_count = limits.within(row_count + 1, limits.ROWS, "rows")
                place, name = f"{file}[{values.title}]:{line}", f"row {line} of {values.title}"
                rows.append(Row(place, name, [texts.get(at, "") for at in range(width)]))
        yield Sheet(rows, values.title, hidden=values.sheet_state != "visible")


def _text(cell: Any, written: Any, unworked: tuple[object, ...]) -> str:
    if written.data_type == "f" and cell.data_type != "str" and cell.value in unworked:
        return "#NO_VALUE!"
    text = f"{cell.value:.15g}" if isinstance(cell.value, float) else "" if cell.value is None else str(cell.value)
    return clean(text.removesuffix(" 00:00:00") if text and cell.is_date else text)
