"""Fonts for the characters that the usual one lacks."""

import os
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
from matplotlib.ft2font import FT2Font, StyleFlags

from ludograph.boards.support.errors import LudographError, listing

USUAL = [
    Path(matplotlib.get_data_path(), "fonts", "ttf", f"DejaVuSans{style}.ttf") for style in ("", "-Bold", "-Oblique")
]
_MOST_NAMED = 12


class Font(NamedTuple):
    path: Path
    family: str
    characters: frozenset[str]
    is_regular: bool


class Cover(NamedTuple):
    """The fonts to fall back on, in order, and the characters that none has."""

    fonts: list[Font]
    missing: list[str]

    @property
    def families(self) -> list[str]:
        return [*dict.fromkeys(font.family for font in self.fonts)]

    @property
    def complaint(self) -> str:
        named = listing((f"{each} (U+{ord(each):04X})" for each in self.missing), _MOST_NAMED)
        return f"no installed font has {named}; install one that does, or give its file with --font FILE.ttf."


def given_fonts(paths: Iterable[str | os.PathLike[str]]) -> list[Font]:
    found = []
    for path in map(Path, paths):
        try:
            found.append(_read(path))
        except (OSError, RuntimeError) as error:
            reason = error.strerror if isinstance(error, OSError) else "it is no font"
            raise LudographError(
                f"cannot read the font ({reason}); give a .ttf, .otf or .ttc file.", place=str(path)
            ) from None
    return found


def cover(text: str, given: Sequence[Font] = ()) -> Cover:
    """The given fonts, and then the installed family that has most of what is left, for as long as one has any."""
    needed = {each for each in {*text} - _read(USUAL[0]).characters if _is_drawn(each)}
    chosen = [*given]
    needed = needed.difference(*(font.characters for font in given))
    installed = [*_installed()] if needed else []
    while installed:
        best = max(installed, key=lambda font: (len(needed & font.characters), "Sans" in font.family, font.is_regular))
        if not needed & best.characters:
            break
        chosen += [best, *(font for font in installed if font.family == best.family and font != best)]
        needed -= best.characters
    return Cover(chosen, sorted(needed, key=text.index))


def _is_drawn(character: str) -> bool:
    """Spaces, joiners and selectors need no shape."""
    kind, name = unicodedata.category(character), unicodedata.name(character, "")
    return not (kind in ("Cc", "Cf") or kind.startswith("Z") or "VARIATION SELECTOR" in name)


def _installed() -> Iterator[Font]:
    from matplotlib.font_manager import findSystemFonts  # importing it may list all fonts, which is slow

    for path in sorted(findSystemFonts()):
        with suppress(OSError, RuntimeError):  # a damaged one, which nobody asked for
            font = _read(Path(path))
            if "last resort" not in font.family.lower().replace("lastresort", "last resort"):  # its shapes are boxes
                yield font


@cache
def _read(path: Path) -> Font:
    face = FT2Font(str(path))
    is_regular = face.style_flags == StyleFlags.NORMAL and face.style_name in ("Regular", "Book")
    return Font(path, face.family_name, frozenset(map(chr, face.get_charmap())), is_regular)
