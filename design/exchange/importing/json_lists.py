"""The tables in JSON that is not a graph: lists of pairs, lists of records and mappings, under any nesting."""

import json
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells, decks, effects, finding, titles, typed
from ludograph.design.exchange.importing.reading import Notes
from ludograph.design.exchange.importing.tables import Meanings, Row, Sheet


class JsonSheets:
    """Each list or mapping of a game's parts becomes a sheet that is named by its key."""

    def __init__(self, document: object, file: str, meanings: Meanings, notes: Notes) -> None:
        self._file, self._meanings, self._notes, self._count = file, meanings, notes, 0
        self.sheets, self.sizes, self._parents = list[Sheet](), list[int](), dict[str, str]()
        self._walk(document, "", "", 0)

    def _walk(self, value: Any, path: str, key: str, depth: int) -> None:
        limits.within(depth, limits.NESTING, "levels of lists and tables", "flatten them")
        column, parent = self._meanings.column(key), path.removesuffix(key).rstrip(".")
        # Under another key, pairs of numbers could be anything: positions, say.
        is_board = not path or titles.is_about(column.meaning, "link") or column.role in ("neighbours", "effect")
        if _is_plain(value) and (size := typed.stated_size(f"{column.meaning} {_text(value)}")):
            self.sizes.append(size)
        elif column.meaning == "-" or _is_plain(value):
            self._notes.leave_out("Keys:", shown(path))
        elif rows := value and self._rows(value, path, column.meaning, is_board):
            if (other := self._parents.setdefault(column.meaning, parent)) != parent:
                remedy = f"leave one out with {self._meanings.column((parent or other).split('.')[-1]).option('-')}"
                raise LudographError(f"{shown(other)} and {shown(parent)} may be different boards; {remedy}.")
            self.sheets.append(Sheet(rows, column.meaning))
        elif isinstance(value, dict) and not any(map(cells.is_number, value)):
            for inner, each in value.items():
                self._walk(each, f"{path}.{inner}".lstrip("."), inner, depth + 1)
        elif value and is_board:
            forms = '[[3, 22], [5, 8]], {"3": 22} or [{"from": 3, "to": 22}]'
            raise LudographError(f"cannot read {path or 'this'}, {shown(value)}; write {forms}, or see --columns.")
        elif value:
            self._notes.leave_out("Keys that are not known (--columns KEY=slides reads one as slides):", shown(path))

    def _rows(self, value: list[Any] | dict[str, Any], path: str, name: str, is_board: bool) -> list[Row]:
        self._count = limits.within(self._count + len(value), limits.ROWS, "entries")
        keyed = value if isinstance(value, dict) else dict(enumerate(value))
        places = [f"{path}[{json.dumps(key, ensure_ascii=False)}]" for key in keyed]
        is_places, is_cards = titles.is_about(name, "square", "site"), decks.says_cards(name)
        numbered, forms = isinstance(value, dict) and all(map(cells.is_number, value)), {*map(type, keyed.values())}
        if forms == {dict}:
            noun = "name" if is_cards else "site" if titles.is_about(name, "site") or not numbered else "square"
            records = [({noun: key} if keyed is value else {}) | _spread(each) for key, each in keyed.items()]
            is_own = numbered and is_board if keyed is value else is_board or name.casefold() in ("board", "track")
            rows = self._records(places, records) if is_own or is_places or is_cards else []
            return rows if rows and (is_cards or not path or finding.tables_under(rows[0], self._meanings)) else []
        if isinstance(value, list):
            lists = (each if isinstance(each, list) else [each] for each in value)
            rows = [self._row(at, *each) for at, each in zip(places, lists, strict=True)]
            is_as_typed = forms == {str} or (forms == {list} and self._meanings.header)
            if finding.tables_under(rows[0], self._meanings) or (is_board and is_as_typed):
                return rows
            if is_board and forms == {list}:
                return [self._row(path, "from", "to"), *map(_as_pair, rows)]
            return [self._row(path, "site", "label"), *rows] if forms == {str} and titles.is_about(name, "site") else []
        pairs = [self._row(at, *item) for at, item in zip(places, value.items(), strict=True)]
        if forms == {list} and is_board and all(all(map(_is_plain, each)) for each in value.values()):
            is_map = cells.mostly(value.__contains__, [_text(other) for each in value.values() for other in each])
            is_map |= titles.read(name)[0] == "neighbours"
            return [self._row(path, "site", "neighbours"), *pairs] if is_map else []
        in_words = any(isinstance(each, str) and effects.read_phrase(each) for each in value.values())
        header = ("square", "effect") if in_words and not titles.slope_of(name) else ("from", "to")
        is_read = numbered and forms.isdisjoint((list, dict)) and (is_board or (is_places and in_words))
        return [self._row(path, *header), *pairs] if is_read else []

    def _records(self, places: list[str], records: list[dict[str, Any]]) -> list[Row]:
        keys = dict.fromkeys(key for record in records for key in record)
        limits.within(limits.within(len(keys), limits.COLUMNS, "different keys") * len(records), limits.CELLS, "cells")
        rows = (self._row(at, *map(record.get, keys)) for at, record in zip(places, records, strict=True))
        return [self._row(places[0], *keys), *rows]

    def _row(self, path: str, *values: Any) -> Row:
        return Row(f"{self._file}: {path}".removesuffix(": "), path, [*map(_text, values)])


def _as_pair(row: Row) -> Row:
    if row.cells.count("-1") > 1:
        raise row.error("a grid with -1 for plain squares does not say how they are numbered; list slides as pairs.")
    if len(row.cells) != 2:
        raise row.error(f"{row} is no pair; name its parts, as in --columns from,to,length.")
    return row


def _is_plain(value: object) -> bool:
    return not isinstance(value, list | dict)


def _spread(record: dict[str, Any]) -> dict[str, Any]:
    """A position as two columns."""
    for key in (key for key in ("pos", "position") if isinstance(record.get(key), list) and len(record[key]) == 2):
        record["x"], record["y"] = record.pop(key)
    return record


def _text(value: object) -> str:
    if isinstance(value, list) and all(map(_is_plain, value)):
        return "; ".join(map(_text, value)) + (";" if len(value) == 1 else "")
    return cells.clean(value if isinstance(value, str) else "" if value is None else json.dumps(value))
