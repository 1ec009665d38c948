"""A list of edges in [board], changed as little as will say the wanted ones."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from ludograph.boards.board import Edge, Node
from ludograph.boards.support.errors import LudographError
from ludograph.design.variants.writing.places import in_step
from ludograph.design.variants.writing.plans import edge_key
from ludograph.rules.schema import written_name

# What makes a new edge a changed old one, the surest first.
_KINSHIPS: list[Callable[[Edge], list[object]]] = [
    lambda edge: [frozenset(edge[:2])],
    lambda edge: [("from", end) for end in (edge[:2] if edge.two_way else [edge.source])],
    lambda edge: [("to", edge.target)],
]


def without(edges: Sequence[Edge], others: Sequence[Edge]) -> list[Edge]:
    """Each of `others` cancels the first equal edge."""
    taken = set(_paired(others, edges, lambda edge: [edge_key(edge)]).values())
    return [edge for at, edge in enumerate(edges) if at not in taken]


def merged_lanes(lanes: Sequence[Edge], where: Mapping[Node, tuple[Node, int]]) -> list[tuple[Edge, list[int]]]:
    """Lanes that are alike are one bridge, here with its layers. `where` has the site and layer of each slot."""
    found: dict[object, tuple[Edge, list[int]]] = {}
    seen: Counter[object] = Counter()
    for lane in lanes:
        (source, layer), (target, other_layer) = where[lane.source], where[lane.target]
        if layer != other_layer:
            raise LudographError(f"the {lane} joins two layers; keep both its ends in one.")
        alike = edge_key(bridge := lane._replace(source=source, target=target))
        seen[alike, layer] += 1
        found.setdefault((alike, seen[alike, layer]), (bridge, []))[1].append(layer)
    return [(bridge, sorted(layers)) for bridge, layers in found.values()]


@dataclass
class EdgeList:
    written: Sequence[Any]
    read: Sequence[Edge]  # what each of those says
    index: Mapping[Node, int]  # the order of the places
    weights: Mapping[Any, str]  # how the edits spelled them
    directed: bool = False  # whether a bridge is one-way unless it says otherwise

    def saying(self, wanted: Sequence[Edge]) -> list[Any]:
        """`wanted` is in the board's order, which the edges that leave one place keep."""
        successors = _paired(self.read, wanted, lambda edge: [edge_key(edge)])
        same = set(successors)
        for kinship in _KINSHIPS:
            successors = _paired(self.read, wanted, kinship, successors)
        sources = {new: old for old, new in successors.items()}
        order = [successors[at] for at in sorted(same)]
        rivals: defaultdict[Node, list[int]] = defaultdict(list)
        for at, edge in enumerate(wanted):
            rivals[edge.source].append(at)
        for at in sorted(set(range(len(wanted))).difference(order), key=lambda at: (at not in sources, at)):
            if at in sources:
                place = sum(sources.get(other, len(self.read)) < sources[at] for other in order)
            else:
                place = self._place([wanted[other] for other in order], wanted[at], sources, order)
            listed = [other for other in rivals[wanted[at].source] if other in order]
            least = max((order.index(other) + 1 for other in listed if other < at), default=0)
            most = min((order.index(other) for other in listed if other > at), default=len(order))
            order.insert(max(least, min(place, most)), at)
        return [
            self.written[sources[at]] if sources.get(at) in same else self._item(wanted[at], sources.get(at))
            for at in order
        ]

    def _place(self, listed: list[Edge], edge: Edge, sources: Mapping[int, int], order: Sequence[int]) -> int:
        """A route goes on where it has got to. A sorted list stays sorted, as do ladders and chutes that are apart."""
        if edge.kind == "track" and (ways_in := [at for at, e in enumerate(listed) if e.target == edge.source]):
            return ways_in[-1] + 1
        turned = [self._as_written(each, sources.get(at)) for each, at in zip(listed, order, strict=True)]
        for peers in (turned, [each for each in turned if self._leads_on(each) == self._leads_on(edge)]):
            if peers and all(self.index[a.source] <= self.index[b.source] for a, b in pairwise(peers)):
                later = [peer for peer in peers if self.index[peer.source] > self.index[edge.source]]
                return turned.index(later[0]) if later else turned.index(peers[-1]) + 1
        return len(listed)

    def _leads_on(self, edge: Edge) -> bool:
        return self.index[edge.target] > self.index[edge.source]

    def _as_written(self, edge: Edge, source: int | None) -> Edge:
        """A two-way bridge runs the way of its direction, or else as it was written."""
        if not edge.two_way:
            return edge
        like = edge.attributes.get("ends") or (edge if source is None else self.read[source])
        return edge.flipped() if edge.target == like[0] or edge.source == like[1] else edge

    def _item(self, edge: Edge, source: int | None) -> Any:
        edge = self._as_written(edge, source)
        old: Any = {} if source is None else self.written[source]
        old = dict(old) if isinstance(old, Mapping) else dict(zip(("from", "to"), old, strict=True))
        was: dict[str, Any] = {} if source is None else self._said(self.read[source])
        spelled = {was[key]: old[key] for key in ("from", "to") if key in was}
        item = in_step(old, was, said := self._said(edge))
        item |= {key: spelled.get(said[key], written_name(said[key])) for key in ("from", "to")}
        if "weight" in said and was.get("weight") != said["weight"]:
            item["weight"] = self.weights.get(said["weight"], item["weight"])
        plain = [each for each in self.written if len(each) == 2]
        as_table = len(item) > 2 or (plain and all(isinstance(each, Mapping) for each in plain))
        return item if as_table else [item["from"], item["to"]]

    def _said(self, edge: Edge) -> dict[str, Any]:
        said = {"from": edge.source, "to": edge.target, **edge.attributes}
        del said["kind"]
        if "direction" in said and list(said.get("ends", ())) == [edge.source, edge.target]:
            del said["ends"]
        if edge.kind == "bridge" and edge.two_way == self.directed:
            said["directed"] = not edge.two_way
        return said


def _paired(
    old: Sequence[Edge], new: Sequence[Edge], keys: Callable[[Edge], list[object]], pairs: Mapping[int, int] = {}
) -> dict[int, int]:
    """These pairs of an old and a new index, and more of edges that share a key."""
    found, taken = dict(pairs), set(pairs.values())
    spare: defaultdict[object, list[int]] = defaultdict(list)
    for at, edge in enumerate(new):
        for key in [] if at in taken else keys(edge):
            spare[key].append(at)
    for at, edge in enumerate(old):
        free = (other for key in ([] if at in found else keys(edge)) for other in spare[key] if other not in taken)
        if (other := next(free, None)) is not None:
            found[at] = other
            taken.add(other)
    return found
