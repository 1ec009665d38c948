"""The examples in the manual and in docstrings run."""

import doctest
import importlib
import pkgutil
import re
import runpy
import shlex
from pathlib import Path

import pytest
from helpers import ROOT
from kits import page_texts

import ludograph as lg

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(language):
    found = [
        (page.name, block)
        for page in PAGES
        for block in re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    ]
    return pytest.mark.parametrize("block", [block for _, block in found], ids=[name for name, _ in found])


@blocks("python")
def test_python_examples(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    exec(block, {})


@blocks("sh")
def test_commands(block, cli):
    for line in block.splitlines():
        words = shlex.split(line.removeprefix("python3 run.py "), comments=True)
        if words[0] == "ludograph":
            assert cli(*words[1:]).status == 0, line


@blocks("toml")
def test_game_files(block, tmp_path):
    (tmp_path / "game.toml").write_text(block)
    assert lg.check(tmp_path / "game.toml").warnings == ()


def followed(page, cli):
    """A tutorial's blocks build files, and are run in order. It gives the game file after each addition."""
    said = ""
    steps = re.findall(r'```(\w+) title="(.*?)"\n(.*?)```', (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    for language, name, block in steps:
        if language in ("toml", "csv"):
            with Path(name).open("a") as file:
                file.write(f"{block}\n")
            yield from [name] * (language == "toml")
        elif language == "sh":
            runs = [cli(*shlex.split(line)[1:]) for line in block.splitlines()]
            assert [run.err for run in runs if run.status] == []
            said = runs[-1].out
        elif language == "text":
            assert [line for line in block.splitlines() if line not in said] == []
        else:
            exec(block, {})


def test_the_tutorial(cli):
    assert [lg.check(name).warnings for name in followed("tutorial.md", cli)] == [()]
    assert lg.analyze("orchard-2.toml").metrics["minutes.mean"].value == pytest.approx(5, abs=0.1)


def test_the_map_tutorial(cli):
    warnings = [" ".join(lg.check(name).warnings) for name in followed("map-tutorial.md", cli)]
    assert "stalled" in warnings[0] and warnings[1:] == ["", ""]


def test_the_worked_example_of_balance(cli):
    Path("examples").symlink_to(ROOT / "examples")
    assert [*followed("balance.md", cli)] == []
    assert lg.balance("tuned.toml", games=2000, seed=2).meets and lg.load("tuned.toml").agents[0] == "keeper"


def test_the_card_tutorial(cli):
    assert [lg.check(name).warnings for name in followed("card-tutorial.md", cli)] == [()] * 4
    found = lg.simulate("magpies.toml", agents=["thief", "random"], rotate=True, games=500).metrics
    assert found["agents.thief.win"].low > 0.5
    assert found["turns.mean"].value == 16 - 6  # six are dealt, each turn takes one more, and an answer is no turn
    # The nests have two cards, and one more for each flight. Random birds pay no heed to which, and 3 in 16 are rings.
    found = lg.simulate("magpies.toml", games=4000).metrics
    assert 2 * found["own.rings"].value == pytest.approx((2 + found["actions.fly"].value) * 3 / 16, abs=0.06)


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
    for page in PAGES:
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
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) >= 4
    assert sum(result.failed for result in results) == 0
