"""A draft and its rules as the text of a tidy, commented game file."""

import textwrap
import tomllib
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from ludograph.boards.board import Edge, Node
from ludograph.boards.formats.graph_file import plain
from ludograph.boards.support.errors import LudographError
from ludograph.design.exchange.importing.directions import with_directions
from ludograph.design.exchange.importing.draft import Draft
from ludograph.design.exchange.importing.notes import Notes
from ludograph.design.exchange.portable_rules import PLAIN_RULES, PortableRules
from ludograph.rules.documents import Document
from ludograph.rules.game import Game
from ludograph.rules.loading import from_document
from ludograph.rules.schema import FORMAT, written_name
from ludograph.rules.toml_text import inline, key_text

_WIDTH = 116
_EDGES = {
    "track": ("track", "more edges to walk, one step a pip"),
    "slide": ("slides", "a pawn that lands on the first square goes to the second"),
    "bridge": ("bridges", "two-way, unless directed = true"),
}


def game_of(
    target: Path, draft: Draft, rules: PortableRules | None, lender: Game | None, notes: Notes
) -> tuple[Game, str]:
    """The game is made from its text, so that what is written is known to load."""
    if rules is None:
        remark, tables = PLAIN_RULES[draft.kind]
        rules = PortableRules(kind=draft.kind, tables=tables)
    else:
        remark = f"The rules are those of {rules.name or 'the graph'}."
    notes.understand(remark)
    if rules.board.get("directed"):
        notes.understand("These rules make every bridge one-way, in the direction in which it is written.")
    if draft.kind == "map" and rules.board.get("directions"):
        draft = with_directions(draft, rules.board["directions"], notes)
    name = rules.name if rules.name and not lender else target.stem
    given = {node: data["pos"] for node, data in draft.nodes.items() if "pos" in data}

    def make(rules: PortableRules, placed: Collection[Node]) -> tuple[Game, str]:
        text = game_text(name, draft, rules, placed).encode(errors="replace").decode()
        try:
            return from_document(target.stem, Document(str(target), tomllib.loads(text), text)), text
        except tomllib.TOMLDecodeError as error:
            raise LudographError(
                f"the rules in this graph are damaged ({error}); replace them with --rules GAME."
            ) from None
        except LudographError as error:
            misfit = f"the rules of {lender.label} do not fit this board: " if lender else ""
            raise LudographError(misfit + error.message) from None

    # Positions that a track's layout gives anyway need not be written.
    game, text = make(rules, given if draft.kind == "map" else ())
    nodes = game.board.nodes
    moved = {node for node, pos in given.items() if plain(nodes.get(node, {}).get("pos")) != pos}
    fitting = {key: variant for key, variant in rules.variants.items() if _fits(game, key)}
    for key in (key for key in rules.variants if key not in fitting):
        notes.leave_out("Variants that do not fit this board", key)
    if lender:
        notes.leave_out(f"The board of {lender.label}, with its layout and all that stands on it.")
    if moved or len(fitting) < len(rules.variants):
        return make(rules.model_copy(update={"variants": fitting}), given if draft.kind == "map" else moved)
    return game, text


def _fits(game: Game, variant: str) -> bool:
    try:
        game.variant(variant)
    except LudographError:
        return False
    return True


def game_text(name: str, draft: Draft, rules: PortableRules, placed: Collection[Node]) -> str:
    """Only the nodes in `placed` have their positions written."""
    head = {"format": FORMAT, "name": name, "kind": draft.kind, "about": rules.about}
    lines = [f"{key} = {inline(value)}" for key, value in head.items() if value]
    for key, texts in (("credits", rules.credits), ("edits", draft.edits)):
        lines += _listed(key, map(inline, texts)) if texts else []
    board, implied = _map_board(draft) if draft.kind == "map" else _track_board(draft, rules.paths)
    lines += ["", "[board]", *board, *(f"{key_text(key)} = {inline(value)}" for key, value in rules.board.items())]
    for kind, (key, remark) in _EDGES.items():
        if edges := [edge for at, edge in enumerate(draft.edges) if edge.kind == kind and at not in implied]:
            lines += _listed(key, map(_edge, edges), remark)
    described = []
    for node, data in draft.nodes.items():
        attributes = {key: value for key, value in data.items() if key != "kind" and (key != "pos" or node in placed)}
        if attributes or (draft.kind == "track" and node not in implied.nodes):
            described.append(f"{key_text(str(node))} = {inline(attributes)}")
    lines += ["", "[sites]" if draft.kind == "map" else "[squares]", *described] if described else []
    lines += ["", rules.tables] if rules.tables else []
    for key, variant in rules.variants.items():
        lines += ["", f"[variants.{key_text(key)}]", *([f"about = {inline(variant.about)}"] if variant.about else [])]
        lines += _listed("edits", map(inline, variant.edits))
    return "\n".join([*lines, ""]).replace("\r\n", "\n")


