"""The scene of a board: where its squares and roads lie, what they say, and what an edit changes."""

import json
import math
from itertools import combinations, pairwise

import numpy as np
import pytest
from helpers import ROOT, game_of, map_of, race

import ludograph as lg
from ludograph.design.views.scene.boards import board_scene
from ludograph.design.views.scene.changes import changes
from ludograph.design.views.scene.contents import contents
from ludograph.design.views.scene.look import HALF_TILE, TILE

CURVE = {"shape": "curve", "through": [[0, 0], [12, 0], [12, 4], [0, 4], [0, 8], [12, 8]]}


def routed(board, *routes, layout=None, forks=(), placed=None):
    """Each route is where it leaves, the letter and number of its squares, and where it joins."""
    track, squares = [*map(list, forks)], {}
    for source, letter, count, target in routes:
        names = [f"{letter}{at + 1}" for at in range(count)]
        squares |= {name: {} for name in names}
        track += map(list, pairwise([source, *names, target]))
    return game_of(board={**board, "track": track}, squares=squares | (placed or {}), layout=layout or {})


def sites(**spots):
    rules = {"actions": {"wait": {}}, "endings": {"now": {"when": True, "winners": False}}}
    bridges = [*map(list, pairwise(spots))]
    return map_of(board={"bridges": bridges}, sites={name: {"pos": pos} for name, pos in spots.items()}, **rules)


def spot(scene, name):
    return np.array([scene["places"][name]["x"], scene["places"][name]["y"]])


ROUTES = {
    "rows": lambda: routed({"squares": 40}, (8, "P", 5, 18), (24, "S", 5, 34)),
    "short and long": lambda: routed({"squares": 40}, (3, "A", 1, 12), (17, "B", 2, 20), (25, "C", 12, 38)),
    "nested": lambda: routed({"squares": 60}, (4, "A", 6, 45), ("A2", "B", 2, "A5"), forks=[(20, 57), (50, 10)]),
    "ring": lambda: routed({"ring": 12}, (1, "A", 3, 7), (8, "B", 4, 10)),
    "frame": lambda: routed({"ring": 40}, (5, "A", 7, 25), ("A3", "C", 4, 33), (28, "D", 6, 31), forks=[(2, 38)]),
    "curve": lambda: routed({"squares": 40}, (26, "B", 8, 36), layout=CURVE, forks=[(8, 14), (2, 39)]),
    "one row": lambda: routed({"squares": 6}, (1, "A", 3, 5), forks=[(0, 3), (4, 4)]),
    "added": lambda: lg.load("chutes-and-ladders").edit("add track 10 20", "add track 35 95", "add track 43 58"),
    "towpath": lambda: lg.load(ROOT / "examples" / "towpath.toml"),
}


@pytest.mark.parametrize("name", ROUTES)
def test_side_routes_are_roads_that_can_be_seen_and_cover_no_square(name):
    game = ROUTES[name]()
    scene = board_scene(game)
    assert {place["size"] for place in scene["places"].values()} == {TILE}
    assert min(math.dist(spot(scene, a), spot(scene, b)) for a, b in combinations(scene["names"], 2)) > 0.95 * TILE
    for key, edge in scene["edges"].items():
        if not key.startswith("track"):
            continue
        source, target = edge["between"]
        is_main = source.isdigit() and target.isdigit() and int(target) == (int(source) + 1) % game_length(game)
        assert edge["style"] in (["track"] if is_main else ["side route", "narrow route"]), key
        line = np.reshape(edge["line"], (-1, 2))
        points = np.linspace(line[:-1], line[1:], 60).reshape(-1, 2)
        away = {each: abs(points - spot(scene, each)).max(axis=1) for each in scene["names"]}
        assert [each for each in away if each not in (source, target) and away[each].min() < HALF_TILE * TILE] == [], (
            key
        )
        if not is_main and source.isdigit() and target.isdigit():  # more of it is in sight than of a mere step
            seen = points[np.minimum(away[source], away[target]) > HALF_TILE * TILE]
            assert np.ptp(seen, axis=0).max() > 0.4 * TILE, key


def game_length(game):
    return sum(isinstance(node, int) for node in game.board.nodes)


def test_a_gap_in_the_main_track_makes_no_side_route_of_the_rest():
    scene = board_scene(race(30, "add track 3 9", "delete track 15 16"))
    assert [key for key, edge in scene["edges"].items() if edge["style"] != "track"] == ["track 3 -> 9"]


def test_a_side_route_keeps_together_between_the_rows_that_it_joins():
    scene = board_scene(ROUTES["rows"]())
    for way in (["8", "P1", "P2", "P3", "P4", "P5", "18"], ["24", "S1", "S2", "S3", "S4", "S5", "34"]):
        spots = [spot(scene, name) for name in way]
        assert max(math.dist(a, b) for a, b in pairwise(spots)) < 2 * TILE
        assert all(spots[-1][1] < y < spots[0][1] for _, y in spots[1:-1])
    assert scene["places"]["P1"]["fill"] != scene["places"]["8"]["fill"]


