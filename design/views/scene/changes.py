"""What differs between two descriptions, so that a replay need not repeat the rest."""

from typing import Any


def changes(old: Any, new: Any) -> Any:
    """`[value]` replaces a value, `[]` removes it, and a dict has the changes to its parts by key or by index.

    >>> changes({"a": [1, 2], "b": 3}, {"a": [1, 5], "c": 4})
    {'b': [], 'a': {1: [5]}, 'c': [4]}
    """
    if isinstance(old, list | tuple) and isinstance(new, list | tuple) and len(old) == len(new):
        old, new = dict(enumerate(old)), dict(enumerate(new))
    if not (isinstance(old, dict) and isinstance(new, dict)):
        return [new]
    gone: dict[Any, Any] = {key: [] for key in old if key not in new}
    return gone | {key: changes(old.get(key), each) for key, each in new.items() if key not in old or old[key] != each}
