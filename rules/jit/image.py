"""Records laid out as one run of integers, and read back from it.

First come the zeros and the root record, then all else that play can change, then tables, and last working space.
So a position is one short stretch, which is quick to save and restore.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import repeat
from typing import Any, NamedTuple, TypeVar, cast

from ludograph.rules.jit.records import ZEROS, Field, Record, Role, is_record, item_type

R = TypeVar("R", bound=Record)
Range = tuple[int, int | None]  # the least and the most; None is the highest address
ANY: Range = (-(2**31), 2**31 - 1)
_BLOCK = (Record, list)  # what has an address of its own


class Varying(NamedTuple):
    """A first value, with the range that it keeps to whenever play pauses."""

    value: Any
    least: int
    most: int | None


def varying(value: Any, least: int, most: int | None) -> Any:
    return Varying(value, least, most)


def at_first(value: Any) -> Any:
    """What a field holds before play, whether or not it has been given a range."""
    return value.value if type(value) is Varying else value


SETTLED = varying(0, 0, 0)  # for what matters only until the next pause


class Workspace(NamedTuple):
    """Working space. Its address lies `margin` cells into it. With no size, it has room for a position."""

    size: int | None = None
    margin: int = 0


class Growing(list[Any]):
    """A list that play lengthens and shortens, with the kernels of `lists.py`. Its spare cells are 0."""

    def __init__(self, items: Iterable[Any], capacity: int, span: Range = (0, None)) -> None:
        super().__init__(items)
        self.capacity, self.span = capacity, span

    def __bool__(self) -> bool:
        """It has an address even when it is empty."""
        return True


class Image:
    """`written` has the fields that this game's kernels change, and `ranges` the usual range of each type.

    Texts are numbered as they are met, after "" and the `first_texts`.
    """

    def __init__(
        self, root: Record, written: Collection[Field], ranges: Mapping[Any, Range], first_texts: Sequence[str] = ()
    ) -> None:
        self._written = {field for field in written if field.role != Role.SCRATCH}
        self._ranges = {bool: (0, 1), **ranges}
        self._blocks: dict[int, tuple[Any, list[Any]]] = {}  # by id: each record or list, and what its cells hold
        self._spans: dict[int, dict[int, Range]] = {}  # of the blocks that can change, by offset
        self.present = set(written)  # the fields that are not 0 everywhere and for ever
        self._collect(root)
        self._addresses, self._records = dict[int, int](), dict[int, Any]()
        self.texts = {text: number for number, text in enumerate(["", *first_texts])}
        size = self.position_end = ZEROS
        order = sorted(self._blocks, key=lambda block: (block != id(root), block not in self._spans))
        for block in order:
            thing, values = self._blocks[block]
            self._addresses[block], self._records[size] = size, thing
            size += len(values)
            if block in self._spans:
                self.position_end = size
        self.size = size  # it grows as working space is handed out
        self.cells = [0] * ZEROS + [self._encoded(value) for block in order for value in self._blocks[block][1]]
        # The cells that tell positions apart.
        self.varying = {
            self._addresses[block] + offset: (least, size if most is None else most)
            for block, spans in self._spans.items()
            for offset, (least, most) in spans.items()
            if least != most
        }
        self._names = list(self.texts)
        del self._blocks

    def holds(self, record: Record) -> bool:
        return id(record) in self._addresses

    def address(self, record: Record) -> int:
        return self._addresses[id(record)]

    def decoded(self, cells: Sequence[int], value: int, of_type: Any) -> Any:
        """A record is the object that it was made from, or None."""
        if items := item_type(of_type):
            return [self.decoded(cells, each, items) for each in cells[value + 1 : value + 1 + cells[value]]]
        if is_record(of_type):
            return self._records.get(value)
        return bool(value) if of_type is bool else self._names[value] if of_type is str else value

    def _collect(self, root: Record) -> None:
        waiting: list[tuple[Any, Field | None]] = [(root, None)]
        seen = set()
        while waiting:
            thing, holder = waiting.pop()
            # Several fields may have one list, and play may change it through any of them.
            if (way := (id(thing), isinstance(thing, list) and holder)) in seen:
                continue
            seen.add(way)
            if type(thing) is list and holder and holder.items not in self._written:
                waiting += self._collect_table(thing, holder.items)
                continue
            values: list[Any] = []
            self._blocks[id(thing)] = (thing, values)
            for value, field in _contents(thing, holder):
                if field and (field in self._written or type(thing) is Growing):
                    self._note_range(thing, len(values), value, field)
                value = at_first(value)
                values.append(value)
                if value and field:
                    self.present.add(field)
                if value and isinstance(value, _BLOCK):
                    waiting.append((value, field))

    def _collect_table(self, table: list[Any], field: Field) -> list[tuple[Any, Field]]:
        """A list that play never changes, as most are. It gives the records and lists in it."""
        items = [*map(at_first, table)]
        self._blocks[id(table)] = (table, [len(items), *items])
        if any(items):
            self.present.add(field)
        return [(each, field) for each in items if each and isinstance(each, _BLOCK)]

    def _note_range(self, thing: object, offset: int, value: Any, field: Field) -> None:
        if field.role == Role.HISTORY:
            self._spans.setdefault(id(thing), {})
            return
        usual = (0, None) if is_record(field.type) or item_type(field.type) else self._ranges.get(field.type, ANY)
        least, most = (value.least, value.most) if type(value) is Varying else usual
        if least != most:
            self._spans.setdefault(id(thing), {})[offset] = (least, most)

    def _encoded(self, value: Any) -> int:
        if type(value) is int:
            return value
        if isinstance(value, _BLOCK):
            return self._addresses[id(value)] if value else 0
        if isinstance(value, str):
            return self.texts.setdefault(value, len(self.texts))
        if isinstance(value, Workspace):
            size = self.position_end if value.size is None else value.size
            self.size += size
            return self.size - size + value.margin
        return int(value or 0)


def _contents(thing: Any, holder: Field | None) -> list[tuple[Any, Field | None]]:
    """Each cell's value, and the field that it belongs to."""
    if isinstance(thing, Growing):
        assert holder
        cells = [*thing, *[0] * (thing.capacity - len(thing))]
        items = (varying(cell, *thing.span) for cell in cells)
        return [*zip([varying(len(thing), 0, thing.capacity), *items], repeat(holder.items))]
    if isinstance(thing, list):
        assert holder
        return [(len(thing), None), *zip(thing, repeat(holder.items))]
    contents: list[tuple[Any, Field | None]] = []
    for field in thing.fields().values():
        value = getattr(thing, field.name)
        contents += _contents(value or [], field) if field.role == Role.INLINE else [(value, field)]
    return contents


