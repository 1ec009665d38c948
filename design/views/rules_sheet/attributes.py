"""The values that rules read from the board, as a table."""

from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any

from ludograph.boards.board import Attributes
from ludograph.design.views.prose.blocks import Block, Table
from ludograph.design.views.rules_sheet.wording import capital, grouped, value_named
from ludograph.design.views.scene.naming import spoken


def attribute_table(
    head: str, holders: Mapping[Any, Attributes], read: Collection[str], name: Callable[[list[Any]], str]
) -> Iterator[Block]:
    """Holders with the same values share a row, and `name` names them."""
    keys = [*dict.fromkeys(key for data in holders.values() for key in data if key in read)] if read else []
    if not keys:
        return
    cells = ((holder, tuple(value_named(data.get(key, "")) for key in keys)) for holder, data in holders.items())
    rows = grouped(cells)
    blanks = " (where none is given, it is 0, no or nothing)" if any("" in row for row in rows) else ""
    yield f"The rules use these values{blanks}:"
    heads = [head, *(capital(spoken(key)) for key in keys)]
    yield Table(heads, [[name(own), *row] for row, own in rows.items() if any(row)])
