"""The order of a table's cells as a reader means it, and the rows that a page keeps of a table that is too long."""

import re
from collections.abc import Sequence
from fractions import Fraction
from math import inf
from typing import NamedTuple

from ludograph.design.views.text.report import Table

# A hyphen after a letter or a digit is no sign, and a comma parts thousands only before three digits.
_NUMBER = re.compile(
    r"((?<![\w)])[-+\u2212])?([0-9]{1,3}(?:,[0-9]{3})+(?![0-9])|[0-9]+)(\.[0-9]+)?(e[-+][0-9]{1,3})?(?:/([1-9][0-9]*))?"
)
_WORDS = {"-": 0, "yes": 100, "never": inf}  # as they stand among chances in per cent, and among times
_BLANKS = ("", "none")
_Key = tuple[tuple[str, Fraction | float, int], ...]


class Row(NamedTuple):
    cells: list[str]
    ranks: list[int]  # of each cell in its column, from 1; a blank has 0


def sortable(table: Table, most: int) -> list[Row]:
    """Its rows, in their order. If there are too many, the first, the best and both ends of each column are kept."""
    ranks = [_ranks(column) for column in zip(*table.rows, strict=True)]
    kept = {table.best} if table.best is not None else set()
    for column in ranks[1:] if len(table.rows) > most else ():
        kept |= {column.index(rank) for rank in (1, max(column)) if rank and rank in column}
    others = [at for at in range(len(table.rows)) if at not in kept]
    shown = sorted([*kept, *others[: max(most - len(kept), 0)]])
    return [Row(table.rows[at], [column[at] for column in ranks]) for at in shown]


def _ranks(column: Sequence[str]) -> list[int]:
    keys = {text: _key(text) for text in {*column} if text not in _BLANKS}
    places = {key: rank for rank, key in enumerate(sorted({*keys.values()}), 1)}
    return [places[keys[text]] if text in keys else 0 for text in column]


def _key(text: str) -> _Key:
    """Each number in it, with the words before that. "<1%" comes just before "1%", and ">99%" just after "99%"."""
    if text in _WORDS:
        return (("", _WORDS[text], 0),)
    found, end = [], 0
    for match in _NUMBER.finditer(text):
        words, end = text[end : match.start()], match.end()
        found.append((words.rstrip("<>").casefold(), _amount(match), words.endswith(">") - words.endswith("<")))
    return (*found, (text[end:].casefold(), -inf, 0))


def _amount(match: re.Match[str]) -> Fraction | float:
    sign, whole, decimals, power, below = match.groups("")
    above = whole.replace(",", "") + decimals + power
    # The terms of a fraction may be too large for floats.
    size = Fraction(above) / int(below) if below else float(above)
    return -size if sign not in ("", "+") else size