def test_a_square_that_is_pinned_in_its_lane_leaves_the_board_as_it_was():
    free = board_scene(routed({"squares": 40}, (3, "A", 1, 12)))
    pinned = board_scene(routed({"squares": 40}, (3, "A", 1, 12), placed={"A1": {"pos": [2, -0.5]}}))
    assert [spot(pinned, name).tolist() for name in free["names"]] == [spot(free, n).tolist() for n in free["names"]]


def test_an_edge_shows_its_label_clear_of_the_squares():
    scene = board_scene(ROUTES["towpath"]())
    tunnel = scene["edges"]["track 11 -> 16"]
    assert tunnel["badges"] == [("Tunnel", ""), ("if", "")] and ("if", "only under a condition") in scene["signs"]
    assert min(abs(spot(scene, name) - tunnel["spot"]).max() for name in scene["names"]) > 0.5 * TILE


@pytest.mark.parametrize(
    ("attributes", "sign", "words"),
    [
        ({"effect": {"move": 3}}, "»3", "ahead 3"),
        ({"effect": {"move": -2}}, "«2", "back 2"),
        ({"effect": {"lose_turns": 1}}, "zz", "miss a turn"),
        ({"effect": {"again": True}}, "↻", "throw again"),
        ({"effect": {"to": 0}}, "→", "go to 0"),
        ({"effect": {"do": "me.coins += 2"}}, "+2", "coins +2"),
        ({"effect": {"do": "me.coins += 2", "move": 1}}, "★", "coins +2, ahead 1"),
        ({"effect": {"when": "me.last", "move": 1}}, "if", "if last: ahead 1"),
        ({"passing": "me.coins -= 1"}, "↷", "pass: coins \u22121"),
    ],
)
def test_a_square_says_what_it_does(attributes, sign, words):
    game = game_of(board={"squares": 6}, squares={"3": attributes}, counters={"coins": {"of": "player", "max": 9}})
    scene = board_scene(game)
    said = scene["places"]["3"]["words"]
    assert [each[0] for each, _ in scene["signs"]] == [sign[0]]
    assert (said["sign"], said["far sign"], said["deeds"].replace("\n", " ")) == (sign, sign, words)


def test_an_edit_sends_little_and_keeps_the_ids_right():
    base = lg.load("chutes-and-ladders")
    variant = base.edit("delete slide 87 24")
    before, after = board_scene(base), board_scene(variant, base)
    assert after["places"] is before["places"]
    assert len(json.dumps(changes(before, after))) < 1_200
    assert after["ids"] == {str(edge): edge.serial for edge in variant.board.edges}
    assert [key for key, edge in after["edges"].items() if edge.get("mark")] == ["slide 87 -> 24 (removed)"]
    assert "slide 87 -> 24" in before["edges"] and not any("mark" in edge for edge in before["edges"].values())


def test_a_bridge_has_the_id_of_its_first_lane_in_the_scene_and_in_play():
    bridges = [["a", "b"], {"from": "b", "to": "c", "layers": [1]}]
    rules = {"actions": {"wait": {}}, "endings": {"late": {"when": "turns > 1", "winners": False}}}
    game = map_of(board={"bridges": bridges, "layers": 2}, **rules)
    assert board_scene(game)["ids"] == {"bridge a -- b": 0, "bridge b -- c": 2}  # the lanes of a -- b come first
    assert [bridge["number"] for bridge in contents(game.start())["bridges"].values()] == [0, 2]


def test_a_map_marks_the_bridges_that_differ_from_its_base(couriers):
    scene = board_scene(couriers.edit("delete bridge mill farm", "add bridge mill abbey"), couriers)
    marks = {(*sorted(edge["between"]), edge["mark"]) for edge in scene["edges"].values() if "mark" in edge}
    assert marks == {("farm", "mill", "removed"), ("abbey", "mill", "added")}
    assert sorted(scene["ids"].values()) == [*range(7)]


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (lambda: sites(a=[0, 0]), lambda: sites(a=[0, 0], b=[6, 1])),
        (lambda: sites(a=[0, 0], b=[2, 0], c=[4, 0]), lambda: sites(a=[0, 0], b=[2, 0], c=[9, 7])),
        (lambda: race(1), lambda: race(1, "set square 1 pos=[5, 4]")),
        (lambda: race(20), lambda: race(20, "set square 20 pos=[9.3, -0.2]")),
        (lambda: lg.load("morris"), lambda: lg.load("morris").edit("set square a1 pos=[-3, 9]")),
    ],
)
def test_moving_or_adding_a_place_resizes_no_other(before, after):
    old, new = board_scene(before()), board_scene(after())
    assert old["scale"] == new["scale"]
    assert [new["places"][name]["size"] for name in old["names"]] == [each["size"] for each in old["places"].values()]


def test_unrelated_games_are_not_marked_against_each_other():
    scene = board_scene(lg.load("monopoly"), lg.load("chutes-and-ladders"))
    assert scene == board_scene(lg.load("monopoly"))


def test_two_named_rules_fit_on_a_tile():
    lock = board_scene(lg.load(ROOT / "examples" / "towpath.toml"))["places"]["4"]
    assert lock["words"]["low deeds"] == "offer lock;\npass: pay toll"
