"""A map's board, seen as the rules see it.

A *site* has a *slot* in each layer: a node of the board. A *bridge* has a *lane* in each layer: an edge of the board.
"""

from collections import defaultdict

from ludograph.boards.board import Board, Edge, Node


class Atlas:
    """Each edge of `board` has the number of its bridge as the attribute `bridge`."""

    def __init__(self, board: Board, layers: int) -> None:
        self.layers = layers
        self.slots: dict[tuple[Node, int], Node] = {
            (data["site"], data["layer"]): node for node, data in board.nodes.items()
        }
        self.sites = list(dict.fromkeys(site for site, _ in self.slots))
        self.ends: list[tuple[Node, Node]] = []
        self.lanes: list[dict[int, Edge]] = []  # for each bridge, by layer
        between: defaultdict[frozenset[Node], list[int]] = defaultdict(list)
        for edge in sorted(board.edges, key=lambda edge: board.nodes[edge.source]["layer"]):
            source, target = (board.nodes[end] for end in edge[:2])
            parallel = between[frozenset([source["site"], target["site"]])]
            free = [number for number in parallel if source["layer"] not in self.lanes[number]]
            alike = [n for n in free if any(lane.attributes == edge.attributes for lane in self.lanes[n].values())]
            # A bridge that was written for other layers is another bridge.
            number = [*alike, *(free if "layers" not in edge.attributes else []), len(self.ends)][0]
            if number == len(self.ends):
                parallel.append(number)
                self.ends.append((source["site"], target["site"]))
                self.lanes.append({})
            self.lanes[number][source["layer"]] = edge
        numbered = (edge.with_attributes(bridge=n) for n, lanes in enumerate(self.lanes) for edge in lanes.values())
        self.board = Board(board.nodes, numbered)
