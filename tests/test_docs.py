"""The examples in the manual and in docstrings run."""

import doctest
import importlib
import inspect
import pkgutil
import re
import runpy

import pytest
from helpers import ROOT
from kits import page_texts
from manual import PAGES, followed

import ludograph as lg

WITH_TESTS_OF_THEIR_OWN = {"tutorial.md", "map-tutorial.md", "card-tutorial.md", "balance.md", "recipes.md"}


@pytest.mark.parametrize("page", sorted(PAGES.keys() - WITH_TESTS_OF_THEIR_OWN))
def test_the_examples(page, cli):
    list(followed(page, cli))  # which asserts each example


def test_the_printed_sentence(tmp_path):
    page = (ROOT / "docs" / "printing.md").read_text("utf-8")
    file, sentence = re.findall(r"```(?:toml|text)\n(.*?)\n```", page, re.DOTALL)
    (tmp_path / "game.toml").write_text(file)
    pages = page_texts(lg.print_kit(tmp_path / "game.toml", tmp_path / "kit.pdf"))
    assert " ".join(sentence.split()) in pages[1]


def test_edits_in_the_tables():
    edits = re.findall(r"^\| `(.*?)` \|", (ROOT / "docs" / "edits.md").read_text("utf-8"), re.MULTILINE)
    assert len(edits) > 15
    for edit in edits:
        assert lg.load("chutes-and-ladders").edit(edit).edits == [edit]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^-\w]", "", heading.lower().replace(" ", "-")) for heading in headings]


def test_links_lead_somewhere():
    for page in PAGES.values():
        for target, part in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            linked = page.parent / target if target else page
            assert linked.exists() and (not part or part in anchors(linked)), f"{page.name}: {target}#{part}"


def test_the_public_api_is_documented():
    text = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert [name for name in lg.__all__ if f"`{name}" not in text] == []


def test_the_page_of_words_is_current():
    """If not, run `python docs/words.py`."""
    script = runpy.run_path(str(ROOT / "docs" / "words.py"))
    assert script["PAGE"].read_text("utf-8") == script["page"]()
    assert "|  |" not in script["page"]()


def test_docstrings():
    modules = [lg, *(importlib.import_module(each.name) for each in pkgutil.walk_packages(lg.__path__, "ludograph."))]
    results = [doctest.testmod(module) for module in modules if ">>>" in inspect.getsource(module)]
    assert sum(result.attempted for result in results) >= 4
    assert sum(result.failed for result in results) == 0
