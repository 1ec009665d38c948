"""Edits and questions about games with cards, strategies and metrics of their own."""

from pathlib import Path

import pytest
from helpers import ROOT, close, game_of, map_of, offered, standard_errors, value

import ludograph as lg
from ludograph.design.variants.parts import removals
from ludograph.design.views.text.result_report import report

DIP = ROOT / "tests" / "data" / "games" / "lucky-dip.toml"
SHOP = {
    "counters": {"coins": {"of": "player"}},
    "actions": {"visit": {"do": "me.may_take('buy')"}, "buy": {"follow_up": True}, "rest": {}},
    "endings": {"late": {"when": "turns > 1", "winners": False}},
}


def worths(found):
    return {each.name: value(each.result, "own.worth") for each in found.variants}


def test_cards_and_actions_are_ablated_by_an_own_metric():
    found = lg.ablate(DIP, each=["card", "action"], report_on="own.worth")
    by_cards = {"delete card bag gold": 1 / 2, "delete card bag tin": 3 / 2}
    assert worths(found) == close(by_cards | {"delete action dip": 0, "delete action leave": 3 / 2})


def test_counts_and_attributes_are_swept():
    found = lg.sweep(DIP, {"decks.bag.cards.tin.count": [1, 4], "decks.bag.cards.gold.worth": [3, 11]})
    assert [*worths(found).values()] == close([4 / 2 / 2, 12 / 2 / 2, 7 / 5 / 2, 15 / 5 / 2])


def test_a_count_is_tuned_and_saved(tmp_path):
    lg.tune(DIP, vary="decks.bag.cards.gold.count=0:12", target="own.worth=1.25", output=tmp_path / "best.toml")
    assert "gold = { count = 9, worth = 3 }" in (tmp_path / "best.toml").read_text()  # (27 + 3) / 12 / 2


def test_a_comparison_says_that_an_own_metric_moves():
    found = lg.compare(DIP, edits="set decks.bag.cards.gold.worth=9")
    assert "Your metric worth: 0.75 -> 1.5." in report(found).sections[0].findings


def test_a_study_seats_a_strategy(cli):
    Path("study.toml").write_text(
        f"format = 1\ngame = '{DIP}'\nagents = 'eager'\nablate = 'card'\nmetrics = 'own.worth'\ngames = 400"
    )
    (found,) = lg.study("study.toml").comparisons
    assert standard_errors(found.base.metrics["own.worth"], 1.5) < 4
    assert worths(found) == {"delete card bag gold": 1, "delete card bag tin": 3}


def test_a_deleted_action_that_a_rule_offers_is_never_legal():
    game = map_of(**SHOP)
    assert {*offered(game.start().play("visit"))} == {"buy", "pass"}
    without = game.edit("delete action buy")
    assert without.start().play("visit").seat == 2
    assert [*map(str, removals(without, "action"))] == ["delete action visit", "delete action rest"]
    assert "rest" not in game.edit("delete action rest").file.actions


@pytest.mark.parametrize(
    "strategy",
    [{"prefer": ["bid"]}, {"prefer": [{"action": ["rest", "bid"]}]}, {"value": {"offer": "offer"}}],
    ids=["by name", "in a list", "its question"],
)
def test_a_deleted_action_that_a_strategy_needs_is_never_legal(strategy):
    actions = {"bid": {"do": "offer = me.chooses(range(3)); me.coins = offer"}, "rest": {}}
    game = map_of(**SHOP | {"actions": actions, "strategies": {"mine": strategy}})
    assert offered(game.edit("delete action bid").start()) == ["rest"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        ("set zones.hnad.seen_by=nobody", "unknown zone 'hnad'. Did you mean 'hand'?"),
        ("set strategies.shy.ties=first", "To add one, set it as a whole: set strategies.shy={ ... }."),
    ],
)
def test_a_mistyped_name_makes_no_blank_table(edit, message):
    with pytest.raises(lg.LudographError) as refused:
        lg.load(DIP).edit(edit)
    assert message in str(refused.value)


def test_strategies_are_added_and_removed():
    game = lg.load(DIP).edit('set strategies.shy={ prefer = ["leave"] }', "set strategies.eager=none")
    assert [*game.file.strategies] == ["shy"]


def test_only_what_a_game_can_do_without_is_a_part():
    rules = {"set_up": "me.coins = 1", "each_turn": "if me.coins > 5: end('rich')"}
    tables = SHOP | {"endings": SHOP["endings"] | {"rich": {"winners": True}}}
    track = game_of(**tables, board={"squares": 9}, rules=rules | {"longest_advance": 3})
    for game in (track, map_of(**tables, rules=rules | {"action_points": 2})):
        assert [*map(str, removals(game, ["ending", "rule"]))] == ["delete ending late", "set each_turn=none"]


def test_a_game_with_no_board_has_figures_but_no_graph(cli):
    assert [cli("view", DIP, "-o", f"dip.{form}").status for form in ("png", "svg")] == [0, 0]
    assert cli("check", DIP, "--report", "check.html").status == 0
    assert "needs a track or map game with a board" in cli("view", DIP, "-o", "dip.png", "--figure", "board").err
    assert "no board to edit; name what to change" in cli("suggest", DIP, "--maximize", "own.worth").err
    assert "lucky-dip has no board to export" in cli("export", DIP, "-o", "dip.json").err
