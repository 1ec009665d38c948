"""Finding the tables on a sheet: under titles, one below the other, or side by side."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells
from ludograph.design.exchange.importing.headers import (
    ENDS,
    KEYS,
    Meanings,
    SheetColumn,
    is_about,
    is_bare_kind,
    slope_of,
    slope_of_heading,
    words_of,
)
from ludograph.design.exchange.importing.notes import Notes, Row
from ludograph.design.exchange.importing.sheets import Sheet

_TELLING = {"to", "effect", "steps", "flag", "x", "neighbours", "next", "track"}
_WAYS = {"forward": 1, "forwards": 1, "back": -1, "backward": -1, "backwards": -1}
_PREAMBLE = 5  # rows in which a better header can follow a doubtful one
FIRST, LAST = ("start", "begin", "beginning"), ("finish", "goal", "end")


@dataclass
class SheetTable:
    """Either links, with two ends, or places, with a key that names each."""

    columns: list[SheetColumn]
    rows: list[Row] = field(default_factory=list)
    slope: int = 0  # from a heading
    sheet: str = ""
    decimal_comma: bool = False

    def having(self, *roles: str) -> list[SheetColumn]:
        return [column for column in self.columns if column.role in roles]

    @property
    def of_links(self) -> bool:
        return not self.having(*KEYS)

    @property
    def keys(self) -> list[SheetColumn]:
        """The columns that no row can do without."""
        return self.having(*KEYS) or sorted(self.having(*ENDS, "pair"), key=lambda c: c.role in ("to", "top"))

    @cached_property
    def numbered(self) -> bool:
        texts = [row.cell(key.at) for row in self.rows for key in self.keys]
        return 2 * sum(map(_is_numeric, texts)) >= sum(map(bool, texts))

    def types_in(self, row: Row) -> list[str]:
        return ["".join(words_of(row.cell(column.at))) for column in self.having("type")]

    def slope_in(self, row: Row, *columns: SheetColumn) -> int:
        types = [row.cell(column.at) for column in self.having("type")]
        said = [slope_of(text) or _WAYS.get(text.casefold(), 0) for text in types]
        return next(filter(None, [*said, *(column.slope for column in columns), self.slope]), 0)


def _is_numeric(text: str) -> bool:
    return bool(
        re.fullmatch(r"(?i)(?:square |space |field |tile |cell |#)?[-+\d(][-+\d.,e ]*", text) or cells.pair(text)
    )


def is_header(row: Row, meanings: Meanings) -> bool:
    return bool(_header(row, meanings))


def _header(row: Row, meanings: Meanings) -> list[SheetTable]:
    if len(row.filled) < 2 or any(re.fullmatch(r"\W*\d[\W\d]*", cell) for cell in row.filled):
        return []
    return _side_by_side([meanings.column(title, at) for at, title in enumerate(row.cells)])


def _side_by_side(columns: list[SheetColumn]) -> list[SheetTable]:
    """A table ends where a column comes that it has no room for, or at the last gap before that."""
    groups: list[list[SheetColumn]] = [[]]
    for column in columns:
        group = groups[-1]
        if _is_full(group, column):
            last = max(at for at, each in enumerate(group) if each.role in (*ENDS, *KEYS, "pair", "slides"))
            gaps = [
                at for at, each in enumerate(group) if not each.title and at > last + (group[last].role == "slides")
            ]
            again = [at for at, each in enumerate(group) if at > last and each.title and each.title == group[0].title]
            cut = [*gaps[-1:], *again, len(group)][0]
            groups[-1:] = [group[:cut], group[cut:]]
        groups[-1].append(column)
    settled = [_settled(group) for group in groups]
    if not all(settled):  # no table is read without its neighbour
        return []
    return [SheetTable(each) for each in settled]


def _is_full(group: list[SheetColumn], column: SheetColumn) -> bool:
    if column.role not in (*ENDS, *KEYS, "pair", "slides"):
        return False
    roles = Counter(each.role for each in group)
    ends, keys, after_gap = (
        sum(roles[end] for end in ENDS),
        roles["square"] + roles["site"],
        group and not group[-1].title,
    )
    if ends > 1 and not (keys and roles["to"] == ends):
        return column.role not in KEYS or bool(after_gap)
    if keys:
        is_second = column.role in KEYS and any(each.title == column.title for each in group)
        return (is_second and len(group) > 1) or bool(after_gap and len(group) > 2 and column.role != "to")
    return bool(roles["pair"] or (roles["slides"] and column.role == "slides"))


def _settled(group: list[SheetColumn]) -> list[SheetColumn]:
    """The columns with the roles that they have beside each other, or none if they make no table."""

    def having(*roles: str) -> list[SheetColumn]:
        return [column for column in group if column.role in roles]

    def recast(columns: Sequence[SheetColumn], role: str) -> None:
        group[:] = [column._replace(role=role) if column in columns else column for column in group]

    keys, kinds, ends = having(*KEYS), having("slides"), having(*ENDS)
    if len(keys) == 2 and keys[0].role == keys[1].role and keys[0].title == keys[1].title and not ends:
        recast(keys[:1], "from")
        recast(keys[1:], "to")
    elif len(ends) == 1 and ends[0].role == "to" and kinds and not (keys or having("number")):
        recast(kinds[:1], "from")
    ends = having(*ENDS)
    roles = sorted(end.role for end in ends)
    if roles in (["from", "to"], ["bottom", "top"], ["from", "top"], ["bottom", "from"]):
        if "from" in roles:
            recast([end for end in ends if end.role != "from"], "to")
        slope = next((each.slope for each in having(*ENDS, "slides") if each.slope), 0)
        recast(having(*KEYS, "number", "slides", "pair"), "serial")
        return [column._replace(slope=slope) if column.role in ENDS else column for column in group]
    if set(roles) - {"to"}:
        return []
    if not (keys or ends or having("effect", "x")) and len(pairs := having("pair", "slides")) == 1:
        recast(having("number"), "serial")
        recast(pairs, "pair")
        return group
    recast(having("slides"), "to")
    telling = having(*_TELLING)
    if not keys and (stand_in := having("number")[:1] if telling or having("label") else []):
        recast(stand_in, "square")
    elif not keys and telling:
        recast(having("label")[:1], "site")
    recast(having(*KEYS)[1:] + having("pair"), "attribute")
    return group if having(*KEYS) and sum(bool(column.role) for column in group) > 1 else []


def find_tables(sheet: Sheet, meanings: Meanings, notes: Notes) -> tuple[list[SheetTable], list[Row]]:
    """The tables, and the rows above the first. With no header row there are no tables."""
    rows = sheet.rows
    starts = dict(_header_rows(rows, meanings))
    if meanings.header:
        given = _side_by_side([meanings.column(title, at) for at, title in enumerate(meanings.header)])
        if not given:
            raise LudographError("--columns describes no table; include from and to, or square and another column.")
        first = next((at for at, row in enumerate(rows) if len(row.filled) > 1), 0)
        starts = {at: [replace(table, rows=[]) for table in given] for at in starts or [first - 1]}
    found: list[SheetTable] = []
    for start, end in zip(starts, [*starts, len(rows)][1:], strict=False):
        above = next((row for row in reversed(rows[max(start - 2, 0) : max(start, 0)]) if row.filled), None)
        body = rows[start + 1 : end]
        while body and end < len(rows) and _is_title(body[-1]):
            body.pop()
        width = len(meanings.header or rows[start].cells)
        for row in (row for row in body if sheet.separator and any(row.cells[width:]) and not _is_comment(row)):
            remedy = f"give each column a title, and put quotation marks round a value with {sheet.separator!r} in it"
            raise LudographError(f"{row} has more cells than the header's {width}; {remedy}.", place=row.place)
        for table in starts[start]:
            table.sheet, table.decimal_comma = sheet.name, sheet.separator == ";"
            _settle_by_contents(table, body)
            _check_one_table(table, body, rows[start])
            if not any(slope_of(row.cell(column.at)) for column in table.having("type") for row in body):
                table.slope = _slope_above(table, above, len(starts[start])) or slope_of_heading(sheet.name)
            found += _filled(table, body, notes)
        _note_unread(starts[start], body, notes)
    return found, rows[: max(min(starts, default=len(rows)), 0)]


def _is_title(row: Row) -> bool:
    """Of the next table, as "Towns" is. A blank row counts as one too."""
    return not row.filled or (
        len(row.filled) == 1
        and bool(re.fullmatch(r"\w+s:?", row.filled[0]))
        and is_about(row.filled[0], "link", "site", "square")
    )


def _header_rows(rows: list[Row], meanings: Meanings) -> Iterator[tuple[int, list[SheetTable]]]:
    """Places can be called Start or Town A, so a row that reads as a header may still be a route."""
    uses = Counter((at, cell) for row in {tuple(row.cells) for row in rows} for at, cell in enumerate(row))
    current: list[SheetTable] = []
    for at, row in enumerate(rows):
        if not (tables := _header(row, meanings)):
            continue
        keys, previous = tables[0].keys, rows[at - 1]
        recurs = sum(uses[other.at, key.title] for key in keys for other in keys) > len(keys)
        if current:
            recent = rows[max(at - 4, 0) : at]
            in_numbers = any(all(_is_numeric(each.cell(key.at)) for key in current[0].keys) for each in recent)
            apart = len(previous.filled) < 2
            repeated = tables[0].columns == current[0].columns
            if not (repeated or (_is_sure(tables) and (in_numbers or not recurs)) or (apart and not recurs)):
                if apart and [key.title for key in keys] == [key.title for key in current[0].keys]:
                    remedy = "give both the same titles if both are part of the board, or else move it to another file"
                    raise LudographError(f"{row} starts a second table; {remedy}.", place=row.place)
                continue
        else:
            is_route = recurs and any(key.noun == "site" for key in keys)
            if is_route or (not _is_sure(tables) and _is_preamble(rows[at + 1 : at + _PREAMBLE], meanings)):
                continue
        current = tables
        yield at, tables


def _is_preamble(below: list[Row], meanings: Meanings) -> bool:
    """Whether a surer header follows so soon that the rows between are no table."""
    sure = next((at for at, row in enumerate(below) if _is_sure(_header(row, meanings))), None)
    return sure is not None and sum(len(row.filled) > 1 for row in below[:sure]) < 2


def _is_sure(tables: list[SheetTable]) -> bool:
    return any(len(table.keys) == 2 or table.having(*_TELLING) for table in tables)


def _slope_above(table: SheetTable, above: Row | None, abreast: int) -> int:
    """A title speaks for the columns from its own to the next title's."""
    if above is None or any(map(_is_numeric, above.cells)):
        return 0
    first = min(column.at for column in table.columns if column.title)
    over = [*filter(None, above.cells[first : table.columns[-1].at + 1])]
    return slope_of_heading(" ".join(over if over or abreast > 1 else above.filled))


