"""What Python has made, as a file can say it. A function cannot be written, so the board that it gave is."""

import math
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Any

from ludograph.boards.board import Board, Edge
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.variants.writing.folding import contents_for, count_changes
from ludograph.design.variants.writing.plans import Plan
from ludograph.design.variants.writing.steps import edits_towards
from ludograph.design.variants.writing.values import as_written
from ludograph.design.variants.writing.whole import facing, map_tables, merged_layers, rules_of_map, track_tables
from ludograph.rules.edits.syntax import parse
from ludograph.rules.expressions import exact, tidy
from ludograph.rules.map.directions import opposites, with_ends
from ludograph.rules.map.schema import MapFile

_FEW = 40  # edits that a person would rather read than the whole board
_IN_PLACE = 500  # changes. Each is fitted in among the others, which takes quadratic time.


def with_board(plan: Plan, board: Board) -> Plan:
    """The plan of a file that has this board in place of its own, and has changed as little as will do."""
    wanted = _writable(plan, board)
    if plan.is_same_board(plan.board, wanted):
        return plan
    tried = []
    for way in (_in_place, _by_few_edits, _as_a_whole, _by_any_edits):
        with suppress(LudographError):
            for found in way(plan, wanted):
                if found.is_same_board(found.board, wanted):
                    return found
                tried.append(found)
    for found in tried:  # the same game, though a seed then picks other moves
        if found.is_same_board(found.board, wanted, in_order=False):
            return found
    raise LudographError("no game file can say the board that this rewrite gives; make the change with text edits.")


def writable(value: Any, what: str, depth: int = 0) -> Any:
    """As a file holds it. None is no value, so its key is left out."""
    limits.within(depth, limits.NESTING, f"levels of lists and tables in {what}", "flatten them")
    if isinstance(value, Mapping) and all(isinstance(key, int | str) for key in value):
        return {
            str(key): as_written(each)
            if key == "weight" and isinstance(each, Fraction)
            else writable(each, f"{what}.{key}".removeprefix("."), depth + 1)
            for key, each in value.items()
            if each is not None
        }
    if isinstance(value, list | tuple):
        return [writable(each, what, depth + 1) for each in value]
    if isinstance(value, Fraction) and (exact(float(value)) == value or what.endswith(".pos")):
        return int(value) if value.denominator == 1 else float(value)
    if isinstance(value, int | str) or (isinstance(value, float) and math.isfinite(value)):
        return value
    remedy = "use text, finite numbers, lists and tables, or remove it"
    raise LudographError(f"a game file cannot hold {shown(value)}, which is in {what}; {remedy}.")


def _writable(plan: Plan, board: Board) -> Board:
    """As it is once it has been written and read."""
    noun = "sites" if isinstance(plan.file, MapFile) else "squares"
    nodes = {node: writable(data, f"{noun}.{node}") for node, data in board.nodes.items()}
    directions = opposites(plan.file.board) if isinstance(plan.file, MapFile) else {}
    edges = []
    for edge in board.edges:
        data = writable(edge.attributes, f"({edge})")
        if "weight" in data:
            data["weight"] = tidy(exact(edge.attributes["weight"]))
        if directions and "direction" in data:
            ends = [nodes[end]["site"] for end in edge[:2]]
            written = facing(Edge(ends[0], ends[1], data, edge.two_way), directions)
            data = dict(with_ends(written).attributes)
        for key in data.keys() & {"from", "to", *(["directed"] if edge.kind == "bridge" else [])}:
            raise LudographError(f"the {edge} has the attribute {key}, which a file has its own use for; rename it.")
        edges.append(edge._replace(attributes=data))
    return Board(nodes, edges)


def _without_board_edits(plan: Plan) -> Plan:
    return Plan(plan.schema, plan.contents)


def _in_place(plan: Plan, wanted: Board) -> Iterator[Plan]:
    """The file's own edits of the board may follow its parameters, so they are kept where few more will do."""
    if not all(parse(edit).changes_contents for edit in plan.edits):
        with suppress(LudographError):
            yield from _by_few_edits(plan, wanted)
    if count_changes((bare := _without_board_edits(plan)).board, wanted) <= _IN_PLACE:
        for contents in contents_for(bare, wanted, []):
            yield Plan(plan.schema, contents)


def _by_few_edits(plan: Plan, wanted: Board, most: int = _FEW) -> Iterator[Plan]:
    most = min(most, limits.EDITS - len(plan.edits))
    if count_changes(plan.board, wanted) <= most:
        yield replace(plan, edits=[*plan.edits, *edits_towards(plan, wanted, most)])


def _by_any_edits(plan: Plan, wanted: Board) -> Iterator[Plan]:
    return _by_few_edits(plan, wanted, limits.EDITS)


def _as_a_whole(plan: Plan, wanted: Board) -> Iterator[Plan]:
    old, edits = plan.contents.get("board", {}), list[str]()
    if isinstance(plan.file, MapFile):
        sites, bridges, edits = merged_layers(wanted.nodes, wanted.edges, plan.file.board.layers)
        limits.within(len(edits), limits.EDITS, "edits")
        tables = map_tables(sites, bridges, rules_of_map(plan.file.board, old, same_board=True))
    elif "paths" not in old:
        tables = track_tables(wanted.nodes, wanted.edges)
    else:
        return
    rest = {key: value for key, value in plan.contents.items() if key not in ("squares", "sites")}
    yield Plan(plan.schema, rest | writable(tables, ""), edits)
