"""What the pages of all commands and all games have in common, in a real browser."""

import json
import os
import shlex
from itertools import dropwhile, islice
from pathlib import Path

import pytest
from clicking import details
from helpers import built_in, race, shared
from knowledge_helpers import EXAMPLES

import ludograph as lg
from ludograph.design.views.pages import replay
from ludograph.design.views.text.command_lines import commands
from ludograph.design.views.text.result_report import report
from ludograph.rules.engine.position import is_setting_up
from ludograph.rules.track.game import lone_pawn

NAME = "</script><b>x{{7*7}}"
GAME = f"""
format = 1
name = "{NAME}"
kind = "track"
credits = ["{NAME}"]
board = {{ squares = [0, "{NAME}", 2, 3, 4, 5, 6, 7, 8], slides = [["{NAME}", 4], [7, 2]] }}
variants."{NAME}" = {{ about = "{NAME}", edits = ["delete slide 7 2"] }}
"""
STUDY = f"""
format = 1
name = "{NAME}"
about = "{NAME}"
game = "race.toml"
experiments = [{{ title = "{NAME}", factors = {{ roll = ["d4", "d6"] }}, show = ["lengths", "matrix"] }}]
"""
# What sticks out of the window or of its card, at the side.
CUT_OFF = """() => [document.documentElement, ...document.querySelectorAll(".card")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1).map((box) => box.innerText.slice(0, 40))"""


def assert_it_fits(page):
    for width in (1280, 720, 360):
        page.set_viewport_size({"width": width, "height": 800})
        page.evaluate("() => new Promise(requestAnimationFrame)")
        assert page.evaluate(CUT_OFF) == [], width


def assert_a_square_is_picked_on_a_phone(page, square):
    page.set_viewport_size({"width": 1280, "height": 1200})
    page.reload()
    page.set_viewport_size({"width": 380, "height": 800})
    page.wait_for_timeout(200)
    assert page.evaluate("document.documentElement.scrollWidth") <= 380
    assert f"Square {square}" in [line.partition(":")[0] for line in details(page, square).splitlines()]


def assert_its_order(page):
    parts = [page.locator(part) for part in ("h1", ".findings", "#board", ".plots", ".tables", "#method", ".command")]
    tops = [part.first.bounding_box()["y"] for part in parts if part.count()]
    assert tops == sorted(tops) and len(tops) >= 5


@pytest.mark.parametrize(
    "command",
    [
        "check race.toml",
        "analyze race.toml --players 3",
        "simulate race.toml --games 500",
        f'compare race.toml --variant "{NAME}"',
        "ablate race.toml",
        "sweep race.toml roll=d4,d6 players=2,3",
        "suggest race.toml --add slide --minimize length.mean",
        "tune race.toml --target length.mean=5 --max-edits 1",
        "study study.toml --workers 1",
    ],
    ids=lambda command: command.split()[0],
)
def test_each_command_has_a_report_in_which_names_stay_text(cli, show, command):
    Path("race.toml").write_text(GAME)
    Path("study.toml").write_text(STUDY)
    run = cli(*shlex.split(command), "--report", "page.html")
    assert run.status == 0, run.err
    page = show()
    assert (page.title(), page.inner_text("h1"), page.locator("b").count()) == (NAME, NAME, 0)
    assert page.inner_text(".findings span") in run.out
    assert page.inner_text(".command").startswith(f"ludograph {command}")
    assert_its_order(page)
    assert_it_fits(page)


def test_a_deduction_is_viewed_like_any_answer(show):
    page = show(lg.deduce(EXAMPLES / "cluedo-small-log.toml"))
    assert page.inner_text(".command").startswith("ludograph deduce cluedo-small-log.toml")
    assert_its_order(page)
    assert_it_fits(page)


@pytest.fixture
def short_replays(monkeypatch):
    """They have the first 30 positions after the set-up, each twentieth, and the last two. With FUZZ they have all."""
    frames = replay.frames

    def some_frames(positions):
        whole = [*islice(dropwhile(is_setting_up, positions), replay._MOST_FRAMES)]
        return frames(each for at, each in enumerate(whole) if at < 30 or at % 20 == 0 or at >= len(whole) - 2)

    if "FUZZ" not in os.environ:
        monkeypatch.setattr(replay, "frames", some_frames)


@pytest.mark.usefixtures("short_replays")
@pytest.mark.parametrize("name", [*built_in("track"), *built_in("map"), *built_in("knowledge")])
def test_every_game_fits_and_can_be_read_by_keys(show, name):
    game = shared(name)
    page = show(game) if lone_pawn(game) else show(lg.simulate(game, games=3))
    assert_its_order(page)
    assert_it_fits(page)
    seen = {page.inner_text("#details")}
    for _ in range(2):
        page.press("#board", "ArrowRight")
        seen.add(page.inner_text("#details"))
    assert len(seen) == 3
    if game.kind == "track":
        assert_a_square_is_picked_on_a_phone(page, 2 if 2 in game.board.graph else 6)


def test_the_names_of_a_map_stay_text(show):
    game = lg.load("shannon").edit(f'set sites.s.label="{NAME}"')
    page = show(game)
    page.press("#board", "Home")
    assert (page.inner_text("#details h3"), page.locator("b").count()) == (f"Site {NAME}", 0)
    page = show(lg.check(game))
    assert page.evaluate("document.querySelector('.drawing').naturalWidth") > 0 == page.locator("b").count()


def test_a_heading_sorts_its_table_by_number_and_then_puts_it_back(show):
    page = show(lg.sweep(race(5, roll=[1]), "board.squares=30,1200,9"))
    orders = []
    for _ in range(3):
        page.press(".tables th button >> nth=1", "Enter")
        orders.append(page.locator(".tables table").first.locator("td:nth-child(2)").all_inner_texts())
    assert [[int(float(text.replace(",", ""))) for text in order] for order in orders] == [
        [5, 9, 30, 1200],
        [1200, 30, 9, 5],
        [5, 30, 1200, 9],
    ]


@pytest.mark.parametrize(
    "ask",
    [
        lambda: lg.analyze("chutes-and-ladders@bounce", players=3, after=2),
        lambda: lg.simulate(lg.load("candy-land").edit("delete slide 5 59"), games=300, seed=7, players=2),
        lambda: lg.compare("chutes-and-ladders", variants=["bounce"], edits=["set roll=d8", "delete slide 87 24"]),
    ],
    ids=["analyze", "simulate", "compare"],
)
def test_the_command_for_an_answer_made_in_python_gives_its_figures(cli, ask):
    def figures(document):
        results = [document.get("base", document), *(row["result"] for row in document.get("variants", []))]
        return [(result["metrics"], result["position"]) for result in results]

    found = ask()
    (line,) = commands(found).lines
    assert figures(json.loads(cli(*shlex.split(line)[1:], "--json").out)) == figures(found.to_dict())


def test_no_command_is_given_for_what_exists_only_in_python():
    assert commands(lg.analyze(race(4).edit(lambda board: board))).lines == ()


def test_a_simulated_comparison_leaves_out_or_marks_what_hangs_on_a_few_games():
    def changes(**options):
        found = report(lg.compare("chutes-and-ladders", edits=["set roll=d2"], **options))
        return {row[0]: row[-1] for row in found.sections[0].tables[0].rows}

    exact, simulated = changes(), changes(method="simulation", games=100)
    assert exact.keys() - simulated.keys() == {"Shortest", "Most likely"}
    assert simulated["99% end within"].endswith("(too few games)")
