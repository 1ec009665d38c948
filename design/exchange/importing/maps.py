"""A map from lists of routes and tables of sites."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

from ludograph.boards.board import Edge, Node, as_node, check_edge, new_edge
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells, titles
from ludograph.design.exchange.importing.attributes import read_attributes, says_yes
from ludograph.design.exchange.importing.reading import Draft, Notes
from ludograph.design.exchange.importing.tables import Column, Row, Table

_OF_TRACKS = ("effect", "steps", "flag", "next", "track")


def read_map(tables: Sequence[Table], notes: Notes) -> Draft:
    places, links = [each for each in tables if not each.of_links], [each for each in tables if each.of_links]
    uses: defaultdict[str, Counter[str]] = defaultdict(Counter)  # of each name, by its spellings
    for text in (text for table in tables for row in table.rows for text in _names(table, row)):
        uses[cells.folded(text)][text] += 1
    spelling, sites = _spellings(uses, notes), dict[Node, dict[str, Any]]()

    def site(table: Table, text: str, column: Column) -> Node:
        if not text or text == "-" or cells.DATE.fullmatch(text):
            raise cells.unreadable(text, column.title, "the name of a place")
        is_number = table.numbered and isinstance(cells.number(text), int) and not cells.THOUSANDS.fullmatch(text)
        return cells.whole(text, "", "") if is_number else as_node(spelling[cells.folded(text)])

    def bridge(table: Table, row: Row, ends: Sequence[str], **attributes: Any) -> Edge:
        with row.blamed():
            if not ends:
                raise cells.unreadable(row[table.keys[0]], table.keys[0].title, "a route such as Bern - Basel")
            named = site(table, ends[0], table.keys[0]), site(table, ends[1], table.keys[-1])
            edge = new_edge("bridge", *(end if end in sites else by_label.get(end, end) for end in named), **attributes)
            for end in (end for end in edge[:2] if end not in sites):
                sites[end] = {}
                if places:
                    notes.understand("Sites that routes name, but the table of sites does not:", end)
            check_edge(edge, sites, "site")
        return edge

    for table in places:
        _drop_headings(table, uses, notes)
        seen: dict[Node, tuple[Row, dict[str, Any]]] = {}
        for row, attributes in read_attributes(table, notes, *_OF_TRACKS).items():
            with row.blamed():
                first, said = seen.setdefault(name := site(table, row[table.keys[0]], table.keys[0]), (row, attributes))
            if first is not row and not (len(_names(table, row)) == 2 and attributes.items() <= said.items()):
                remedy = f"keep one, or if each row is a route, add {table.keys[0].option('from')}"
                raise row.clash(first, f"describe {shown(name)}; {remedy}")
            sites.setdefault(name, {}).update(attributes)
    labels = Counter(data.get("label") for data in sites.values())  # routes may call a numbered site by its name
    by_label = {data["label"]: name for name, data in sites.items() if labels[data.get("label", ())] == 1}
    listed = ((table, row, _names(table, row)) for table in places for row in table.rows)
    borders = [bridge(table, row, (name, other)) for table, row, (name, *others) in listed for other in others]
    routes = [
        bridge(table, row, _names(table, row), **attributes, directed=_is_one_way(table, row))
        for table in links
        for row, attributes in read_attributes(table, notes, *_OF_TRACKS, "neighbours").items()
    ]
    if not (routes or borders):
        remedy = "add a list with the columns from and to, or add --deck NAME if these are cards"
        raise LudographError(f"there are places, but no routes between them; {remedy}.")
    joined = {frozenset(route[:2]) for route in routes}
    borders = _once([border for border in borders if frozenset(border[:2]) not in joined], notes)
    return Draft("map", sites, borders + (_once(routes, notes, links[0].keys[-1]) if links else []))


def _names(table: Table, row: Row) -> Sequence[str]:
    """The ends of a route, or a site and then its neighbours."""
    if table.having("pair"):
        return cells.ends(row[table.keys[0]])
    lists = [] if table.of_links else table.having("neighbours", "to")
    return [*(row[key] for key in table.keys), *(name for column in lists for name in cells.several(row[column]))]


def _is_one_way(table: Table, row: Row) -> bool:
    filled = (column for column in table.having("directed", "undirected") if row[column])
    said = [says_yes(row, column) == (column.role == "directed") for column in filled]
    return said[-1] if said else any(map(titles.DIRECTIONS.get, table.types_in(row)))


def _drop_headings(table: Table, uses: dict[str, Counter[str]], notes: Notes) -> None:
    """Names that stand alone, and nowhere else, are islands. But if the table starts with one, they are headings."""
    lone = (row for row in table.rows if row.filled == [row[table.keys[0]]])
    alone = dict.fromkeys(row for row in lone if uses[cells.folded(row.filled[0])].total() == 1)
    if table.rows[0] in alone and len(alone) > 1 and len(table.rows[1].filled) > 1 and not table.numbered:
        notes.leave_out("Headings among the sites:", *alone)
        table.rows = [row for row in table.rows if row not in alone]


def _spellings(uses: dict[str, Counter[str]], notes: Notes) -> dict[str, str]:
    """Names that differ only in letter case are one place, spelt as it most often is."""
    chosen, alike = dict[str, str](), dict[str, str]()
    for key, names in uses.items():
        chosen[key] = best = max(names, key=lambda n: (names[n], n.istitle(), n == cells.narrow(n), -len(n)))
        notes.understand("Other spellings of a place:", *(f"{shown(n)} for {shown(best)}" for n in names if n != best))
        if (letters := "".join(titles.words_of(best))) and (other := alike.setdefault(letters, best)) != best:
            notes.understand("Different places, though their names are alike:", f"{shown(other)} and {shown(best)}")
    return chosen


def _once(routes: list[Edge], notes: Notes, far_end: Column | None = None) -> list[Edge]:
    """Neighbours list each other, and so does a list of routes in which most are there from both of their ends."""
    kept, waiting = list[Edge](), Counter[tuple[Node, Node, str]]()
    for route in routes:
        if route.two_way and waiting[mirror := (route.target, route.source, repr(route.attributes))]:
            waiting[mirror] -= 1
        else:
            waiting[route.source, route.target, repr(route.attributes)] += route.two_way
            kept.append(route)
    if len(routes) - len(kept) > (waiting.total() if far_end else 0):
        notes.understand("A route that is listed from both of its ends is one bridge.")
        notes.understand("Two-way, though only one end lists the other:", *(f"{a} - {b}" for a, b, _ in +waiting))
        routes = kept
    ways = dict.fromkeys(route[:2] for route in routes if route.two_way)
    remedy = "remove a row" + (f", or add {far_end.option('neighbours')}" if far_end and kept != routes else "")
    doubled = (f"{a} - {b}" for a, b in ways if (b, a) in ways and repr(a) < repr(b))
    notes.understand(f"Two bridges, as each end lists one (if it is the same, {remedy}):", *doubled)
    return routes
