"""The lines of a printed board, measured and broken into rows. Sizes are in the units of a scene."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from PIL import ImageFont

from ludograph.design.views import fonts
from ludograph.design.views.scene import look
from ludograph.design.views.scene.colors import pale
from ludograph.design.views.scene.drawing import WORDS, Box, Mark, Shape, Words, around
from ludograph.design.views.scene.inscriptions import Line

LEADING = 1.2  # from one row to the next, in heights of type
_LARGER = {"name": 1.3, "label": 1.05}
_INKS = {"rule": "#7a2408"}
_WIDE = "\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef"  # scripts that have no spaces, and break between any two letters
_WORD = re.compile(f" ?(?:[{_WIDE}]|(?:[a-z]{{1,5}} (?=[0-9]))?[^ {_WIDE}]+)")  # "seat 1" stays together
_EM = 1_000


class Row(NamedTuple):
    words: Words
    line: Line


class Block(NamedTuple):
    """Rows under each other, each in the middle."""

    rows: Sequence[Row]

    @property
    def box(self) -> Box:
        return around(row.words.box for row in self.rows)

    @property
    def size(self) -> complex:
        left, top, right, bottom = self.box
        return complex(right - left, bottom - top)

    @property
    def middle(self) -> complex:
        return complex(*self.box[:2]) + self.size / 2

    def moved(self, shift: complex) -> "Block":
        return Block([Row(words.moved(shift), line) for words, line in self.rows])

    def marks(self) -> Iterator[Mark]:
        """What is about one seat stands on that seat's colour. A stroke parts rules that would read as one."""
        counts = Counter(id(row.line) for row in self.rows)
        for (above, first), (below, second) in pairwise(self.rows):
            is_long = first is not second and max(counts[id(first)], counts[id(second)]) > 1
            if is_long and first.role == second.role == "rule":
                middle, half = (above.at + below.at) / 2, 1.5 * above.height
                yield Shape([middle - half, middle + half], WORDS, stroke=look.QUIET, width=above.height / 25)
        for words, line in self.rows:
            if line.color:
                yield plate(words.box, 0.15 * words.height, pale(line.color, 110), rise=0)
            yield words


def block_of(lines: Sequence[Line], height: float, width: float, *, breaks_words: bool = False) -> Block | None:
    """With its middle at 0. None if a word is wider than `width`."""
    rows, down = list[Row](), 0.0
    for line in lines:
        is_bold, own = line.role in _LARGER, height * _LARGER.get(line.role, 1)
        texts = wrapped(str(line), width / own, is_bold=is_bold, breaks_words=breaks_words)
        if is_bold and max(width_of(text, is_bold=True) for text in texts) * own > width:
            own = height
            texts = wrapped(str(line), width / own, is_bold=True, breaks_words=breaks_words)
        down += 0.22 * height if rows else 0
        for text in texts:
            if (wide := own * width_of(text, is_bold=is_bold)) > width:
                return None
            at = 1j * (down + LEADING * own / 2)
            rows.append(Row(Words(text, at, own, wide, WORDS, _INKS.get(line.role, look.INK), is_bold), line))
            down += LEADING * own
    return Block(rows).moved(-0.5j * down)


def plate(box: Box, margin: float, fill: str, stroke: str = "", rise: float = 1) -> Shape:
    """What words stand on. It has `rise` times the margin above and below them."""
    left, top, right, bottom = box
    outline = look.rounded_box((left - margin, top - rise * margin, right + margin, bottom + rise * margin), margin)
    return Shape(outline, WORDS - (0.1 if rise == 0 else 0.2), fill, stroke, 0.5 if stroke else 0, is_closed=True)


@lru_cache(10_000)
def wrapped(text: str, width: float, *, is_bold: bool = False, breaks_words: bool = False) -> tuple[str, ...]:
    """`width` is in heights of type. It breaks after a colon where that takes no more rows."""
    rows = filled(text, width, is_bold, breaks_words)
    lead, colon, rest = text.partition(": ")
    if colon and len(rows) > 1:
        parted = [row for part in (f"{lead}:", rest) for row in filled(part, width, is_bold, breaks_words)]
        rows = min(parted, rows, key=len)
    return tuple(rows)


def filled(text: str, width: float, is_bold: bool = False, breaks_words: bool = True) -> list[str]:
    rows = [""]
    for word in _WORD.findall(" ".join(text.split())):
        is_too_long = breaks_words and width_of(word, is_bold=is_bold) > width
        for part in word if is_too_long else [word]:
            if rows[-1] and width_of(rows[-1] + part, is_bold=is_bold) > width:
                rows.append(part.lstrip())
            else:
                rows[-1] += part
    return rows


def width_of(text: str, *, is_bold: bool = False) -> float:
    """In heights of type."""
    return sum(_advance(letter, is_bold) for letter in text)


@cache
def _advance(letter: str, is_bold: bool) -> float:
    """Another font will give a wide letter, and makes it square."""
    return 1 if unicodedata.east_asian_width(letter) in "WF" else _font(is_bold).getlength(letter) / _EM


@cache
def _font(is_bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(fonts.USUAL[is_bold], _EM, layout_engine=ImageFont.Layout.BASIC)
