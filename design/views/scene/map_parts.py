"""The sites and bridges of a map, as a graph has them: one entry for all the layers of each."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

from ludograph.boards.board import Attributes, is_number
from ludograph.boards.colors import color_or
from ludograph.design.views.scene import edge_shapes, look
from ludograph.design.views.scene.colors import seat_color
from ludograph.design.views.scene.counters import OF_EDGES, OF_NODES, Counters, Row, plain_row
from ludograph.design.views.scene.facts import facts_of
from ludograph.design.views.scene.map_plan import Plan
from ludograph.design.views.scene.square_words import lines

_BOOKKEEPING = {"kind", "site", "layer", "pos", "owner", "height", "piece", "pawns", "only_if", "bridge", "layers"}
_TIMES = "\u00d7"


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
        height, piece = _whole(data, "height"), str(data.get("piece") or "")
        count = str(height) if height > 1 else ""
        found[number]["slots"][layer] = {
            "owner": _whole(data, "owner"),
            "height": height,
            "piece": piece,
            # In full and for a wedge. The sign keeps a stack of five from being taken for site 5.
            "stack": (f"{count and _TIMES + count} {piece}".strip(), count + piece[:1]),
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
        f"{number} {first} {second}": {"number": plan.bridge_id(number), "ends": (first, second)}
        | {"between": (plan.sites[first]["name"], plan.sites[second]["name"])}
        | _bridge(its_arcs, plan.course(first, second, rank, len(parallel)), plan, counters)
        for (first, second), parallel in between.items()
        for rank, (number, its_arcs) in enumerate(parallel.items())
    }


def _bridge(arcs: list[Arc], course: dict[str, Any], plan: Plan, counters: Counters) -> dict[str, Any]:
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
    if "label" in data:
        badges.insert(0, (lines(str(data["label"]), 14, 1), ""))
    whole, lanes = _lane(arcs), {layer: _lane(lane) for layer, lane in by_layer.items()}
    is_partial = len(lanes) < len(plan.layers)
    found = whole | course | {"color": color, "badges": badges, "rows": rows, "lanes": lanes}
    # With the layers side by side, a lane is painted as its bridge is unless it is `apart`.
    own_looks = {n: _painted(course, color, **lane) for n, lane in lanes.items() if is_partial or lane != whole}
    return found | _painted(course, color, is_partial=is_partial, **whole) | ({"apart": own_looks} if own_looks else {})


def _painted(course: dict[str, Any], color: str, way: int, owner: int, is_partial: bool = False) -> dict[str, Any]:
    """A bridge that has an owner is wide, in that seat's colour. One that some layers lack is dashed."""
    if owner:
        strokes = [(look.INK, 17), (seat_color(owner), 13.5)]
    else:
        strokes = [(look.QUIET, 8), (color, 6)] if color else [(look.BRIDGE, 5)]
    dashes = {"dashes": [8, 8 + strokes[0][1]]} if is_partial else {}
    pens = [{"stroke": stroke, "width": width, **dashes} for stroke, width in strokes]
    start, control, end = (complex(*point) for point in course["curve"][:: way or 1])
    found: dict[str, Any] = {"pens": pens}
    if way:
        ahead, length = (end - control) / (abs(end - control) or 1), 14 + 0.8 * strokes[0][1]
        found["head"] = [edge_shapes.head(end, ahead, length, length / 2)]
        pens.append({"path": "head", "fill": strokes[-1][0], "stroke": strokes[0][0], "width": 1})
        end -= 0.8 * length * ahead
    is_straight = abs(((control - start) * (end - start).conjugate()).imag) < 1.5 * abs(end - start)
    return found | {"line": look.path([start, end] if is_straight else edge_shapes.curve(start, control, end), 0)}


def _lane(arcs: list[Arc]) -> dict[str, Any]:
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
