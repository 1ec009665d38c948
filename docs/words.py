"""Write docs/words.md from the docstrings of the words: `python docs/words.py`."""

import importlib
import pkgutil
from itertools import groupby
from pathlib import Path
from types import ModuleType

from ludograph.rules.engine import words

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
    modules = [
        importlib.import_module(f"{words.__name__}.{each.name}") for each in pkgutil.iter_modules(words.__path__)
    ]
    with_words = sorted((each for each in modules if hasattr(each, "word")), key=_board_and_size)
    return "\n".join([_OPENING, *map(_section, with_words)])


def _board_and_size(module: ModuleType) -> tuple[str, int]:
    return str(module.__doc__).partition(", on a ")[2], -len(module.word.entries)


def _section(module: ModuleType) -> str:
    rows = [
        f"| {', '.join(f'`{entry.spelling}`' for entry in entries)} | {' '.join(about.split())} |"
        for about, entries in groupby(module.word.entries, lambda entry: entry.about)
    ]
    return "\n".join([f"## {module.__doc__}", "", "| Word | Meaning |", "|---|---|", *rows, ""])


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
