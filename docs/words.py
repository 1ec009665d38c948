"""Write docs/words.md from the docstrings of the words: `python docs/words.py`."""

from itertools import groupby
from pathlib import Path
from types import ModuleType

from ludograph.rules.engine.glossary import board_of, word_modules

PAGE = Path(__file__).with_suffix(".md")
_OPENING = """\
# Words

These are what [rules](rules.md) can ask and do. A section is for tracks and maps alike unless its heading names one.

```text
when = "slot.empty and me.supply > 0"
do = "place(slot); again()"
```

Before a dot stands a kind of thing, so `player.next` covers `me.next` and `slot.owner.next`. Where a function ends with
a `player`, you may leave that out to mean `me`. A word that changes the game must stand on a line of its own.

<!-- Written by words.py, from the docstrings in rules/engine/words/. -->
"""


def page() -> str:
    with_words = sorted(word_modules(), key=lambda module: (board_of(module), -len(module.word.entries)))
    return "\n".join([_OPENING, *map(_section, with_words)])


def _section(module: ModuleType) -> str:
    rows = [
        f"| {', '.join(f'`{entry.spelling}`' for entry in entries)} | {' '.join(about.split())} |"
        for about, entries in groupby(module.word.entries, lambda entry: entry.about)
    ]
    return "\n".join([f"## {module.__doc__}", "", "| Word | Meaning |", "|---|---|", *rows, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
