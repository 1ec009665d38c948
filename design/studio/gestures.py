"""From a drag between two places to the text of an ordinary edit."""

from typing import NamedTuple

from ludograph.boards.board import Edge, Node
from ludograph.design.variants.parts import sites
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.game import Game


class DrawnEdge(NamedTuple):
    """An edge as an edit names it. On a layered board it stands for the copies in all layers."""

    kind: str
    ends: tuple[Node, Node]
    two_way: bool
    pick: int | None  # among parallel edges

    def edit(self, verb: str, *more: Node, backwards: bool = False) -> str:
        return str(Edit(verb, self.kind, (*self.ends[:: -1 if backwards else 1], *more), self.pick))

    def __str__(self) -> str:
        which = f" #{self.pick}" if self.pick else ""
        return f"{self.kind.capitalize()} {self.ends[0]} {'↔' if self.two_way else '→'} {self.ends[1]}{which}"


def site_of(game: Game, node: Node) -> Node:
    site: Node = game.board.nodes[node].get("site", node)
    return site


def link_of(game: Game, edge: Edge) -> DrawnEdge:
    """The number among parallel edges is counted as a pattern counts it."""
    parallel = [
        other.serial
        for other in game.board.edges
        if other.kind == edge.kind and (other[:2] == edge[:2] or (other.two_way and other[1::-1] == edge[:2]))
    ]
    source, target = (game.board.nodes[end].get("layer") for end in edge[:2])
    ends = (site_of(game, edge.source), site_of(game, edge.target))
    if source != target:
        ends = (f"{ends[0]}:{source}", f"{ends[1]}:{target}")
    return DrawnEdge(edge.kind, ends, edge.two_way, parallel.index(edge.serial) + 1 if len(parallel) > 1 else None)


def drags(game: Game, origin: Node, kind: str) -> dict[Node, str]:
    """The edit for a drag from here to each other place. A square that has one slide has it redirected."""
    ends = [end for end in sites(game) if end != origin]
    match slides_from(game, origin):
        case [slide] if kind == "slide":
            return {end: slide.edit("redirect", end) for end in ends if end != slide.ends[1]}
    return {end: str(Edit("add", kind, (origin, end))) for end in ends}


def moved_end(link: DrawnEdge, end: Node, to: Node) -> str | None:
    """The edit that drags this end of a picked edge elsewhere, if that end can move."""
    if end == link.ends[1] or (link.two_way and end == link.ends[0]):
        return link.edit("redirect", to, backwards=end != link.ends[1])
    return None


def links_at(game: Game, place: Node) -> dict[DrawnEdge, int]:
    """The edges that touch a place, each with the number of its first copy."""
    found: dict[DrawnEdge, int] = {}
    for edge in game.board.edges:
        if place in (site_of(game, edge.source), site_of(game, edge.target)):
            found.setdefault(link_of(game, edge), edge.serial)
    return found


def slides_from(game: Game, place: Node) -> list[DrawnEdge]:
    return [link for link in links_at(game, place) if link.kind == "slide" and link.ends[0] == place]


def examples(game: Game) -> list[str]:
    """Edits that this game would take, to show how one is typed."""
    places, kind = [*sites(game)][1:-1], "bridge" if game.kind == "map" else "slide"
    found = [link_of(game, edge).edit("delete") for edge in game.board.edges_of_kind(kind)[:1]]
    if len(places) > 1:
        found += [drags(game, places[0], kind).get(places[-1], ""), f"{Edit('set', 'square', (places[0],))} label=Inn"]
    return [*filter(None, found), f"set players={game.players}"]
