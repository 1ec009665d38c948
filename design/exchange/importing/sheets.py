"""From the bytes of a CSV file or a workbook to rows of text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any, NamedTuple

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing.cells import clean
from ludograph.design.exchange.importing.notes import Notes, Row

_SEPARATORS = "\t;|,"  # commas come last, as they may be decimal ones
_SAMPLE = 200  # rows from which to tell the separator


class Sheet(NamedTuple):
    rows: list[Row]
    name: str = ""
    separator: str = ""
    hidden: bool = False


def decode(data: bytes, notes: Notes) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import

    found = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if found.contains_replacement_characters:
        raise LudographError("this is not text in UTF-8, UTF-16 or Windows-1252; save it as CSV in UTF-8.")
    if not (found.original_encoding or "utf").startswith("utf"):
        notes.understand(f"The text is read as {found.original_encoding}; if names look wrong, save it as UTF-8.")
    return found.unicode_markup or ""


def read_separated(text: str, file: str, is_header: Callable[[Row], bool]) -> Sheet:
    """The separator is the one that gives a header row, or else splits the most lines."""
    limits.within(max(text.count("\n"), text.count("\r")), limits.ROWS, "lines")
    limits.within(max(map(text.count, _SEPARATORS)), limits.CELLS, "cells")

    def merit(separator: str) -> tuple[bool, int]:
        rows: list[Row] = []
        with suppress(LudographError):
            rows.extend(islice(_rows(text, file, separator), _SAMPLE))
        return any(is_header(row) for row in rows if len(row.cells) <= limits.COLUMNS), sum(
            len(row.cells) > 1 for row in rows
        )

    separator = max(_SEPARATORS, key=merit)
    rows = list(_rows(text, file, separator))
    limits.within(max((len(row.cells) for row in rows), default=0), limits.COLUMNS, "columns")
    return Sheet(rows, separator=separator)


def _rows(text: str, file: str, separator: str) -> Iterator[Row]:
    unpadded = re.sub(rf'" +(?=[{separator}\r\n]|$)', '"', text)
    reader = csv.reader(io.StringIO(unpadded, newline=None), delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield Row(f"{file}:{line}", f"line {line}", [*map(clean, cells)])
            line = reader.line_num + 1
    except csv.Error as error:
        message = f"cannot split this line into cells ({error}); check that its quotation marks are in pairs."
        raise LudographError(message, place=f"{file}:{line}") from None


def read_workbook(data: bytes, file: str) -> list[Sheet]:
    import openpyxl  # slow to import

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            unpacked = sum(part.file_size for part in archive.infolist())
        limits.within(unpacked, limits.UNPACKED_BYTES, "bytes of unpacked workbook", "save the board's sheets alone")
        with warnings.catch_warnings(action="ignore"):  # about styles and other things that are not read
            values, formulas = (
                openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)
            )
            return list(_sheets(zip(values.worksheets, formulas.worksheets, strict=True), file))
    except LudographError:
        raise
    except Exception as error:  # openpyxl has no error of its own for a damaged file
        remedy = "save it again as .xlsx, without a password, or as CSV"
        raise LudographError(f"cannot read this as a workbook ({shown(str(error))}); {remedy}.") from None


def _sheets(pairs: Iterable[tuple[Any, Any]], file: str) -> Iterator[Sheet]:
    row_count = cell_count = 0
    for values, formulas in pairs:
        for sheet in (values, formulas):
            sheet.reset_dimensions()  # some programs write a wrong size
        rows: list[Row] = []
        for line, (cells, written) in enumerate(zip(values.rows, formulas.rows, strict=True), 1):
            cell_count = limits.within(cell_count + len(cells) + 1, limits.CELLS, "cells")
            texts = [_text(*both) for both in zip(cells, written, strict=True)]
            while texts and not texts[-1]:
                texts.pop()
            if texts or (rows and rows[-1].cells):
                row_count = limits.within(row_count + 1, limits.ROWS, "rows")
                limits.within(len(texts), limits.COLUMNS, "columns")
                rows.append(Row(f"{file}[{values.title}]:{line}", f"row {line} of {values.title}", texts))
        yield Sheet(rows, values.title, hidden=values.sheet_state != "visible")


def _text(cell: Any, written: Any) -> str:
    if cell.value is None:  # a formula has no value until a spreadsheet has opened the file
        return "#NO_VALUE!" if written.data_type == "f" and cell.data_type != "str" else ""
    text = f"{cell.value:.15g}" if isinstance(cell.value, float) else str(cell.value)
    return clean(text.removesuffix(" 00:00:00") if cell.is_date else text)
