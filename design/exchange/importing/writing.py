"""A draft and its rules as a game, with the text of a tidy, commented file."""

import textwrap
import tomllib
from collections.abc import Collection, Iterable
from pathlib import Path
from typing import Any

from ludograph.boards.board import Edge, Node
from ludograph.boards.builders import Parts, path_parts
from ludograph.boards.formats.graph_file import plain
from ludograph.boards.support.errors import LudographError
from ludograph.design.exchange.borrowed_rules import fitted, with_names_of
from ludograph.design.exchange.importing.reading import Draft, Notes
from ludograph.design.exchange.portable_rules import PLAIN_RULES, PortableRules
from ludograph.design.variants.writing.edges import without
from ludograph.design.variants.writing.tables import with_contents
from ludograph.design.variants.writing.whole import map_tables, track_tables, with_remarks
from ludograph.rules.documents import Document
from ludograph.rules.game import Game
from ludograph.rules.loading import from_document
from ludograph.rules.schema import written_name
from ludograph.rules.track.paths import shared_parts


def game_of(target: Path, draft: Draft, rules: PortableRules | None, lender: Game | None, notes: Notes) -> Game:
    """The game is made from its text, so that what is written is known to load."""
    remark, tables = PLAIN_RULES[draft.kind]
    notes.understand(f"The rules are those of {rules.name or 'the graph'}." if rules else remark)
    rules = rules or PortableRules(kind=draft.kind, tables=tables)
    if rules.board.get("directed"):
        notes.understand("These rules make every bridge one-way, in the direction in which it is written.")
    if rules.board.get("directions") and not any("direction" in edge.attributes for edge in draft.edges):
        notes.understand("These rules go by directions, and no bridge has one; add them under [board].")
    if lender:
        notes.leave_out(f"The board of {lender.label}, with its layout and all that stands on it.")
        draft.nodes, draft.edges, names = with_names_of(lender, draft.nodes, draft.edges)
        notes.understand("Squares that these rules know by name:", *(f"{old} is {names[old]}" for old in names))
    name = rules.name if rules.name and not lender else target.stem

    def make(rules: PortableRules, placed: Collection[Node] = ()) -> Game:
        board = _tables(draft, rules, placed) | ({"edits": list(draft.edits)} if draft.edits else {})
        try:
            text = with_contents(f"format = 1\n\n{rules.tables}".replace("\r\n", "\n"), rules.on_board(name, board))
            text = with_remarks(text).encode(errors="replace").decode()
            return from_document(target.stem, Document(str(target), tomllib.loads(text), text))
        except tomllib.TOMLDecodeError as error:
            raise LudographError(f"the rules in this graph are damaged ({error}); use --rules GAME instead.") from None
        except LudographError as error:
            raise LudographError(error.message, error.path) from None  # its line is in a file that does not exist

    game, rules, unfit = fitted(rules, lender, make)
    notes.leave_out("Rules that do not fit this board:", *unfit)
    given = {node: data["pos"] for node, data in draft.nodes.items() if "pos" in data and draft.kind == "track"}
    moved = {node for node, pos in given.items() if plain(game.board.nodes[node].get("pos")) != pos}
    return make(rules, moved) if moved else game  # positions that a track's layout gives anyway are not written


def as_comment(paragraphs: Iterable[str]) -> str:
    """A line break or control character in a name must not end the comment."""
    texts = ("".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) for text in paragraphs)
    return "".join(f"# {line}\n" for text in texts for line in textwrap.wrap(text, 116, subsequent_indent="    "))


def _tables(draft: Draft, rules: PortableRules, placed: Collection[Node]) -> dict[str, Any]:
    if draft.kind == "map":
        return map_tables(draft.nodes, draft.edges, rules.board)
    nodes = {n: {k: v for k, v in data.items() if k != "pos" or n in placed} for n, data in draft.nodes.items()}
    return track_tables(nodes, draft.edges, *(_paths(draft, rules.paths) if rules.paths else _main_track(draft)))


def _main_track(draft: Draft) -> tuple[dict[str, Any], Parts]:
    steps = [edge for edge in draft.edges if dict(edge.attributes) == {"kind": "track"}]
    roles = {data.get("kind"): node for node, data in draft.nodes.items()}
    main = _followed(draft, steps, roles["start"]) if "start" in roles else []
    if len(main) < 2 or len({end for edge in draft.edges for end in edge[:2]}) < len(draft.nodes):
        return {}, ({}, [])
    closed = "goal" not in roles and any(edge[:2] == (main[-1], main[0]) for edge in steps)
    names = len(main) - (not closed) if main == list(range(len(main))) else [*map(written_name, main)]
    return {"ring" if closed else "squares": names}, path_parts(main, closed=closed)


def _paths(draft: Draft, count: int) -> tuple[dict[str, Any], Parts]:
    """Each seat's path, from the track edges that name it."""
    named = [edge for edge in draft.edges if edge.kind == "track" and edge.attributes.keys() == {"kind", "paths"}]
    paths = []
    for number in range(1, count + 1):
        steps = [edge for edge in named if isinstance(seats := edge.attributes["paths"], list) and number in seats]
        starts = {edge.source for edge in steps} - {edge.target for edge in steps}
        paths.append(_followed(draft, steps, *starts) if len(starts) == 1 else [])
    nodes, edges = shared_parts(paths) if all(paths) else ({}, [])
    roles = ((data.get("kind"), nodes.get(node, {}).get("kind", "square")) for node, data in draft.nodes.items())
    if not nodes or without(named, edges) or without(edges, named) or any(kind != made for kind, made in roles):
        raise LudographError("a path is not one line from a start to a goal; export the game without that edit.")
    return {"paths": [[*map(written_name, path)] for path in paths]}, (nodes, edges)


def _followed(draft: Draft, steps: Iterable[Edge], start: Node) -> list[Node]:
    """From the start, taking at each fork the way to the lowest number, or else to the earliest node."""
    rank = {node: (0, node) if isinstance(node, int) else (1, at) for at, node in enumerate(draft.nodes)}
    ways: dict[Node, list[Node]] = {}
    for edge in steps:
        ways.setdefault(edge.source, []).append(edge.target)
    main, node = {start: None}, start
    while onward := [target for target in ways.get(node, ()) if target not in main]:
        main[node := min(onward, key=rank.__getitem__)] = None
    return list(main)
