"""The order and the rows of a page's tables, and the notes that go with them."""

import html
import re
from random import Random

import pytest
from helpers import game_of, race

import ludograph as lg
from ludograph.design.views.text.assumptions import assumptions
from ludograph.design.views.text.report import Table
from ludograph.design.views.text.sorting import sortable

PUT_BACK = "Each card of the deck {} is put back after it is drawn"


@pytest.mark.parametrize(
    "rising",
    [
        ["p=0.05", "p=0.1", "p=0.4", "p=0.5", "p=1"],
        ["n=-10", "n=-2", "n=0", "n=3", "n=20"],
        ["a=1, b=0.25", "a=1, b=0.5", "a=2, b=0.1"],
        ["-", "<1%", "1%", "9.5%", "50%", "99%", ">99%", "yes"],
        ["-12.5 points", "-0.50 ± 0.09 points (noise)", "0", "+0.07 ± 0.01 points", "+3 points"],
        ["9 (8 to 11)", "9 (8 to 100)", "33 (or 34)", "999", "1,000", "12,000.5", "never"],
        ["1e-05", "1/3", "0.4", "1/2", f"{3 * 10**400}/{10**400 + 1}", "4"],
        ["2 -> 30", "10 -> 4", "10 -> 21", "Base", "d4", "d12", "lane-2", "lane-10"],
        ["1,5", "1,10", "2,3"],
    ],
)
def test_cells_rank_as_a_reader_means_them(rising):
    cells = [*rising, "", "none"]
    Random(1).shuffle(cells)
    ranks = {row.cells[0]: row.ranks[0] for row in sortable(Table(["Cell"], [[each] for each in cells]), 200)}
    assert [ranks[each] for each in ("", "none", *rising)] == [0, 0, *range(1, len(rising) + 1)]


def test_a_table_that_is_cut_keeps_its_best_row_and_the_ends_of_each_column():
    rows = [[f"row {at}", str(abs(at - 70)), ""] for at in range(100)]
    shown = [row.cells[0] for row in sortable(Table(["Row", "Distance", "Blank"], rows, best=90), 5)]
    assert shown == ["row 0", "row 1", "row 2", "row 70", "row 90"]


def text_of(subject, folder):
    page = lg.view(subject, folder / "page.html").read_text("utf-8")
    return html.unescape(re.sub(r"<[^>]*>", "", page.partition("</style>")[2].partition("<script")[0]))


def test_the_best_of_a_long_sweep_is_on_its_page(tmp_path):
    found = lg.sweep(race(5, roll=[1]), "board.squares=1:220", target="length.mean=210")
    assert found.best.name == "board.squares=210"
    tables = text_of(found, tmp_path).partition("200 of 221 rows")[2]
    assert "board.squares=210" in tables and "board.squares=220" in tables and "board.squares=209" not in tables
    assert "<td>board.squares=210" in found._repr_html_()


def test_the_columns_of_groups_are_explained(tmp_path):
    game = game_of(
        board={"ring": 4},
        squares={"1": {"street": "high", "rent": 8, "price": 30}},
        groups={"by": "street", "revenue": "rent", "cost": "price", "net_after": [20]},
    )
    for subject in (lg.analyze(game), lg.compare(game, edits=["set roll=d4"])):
        text = text_of(subject, tmp_path)
        assert "one value under the key street" in text and "a throw that ends on a square pays rent" in text
        assert "Net N is the revenue of N throws, less the cost." in text


def test_no_page_calls_candy_land_exact_without_its_assumption(tmp_path):
    (tmp_path / "study.toml").write_text(
        'format = 1\nname = "S"\ngame = "candy-land"\nexperiments = [{ title = "T", factors = { players = [1, 2] } }]'
    )
    answers = [
        lg.analyze("candy-land"),
        lg.compare("candy-land", edits=["delete slide 5 59"]),
        lg.sweep("candy-land", "players=1:2"),
        lg.study(tmp_path / "study.toml", output=tmp_path / "out", workers=1),
    ]
    for answer in answers:
        assert PUT_BACK.format("main") in text_of(answer, tmp_path) and PUT_BACK.format("main") in answer._repr_html_()
    assert assumptions(answers[2])[1:] == ["With players=2: Pawns never meet, and seats move in order."]


def test_decks_whose_names_differ_in_a_figure_each_have_their_assumption():
    cards = {"cards": {"on": {"move": 1}, "back": {"move": -1}}}
    game = game_of(
        board={"squares": 9},
        squares={"2": {"effect": {"draw": "deck 1"}}, "6": {"effect": {"draw": "deck 2"}}},
        decks={"deck 1": cards, "deck 2": cards},
    )
    notes = assumptions(lg.compare(game, edits=["set roll=d4"]))
    assert [note.partition(";")[0] for note in notes] == [PUT_BACK.format("deck 1"), PUT_BACK.format("deck 2")]