def as_comment(paragraphs: Iterable[str]) -> str:
    """A line break or control character in a name must not end the comment."""
    texts = ("".join(c if c.isprintable() else ascii(c)[1:-1] for c in text) for text in paragraphs)
    return "".join(f"# {line}\n" for text in texts for line in textwrap.wrap(text, _WIDTH, subsequent_indent="    "))


def _edge(edge: Edge) -> str:
    attributes = {key: value for key, value in edge.attributes.items() if key != "kind"}
    attributes |= {"directed": True} if edge.kind == "bridge" and not edge.two_way else {}
    ends = {"from": written_name(edge.source), "to": written_name(edge.target)}
    return inline(ends | attributes | ends if attributes else [*ends.values()])


def _listed(key: str, items: Iterable[str], remark: str = "") -> Iterator[str]:
    """Short items share lines, and a table has its own."""
    yield f"{key} = [" + (f"   # {remark}" if remark else "")
    line = ""
    for item in items:
        if line and (len(line + item) > _WIDTH - 16 or item.startswith("{") or line.endswith("},")):
            yield f" {line}"
            line = ""
        line += f" {item},"
    if line:
        yield f" {line}"
    yield "]"


class _Implied(set[int]):
    """The edges, by number, and the nodes that the first lines of [board] make."""

    nodes: Collection[Node] = ()


def _map_board(draft: Draft) -> tuple[list[str], _Implied]:
    names = list(draft.nodes)
    if names == list(range(len(names))):
        return [f"sites = {len(names)}   # sites 0 to {len(names) - 1}"], _Implied()
    return [*_listed("sites", (inline(written_name(name)) for name in names))], _Implied()


def _track_board(draft: Draft, paths: int) -> tuple[list[str], _Implied]:
    if paths:
        return _paths(draft, paths)
    starts, goals = (
        [node for node, data in draft.nodes.items() if data.get("kind") == role] for role in ("start", "goal")
    )
    if len(starts) != 1:
        raise LudographError(f"the board has {len(starts)} starts; exactly one node must have kind=start.")
    steps = {edge[:2]: at for at, edge in enumerate(draft.edges) if dict(edge.attributes) == {"kind": "track"}}
    main = _main_track(draft, steps, starts[0])
    closed = not goals and (main[-1], main[0]) in steps
    implied, lines = _Implied(), []
    joined = {end for edge in draft.edges for end in edge[:2]}
    if len(main) > 1 and len(joined) == len(draft.nodes):
        implied.update(steps[step] for step in pairwise(main + main[:closed]))
        implied.nodes = set(main)
        key = "ring" if closed else "squares"
        if main == list(range(len(main))):
            roles = "in a loop" if closed else "in a row; pawns start on 0"
            lines.append(f"{key} = {len(main) - (not closed)}   # squares 0 to {main[-1]} {roles}")
        else:
            lines += _listed(key, (inline(written_name(name)) for name in main), "in order; pawns start on the first")
    else:
        lines.append(f"start = {inline(written_name(starts[0]))}")
    if goals != (main[-1:] if implied and not closed else []):
        lines.append(f"goal = {inline([*map(written_name, goals)])}")
    return lines, implied


def _main_track(draft: Draft, steps: Iterable[tuple[Node, Node]], start: Node) -> list[Node]:
    """From the start, taking at each fork the way to the lowest number, or else to the earliest node."""
    rank = {node: (0, node) if isinstance(node, int) else (1, at) for at, node in enumerate(draft.nodes)}
    ways = defaultdict(list)
    for source, target in steps:
        ways[source].append(target)
    main, node = {start: None}, start
    while onward := [target for target in ways[node] if target not in main]:
        main[node := min(onward, key=rank.__getitem__)] = None
    return list(main)


def _paths(draft: Draft, count: int) -> tuple[list[str], _Implied]:
    """Each seat's path, from the track edges that name it."""
    implied = _Implied(
        at for at, e in enumerate(draft.edges) if e.kind == "track" and e.attributes.keys() == {"kind", "paths"}
    )
    paths: list[Sequence[Node]] = []
    for number in range(1, count + 1):
        steps = [draft.edges[at][:2] for at in implied if _has(draft.edges[at].attributes, number)]
        ends = [
            node
            for role in ("start", "goal")
            for node, data in draft.nodes.items()
            if data.get("kind") == role and _has(data, number)
        ]
        path = _main_track(draft, steps, ends[0]) if ends else []
        if len(path) != len(steps) + 1 or ends != [path[0], path[-1]]:
            raise LudographError(
                f"path {number} is not one line from a start to a goal; export the game without that edit."
            )
        paths.append(path)
    implied.nodes = {node for path in paths for node in path}
    return [*_listed("paths", (inline([*map(written_name, path)]) for path in paths), "one for each seat")], implied


def _has(attributes: Mapping[str, Any], path: int) -> bool:
    return isinstance(attributes.get("paths"), list) and path in attributes["paths"]
