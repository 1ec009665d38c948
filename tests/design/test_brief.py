"""A file's [brief]: `balance` says whether it is met, and `tune` works towards it."""

import pytest
from helpers import ROOT, game_from, game_of, value

import ludograph as lg

FAIR = (ROOT / "tests" / "data" / "games" / "fair.toml").read_text()
GAMES = 600


def briefed(brief, *edits):
    return game_from(f"{FAIR}[brief]\n{brief}\n").edit(*edits)


def test_each_wish_gets_its_verdict(cli):
    game = briefed('targets = ["length.mean=8", "score.best<=5"]\navoid = ["seat", "dead cards"]').variant(
        "useless-action"
    )
    found = lg.balance(game, games=GAMES)
    assert [each.subject for each in found.findings] == ["actions.rest"]
    assert [each.is_met for each in found.brief] == [True, False, True, True] and found.meets is False
    assert lg.balance(briefed('avoid = "seat"'), games=GAMES).meets is True
    assert lg.balance(briefed('avoid = "dead"').variant("useless-action"), games=GAMES).meets is False


@pytest.mark.parametrize(
    ("brief", "message"),
    [
        ("", "the brief asks for nothing"),
        ('avoid = ["seats"]', "the brief has 'seats': unknown kind of finding 'seats'. Did you mean 'seat'?"),
        ('avoid = ["dead card"]', "Did you mean 'cards'?"),
        ('avoid = ["seat cards"]', "only dead and dominant take a second word"),
        ('targets = ["length.mean about 8"]', "write it like length.mean=30"),
        ("length = 8", "unknown key 'length'"),
    ],
)
def test_check_reads_it(brief, message):
    with pytest.raises(lg.LudographError) as error:
        lg.check(briefed(brief))
    assert message in str(error.value) and f"race.toml:{len(FAIR.splitlines()) + 1 + bool(brief)}" in str(error.value)


def test_a_mistyped_metric_is_found_before_the_work():
    with pytest.raises(lg.LudographError, match=r"race.toml:\d+: the brief has 'lenght.mean=8'.*'length.mean'"):
        lg.balance(briefed('targets = "lenght.mean=8"'), games=10**9)


def test_tune_mends_the_cost_of_a_dead_card(tmp_path):
    game = briefed('avoid = "dead cards"', "set decks.wares.cards.cloth.cost=4")
    found = lg.tune(game, games=GAMES, agents="greedy", max_edits=1, output=tmp_path / "tuned.toml")
    assert value(found.base, "findings.count") == 1 and found.reached
    assert found.best.edits in (["set decks.wares.cards.cloth.cost=2"], ["set decks.wares.cards.cloth.worth=5"])
    assert lg.balance(tmp_path / "tuned.toml", games=GAMES, seed=77).meets


def test_tune_mends_the_board():
    found = lg.tune(
        briefed('avoid = "dead edges"').variant("toll-road"), games=200, agents="greedy", delete="track", max_edits=1
    )
    assert found.reached and found.best.edits[0] in ("delete track 4 toll", "delete track 4 5")


def test_the_brief_may_say_what_to_vary():
    found = lg.tune(
        briefed('avoid = "seat"\nvary = "head_start=0,4,8"', "set head_start=8"), games=GAMES, agents="greedy"
    )
    assert found.reached and found.best.edits == ["set head_start=0"]


def test_a_game_that_meets_it_is_left_alone_and_a_target_takes_its_place():
    game = briefed('avoid = "seat"')
    assert lg.tune(game, games=GAMES).best.edits == []
    found = lg.tune(game, target="length.mean=6", vary="rounds=6,7", games=50, method="simulation")
    assert found.best.edits == ["set rounds=6"] and "findings.count" not in found.base.metrics


def test_a_lone_pawns_brief_is_tuned_exactly():
    game = game_of(board={"squares": 20}, brief={"targets": ["length.mean=14+-0.5"]})
    found = lg.tune(game, max_edits=2)
    assert found.reached and found.best.result.method == "exact"
    assert abs(value(lg.analyze(game.edit(*found.best.edits))) - 14) <= 0.5
