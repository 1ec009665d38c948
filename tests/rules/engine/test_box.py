"""The rest of an ordinary box: players who are out, last rounds, supplies, kinds, directions and paths."""

from itertools import combinations
from random import Random

import networkx as nx
import pytest
from engines import played_in_both
from helpers import close, counters, game_of, map_of, offered, played, value

import ludograph as lg

pytestmark = pytest.mark.usefixtures("quick_compiling")

WAIT = {"wait": {}}


def asked(question, **tables):
    return map_of(actions=WAIT, rules={"score": question}, **tables).start().scores[1]


def test_players_who_are_out_have_no_turns_and_the_last_one_wins():
    game = map_of(actions={"oust": {"choose": "rival in me.rivals", "do": "eliminate(rival)"}}, rules={"players": 4})
    position = game.start().play("oust 2")
    assert (position.seat, offered(position)) == (3, ["oust 1", "oust 4"])
    end = played(position, "oust 4", "oust 3")
    assert (end.winners, end.turns, end.ending) == ((1,), 3, "last player")


@pytest.mark.parametrize(("word", "turns"), [("last_round", 5), ("finish_round", 3)])
def test_a_last_round(word, turns):
    game = map_of(actions={"go": {"do": f"if turns >= 1: {word}()"}}, rules={"players": 3, "score": "me.seat"})
    result = lg.analyze(game)
    assert (value(result, "turns.mean"), value(result, "win.3")) == close((turns, 1))


def test_set_up_and_supplies_by_seat():
    pieces = {"supply": [{"hut": 2, "tower": 1}, {"hut": 0, "tower": 1}], "pawns": 2, "start": [[0, 1], [2, 2]]}
    build = {"choose": 'kind in ["hut", "tower"] if me.supply[kind] > 0', "do": "place(site(1), kind)"}
    position = map_of(board={"sites": 3}, pieces=pieces, actions={"build": build}).start()
    assert position.graph.graph["pawns"] == {1: [0, 1], 2: [2, 2]}
    assert (offered(position), offered(position.play("build tower"))) == (["build hut", "build tower"], ["build tower"])
    assert position.play("build tower").graph.nodes[1]["piece"] == "tower"


def test_counters_by_kind():
    goods = {"goods": {"of": "player", "by": ["wood", "ore"], "start": [{"wood": 2}, {"ore": 1}]}}
    give = {
        "choose": "kind in kinds(me.goods) if me.goods[kind] > 0",
        "do": "me.goods[kind] -= 1; me.next.goods[kind] += 1",
    }
    position = (
        map_of(counters=goods, actions={"give": give}, rules={"score": "sum(me.goods)"}).start().play("give wood")
    )
    assert counters(position)["goods"] == {1: {"wood": 1, "ore": 0}, 2: {"wood": 1, "ore": 1}}
    assert position.scores == {1: 1, 2: 2}


def test_attributes_that_are_lists():
    tables = {"board": {"sites": 2}, "sites": {"0": {"rent": [2, 10, 30], "goods": ["silk", "tea"]}}}
    assert asked("site(0).rent[1] + sum(site(0).rent) + len(site(1).rent)", **tables) == 52
    assert asked('sum("tea" in site.goods for site in sites)', **tables) == 1


def test_a_line_follows_the_bridges():
    game = map_of(board={"grid": [5, 5], "directions": 8}, actions=WAIT)
    queen = game.edit('''set score="sum(len(line(site('1,2'), way)) for way in directions)"''')
    assert queen.start().scores[1] == 4 + 4 + 3 + 3
    assert queen.edit("delete bridge 2,2 3,2").start().scores[1] == 14 - 2


def random_map(seed):
    random = Random(seed)
    links = random.sample([*combinations(range(7), 2)] * 2, 9)
    return nx.MultiGraph([(a, b, {"length": random.randint(0, 5)}) for a, b in links])


def on(graph, question):
    bridges = [{"from": a, "to": b, **data} for a, b, data in graph.edges(data=True)]
    return asked(question, board={"sites": 7, "bridges": bridges})


@pytest.mark.parametrize("seed", range(6))
def test_shortest_paths_agree_with_networkx(seed):
    graph = random_map(seed)
    lengths = [n for _, row in nx.all_pairs_dijkstra_path_length(graph, weight="length") for n in row.values()]
    assert on(graph, "sum(max(0, distance(a, b, by=step.length)) ** 2 for a in sites for b in sites)") == sum(
        n * n for n in lengths
    )


