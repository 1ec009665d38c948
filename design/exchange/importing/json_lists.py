"""The tables in JSON that is not a graph: lists of pairs, lists of records and mappings, under any nesting."""

import json
from typing import Any

from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells
from ludograph.design.exchange.importing.effects import read_phrase
from ludograph.design.exchange.importing.headers import Meanings, is_about, slope_of
from ludograph.design.exchange.importing.notes import Notes, Row
from ludograph.design.exchange.importing.sheets import Sheet
from ludograph.design.exchange.importing.tables import is_header
from ludograph.design.exchange.importing.typed import stated_size

Entries = list[tuple[str, Any]]  # each with its path in the document


class JsonSheets:
    """Each list or mapping of a board's parts becomes a sheet that is named by its key."""

    def __init__(self, document: object, file: str, meanings: Meanings, notes: Notes) -> None:
        self._file, self._meanings, self._notes, self._count = file, meanings, notes, 0
        self.sheets: list[Sheet] = []
        self.sizes: list[int] = []
        self._parents: dict[str, str] = {}
        self._walk(document, "", "", 0)

    def _walk(self, value: object, path: str, key: str, depth: int) -> None:
        limits.within(depth, limits.NESTING, "levels of lists and tables", "flatten them")
        name = self._meanings.of(key)
        # Under another key, pairs of numbers could be anything: positions, say.
        is_board = not path or is_about(name, "link") or self._meanings.column(name).role in ("neighbours", "effect")
        if name == "-":
            self._notes.leave_out("Keys", shown(path))
            return
        if not isinstance(value, list | dict):
            if size := stated_size(f"{name} {_text(value)}"):
                self.sizes.append(size)
                return
        elif not value:
            return
        elif rows := self._rows(value, path, name, is_board):
            self._check_one_board(path.removesuffix(key).rstrip("."), name)
            self.sheets.append(Sheet(rows, name))
            return
        elif isinstance(value, dict) and not any(cells.number(each) is not None for each in value):
            for inner, each in value.items():
                self._walk(each, f"{path}.{inner}".lstrip("."), inner, depth + 1)
            return
        elif is_board:
            forms = '[[3, 22], [5, 8]], {"3": 22} or [{"from": 3, "to": 22}]'
            raise LudographError(f"cannot read {path or 'this'}, {shown(value)}; write {forms}, or see --columns.")
        self._notes.leave_out("Keys that are not known (--columns KEY=slides reads one as slides)", shown(path))

    def _check_one_board(self, parent: str, name: str) -> None:
        if (other := self._parents.setdefault(name, parent)) != parent:
            remedy = f"leave one out with --columns '{(parent or other).rpartition('.')[2]}=-'"
            raise LudographError(f"{shown(other)} and {shown(parent)} may be different boards; {remedy}.")

    def _rows(self, value: list[Any] | dict[str, Any], path: str, name: str, is_board: bool) -> list[Row]:
        self._count = limits.within(self._count + len(value), limits.ROWS, "entries")
        is_places = is_about(name, "square", "site")
        if isinstance(value, list):
            entries = [(f"{path}[{at}]", each) for at, each in enumerate(value)]
            if all(isinstance(each, dict) for each in value):
                return self._records(entries) if is_board or is_places or name.casefold() in ("board", "track") else []
            rows = [self._row(where, each if isinstance(each, list) else [each]) for where, each in entries]
            if is_header(rows[0], self._meanings):
                return rows
            if is_board and all(isinstance(each, list) for each in value):
                return rows if self._meanings.header else [self._row(path, ["from", "to"]), *map(_as_pair, rows)]
            if is_board and all(isinstance(each, str) for each in value):
                return rows
            if is_places and all(isinstance(each, str) for each in value) and is_about(name, "site"):
                return [self._row(path, ["site", "label"]), *rows]
            return []
        numbered = all(cells.number(key) is not None for key in value)
        entries = [(f"{path}[{json.dumps(key, ensure_ascii=False)}]", each) for key, each in value.items()]
        noun = "site" if is_about(name, "site") or not numbered else "square"
        if all(isinstance(each, dict) for each in value.values()) and (is_places or (numbered and is_board)):
            return self._records(
                [(where, {noun: key} | each) for key, (where, each) in zip(value, entries, strict=True)]
            )
        pairs = [self._row(where, [key, each]) for key, (where, each) in zip(value, entries, strict=True)]
        if not (is_board or is_places):
            return []
        if all(isinstance(each, list) and all(map(_is_plain, each)) for each in value.values()):
            named = [_text(other) in value for each in value.values() for other in each]
            is_map = is_board and (2 * sum(named) > len(named) or self._meanings.column(name).role == "neighbours")
            return [self._row(path, ["site", "neighbours"]), *pairs] if is_map else []
        if numbered and all(map(_is_plain, value.values())):
            in_words = any(isinstance(each, str) and bool(read_phrase(each)) for each in value.values())
            titles = ["square", "effect"] if in_words and not slope_of(name) else ["from", "to"]
            return [self._row(path, titles), *pairs] if is_board or in_words else []
        return []

    def _records(self, entries: Entries) -> list[Row]:
        records = [(where, _spread(each)) for where, each in entries]
        titles = list(dict.fromkeys(key for _, record in records for key in record))
        limits.within(len(titles), limits.COLUMNS, "different keys")
        limits.within(len(titles) * len(records), limits.CELLS, "cells")
        header = self._row(entries[0][0], titles)
        rows = [header, *(self._row(where, [record.get(title) for title in titles]) for where, record in records)]
        return rows if is_header(header, self._meanings) else []

    def _row(self, path: str, values: list[Any]) -> Row:
        return Row(f"{self._file}: {path}".removesuffix(": "), path, [*map(_text, values)])


def _as_pair(row: Row) -> Row:
    if len(row.cells) != 2:
        raise LudographError(f"{row} is no pair; name its parts, as in --columns from,to,length.", place=row.place)
    return row


def _is_plain(value: object) -> bool:
    return not isinstance(value, list | dict)


def _spread(record: dict[str, Any]) -> dict[str, Any]:
    """A position as two columns."""
    for key in ("pos", "position"):
        if isinstance(spot := record.get(key), list) and len(spot) == 2:
            return {name: each for name, each in record.items() if name != key} | {"x": spot[0], "y": spot[1]}
    return record


def _text(value: object) -> str:
    if isinstance(value, list) and all(map(_is_plain, value)):
        return "; ".join(map(_text, value)) + (";" if len(value) == 1 else "")
    return cells.clean(value if isinstance(value, str) else "" if value is None else json.dumps(value))
