"""A designer's own agents and figures, and positions that are set up."""

import pytest
from helpers import cards_in, close, counters, map_of, offered, race, standard_errors, value

import ludograph as lg

pytestmark = pytest.mark.usefixtures("quick_compiling")

PICK = {
    "counters": {"n": {"of": "player"}},
    "actions": {"pick": {"choose": "k in range(1, 7)", "do": "me.n = k"}, "rest": {"do": "me.n = 100"}},
    "endings": {"end": {"when": "turns == 2"}},
    "metrics": {"half": "me.n / 2", "even": "me.n % 2 == 0"},
    "rules": {"score": "me.n"},
}


@pytest.mark.parametrize(
    ("strategy", "picked"),
    [
        ({"prefer": ["rest", "pick"]}, 100),
        ({"prefer": ["pick"]}, 3.5),
        ({"prefer": ["pick"], "ties": "first"}, 1),
        ({"prefer": [{"action": "pick", "when": "k > 6"}, {"action": "pick", "when": "k > 4"}]}, 5.5),
        ({"prefer": [{"action": "pick", "value": "(k % 2, -k)"}]}, 1),
        ({"value": {"pick": "k % 3"}}, 3.5),
        ({"value": {"pick": "k", "rest": "6"}}, 53),
        ({}, 121 / 7),
    ],
)
def test_a_strategy_plays_as_it_says(strategy, picked):
    result = lg.simulate(map_of(**PICK, strategies={"mine": strategy}), agents="mine", games=400)
    assert standard_errors(result.metrics["score.1"], picked) < 4


def test_strategies_meet_other_agents():
    game = map_of(**PICK, strategies={"modest": {"prefer": ["pick"]}})
    assert value(lg.simulate(game, agents="modest,greedy", rotate=True, games=40), "agents.greedy.win") == 1


@pytest.mark.parametrize(
    ("strategies", "said"),
    [
        ({"mine": {"prefer": ["pik"]}}, "Did you mean 'pick'"),
        ({"mine": {"value": {"rest": "k"}}}, "k"),
        ({"greedy": {}}, "cannot be called greedy"),
    ],
)
def test_a_faulty_strategy_is_refused_with_its_line(strategies, said):
    with pytest.raises(lg.LudographError, match=rf"race\.toml:\d+: .*{said}"):
        map_of(**PICK, strategies=strategies)


def test_own_metrics_are_exact_or_simulated():
    game = map_of(**PICK)
    exact, simulated = lg.analyze(game, method="exact"), lg.simulate(game, games=4000)
    for metric, truth in {"own.half": 121 / 14, "own.even": 4 / 7}.items():
        assert value(exact, metric) == close(truth) and standard_errors(simulated.metrics[metric], truth) < 4


def test_a_plain_race_can_have_metrics():
    game = race(2, 'set metrics.odd="turns % 2"', roll=[0, 2])
    assert value(lg.simulate(game, games=20_000), "own.odd") == pytest.approx(2 / 3, abs=4 * 0.0034)


def test_an_ending_can_be_asked_about():
    game = lg.load("connect-four").edit("set columns=4 rows=1 length=3")
    position = game.start(seat=2, pieces={"1,0": 2, "2,0": 2})
    assert (position.seat, offered(position)) == (2, ["drop 0,0", "drop 3,0"])
    assert value(lg.analyze(position.game), "win.2") == close(1)
    assert game.start().graph.nodes["1,0"]["owner"] == 0


def test_cards_that_are_laid_out_leave_their_deck_and_nothing_is_dealt():
    position = lg.load("ticket-to-ride").start(cards={"hand": {2: ["red", "red"]}}, counters={"trains": {2: 9}})
    assert (cards_in(position, "deck").count("red"), cards_in(position, "hand", 1)) == (10, [])
    assert counters(position)["trains"] == {1: 45, 2: 9}


@pytest.mark.parametrize(
    ("parts", "said"),
    [
        ({"seat": 3}, "from 1 to 2"),
        ({"cards": {"hnad": {}}}, "Did you mean 'hand'"),
        ({"cards": {"hand": ["red"]}}, "pass a dict"),
        ({"cards": {"market": ["red"] * 13}}, "too few copies"),
        ({"cards": {"market": ["Boston to Miami"]}}, "unknown card for market"),
        ({"counters": {"trains": {1: 46}}}, "outside 0 to 45"),
        ({"counters": {"trains": {1: [4]}}}, "for trains, "),
        ({"out": [1]}, "no rule of this game eliminates"),
        ({"claims": {("Boston", "Miami"): 1}}, "there is no bridge"),
        ({"pawns": {1: "Boston"}}, "has 0 pawns"),
    ],
)
def test_a_position_that_cannot_be_is_refused(parts, said):
    with pytest.raises(lg.LudographError, match=said):
        lg.load("ticket-to-ride").start(**parts)