@pytest.mark.parametrize("seed", range(6))
def test_the_longest_trail_is_the_heaviest_part_that_can_be_drawn_in_one_stroke(seed):
    graph = random_map(seed)
    parts = (graph.edge_subgraph(some) for n in range(1, 10) for some in combinations(graph.edges, n))
    assert on(graph, "longest_trail(by=step.length)") == max(p.size("length") for p in parts if nx.has_eulerian_path(p))


def test_a_wave_stops_at_its_bound_and_never_comes_back():
    flood = 'for here in wave(site("0,0")):\n  here.water += 1\n  if here.x + here.y < 2:\n    spread(here)'
    game = map_of(board={"grid": [3, 3]}, counters={"water": {"of": "site"}}, actions={"flood": {"do": flood}})
    wet = {site: water for site, water in game.start().play("flood").graph.nodes(data="water") if water}
    assert wet == {"0,0": 1, "1,0": 1, "0,1": 1, "1,1": 2, "2,0": 1, "0,2": 1}


def test_filtered_loops_are_not_refused_for_steps_that_they_never_take():
    mine = "(site for site in sites if me in site.pawns)"
    apart = "min(distance(a, c) + distance(b, d) for c, d in pairs(mine) if c != a)"
    choose = f"a, b in pairs(mine) if {apart} > 0 and any(distance(e, a) == 1 for e in mine)"
    starts = [[f"{x},{y}" for x in range(4) for y in rows] for rows in ((0, 1), (4, 5))]
    tables = {"board": {"grid": [6, 6]}, "pieces": {"pawns": 8, "start": starts}, "define": {"mine": mine}}
    assert len(map_of(**tables, actions={"swap": {"choose": choose}}).start().moves) == 28


@pytest.mark.optimised
def test_a_rule_that_does_take_too_many_steps_is_stopped():
    do = "n = sum(1 for a in range(1000) if a >= n for b in range(1000) for c in range(1000) for d in range(1000))"
    with pytest.raises(lg.LudographError, match=r"race\.toml:\d+: .*steps"):
        lg.simulate(map_of(counters={"n": {}}, actions={"go": {"do": do, "wins": True}}), games=5000)


def test_squares_have_counters():
    toll = "if square.owner == nobody:\n  square.owner = me\nelse:\n  square.owner.coins += 1"
    tables = {"counters": {"owner": {"of": "square", "holds": "player"}, "coins": {"of": "player"}}}
    game = game_of(
        board={"squares": 3}, squares={"1": {"effect": {"do": toll}}}, rules={"players": 2, "roll": [1]}, **tables
    )
    assert counters(played(game.start(), *["roll 1", "move 0 -> 1"] * 2))["coins"] == {1: 1, 2: 0}


def test_turns_leaves_out_those_of_players_who_are_out():
    ending = {"end": {"when": "turns == 8", "winners": "me.seat == 3"}}
    game = map_of(actions={"go": {"do": "eliminate(player(1))"}}, endings=ending, rules={"players": 3})
    assert value(lg.simulate(game, games=4), "turns.mean") == 8
    assert (game.start(out=[1]).seat, game.start(out=[1, 2]).winners) == (2, (3,))


def test_a_rule_says_who_goes_next_and_a_metric_who_won():
    game = map_of(
        actions={"hand-over": {"choose": "heir in players", "do": "next_turn(heir)"}, "wait": {}},
        endings={"end": {"when": "turns == 2", "winners": "me == active"}},
        metrics={"third": "player(3).won"},
        rules={"players": 3, "set_up": "next_turn(player(2))"},
    )
    assert [game.start().play(move).seat for move in ("wait", "hand-over 2", "hand-over 1")] == [3, 2, 1]
    assert value(lg.analyze(game, method="exact"), "own.third") == close(1 / 2)


def test_rules_can_name_one_of_several_pawns():
    actions = {
        "run": {"choose": "here in me.pawns if can_advance(here, 3)", "do": "advance(here, 3)"},
        "sorry": {"choose": "there in me.next.pawns", "do": "send(first(me.pawns), there)"},
    }
    rules = {"players": 2, "pawns": 2, "roll": False, "meet": "capture", "capacity": 1, "finish": "exact"}
    game = game_of(board={"squares": 9}, actions=actions, rules=rules)
    position = game.start(pawns={1: [1, 7], 2: [4, 5]})
    assert offered(position) == ["run 1", "sorry 4", "sorry 5"]
    assert position.play("run 1").graph.graph["pawns"] == {1: [4, 7], 2: [0, 5]}
    assert position.play("sorry 5").graph.graph["pawns"] == {1: [5, 7], 2: [0, 4]}
    assert offered(game.start(pawns={1: [1, 4]}))[:2] == ["run 4", "sorry 0"]
    assert len(list(played_in_both(game, seed=0, most_moves=30))) > 5