def _settle_by_contents(table: SheetTable, body: list[Row]) -> None:
    """What a header leaves open, and the cells below it settle."""

    def numeric(column: SheetColumn) -> bool:
        texts = [text for row in body if (text := row.cell(column.at))]
        return 2 * sum(cells.number(text) is not None for text in texts) > len(texts)

    roles: dict[SheetColumn, str] = {}
    key, numbers = table.keys[0], table.having("number")
    if key.role == "pair" and numeric(key):  # one title over two columns
        beside = next((c for c in table.columns if c.at == key.at + 1), SheetColumn("", "", "", at=key.at + 1))
        if not beside.title and numeric(beside):
            others = [column for column in table.columns if column not in (key, beside)]
            table.columns = [*others, key._replace(role="from"), key._replace(role="to", at=beside.at)]
    elif key.role == "square" and numbers and numeric(numbers[0]) and not numeric(key):
        roles = {key: "label", numbers[0]: "square"}
    for column in table.having("attribute", "serial", *([] if table.of_links else ["to"])):
        texts = [text for row in body if (text := row.cell(column.at))]
        if not column.given and 2 * sum(map(is_bare_kind, texts)) > len(texts):  # such as "Snake or ladder"
            roles[column] = "type"
    table.columns = [column._replace(role=roles.get(column, column.role)) for column in table.columns]


