"""The studio's button that makes a kit."""

from pathlib import Path

import pypdfium2
import pytest
from kits import MM, page_texts

import ludograph as lg


def test_the_kit_is_of_the_variant_on_the_page(studio, walk):
    desk = studio(walk, edits="add slide 2 8")
    desk.press("Print\u2026")
    desk.says("#kit-title", "Race, edited (add slide 2 8)")
    desk.page.get_by_label("Paper").select_option("letter")
    desk.page.locator("#kit-players").fill("3")
    with desk.page.expect_download(timeout=180_000) as download:
        desk.press("Make the kit")
    pdf = Path(download.value.path()).read_bytes()
    assert download.value.suggested_filename == "walk-kit.pdf"
    assert pypdfium2.PdfDocument(pdf)[0].get_width() / MM == pytest.approx(215.9, abs=0.01)
    assert "edited (add slide 2 8) \xb7 3 players" in page_texts(pdf)[0]
    assert "A game lasts 4" in page_texts(pdf)[-1]  # two steps, the slide, and two more
    desk.says("#message", "walk-kit.pdf is in your downloads")


def test_a_kit_that_cannot_be_made_says_why(bare, walk):
    studio = bare(walk, edits="set for_players=[1,2]")
    room = studio.bench.rooms["print"]
    room.start("a4", 5)
    studio.until(lambda: studio.part("kit")["state"] != "working")
    assert studio.part("kit")["state"] == "failed" and "for 1 to 2 players, not 5" in studio.part("kit")["error"]
    with pytest.raises(lg.LudographError, match="there is no kit to fetch"):
        room.fetch()


def test_a_text_with_a_fault_is_not_printed_as_it_was_before(bare, walk):
    studio = bare(walk)
    studio.work.step_to(studio.work.draft._replace(text=studio.text + "finish = 'soon'\n"))
    with pytest.raises(lg.LudographError, match="mend it first"):
        studio.bench.rooms["print"].about()
