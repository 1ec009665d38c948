"""What the text editor completes and colours: `editor.setWords(words_of(game))`.

A page that has the editor needs the assets in EDITOR_SCRIPTS, in that order, each in a script element or all in one.

The words are JSON, and take about a millisecond, as they come from the file and the board and not from the engine:

    shape     the keys and values of this kind of file; see `file_shapes.py`
    language  the words of rules in this kind of game
    own       likewise, those that the designer has named
    names     by what they name (place, card, deck, action and so on), the names that stand in quotes
    each      by type, that of the items which a loop over such a thing gives
    alike     by type, another whose members it has too

A word has its `name`, `spelling` and `about`. Where they apply it has the type that it is a member `of`, the type that
it `gives`, whether it gives `many`, and the `body` that says it in other words.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any

from ludograph.boards.board import Attributes
from ludograph.design.studio.file_shapes import shape_of
from ludograph.rules.engine.glossary import board_of, word_modules
from ludograph.rules.engine.schema import PlayFile
from ludograph.rules.engine.strategies import BUILT_IN_AGENTS
from ludograph.rules.game import Game
from ludograph.rules.language.terms import PLAYER, Constant, Word
from ludograph.rules.language.vocabulary import Entry
from ludograph.rules.track.schema import SQUARE_RULES

EDITOR_SCRIPTS = ("editor-library.js", "editor-toml.js", "editor-words.js", "editor.js")

Words = dict[str, Any]
_MOST_NAMES = 2_000  # of one kind
_NOT_IN_RULES = {"kind", "pos", "layers", "only_if", "site", "layer", "bridge", "ends", *SQUARE_RULES}


def words_of(game: Game) -> Words:
    words: Words = {"shape": shape_of(game.schema), "language": [], "own": [], "names": {}, "each": {}, "alike": {}}
    if not isinstance(file := game.file, PlayFile):
        return words
    layers = getattr(getattr(file, "board", None), "layers", None)
    words |= {"alike": {"site": "slot"} if layers == 1 else {}, "names": _names(game, file)}
    return words | _language(game.kind) | {"own": [*_declared(game, file), *_attributes(game, file)]}


@cache
def _language(kind: str) -> Words:
    modules = [module.word for module in word_modules() if board_of(module) in ("", kind)]
    entries = (entry for each in modules for entry in each.entries if "[" not in entry.spelling.partition("(")[0])
    loops = (word for each in modules for sign, word in each.operators if sign == "each")
    me = _word("me", "The player whom the rule is about.", gives=PLAYER)
    return {"language": [me, *map(_of_entry, entries)], "each": {word.takes[0]: word.gives for word in loops}}


def _word(spelling: str, about: str, **more: object) -> Words:
    owner, _, name = spelling.partition("(")[0].rpartition(".")
    given = {key: value for key, value in {"of": owner, **more}.items() if value}
    return {"name": name.strip(), "spelling": spelling, "about": " ".join(about.split()), **given}


def _of_entry(entry: Entry) -> Words:
    spelling, meaning, about, _ = entry
    if isinstance(meaning, Word):
        return _word(spelling, about, gives=(meaning.each or meaning).gives, many=bool(meaning.most))
    gives, body = isinstance(meaning, Constant) and meaning.type, isinstance(meaning, str) and meaning
    return _word(spelling, about, gives=gives, body=body)


def _declared(game: Game, file: PlayFile) -> Iterator[Words]:
    def held(name: str, holder: str) -> str:
        return name if holder == "game" else f"{holder}.{name}"

    for name, value in game.parameters.items():
        yield _word(name, f"A parameter, which is {str(value).lower()}.")
    for head, body in file.define.items():
        yield _word(head, f"Your definition: `{' '.join(body.split())}`", body=body)
    for name, counter in file.counters.items():
        gives = not counter.by and counter.type
        yield _word(held(name, counter.of), f"A counter that holds a {counter.holds}.", gives=gives)
    for noun, tables in (("deck", file.decks), ("zone", file.zones)):
        yield from (_word(held(name, table.of), f"A {noun}.", gives="zone") for name, table in tables.items())
    if getattr(file.rules, "action_points", None):
        yield _word("points_left", "The action points that are left in this turn.")


def _holders(game: Game, file: PlayFile) -> Iterator[tuple[list[str], Iterable[Attributes]]]:
    """The types that have attributes, with the attributes of all such things."""
    yield ["square"] if game.kind == "track" else ["site", "slot"], game.board.nodes.values()
    if game.kind == "map":
        yield ["bridge", "lane"], (edge.attributes for edge in game.board.edges)
    cards = [card.model_extra or {} for deck in file.decks.values() for card in deck.cards.values()]
    yield ["card"], cards + [{str(deck.each): None} for deck in file.decks.values() if deck.each]


def _attributes(game: Game, file: PlayFile) -> Iterator[Words]:
    for owners, holders in _holders(game, file):
        names = dict.fromkeys(
            name for attributes in holders for name in attributes if re.fullmatch(r"[^\W\d]\w*", name)
        )
        for owner, name in ((owner, name) for owner in owners for name in names if name not in file.counters):
            if owner == "card":  # it may name places
                thing = name.removesuffix("s") if name in ("site", "sites", "bridge", "square", "squares") else ""
                yield _word(f"card.{name}", "An attribute.", gives=thing, many=thing and thing != name)
            elif name not in _NOT_IN_RULES:
                yield _word(f"{owner}.{name}", "An attribute.")


def _names(game: Game, file: PlayFile) -> dict[str, list[str]]:
    board, places = getattr(file, "board", None), (data.get("site", node) for node, data in game.board.nodes.items())
    values = (each for _, holders in _holders(game, file) for attributes in holders for each in attributes.items())
    found: dict[str, Iterable[object]] = {
        "place": places,
        "card": (name for deck in file.decks.values() for name in deck.cards),
        "deck": file.decks,
        "zone": [*file.zones, *file.decks, *(f"{name}.discards" for name in file.decks)],
        "action": file.actions,
        "phase": file.phases,
        "ending": file.endings,
        "die": file.dice,
        "agent": [*BUILT_IN_AGENTS, *file.strategies],
        "kind": [*(kind for each in file.counters.values() for kind in each.by), *getattr(board, "layer_names", ())],
        "text": (value for name, value in values if name not in _NOT_IN_RULES),
    }
    texts = {kind: dict.fromkeys(each for each in names if isinstance(each, str)) for kind, names in found.items()}
    return {kind: [*names][:_MOST_NAMES] for kind, names in texts.items()}
