"""The figures are those of two programs that share nothing with this one."""

from collections import Counter

import pytest
from engines import now_and_then
from helpers import all_cards, cards_in, counters, facts, offered, played, standard_errors

import ludograph as lg

FACTS = facts("ticket-to-ride")
GAME = lg.load("ticket-to-ride")
MARKET = ["black", "blue", "green", "pink", "locomotive"]
# Turns, route points, ticket points and the longest trail, each with its standard error.
KNOWN = {
    "blind": [(71.69, 0.01), (78.81, 0.02), (-34.45, 0.03), (15.03, 0.01)],
    "market": [(73.09, 0.02), (78.14, 0.02), (-34.46, 0.03), (14.90, 0.01)],
    "tickets": [(85.58, 0.07), (60.37, 0.06), (21.19, 0.10), (22.36, 0.04)],
}


def route(row):
    """Its ends, and which of a double it is."""
    return *row[:2], [each for each in FACTS["routes"] if each[:2] == row[:2]].index(row) + 1


def holding(*hand, game=GAME, market=MARKET, **others):
    return game.start(cards={"hand": {1: list(hand)}, "market": market}, **others)


def claims(position, *cities):
    chosen = (move.chosen for move in position.moves if move.action == "claim")
    return [each["colour"] for each in chosen if {*each["route"][:2]} == {*cities}]


def test_the_map_and_the_tickets_are_the_published_ones():
    graph = GAME.start().graph
    routes = [[a, b, data["length"], data["color"]] for a, b, data in graph.edges(data=True) if a < b]
    assert sorted(routes) == sorted(FACTS["routes"])
    assert [[*card["sites"], card["points"]] for card in graph.graph["cards"]["tickets"].values()] == FACTS["tickets"]


@pytest.mark.parametrize("known", FACTS["positions"], ids=lambda known: known["name"])
def test_the_scored_positions(known):
    seats = dict(enumerate(known["players"], 1))
    position = GAME.start(
        claims={route(row): seat for seat, own in seats.items() for row in own["routes"]},
        cards={"goals": {seat: [f"{a} to {b}" for a, b, _ in own["tickets"]] for seat, own in seats.items()}},
    )
    for seat, own in seats.items():
        found = [position.metrics[name][seat] for name in ("route_points", "ticket_points", "longest_trail")]
        assert [*found, position.scores[seat]] == [
            own[key] for key in ("route_points", "ticket_points", "longest", "total")
        ]


@pytest.mark.parametrize("strategy", KNOWN)
def test_a_strategy_has_the_known_figures(strategy):
    result = lg.simulate(GAME, agents=strategy, games=3000)
    metrics = ["turns.mean", "own.route_points", "own.ticket_points", "own.longest_trail"]
    for metric, (truth, error) in zip(metrics, KNOWN[strategy], strict=True):
        assert standard_errors(result.metrics[metric], truth, error) < 4, metric


def test_a_face_up_locomotive_is_a_whole_turn():
    assert played(holding(), "take locomotive", "card red").seat == 2
    second = played(holding(), "take blue", "card red")
    assert (second.seat, second.turns) == (1, 0)
    assert offered(second) == ["take-blind", "take black", "take green", "take pink", "take red"]


def test_three_locomotives_clear_the_market():
    position = played(holding(market=["black", "blue", "green", *["locomotive"] * 2]), "take black", "card locomotive")
    assert (cards_in(position, "market"), len(cards_in(position, "deck.discards"))) == ([], 5)


def test_tickets_that_are_not_kept_go_underneath():
    drawn = ["Boston to Miami", "Dallas to New York", "Denver to El Paso"]
    position = played(holding(), "tickets", *(f"card {name}" for name in drawn))
    position = played(position, f"returned {drawn[1]}", f"returned {drawn[2]}")
    assert (cards_in(position, "goals", 1), cards_in(position, "tickets")[:2]) == (drawn[:1], [drawn[2], drawn[1]])
    assert len(position.play("tickets").moves) == 27


@pytest.mark.parametrize(("players", "owner", "is_open"), [(2, 2, False), (3, 2, False), (4, 2, True), (4, 1, False)])
def test_the_other_half_of_a_double_route(players, owner, is_open):
    position = holding("yellow", "yellow", game=GAME.seated(players), claims={("Boston", "New York", 1): owner})
    assert claims(position, "Boston", "New York") == ["yellow"] * is_open


def test_two_trains_left_give_everybody_one_more_turn():
    position = played(holding("red", counters={"trains": {1: 3}}), "claim red Atlanta -> Nashville", "locomotives 0")
    while not position.over:
        position = position.play(position.moves[0])
    assert (position.turns, position.ending) == (3, "last round")


@pytest.mark.parametrize("players", [2, 5])
def test_cards_and_trains_are_conserved(players):
    colours = {("deck", colour): 12 for colour in FACTS["colours"]} | {("deck", "locomotive"): 14}
    cards = Counter(colours | {("tickets", f"{a} to {b}"): 1 for a, b, _ in FACTS["tickets"]})
    for position in now_and_then(GAME.seated(players), seed=players, most_moves=5000):
        graph = position.graph
        assert all_cards(graph) == cards
        for seat, left in graph.graph["counters"]["trains"].items():
            assert left + sum(d["length"] for a, b, d in graph.edges(data=True) if a < b and d["owner"] == seat) == 45
    assert position.over and min(counters(position)["trains"].values()) <= 2


def test_a_seat_sees_only_its_own_hand():
    position = GAME.start(cards={"hand": {1: ["red"], 2: ["blue", "pink"]}, "market": MARKET}).seen_by(1)
    assert [cards_in(position, "hand", seat) for seat in (1, 2)] == [["red"], [None, None]]


def test_a_deleted_route_cannot_be_claimed():
    assert claims(holding("red"), "Atlanta", "Nashville") == ["red"]
    assert claims(holding("red", game=GAME.edit("delete bridge Atlanta Nashville")), "Atlanta", "Nashville") == []


def test_a_city_that_a_ticket_needs_cannot_be_deleted():
    with pytest.raises(lg.LudographError, match="Boston to Miami"):
        GAME.edit("delete site Boston").start()
    assert "Boston" not in GAME.edit('delete card tickets "Boston to Miami"', "delete site Boston").start().graph
