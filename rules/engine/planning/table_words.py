"""The kernels for the tables of `remembering.py`.

A table has a count of its fresh starts, how many cells its lists take, its entries, and then the lists. An entry has
that count as it was then, a value, and its keys. Keys that fall on one entry take turns.
"""

from ludograph.rules.engine.state import State
from ludograph.rules.jit.kernels import inlined

_STARTS, _USED, ENTRIES = range(3)
_STAMP, _VALUE, KEYS = range(3)
MOST_BITS = 13  # of an entry's number
_SPREAD = 67


@inlined
def no_key() -> int:
    return 0


@inlined
def mix(so_far: int, key: int) -> int:
    """Keys that are near each other stay so, which suits the processor's cache."""
    return so_far * _SPREAD + key


@inlined
def entry_for(table: int, mixed: int, mask: int, width: int) -> int:
    return table + ENTRIES + width * ((mixed + (mixed >> MOST_BITS)) & mask)


@inlined
def is_fresh(s: State, table: int, entry: int) -> bool:
    return s[entry + _STAMP] > s[table + _STARTS]


@inlined
def has_key(s: State, entry: int, key: int, at_cell: int) -> bool:
    return s[entry + at_cell] == key


@inlined
def value_in(s: State, entry: int) -> int:
    return s[entry + _VALUE]


@inlined
def note_key(s: State, entry: int, key: int, value: int, at_cell: int) -> int:
    s[entry + at_cell] = key
    return value


@inlined
def note(s: State, table: int, entry: int, value: int) -> int:
    s[entry + _STAMP], s[entry + _VALUE] = s[table + _STARTS] + 1, value
    return value


@inlined
def open_list(s: State, table: int, first: int, room: int, longest: int) -> int:
    """The address of a new list. If the longest would not fit, all is forgotten."""
    if s[table + _USED] + 1 + longest > room:
        s[table + _STARTS], s[table + _USED] = s[table + _STARTS] + 1, 0
    items = table + first + s[table + _USED]
    s[items] = 0
    return items


@inlined
def add_item(s: State, items: int, item: int) -> int:
    s[items] += 1
    s[items + s[items]] = item
    return 1


@inlined
def close_list(s: State, table: int, items: int, length: int) -> int:
    s[table + _USED] += 1 + length
    return items


@inlined
def as_list(items: int) -> int:
    return items