def _check_one_table(table: SheetTable, body: list[Row], header: Row) -> None:
    """Beyond an empty column, a name and an effect may be a table of something else."""
    for gap, first in pairwise(table.columns):
        is_apart = gap.at > table.keys[0].at and not gap.title and not any(row.cell(gap.at) for row in body)
        for column in table.having("effect", "steps") if is_apart and first.role == "attribute" else []:
            if column.at > first.at and not (column.given or table.of_links):
                choice = f"--columns '{column.title}=-' if so, or --columns '{column.title}={column.role}' if not"
                problem = f"the columns from {shown(first.title)} on may be another table"
                raise LudographError(f"{problem}; add {choice}.", place=header.place)


def _is_comment(row: Row) -> bool:
    return bool(re.match(r"# |//|```", " ".join(row.filled))) and cells.number(row.filled[0][2:]) is None


def _filled(table: SheetTable, body: list[Row], notes: Notes) -> list[SheetTable]:
    """The table with its rows. A heading such as "Snakes" among them starts another."""
    own = [row for row in body if any(row.cell(column.at) for column in table.columns if column.role)]
    numbered, parts = replace(table, rows=own).numbered, [table]
    for row in own:
        keys = [row.cell(key.at) for key in table.keys]
        is_end = not table.of_links and cells.folded(keys[0]) in (*FIRST, *LAST)
        others = [row.cell(column.at) for column in table.columns if column.role not in ("serial", "type", "")]
        if not any(others) and (len(row.filled) > 1 or _is_numeric(row.filled[0])):
            continue  # a row that is only numbered in advance, or belongs to a longer table beside this one
        if _is_comment(row) or (_is_total(row) and (numbered or not all(keys) or len(keys) == 1)):
            notes.leave_out("Comments and totals", row)
        elif len(row.filled) == 1 and not is_end and _is_heading(row, numbered or not any(keys)):
            parts.append(replace(table, rows=[], slope=slope_of_heading(row.filled[0])))
            if not parts[-1].slope:
                notes.leave_out("Lines that are no part of a table", row)
        elif row is own[0] and _is_units(row, keys):
            notes.leave_out("A second row of titles", row)
        else:
            parts[-1].rows.append(row)
    return [part for part in parts if part.rows]


