"""The other columns of a table, as attributes of its squares, sites or links."""

import re
from collections.abc import Callable
from typing import Any

from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells
from ludograph.design.exchange.importing.headers import SheetColumn, is_bare_kind, words_of
from ludograph.design.exchange.importing.notes import Notes, Row, at
from ludograph.design.exchange.importing.tables import SheetTable
from ludograph.rules.track.schema import Effect, Meeting

# A column that happens to have such a title must not change the rules.
_RESERVED = {*Effect.model_fields, *Meeting.model_fields, "kind", "site", "layer", "layers", "effect", "effects", "pos"}
_RESERVED |= {"paths", "passing", "owner", "height", "only_if", "from", "back", "directed", "bridge"}
_TEXTS = ("label", "note", "color", "type")


def read_attributes(table: SheetTable, notes: Notes, *also: str) -> list[dict[str, Any]]:
    """For each row. `also` are roles that mean nothing on this kind of board, and so are kept as they are."""
    found: list[dict[str, Any]] = [{} for _ in table.rows]
    taken: set[str] = set()
    is_placed = not table.of_links and len(table.having("x")) == len(table.having("y")) == 1
    for column in table.having(*_TEXTS, "attribute", "number", "weight", "x", "y", *also):
        values = _values(table, column, strict=column.role == "weight" or (is_placed and column.role in "xy"))
        if table.of_links and column.role == "type" and all(map(is_bare_kind, values.values())):
            continue
        if not values:
            continue
        name = _name(column, taken)
        if name == "safe_" and not table.of_links and table.numbered:
            name, values = "safe", _flagged(table, column)
        taken.add(name)
        if not (is_placed and column.role in ("x", "y")):
            notes.understand(
                "Kept as attributes", name if _is_same(name, column) else f"{name} ({shown(column.title)})"
            )
        if table.of_links and len(table.rows) < 2 * len(values) and not isinstance(next(iter(values.values())), str):
            for row in (row for number, row in enumerate(table.rows) if number not in values):
                notes.understand(f"Without a value for {name}", row)
        for number, value in values.items():
            found[number][name] = value
    if is_placed:
        upwards = words_of(table.having("y")[0].meaning)[0].startswith("lat")
        for row, attributes in zip(table.rows, found, strict=True):
            with at(row):
                _place(attributes, upwards)
        notes.understand("Positions", *(shown(column.title) for column in table.having("x") + table.having("y")))
    return found


def _flagged(table: SheetTable, column: SheetColumn) -> dict[int, bool]:
    found: dict[int, bool] = {}
    for number, row in enumerate(table.rows):
        with at(row):
            found |= {number: True} if cells.is_yes(row.cell(column.at), column.title) else {}
    return found


def _is_same(name: str, column: SheetColumn) -> bool:
    return name == column.title.casefold()


def _name(column: SheetColumn, taken: set[str]) -> str:
    own = "_".join(re.findall(r"\w+", cells.folded(re.sub(r"(?<=.)[(\[].*", "", column.meaning)))) or "column"
    name = column.role if column.role in (*_TEXTS, "weight", "x", "y") and column.role not in taken else own
    while name in taken or name in _RESERVED:
        name += "_"
    return name


def _place(attributes: dict[str, Any], upwards: bool) -> None:
    x, y = attributes.pop("x", None), attributes.pop("y", None)
    if x is not None and y is not None:
        attributes["pos"] = [x, -y if upwards else y]
    elif x is not None or y is not None:
        raise LudographError("this position has only one of x and y; give both, or neither.")


def _values(table: SheetTable, column: SheetColumn, *, strict: bool) -> dict[int, Any]:
    """By the number of the row. A column that is mostly numbers must be all numbers."""
    texts = {number: text for number, row in enumerate(table.rows) if (text := row.cell(column.at))}
    said = {number: text for number, text in texts.items() if not cells.is_nothing(text)}
    count = sum(cells.number(text) is not None and not re.match(r"0\d", text) for text in said.values())
    if column.role == "color":  # rules match colours letter for letter
        return {number: cells.folded(text) for number, text in said.items()}
    if column.role in _TEXTS or not (strict or 2 * count > len(said)):
        truths = {cells.folded(text) for text in texts.values()} <= {"true", "false"} and column.role not in _TEXTS
        return {number: cells.folded(text) == "true" if truths else text for number, text in texts.items()}
    read = _number_reader(table, column, list(said.values()))
    return {number: read(table.rows[number], text) for number, text in said.items()}


def _number_reader(table: SheetTable, column: SheetColumn, texts: list[str]) -> Callable[[Row, str], int | float]:
    sure = {mark for text in texts if not cells.doubtful_mark(text) for mark in ".," if mark in text}
    decimal = sure or ({"."} if not table.decimal_comma else set())

    def read(row: Row, text: str) -> int | float:
        value = cells.number(text)
        with at(row):
            if (mark := cells.doubtful_mark(text)) and mark not in decimal:
                raise cells.two_readings(text)
            if value is None:
                if cells.is_date(text) or cells.is_fault(text):
                    raise cells.unreadable(text, column.title, "a number")
                remedy = f"correct it, or keep the column as text with --columns {shown(f'{column.title}=note')}"
                raise LudographError(f"{shown(text)} under {shown(column.title)} is not a number; {remedy}.")
        return value

    return read
