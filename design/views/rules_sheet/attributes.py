"""The values that rules read from the board, as a table."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from ludograph.boards.board import Attributes
from ludograph.design.views.prose.blocks import Block, Table
from ludograph.design.views.prose.grammar import capital, spoken
from ludograph.design.views.rules_sheet.wording import grouped, joined, value_named
from ludograph.rules.engine.columns import Columns


def attribute_table(
    head: str,
    holders: Mapping[Any, Attributes],
    columns: Columns,
    name: Callable[[list[Any]], str],
    told: Collection[str] = (),
) -> Iterator[Block]:
    """Holders with the same values share a row, and `name` names them. What is `told` elsewhere is left out."""
    read = {*columns.in_rules, *columns.counters} - {*told}
    keys = [*dict.fromkeys(key for data in holders.values() for key in data if key in read)] if read else []
    if not keys:
        return
    rows = grouped((holder, tuple(value_named(data.get(key, "")) for key in keys)) for holder, data in holders.items())
    blanks = {key in columns.counters for row in rows for key, cell in zip(keys, row, strict=True) if not cell}
    yield joined(
        f"The {head.lower()} have these values{' at the start' if columns.counters.keys() & keys else ''}.",
        True in blanks and "Where none is given, a counter starts as \u201cSetting up\u201d says.",
        False in blanks and f"Any {'other ' if True in blanks else ''}value that is not given is 0, no or nothing.",
    )
    heads = [head, *(capital(spoken(key)) for key in keys)]
    yield Table(heads, [[name(own), *row] for row, own in rows.items() if any(row)])
