"""Carrying edits out: on a board by graph rewrites, or on the contents of a game file."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import networkx as nx

from ludograph.boards.board import Attributes, Board, Edge, Node, new_edge
from ludograph.boards.builders import layered
from ludograph.boards.graphs import as_board
from ludograph.boards.support.errors import LudographError, listing, shown, unknown
from ludograph.rules import rewrites
from ludograph.rules.edits.mentions import needs_action
from ludograph.rules.edits.patterns import Pattern
from ludograph.rules.edits.syntax import Computed, Edit, Every, parse
from ludograph.rules.expressions import Scope, amount, tidy, whole
from ludograph.rules.schema import GameFile
from ludograph.rules.toml_text import key_text

Contents = Mapping[str, Any]
Rewrite = Callable[[Board], "Board | nx.Graph[Any]"]
NEVER = "false"  # the `when` of an action that is deleted, but that other rules still name
_NAMED = {"decks": "deck", "zones": "zone", "strategies": "strategy"}


def rewrite(board: Board | nx.Graph[Any], *edits: str | Rewrite) -> Board:
    """A new board with these edits, in order. With none, it turns a networkx graph into a board."""
    result = as_board(board)
    for edit in edits:
        try:
            result = edit_board(result, parse(edit) if isinstance(edit, str) else edit, {})
        except LudographError as error:
            error.place = f"edit {shown(edit_text(edit))}"
            raise
    return result


def edit_text(edit: object) -> str:
    return f"python {getattr(edit, '__name__', type(edit).__name__)}" if callable(edit) else str(edit)


def is_python(text: str) -> bool:
    """Whether `edit_text` gave this for a function, which no text can bring back."""
    return text.startswith("python ")


def edit_board(board: Board, edit: Edit | Rewrite, parameters: Scope) -> Board:
    if callable(edit):
        return as_board(edit(board))
    if edit.changes_contents:
        raise LudographError("this changes a game's rules, which a bare board lacks; use game.edit.")
    pattern = Pattern(board, edit, parameters)
    match edit.verb, edit.kind:
        case "layer", _:
            return layered(board, whole(pattern.value(edit.places[0], None), parameters))
        case "add", "square":
            return rewrites.add(board, {_new_name(pattern, 0): _assigned(pattern, {"kind": "square"}, None)})
        case "add", kind:
            bare = pattern.new_edges(Edge("", "", {"kind": kind}))
            return rewrites.add(board, {}, [new_edge(kind, *e[:2], **_assigned(pattern, {}, e)) for e in bare])
        case "delete", "square":
            return rewrites.delete_nodes(board, pattern.nodes())
        case "delete", "effect":
            having = [node for node in pattern.nodes() if "effect" in board.nodes[node]]
            if not having:
                every = (node for node, attributes in board.nodes.items() if "effect" in attributes)
                raise unknown("square with an effect:", str(edit).removeprefix("delete effect "), every)
            return rewrites.set_nodes(board, {node: assign(board.nodes[node], ["effect"], None) for node in having})
        case "set", "square":
            changed = {node: _assigned(pattern, board.nodes[node], node) for node in pattern.nodes()}
            return rewrites.set_nodes(board, changed)
        case "contract", "square":
            pairs = [(node, pattern.destination(edit.places[1], node)) for node in pattern.nodes()]
            if all(node == into for node, into in pairs):
                raise LudographError("a square cannot merge into itself; name two different squares.")
            return rewrites.contract(board, pairs, keep_parallel=_keeps_parallel(edit))
    return _edit_edges(board, edit, pattern)


def _edit_edges(board: Board, edit: Edit, pattern: Pattern) -> Board:
    edges = pattern.edges()
    match edit.verb:
        case "delete":
            return rewrites.delete_edges(board, edges)
        case "redirect":
            return rewrites.redirect(board, edges, lambda edge: pattern.destination(edit.places[2], edge))
        case "reverse":
            return rewrites.reverse(board, edges)
        case "direct":
            return rewrites.direct(board, edges)
        case "contract":
            return rewrites.contract(board, [edge[:2] for edge in edges], keep_parallel=_keeps_parallel(edit))
        case "subdivide":
            return rewrites.subdivide(board, edges, _new_name(pattern, 2) if len(edit.places) > 2 else None)

    def with_values(edge: Edge) -> list[Edge]:
        attributes = _assigned(pattern, {"directed": not edge.two_way, **edge.attributes}, edge)
        directed = attributes.pop("directed", False)
        kind = attributes.get("kind")
        return [Edge(edge.source, edge.target, {**attributes, "kind": kind}, kind == "bridge" and not directed)]

    return rewrites.replace_edges(board, edges, with_values)


def edit_contents(contents: Contents, edit: Edit, schema: type[GameFile]) -> Contents:
    """New contents, with values set or a part deleted. A bare key is a parameter or a key of [rules]."""
    if edit.kind in ("action", "ending"):
        name, known = str(edit.places[0]), _table(contents, f"{edit.kind}s")
        if name not in known:
            raise unknown(edit.kind, name, known)
        rest = assign(contents, (f"{edit.kind}s", name), None)
        if edit.kind == "action" and needs_action(rest, name):
            return assign(contents, ("actions", name, "when"), NEVER)
        return rest
    if edit.verb == "delete":
        card = ("decks", str(edit.places[0]), "cards", str(edit.places[1]))
        _check_names(contents, card)
        return assign(contents, (*card, "count"), 0)  # rules may still speak of its name and attributes
    for path, value in edit.assignments():
        if len(path) == 1:
            parameters = _table(contents, "parameters")
            if path[0] not in (keys := [*parameters, *schema.rule_names()]):
                raise _unknown_start("rule or parameter", path, keys, contents)
            path = ("parameters" if path[0] in parameters else "rules", *path)
        elif path[0] not in (keys := [*schema.model_fields, *contents]):
            raise _unknown_start("key", path, [*dict.fromkeys(keys)], contents)
        _check_names(contents, path[:-1])
        contents = assign(contents, path, f"({value.text})" if isinstance(value, Computed) else value)
    return contents


def _unknown_start(what: str, path: Sequence[str], known: Sequence[str], contents: Contents) -> LudographError:
    """People leave out parts of a path: for Elephant.cost, this names decks.acts.cards.Elephant.cost."""
    wanted = {key.lower() for key in path}
    fitting = [".".join(map(key_text, each)) for each in _paths(contents) if wanted <= {key.lower() for key in each}]
    if not fitting:
        return unknown(what, path[0], known)
    return LudographError(f"unknown {what} {shown(path[0])}. Give the whole path; the file has {listing(fitting, 4)}.")


def _paths(table: Contents) -> Iterator[tuple[str, ...]]:
    """To each value that is no table."""
    for key, value in table.items():
        for rest in _paths(value) if isinstance(value, Mapping) else [()]:
            yield str(key), *rest


def _check_names(contents: Contents, path: Sequence[str]) -> None:
    """A deck, card, zone or strategy on the way to a key must exist, or a mistyped name would make a blank one."""
    if len(path) < 2 or path[0] not in _NAMED:
        return
    tables = _table(contents, path[0])
    if path[1] not in tables:
        error = unknown(_NAMED[path[0]], path[1], tables)
        error.message += f" To add one, set it as a whole: set {path[0]}.{key_text(path[1])}={{ ... }}."
        raise error
    deck = _table(tables, path[1])
    is_listed = path[0] == "decks" and len(path) > 3 and "each" not in deck
    if is_listed and path[3] not in (cards := _table(deck, "cards")):
        raise unknown(f"card in the deck {path[1]}:", path[3], cards)


def assign(table: Contents, path: Sequence[str], value: object) -> dict[str, Any]:
    """A copy of the table with the value at this path. None removes the key."""
    key, *rest = path
    if value is None and key not in table:
        raise unknown("key to remove:", key, table)
    if rest:
        inner = table.get(key, {})
        if not isinstance(inner, Mapping):
            raise LudographError(f"{key} is {shown(inner)}, not a table, so it has no {rest[0]}; set it as a whole.")
        value = assign(inner, rest, value)
    return {name: each for name, each in {**table, key: value}.items() if each is not None}


def _table(contents: Contents, key: str) -> Contents:
    table = contents.get(key)
    return table if isinstance(table, Mapping) else {}


def _assigned(pattern: Pattern, attributes: Attributes, match: Node | Edge | None) -> dict[str, Any]:
    result = dict(attributes)
    for path, written in pattern.edit.assignments():
        pattern.check_case(path[0])
        value = pattern.value(written, match)
        if path == ("weight",) and isinstance(match, Edge) and isinstance(value, str):
            value = tidy(amount(value, pattern.parameters))
        if value is not None or path[0] in result:
            result = assign(result, path, value)
    return result


def _new_name(pattern: Pattern, at: int) -> Node:
    name = pattern.edit.places[at]
    if isinstance(name, Every | Computed) or name == "":
        raise LudographError("a new square needs a plain name, such as 101 or harbour.")
    return name


def _keeps_parallel(edit: Edit) -> bool:
    for key, value in edit.values:
        if (key, value) not in (("parallel", "keep"), ("parallel", "merge")):
            raise unknown("option", f"{key}={value}", ["parallel=merge", "parallel=keep"])
    return ("parallel", "keep") in edit.values
