"""What the tests of printed kits share."""

from functools import partial

import pypdfium2
from helpers import ROOT, shared

from ludograph.design.views.kit.sheets import PAPERS
from ludograph.design.views.kit.typesetting import typeset

MM = 72 / 25.4  # in points
_FILES = [*(ROOT / "examples").glob("*.toml"), *(ROOT / "tests" / "data" / "games").glob("*.toml")]
_SOURCES = {path.stem: path.stem for path in (ROOT / "boards" / "library").glob("*.toml")}
_SOURCES |= {path.stem: path for path in _FILES if not path.stem.endswith("-log")}
GAMES = {name: partial(shared, source) for name, source in sorted(_SOURCES.items())}


def pdf_of(parts, paper=PAPERS["a4"]):
    return typeset(parts, paper, "A test")


def page_texts(pdf):
    """Each on one line."""
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pypdfium2.PdfDocument(pdf)]


def letter_boxes(pdf, page):
    """Each letter with its left, top, right and bottom, in millimetres from the page's top left corner."""
    sheet = pypdfium2.PdfDocument(pdf)[page]
    text, height, found = sheet.get_textpage(), sheet.get_height(), []
    for at in range(text.count_chars()):
        left, bottom, right, top = text.get_charbox(at)
        if (letter := text.get_text_range(at, 1)).strip():
            found.append((letter, left / MM, (height - top) / MM, right / MM, (height - bottom) / MM))
    return found


def rendered(pdf, page, pixels_per_mm=4):
    """As a PIL image."""
    return pypdfium2.PdfDocument(pdf)[page].render(scale=pixels_per_mm / MM).to_pil()
