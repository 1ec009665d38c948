"""The counters and attributes of squares, slots, lanes or cards. An attribute gets its column when a rule uses it."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from functools import partial
from typing import Any

from ludograph.boards.board import Attributes
from ludograph.boards.support import limits
from ludograph.boards.support.errors import under
from ludograph.rules.engine.counters import Cell
from ludograph.rules.engine.lexicon import Lexicon
from ludograph.rules.engine.records import MISSING, Secret
from ludograph.rules.engine.words.many import list_of
from ludograph.rules.jit.image import varying
from ludograph.rules.jit.records import Record
from ludograph.rules.language.terms import FLAG, NUMBER, TEXT, Type, Word
from ludograph.rules.language.vocabulary import ByKind, as_word

_UNUSABLE = (
    "is not a whole number everywhere, nor text, nor true or false, nor a list of numbers or of texts; "
    "give it one kind of value wherever it stands."
)
_TYPES: Mapping[Any, Type] = {int: NUMBER, bool: FLAG, str: TEXT}
Accessor = tuple[Callable[..., Any], Callable[..., Any] | None]  # the kernels that read a column, and that set it


class Columns:
    """`accessors` has the kernels for each type that has them. The first type is the holder's own.

    `types` has those of attributes that name places.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        holders: Iterable[Attributes],
        accessors: Mapping[str, Accessor],
        hidden: Collection[str] = (),
        types: Mapping[str, Type] = {},
    ) -> None:
        self._lexicon, self._accessors, self._holders = lexicon, accessors, list(holders)
        self.cells = lexicon.counters.of(*accessors)  # they come first
        with under("counters"):
            what = f"counters of all {' and '.join(f'{owner}s' for owner in accessors)} together"
            limits.within(len(self.cells) * len(self._holders), limits.STATE, what)
        self.counters = {cell.name: cell for cell in reversed(self.cells)}
        self.types = _attribute_types(self._holders) | {cell.name: cell.table.type for cell in self.cells}
        self.types |= {name: of_type for name, of_type in types.items() if name in self.types}
        self.used = [cell.name for cell in self.cells]  # by column
        self.in_rules: set[str] = set()
        self.given = {name for holder in self._holders for name in holder}.difference(hidden)  # the file's own
        for name in self.counters:
            lexicon.check_name("counter", name, accessors)
        for name in (name for name in self.types if name not in hidden):
            if not lexicon.is_reserved(next(iter(accessors)), name):
                for owner in (owner for owner in accessors if not lexicon.is_reserved(owner, name)):
                    self._offer(owner, name)

    @property
    def longest_list(self) -> int:
        values = (holder.get(name) for holder in self._holders for name in self.in_rules)
        return max((len(value) for value in values if isinstance(value, list | tuple)), default=0)

    def values(self, attributes: Attributes, counted_from: Attributes, *, settled: bool = True) -> list[Any]:
        """A holder's cells at the start. Unless they are `settled`, play may change its attributes."""

        def attribute(name: str) -> Any:
            value = attributes.get(name, MISSING)
            value = list(value) if isinstance(value, list | tuple) else value
            return varying(value, 0, 0) if settled else value

        counters = (self._lexicon.counters.first_value(cell, counted_from) for cell in self.cells)
        return [*counters, *map(attribute, self.used[len(self.cells) :])]

    def secrets(self, holder: Record) -> Iterator[Secret]:
        first = type(holder).field("values").offset + 1
        return self._lexicon.counters.secrets(list(enumerate(self.cells, first)), holder)

    def column(self, name: str) -> int:
        if name not in self.used:
            self.used.append(name)
        return self.used.index(name)

    def _offer(self, owner: str, name: str) -> None:
        known, cell = self._lexicon.known(owner), self.counters.get(name)
        known.pop(name, None)
        if self.types[name] is None:
            self._lexicon.vocabulary.hints[owner, name] = _UNUSABLE
        elif cell is None or cell.table.of == owner:
            known[name] = partial(self._word, owner, name, cell)

    def _word(self, owner: str, name: str, cell: Cell | None) -> Word | ByKind:
        (read, put), column = self._accessors[owner], self.column(name)
        self.in_rules.add(name)
        if owner != "square":  # reading from nowhere must stay among the zeros
            limits.within(len(self.used) - len(self.cells), limits.FIELDS, f"attributes of a {owner} in rules")
        word = as_word(read, fixed=(column,), gives=self.types[name])
        if cell and put:
            return self._lexicon.counter_word(cell, word, as_word(put, fixed=(column, cell.number)))
        if word not in self._lexicon.attributes and not cell:
            numbers = (holder.get(name, 0) for holder in self._holders if word.gives == NUMBER)
            self._lexicon.attributes[word] = max(map(abs, numbers), default=0)
        return word


def _attribute_types(holders: Iterable[Attributes]) -> dict[str, Type | None]:
    """None if rules cannot use it."""
    found: defaultdict[str, set[Type | None]] = defaultdict(set)
    lists = set()
    for attributes in holders:
        for name, value in attributes.items():
            if isinstance(value, list | tuple):  # an empty one fits any list
                lists.add(name)
                found[name] |= {list_of(item) if item in (NUMBER, TEXT) else None for item in map(_type_of, value)}
            else:
                found[name].add(_type_of(value))
    for name in (name for name in lists if not found[name].isdisjoint(_TYPES.values())):
        found[name].add(None)
    return {name: types.pop() if len(types) == 1 else None for name, types in found.items()}


def _type_of(value: object) -> Type | None:
    return _TYPES.get(type(value)) if not isinstance(value, int) or abs(value) <= limits.PLAY_NUMBER else None
