"""Finding the tables of a board on a sheet: under titles, one below the other, or side by side."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells, effects, titles
from ludograph.design.exchange.importing.reading import Notes
from ludograph.design.exchange.importing.tables import ENDS, KEYS, Column, Meanings, Row, Sheet, Table, recast

_TELLING = {"to", "effect", "steps", "flag", "x", "neighbours", "next", "track"}
_LEADING = (*ENDS, *KEYS, "pair", "slides")
_PREAMBLE = 5  # rows in which a better header can follow a doubtful one


def tables_under(row: Row, meanings: Meanings) -> list[Table]:
    """None unless it is a header."""
    if len(row.filled) < 2 or any(re.fullmatch(r"\W*\d[\W\d]*", cell) for cell in row.filled):
        return []
    return _side_by_side(meanings.table(row.cells).columns)


def _side_by_side(columns: list[Column]) -> list[Table]:
    """A table ends where a column comes that it has no room for, or at the last gap before that."""
    groups: list[list[Column]] = [[]]
    for column in columns:
        if column.role in _LEADING and _is_full(group := groups[-1], column):
            last = max(at for at, each in enumerate(group) if each.role in _LEADING)
            gaps = [at for at in range(last + 1 + (group[last].role == "slides"), len(group)) if not group[at].title]
            again = [at for at in range(last + 1, len(group)) if group[at].title == group[0].title != ""]
            cut = [*gaps[-1:], *again, len(group)][0]
            groups[-1:] = [group[:cut], group[cut:]]
        groups[-1].append(column)
    tables = [*map(Table, groups)]
    return tables if all(map(_settle, tables)) else []  # no table is read without its neighbour


def _is_full(group: list[Column], column: Column) -> bool:
    roles, after_gap = Counter(each.role for each in group), bool(group and not group[-1].title)
    ends, keys = sum(roles[end] for end in ENDS), roles["square"] + roles["site"]
    if ends > 1 and not (keys and roles["to"] == ends):
        return column.role not in KEYS or after_gap
    if keys:
        is_second = column.role in KEYS and any(each.title == column.title for each in group)
        return (is_second and len(group) > 1) or (after_gap and len(group) > 2 and column.role != "to")
    return bool(roles["pair"] or (roles["slides"] and column.role == "slides"))


def _settle(table: Table) -> bool:
    """Gives the columns the roles that they have beside each other, and says whether they make a table."""
    having = table.having
    keys, kinds, ends = having(*KEYS), having("slides"), having(*ENDS)
    if len(keys) == 2 and keys[0].role == keys[1].role and keys[0].title == keys[1].title and not ends:
        keys[0].role, keys[1].role = "from", "to"
    elif ends == having("to")[:1] != [] and kinds and not (keys or having("number")):
        kinds[0].role = "from"
    elif ends == having("from")[:1] and having("neighbours"):
        recast("site", *ends)
    roles = sorted(end.role for end in having(*ENDS))
    if roles in (["from", "to"], ["bottom", "top"], ["from", "top"], ["bottom", "from"]):
        slope = next((each.slope for each in having(*ENDS, "slides") if each.slope), 0)
        for end in having(*ENDS):
            end.slope, end.role = slope, "to" if "from" in roles and end.role != "from" else end.role
        recast("serial", *having(*KEYS, "number", "slides", "pair"))
        return True
    if not (having(*KEYS) or roles or having("effect", "x")) and len(pairs := having("pair", "slides")) == 1:
        recast("serial", *having("number"))
        recast("pair", *pairs)
        return True
    recast("to", *having("slides"))
    if not having(*KEYS) and having("number") and having("label", *_TELLING):
        having("number")[0].role = "square"
    elif not having(*KEYS) and having(*_TELLING):
        recast("site", *having("label")[:1])
    recast("attribute", *having(*KEYS)[1:], *having("pair"))
    return set(roles) <= {"to"} and bool(having(*KEYS)) and len(table.columns) - len(having("")) > 1


def find_tables(sheet: Sheet, meanings: Meanings, notes: Notes) -> tuple[list[Table], list[Row]]:
    """The tables, and the rows above the first. With no header row there are no tables."""
    rows, found = sheet.rows, list[Table]()
    starts = dict(_header_rows(rows, meanings))
    first = next((at for at, row in enumerate(rows) if len(row.filled) > 1), 0)
    if meanings.header:
        starts = {at: _side_by_side(meanings.table(meanings.header).columns) for at in starts or [first - 1]}
        if not all(starts.values()):
            remedy = "include from and to, or square and another column, or add --deck NAME for cards"
            raise LudographError(f"--columns describes no table; {remedy}.")
    elif not starts and rows[first + 1 :] and not any(map(cells.is_numeric, rows[first + 1].cells[:1])):
        names = meanings.table(rows[first].cells)  # with nothing but names, the order of the rows must tell
        starts = {first: [names]} if names.having("label") and not names.having(*KEYS, *ENDS) else {}
        recast("square", *names.having("label")[:1])
    for start, end in pairwise([*starts, len(rows)]):
        above = next((row for row in reversed(rows[max(start - 2, 0) : max(start, 0)]) if row.filled), None)
        body = rows[start + 1 : end]
        while body and end < len(rows) and _is_title(body[-1], is_apart=not rows[start + len(body) - 1].filled):
            body.pop()
        for table in starts[start]:
            table.rows, table.sheet = body, sheet
            with rows[start].blamed():
                _settle_by_contents(table)
            if not any(map(titles.slope_of, table.texts(*table.having("type")))):
                table.slope = _slope_above(table, above, len(starts[start])) or titles.slope_of_heading(sheet.name)
        found += with_own_rows(starts[start], notes)
    return found, rows[: max(min(starts, default=len(rows)), 0)]


def _is_title(row: Row, *, is_apart: bool) -> bool:
    """Of the next table, as "Towns" is, or a word or two after a blank row. A blank row counts as one too."""
    text = ",".join(row.filled)
    is_noun = re.fullmatch(r"\w+s:?", text) and titles.is_about(text, "link", "site", "square")
    return not text or bool(is_noun or (is_apart and re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)?:?", text)))


def _header_rows(rows: list[Row], meanings: Meanings) -> Iterator[tuple[int, list[Table]]]:
    """Places can be called Start or Town A, so a row that reads as a header may still be a route."""
    uses = Counter((at, cell) for row in {tuple(row.cells) for row in rows} for at, cell in enumerate(row))
    in_tables = {cell for above, row in pairwise(rows) if len(above.filled) > 1 for cell in row.cells}
    current: list[Table] = []
    for at, row in enumerate(rows):
        if not (tables := tables_under(row, meanings)):
            continue
        keys, apart = tables[0].keys, len(rows[at - 1].filled) < 2
        recurs = sum(uses[other.at, key.title] for key in keys for other in keys) > len(keys)
        if current:
            recent = rows[max(at - 4, 0) : at]
            in_numbers = any(all(cells.is_numeric(each[key]) for key in current[0].keys) for each in recent)
            repeated = tables[0].columns == current[0].columns
            if not (repeated or (_is_sure(tables) and (in_numbers or not recurs)) or (apart and not recurs)):
                if apart and [key.title for key in keys] == [key.title for key in current[0].keys]:
                    remedy = "give both the same titles if both are part of the board, or else write Cards above it"
                    raise row.error(f"{row} starts a second table; {remedy}.")
                continue
        else:
            is_route = recurs and any(key.noun == "site" and key.title in in_tables for key in keys)
            if is_route or (not _is_sure(tables) and _is_preamble(rows[at + 1 : at + _PREAMBLE], meanings)):
                continue
        current = tables
        yield at, tables


def _is_preamble(below: list[Row], meanings: Meanings) -> bool:
    """Whether a surer header follows so soon that the rows between are no table."""
    sure = next((at for at, row in enumerate(below) if _is_sure(tables_under(row, meanings))), None)
    return sure is not None and sum(len(row.filled) > 1 for row in below[:sure]) < 2


def _is_sure(tables: list[Table]) -> bool:
    return any(len(table.keys) == 2 or table.having(*_TELLING) for table in tables)


def _slope_above(table: Table, above: Row | None, abreast: int) -> int:
    """A title speaks for the columns from its own to the next title's."""
    if above is None or any(map(cells.is_numeric, above.cells)):
        return 0
    first = min(column.at for column in table.columns if column.title)
    over = [*filter(None, above.cells[first : table.columns[-1].at + 1])]
    return titles.slope_of_heading(" ".join(over if over or abreast > 1 else above.filled))


