"""Changing the length of a `Growing` list, or of one in working space. The caller sees to it that there is room."""

from typing import Any

from ludograph.rules.jit.kernels import inlined


@inlined
def append(s: Any, items: Any, item: Any) -> None:
    s[items] += 1
    s[items + s[items]] = item


@inlined
def pop(s: Any, items: Any) -> int:
    last = items + s[items]
    item: int = s[last]
    s[last] = 0
    s[items] -= 1
    return item


@inlined
def insert(s: Any, items: Any, at: int, item: Any) -> None:
    for cell in range(items + s[items], items + at, -1):
        s[cell + 1] = s[cell]
    s[items + 1 + at] = item
    s[items] += 1


@inlined
def delete(s: Any, items: Any, at: int) -> None:
    for cell in range(items + 1 + at, items + s[items]):
        s[cell] = s[cell + 1]
    pop(s, items)


@inlined
def resize(s: Any, items: Any, length: int) -> None:
    s[items] = length


@inlined
def index(s: Any, items: Any, item: Any) -> int:
    """Of the first such item, or -1."""
    for at in range(s[items]):
        if s[items + 1 + at] == item:
            return at
    return -1
