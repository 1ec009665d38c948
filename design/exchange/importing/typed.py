"""Lists as people type them, with no header row: `3 -> 22` under `Ladders`, `12: miss a turn`, `Bern - Basel`."""

import re
from collections.abc import Sequence

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells, effects, titles
from ludograph.design.exchange.importing.cells import ARROW, DASH
from ludograph.design.exchange.importing.reading import Notes
from ludograph.design.exchange.importing.tables import ENDS, Meanings, Row, Sheet, Table

_SQUARE = r"(?:(?:square|space|field) )?(\d{1,9})(?:\.0+)?(?!\.?\d)"
_TO = rf" ?(?:{ARROW}|{DASH}|:|=|(?:(?:goes|leads|takes you|climbs|slides) )?(?:up |down |back )?to) ?"
_JOINED = re.compile(rf"{_SQUARE}{_TO}{_SQUARE}|[(\[]{_SQUARE} ?, ?{_SQUARE}[)\]]", re.I)
_BARE = re.compile(rf"{_SQUARE}(?: ?[,;] ?| ){_SQUARE}", re.I)
_EFFECT = re.compile(rf"{_SQUARE}( ?[:,=.] ?| {DASH} | )(\D.*)", re.I)
_FACTS = r"(?:players?|ages?|years|minutes|mins?|dice|die|roll|version|pages?)"
_ABOUT_THE_GAME = re.compile(rf"(?:for )?{_FACTS}\b.*|(?:for )?[-\d to]+{_FACTS}", re.I)
_WAY = rf" ?(<-+>|\u2194|--(?!>)) ?| (?:{DASH}|to) | ?({ARROW}) ?"
_ROUTE = re.compile(rf"([^,]+?)(?:{_WAY})([^,]+?)(?:(?:[,:] ?| \()([\d.,]+)\)?)?")
_LONGEST_ROUTE = 200  # characters; the pattern is slow on more
_BULLET = re.compile(r"^(?:[-*\u2022] |\d+[.)] (?=\D*\d+\D+\d))")
_SQUARES = "(?:squares|spaces|cells|fields|tiles)"
_SIZE = re.compile(
    rf"(?:(?:number of )?{_SQUARES}|(?:board ?)?size|goal|last square)[ :=,]+(\d{{1,12}})|(\d{{1,12}}) {_SQUARES}"
)


def stated_size(text: str) -> int | None:
    return int(found[1] or found[2]) if (found := _SIZE.fullmatch(cells.folded(text).replace("_", " "))) else None


def read_preamble(rows: Sequence[Row], notes: Notes) -> list[int]:
    """The sizes of the board that the rows above a table state."""
    sizes = []
    for row in (row for row in rows if row.filled):
        if size := stated_size(" ".join(row.filled)):
            sizes.append(size)
        elif sum(map(cells.is_number, row.cells)) > 1 or any(map(cells.pair, row.cells)):
            raise row.error(f"{row} looks like data, but no header is above it; add one.")
        elif not all(map(titles.slope_of_heading, row.filled)):
            notes.leave_out("Titles and other lines above the table:", row)
    return sizes


def read_typed(sheet: Sheet, meanings: Meanings, notes: Notes) -> tuple[list[Table], list[int]]:
    """The tables that the lines amount to, and the sizes of the board that they state."""
    lines = [(row, _BULLET.sub("", ", ".join(map(_as_typed, row.filled)))) for row in sheet.rows if row.filled]
    limits.within(max((len(text) for _, text in lines), default=0), limits.LINE, "characters in a line")
    routes = [(row, text, _ROUTE.fullmatch(text) if len(text) < _LONGEST_ROUTE else None) for row, text in lines]
    in_numbers = [bool(_slides(text) or re.match(r"\d+\b", text)) for _, text in lines]
    if sum(in_numbers) < sum(bool(found) and not is_in for (*_, found), is_in in zip(routes, in_numbers, strict=True)):
        return _routes(routes, meanings, notes), []
    header, heading, sizes = ["from", "to"], titles.slope_of_heading(sheet.name), []
    links, squares = list[Row](), list[Row]()
    for number, (row, text) in enumerate(lines):
        effect = _EFFECT.fullmatch(text)
        if size := stated_size(text):
            sizes.append(size)
        elif (re.match(r"#|//", text) and re.search(r"\d", text)) or _ABOUT_THE_GAME.fullmatch(text):
            notes.leave_out("Lines that are no part of a table:", row)
        elif slides := _slides(text):
            for *ends, words in slides:
                links.append(row.holding(*ends, titles.KINDS.get(titles.slope_of(words) or heading, "")))
            if (words := slides[0][2]) and not (titles.slope_of(words) and len(words.split()) < 4):
                notes.leave_out("Words beside a slide:", f"{row.name} ({shown(words)})")
        elif effect and _is_effect(effect[2], effect[3], len(row.filled)) and not cells.DATE.fullmatch(text):
            squares.append(row.holding(effect[1], effect[3]))
        else:
            with row.blamed():
                _check_is_heading(text, among_data=bool(links or squares))
            heading, columns = titles.slope_of_heading(text), [*map(meanings.column, re.findall(r"\w+", text))]
            ends = [column.title for column in columns if column.role in ENDS]
            if len(ends) == 2 and not links and all(column.role != "attribute" for column in columns):
                header = ends
            elif len(row.filled) > 1 and any(_BARE.fullmatch(each) for _, each in lines[number + 1 : number + 2]):
                raise unknown_header(row, meanings)
            elif not heading:
                notes.leave_out("Lines that are no part of a table:", row)
    tables = [meanings.table([*header, "type"], links), meanings.table(["square", "effect"], squares)]
    for table, column in ((each, column) for each in tables for column in each.columns):
        table.sheet, column.noun = sheet._replace(separator=""), column.noun or "link"
    return [table for table in tables if table.rows], sizes


