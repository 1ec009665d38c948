"""What a graph file holds, whatever its format."""

from __future__ import annotations

import json
import math
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any, NamedTuple

import networkx as nx

from ludograph.boards.board import Node
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown

FORMAT = 1
MARK = "ludograph"  # the attribute of a graph that says what game it is the board of


class Link(NamedTuple):
    source: Node
    target: Node
    attributes: dict[str, Any]
    directed: bool
    key: object = None  # two opposite arcs are one bridge only if they share it


@dataclass
class GraphFile:
    """Unlike a networkx graph it may mix one-way and two-way edges, as GraphML does."""

    nodes: dict[Node, dict[str, Any]] = field(default_factory=dict)
    links: list[Link] = field(default_factory=list)
    about: dict[str, Any] = field(default_factory=dict)  # empty unless Ludograph wrote the file
    left_out: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, graph: nx.MultiGraph[Any], about: Mapping[str, Any]) -> GraphFile:
        links = [
            Link(plain(source), plain(target), plain(data), graph.is_directed(), plain(key))
            for source, target, key, data in graph.edges(keys=True, data=True)
        ]
        nodes = {plain(node): plain(data) for node, data in graph.nodes(data=True)}
        return cls(nodes, links, {"format": FORMAT, **plain(about)})

    @property
    def directed(self) -> bool:
        return all(link.directed for link in self.links)

    def add_node(self, name: Node, attributes: dict[str, Any]) -> None:
        if name in self.nodes:
            raise LudographError(f"two nodes have the id {shown(name)}; give each its own.")
        self.nodes[name] = attributes

    def check_ends(self) -> None:
        for link in self.links:
            for end in (end for end in link[:2] if end not in self.nodes):
                edge = f"the edge from {shown(link.source)} to {shown(link.target)}"
                raise LudographError(f"{edge} names the node {shown(end)}, which the file lacks; add it.")


def read_about(written: object) -> dict[str, Any]:
    if written is None:
        return {}
    version = written.get("format") if isinstance(written, dict) else None
    if not isinstance(written, dict) or version != FORMAT:
        raise LudographError(f"this Ludograph reads graphs of format {FORMAT}, not {shown(version)}; upgrade it.")
    return written


def plain(value: Any, depth: int = 0) -> Any:
    """As JSON and TOML can both hold it. Empty values are dropped from tables."""
    limits.within(depth, limits.NESTING, "levels of lists and tables", "flatten them")
    if isinstance(value, Mapping):
        return {str(key): plain(each, depth + 1) for key, each in value.items() if each is not None}
    if isinstance(value, list | tuple):
        return [plain(each, depth + 1) for each in value]
    if hasattr(value, "tolist"):
        return plain(value.tolist(), depth)
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    fits = math.isfinite(value) if isinstance(value, float) else isinstance(value, int | str)
    return value if fits else str(value)


def read_json(text: str) -> Any:
    """A key that is given twice is an error, where JSON readers keep the last without a word."""
    try:
        return json.loads(text, object_pairs_hook=_table)
    except LudographError:
        raise
    except json.JSONDecodeError as error:
        near = shown(text[max(error.pos - 20, 0) : error.pos + 20].strip())
        remedy = "JSON needs double quotes, and allows no comments and no comma after a last item"
        raise LudographError(f"this is not valid JSON ({error.msg}) near {near}; {remedy}.", (error.lineno,)) from None
    except (RecursionError, ValueError):
        raise LudographError("this JSON is nested too deeply, or has an endless number; simplify it.") from None


def _table(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    if len(table := dict(pairs)) < len(pairs):
        twice = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise LudographError(f"the key {shown(twice)} is given twice in one object; keep one.")
    return table
