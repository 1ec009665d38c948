"""A graph says by `ends` which way a bridge's direction runs. A game file says it by the order of `from` and `to`."""

from collections.abc import Mapping

from ludograph.boards.board import Edge
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing.draft import Draft
from ludograph.design.exchange.importing.notes import Notes
from ludograph.rules.map.directions import leaving, opposites
from ludograph.rules.map.schema import MapBoard


def with_directions(draft: Draft, directions: object, notes: Notes) -> Draft:
    """`directions` is the value of that key of [board]."""
    known = opposites(MapBoard.read({"directions": directions}, {}))
    if not any("direction" in edge.attributes for edge in draft.edges):
        notes.understand("These rules go by directions, and no bridge has one; add them under [board].")
    return draft._replace(edges=[_facing(edge, known) for edge in draft.edges])


def _facing(edge: Edge, known: Mapping[str, str]) -> Edge:
    if "direction" not in edge.attributes or (ends := edge.attributes.get("ends")) is None:
        return edge
    if not (isinstance(ends, list) and len(ends) == 2 and all(isinstance(end, int | str) for end in ends)):
        raise LudographError(
            f"the {edge} has ends = {shown(ends)}; list the two sites that its direction runs between."
        )
    ahead, _ = leaving(edge.attributes, edge.source, edge.target, known)
    bare = edge._replace(attributes={key: value for key, value in edge.attributes.items() if key != "ends"})
    if ahead == edge.attributes["direction"]:
        return bare
    return bare.flipped() if edge.two_way else bare.with_attributes(direction=ahead)
