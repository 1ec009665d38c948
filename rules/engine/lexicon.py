"""Putting one game's vocabulary together: the words for its board, and for its counters and dice."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from ludograph.boards.support.errors import LudographError
from ludograph.rules.engine.counters import Cell, Counters, guarded
from ludograph.rules.engine.dice import DiceBox
from ludograph.rules.engine.schema import PlayFile
from ludograph.rules.engine.words import arithmetic, cards, many, players, questions, throws
from ludograph.rules.expressions import Scope
from ludograph.rules.language.definitions import Language, read_definitions
from ludograph.rules.language.terms import PLAYER, Word
from ludograph.rules.language.vocabulary import ByKind, Vocabulary, Words, as_word

# No file could use the first release's words as names of its own. Any later word gives way to a file's own name, so
# this never grows, and nor does what each kind of board adds to it.
_RESERVED = """
    true false nobody players turns round abs roll double player.seat player.next player.rivals
    all any first len max min pairs range span sum
"""
_BASIC_WORD = "a basic word of the rule language"


class Lexicon:
    """`places` has the sites or squares, which rules can name in quotes, and `noun` says which they are."""

    def __init__(
        self,
        file: PlayFile,
        parameters: Scope,
        words: Iterable[Words],
        reserved: str,
        noun: str,
        places: dict[Any, Any],
    ) -> None:
        self._file, self._parameters, self.counters = file, parameters, Counters(file, parameters, noun, places)
        self._built_in, self.vocabulary, self._of_throw = Vocabulary(), Vocabulary(), Vocabulary()
        for each in (arithmetic.word, many.word, players.word, questions.word, *words, cards.word):
            self._built_in.add(each)
            self.vocabulary.add(each)
        self._of_throw.add(throws.word)
        self.vocabulary.reserved = frozenset(f"{_RESERVED} {reserved}".split())
        self.attributes: dict[Word, int] = {}  # the words that read one, each with the size of its largest number
        self.dice = DiceBox(file.dice, parameters)
        self.vocabulary.named = {noun: places, "die": self.dice, "symbol": self.dice.symbols}
        for cell in reversed(self.counters.of("game", "player")):  # so that the first of each row stays
            if cell.table.of == "game":
                self._add_counter("", cell, players.game_counter, players.set_game_counter)
            else:
                self._add_counter(PLAYER, cell, players.player_counter, players.set_player_counter)

    def language(self, *own: str) -> Language:
        """No definition may have one of these names."""
        words = self.vocabulary
        present = (*words.names, *words.functions, *words.forms)
        taken = dict.fromkeys(("me", *own, *words.reserved.intersection(present)), _BASIC_WORD)
        taken |= dict.fromkeys(self._parameters, "a parameter")
        taken |= {cell.name: "a counter" for cell in self.counters.of("game")}
        return Language(words, self._built_in, self._parameters, read_definitions(self._file.define, taken))

    def with_throw(self, language: Language) -> Language:
        words, throw = self.vocabulary, self._of_throw.names
        names = throw | words.names | {name: each for name, each in throw.items() if name in words.reserved}
        return replace(language, vocabulary=replace(words, names=names))

    def withdraw(self, owner: str, name: str, reason: str) -> None:
        """A built-in attribute that has no meaning in this game."""
        own = self.vocabulary.attributes[owner]
        if own.get(name) is self._built_in.attributes[owner].get(name):
            own.pop(name, None)
            self.vocabulary.hints[owner, name] = reason

    def is_reserved(self, owner: str, name: str) -> bool:
        return name in self.known(owner) and f"{owner}.{name}".lstrip(".") in self.vocabulary.reserved

    def known(self, owner: str) -> dict[str, Any]:
        """The attributes of that type or, with no owner, the names."""
        return self.vocabulary.attributes.setdefault(owner, {}) if owner else self.vocabulary.names

    def check_name(self, what: str, name: str, owners: Iterable[str]) -> None:
        """Of a counter, a zone or a deck."""
        refusal, path = f"a {what} cannot be called {name}", (f"{what}s", name)
        if not name.isidentifier():
            raise LudographError(f"{refusal}; use letters, digits and underscores, and start with a letter.", path)
        if name == "me" or any(self.is_reserved(owner, name) for owner in owners):
            raise LudographError(f"{refusal}, which is {_BASIC_WORD}; give it another name.", path)

    def counter_word(self, cell: Cell, read: Word, put: Word) -> Word | ByKind:
        read = guarded(replace(read, gives=cell.table.type), cell.table)
        self.vocabulary.setters[read] = replace(put, changes=True, hidden=cell.table.hidden)
        return ByKind(read, cell.table.by) if cell.table.by else read

    def _add_counter(self, owner: str, cell: Cell, read: Any, put: Any) -> None:
        self.check_name("counter", cell.name, [owner])
        words = (as_word(kernel, fixed=(cell.number,)) for kernel in (read, put))
        self.known(owner)[cell.name] = self.counter_word(cell, *words)
