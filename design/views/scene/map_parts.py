"""The sites and bridges of a map, as a graph has them: one entry for all the layers of each."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from ludograph.boards.board import Attributes, is_number
from ludograph.design.views.scene.colors import color_or
from ludograph.design.views.scene.counters import OF_EDGES, OF_NODES, Counters, Row, plain_row
from ludograph.design.views.scene.facts import facts_of
from ludograph.design.views.scene.map_plan import Plan

_BOOKKEEPING = {"kind", "site", "layer", "pos", "owner", "height", "piece", "pawns", "only_if", "bridge", "layers"}


class Arc(NamedTuple):
    """One direction of a lane, between sites by number."""

    source: int
    target: int
    layer: int
    bridge: int
    data: Attributes


def sites(slots: Iterable[Attributes], plan: Plan, counters: Counters) -> dict[int, dict[str, Any]]:
    """By number. A site that was merged into another is missing."""
    found: dict[int, dict[str, Any]] = {}
    is_layered = len(plan.layers) > 1
    own = ("site",) if is_layered else OF_NODES  # with one layer, a site stands for its slot
    for data in sorted(slots, key=lambda data: data["layer"]):
        number, layer = plan.numbers[data["site"]], data["layer"]
        if number not in found:  # its first slot has what belongs to the whole site
            rows = counters.rows(data, own) + _facts(data, counters)
            found[number] = {"owner": counters.owner(data), "badges": counters.badges(data, own), "rows": rows}
            found[number]["slots"] = {}
        found[number]["slots"][layer] = {
            "owner": _whole(data, "owner"),
            "height": _whole(data, "height"),
            "piece": str(data.get("piece") or ""),
            "badges": counters.badges(data, ("slot",), color_or(plan.layers[layer])) if is_layered else [],
            "rows": counters.rows(data, ("slot",)) if is_layered else [],
        }
    return found


def bridges(arcs: Iterable[Arc], plan: Plan, counters: Counters) -> dict[str, dict[str, Any]]:
    """By a key that stays the same while the bridge joins the same sites."""
    between: dict[tuple[int, int], dict[int, list[Arc]]] = defaultdict(lambda: defaultdict(list))
    for arc in sorted(arcs, key=lambda arc: (arc.bridge, arc.layer)):
        between[min(arc.source, arc.target), max(arc.source, arc.target)][arc.bridge].append(arc)
    return {
        f"{number} {first} {second}": {"number": number, "ends": (first, second)}
        | plan.course(first, second, rank, len(parallel))
        | _bridge(its_arcs, plan, counters)
        for (first, second), parallel in between.items()
        for rank, (number, its_arcs) in enumerate(parallel.items())
    }


def _bridge(arcs: list[Arc], plan: Plan, counters: Counters) -> dict[str, Any]:
    data, by_layer = arcs[0].data, defaultdict(list)
    for arc in arcs:
        by_layer[arc.layer].append(arc)
    color = color_or(str(data.get("color", "")))
    own = ("bridge",) if len(plan.layers) > 1 else OF_EDGES
    badges, rows = counters.badges(data, own, color), counters.rows(data, own) + _facts(data, counters)
    for layer, (lane, *_) in by_layer.items() if len(plan.layers) > 1 and "lane" in counters.of.values() else ():
        badges += counters.badges(lane.data, ("lane",), color_or(plan.layers[layer]))
        rows += [(f"{name}, {plan.layers[layer]}", chips) for name, chips in counters.rows(lane.data, ("lane",))]
    numbers = {name: value for name, value in data.items() if _is_fact(name, counters) and is_number(value)}
    sizes = [numbers["length"]] if "length" in numbers else [*numbers.values()]
    if len(sizes) == 1:
        badges.insert(0, (str(sizes[0]), color))
    lanes = {layer: _lane(lane) for layer, lane in by_layer.items()}
    return _lane(arcs) | {"color": color, "badges": badges, "rows": rows, "lanes": lanes}


def _lane(arcs: list[Arc]) -> dict[str, int]:
    """`way` is 1 if it runs only from the first of its ends, -1 if only to that, and otherwise 0."""
    ways = {(arc.source < arc.target) - (arc.source > arc.target) for arc in arcs}
    return {"way": sum(ways), "owner": next(filter(None, (_whole(arc.data, "owner") for arc in arcs)), 0)}


def _whole(data: Attributes, name: str) -> int:
    """Before play begins, an attribute may be missing or still an expression."""
    value = data.get(name)
    return value if isinstance(value, int) else 0


def _is_fact(name: str, counters: Counters) -> bool:
    return name not in _BOOKKEEPING and counters.of.get(name) not in (*OF_NODES, *OF_EDGES)


def _facts(data: Attributes, counters: Counters) -> list[Row]:
    lasting = {name: value for name, value in data.items() if _is_fact(name, counters)}
    return [plain_row(*fact) for fact in facts_of(lasting)]
