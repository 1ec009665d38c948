"""Fonts for the characters that the usual one lacks."""

import os
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import matplotlib
from fontTools.ttLib import TTFont

from ludograph.boards.support.errors import LudographError, listing
from ludograph.boards.support.files import Paths

_BUNDLED = Path(matplotlib.get_data_path(), "fonts", "ttf")
USUAL = [_BUNDLED / f"DejaVuSans{style}.ttf" for style in ("", "-Bold", "-Oblique")]
_COLOR_TABLES = ("CBDT", "sbix", "COLR", "SVG ")
_LAST_RESORT = 1 << 14  # the flag of a font that has a box for every character
_MOST_NAMED = 12


class Font(NamedTuple):
    path: Path
    family: str
    codes: frozenset[int]  # of its characters
    is_colored: bool


class Cover(NamedTuple):
    """The fonts to fall back on, in order, and the characters that none of them has."""

    fonts: list[Font]
    missing: list[str]

    @property
    def families(self) -> list[str]:
        return [*dict.fromkeys(font.family for font in self.fonts)]

    @property
    def missing_names(self) -> str:
        return listing((f"{each} (U+{ord(each):04X})" for each in self.missing), _MOST_NAMED)


def given_fonts(paths: Paths) -> list[Font]:
    return [_read(Path(path)) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]


def cover(text: str, given: Sequence[Font] = (), *, colored: bool = True) -> Cover:
    """The given fonts, then the installed family that has most of what is left, and so on.

    `colored` allows fonts whose shapes are pictures, as those of emoji are.
    """
    chosen = [font for font in given if colored or not font.is_colored]
    needed = {ord(each) for each in {*text} if _has_shape(each)}
    needed = needed.difference(*(font.codes for font in (_read(USUAL[0]), *chosen)))
    installed = [font for font in _installed() if colored or not font.is_colored] if needed else []
    while useful := [font for font in installed if needed & font.codes]:
        best = max(useful, key=lambda font: (len(needed & font.codes), "Sans" in font.family, -len(font.family)))
        chosen += [font for font in installed if font.family == best.family]
        needed -= best.codes
    return Cover(chosen, sorted(map(chr, needed), key=text.index))


def _has_shape(character: str) -> bool:
    """Spaces, joiners and selectors have none."""
    kind, name = unicodedata.category(character), unicodedata.name(character, "")
    return not (kind in ("Cc", "Cf") or kind.startswith("Z") or "VARIATION SELECTOR" in name)


def _installed() -> Iterator[Font]:
    from matplotlib.font_manager import findSystemFonts  # importing it may list all fonts, which is slow

    for path in sorted(findSystemFonts()):
        with suppress(LudographError):  # a damaged one, which nobody asked for
            yield _read(Path(path))


def _read(path: Path) -> Font:
    """Of a collection, the first."""
    try:
        with path.open("rb") as file:
            font = TTFont(file, lazy=True, fontNumber=0)
            codes = frozenset(() if font["head"].flags & _LAST_RESORT else font.getBestCmap())
            return Font(path, font["name"].getBestFamilyName(), codes, any(table in font for table in _COLOR_TABLES))
    except Exception as error:  # a damaged font can fail in any way
        reason = error.strerror if isinstance(error, OSError) else "it is no font, or damaged"
        raise LudographError(f"cannot read this ({reason}); give a .ttf, .otf or .ttc file.", place=str(path)) from None
