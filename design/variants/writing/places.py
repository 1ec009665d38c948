"""The entries of [squares] or [sites], changed as little as will give each place its attributes."""

from bisect import bisect
from collections.abc import Collection, Mapping
from typing import Any

from ludograph.boards.board import Attributes, Node, as_node
from ludograph.design.variants.writing.plans import Plan, frozen, said
from ludograph.design.variants.writing.values import as_written


def in_step(written: Mapping[str, Any], was: Attributes, wanted: Attributes) -> dict[str, Any]:
    """`written` said `was`. What is still so stays as it is spelled, and where it stands."""
    keys = dict.fromkeys(key for key in (*written, *wanted) if key in wanted)
    same = [key for key in keys if key in written and key in was and frozen(was[key]) == frozen(wanted[key])]
    return {key: written[key] if key in same else as_written(wanted[key]) for key in keys}


def entries(
    plan: Plan,
    written: Mapping[str, Any],
    given: Mapping[Node, Attributes],
    wanted: Mapping[Node, Attributes],
    needed: Collection[Node] = (),
) -> dict[str, Any]:
    """`given` is what [board] says of its places. Those that are `needed` get an entry even if it is empty.

    A new entry stands where it does in `wanted`.
    """
    old = {as_node(name): name for name in written}
    found: dict[Node, dict[str, Any]] = {}
    for node, attributes in wanted.items():
        entry = written[old[node]] if node in old else {}
        is_plain = not entry and repr(attributes) == repr(given.get(node))  # as most are, on a large board
        found[node] = (
            {} if is_plain else in_step(entry, entry, _own(plan, entry, given.get(node, {}), said(attributes)))
        )
    rank = {node: at for at, node in enumerate(wanted)}
    order = [node for node in old if node in wanted]
    ranked = sorted(order, key=rank.__getitem__)
    for node in (node for node in wanted if node not in old and (found[node] or node in needed)):
        at = bisect(ranked, rank[node], key=rank.__getitem__)
        order.insert(order.index(ranked[at - 1]) + 1 if at else 0, node)
        ranked.insert(at, node)
    return {old.get(node, str(node)): found[node] for node in order}


def _own(plan: Plan, entry: Attributes, given: Attributes, wanted: Attributes) -> dict[str, Any]:
    """The attributes that the entry must give, and those that it gave and that still hold."""
    own = {key: value for key, value in wanted.items() if frozen(value) != frozen(given.get(key))}
    own |= {key: wanted[key] for key in entry if key in wanted and frozen(entry[key]) == frozen(wanted[key])}
    if "pos" in own and frozen(own["pos"]) != frozen(entry.get("pos")):
        own["pos"] = plan.rounded(own["pos"])
        if "pos" in given and plan.rounded(given["pos"]) == own["pos"]:
            del own["pos"]
    return dict(sorted(own.items(), key=lambda pair: pair[0] == "pos"))
