"""What `import` and `from_networkx` both do with a graph that was not made as a board."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from ludograph.boards.board import Edge, Node, is_number
from ludograph.boards.support.errors import LudographError, listing

RENAMED = "Renamed, as Ludograph has its own use for the name"


def unreadable(data: dict[str, Any], kinds: Collection[str]) -> set[str]:
    """The attributes of a node or edge that have a name of Ludograph's and another meaning."""
    pos = data.get("pos", [0, 0])
    fits = {
        "kind": str(data.get("kind")).lower() in kinds,
        "pos": isinstance(pos, list | tuple) and len(pos) == 2 and all(map(is_number, pos)),
        "effect": isinstance(data.get("effect"), dict),
        "height": "owner" in data,
        "owner": type(data.get("owner")) is int and data["owner"] >= 0,
    }
    return {key for key in fits if key in data and not fits[key]}


def rename(data: dict[str, Any], keys: Collection[str]) -> list[str]:
    """Give these attributes an underscore, and a kind that stays small letters. It returns what to tell the user."""
    old, renamed = dict(data), []
    data.clear()
    for key, value in old.items():
        name = key
        while key in keys and name in old:
            name += "_"
        data[name] = str(value).lower() if name == "kind" else value
        if name != key:
            renamed.append(f"{key} to {name}")
    return renamed


def give_roles(nodes: dict[Node, dict[str, Any]], track: Sequence[Edge], remedy: str, *, goals: bool) -> None:
    """Unless kinds say otherwise, pawns start where no track leads in, and with `goals` finish where none leads on."""
    entered, left = Counter(edge.target for edge in track), Counter(edge.source for edge in track)
    roles = {data.get("kind") for data in nodes.values()}
    if "start" not in roles:
        is_ring = all(entered[node] == left[node] == 1 for node in nodes)
        starts = [next(iter(nodes))] if is_ring else [node for node in nodes if left[node] and not entered[node]]
        if len(starts) != 1:
            found = f"it could be {listing(starts, 6)}" if starts else "edges lead to every node"
            raise LudographError(f"the start is not clear, as {found}; {remedy}.")
        nodes[starts[0]]["kind"] = "start"
    for node, data in nodes.items():
        is_goal = goals and "goal" not in roles and entered[node] and not left[node]
        data.setdefault("kind", "goal" if is_goal else "square")
