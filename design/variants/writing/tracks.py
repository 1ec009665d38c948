"""The contents of a track game's file that give a wanted board."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

import networkx as nx

from ludograph.boards.board import Board, Node, as_node
from ludograph.design.variants.writing.edges import EdgeList, without
from ludograph.design.variants.writing.places import entries
from ludograph.design.variants.writing.plans import Plan
from ludograph.rules.edits.applying import Contents
from ludograph.rules.schema import read_edge, read_name, written_name
from ludograph.rules.track.build import EDGE_KEYS

_SHAPES = ("squares", "ring", "paths")
_MOST_NAMES = 500  # nobody would list a longer track by hand


def track_contents(plan: Plan, wanted: Board, weights: Mapping[Any, str]) -> Iterator[Contents]:
    """The ways to try, the plainest first. The caller checks them."""
    old_main = _bare(plan, plan.written)
    main = list(old_main.nodes) if "paths" in plan.written["board"] else _main_track(plan, old_main, wanted)
    if main == list(old_main.nodes):
        yield _described(plan, plan.written, old_main, wanted, weights)
    elif shaped := _with_main_track(plan, list(old_main.nodes), main):
        laid_out = ((each, _bare(plan, each)) for each in _laid_out(shaped, old_main))
        ways = [_described(plan, _unpinned(plan, each, bare), bare, wanted, weights) for each, bare in laid_out]
        yield from sorted(ways, key=lambda way: sum("pos" in entry for entry in way.get("squares", {}).values()))


def _bare(plan: Plan, contents: Contents) -> Board:
    """The main track alone, laid out and painted."""
    table = {key: value for key, value in contents["board"].items() if key in (*_SHAPES, "pattern", "legend")}
    if not table.keys() & _SHAPES:
        return Board({}, [])
    return replace(plan, written={**contents, "board": table, "squares": {}}).built


def _main_track(plan: Plan, old: Board, wanted: Board) -> list[Node]:
    """The squares of the old one that are left, with those that now lie between them or lead on to the goal."""
    kept = [node for node in old.nodes if node in wanted.nodes]
    steps = dict.fromkeys(edge[:2] for edge in wanted.edges if edge.attributes == {"kind": "track"})

    def between(source: Node, target: Node) -> list[Node]:
        if (source, target) in steps:
            return []
        ways = nx.DiGraph(step for step in steps if all(n in (source, target) or n not in old.nodes for n in step))
        try:
            return list(nx.shortest_path(ways, source, target)[1:-1])
        except nx.NetworkXException:
            return []

    is_ring = "ring" in plan.written["board"]
    new_goals = [node for node in wanted.nodes_of_kind("goal") if node not in plan.built.nodes_of_kind("goal")]
    if kept and not is_ring and wanted.nodes[kept[-1]]["kind"] != "goal":
        beyond = [goal for goal in new_goals if goal not in old.nodes]
        kept += [goal for goal in beyond if (kept[-1], goal) in steps or between(kept[-1], goal)][:1]
    ends = pairwise([*kept, *kept[:1]] if is_ring else kept)
    main = [node for source, target in ends for node in (source, *between(source, target))]
    return main if is_ring else main + kept[-1:]


def _with_main_track(plan: Plan, old: Sequence[Node], main: Sequence[Node]) -> Contents | None:
    """None if a parameter gives its length, which a list of names would cut off, or if that list is too long."""
    table = dict(plan.written["board"])
    key = "ring" if "ring" in table else "squares"
    if isinstance(table[key], str):
        return None
    spelled = dict(zip(old, table[key], strict=True)) if isinstance(table[key], list) else {}
    table[key] = [spelled.get(node, written_name(node)) for node in main]
    if table[key] == list(range(len(main))):
        table[key] = len(main) - (key == "squares")
    elif len(main) > _MOST_NAMES and not spelled:
        return None
    if table.get("pattern", "").strip():
        following: dict[Node, str] = {}
        last = main[0]
        for node in main:
            if node in old:
                last = node
            else:
                following[last] = following.get(last, "") + "."
        table["pattern"] = _repainted(table["pattern"], old, {node: "" for node in old if node not in main}, following)
    joined = set(main).difference(old)  # an empty entry no longer has to say that they are there
    squares = {
        name: entry for name, entry in plan.written.get("squares", {}).items() if entry or as_node(name) not in joined
    }
    return {**plan.written, "board": table, "squares": squares}


def _repainted(pattern: str, squares: Sequence[Node], letters: Mapping[Node, str], more: Mapping[Node, str]) -> str:
    """With other letters for some squares, and more after some. Spaces and lines stay."""
    nodes = iter(squares)
    return re.sub(r"\S", lambda letter: letters.get(node := next(nodes), letter[0]) + more.get(node, ""), pattern)


def _laid_out(contents: Contents, old: Board) -> Iterator[Contents]:
    """Rows grow wider with the track unless the file says how wide they are."""
    yield contents
    layout = contents.get("layout", {})
    if "columns" not in layout and layout.get("shape", "rows" if "squares" in contents["board"] else "") == "rows":
        columns = int(max(data["pos"][0] for data in old.nodes.values())) + 1
        yield {**contents, "layout": {**layout, "columns": columns}}


def _unpinned(plan: Plan, contents: Contents, bare: Board) -> Contents:
    """Without the positions that the layout now gives anyway."""
    usual = {str(node): ("pos", plan.rounded(data["pos"])) for node, data in bare.nodes.items()}
    squares = contents["squares"].items()
    kept = {name: dict(pair for pair in entry.items() if pair != usual.get(name)) for name, entry in squares}
    return {**contents, "squares": kept}


def _described(plan: Plan, contents: Contents, bare: Board, wanted: Board, weights: Mapping[Any, str]) -> Contents:
    """With all that the main track does not say."""
    table = dict(contents["board"])
    unpainted = [node for node, data in bare.nodes.items() if data.keys() - {"pos", *wanted.nodes.get(node, data)}]
    if unpainted and "pattern" in table:
        table["pattern"] = _repainted(table["pattern"], list(bare.nodes), dict.fromkeys(unpainted, "."), {})
        bare = _bare(plan, {**contents, "board": table})
    side = [node for node in wanted.nodes if node not in bare.nodes]
    order = [*(node for node in bare.nodes if node in wanted.nodes), *side]
    given = {**bare.nodes, **{node: {"kind": "square"} for node in side}}
    written = contents.get("squares", {})
    # A role is given in [board], unless the square's entry has it already or paths give them all.
    own = {node for node in order if "paths" in table or "kind" in written.get(str(node), ())}
    places = {node: {**wanted.nodes[node], **({} if node in own else {"kind": given[node]["kind"]})} for node in order}
    squares = entries(plan, written, given, places, side)
    for role in () if "paths" in table else ("start", "goal"):
        named, usual = wanted.nodes_of_kind(role), [node for node in order if places[node]["kind"] == role]
        old = table.get(role, [])
        spelled = {read_name(name, plan.parameters): name for name in (old if isinstance(old, list) else [old])}
        if role not in table or set(spelled) != set(named):
            names = [spelled.get(node, written_name(node)) for node in named]
            table[role] = names[0] if len(names) == 1 else names
            if named == usual:
                del table[role]
    extra = without(wanted.edges, bare.edges)
    index = {node: at for at, node in enumerate(order)}
    for kind, key in EDGE_KEYS.items():
        items = table.get(key, [])
        read = [read_edge(kind, item, plan.parameters) for item in items]
        if (
            items := EdgeList(items, read, index, weights).saying([e for e in extra if e.kind == kind])
        ) or key in table:
            table[key] = items
    return {**contents, "board": table} | ({"squares": squares} if squares or written else {})
