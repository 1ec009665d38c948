"""Which nodes and edges an edit is about."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from ludograph.boards.board import Board, Edge, Node, as_node
from ludograph.boards.support.errors import LudographError, listing, shown
from ludograph.rules.edits.syntax import Computed, Edit, Every, Place
from ludograph.rules.expressions import Expression, Scope


class Pattern:
    """An edit's places and condition, read against one board."""

    def __init__(self, board: Board, edit: Edit, parameters: Scope) -> None:
        self.board = board
        self.edit = edit
        self.parameters = parameters
        self._expressions: dict[str, Expression] = {}

    def nodes(self) -> list[Node]:
        found = [node for node in self._named(self.edit.places[0]) if self._holds(node)]
        if not found:
            raise LudographError(f"no square meets the condition {shown(self.edit.where)}; widen it.")
        return found

    def edges(self) -> list[Edge]:
        """The matching edges. A two-way bridge is turned to run from the first place to the second."""
        sources, targets = (set(self._named(place)) for place in self.edit.places[:2])
        of_kind = self.board.edges_of_kind(self.edit.kind)
        joining = [
            way
            for edge in of_kind
            for way in ((edge, edge.flipped()) if edge.two_way else (edge,))
            if way.source in sources and way.target in targets
        ]
        if not joining:
            raise LudographError(self._no_edge(of_kind, sources | targets))
        found: dict[int, Edge] = {}
        for edge in self._picked(joining):
            if self._holds(edge):
                found.setdefault(edge.serial, edge)
        if not found:
            raise LudographError(f"no {self.edit.kind} meets the condition {shown(self.edit.where)}; widen it.")
        return list(found.values())

    def new_edges(self, like: Edge) -> list[Edge]:
        """Copies of `like` from each node of the first place to the second place."""
        starts = [like._replace(source=node, target=node) for node in self._named(self.edit.places[0])]
        edges = [
            edge._replace(target=self.destination(self.edit.places[1], edge)) for edge in starts if self._starts(edge)
        ]
        if not (found := [edge for edge in edges if self._holds(edge)]):
            raise LudographError(f"no new {like.kind} meets the condition {shown(self.edit.where)}; widen it.")
        return found

    def destination(self, place: Place, match: Node | Edge) -> Node:
        """The one node that a place means for this match: on a layered board, the copy in the match's layer."""
        if isinstance(place, Every):
            raise LudographError("* cannot stand for a destination; name one square, or compute it: (source + 3).")
        return self.board.copy_beside(
            as_node(str(self.value(place, match))), match.source if isinstance(match, Edge) else match
        )

    def value(self, written: Any, match: Node | Edge | None) -> Any:
        """A value as it stands, or a computed one worked out for this match."""
        if not isinstance(written, Computed):
            return written
        scope = {} if match is None else self._edge_scope(match) if isinstance(match, Edge) else self._node_scope(match)
        return self._expression(written.text)({**self.parameters, **scope})

    def check_case(self, key: str) -> None:
        """An edit may bring in a new attribute, but not one that differs from another only in its letter case."""
        if key != key.lower() and key not in self._vocabulary and key.lower() in self._vocabulary:
            raise LudographError(f"the board has no attribute {shown(key)}. Did you mean {key.lower()!r}?")

    def _starts(self, edge: Edge) -> bool:
        """A condition on the source alone is tried first, so that other squares need no valid target."""
        names = self._expression(self.edit.where).names if self.edit.where else set()
        return any(name.split(".")[0] in ("target", "span") for name in names) or self._holds(edge)

    def _holds(self, match: Node | Edge) -> bool:
        return not self.edit.where or bool(self.value(Computed(self.edit.where), match))

    def _named(self, place: Place) -> list[Node]:
        if isinstance(place, Every):
            return list(self.board.nodes)
        return self.board.named(as_node(str(self.value(place, None))))

    def _picked(self, edges: list[Edge]) -> list[Edge]:
        if self.edit.pick is None:
            return edges
        seen: Counter[tuple[Node, Node]] = Counter()
        picked = []
        for edge in edges:
            seen[edge.source, edge.target] += 1
            if seen[edge.source, edge.target] == self.edit.pick:
                picked.append(edge)
        if not picked:
            raise LudographError(f"there is no #{self.edit.pick}; the last of these edges is #{max(seen.values())}.")
        return picked

    def _no_edge(self, of_kind: Sequence[Edge], ends: set[Node]) -> str:
        kind = self.edit.kind
        if not of_kind:
            return f"the board has no {kind} at all; name a kind of edge that it has."
        near = [edge for edge in of_kind if edge.source in ends or edge.target in ends]
        choices = listing((str(edge).removeprefix(f"{kind} ") for edge in near or of_kind), most=20)
        source, target = str(Edit("", places=self.edit.places[:1])), str(Edit("", places=self.edit.places[1:2]))
        return (
            f"there is no {kind} from {source} to {target}; {'those squares have' if near else 'there are'} {choices}."
        )

    def _expression(self, text: str) -> Expression:
        if text not in self._expressions:
            self._expressions[text] = Expression(text)
            self._expressions[text].check_names(self._vocabulary)
        return self._expressions[text]

    @cached_property
    def _vocabulary(self) -> list[str]:
        of_nodes = _keys(self.board.nodes.values())
        if self.edit.kind in ("square", "effect"):
            return ["square", *of_nodes, *self.parameters]
        of_edges = _keys(edge.attributes for edge in self.board.edges)
        of_ends = [f"{end}.{key}" for end in ("source", "target") for key in of_nodes]
        return list(
            dict.fromkeys(["source", "target", "span", "layer", "weight", *of_edges, *self.parameters, *of_ends])
        )

    def _node_scope(self, node: Node) -> Scope:
        attributes = self.board.nodes[node]
        return {**attributes, "square": attributes.get("site", node)}

    def _edge_scope(self, edge: Edge) -> Scope:
        scope = {"weight": 1, "layer": self.board.nodes[edge.source].get("layer", 0), **edge.attributes}
        for end, node in (("source", edge.source), ("target", edge.target)):
            scope[end] = self.board.nodes[node].get("site", node)
            scope |= {f"{end}.{key}": value for key, value in self.board.nodes[node].items()}
        scope["span"] = self.board.index[edge.target] - self.board.index[edge.source]
        return scope


def _keys(attributes: Iterable[Scope]) -> list[str]:
    return list(dict.fromkeys(key for each in attributes for key in each))
