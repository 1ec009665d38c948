"""A map whose only titles are the names of its sites: a matrix, or a line for each site with its neighbours."""

import re
from itertools import dropwhile

from ludograph.boards.support.errors import shown
from ludograph.design.exchange.importing import cells
from ludograph.design.exchange.importing.tables import Meanings, Row, Table


def read_matrix(rows: list[Row], meanings: Meanings) -> list[Table]:
    """Its header and its first column have the same names. Other numbers than 1 are lengths."""
    header, *body = [*dropwhile(lambda row: len(row.filled) < 3, (row for row in rows if row.filled))] or [rows[0]]
    names = {cells.folded(name) for name in header.cells[1:] if name}
    firsts = {cells.folded(row.cells[0]) for row in body if len(row.filled) > 1 or cells.folded(row.cells[0]) in names}
    if len(names & firsts) < max(3, len(names) / 2) or cells.is_number(header.cells[0]):
        return []
    marks = [cells.folded(cell) for row in body for cell in row.cells[1:] if not cells.is_nothing(cell)]
    if not cells.mostly(lambda mark: mark in cells.YES or cells.is_number(mark), marks):  # they may be neighbours
        return []
    for name in sorted((names ^ firsts) - {""}):
        raise header.error(f"in this matrix {shown(name)} has a row or a column, but not both; correct or remove it.")
    marked = ((row, name, text) for row in body for name, text in zip(header.cells[1:], row.cells[1:], strict=False))
    routes = [row.holding(row.cells[0], name, text) for row, name, text in marked if name != row.cells[0]]
    routes = [route for route in routes if not (cells.is_nothing(route.cells[2]) or cells.number(route.cells[2]) == 0)]
    is_plain = all(cells.folded(route.cells[2]) in cells.YES or cells.number(route.cells[2]) == 1 for route in routes)
    for route in (route for route in routes if not (is_plain or type(cells.number(route.cells[2])) is int)):
        problem = f"{shown(route.cells[2])} under {shown(route.cells[1])} is no whole number"
        raise route.error(f"{problem}; in a matrix, write 1 or a length for a bridge, and leave other cells empty.")
    return [meanings.table(["site a", "site b", "-" if is_plain else "length"], routes)] if routes else []


def read_neighbours(rows: list[Row], meanings: Meanings) -> list[Table]:
    """It must bear itself out: nearly every name that follows another starts a line too."""
    lines = [row for row in rows if row.filled and not row.filled[0].startswith("#")]
    parting = r"\s*[:;]\s*" if any(len(row.filled) > 1 for row in lines) else r"[:\s]+"
    lists = [[name for cell in row.filled for name in re.split(parting, cell) if name] or [""] for row in lines]
    firsts = {cells.folded(names[0]) for names in lists if not cells.is_number(names[0])}
    known = [cells.folded(name) in firsts for names in lists for name in names[1:]]
    if 10 * sum(known) <= 9 * len(known) or not len(firsts) == len(lines) < len(known):
        return []
    listed = [row.holding(name, ";".join([*rest, ""])) for row, (name, *rest) in zip(lines, lists, strict=True)]
    return [meanings.table(["site", "neighbours"], listed)]
