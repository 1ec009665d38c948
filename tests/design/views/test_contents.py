"""The one description of what is on a board, and the changes that a replay sends."""

import json
import math

import numpy as np
import pytest
from helpers import game_of, map_of

import ludograph as lg
from ludograph.design.views.pages.replay import frames
from ludograph.design.views.scene.changes import changes
from ludograph.design.views.scene.contents import at_the_start, contents
from ludograph.design.views.scene.map_plan import plan_of

BLUE, ORANGE = "#0072b2", "#e69f00"  # of seats 1 and 2
GOODS = {"red": {"count": 9, "color": "red", "text": "Silk"}, "odd": {"color": "url(x)"}}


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
def dealt():
    """Seat 1 holds two reds and seat 2 the odd one. Seven reds are left."""
    game = map_of(
        decks={"goods": {"cards": GOODS}},
        zones={"market": {}, "hand": {"of": "player", "seen_by": "owner"}},
        actions={"spill": {"do": 'for n in range(5 - turns * 4): discard(card("red"))'}},
        endings={"soon": {"when": "turns > 3"}},
        rules={
            "score": 'sum(card.name == "odd" for card in me.hand)',
            "set_up": 'for n in range(2): move(card("red"), me.hand)\nmove(card("odd"), me.next.hand)',
        },
    )
    return game.start()


def test_with_no_viewer_every_card_is_seen_and_secrets_are_marked(dealt):
    found = contents(dealt)
    assert [cards_in(found, seat) for seat in range(3)] == [
        {"goods": {"red": 7}, "market": {}},
        {"hand": {"red": 2}},
        {"hand": {"odd": 1}},
    ]
    zones = [(each["seenBy"], each["folded"]) for panel in found["panels"] for each in panel["zones"].values()]
    assert zones == [([], True), (None, False), ([1], False), ([2], False)]
    assert [(kind["color"], kind["text"]) for kind in found["cards"][:2]] == [("#ff0000", "Silk"), ("", "")]


@pytest.mark.parametrize(
    ("viewer", "hands", "scores"),
    [(0, [{None: 2}, {None: 1}], "??"), (1, [{"red": 2}, {None: 1}], "0?"), (2, [{None: 2}, {"odd": 1}], "?1")],
)
def test_a_viewer_has_only_their_own_hand_and_score(dealt, viewer, hands, scores):
    found = contents(dealt, viewer)
    assert [cards_in(found, seat)["hand"] for seat in (1, 2)] == hands
    assert "".join(dict(panel["rows"])["Score"][0][0] for panel in found["panels"][1:]) == scores


def test_a_long_pile_of_discards_is_folded(dealt):
    five = dealt.play("spill")
    piles = [[*contents(each)["panels"][0]["zones"].values()][1] for each in (five, five.play("spill"))]
    assert [(each["name"], each["folded"]) for each in piles] == [("goods, discards", False), ("goods, discards", True)]


def test_counters_go_to_their_holder_and_one_that_is_unset_is_not_taken_for_hidden():
    counters = {
        "cured": {"by": ["red", "flu"], "start": {"red": 1}},
        "stock": {"by": 2, "start": 4},
        "robber": {"holds": "site"},
        "lair": {"of": "player", "holds": "site", "seen_by": "owner"},
    }
    game = map_of(
        board={"sites": 2},
        counters=counters,
        actions={"quit": {"do": "eliminate(me)"}},
        rules={"players": 3},
    )
    table, first, second, _ = contents(game.start().play("quit"), 2)["panels"]
    assert table["rows"] == [
        ("cured", [("red 1", "#ff0000"), ("flu 0", "")]),
        ("stock", [("0: 4", ""), ("1: 4", "")]),
        ("robber", [("nowhere", "")]),
    ]
    assert (first["rows"], second["rows"]) == ([("lair", [("?", "")])], [("lair", [("nowhere", "")])])
    assert (first["status"], second["status"]) == ("out", "to move")


def test_a_deck_that_squares_draw_from_lies_there_with_its_cards_in_words():
    cards = {"gust": {"move": -3, "count": 2}, "nap": {"lose_turns": 1}, "tip": {"do": "me.coins += 2", "to": 2}}
    game = game_of(
        board={"squares": 9},
        squares={"1": {"effect": {"draw": "luck"}}, "2": {"label": "Inn"}},
        counters={"coins": {"of": "player"}},
        decks={"luck": {"cards": cards}},
        rules={"roll": [1]},
    )
    drawing = game.start().play("roll 1").play("move 0 -> 1")
    found = contents(drawing.play("card nap"))
    assert [cards_in(each, 0) for each in (contents(drawing), found)] == [{"luck": {None: 4}}, {"luck": {None: 3}}]
    assert [card["text"] for card in found["cards"][:3]] == ["back 3", "miss a turn", "coins +2, go to Inn"]
    assert dict(found["panels"][1]["rows"])["Pawn on"] == [("1", "")]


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
    assert places[3]["rows"][0] == ("owner", [("seat\u00a02", ORANGE)])
    assert (places[2]["owner"], places[2]["badges"]) == (0, [])


def test_a_piece_has_its_kind():
    game = map_of(
        board={"bridges": [["a", "b"]]},
        pieces={"supply": {"king": 1, "man": 3}},
        actions={"crown": {"do": 'place(site("b"), "king")'}},
        endings={"now": {"when": True, "winners": False}},
    )
    slots = [place["slots"][0] for place in contents(game.start().play("crown"))["places"].values()]
    assert [(slot["owner"], slot["piece"]) for slot in slots] == [(0, ""), (1, "king")]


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


def test_a_game_that_cannot_begin_still_has_its_board(couriers):
    game = couriers.edit('set set_up="me.bag = 1 // turns"')
    with pytest.raises(lg.LudographError, match="divides by zero"):
        game.start()
    found = at_the_start(game)
    assert (len(found["places"]), len(found["bridges"])) == (5, 7)


def test_changes_name_only_what_differs():
    old, new = {"a": [1, 2], "b": 3, "c": [1], "d": 0}, {"a": [1, 5], "c": [1, 2], "d": 0, "e": None}
    assert changes(old, new) == {"a": {1: [5]}, "b": [], "c": [[1, 2]], "e": [None]}


def test_a_long_replay_describes_each_card_once_and_stays_small():
    cards = {f"card number {number}": {"text": f"What card {number} does"} for number in range(150)}
    game = map_of(
        decks={"goods": {"cards": cards}},
        zones={"hand": {"of": "player"}},
        actions={"take": {"do": "deal(goods, me.hand)"}},
        endings={"empty": {"when": "len(goods) == 0", "winners": False}},
    )
    sent = json.dumps(list(frames(first_moves(game))))
    assert sent.count("What card 7 does") == 1
    assert len(sent) < 150_000


def test_a_replay_opens_when_the_set_up_is_done():
    game = map_of(
        decks={"goods": {"cards": {"silk": {"count": 5}}}},
        zones={"hand": {"of": "player"}},
        actions={"wait": {}},
        endings={"now": {"when": True, "winners": False}},
        rules={"set_up": "for player in players: deal(goods, player.hand, 2)"},
    )
    first, last = frames(first_moves(game))
    assert first["happened"] == [[{"seat": 0, "text": "The start, after the set-up"}]] and last["turn"] == [1]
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
    effect = "Put a piece of the kind \u201chut\u201d from your supply on site a."
    assert dict(found["cards"][0]["facts"]) == {"count": "1", "sites": "a, b", "wild": "true", "effect": effect}
