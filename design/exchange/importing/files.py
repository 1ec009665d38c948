"""What a file holds, whatever its form: a graph, or tables."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from ludograph.boards.formats import graphml, node_link
from ludograph.boards.formats.graph_file import GraphFile, read_json
from ludograph.boards.support.errors import LudographError, shown
from ludograph.boards.support.files import read_bytes
from ludograph.design.exchange.importing import json_lists, sources, workbooks
from ludograph.design.exchange.importing.reading import Notes
from ludograph.design.exchange.importing.sheets import decode, read_separated
from ludograph.design.exchange.importing.tables import Meanings

_OTHER_FORMS = {
    **dict.fromkeys((".xls", ".xlsb", ".ods", ".numbers"), "save it as .xlsx or CSV"),
    **dict.fromkeys((".gexf", ".gephi", ".gml", ".dot", ".gv", ".graphmlz"), "save it as GraphML"),
    **dict.fromkeys((".svg", ".png", ".jpg", ".pdf", ".docx"), "list its parts in a spreadsheet, or use the studio"),
    ".toml": "a game file can be used as it is",
}


class Source(NamedTuple):
    file: Path
    sheets: Sequence[str]
    columns: str
    encoding: str | None
    deck: str | None


def read_file(source: Source, notes: Notes, *, only_cards: bool) -> GraphFile | sources.Tables:
    file, meanings, sizes = source.file, Meanings(source.columns), list[int]()
    if (form := file.suffix.lower()) in _OTHER_FORMS:
        raise LudographError(f"{form} files cannot be imported; {_OTHER_FORMS[form]}.")
    if not (data := read_bytes(file)):
        raise LudographError("the file is empty; save it again.")
    if b"<mxfile" in data[:200] or b"<mxGraphModel" in data[:200]:
        raise LudographError("a draw.io drawing cannot be imported; list its routes in a sheet, or redraw it in yEd.")
    if form in (".xlsx", ".xlsm") or data.startswith(b"PK\3\4"):
        sheets = sources.choose_sheets(workbooks.read_workbook(data, str(file)), source.sheets, notes)
    elif source.sheets:
        raise LudographError("only a workbook has sheets; leave out --sheet.")
    elif form in (".graphml", ".xml"):
        return graphml.read(data)
    elif form not in (".json", ".cyjs"):
        sheets = [read_separated(decode(data, source.encoding, notes), str(file), meanings)]
    elif node_link.is_graph(document := node_link.unwrapped(read_json(decode(data, source.encoding, notes)))):
        return node_link.read(document)
    else:
        lists = json_lists.JsonSheets(document, str(file), meanings, notes)
        sheets, sizes = lists.sheets, lists.sizes
    is_all = bool(source.sheets) or data[:2] != b"PK"  # only a workbook has sheets that are no part of the game
    if only_cards:
        found = sources.read_cards(sheets, file.stem, meanings, notes, is_named=source.deck is not None)
    else:
        found = sources.read_tables(sheets, file.stem, meanings, notes, all_sheets=is_all)
    for title in meanings.unused.values():
        raise LudographError(f"--columns names {shown(title)}, but no column has that title; correct it.")
    return found._replace(sizes=[*sizes, *found.sizes])
