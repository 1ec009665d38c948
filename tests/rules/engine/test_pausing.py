"""Throws and questions in the middle of a rule."""

from fractions import Fraction
from itertools import product

import pytest
from engines import played_in_both
from helpers import close, counters, game_of, map_of, offered, played, value

import ludograph as lg

pytestmark = pytest.mark.usefixtures("quick_compiling")

COUNTERS = {"n": {"min": -1000}, "coins": {"of": "player", "start": 3}}


def one_turn(do, players=1, score="n", **tables):
    tables = {"actions": {"go": {"do": do}, **tables.pop("actions", {})}, "endings": {"end": {"when": True}}, **tables}
    return map_of(counters=COUNTERS, rules={"players": players, "score": score}, **tables)


def mean(outcomes):
    outcomes = list(outcomes)
    return float(Fraction(sum(outcomes), len(outcomes)))


def throws(*sides):
    return product(*(range(1, each + 1) for each in sides))


@pytest.mark.parametrize(
    ("do", "truth"),
    [
        ('n = max(throw("3d6"))', mean(map(max, throws(6, 6, 6)))),
        ('a, b, c = sorted(throw("3d4")); n = b', mean(sorted(each)[1] for each in throws(4, 4, 4))),
        ('n = sum(throw("d4", throw("d2")))', 1.5 * 2.5),
        ('n = throw("d6") if throw("d2") == 1 else 10 * throw("d4")', (3.5 + 25) / 2),
        ('if throw("d2") == 1 and throw("d3") == 1: n = 1', 1 / 6),
        ('n = 7; n, me.coins, k = me.coins, n, throw("d3"); n += 10 * me.coins + k', 3 + 70 + 2),
        ('for k in [1, 10]: n += k * throw("d3")', 22),
        ('while throw("d3") > 1 and n < 3: n += 1', 2 / 3 + 4 / 9 + 8 / 27),
        ('for k in range(3):\n  if throw("d2") == 1:\n    break\n  n += 1', 1 / 2 + 1 / 4 + 1 / 8),
        ('n = sum(face == "sword" for face in throw("fight", 3))', 3 * 2 / 3),
        ('k = throw("d3"); n = me.chooses(range(k))', (0 + 0.5 + 1) / 3),
    ],
)
def test_a_rule_goes_on_where_it_stopped(do, truth):
    game = one_turn(do, dice={"fight": ["sword", "sword", "shield"]})
    assert value(lg.analyze(game, method="exact"), "score.total") == close(truth)


def test_a_reply_is_out_of_turn_and_the_turn_counts_once():
    do = """
price = me.chooses(range(1, 4))
for rival in me.rivals_in_turn:
    if rival.agrees("pay", price):
        rival.coins -= price
        me.coins += price
        break
"""
    game = one_turn(do, players=3, score="me.coins")
    asked = played(game.start(), "go", "price 2", "pass")
    assert (asked.seat, asked.turns, offered(asked)) == (3, 0, ["pay 2", "pass"])
    assert (asked.play("pay 2").scores, asked.play("pay 2").turns) == ({1: 5, 2: 3, 3: 1}, 1)
    result = lg.analyze(game)
    assert [value(result, each) for each in ("turns.mean", "score.1", "score.3")] == close([1, 3 + 1.5, 3 - 0.5])
    assert list(played_in_both(game, seed=1))[-1].over


def test_best_play_looks_through_a_rivals_reply():
    do = "k = me.chooses([1, 2, 3]); n = 1 if me.next.chooses(range(k, 4)) == k else -1"
    game = one_turn(do, players=2, score="n if me.seat == 1 else 0")
    assert value(lg.analyze(game, agents="optimal"), "win.1") == close(1)


def test_an_action_can_be_asked_for():
    give = {"follow_up": True, "when": "me.coins > 0", "do": "me.coins -= 1; n += 1"}
    position = one_turn('while me.next.may_take("give"): pass', 2, actions={"give": give}).start().play("go")
    assert (position.seat, offered(position)) == (2, ["give", "pass"])
    assert played(position, "give", "give", "give").over
    assert counters(played(position, "give", "pass")) == {"n": 1, "coins": {1: 3, 2: 2}}


def test_action_points():
    actions = {"step": {"do": "n += 1"}, "leap": {"cost": 2, "do": "n += 5"}}
    position = map_of(counters=COUNTERS, actions=actions, rules={"action_points": 3}).start()
    assert offered(position.play("leap")) == ["step"]
    assert [(each.seat, each.turns) for each in (position.play("step"), played(position, "step", "leap"))] == [
        (1, 0),
        (2, 1),
    ]


def test_a_square_can_ask_a_rival():
    toll = 'if me.next.agrees("block"): advance(-1)'
    game = game_of(board={"squares": 3}, squares={"2": {"effect": {"do": toll}}}, rules={"players": 2, "roll": [2]})
    asked = played(game.start(), "roll 2", "move 0 -> 2")
    assert asked.seat == 2
    assert [asked.play(answer).graph.graph["pawns"][1] for answer in ("block", "pass")] == [[1], [2]]


def test_after_takes_its_statement_back():
    game = one_turn("n = after(gain(), me.coins) + me.coins", define={"gain()": "me.coins += 4"})
    assert game.start().play("go").scores[1] == 7 + 3


@pytest.mark.parametrize(
    ("tables", "said"),
    [
        ({"do": "while true: n += 1"}, "it has come round 100,000 times"),
        ({"do": "break"}, "break"),
        ({"when": 'throw("d6") > 3'}, "throw"),
        ({"do": 'n = throw("fist")'}, "unknown dice 'fist'"),
        ({"do": 'me.takes("jump")'}, "unknown action 'jump'"),
        ({"cost": 1}, "action_points"),
    ],
)
def test_what_cannot_be_done_is_refused_with_its_line(tables, said):
    with pytest.raises(lg.LudographError, match=rf"race\.toml:\d+: .*{said}"):
        map_of(counters=COUNTERS, actions={"go": tables}).start().play("go")


def test_a_reply_costs_the_active_player_nothing():
    actions = {
        "poke": {"do": 'me.next.takes("parry")'},
        "parry": {"follow_up": True, "cost": 3, "do": "active.coins = 0"},
    }
    position = played(map_of(counters=COUNTERS, actions=actions, rules={"action_points": 3}).start(), "poke", "parry")
    assert (position.seat, position.graph.graph["points_left"], counters(position)["coins"]) == (1, 2, {1: 0, 2: 3})


@pytest.mark.parametrize(
    ("passing", "ends"),
    [("send(square)", [2, 0]), ("advance(5)", [7, 0]), ("advance(1, me.next)", [4, 1]), ('n = throw("d1")', [4, 0])],
)
def test_a_pawn_that_is_moved_while_it_passes_goes_no_further(passing, ends):
    game = game_of(board={"squares": 9}, squares={"2": {"passing": passing}}, rules={"players": 2, "roll": [4]})
    position = played(game.start(), "roll 4", "move 0 -> 4", *["throw 1"] * ("throw" in passing))
    assert ([place for (place,) in position.graph.graph["pawns"].values()], position.seat) == (ends, 2)
