"""Writing CSV that is safe to open in a spreadsheet."""

import codecs
import csv
import io
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile

from ludograph.analysis.rows import Sheet
from ludograph.analysis.settings import Progress
from ludograph.boards.support.errors import LudographError
from ludograph.boards.support.files import check_writable, in_a_folder, replacing

_ROWS_AT_ONCE = 256
_LONGEST_HEADER = 1_000_000
_FORMULA = re.compile(r"\s*[-=+@\uff0d\uff1d\uff0b\uff20]|[\t\r]")  # East Asian spreadsheets take the wide signs too
_NEGATIVE = re.compile(r"-([0-9]+\.?[0-9]*|\.[0-9]+)")


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def marked(text: str) -> str:
    """Excel reads UTF-8 only after a byte order mark. Other readers trip on one, so plain ASCII goes without."""
    return text if text.isascii() else f"\ufeff{text}"


def csv_pieces(sheet: Sheet, progress: Progress | None = None) -> Iterator[str]:
    """The header, and then a few rows at a time."""
    yield as_csv([sheet.columns])
    rows, done = iter(sheet.rows), 0
    while some := list(islice(rows, _ROWS_AT_ONCE)):
        yield as_csv(map(row.get, sheet.columns) for row in some)
        done += len(some)
        if progress:
            progress(done, sheet.size)


def csv_path(path: str) -> Path:
    """Checked before the work is done. Only earlier rows are replaced, so never a game or the sheet it came from."""
    if Path(path).suffix.lower() != ".csv":
        raise LudographError("rows go into a CSV file; end its name in .csv.", place=path)
    target = Path(os.path.realpath(in_a_folder(path)))
    if os.path.isfile(target):  # noqa: PTH113 - it never raises
        check_writable(Path(path))
    if os.path.lexists(target) and not _is_spare(target):
        message = "this file exists, and is not from an earlier --csv; choose another name, or move it away."
        raise LudographError(message, place=path)
    if not os.access(target.parent, os.W_OK):
        raise LudographError("this is not a file that can be written; choose another name.", place=path)
    return Path(path)


def write_csv(path: Path, sheet: Sheet, progress: Progress | None = None) -> None:
    """It is `marked`, without being in memory all at once."""
    with replacing(path) as file, TemporaryFile(dir=Path(file.name).parent) as body:
        plain = True
        for piece in csv_pieces(sheet, progress):
            plain &= piece.isascii()
            body.write(piece.encode(errors="replace"))
        body.seek(0)
        file.write(b"" if plain else codecs.BOM_UTF8)
        shutil.copyfileobj(body, file)


def _is_spare(path: Path) -> bool:
    """Whether it is empty, or has a header as ours are."""
    try:
        if not path.is_file():
            return False
        with path.open(encoding="utf-8-sig", errors="replace", newline="") as file:
            opening = file.read(_LONGEST_HEADER)
        header = next(csv.reader(io.StringIO(opening, newline="")), [])
    except (OSError, csv.Error):
        return False
    return not opening or (header[:1] in (["game"], ["experiment"], ["study"]) and header[-1] == "format")


def _cell(value: object) -> object:
    if isinstance(value, str):
        return _as_text(value)
    return str(value).lower() if isinstance(value, bool) else value


@lru_cache(maxsize=1024)  # most rows repeat the same few names
def _as_text(text: str) -> str:
    """What a spreadsheet would run as a formula gets an apostrophe before it. A plain number is none."""
    return f"'{text}" if _FORMULA.match(text) and not _NEGATIVE.fullmatch(text) else text
