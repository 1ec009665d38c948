"""From a file to a game, with an account of how it was read."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import networkx as nx

from ludograph.boards.board import Node
from ludograph.boards.formats import graphml, node_link
from ludograph.boards.formats.graph_file import GraphFile, read_json
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, counted, listing, shown
from ludograph.boards.support.files import read_bytes
from ludograph.design.exchange.importing import sources
from ludograph.design.exchange.importing.draft import Draft
from ludograph.design.exchange.importing.graphs import read_graph
from ludograph.design.exchange.importing.headers import Meanings
from ludograph.design.exchange.importing.json_lists import JsonSheets
from ludograph.design.exchange.importing.maps import read_map
from ludograph.design.exchange.importing.notes import Notes
from ludograph.design.exchange.importing.sheets import decode, read_separated, read_workbook
from ludograph.design.exchange.importing.tables import SheetTable, is_header
from ludograph.design.exchange.importing.tracks import read_track
from ludograph.design.exchange.importing.writing import as_comment, game_of
from ludograph.design.exchange.portable_rules import PLAIN_RULES, PortableRules, rules_of
from ludograph.rules.documents import Document
from ludograph.rules.game import Game
from ludograph.rules.track.game import TrackGame
from ludograph.rules.track.lint import lint

_OTHER_FORMS = {
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), "save it as .xlsx or CSV"),
    **dict.fromkeys((".gexf", ".gephi", ".gml", ".dot", ".gv", ".graphmlz"), "save it as GraphML"),
    ".toml": "a game file can be used as it is",
}


@dataclass(frozen=True)
class Imported:
    game: Game
    understood: tuple[str, ...]
    left_out: tuple[str, ...]


def read_game(
    file: Path, target: Path, squares: int | None, lender: Game | None, sheets: Sequence[str], columns: str
) -> Imported:
    limits.check_range("--squares", squares, 1, limits.SQUARES - 1)
    if lender and not lender.has_places:
        raise LudographError(f"{lender.label} is a knowledge game, which has no board; take a track or map game.")
    if lender and lender.kind == "map" and squares is not None:
        raise LudographError(f"--squares is for tracks, and {lender.label} is a map game; leave one of them out.")
    notes = Notes()
    try:
        lent = rules_of(lender, same_board=False) if lender else None
        draft, rules = _read(file, squares, lent, sheets, columns, notes)
        game, text = game_of(target, draft, rules, lender, notes)
    except LudographError as error:
        line = f":{error.path[0]}" if error.path and isinstance(error.path[0], int) else ""
        raise LudographError(error.message, place=error.place or f"{file}{line}") from None
    if isinstance(game, TrackGame):
        _remark_on_track(game, notes)
    understood, left_out = notes.sentences()
    understood = (*_described(draft), *understood)
    account = [f"Imported from {file.name}. Understood:", *(f"- {each}" for each in understood)]
    account += ["Left out:", *(f"- {each}" for each in left_out)] if left_out else []
    text = f"{as_comment(account)}\n{text}"
    limits.within(len(text.encode(errors="replace")), limits.FILE_BYTES, "bytes of game file", "import less")
    game.document = Document(game.document.name, game.document.contents, text)
    return Imported(game, understood, left_out)


def _read(
    file: Path, size: int | None, rules: PortableRules | None, sheets: Sequence[str], columns: str, notes: Notes
) -> tuple[Draft, PortableRules | None]:
    found = _contents(file, sheets, Meanings(columns), notes)
    kind = rules.kind if rules else "track" if size else None
    if isinstance(found, GraphFile):
        if columns:
            raise LudographError("a graph file has no columns; leave out --columns.")
        own = PortableRules.read(found.about, {}) if found.about else None
        if own and own.kind not in PLAIN_RULES:
            raise LudographError(f"the graph of a {own.kind} game is no board; import that of a track or map game.")
        if own and rules:
            if own.kind != rules.kind:
                raise LudographError(f"this is the board of a {own.kind} game; take the rules of such a game.")
            rules = rules.model_copy(update={"paths": own.paths})
        return read_graph(found, own.kind if own else kind, size, notes), rules or own
    tables, sizes = found
    if (kind or ("track" if sizes and all(t.numbered for t in tables) else sources.kind_of(tables))) == "map":
        return read_map(tables, notes), rules
    for stated in sizes:
        if size is None and len(set(sizes)) > 1:
            raise LudographError(f"the file gives the sizes {listing(sorted(set(sizes)))}; settle it with --squares N.")
        size = size or stated
        if stated != size:
            notes.leave_out(f"The file's own size, {stated}, as --squares says {size}.")
    return read_track(tables, size, bool(rules and rules.loop), notes), rules


def _contents(
    file: Path, wanted: Sequence[str], meanings: Meanings, notes: Notes
) -> GraphFile | tuple[list[SheetTable], list[int]]:
    form = file.suffix.lower()
    if form in _OTHER_FORMS:
        raise LudographError(f"{form} files cannot be imported; {_OTHER_FORMS[form]}.")
    if not (data := read_bytes(file)):
        raise LudographError("the file is empty; save it again.")
    if form in (".xlsx", ".xlsm") or data.startswith(b"PK\3\4"):
        sheets = sources.choose_sheets(read_workbook(data, str(file)), wanted, meanings, notes)
        tables, sizes = sources.read_tables(sheets, meanings, notes)
        if not wanted:
            sources.check_one_board(tables)
        return tables, sizes
    if wanted:
        raise LudographError("only a workbook has sheets; leave out --sheet.")
    if form in (".graphml", ".xml"):
        return graphml.read(data)
    text = decode(data, notes)
    if form != ".json":
        sheet = read_separated(text, str(file), lambda row: is_header(row, meanings))
        return sources.read_tables([sheet], meanings, notes)
    if node_link.is_graph(document := read_json(text)):
        return node_link.read(document)
    lists = JsonSheets(document, str(file), meanings, notes)
    tables, sizes = sources.read_tables(lists.sheets, meanings, notes)
    return tables, [*lists.sizes, *sizes]


def _remark_on_track(game: TrackGame, notes: Notes) -> None:
    slides = [edge for edge in game.board.edges if edge.kind == "slide"]
    feet = {slide.source for slide in slides}
    for slide in (slide for slide in slides if slide.target in feet and not game.file.rules.chain_slides):
        notes.understand(
            "A slide that ends where another starts does not go on, unless chain_slides is set",
            f"square {slide.target}",
        )
    for warning in lint(game):
        notes.understand(warning)


def _described(draft: Draft) -> list[str]:
    if draft.kind == "map":
        graph: nx.Graph[Node] = nx.Graph(edge[:2] for edge in draft.edges)
        graph.add_nodes_from(draft.nodes)
        pairs = Counter(frozenset(edge[:2]) for edge in draft.edges)
        sorts = {
            "parallel": sum(n for n in pairs.values() if n > 1),
            "one-way": sum(not e.two_way for e in draft.edges),
        }
        among = "".join(f", {count:,} of them {sort}" for sort, count in sorts.items() if count)
        lines = [f"A map of {counted(len(draft.nodes), 'site')} and {counted(len(draft.edges), 'bridge')}{among}."]
        parts = sorted(nx.connected_components(graph), key=len)
        if apart := [shown(node) for node in draft.nodes if node not in parts[-1]]:
            lines.append(f"No bridges join these sites to the rest: {listing(apart, 12)}.")
        return lines
    starts, goals = ([n for n, data in draft.nodes.items() if data.get("kind") == role] for role in ("start", "goal"))
    way = (
        f"A track from square {listing(starts)} to {listing(goals)}"
        if goals
        else f"A loop of {len(draft.nodes):,} squares"
    )
    slides = [edge for edge in draft.edges if edge.kind == "slide"]
    shown_slides = listing((f"{edge.source} -> {edge.target}" for edge in slides), 24)
    return [f"{way}, with {counted(len(slides), 'slide')}{': ' if slides else ''}{shown_slides}."]
