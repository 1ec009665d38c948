"""Writing CSV that is safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterable


def as_csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: object) -> object:
    """Text that a spreadsheet would run as a formula gets an apostrophe before it. A plain number is none."""
    if isinstance(value, str) and re.match(r"\s*[-=+@]|[\t\r]", value) and not re.fullmatch(r"-[0-9.]+", value):
        return f"'{value}"
    return str(value).lower() if isinstance(value, bool) else value