def _settle_by_contents(table: Table) -> None:
    """What a header leaves open, and the cells below it settle."""
    key, numbers, labels = table.keys[0], table.having("number"), table.having("label")
    beside = next((each for each in table.columns if each.at == key.at + 1), Column("", "", "", at=key.at + 1))
    if key.role == "pair" and table.has_numbers(key) and not beside.title and table.has_numbers(beside):
        key.role = "from"  # one title over two columns
        table.columns = [*(each for each in table.columns if each != beside), replace(key, role="to", at=beside.at)]
    elif key.role == "pair" and labels and not any(map(cells.ends, table.texts(key))):  # a name and its links
        labels[0].role, key.role = "site", "neighbours"
    elif key.role == "square" and numbers and table.has_numbers(numbers[0]) and not table.has_numbers(key):
        key.role, numbers[0].role = "label", "square"
    elif key.role == "site" and len(set(table.texts(key))) < len(table.texts(key)):  # Region, then Territory
        names = [key, *labels, *(each for each in table.having("attribute") if each.noun == "site")]
        key.role = "attribute"
        max(names, key=lambda column: len(set(table.texts(column)))).role = "site"
    for column in table.having("attribute", "serial", *([] if table.of_links else ["to"])):
        if not column.given and cells.mostly(titles.is_bare_kind, table.texts(column)):  # such as "Snake or ladder"
            column.role = "type"
    if (last := [column for column in table.columns if column.title][-1]).role == "neighbours":  # they may run on
        more = range(last.at + 1, max((len(row.cells) for row in table.rows), default=0))
        table.columns[table.columns.index(last) + 1 :] = [replace(last, at=at) for at in more]
    for gap, first in pairwise(table.columns):  # beyond an empty column, a name and an effect may be something else
        is_apart = gap.at > table.keys[0].at and not gap.title and not table.texts(gap)
        for column in table.having("effect", "steps") if is_apart and first.role == "attribute" else []:
            if column.at > first.at and not (column.given or table.of_links):
                problem = f"the columns from {shown(first.title)} on may be another table"
                raise column.either(problem, {"-": "if so", column.role: "if not"})


