"""From the bytes of a CSV file to rows of text."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing.cells import clean
from ludograph.design.exchange.importing.finding import tables_under
from ludograph.design.exchange.importing.reading import Notes
from ludograph.design.exchange.importing.tables import Meanings, Row, Sheet

_SEPARATORS = "\t;|,"  # commas come last, as they may be decimal ones
_SAMPLE = 200  # rows from which to tell the separator


def decode(data: bytes, encoding: str | None, notes: Notes) -> str:
    from bs4.dammit import UnicodeDammit  # slow to import

    found = UnicodeDammit(data, [encoding] if encoding else [], user_encodings=["utf-8", "windows-1252"])
    text, used = found.unicode_markup or "", found.original_encoding or "utf-8"
    remedy = "save it as CSV in UTF-8, or name its encoding, as in --encoding cp1251"
    if found.contains_replacement_characters or (encoding and used != encoding.lower()):
        raise LudographError(f"this is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}; {remedy}.")
    if not (encoding or used.startswith("utf")) and (word := re.search(r"\w{0,20}[^\0-\x7f]\w*", text)):
        notes.understand(f"The text is read as {used}, which gives {shown(word[0])}. If that is wrong, {remedy}.")
    return text


def read_separated(text: str, file: str, meanings: Meanings) -> Sheet:
    """The separator is the one that gives a header row, or else splits the most lines. Spaces are a last resort."""
    limits.within(max(text.count("\n"), text.count("\r")), limits.ROWS, "lines")
    separators = _SEPARATORS if any(map(text.count, _SEPARATORS)) or len(meanings.header) < 2 else " "
    limits.within(max(map(text.count, separators)), limits.CELLS, "cells")

    def merit(separator: str) -> tuple[bool, int]:
        rows: list[Row] = []
        with suppress(LudographError):
            rows.extend(islice(_rows(text, file, separator), _SAMPLE))
        split = [row for row in rows if len(row.cells) > 1]
        return any(tables_under(row, meanings) for row in split if len(row.cells) <= limits.COLUMNS), len(split)

    separator = max(separators, key=merit)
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
