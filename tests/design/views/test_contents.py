"""The one description of what is on a board, and the changes that a replay sends."""

import json
import math
from itertools import islice

import numpy as np
import pytest
from helpers import map_of

import ludograph as lg
from ludograph.design.views.pages.replay import frames
from ludograph.design.views.scene.changes import changes
from ludograph.design.views.scene.contents import at_the_start, contents
from ludograph.design.views.scene.map_plan import plan_of

BLUE, ORANGE = "#0072b2", "#e69f00"  # of seats 1 and 2
GOODS = {"goods": {"red": {"count": 9, "color": "red", "text": "Silk"}, "odd": {"count": 1, "color": "url(x)"}}}


def first_moves(game):
    position = game.start()
    while not position.over:
        yield position
        position = position.play(position.moves[0])
    yield position


def cards_in(found, seat):
    zones = found["panels"][seat]["zones"].values()
    return {each["name"]: {found["cards"][kind]["name"]: n for kind, n in each["cards"].items()} for each in zones}


@pytest.fixture
def dealt(couriers, zone, amend):
    zones = [
        zone("goods", ["red", "red", "odd"], seen_by=[]),
        zone("goods.discards", []),
        zone("drawn", []),
        zone("market", []),
        zone("hand", ["red", "red"], "player", 1, seen_by=[1]),
        zone("hand", ["odd", None], "player", 2, seen_by=[2]),
    ]
    amend(lambda _, graph: graph.graph.update(zones=zones, cards=GOODS))
    return couriers.start()


def test_with_no_viewer_every_card_is_seen_and_secrets_are_marked(dealt):
    found = contents(dealt)
    assert [cards_in(found, seat) for seat in range(3)] == [
        {"goods": {"red": 2, "odd": 1}, "market": {}},
        {"hand": {"red": 2}},
        {"hand": {"odd": 1, None: 1}},
    ]
    zones = [(each["seenBy"], each["folded"]) for panel in found["panels"] for each in panel["zones"].values()]
    assert zones == [([], True), (None, False), ([1], False), ([2], False)]
    assert [(kind["color"], kind["text"]) for kind in found["cards"][:2]] == [("#ff0000", "Silk"), ("", "")]


def test_a_viewer_learns_nothing_of_hidden_cards(dealt):
    after = dealt.play("go mill -> farm")
    mover, rival = (contents(after, seat, before=dealt) for seat in (1, 2))
    assert [cards_in(mover, seat) for seat in range(3)] == [
        {"goods": {None: 3}, "market": {}},
        {"hand": {"red": 2}},
        {"hand": {None: 2}},
    ]
    assert (mover["text"], rival["text"]) == ("Turn 1, seat 1: go mill -> farm.", "Turn 1, seat 1: go.")
    assert [dict(panel["rows"])["Score"] for panel in mover["panels"][1:]] == [[("0", "")], [("?", "")]]


def test_a_long_pile_of_discards_is_folded(couriers, zone, amend):
    piles = [zone("goods.discards", ["red"] * count) for count in (5, 6)]
    amend(lambda _, graph: graph.graph.update(zones=piles))
    zones = contents(couriers.start())["panels"][0]["zones"].values()
    assert [(each["name"], each["folded"]) for each in zones] == [("goods, discards", False), ("goods, discards", True)]


def test_counters_by_kind_go_to_their_holder(couriers, amend):
    counters = {"cured": {"red": 1, "flu": 0}, "bag": {1: {"red": 2}, 2: None}}
    amend(lambda _, graph: graph.graph.update(counters=counters, out=[2]))
    table, first, second = contents(couriers.start())["panels"]
    assert table["rows"] == [("cured", [("red 1", "#ff0000"), ("flu 0", "")])]
    assert (first["rows"][-1], second["rows"][-1]) == (("bag", [("red 2", "#ff0000")]), ("bag", [("?", "")]))
    assert (first["status"], second["status"]) == ("to move", "out")


def test_a_layered_site_has_badges_for_itself_and_for_each_slot():
    game = map_of(
        board={"sites": 2, "layers": 2, "layer_names": ["blue", "red"], "bridges": [[0, 1]]},
        pieces={"pawns": 2, "start": 1},
        counters={
            "cubes": {"of": "slot"},
            "station": {"of": "site", "max": 1},
            "scout": {"of": "slot", "holds": "player"},
            "mayor": {"of": "site", "holds": "player"},
            "toll": {"of": "lane", "start": 7},
        },
        actions={
            "act": {
                "choose": "site",
                "do": "site[1].cubes += 3; site.station = 1; site[0].scout = me; site.mayor = me.next",
            }
        },
        endings={"soon": {"when": "turns > 3", "winners": False}},
    )
    found = contents(game.start().play("act 0"))
    busy, quiet = found["places"].values()
    assert (busy["owner"], busy["badges"]) == (2, [("St", "")])
    assert [slot["badges"] for slot in busy["slots"].values()] == [[("Sc", BLUE)], [("3", "#ff0000")]]
    assert (quiet["owner"], quiet["badges"], quiet["slots"][1]["badges"]) == (0, [], [])
    assert quiet["pawns"] == [(1, 2), (2, 2)]
    assert [bridge["badges"] for bridge in found["bridges"].values()] == [[("7", "#0000ff"), ("7", "#ff0000")]]
    assert found["key"] == [("", "mayor"), ("n", "cubes"), ("St", "station"), ("Sc", "scout"), ("n", "toll")]