def with_own_rows(abreast: list[Table], notes: Notes) -> list[Table]:
    """Tables that stand side by side have the same rows, until each has been given its own."""
    columns, separator = {each.at: each for table in abreast for each in table.columns}, abreast[0].sheet.separator
    width = max(columns) + 1
    for row in (row for row in abreast[0].rows if not (_is_comment(row) or _is_total(row))):
        if separator and any(row.cells[width:]):
            remedy = f"give each column a title, and put quotation marks round a value with {separator!r} in it"
            raise row.error(f"{row} has more cells than the header's {width}; {remedy}.")
        for at, text in ((at, text) for at, text in enumerate(row.cells) if text):
            if at not in columns or not columns[at].title:
                notes.leave_out("Columns with no title:", f"number {at + 1}")
            elif columns[at].role in ("", "serial"):
                notes.leave_out("Columns:", shown(columns[at].title))
            elif cells.FAULT.fullmatch(text):
                problem = f"{shown(text)} under {shown(columns[at].title)} is a spreadsheet's error, or a formula that"
                raise row.error(f"{problem} was never worked out; open the workbook, recalculate it, and save it.")
    return [part for table in abreast for part in _parts(table, notes) if part.rows]


def _parts(table: Table, notes: Notes) -> list[Table]:
    """The table with only its own rows. A heading such as "Snakes" among them starts another."""
    own = [row for row in table.rows if any(row[column] for column in table.columns if column.role)]
    numbered, parts = replace(table, rows=own).numbered, [replace(table, rows=[])]
    for row in own:
        keys = [row[key] for key in table.keys]
        is_end = not table.of_links and cells.folded(keys[0]) in (*effects.FIRST, *effects.LAST)
        others = [row[column] for column in table.columns if column.role not in ("serial", "type", "")]
        if not any(others) and (len(row.filled) > 1 or cells.is_numeric(row.filled[0])):
            continue  # a row that is only numbered in advance, or belongs to a longer table beside this one
        if _is_comment(row) or (_is_total(row) and (numbered or not all(keys) or len(keys) == 1)):
            notes.leave_out("Comments and totals:", row)
        elif len(row.filled) == 1 and not is_end and (numbered or not any(keys)) and _is_heading(row):
            parts.append(replace(table, rows=[], slope=titles.slope_of_heading(row.filled[0])))
            if not parts[-1].slope:
                notes.leave_out("Lines that are no part of a table:", row)
        elif row is own[0] and _is_units(row, keys):
            notes.leave_out("A second row of titles:", row)
        else:
            parts[-1].rows.append(row)
    return parts


def _is_comment(row: Row) -> bool:
    return bool(re.match(r"# |//|```", " ".join(row.filled))) and not cells.is_number(row.filled[0][2:])


def _is_total(row: Row) -> bool:
    return bool(
        re.fullmatch(r"(?:grand |sub)?(?:totals?(?: cards)?|sum|summe|gesamt):?", cells.folded("".join(row.filled[:1])))
    )


def _is_heading(row: Row) -> bool:
    """Whether a row's only cell is a heading or a remark, rather than what is left of an entry."""
    (text,) = row.filled
    is_prose = len(text.split()) > 3 and len(re.findall(r"\d+", text)) != 2
    return is_prose or (not re.search(r"\d", text) and bool(row.cells[0] or titles.slope_of_heading(text)))


def _is_units(row: Row, keys: list[str]) -> bool:
    """Such as "(km)", with no name or number where a row has its squares."""
    is_keyless = all(re.fullmatch(r"[(\[]\D*[)\]]|-|", key) for key in keys)
    return is_keyless and all(re.fullmatch(r"[(\[]\D*[)\]]|\D{1,5}", cell) for cell in row.filled)
