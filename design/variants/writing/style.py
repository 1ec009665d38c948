"""How a person writes the parts of a game file that are new to it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ludograph.boards.support.errors import KeyPath
from ludograph.rules.toml_text import inline, key_text

WIDTH = 120
INDENT = "  "
_TOP = """format name kind about credits edits parameters board squares sites cards pieces counters dice decks zones
define phases actions endings rules metrics groups strategies layout brief variants"""
_BOARD = "squares ring paths sites grid hexes start goal layers layer_names directed directions slides track bridges"
_ORDER: dict[KeyPath, list[str]] = {
    (): _TOP.split(),
    ("board",): [*_BOARD.split(), "pattern", "legend"],
}
_WITH_A_HEADER_EACH = ("actions", "decks", "endings", "phases", "strategies", "variants")


def in_usual_order(path: KeyPath, old: Mapping[str, Any], new: Mapping[str, Any]) -> Mapping[str, Any]:
    """Where the order of keys means nothing, old ones stay put, and a new one follows those that usually lead it."""
    if not (usual := _ORDER.get(path)):
        return new
    keys = [key for key in old if key in new]
    for key in (key for key in new if key not in old):
        earlier = usual[: usual.index(key)] if key in usual else keys
        keys.insert(max((at + 1 for at, other in enumerate(keys) if other in earlier), default=0), key)
    return {key: new[key] for key in keys}


def has_header(path: KeyPath, table: Mapping[str, Any]) -> bool:
    """Whether a new table is a section, where no table beside it shows the file's way."""
    if len(path) == 1 or path == ("board", "legend") or (len(path) == 2 and path[0] in _WITH_A_HEADER_EACH):
        return True
    if path[::2] == ("decks", "cards") and len(path) == 3:
        return True
    return len(path) < 3 and path[0] not in ("squares", "sites") and not fits(f"{path[-1]} = {inline(table)}")


def fits(lines: str) -> bool:
    return all(len(line) <= WIDTH for line in lines.split("\n"))


def dotted(keys: Iterable[str | int]) -> str:
    return ".".join(key_text(key) for key in keys if isinstance(key, str))


class Style:
    """`braced` are the keys whose tables this file writes as `effect = { move = 1 }`, and not `effect.move = 1`."""

    def __init__(self, braced: Collection[str | int], *, has_long_lines: bool) -> None:
        self.braced, self.has_long_lines = braced, has_long_lines

    def pair(self, keys: KeyPath, value: Any) -> str:
        """Inside braces, where a table of one key is written with a dot."""
        if isinstance(value, Mapping) and len(value) == 1 and keys[-1] not in self.braced:
            ((key, only),) = value.items()
            return self.pair((*keys, key), only)
        return f"{dotted(keys)} = {self.short(value)}"

    def lines(self, keys: KeyPath, value: Any, *, apart: bool = False) -> list[str]:
        """Braces cannot be broken, so a table that is too long, or is to stand `apart`, gets a line for each key."""
        key = f"{dotted(keys)} = "
        line = key + self.value(value, len(key), one_a_line=keys[-1] == "edits")
        if isinstance(value, Mapping) and value and (apart or not (fits(line) or self.has_long_lines)):
            parts = ((*keys, inner) for inner in value)
            return [line for path in parts for line in self._apart(path, value[path[-1]])]
        return [line]

    def _apart(self, keys: KeyPath, value: Any) -> list[str]:
        return self.lines(keys, value, apart=isinstance(value, Mapping) and len(value) == 1)

    def value(self, value: Any, column: int, *, one_a_line: bool = False) -> str:
        """A list that is too long for the rest of its line is broken."""
        text = self.short(value)
        if not isinstance(value, list) or (column + len(text) <= WIDTH and not (one_a_line and len(value) > 1)):
            return text
        return broken([self.short(item) for item in value], one_a_line=one_a_line)

    def short(self, value: Any) -> str:
        if isinstance(value, Mapping) and value:
            return f"{{ {', '.join(self.pair((key,), each) for key, each in value.items())} }}"
        if isinstance(value, list):
            return f"[{', '.join(map(self.short, value))}]"
        return quoted(value) if isinstance(value, str) else inline(value)


def quoted(text: str, *, single: bool = False) -> str:
    """In the quotes that need no escapes. Several lines stay several lines."""
    if not text.replace("\n", "").replace("\t", "").isprintable():
        return inline(text)
    if "\n" in text:
        marks = ["'''"] if "\\" in text else ["'''", '"""'] if single else ['"""', "'''"]
        usable = [mark for mark in marks if mark not in text and not text.endswith(mark[0])]
        return f"{usable[0]}\n{text}{usable[0]}" if usable else inline(text)
    return f"'{text}'" if "'" not in text and (single or '"' in text or "\\" in text) else inline(text)


def broken(items: Sequence[str], *, one_a_line: bool = False) -> str:
    """A list over several lines. Short items share them, and a table or a sentence has its own."""
    alone = one_a_line or any(item.startswith("{") or len(item) > WIDTH // 3 for item in items)
    rows = [[item] for item in items] if alone else filled(items, len(INDENT))
    return "".join(["[\n", *(f"{INDENT}{', '.join(row)},\n" for row in rows), "]"])


def filled(items: Iterable[str], column: int) -> Iterator[list[str]]:
    """As many to a line as fit."""
    row: list[str] = []
    used = column
    for item in items:
        if row and used + len(item) + 1 > WIDTH:
            yield row
            row, used = [], column
        row.append(item)
        used += len(item) + 2
    yield row
