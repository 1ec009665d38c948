"""A map from lists of routes and tables of sites."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from ludograph.boards.board import Edge, Node, as_node, check_edge, new_edge
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells
from ludograph.design.exchange.importing.attributes import read_attributes
from ludograph.design.exchange.importing.draft import Draft
from ludograph.design.exchange.importing.headers import DIRECTIONS, SheetColumn, words_of
from ludograph.design.exchange.importing.notes import Notes, Row, at, both
from ludograph.design.exchange.importing.tables import SheetTable

_OF_TRACKS = ("effect", "steps", "flag", "next", "track")


def read_map(tables: Sequence[SheetTable], notes: Notes) -> Draft:
    spelling = _spellings(tables, notes)
    sites: dict[Node, dict[str, Any]] = {}

    def site(text: str, column: SheetColumn, table: SheetTable) -> Node:
        if not text or text == "-" or cells.is_fault(text) or cells.is_date(text):
            raise cells.unreadable(text, column.title, "the name of a place")
        number = cells.number(text)
        if table.numbered and isinstance(number, int) and not cells.doubtful_mark(text):
            return number
        return as_node(spelling[cells.folded(text)])

    for table in (table for table in tables if not table.of_links):
        seen: dict[Node, Row] = {}
        for row, attributes in zip(table.rows, read_attributes(table, notes, *_OF_TRACKS), strict=True):
            with at(row):
                name = site(row.cell(table.keys[0].at), table.keys[0], table)
                if seen.setdefault(name, row) is not row:
                    raise LudographError(f"{both(seen[name], row)} both describe {shown(name)}; keep one.")
            sites.setdefault(name, {}).update(attributes)
    # Routes may call a numbered site by its name.
    labels = Counter(data.get("label") for data in sites.values())
    by_label = {
        data["label"]: name for name, data in sites.items() if labels[data.get("label", "")] == 1 and "label" in data
    }
    is_complete = bool(sites) and not any(table.having("neighbours", "to") for table in tables if not table.of_links)
    routes: list[Edge] = []
    for table in tables:
        found = []
        for row, ends, attributes in _routes(table, notes):
            with at(row):
                source, target = (site(text, column, table) for text, column in ends)
                source, target = (end if end in sites else by_label.get(end, end) for end in (source, target))
                for end in (source, target):
                    if end not in sites and is_complete:
                        notes.understand("Sites that routes name, but the table of sites does not", end)
                    sites.setdefault(end, {})
                found.append(new_edge("bridge", source, target, **attributes))
                check_edge(found[-1], sites, "site")
        routes += _once(found, notes, always=not table.of_links)
    if not routes:
        raise LudographError("there are places, but no routes between them; add a list with the columns from and to.")
    return Draft("map", sites, routes)


def _routes(table: SheetTable, notes: Notes) -> Iterator[tuple[Row, list[tuple[str, SheetColumn]], dict[str, Any]]]:
    keys = table.keys
    if not table.of_links:
        for row in table.rows:
            for column in table.having("neighbours", "to"):
                for other in cells.several(row.cell(column.at)):
                    yield row, [(row.cell(keys[0].at), keys[0]), (other, column)], {}
        return
    for row, attributes in zip(table.rows, read_attributes(table, notes, *_OF_TRACKS, "neighbours"), strict=True):
        with at(row):
            texts = _ends(table, row)
            if len(texts) != 2:
                raise cells.unreadable(row.cell(keys[0].at), keys[0].title, "a route such as Bern - Basel")
            said = any(map(DIRECTIONS.get, table.types_in(row)))
            for column in (column for column in table.having("directed", "undirected") if row.cell(column.at)):
                said = cells.is_yes(row.cell(column.at), column.title) == (column.role == "directed")
        yield row, [(texts[0], keys[0]), (texts[1], keys[-1])], attributes | {"directed": said}


def _ends(table: SheetTable, row: Row) -> Sequence[str]:
    texts = [row.cell(key.at) for key in table.keys]
    if table.keys[0].role != "pair":
        return texts
    return cells.pair(texts[0]) or re.split(rf" (?:{cells.DASH}|<->|to) ", texts[0])


def _spellings(tables: Sequence[SheetTable], notes: Notes) -> dict[str, str]:
    """Names that differ only in letter case are one place, spelt as it most often is."""
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for table in tables:
        lists = [] if table.of_links else table.having("neighbours", "to")
        for row in table.rows:
            for name in (*_ends(table, row), *(each for c in lists for each in cells.several(row.cell(c.at)))):
                uses[cells.folded(name)][name] += 1
    chosen = {
        key: max(names, key=lambda name: (names[name], name.istitle(), name == cells.narrow(name), -len(name)))
        for key, names in uses.items()
    }
    for key, names in uses.items():
        for name in (name for name in names if name != chosen[key]):
            notes.understand("Other spellings of a place", f"{shown(name)} for {shown(chosen[key])}")
    alike: dict[str, str] = {}
    for name in chosen.values():
        if (letters := "".join(words_of(name))) and (other := alike.setdefault(letters, name)) != name:
            notes.understand("Different places, though their names are alike", f"{shown(other)} and {shown(name)}")
    return chosen


def _once(routes: list[Edge], notes: Notes, *, always: bool) -> list[Edge]:
    """A list that has every route from both of its ends does not mean two bridges for each."""
    kept: list[Edge] = []
    waiting: Counter[tuple[Node, Node, str]] = Counter()
    for route in routes:
        attributes = repr(route.attributes)
        if route.two_way and waiting[route.target, route.source, attributes]:
            waiting[route.target, route.source, attributes] -= 1
        else:
            waiting[route.source, route.target, attributes] += route.two_way
            kept.append(route)
    if len(kept) == len(routes) or (waiting.total() and not always):
        return routes
    notes.understand("A route that is listed from both of its ends is one bridge.")
    for source, target, _ in +waiting:
        notes.understand("Two-way, though only one end lists the other", f"{source} - {target}")
    return kept
