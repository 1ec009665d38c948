"""The plots of many variants."""

import re
from pathlib import Path

import pytest
from helpers import game_of, race

import ludograph as lg
from ludograph.design.views.text.result_report import report

STEADY = race(12, finish="pass")  # with roll=[n], a game lasts 12 / n turns


def plots(found):
    return report(found).sections[0].plots


def test_bars_run_from_zero_to_each_change():
    # The first slide saves 6 turns of 10, and the second, which it then passes, would save 2.
    bars = plots(lg.ablate(race(10, "add slide 1 7", "add slide 3 5", "add slide 8 9", roll=[1]), each="slide"))[0]
    assert [(bar.name, bar.text, bar.left, bar.width) for bar in bars.bars] == [
        ("delete slide 1 7", "+4.00", 0, 100),
        ("delete slide 8 9", "+1.00", 0, 25),
        ("delete slide 3 5", "0", 0, 0),
    ]


def test_a_curve_is_to_scale_and_has_a_gap_where_a_row_fails():
    curve = plots(lg.sweep(race(5, roll=[1]), "board.squares=30,10,20.5,50"))[0]
    (line,) = curve.lines
    (first, second, third), x, y = line.dots, {text: at for at, text in curve.x}, {text: at for at, text in curve.y}
    assert [(dot.x, dot.y) for dot in line.dots] == [(x[n], pytest.approx(y[n], abs=0.01)) for n in ("10", "30", "50")]
    assert second.x == pytest.approx((first.x + third.x) / 2) and first.y > third.y
    assert ([dot.is_best for dot in line.dots], len(line.stretches)) == ([True, False, False], 2)


def test_a_grid_is_a_heat_map_in_the_page_and_the_terminal(cli):
    lg.new("steady", STEADY.edit("set roll=[1]"))
    run = cli("sweep", "steady.toml", "roll=[1],[3]", "board.squares=6,12", "--report", "grid.html")
    assert ["[3]", "2.0*", "4.0"] in [line.split() for line in run.out.splitlines()]
    page = Path("grid.html").read_text("utf-8")
    cells = re.findall(r'<td style="background: (#\w+)"( class="best")?>(.*?)</td>', page)[:4]
    assert [(text, bool(best)) for _, best, text in cells] == [("6.0", 0), ("12.0", 0), ("2.0", 1), ("4.0", 0)]
    assert [text for _, _, text in sorted(cells)] == ["12.0", "6.0", "4.0", "2.0"]  # the darkest first


def test_names_stay_text(tmp_path):
    name = "</svg><b>{{7*7}}"
    game = game_of(board={"squares": [0, name, 2, 3, 4], "slides": [[name, 3], [2, 0]]})
    for found in (
        lg.ablate(game),
        lg.sweep(game, {"squares.2.label": ["a", "b", name]}),
        lg.sweep(game, {"squares.2.label": [name, "b"]}, "players=1:2"),
    ):
        page = lg.view(found, tmp_path / "page.html").read_text("utf-8").partition("<script")[0]
        assert "&lt;/svg&gt;&lt;b&gt;{{7*7}}" in page and "<b>" not in page
