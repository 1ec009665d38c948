"""Names in other scripts, in a kit and in a picture. The fonts are made here, so nothing hangs on the machine's."""

from pathlib import Path

import numpy as np
import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen
from helpers import HEAD
from kits import letter_boxes, page_texts, pdf_of, rendered
from matplotlib import font_manager
from PIL import Image

import ludograph as lg
from ludograph.design.views.kit.sheets import text_part

NAME = "双六"


def solid_font(path, characters):
    """Each character is a black square, where a missing one would be hollow."""
    pen = TTGlyphPen(None)
    pen.moveTo((50, 0))
    for corner in (50, 800), (950, 800), (950, 0):
        pen.lineTo(corner)
    pen.closePath()
    glyphs = {
        ".notdef": TTGlyphPen(None).glyph(),
        **dict.fromkeys((f"g{ord(each)}" for each in characters), pen.glyph()),
    }
    font = FontBuilder(1000)
    font.setupGlyphOrder([*glyphs])
    font.setupCharacterMap({ord(each): f"g{ord(each)}" for each in characters})
    font.setupGlyf(glyphs)
    font.setupHorizontalMetrics(dict.fromkeys(glyphs, (1000, 50)))
    font.setupHorizontalHeader(ascent=800, descent=-200)
    font.setupNameTable(
        {"familyName": f"Solid {path.parent.name} {path.stem}", "styleName": "Regular", "psName": path.stem}
    )
    font.setupOS2()
    font.setupPost()
    font.save(path)
    return path


@pytest.fixture
def installed(monkeypatch, tmp_path):
    """The list of the machine's fonts."""
    (tmp_path / "race.toml").write_text(HEAD.replace("Race", NAME) + "[board]\nsquares = 4\n", encoding="utf-8")
    paths = []
    monkeypatch.setattr(font_manager, "findSystemFonts", lambda: [*map(str, paths)])
    return paths


def assert_solid(pdf):
    assert all(NAME in page for page in page_texts(pdf))
    picture = rendered(pdf, 0).convert("L")
    for letter, left, top, right, bottom in letter_boxes(pdf, 0)[:2]:
        assert letter in NAME and picture.getpixel((round(2 * (left + right)), round(2 * (top + bottom)))) < 60


def test_missing_characters_are_named_with_the_option(cli, installed, tmp_path):
    installed.append(solid_font(tmp_path / "half.ttf", NAME[0]))
    run = cli("print", "race.toml", "-o", "kit.pdf")
    message = "no installed font has 六 (U+516D); install one that does, or give its file with --font FILE.ttf.\n"
    assert (run.status, run.err, Path("kit.pdf").exists()) == (2, message, False)
    assert cli("print", "race.toml", "-o", "kit.pdf", "--font", solid_font(tmp_path / "rest.ttf", NAME[1])).status == 0
    assert_solid(Path("kit.pdf").read_bytes())


def test_an_installed_font_is_found_beside_a_damaged_one(installed, tmp_path):
    good = solid_font(tmp_path / "good.ttf", NAME)
    (tmp_path / "bad.ttf").write_bytes(good.read_bytes()[:200])
    installed += [tmp_path / "bad.ttf", good]
    assert_solid(lg.print_kit(tmp_path / "race.toml", tmp_path / "kit.pdf").read_bytes())


@pytest.mark.parametrize("picture", ["race.png", "race.gif"])
def test_a_picture_takes_a_font_or_names_what_it_lacks(cli, installed, tmp_path, caplog, picture):
    def ink():
        with Image.open(picture) as image:
            return (np.asarray(image.convert("L"))[:45] < 60).sum()

    run = cli("view", "race.toml", "-o", picture)
    assert run.status == 0 and run.err.count("Warning") == 1
    assert "boxes for 双 (U+53CC) and 六 (U+516D)" in run.err and "--font" in run.err
    hollow = ink()
    assert cli("view", "race.toml", "-o", picture, "--font", solid_font(tmp_path / "all.ttf", NAME)).err == ""
    assert ink() > 1.5 * hollow and not caplog.records


def test_a_sentence_from_right_to_left_ends_on_the_left():
    lefts = {letter: left for letter, left, *_ in letter_boxes(pdf_of([text_part("T", ["\u05d0\u05d1 \u05d2!"])]), 0)}
    assert lefts["!"] < lefts["\u05d2"] < lefts["\u05d1"] < lefts["\u05d0"]
