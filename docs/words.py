"""Write docs/words.md from the docstrings of the words: `python docs/words.py`."""

from itertools import groupby
from pathlib import Path
from types import ModuleType

from ludograph.rules.engine.glossary import board_of, word_modules

PAGE = Path(__file__).with_suffix(".md")
_OPENING = """\
# Words

This page lists the words of the [rule language](rules.md): everything that a rule can ask about the game, or do to it.
This game, `lookouts.toml`, uses a few of them. Players take turns to post a lookout, never next to another one.

```toml title="lookouts.toml"
format = 1
name = "Lookouts"
kind = "map"

[board]
grid = [3, 2]

[actions.post]
choose = "hill in sites"
when = "hill.empty and all(other.empty for other in hill.neighbours)"
do = "place(hill)"

[rules]
stuck = "lose"
```

```console
$ ludograph analyze lookouts.toml
Lookouts
2 players (all random), exact

Seat 1 wins most, 77.8% of games, and seat 2 least, 22.2%.
...
```

The first player who has no hill left loses, and that is mostly seat 2. In the action, the words `sites`, `empty`, `all`
and `neighbours` ask about the game, and `place` changes it. `hill` and `other` are the file's own names.

## How to read the tables

- Before a dot stands a kind of thing, and any thing of that kind will do. So `player.next` covers `me.next` and
  `slot.owner.next`.
- Where a word's last argument is `player`, you may leave it out to mean `me`. So `place(hill)` is `place(hill, me)`.
- A word that changes the game must be a [statement](rules.md#statements) of its own. If it gives something, you may
  name that: `new = add(a, b)`.
- A section is for tracks and maps alike, unless its heading names one of them.

<!-- Written by words.py, from the docstrings in rules/engine/words/. -->
"""
_INTRODUCTIONS = {
    "cards": "A *zone* is any place where cards lie, such as a deck or a hand. See [Cards and secrets](cards.md).",
    "many": "These take or give a [list](rules.md#lists), such as `players` or `[rival.coins for rival in me.rivals]`.",
    "questions": "The rule [waits for the answer or the throw](rules.md#questions-and-throws), and then goes on.",
    "throws": "These describe the turn's latest `roll`, or an action's `dice`. The word `throw` does not change them.",
    "sites": """\
A *site* is a place on [the map](map-games.md#the-map), and a *bridge* joins two sites. If the map has several layers,
a site has a *slot* in each layer, and a bridge has a *lane* in each. With one layer, a site stands for its slot.""",
    "rewrites": "A *rewrite* changes the map itself in the middle of a game.",
    "pieces": "A *piece* is placed on a slot, from its player's *supply*. On a map with one layer, a site will do.",
    "directions": "These need a map that has [directions](map-games.md#directions).",
    "paths": "You may leave out any `condition` below, and then all open bridges count.",
    "pawns": "A *pawn* stands on a site and walks its bridges. See [Pieces and pawns](map-games.md#pieces-and-pawns).",
    "kinds_of_piece": "These need a `supply` that [lists kinds of piece](map-games.md#pieces-and-pawns).",
}


def page() -> str:
    with_words = sorted(word_modules(), key=lambda module: (board_of(module), -len(module.word.entries)))
    return "\n".join([_OPENING, *map(_section, with_words)])


def _section(module: ModuleType) -> str:
    rows = [
        f"| {', '.join(f'`{entry.spelling}`' for entry in entries)} | {' '.join(about.split())} |"
        for about, entries in groupby(module.word.entries, lambda entry: entry.about)
    ]
    introduction = _INTRODUCTIONS.get(module.__name__.rpartition(".")[2])
    opening = [introduction, ""] if introduction else []
    return "\n".join([f"## {module.__doc__}", "", *opening, "| Word | Meaning |", "|---|---|", *rows, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