def test_a_square_has_its_owner_and_badges(estate):
    found = contents(estate.start())
    places = found["places"]
    assert found["panels"][0]["rows"] == [("hideout", [("nowhere", "")])]
    assert (places[3]["owner"], places[3]["badges"]) == (2, [("4", ""), ("M", "")])
    assert places[3]["rows"][0] == ("owner", [("seat 2", ORANGE)])
    assert (places[2]["owner"], places[2]["badges"]) == (0, [])


def test_a_piece_has_its_kind(twin_bridges, amend):
    amend(lambda _, graph: graph.nodes["b"].update(owner=2, height=1, piece="king"))
    slots = [place["slots"][0] for place in contents(twin_bridges.start())["places"].values()]
    assert [(slot["owner"], slot["piece"]) for slot in slots] == [(0, ""), (2, "king")]


def test_a_bridge_bends_round_a_site_and_knows_its_way():
    sites = {name: {"pos": [x, 0]} for x, name in enumerate("abc")}
    board = {"bridges": [["a", "b"], ["c", "a"]], "directed": True}
    game = map_of(board=board, sites=sites, actions={"wait": {}}, endings={"now": {"when": True, "winners": False}})
    short, long = at_the_start(game)["bridges"].values()
    assert (short["way"], long["way"]) == (1, -1)
    assert short["spot"][1] == 0 and abs(long["spot"][1]) > 45  # a site's radius is 31


def test_a_long_bridge_bends_round_several_sites():
    spots = {"west": [0, 0], "one": [4, 0], "two": [5, -0.6], "three": [6, 0.3], "east": [10, 0], "far": [5, 3]}
    game = map_of(
        board={"bridges": [["west", "east"]]},
        sites={name: {"pos": spot} for name, spot in spots.items()},
        actions={"wait": {}},
        endings={"now": {"when": True, "winners": False}},
    )
    ((start, control, end),) = (np.array(bridge["curve"]) for bridge in at_the_start(game)["bridges"].values())
    curve = [(1 - t) ** 2 * start + 2 * t * (1 - t) * control + t**2 * end for t in np.linspace(0, 1, 200)]
    passed = [site for site in plan_of(game).sites if site["name"] not in ("west", "east")]
    assert min(math.dist(point, (site["x"], site["y"])) for point in curve for site in passed) > 31


def test_a_game_that_cannot_begin_still_has_its_board(couriers, amend):
    def fail(*_):
        raise lg.LudographError("no")

    amend(fail)
    found = at_the_start(couriers)
    assert (len(found["places"]), len(found["bridges"])) == (5, 7)


def test_changes_name_only_what_differs():
    old, new = {"a": [1, 2], "b": 3, "c": [1], "d": 0}, {"a": [1, 5], "c": [1, 2], "d": 0, "e": None}
    assert changes(old, new) == {"a": {1: [5]}, "b": [], "c": [[1, 2]], "e": [None]}


def test_a_long_replay_describes_each_card_once_and_stays_small(couriers, zone, amend):
    names = [f"card number {number}" for number in range(150)]
    cards = {"goods": {name: {"text": f"What {name} does"} for name in names}}

    def draw(position, graph):
        cut = position.turns % 150
        zones = [zone("goods", names[cut:], seen_by=[]), zone("hand", names[:cut], "player", 1)]
        graph.graph.update(cards=cards, zones=zones)

    amend(draw)
    sent = json.dumps(list(frames(islice(first_moves(couriers), 1_000))))
    assert sent.count("What card number 7 does") == 1
    assert len(sent) < 500_000


def test_a_replay_opens_when_the_set_up_is_done():
    game = map_of(
        decks={"goods": {"cards": {"silk": {"count": 5}}}},
        zones={"hand": {"of": "player"}},
        actions={"wait": {}},
        endings={"now": {"when": True, "winners": False}},
        rules={"set_up": "for player in players: deal(goods, player.hand, 2)"},
    )
    first, last = frames(first_moves(game))
    assert first["text"] == ["The start, after the set-up."] and last["text"][0].startswith("Turn 1, seat 1: wait.")
    assert [sum(zone["cards"].values()) for panel in first["panels"][0] for zone in panel["zones"].values()] == [
        1,
        2,
        2,
    ]


def test_what_a_file_says_is_shown_in_its_own_words():
    card = {"sites": ["a", "b"], "wild": True, "text": "Build", "do": 'place(site("a"), "hut")'}
    game = map_of(
        board={"bridges": [["a", "b"]]},
        sites={"a": {"rents": [2, 10]}, "b": {}},
        pieces={"supply": {"hut": 3, "tower": 1}},
        counters={"shrine": {"of": "site", "holds": "flag"}, "motto": {"of": "site", "holds": "text"}},
        decks={"plans": {"cards": {"ford": card}}},
        actions={"act": {"do": 'play(card("ford")); site("a").shrine = true'}},
        endings={"soon": {"when": "turns > 3", "winners": False}},
        rules={"action_points": 3},
    )
    found = contents(game.start().play("act"))
    assert [panel["rows"] for panel in found["panels"][:2]] == [
        [("Action points left", [("2", "")])],
        [("Supply", [("hut 2", ""), ("tower 1", "")])],
    ]
    busy, quiet = found["places"].values()
    assert (busy["badges"], quiet["badges"]) == ([("S", "")], [])
    assert (busy["rows"][0], busy["rows"][-1]) == (("shrine", [("yes", "")]), ("rents", [("2, 10", "")]))
    assert dict(found["cards"][0]["facts"]) == {"count": "1", "sites": "a, b", "wild": "true", "do": card["do"]}
