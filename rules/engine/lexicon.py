"""Putting one game's vocabulary together: the words for its board, its counters, and its board's attributes."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from ludograph.boards.board import Attributes, as_node, describe_squares
from ludograph.boards.support import limits
from ludograph.boards.support.errors import LudographError, shown, under
from ludograph.rules.engine.records import MISSING, Bounds
from ludograph.rules.engine.schema import CounterTable, PlayFile
from ludograph.rules.engine.words import arithmetic, players, throws
from ludograph.rules.expressions import Scope, whole
from ludograph.rules.jit.image import varying
from ludograph.rules.language.definitions import Language, read_definitions
from ludograph.rules.language.terms import FLAG, NUMBER, PLAYER, TEXT, Type, Word
from ludograph.rules.language.vocabulary import Vocabulary, Words, as_word
from ludograph.rules.schema import read_name

# No file could use the first release's words as names of its own. Any later word gives way to a file's own name, so
# this never grows, and nor does what each kind of board adds to it.
_RESERVED = "true false nobody players turns round abs roll double player.seat player.next player.rivals"
_UNUSABLE = (
    "is not a whole number everywhere, nor text, nor true or false; give it one kind of value all over the board."
)
_TYPES: Mapping[Any, Type] = {int: NUMBER, bool: FLAG, str: TEXT}
Accessor = tuple[Callable[..., Any], Callable[..., Any] | None]  # the kernels that read a column, and that set it


class Lexicon:
    """`named` has what rules can name in quotes: the sites or squares."""

    def __init__(
        self, file: PlayFile, parameters: Scope, words: Iterable[Words], reserved: str, named: dict[str, Any]
    ) -> None:
        self._file, self._parameters = file, parameters
        self._built_in, self.vocabulary, self._of_throw = Vocabulary(), Vocabulary(), Vocabulary()
        for each in (arithmetic.word, players.word, *words):
            self._built_in.add(each)
            self.vocabulary.add(each)
        self._of_throw.add(throws.word)
        self.vocabulary.reserved = frozenset(f"{_RESERVED} {reserved}".split())
        self.vocabulary.named = named
        limits.within(len(file.counters), limits.FIELDS, "counters")
        for number, (name, counter) in enumerate(file.counters.items()):
            if counter.of == "game":
                self._add_counter("", name, players.game_counter, players.set_game_counter, number)
            elif counter.of == "player":
                self._add_counter(PLAYER, name, players.player_counter, players.set_player_counter, number)

    def language(self, *own: str) -> Language:
        """No definition may have one of these names."""
        words = self.vocabulary
        present = (*words.names, *words.functions, *words.forms)
        taken = {"me", *own, *self._parameters, *words.reserved.intersection(present)}
        taken |= {name for name, counter in self._file.counters.items() if counter.of == "game"}
        return Language(words, self._built_in, self._parameters, read_definitions(self._file.define, taken))

    def with_throw(self, language: Language) -> Language:
        words, throw = self.vocabulary, self._of_throw.names
        names = throw | words.names | {name: each for name, each in throw.items() if name in words.reserved}
        return replace(language, vocabulary=replace(words, names=names))

    def bounds(self) -> list[Bounds]:
        return [
            Bounds(least=each.min, most=each.max) if each.type == NUMBER else Bounds(least=0, most=limits.PLAY_NUMBER)
            for each in self._file.counters.values()
        ]

    def counters_of(self, seat: int) -> list[Any]:
        """At the start. Seat 0 has the game's."""
        own = "player" if seat else "game"
        return [
            self.first_value(name, {}, seat) if each.of == own else varying(0, 0, 0)
            for name, each in self._file.counters.items()
        ]

    def first_value(self, name: str, attributes: Attributes, seat: int = 0) -> Any:
        """A counter starts from its holder's attribute of the same name, where there is one."""
        counter = self._file.counters[name]
        with under("counters", name):
            written = attributes.get(name, _start(counter, seat))
            if counter.type == PLAYER:
                return varying(self.seat(written), 0, self._file.rules.players)
            if counter.type != NUMBER:
                unset = written == "nowhere" or (written == 0 and "start" not in counter.model_fields_set)
                with under("start"):
                    return varying(None if unset else self.site(written), 0, None)
            if not counter.min <= (number := whole(written, self._parameters)) <= counter.max:
                problem = f"the counter starts at {number}, outside {counter.min} to {counter.max}"
                raise LudographError(f"{problem}; change start, min or max.", ("start",))
            return varying(number, counter.min, counter.max)

    def seat(self, written: object) -> int:
        """What belongs to a seat that is not in use is nobody's."""
        if type(written) is not int or written < 0:
            raise LudographError(f"the owner {shown(written)} is no seat; write its number, such as 1.")
        return written if written <= self._file.rules.players else 0

    def site(self, written: object, purpose: str = "") -> Any:
        sites = self.vocabulary.named["site"]
        if (name := as_node(read_name(written, self._parameters))) not in sites:
            raise LudographError(f"there is no site {name}{purpose}; {describe_squares(sites, name, 'site')}.")
        return sites[name]

    def withdraw(self, owner: str, name: str, reason: str) -> None:
        """A built-in attribute that has no meaning in this game."""
        own = self.vocabulary.attributes[owner]
        if own.get(name) is self._built_in.attributes[owner].get(name):
            own.pop(name, None)
            self.vocabulary.hints[owner, name] = reason

    def is_reserved(self, owner: str, name: str) -> bool:
        known = self.vocabulary.attributes[owner] if owner else self.vocabulary.names
        return name in known and f"{owner}.{name}".lstrip(".") in self.vocabulary.reserved

    def check_counter_name(self, name: str, owners: Iterable[str]) -> None:
        if name == "me" or not name.isidentifier() or any(self.is_reserved(owner, name) for owner in owners):
            remedy = "use letters, digits and underscores, and no word that rules already have"
            raise LudographError(f"a counter cannot be called {name}; {remedy}.", ("counters", name))

    def _add_counter(self, owner: str, name: str, read: Any, put: Any, number: int) -> None:
        self.check_counter_name(name, [owner])
        word = as_word(read, fixed=(number,), gives=self._file.counters[name].type)
        (self.vocabulary.attributes[owner] if owner else self.vocabulary.names)[name] = word
        self.vocabulary.setters[word] = as_word(put, fixed=(number,), changes=True)


