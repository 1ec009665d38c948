"""A track from tables of squares and lists of slides."""

from collections.abc import Iterator, Sequence
from typing import Any

from ludograph.boards.board import Edge, Node, as_node, check_edge, describe_squares, new_edge
from ludograph.boards.builders import path_parts
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells
from ludograph.design.exchange.importing.attributes import read_attributes
from ludograph.design.exchange.importing.draft import Draft
from ludograph.design.exchange.importing.effects import read_phrase
from ludograph.design.exchange.importing.headers import KINDS, SheetColumn, hints_at_slides, is_bare_kind, slope_of
from ludograph.design.exchange.importing.notes import Notes, Row, at, both
from ludograph.design.exchange.importing.tables import FIRST, LAST, SheetTable


def read_track(tables: Sequence[SheetTable], size: int | None, loop: bool, notes: Notes) -> Draft:
    places = [table for table in tables if not table.of_links]
    track = _Track(_names(places, size, loop, notes), loop, notes)
    attributes = [read_attributes(table, notes, "neighbours", "directed", "undirected") for table in places]
    for table, found in zip(places, attributes, strict=True):
        track.describe(table, found)
    for table in places:
        track.read_moves(table)
    for table in (table for table in tables if table.of_links):
        track.read_slides(table)
    for table in places:
        track.check_no_slides_hide(table)
    return track.draft()


def _names(tables: list[SheetTable], size: int | None, loop: bool, notes: Notes) -> Sequence[Node]:
    listed = [(table, row, row.cell(table.keys[0].at)) for table in tables for row in table.rows]
    named = [table for table in tables if not table.numbered]
    if named and len(named) < len(tables):
        row, remedy = named[0].rows[0], "number these squares too, or move what is no square to another file or sheet"
        raise LudographError(f"some squares have numbers, but not those from {row} on; {remedy}.", place=row.place)
    if named:
        if size is not None:
            raise LudographError("the squares have names, and their table says how many; leave out --squares.")
        notes.understand("The squares follow each other in the order of their rows.")
        return list({cells.folded(name): as_node(name) for *_, name in listed if name}.values())
    numbers, words, starts_on_one = set(), set(), False
    for table, row, text in listed:
        if cells.folded(text) in (*FIRST, *LAST):
            words.add(cells.folded(text))
            continue
        with at(row):
            numbers.add(number := cells.square(text, table.keys[0].title))
        starts_on_one |= number == 1 and any(cells.folded(cell) in FIRST for cell in row.cells)
    last = max(numbers, default=0)
    if size is None:
        if not last or len(numbers - {0}) < last:
            listing = f"the table lists only some squares up to {last}" if numbers else "a list of slides has no goal"
            raise LudographError(f"{listing}; give the number of the last square with --squares N.")
        size = last + bool(words.intersection(LAST) or (loop and 0 in numbers))
    limits.within(size, limits.SQUARES - 1, "squares")
    if 0 not in numbers and words.isdisjoint(FIRST) and (starts_on_one or (loop and len(numbers) == size)):
        return range(1, size + 1)
    return range(size + (not loop))


