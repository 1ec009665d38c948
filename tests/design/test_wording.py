"""Sentences and figures that once read wrongly."""

import pytest
from helpers import map_of, race

import ludograph as lg
from ludograph.analysis.play.outlook import Measure, Outlook
from ludograph.analysis.result import Estimate
from ludograph.analysis.sampling.intervals import proportion
from ludograph.design.studio.play.hints import hint_of
from ludograph.design.views.scene.story import move_text
from ludograph.design.views.text.digits import write
from ludograph.design.views.text.result_report import report

DOUBLE_ROUTE = """
[board]
sites = ["a", "b"]
bridges = [["a", "b"], ["a", "b"]]
[actions.cross]
choose = "way in site('a').bridges"
do = "pass"
"""


def test_balance_advises_only_what_can_be_typed():
    with pytest.raises(lg.LudographError, match=r"no row for each; use ludograph simulate\.$"):
        lg.balance(race(6)).rows(each="game")


def test_a_row_that_may_never_end_is_said_to_once():
    (section,) = report(lg.sweep(lg.load("chutes-and-ladders"), {"roll": ["d6", "2d4"]})).sections
    assert section.warnings[0].startswith("roll=2d4 may never end: a pawn can come to rest on square 99, and")


@pytest.mark.parametrize(
    ("factor", "heading"),
    [({"players": [2, 3]}, "1 player in the base, exact"), ({"roll": ["d4", "d8"]}, "1 player, exact")],
)
def test_a_heading_does_not_give_the_players_of_the_base_for_those_of_all_rows(factor, heading):
    assert report(lg.sweep(race(9), factor)).method == heading


@pytest.mark.parametrize(("rolls", "which"), [("d4,d8", "both intervals"), ("d4,d5,d8", "all 3 intervals")])
def test_two_are_both(rolls, which):
    found = lg.sweep(race(9), f"roll={rolls}", report_on="length.mean", method="simulation", games=20)
    assert f"so that {which} hold together" in report(found).notes[-1]


def test_skill_depth_stays_between_no_wins_and_all():
    low, high = lg.simulate(lg.load("hex").edit("set size=3"), skill=True, games=2).metrics["skill.depth"][1:]
    assert (low, high) == (-3, 3)  # two games say nothing


@pytest.mark.parametrize(
    ("metric", "estimate", "change", "text"),
    [
        ("skill.depth", Estimate(1.5, 0.33, 2.67), False, "1.5 ± 1.2"),
        ("skill.depth", Estimate(2.5, 1.33, 3.0), False, "2.5 (1.3 to 3.0)"),
        ("length.mean", Estimate(40.0, 0.0, 130.0), False, "40 (0 to 130)"),
        ("lead.comebacks", Estimate(0.5, -0.67, 1.67), False, "50% (0 to 100)"),
        ("long_run.3", Estimate(0.9, 0.6, 1.2), False, "90% (at least 60)"),
        ("win.1", Estimate(0.5, -0.3, 1.3), True, "+50 points (at least -30)"),
        ("win.1", Estimate(0.5, 0.2, 0.8), True, "+50 ± 30 points"),
    ],
)
def test_an_interval_is_written_within_what_is_possible(metric, estimate, change, text):
    assert write(metric, estimate, change=change) == text


@pytest.mark.parametrize(("games", "listed"), [(2, 0), (29, 0), (30, 5)])
def test_a_hint_lists_no_moves_until_each_has_had_some_games(games, listed):
    values = dict.fromkeys(range(5), proportion(games, games))
    hint = hint_of(Outlook(Measure.CHANCE, values, "random", 1000, 5 * games, 5 * games), race(9))
    assert len(hint.moves) == listed
    assert (hint.sentence == f"{5 * games} games are too few to compare 5 moves.") == (not listed)


def test_a_move_names_a_parallel_bridge_once():
    start = map_of(DOUBLE_ROUTE).start()
    assert [move_text(start, move) for move in start.moves] == ["cross a \u2013 b (no. 1)", "cross a \u2013 b (no. 2)"]
