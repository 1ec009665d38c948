"""What differs between two boards."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from ludograph.boards.board import Attributes, Board, Edge, Node
from ludograph.boards.graphs import as_board


@dataclass(frozen=True)
class Diff:
    """An edge whose ends, direction or attributes changed is listed as removed and as added."""

    added_nodes: tuple[Node, ...]
    removed_nodes: tuple[Node, ...]
    changed_nodes: tuple[Node, ...]
    added_edges: tuple[Edge, ...]
    removed_edges: tuple[Edge, ...]
    changed_keys: tuple[list[str], ...] = field(repr=False)  # for each changed node

    def lines(self) -> list[str]:
        return [
            *(f"- square {node}" for node in self.removed_nodes),
            *(f"+ square {node}" for node in self.added_nodes),
            *(
                f"~ square {node}: {', '.join(keys)}"
                for node, keys in zip(self.changed_nodes, self.changed_keys, strict=True)
            ),
            *(f"- {_described(edge)}" for edge in self.removed_edges),
            *(f"+ {_described(edge)}" for edge in self.added_edges),
        ]

    def __bool__(self) -> bool:
        return bool(self.lines())

    def __str__(self) -> str:
        return "\n".join(self.lines())


def diff(before: Board, after: Board) -> Diff:
    """The nodes and edges that were added, removed or changed. It is false if the boards are the same."""
    before, after = as_board(before), as_board(after)
    differing = {node: _differing(before.nodes.get(node, data), data) for node, data in after.nodes.items()}
    changed = {node: keys for node, keys in differing.items() if keys}
    return Diff(
        added_nodes=tuple(node for node in after.nodes if node not in before.nodes),
        removed_nodes=tuple(node for node in before.nodes if node not in after.nodes),
        changed_nodes=tuple(changed),
        changed_keys=tuple(changed.values()),
        added_edges=_without(after.edges, before.edges),
        removed_edges=_without(before.edges, after.edges),
    )


def _differing(before: Attributes, after: Attributes) -> list[str]:
    if before is after:  # an edit shares what it leaves alone
        return []
    return [key for key in {**before, **after} if before.get(key) != after.get(key)]


def _described(edge: Edge) -> str:
    return " ".join([str(edge), *(f"{key}={value}" for key, value in edge.attributes.items() if key != "kind")])


def _without(edges: Iterable[Edge], others: Iterable[Edge]) -> tuple[Edge, ...]:
    """Each of `others` cancels one equal edge, so that parallel edges are counted."""

    def ends(edge: Edge) -> object:
        return frozenset(edge[:2]) if edge.two_way else edge[:2]

    spare = defaultdict(list)
    for other in others:
        spare[ends(other)].append(other.attributes)
    left = []
    for edge in edges:
        if edge.attributes in spare[ends(edge)]:
            spare[ends(edge)].remove(edge.attributes)
        else:
            left.append(edge)
    return tuple(left)