class _Track:
    def __init__(self, names: Sequence[Node], loop: bool, notes: Notes) -> None:
        self._nodes, path = path_parts(names, closed=loop)
        self._names, self._notes = names, notes
        self._track = {edge.source: [edge] for edge in path}
        self._slides: dict[Node, list[tuple[Edge, Row]]] = {}
        self._words: dict[str, Node] = dict.fromkeys(FIRST, names[0]) | dict.fromkeys(() if loop else LAST, names[-1])
        self._numbered = isinstance(names, range)
        self._order = {} if self._numbered else {name: number for number, name in enumerate(names)}
        self._words |= {cells.folded(str(name)): name for name in self._order}
        self._labels: dict[str, list[Node]] = {}

    def describe(self, table: SheetTable, attributes: list[dict[str, Any]]) -> None:
        seen: dict[Node, Row] = {}
        for row, found in zip(table.rows, attributes, strict=True):
            with at(row):
                name = self._own_square(table, row)
                if seen.setdefault(name, row) is not row:
                    raise LudographError(f"{both(seen[name], row)} both describe square {name}; keep one.")
            self._nodes[name] |= found
            self._labels.setdefault(cells.folded(found.get("label", "")), []).append(name)
            if name != self._names[-1] and {cells.folded(found.get(key, "")) for key in ("label", "type")} & {*LAST}:
                self._notes.understand("Named like the goal, but an ordinary square", name)
        if self._numbered and 2 * len(seen) > len(self._names):
            for name in (name for name in self._names[1:] if name not in seen):
                self._notes.understand("Squares that have no row are plain", name)

    def read_moves(self, table: SheetTable) -> None:
        """The columns that say where a square leads, and what it does."""
        for column in table.having("next"):
            choice = f"--columns '{column.title}=to' if they are slides, or '{column.title}=track' if pawns walk there"
            raise LudographError(f"the squares under {shown(column.title)} can be meant in two ways; add {choice}.")
        blanks = {column: self._blank_in(table, column) for column in table.having("to")}
        for row in table.rows:
            with at(row):
                name = self._own_square(table, row)
                for column, blank in blanks.items():
                    text = row.cell(column.at)
                    if not (cells.is_nothing(text) or cells.number(text) == blank):
                        self._read_destination(name, text, column, table, row)
                for column in table.having("track"):
                    texts = cells.several(row.cell(column.at))
                    self._track[name] = [self._edge("track", name, self._square(t, column.title)) for t in texts]
                for text in _phrases(table, row):
                    self._read_effect(name, text, row, slope_of(text))
                self._note_unused(name, table, row)

    def read_slides(self, table: SheetTable) -> None:
        found = read_attributes(table, self._notes, "effect", "steps", "flag", "directed", "undirected", "next")
        for name in {"chance", "probability"}.intersection(key for each in found for key in each):
            self._notes.leave_out(f"The {name} is not played: a pawn that lands on a slide always takes it.")
        keys = table.keys
        for row, attributes in zip(table.rows, found, strict=True):
            with at(row):
                texts: Sequence[str] | None = [row.cell(key.at) for key in keys]
                if keys[0].role == "pair" and not (texts := cells.pair(row.cell(keys[0].at))):
                    raise cells.unreadable(row.cell(keys[0].at), keys[0].title, "a slide such as 4-14")
                assert texts
                ends = [self._square(texts[0], keys[0].title), self._square(texts[1], keys[-1].title)]
                slope = table.slope_in(row, *keys)
                if "track" in table.types_in(row):
                    self._add_track(self._edge("track", *ends, **attributes))
                    continue
                if keys[0].role in ("bottom", "top"):
                    if not slope:
                        remedy = "add a column Type with ladder or snake, or say which is the start with --columns"
                        raise LudographError(f"a bottom and a top do not say which way a slide leads; {remedy}.")
                    self._edge("slide", *ends)
                    ends.sort(key=self._place, reverse=slope < 0)
                remedy = f"--columns '{keys[0].title}=bottom,{keys[-1].title}=top' to let its kind decide"
                self._add_slide(self._edge("slide", *ends, **attributes), row, slope, remedy if len(keys) > 1 else "")

    def check_no_slides_hide(self, table: SheetTable) -> None:
        """A column of squares under a title that is not known may be the slides."""
        is_bare = not self._slides and not any("effect" in data for data in self._nodes.values())
        for column in table.having("attribute") if not table.having("to") else []:
            rows = [row for row in table.rows if not cells.is_nothing(row.cell(column.at))]
            if column.given or not rows or any(cells.number(row.cell(column.at)) not in self._nodes for row in rows):
                continue
            is_sparse = 2 * len(rows) < len(self._nodes)
            if hints_at_slides(column.title) or all(map(table.slope_in, rows)) or (is_bare and is_sparse):
                choice = f"--columns '{column.title}=to' if so, or --columns '{column.title}={column.title}' if not"
                raise LudographError(f"the numbers under {shown(column.title)} may be where slides lead; add {choice}.")

    def draft(self) -> Draft:
        slides = [edge for source in sorted(self._slides, key=self._place) for edge, _ in self._slides[source]]
        return Draft("track", self._nodes, [*(edge for edges in self._track.values() for edge in edges), *slides])

    def _own_square(self, table: SheetTable, row: Row) -> Node:
        name = self._square(row.cell(table.keys[0].at), table.keys[0].title)
        if name not in self._nodes:
            raise LudographError(f"square {name} is off the board; {describe_squares(self._nodes, name)}.")
        return name

    def _square(self, text: str, title: str) -> Node:
        found = self._named(text)
        if found is None and not self._numbered and text:
            raise LudographError(f"there is no square {shown(text)}; {describe_squares(self._nodes, text)}.")
        return cells.square(text, title) if found is None else found

    def _named(self, text: str) -> Node | None:
        word = cells.folded(text)
        labelled = self._labels.get(word, []) if word and cells.number(word) is None else []
        return labelled[0] if len(labelled) == 1 else self._words.get(word)

    def _place(self, name: Node) -> int:
        return self._order.get(name, 0) if self._order else int(name)

    def _edge(self, kind: str, source: Node, target: Node, /, **attributes: Any) -> Edge:
        edge = new_edge(kind, source, target, **attributes)
        check_edge(edge, self._nodes)
        return edge

    def _blank_in(self, table: SheetTable, column: SheetColumn) -> float:
        """Many tables fill the cells of plain squares with 0 or -1."""
        values = [cells.number(row.cell(column.at)) for row in table.rows]
        for blank in (0, -1):
            if 2 * values.count(blank) > len(values) > 3 and None not in values:
                self._notes.understand(f"{blank} under {shown(column.title)} means that a square has no slide.")
                return blank
        return float("nan")

    def _read_destination(self, name: Node, text: str, column: SheetColumn, table: SheetTable, row: Row) -> None:
        slope = table.slope_in(row, column)
        if self._named(text) is None and read_phrase(text):  # a sign makes it so many steps
            self._read_effect(name, text, row, slope)
        elif (target := self._square(text, column.title)) != name:
            self._add_slide(self._edge("slide", name, target), row, slope)

    def _read_effect(self, name: Node, text: str, row: Row, slope: int) -> None:
        if cells.folded(text) in ("safe", "safe square", "safe space"):
            self._nodes[name]["safe"] = True
            self._notes.understand("Effects", f"{shown(text)} on square {name}")
            return
        effect = read_phrase(text) or {}
        if "to" in effect:
            number = cells.number(effect["to"])
            effect["to"] = number if self._numbered and isinstance(number, int) else self._named(effect["to"])
        if not effect or effect.get("to", name) is None:
            self._notes.leave_out(
                "Effects that are not understood, and are kept only as text", f"{shown(text)} on square {name}"
            )
            if "card" in cells.folded(text):
                self._notes.leave_out('To draw cards, add [decks.NAME], and effect.draw = "NAME" on those squares.')
            self._nodes[name]["effect_text"] = f"{self._nodes[name].get('effect_text', '')} {text}".strip()
            return
        if "to" in effect:
            slide = self._edge("slide", name, effect["to"])
            if len(effect) == 1:
                self._add_slide(slide, row, slope)
                return
        known = self._nodes[name].setdefault("effect", {})
        if any(known.get(key, value) != value for key, value in effect.items()):
            raise LudographError(f"square {name} has two effects of one sort, the second {shown(text)}; keep one.")
        known |= effect
        self._notes.understand("Effects", f"{shown(text)} on square {name}")

    def _note_unused(self, name: Node, table: SheetTable, row: Row) -> None:
        """Words that suggest a rule which the square does not have."""
        if name in self._slides or "effect" in self._nodes[name]:
            return
        for column in table.having("label", "note", "attribute", "type", "effect"):
            text = row.cell(column.at)
            if column.role not in ("type", "effect") and cells.number(text) is None and read_phrase(text):
                words = (
                    f"Effects under {shown(column.title)}, which are played only with --columns '{column.title}=effect'"
                )
                self._notes.leave_out(words, f"{shown(text)} on square {name}")
            elif is_bare_kind(text) and slope_of(text):
                self._notes.understand("Named like a slide, but none starts there", f"square {name}")

    def _add_track(self, edge: Edge) -> None:
        ways = self._track.setdefault(edge.source, [])
        ways[:] = [*(way for way in ways if way.target != edge.target), edge]

    def _add_slide(self, edge: Edge, row: Row, slope: int, remedy: str = "") -> None:
        source, target = edge[:2]
        if slope * (self._place(target) - self._place(source)) < 0:
            problem = f"the {KINDS[slope]} {source} -> {target} leads {'backwards' if slope > 0 else 'forwards'}"
            raise LudographError(f"{problem}; correct its squares or its kind{f', or add {remedy}' if remedy else ''}.")
        if self._nodes[source]["kind"] == "goal":
            raise LudographError(
                f"the {edge} starts on the goal, where the game is over; remove it, or raise --squares."
            )
        leaving = self._slides.setdefault(source, [])
        for other, other_row in leaving[:1]:
            if other[:3] == edge[:3] and "weight" not in edge.attributes:
                self._notes.leave_out("Slides that are given a second time", row)
                return
            if not ("weight" in other.attributes and "weight" in edge.attributes):
                problem = f"{both(other_row, row)} both leave square {source}, for {other.target} and {target}"
                raise LudographError(f"{problem}; keep one, or give each a weight in a column of that name.")
        leaving.append((edge, row))


def _phrases(table: SheetTable, row: Row) -> Iterator[str]:
    """What a row says that its square does."""
    for column in table.having("effect", "steps", "flag", "type"):
        text = row.cell(column.at)
        number = cells.number(text)
        if cells.is_nothing(text) or number == 0 or is_bare_kind(text) or cells.folded(text) in (*FIRST, *LAST):
            continue
        if cells.is_fault(text) or cells.is_date(text):
            raise cells.unreadable(text, column.title, "an effect")
        if column.role == "type":
            yield from [text] if number is None and read_phrase(text) else []
        elif column.role == "flag":
            if isinstance(number, int) and number > 1 and read_phrase(column.meaning) == {"lose_turns": 1}:
                yield f"miss {number} turns"
            elif cells.is_yes(text, column.title):
                yield column.meaning
        elif number is not None and (column.role == "steps" or text[0] in "+-\N{MINUS SIGN}"):
            yield f"{number:+}"
        elif number is not None:
            choice = f"--columns '{column.title}=to' or --columns '{column.title}=steps'"
            raise LudographError(f"{text} under {shown(column.title)} may be a square or so many steps; add {choice}.")
        else:
            yield text
