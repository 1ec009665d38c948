"""The other columns of a table, as attributes of its squares, sites, links or cards."""

import keyword
import re
from typing import Any

from ludograph.boards.support.errors import shown
from ludograph.design.exchange.importing import cells, titles
from ludograph.design.exchange.importing.reading import Notes
from ludograph.design.exchange.importing.tables import Column, Row, Table
from ludograph.rules.track.schema import Card, Effect, Meeting

# A column that happens to have such a title must not change the rules.
_OF_BOARDS = {*Effect.model_fields, *Meeting.model_fields, "kind", "site", "layer", "layers", "effect", "effects"}
_OF_BOARDS |= {"pos", "paths", "passing", "owner", "height", "only_if", "from", "back", "directed", "bridge"}
_OF_CARDS = {*Card.model_fields, *keyword.kwlist, "name", "deck", "site", "sites", "bridge", "square", "squares"}
_TEXTS = ("label", "note", "color", "type", "text")


def read_attributes(table: Table, notes: Notes, *also: str) -> dict[Row, dict[str, Any]]:
    """`also` are roles that mean nothing on this kind of board, and so are kept as they are."""
    found, taken = {row: dict[str, Any]() for row in table.rows}, set[str]()
    is_placed = not table.of_links and len(table.having("x")) == len(table.having("y")) == 1
    axes = table.having("x", "y") if is_placed else []
    for column in table.having(*_TEXTS, "attribute", "number", "weight", "x", "y", *also):
        values = _values(table, column, notes, strict=column.role == "weight" or column in axes)
        values = dict.fromkeys(found) | values if table.deck else values  # a card loses what its cell has lost
        if not values or (table.of_links and column.role == "type" and all(map(titles.is_bare_kind, values.values()))):
            continue
        taken.add(name := _name(table, column, taken))
        if name == "safe_" and not table.of_links and table.numbered:
            name, values = "safe", {row: True for row in table.rows if says_yes(row, column)}
        title = "" if name == column.title.casefold() else f" ({shown(column.title)})"
        notes.understand("Positions:" if column in axes else "Kept as attributes:", name + title)
        if table.of_links and len(found) < 2 * len(values) and not isinstance(next(iter(values.values())), str):
            notes.understand(f"Without a value for {name}:", *(row for row in found if row not in values))
        for row, value in values.items():
            found[row][name] = value
    upwards = any(titles.words_of(axis.meaning)[0].startswith("lat") for axis in axes)
    for row, attributes in found.items():
        if axes and (spot := [attributes.pop(axis) for axis in "xy" if axis in attributes]):
            if len(spot) < 2:
                raise row.error("this position has only one of x and y; give both, or neither.")
            attributes["pos"] = [spot[0], -spot[1] if upwards else spot[1]]
    return found


def says_yes(row: Row, column: Column) -> bool:
    if cells.folded(text := row[column]) in cells.YES or cells.number(text) == 1:
        return True
    if cells.is_nothing(text) or cells.number(text) == 0 or cells.folded(text) in ("n", "nein", "non"):
        return False
    raise row.error(f"{shown(text)} under {shown(column.title)} is neither yes nor no; write one of them.")


def _name(table: Table, column: Column, taken: set[str]) -> str:
    title = column.meaning if table.deck else re.sub(r"(?<=.)[(\[].*", "", column.meaning)
    own = "_".join(re.findall(r"\w+", cells.folded(title))) or "column"
    name = column.role if column.role in (*_TEXTS, "weight", "x", "y") and column.role not in taken else own
    reserved = _OF_BOARDS if not table.deck else () if column.given or column.role == "text" else _OF_CARDS
    while name in taken or name in reserved:
        name += "_"
    return name


def _values(table: Table, column: Column, notes: Notes, *, strict: bool) -> dict[Row, Any]:
    """On a board, a column that is mostly numbers must be all numbers."""
    texts = {row: row[column] for row in table.rows if not cells.is_blank(row[column])}
    said = {row: cells.without_currency(text) for row, text in texts.items() if not cells.is_nothing(text)}
    if column.role in _TEXTS:  # rules match colours letter for letter
        return {row: cells.folded(texts[row]) for row in said} if column.role == "color" else texts
    words = [row for row, text in said.items() if not cells.is_number(text) or re.match(r"0\d", text)]
    if strict or (2 * len(words) < len(said) and not (table.deck and words)):
        marks = {mark for text in said.values() if not cells.THOUSANDS.fullmatch(text) for mark in ".," if mark in text}
        decimal = marks or ("." if table.sheet.separator != ";" else "")
        for row, text in said.items():
            if not cells.is_number(text) or ((doubt := cells.THOUSANDS.fullmatch(text)) and doubt[1] not in decimal):
                remedy = f"keep the column as text with {column.option('note')}"
                raise row.error(cells.unreadable(text, column.title, "a number", remedy).message)
        return {row: cells.number(text) for row, text in said.items()}
    if {*map(cells.folded, texts.values())} <= {"true", "false", *(["yes", "no"] if table.deck else [])}:
        return {row: says_yes(row, column) for row in texts}
    for row in words[:1] if any(text[:1].isdigit() for text in said.values()) else []:
        why = f"{shown(column.title)} for {shown(row[column])} on {row.name}"
        notes.understand("Columns that are text, as not every cell is a number:", why)
    return texts
