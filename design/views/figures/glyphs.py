"""Characters that matplotlib's own font lacks."""

import logging
import re
import warnings
from collections.abc import Callable, Sequence

import matplotlib
from matplotlib.font_manager import fontManager

from ludograph.design.views import fonts

_MISSING = re.compile(r"Glyph (\d+) .*missing|Matplotlib currently does not support")


def with_fonts(draw: Callable[[], bytes], given: Sequence[fonts.Font]) -> bytes:
    """Draws a picture, and again with more fonts if a character was missing. It warns of any that stays a box."""
    picture, lacking = noting_missing(draw)
    if not lacking:
        return picture
    cover = fonts.cover(lacking, given, colored=False)  # matplotlib draws only outlines
    if cover.missing:
        remedy = "install a font that has them in outline, or give its file with `view --font FILE.ttf`"
        warnings.warn(f"The picture shows boxes for {cover.missing_names}; {remedy}.", stacklevel=1)
    if not cover.fonts:
        return picture
    for font in cover.fonts:
        fontManager.addfont(font.path)
    log = logging.getLogger("matplotlib.font_manager")
    was_disabled, log.disabled = log.disabled, True  # it would say for each size that a font has no bold
    try:
        with matplotlib.rc_context({"font.family": ["DejaVu Sans", *cover.families]}):
            return noting_missing(draw)[0]
    finally:
        log.disabled = was_disabled


def noting_missing(draw: Callable[[], bytes]) -> tuple[bytes, str]:
    """The picture, and the characters that matplotlib would have warned of, one by one."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", _MISSING.pattern)
        picture = draw()
    lacking = ""
    for each in caught:
        if not (match := _MISSING.match(str(each.message))):
            warnings.warn_explicit(each.message, each.category, each.filename, each.lineno)
        elif match[1]:
            lacking += chr(int(match[1]))
    return picture, lacking