class Reading:
    """What records hold in one position: `now(slot).height`."""

    def __init__(self, image: Image, cells: Any) -> None:
        self.image, self.cells = image, cells

    def __call__(self, record: R) -> R:
        return cast(R, _Fields(self, record))

    def first(self, record: R) -> R:
        """Likewise, before play began."""
        return Reading(self.image, self.image.cells)(record)

    def address(self, record: R) -> R:
        """The record as a plain kernel takes it."""
        return cast(R, self.image.address(record))

    def decoded(self, value: Any, of_type: Any) -> Any:
        return self.image.decoded(self.cells, value, of_type)

    def shown(self, record: Record) -> dict[str, Any]:
        fields = record.fields().values()
        return {field.name: self.field(record, field) for field in fields if field.role == Role.SHOWN}

    def field(self, record: Record, field: Field) -> Any:
        address = self.image.address(record) + field.offset
        return self.image.decoded(self.cells, address if field.role == Role.INLINE else self.cells[address], field.type)


class _Fields:
    def __init__(self, reading: Reading, record: Record) -> None:
        self._reading, self._record = reading, record

    def __getattr__(self, name: str) -> Any:
        return self._reading.field(self._record, self._record.field(name))


class Table:
    """Numbers for an annex. They are laid out once, with no length before them, however often they are named."""

    def __init__(self, cells: list[int]) -> None:
        self.cells = cells


class Annex:
    """More cells, to follow so many. They may name the image's records and texts."""

    def __init__(self, image: Image, start: int) -> None:
        self._image, self._start = image, start
        self.cells: list[int] = []
        self._tables: dict[Table, int] = {}

    def add(self, value: Any) -> int:
        """It gives what a cell holds for this value. A list or working space is laid out here."""
        if isinstance(value, list):
            items = [*map(self.add, value)]
            return self._placed([len(items), *items])
        if isinstance(value, Workspace):
            return self._placed([0] * (self._image.position_end if value.size is None else value.size)) + value.margin
        if isinstance(value, Table):
            return self._tables.get(value) or self._tables.setdefault(value, self._placed(value.cells))
        if isinstance(value, Record):
            return self._image.address(value)
        return self._image.texts[value] if isinstance(value, str) else int(value or 0)

    def _placed(self, cells: list[int]) -> int:
        self.cells += cells
        return self._start + len(self.cells) - len(cells)
