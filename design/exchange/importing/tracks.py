"""A track from tables of squares and lists of slides."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from ludograph.boards.board import Edge, Node, as_node, check_edge, describe_squares, new_edge
from ludograph.boards.builders import path_parts
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown
from ludograph.design.exchange.importing import cells, effects, titles
from ludograph.design.exchange.importing.attributes import read_attributes, says_yes
from ludograph.design.exchange.importing.effects import FIRST, LAST
from ludograph.design.exchange.importing.reading import Draft, Notes
from ludograph.design.exchange.importing.tables import Column, Row, Table


def read_track(tables: Sequence[Table], size: int | None, loop: bool, notes: Notes) -> Draft:
    places = [table for table in tables if not table.of_links]
    for table in places:  # names that --columns says are effects too stay names
        named = (column for column in table.having("effect") if titles.read(column.title)[0] == "label")
        table.columns += [replace(column, role="label") for column in named]
    if size is None and any(t.keys[0].noun != "square" and "pos" not in t.keys[0].meaning.lower() for t in places):
        notes.understand("Each row is a square. If they are cards, add --deck NAME.")
    track = _Track(_names(places, size, notes) or _numbers(places, size, loop), loop, places, notes)
    for table in sorted(tables, key=lambda table: table.of_links):
        (track.read_slides if table.of_links else track.read_moves)(table)
    for table in places:
        track.check_no_slides_hide(table)
    slides = [edge for source in sorted(track.slides, key=track.place) for edge, _ in track.slides[source]]
    return Draft("track", track.nodes, [*(edge for edges in track.ways.values() for edge in edges), *slides])


def _names(tables: list[Table], size: int | None, notes: Notes) -> list[Node]:
    """None if the squares have numbers. They are given some if their names repeat, and those become labels."""
    if not (named := [table for table in tables if not table.numbered]):
        return []
    if len(named) < len(tables):
        row, remedy = named[0].rows[0], "number these squares too, or move what is no square to another file or sheet"
        raise row.error(f"some squares have numbers, but not those from {row} on; {remedy}.")
    if size is not None:
        raise LudographError("the squares have names, and their table says how many; leave out --squares.")
    notes.understand("The squares follow each other in the order of their rows.")
    names, numbers = [name for table in tables for name in table.texts(*table.keys)], count()
    if len({*map(cells.folded, names)}) == len(names):
        return [*map(as_node, names)]
    for table in tables:
        table.keys[0].role, table.numbered, at = "label", True, max(len(row.cells) for row in table.rows)
        table.columns.append(Column("row", "row", "square", at=at))
        table.rows = [row.holding(*row.cells, *[""] * (at - len(row.cells)), str(next(numbers))) for row in table.rows]
    return []


def _numbers(tables: list[Table], size: int | None, loop: bool) -> range:
    keyed = [(table.keys[0], row) for table in tables for row in table.rows]
    numbers, starts_on_one, words = set(), False, {cells.folded(row[key]) for key, row in keyed} & {*FIRST, *LAST}
    for key, row in ((key, row) for key, row in keyed if cells.folded(row[key]) not in words):
        with row.blamed():
            numbers.add(number := cells.whole(row[key], key.title, "the number of a square"))
        starts_on_one |= number == 1 and any(cells.folded(cell) in FIRST for cell in row.cells)
    if size is None:
        if not (last := max(numbers, default=0)) or len(numbers - {0}) < last:
            listing = f"the table lists only some squares up to {last}" if numbers else "a list of slides has no goal"
            raise LudographError(f"{listing}; give the number of the last square with --squares N.")
        size = last + bool(words.intersection(LAST) or (loop and 0 in numbers))
    limits.within(size, limits.SQUARES - 1, "squares")
    if 0 not in numbers and words.isdisjoint(FIRST) and (starts_on_one or (loop and len(numbers) == size)):
        return range(1, size + 1)
    return range(size + (not loop))


class _Track:
    def __init__(self, names: Sequence[Node], loop: bool, places: list[Table], notes: Notes) -> None:
        self.nodes, path = path_parts(names, closed=loop)
        self.ways, self.slides = {edge.source: [edge] for edge in path}, dict[Node, list[tuple[Edge, Row]]]()
        self._order = {} if isinstance(names, range) else {name: number for number, name in enumerate(names)}
        self._words, self._notes, self._squares = effects.by_word(self.nodes), notes, dict[Row, Node]()
        for table in places:
            seen: dict[Node, Row] = {}
            for row, found in read_attributes(table, notes, "neighbours", "directed", "undirected").items():
                with row.blamed():
                    self._squares[row] = name = self._square(row[table.keys[0]], table.keys[0])
                if name not in self.nodes:
                    hint = f", as on a loop --squares N counts them from 0; use --squares {int(name) + 1}" * loop
                    raise row.error(f"square {name} is off the board; {describe_squares(self.nodes, name)}{hint}.")
                if seen.setdefault(name, row) is not row:
                    raise row.clash(seen[name], f"describe square {name}; keep one")
                self.nodes[name] |= found
                if name != names[-1] and {cells.folded(found.get(key, "")) for key in ("label", "type")} & {*LAST}:
                    notes.understand("Named like the goal, but an ordinary square:", name)
            if 2 * len(seen) > len(names):
                notes.understand("Squares that have no row are plain:", *(n for n in names[1:] if n not in seen))
        self._words = effects.by_word(self.nodes)  # now with their labels

    def read_moves(self, table: Table) -> None:
        """The columns that say where a square leads, and what it does."""
        for column in table.having("next"):
            problem = f"the squares under {shown(column.title)} can be meant in two ways"
            raise column.either(problem, {"to": "if they are slides", "track": "if pawns walk there"})
        blanks = [(column, self._blank_in(table, column)) for column in table.having("to")]
        for row in table.rows:
            name = self._squares[row]
            with row.blamed():
                for column, blank in blanks:
                    if cells.is_nothing(text := row[column]) or cells.number(text) == blank:
                        continue
                    if cells.folded(text) not in self._words and effects.read_phrase(text):  # a sign makes it steps
                        self._read_effect(name, text, row, table.slope_in(row, column))
                    elif (target := self._square(text, column)) != name:
                        self._add_slide(self._edge("slide", name, target), row, table.slope_in(row, column))
                for column in table.having("track"):
                    targets = (self._square(text, column) for text in cells.several(row[column]))
                    self.ways[name] = [self._edge("track", name, target) for target in targets]
                for text in _phrases(table, row):
                    self._read_effect(name, text, row, titles.slope_of(text))
            if name not in self.slides and "effect" not in self.nodes[name]:
                _note_unused(name, table, row, self._notes)

    def read_slides(self, table: Table) -> None:
        found = read_attributes(table, self._notes, "effect", "steps", "flag", "directed", "undirected", "next")
        for name in {"chance", "probability"}.intersection(key for each in found.values() for key in each):
            self._notes.leave_out(f"The {name} is not played: a pawn that lands on a slide always takes it.")
        first, last = table.keys[0], table.keys[-1]
        remedy = f", or add {first.option(f'bottom,{last.title}=top')} to let its kind decide" * (first is not last)
        for row, attributes in found.items():
            with row.blamed():
                if not (texts := cells.pair(row[first]) if first is last else (row[first], row[last])):
                    raise cells.unreadable(row[first], first.title, "a slide such as 4-14")
                ends = self._square(texts[0], first), self._square(texts[1], last)
                slope = table.slope_in(row, first, last)
                edge = self._edge("track" if "track" in table.types_in(row) else "slide", *ends, **attributes)
                if edge.kind == "track":
                    self.ways[ends[0]] = [*(way for way in self.ways.get(ends[0], ()) if way.target != ends[1]), edge]
                    continue
                if first.role in ("bottom", "top") and not slope:
                    remedy = "add a column Type with ladder or snake, or say which is the start with --columns"
                    raise LudographError(f"a bottom and a top do not say which way a slide leads; {remedy}.")
                is_flipped = first.role in ("bottom", "top") and self._runs_against(edge, slope)
                self._add_slide(edge.flipped() if is_flipped else edge, row, slope, remedy)

    def check_no_slides_hide(self, table: Table) -> None:
        """A column of squares under a title that is not known may be the slides."""
        is_bare = not self.slides and not any("effect" in data for data in self.nodes.values())
        for column in table.having("attribute") if not table.having("to") else []:
            rows = [row for row in table.rows if not cells.is_nothing(row[column])]
            if column.given or not rows or any(cells.number(row[column]) not in self.nodes for row in rows):
                continue
            is_sparse = 2 * len(rows) < len(self.nodes)
            if titles.hints_at_slides(column.title) or all(map(table.slope_in, rows)) or (is_bare and is_sparse):
                problem = f"the numbers under {shown(column.title)} may be where slides lead"
                raise column.either(problem, {"to": "if so", column.title: "if not"})

    def place(self, name: Node) -> int:
        return self._order[name] if self._order else int(name)

    def _runs_against(self, slide: Edge, slope: int) -> bool:
        return slope * (self.place(slide.target) - self.place(slide.source)) < 0

    def _square(self, text: str, column: Column) -> Node:
        if (found := self._words.get(cells.folded(text))) is None and self._order and text:
            raise LudographError(f"there is no square {shown(text)}; {describe_squares(self.nodes, text)}.")
        return cells.whole(text, column.title, "the number of a square") if found is None else found

    def _edge(self, kind: str, source: Node, target: Node, /, **attributes: Any) -> Edge:
        check_edge(edge := new_edge(kind, source, target, **attributes), self.nodes)
        return edge

    def _blank_in(self, table: Table, column: Column) -> float:
        """Many tables fill the cells of plain squares with 0 or -1."""
        values = [cells.number(row[column]) for row in table.rows]
        blanks = [blank for blank in (0, -1) if 2 * values.count(blank) > len(values) > 3 and None not in values]
        self._notes.understand(f"Under {shown(column.title)}, a square with no slide has:", *blanks)
        return blanks[0] if blanks else float("nan")

    def _read_effect(self, name: Node, text: str, row: Row, slope: int) -> None:
        data, effect = self.nodes[name], effects.read_order(text, self._words, numbered=not self._order)
        slide = self._edge("slide", name, effect["to"]) if "to" in effect else None
        if cells.folded(text) in ("safe", "safe square", "safe space"):
            data["safe"] = True
        elif not effect:
            if text != data.get("label") or effects.read_phrase(text):
                data["effect_text"] = f"{data.get('effect_text', '')} {text}".strip()
            return
        elif slide and len(effect) == 1:
            self._add_slide(slide, row, slope)
            return
        elif any(data.setdefault("effect", {}).setdefault(key, value) != value for key, value in effect.items()):
            raise LudographError(f"square {name} has two effects of one sort, the second {shown(text)}; keep one.")
        self._notes.understand("Effects:", f"{shown(text)} on square {name}")

    def _add_slide(self, edge: Edge, row: Row, slope: int, remedy: str = "") -> None:
        source, target = edge[:2]
        if self._runs_against(edge, slope):
            kind, way = titles.KINDS[slope], "backwards" if slope > 0 else "forwards"
            raise row.error(f"the {kind} {source} -> {target} leads {way}; correct its squares or its kind{remedy}.")
        if self.nodes[source]["kind"] == "goal":
            raise row.error(f"the {edge} starts on the goal, where the game is over; remove it, or raise --squares.")
        for other, other_row in self.slides.setdefault(source, [])[:1]:
            if other[:3] == edge[:3] and "weight" not in edge.attributes:
                self._notes.leave_out("Slides that are given a second time:", row)
                return
            if not ("weight" in other.attributes and "weight" in edge.attributes):
                remedy = "keep one, or give each a weight in a column of that name"
                raise row.clash(other_row, f"leave square {source}, for {other.target} and {target}; {remedy}")
        self.slides[source].append((edge, row))


def _note_unused(name: Node, table: Table, row: Row, notes: Notes) -> None:
    """Words that suggest a rule which the square does not have."""
    for column in table.having("label", "note", "attribute", "type", "effect"):
        text = row[column]
        if column.role not in ("type", "effect") and not cells.is_number(text) and effects.read_phrase(text):
            words = f"Effects under {shown(column.title)}, which are played only with {column.option('effect')}:"
            notes.leave_out(words, f"{shown(text)} on square {name}")
        elif titles.is_bare_kind(text) and titles.slope_of(text):
            notes.understand("Named like a slide, but none starts there:", f"square {name}")


def _phrases(table: Table, row: Row) -> Iterator[str]:
    """What a row says that its square does."""
    for column in table.having("effect", "steps", "flag", "type"):
        text, number = row[column], cells.number(row[column])
        if cells.is_nothing(text) or number == 0 or titles.is_bare_kind(text) or cells.folded(text) in (*FIRST, *LAST):
            continue
        if cells.DATE.fullmatch(text):
            raise cells.unreadable(text, column.title, "an effect")
        if column.role == "flag":
            if isinstance(number, int) and number > 1 and effects.read_phrase(column.meaning) == {"lose_turns": 1}:
                yield f"miss {number} turns"
            elif says_yes(row, column):
                yield column.meaning
        elif column.role == "type" or number is None:
            yield from [text] if column.role != "type" or (number is None and effects.read_phrase(text)) else []
        elif column.role == "steps" or text[0] in "+-\N{MINUS SIGN}":
            yield f"{number:+}"
        else:
            problem = f"{text} under {shown(column.title)} can be meant in two ways"
            raise column.either(problem, {"to": "if it is a square", "steps": "if it is so many steps"})