def unknown_header(row: Row, meanings: Meanings) -> LudographError:
    ends = meanings.column(row.filled[0]).option(f"from,{row.filled[1]}=to")
    remedy = f"add {ends}, or if it is no header, --columns from,to, or if these are cards, --deck NAME"
    return row.error(f"cannot tell what the columns of {row} mean; {remedy}.")


def _as_typed(cell: str) -> str:
    """A cell such as 22,0 must not look like two numbers."""
    value = cells.number(cell)
    return str(value) if isinstance(value, int) and not cells.THOUSANDS.fullmatch(cell) else cells.narrow(cell)


def _slides(text: str) -> list[tuple[str, str, str]]:
    """Each with the words on its line. Every digit must belong to one, except in a final remark."""
    body = re.split(r" #| //| \((?!\d)", text)[0]
    if re.search(r"(?<!\d)-\d|<|\u2190", body):  # 17 -4 may be four steps back
        return []
    for pattern, most in ((_JOINED, len(text)), (_BARE, 1)):
        found, rest = pattern.findall(body), pattern.sub(" ", body)
        # "Ages 5 to 9" is no slide, so other words need an arrow, or must speak of slides.
        is_sure = not re.search(r"[^\W\d]", rest) or titles.is_about(rest, "link") or re.search(ARROW, body)
        if 0 < len(found) <= most and is_sure and not re.search(r"\d", rest):
            words = " ".join(re.findall(r"[^\W\d]+", rest + text.removeprefix(body)))
            return [(first, second, words) for ends in found for first, second in [filter(None, ends)]]
    return []


def _is_effect(separator: str, text: str, width: int) -> bool:
    if "," in separator and width > 2 and re.search(r", \d+\b", text):  # a row of some table
        return False
    if text.startswith("+") or ":" in separator:
        return bool(effects.read_phrase(text) or re.fullmatch(r"[^\W\d]{2}.*", text))
    return bool(re.match(r"[^\W\d]{2}", text)) and not text.lower().startswith("to ")


def _check_is_heading(text: str, *, among_data: bool) -> None:
    """A line that may be a mistyped slide is never passed over."""
    dates = [*filter(cells.DATE.fullmatch, text.split(", "))]
    if dates and (among_data or not re.match(r"[^\W\d]{4}", text)):
        raise cells.unreadable(dates[0], "slides", "a slide")
    numbers = len(re.findall(r"\d+", re.sub(r"\(\d+\):?$|\b\d{4}[-\d:T ]*|\bv[\d.]+", "", text)))
    if numbers > 1 - bool(titles.slope_of(text)) or re.match(r"\W*\d", text):
        remedy = "write a slide as 3 -> 22, start a remark with #, or name the columns, as in --columns from,to,label"
        remedy += " or --columns site,label,neighbours; for cards add --deck NAME"
        if text.isdigit():
            remedy = f"remove it if it counts the lines that follow, or write '{text} squares' if it is the size"
        raise LudographError(f"cannot read {shown(text)}; {remedy}.")


def _routes(lines: list[tuple[Row, str, re.Match[str] | None]], meanings: Meanings, notes: Notes) -> list[Table]:
    rows: list[Row] = []
    for row, text, found in lines:
        is_comment = re.match(r"#|//|```", text) or text.endswith(":")
        if found and not is_comment and not _ROUTE.fullmatch(found[4]) and not found[1].endswith("<"):
            rows.append(row.holding(found[1], found[4], "yes" if found[3] else "", found[5] or ""))
        elif (rows or found) and not is_comment:
            raise row.error(f"cannot read {shown(text)}; write one route a line: Bern - Basel.")
        else:
            notes.leave_out("Lines that are no part of a table:", row)
    return [meanings.table(["from", "to", "directed", "length"], rows)] if rows else []