def _is_total(row: Row) -> bool:
    return bool(re.fullmatch(r"(?:grand |sub)?(?:totals?|sum|summe):?", cells.folded(row.filled[0])))


def _is_heading(row: Row, may_be: bool) -> bool:
    """Whether a row's only cell is a heading or a remark, rather than what is left of an entry."""
    (text,) = row.filled
    is_prose = len(text.split()) > 3 and len(re.findall(r"\d+", text)) != 2
    is_title = not re.search(r"\d", text) and bool(row.cells[0] or slope_of_heading(text))
    return may_be and not cells.is_fault(text) and (is_prose or is_title)


def _is_units(row: Row, keys: list[str]) -> bool:
    """Such as "(km)", with no name or number where a row has its squares."""
    is_keyless = all(re.fullmatch(r"[(\[]\D*[)\]]|-|", key) for key in keys)
    return is_keyless and all(re.fullmatch(r"[(\[]\D*[)\]]|\D{1,5}", cell) for cell in row.filled)


def _note_unread(tables: list[SheetTable], body: list[Row], notes: Notes) -> None:
    columns = {column.at: column for table in tables for column in table.columns}
    for at in sorted({at for row in body for at, cell in enumerate(row.cells) if cell}):
        column = columns.get(at)
        if column is None or not column.title:
            notes.leave_out("Columns with no title", f"number {at + 1}")
        elif column.role in ("", "serial"):
            notes.leave_out("Columns", shown(column.title))