class Columns:
    """The counters and attributes of squares, slots or lanes. An attribute gets its column when a rule first uses it.

    `accessors` has the kernels for each type that has them. The first type is the holder's own.
    """

    def __init__(
        self,
        lexicon: Lexicon,
        counters: Mapping[str, CounterTable],
        holders: Iterable[Attributes],
        accessors: Mapping[str, Accessor],
        hidden: Collection[str] = (),
    ) -> None:
        self._lexicon, self._accessors, self._numbers = lexicon, accessors, list(counters)
        self.counters = {name: each for name, each in counters.items() if each.of in accessors}
        self.types = _attribute_types(holders) | {name: each.type for name, each in self.counters.items()}
        self.used = list(self.counters)  # by column
        self.in_rules: set[str] = set()
        for name in self.counters:
            lexicon.check_counter_name(name, accessors)
        for name in (name for name in self.types if name not in hidden):
            if not lexicon.is_reserved(next(iter(accessors)), name):
                for owner in (owner for owner in accessors if not lexicon.is_reserved(owner, name)):
                    self._offer(owner, name)

    def values(self, attributes: Attributes, counted_from: Attributes, *, settled: bool = True) -> list[Any]:
        """A holder's cells at the start. Unless they are `settled`, play may change its attributes."""

        def cell(name: str) -> Any:
            if name in self.counters:
                return self._lexicon.first_value(name, counted_from)
            return varying(attributes.get(name, MISSING), 0, 0) if settled else attributes.get(name, MISSING)

        return [*map(cell, self.used)]

    def column(self, name: str) -> int:
        if name not in self.used:
            self.used.append(name)
        return self.used.index(name)

    def _offer(self, owner: str, name: str) -> None:
        words, counter = self._lexicon.vocabulary, self.counters.get(name)
        words.attributes[owner].pop(name, None)
        if self.types[name] is None:
            words.hints[owner, name] = _UNUSABLE
        elif counter is None or counter.of == owner:
            words.attributes[owner][name] = partial(self._word, owner, name)

    def _word(self, owner: str, name: str) -> Word:
        (read, put), column = self._accessors[owner], self.column(name)
        self.in_rules.add(name)
        if put:  # reading from nowhere must stay among the zeros
            limits.within(len(self.used) - len(self.counters), limits.FIELDS, f"attributes of a {owner} in rules")
        word = as_word(read, fixed=(column,), gives=self.types[name])
        if put and name in self.counters:
            setter = as_word(put, fixed=(column, self._numbers.index(name)), changes=True)
            self._lexicon.vocabulary.setters[word] = setter
        return word


def _start(counter: CounterTable, seat: int) -> object:
    if not isinstance(counter.start, list):
        return counter.start
    if counter.of != "player" or len(counter.start) < seat:
        remedy = "only a player's counter takes a list, with a value for each seat"
        raise LudographError(f"the list of starts does not fit; {remedy}.", ("start",))
    return counter.start[seat - 1]


def _attribute_types(holders: Iterable[Attributes]) -> dict[str, Type | None]:
    """None if rules cannot use it."""
    found: defaultdict[str, set[Type | None]] = defaultdict(set)
    for attributes in holders:
        for name, value in attributes.items():
            usable = not isinstance(value, int) or abs(value) <= limits.PLAY_NUMBER
            found[name].add(_TYPES.get(type(value)) if usable else None)
    return {name: types.pop() if len(types) == 1 else None for name, types in found.items()}
