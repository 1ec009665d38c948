"""What the names in one game's rules mean: which word each is, or which of the designer's things."""

from collections import defaultdict
from dataclasses import replace
from functools import cache, cached_property
from itertools import count
from typing import Any

from ludograph.boards.support import limits
from ludograph.design.views.prose.places import PlaceNames
from ludograph.rules.engine.glossary import word_modules
from ludograph.rules.engine.lexicon import Lexicon
from ludograph.rules.engine.schema import PlayFile
from ludograph.rules.engine.words import throws
from ludograph.rules.game import Game
from ludograph.rules.language.definitions import Language
from ludograph.rules.language.terms import Type
from ludograph.rules.language.vocabulary import Entry
from ludograph.rules.map.game import MapGame
from ludograph.rules.track.game import lone_pawn

_MOST_READ = 100_000  # terms; each part of a rule is checked again with each part that it stands in


@cache
def entries() -> dict[str, list[Entry]]:
    """All words, by the name that rules call them."""
    found = defaultdict(list)
    for entry in (entry for module in word_modules() for entry in module.word.entries):
        found[name_of(entry)].append(entry)
    return dict(found)


def name_of(entry: Entry) -> str:
    head = entry.spelling.partition("(")[0]
    return "[]" if "[" in head else head.rpartition(".")[2]


def entry_for(name: str, meaning: object, owner: Type = "") -> Entry | None:
    """None if the name has a meaning of the designer's."""
    fitting = (each for each in entries().get(name, ()) if each.meaning == meaning)
    return next((each for each in fitting if not owner or each.spelling.startswith(f"{owner}.")), None)


class Phrasebook:
    def __init__(self, game: Game) -> None:
        assert isinstance(game.file, PlayFile)
        self.file: Any = game.file
        self.parameters, self.is_map = game.parameters, isinstance(game, MapGame)
        self.board = game.atlas.board if isinstance(game, MapGame) else game.board
        self.places = PlaceNames(self.board.nodes, is_map=self.is_map)
        self.has_layers = isinstance(game, MapGame) and game.atlas.layers > 1
        self.defined: dict[Any, Any] = {}  # the definitions that have been put into words
        # The rules of a lone pawn ask only about the throw, and its board may be too large to lower for that.
        self._rulebook = None if lone_pawn(game) else game.rulebook
        self.actions = self._rulebook.action_tables if self._rulebook else {}

    @cached_property
    def lexicon(self) -> Lexicon:
        if self._rulebook:
            return self._rulebook.lexicon
        return Lexicon(self.file, self.parameters, [throws.word], "", "square", {})

    @cached_property
    def language(self) -> Language:
        return self._rulebook.language if self._rulebook else self.lexicon.language()

    def for_one_rule(self, *, sees_throw: bool = False) -> Language:
        """A copy, so that reading leaves no trace in the game. It has its own limit, past which the rule is quoted."""
        own = self.lexicon.with_throw(self.language) if sees_throw else self.language
        return replace(own, serials=count(), terms=count(limits.RULE_TERMS - _MOST_READ), used=set(), shapes={})

    def noun_for(self, of_type: Type) -> str:
        """With one layer, players see only sites and bridges."""
        plain = {"fraction": "number", "text": "name", "zone": "pile", "condition": "answer"}
        plain |= {} if self.has_layers else {"slot": "site", "lane": "bridge"}
        return plain.get(of_type, of_type) if isinstance(of_type, str) else "list"
