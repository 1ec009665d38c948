"""From what the mouse does to the text of an ordinary edit."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from ludograph.boards.board import Edge, Node
from ludograph.design.variants.parts import sites
from ludograph.rules.edits.syntax import Edit
from ludograph.rules.game import Game
from ludograph.rules.schema import agents_text
from ludograph.rules.toml_text import inline
from ludograph.rules.track.game import lone_pawn

_DICE = ["d4", "d6", "d8", "d10", "d12", "2d6"]
_AGENTS = ["random", "greedy", "mcts:64", "optimal"]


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


def drags(game: Game, origin: Node) -> dict[Node, str]:
    """The edit for a drag from here to each other place. A square that has one slide has it redirected."""
    kind, ends = "bridge" if game.kind == "map" else "slide", [end for end in sites(game) if end != origin]
    match _slides_from(game, origin):
        case [slide]:
            return {end: slide.edit("redirect", end) for end in ends if end != slide.ends[1]}
    return {end: str(Edit("add", kind, (origin, end))) for end in ends}


def moved_end(link: DrawnEdge, end: Node, to: Node) -> str | None:
    """The edit that drags this end of a picked edge elsewhere, if that end can move."""
    if end == link.ends[1] or (link.two_way and end == link.ends[0]):
        return link.edit("redirect", to, backwards=end != link.ends[1])
    return None


def about_edge(game: Game, edge: Edge) -> dict[str, Any]:
    """What the page offers for a picked edge. `ends` are those that can be dragged."""
    link = link_of(game, edge)
    ends = [str(end) for end in link.ends if moved_end(link, end, end)]
    return {"title": str(link), "actions": _edge_actions(link), "ends": ends, "serial": edge.serial}


def about_place(game: Game, place: Node) -> dict[str, Any]:
    """Likewise for a place. Its edges are listed, for the keyboard and for those too short to click."""
    return {
        "title": f"{'Site' if game.kind == 'map' else 'Square'} {place}",
        "actions": _place_actions(game, place),
        "edges": [(str(link), serial) for link, serial in _links_at(game, place).items()],
        "at": str(place),
    }


def controls(game: Game) -> list[dict[str, Any]]:
    """The rules and parameters that have a field on the page. A change to one is a `set` edit."""
    rules = game.file.rules
    hints = {"roll": _DICE, "agents": [*_AGENTS, *getattr(game.file, "strategies", ())]}

    def control(key: str, label: str, value: object, choices: list[str] | None = None) -> dict[str, Any]:
        choices = ["true", "false"] if isinstance(value, bool) else choices
        return {"key": key, "label": label, "value": _written(value), "choices": choices, "hints": hints.get(key)}

    found = []
    if (roll := getattr(rules, "roll", None)) is not None and roll is not False:
        found.append(control("roll", "Dice", roll))
    if game.board.nodes_of_kind("goal") and (finish := getattr(rules, "finish", None)):
        found.append(control("finish", "Finish", finish, ["exact", "bounce", "pass"]))
    found.append(control("players", "Players", game.players))
    if not lone_pawn(game):
        found.append(control("agents", "Agents", agents_text(rules.agents)))
    return found + [control(name, name, value) for name, value in game.file.parameters.items()]


def _edge_actions(link: DrawnEdge) -> list[tuple[str, str]]:
    """Each button's label and edit."""
    first, second = link.ends
    actions = [("Delete", link.edit("delete"))]
    if link.two_way:
        actions += [(f"Only to {second}", link.edit("direct"))]
        actions += [(f"Only to {first}", link.edit("direct", backwards=True))]
    else:
        actions += [("Reverse", link.edit("reverse"))]
    return [*actions, ("Contract", link.edit("contract"))]


def _place_actions(game: Game, place: Node) -> list[tuple[str, str]]:
    actions = []
    for slide in _slides_from(game, place):
        actions += [(f"Delete slide to {slide.ends[1]}", slide.edit("delete"))]
    attributes = sites(game)[place]
    if "effect" in attributes:
        actions += [("Delete effect", str(Edit("delete", "effect", (place,))))]
    if attributes["kind"] not in ("start", "goal"):
        actions += [(f"Delete {attributes['kind']}", str(Edit("delete", "square", (place,))))]
    return actions


def _links_at(game: Game, place: Node) -> dict[DrawnEdge, int]:
    """The edges that touch a place, each with the number of its first copy."""
    found: dict[DrawnEdge, int] = {}
    for edge in game.board.edges:
        if place in (site_of(game, edge.source), site_of(game, edge.target)):
            found.setdefault(link_of(game, edge), edge.serial)
    return found


def _written(value: object) -> str:
    return inline(value) if isinstance(value, Mapping | bool | list) else str(value)


def _slides_from(game: Game, place: Node) -> list[DrawnEdge]:
    return [link for link in _links_at(game, place) if link.kind == "slide" and link.ends[0] == place]
