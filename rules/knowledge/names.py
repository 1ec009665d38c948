"""Names as people type them at a table."""

import re
import unicodedata
from collections.abc import Sequence

from ludograph.boards.support.errors import LudographError, listing, nearest, shown, unknown

_TITLES = {"mr", "mrs", "ms", "miss", "dr", "doctor", "prof", "professor", "col", "colonel", "rev", "reverend", "the"}


def words(name: str) -> list[str]:
    """Without case, accents or punctuation. A name that is nothing but signs stays as it is."""
    letters = (
        letter for letter in unicodedata.normalize("NFKD", name.casefold()) if not "\u0300" <= letter <= "\u036f"
    )
    return re.findall(r"[^\s_.,'\u2019-]+", "".join(letters)) or [name]


def find(what: str, typed: object, names: Sequence[str]) -> int:
    """The place of the one name that was meant: typed in full, cut short, or with a title such as "Lead pipe".

    >>> [find("card", typed, ["Miss Scarlet", "pipe"]) for typed in ("PIPE", "scar", "lead pipe")]
    [1, 0, 1]
    """
    if typed in names:
        return names.index(typed)
    said, known = words(str(typed)), [words(name) for name in names]
    whole = "".join(said)
    readings = (
        [at for at, name in enumerate(known) if "".join(name) == whole],
        [at for at, name in enumerate(known) if any(_begins("".join(name[n:]), whole) for n in range(len(name)))],
        [at for at, name in enumerate(known) if set(name) <= set(said) and _are_titles(set(said) - set(name), what)],
    )
    found = next(filter(None, readings), []) if whole.strip() else []
    if len(found) > 1:
        raise LudographError(f"{shown(typed)} fits {listing(names[at] for at in found)}; write more of the name.")
    if not found:
        error = unknown(what, typed, names)
        if not nearest(typed, names) and (near := next(filter(None, (nearest(word, names) for word in said)), None)):
            error.message += f" Did you mean {near!r}?"
        raise error
    return found[0]


def _begins(name: str, start: str) -> bool:
    """A number cannot be cut short."""
    return name.startswith(start) and not (start[-1:].isdigit() and name[len(start) :][:1].isdigit())


def _are_titles(extra: set[str], what: str) -> bool:
    """Editions describe a card in many ways, but "not Bob" is no name for Bob."""
    return what == "card" or extra <= _TITLES


def check_distinct(what: str, names: Sequence[str]) -> None:
    seen = set()
    for name in names:
        if not name.strip():
            raise LudographError(f"a {what} has no name; give it one.")
        if (plain := "".join(words(name))) in seen:
            raise LudographError(f"the name {shown(name)} is used twice; give each {what} a name of its own.")
        seen.add(plain)
