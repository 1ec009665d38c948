"""Agents that go without an action, a card, a site or an edge."""

import pytest
from helpers import close, game_of, map_of, standard_errors, value

import ludograph as lg

pytestmark = pytest.mark.usefixtures("quick_compiling")

PICKS = """
[counters]
points = { of = "player" }
[actions.high]
do = "me.points += 2"
[actions.middle]
do = "me.points += 1"
[actions.low]
do = "pass"
[endings.done]
when = "turns == 2"
[rules]
score = "me.points"
[strategies.bold]
prefer = ["high", "middle"]
"""
CARDS = """
[counters]
points = { of = "player" }
[decks.wares.cards]
"Oil, cheap" = { count = 2, worth = 1 }
gold = { count = 2, worth = 5 }
[zones]
market = {}
[actions.buy]
choose = "card in market"
do = "me.points += card.worth; discard(card)"
[actions.spoil]
choose = "card in market"
do = "discard(card)"
[endings.done]
when = "turns == 1"
[rules]
players = 1
set_up = "deal(wares, market, 4)"
score = "me.points"
"""
WALK = """
[board]
bridges = [["home", "near"], ["home", "far"]]
[sites]
home = {}
near = { worth = 1 }
far = { worth = 4 }
[pieces]
pawns = 1
start = "home"
[actions.go]
choose = "lane in me.pawn.exits"
do = "walk(lane)"
[endings.done]
when = "turns == 1"
[rules]
players = 1
score = "me.pawn.worth"
"""


def test_a_restricted_seat_picks_evenly_among_the_rest():
    """Middle wins against low and ties with middle, and low ties with low: (1/2 + 1/6) / 2."""
    agents = "random without actions.high,random"
    assert value(lg.analyze(map_of(PICKS), agents=agents, method="exact"), "win.1") == close(1 / 3)
    assert standard_errors(lg.simulate(map_of(PICKS), agents=agents, games=20_000).metrics["win.1"], 1 / 3) < 4


@pytest.mark.parametrize("agent", ["greedy", "mcts:64", "optimal", "bold"])
def test_every_kind_of_agent_obeys(agent):
    found = lg.simulate(map_of(PICKS), agents=[f"{agent} without high", "bold"], games=50)
    assert value(found, "actions.high") == 1 and value(found, "win.2") == 1
    assert agent not in ("greedy", "bold") or value(found, "score.1") == 1


def test_best_play_knows_of_a_rivals_restriction():
    found = lg.analyze(map_of(PICKS), agents="optimal,optimal without high without middle")
    assert (found.method, value(found, "win.1")) == ("exact", 1)
    assert value(found, "score.1") == close(1.5)  # both of the others are sure to win


def test_with_rotation_the_restriction_follows_its_agent():
    found = lg.analyze(map_of(PICKS), agents="greedy without high,greedy", rotate=True, games=100)
    assert "--rotate moves a restriction" in found.assumptions[0]
    assert [value(found, name) for name in ("agents.greedy without high.win", "win.1")] == [0, 0.5]
    with pytest.raises(lg.LudographError, match="optimal cannot play, because --rotate moves a restriction"):
        lg.simulate(map_of(PICKS), agents="optimal without high,optimal", rotate=True)


def test_what_the_rules_force_is_still_done():
    found = lg.simulate(map_of(PICKS), agents="greedy without high without middle without low", games=20)
    assert value(found, "actions.high") == 2


@pytest.mark.parametrize(
    ("agent", "score"),
    [
        ("random", 6 / 4),
        ("random without cards.wares.gold", 1 / 2),
        ("random without wares.gold in buy", 1 / 3),
        ('random without "cards.wares.Oil, cheap" without spoil', 5),
        ("greedy without gold", 1),
    ],
)
def test_cards(agent, score):
    assert value(lg.analyze(map_of(CARDS), agents=agent, method="exact"), "score.total") == close(score)


@pytest.mark.parametrize("subject", ["sites.far", "far", "edges.home.far", "edges.far.home"])
def test_a_walk_takes_its_bridge_and_the_site_beyond(subject):
    assert value(lg.analyze(map_of(WALK), agents=f"greedy without {subject}"), "score.total") == 1


@pytest.mark.parametrize(("agent", "turns"), [("greedy", 3), ("greedy without edges.1.5", 6), ("greedy without 5", 6)])
def test_a_turning_of_a_track(agent, turns):
    game = game_of(board={"squares": 6, "track": [[1, 5]]}, rules={"roll": [1], "forks": "choose"})
    assert value(lg.analyze(game, agents=agent)) == close(turns)


def test_other_commands_take_it():
    found = lg.sweep(map_of(WALK), {"agents": ['"greedy"', '"greedy without far"']}, report_on="score.total")
    assert [value(row.result, "score.total") for row in found.variants] == [4, 1]


@pytest.mark.parametrize(
    ("game", "agent", "message"),
    [
        (PICKS, "greedy without actions.hihg", "Did you mean 'actions.high'?"),
        (PICKS, "greedy without", 'write it like "greedy without actions.rest"'),
        (WALK.replace("actions.go", "actions.far"), "greedy without far", "far could be actions.far and sites.far"),
        (PICKS, "greedy without high in low", "the action low chooses no card, site or edge"),
        ("chutes-and-ladders", "random without sites.4", "nobody has a choice in this game"),
        ("cluedo", "random without rope", "a knowledge game has no parts to go without"),
    ],
)
def test_bad_restrictions(game, agent, message):
    with pytest.raises(lg.LudographError) as error:
        lg.simulate(map_of(game) if "\n" in game else game, agents=agent, games=4)
    assert message in str(error.value)


def test_optimal_says_that_it_does_not_play_for_the_score():
    assert "its scores mean little" in lg.analyze(map_of(PICKS), agents="optimal").assumptions[0]
    assert "mean little" not in lg.analyze(map_of(WALK), agents="optimal").assumptions[0]
