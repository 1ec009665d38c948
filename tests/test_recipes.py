"""Each recipe does what its text says. The expected values are worked out by hand from that text."""

from fractions import Fraction

import pytest
from manual import blocks, followed

import ludograph as lg


@pytest.fixture
def recipe(tmp_path):
    """Loads a game of the page, with a change that its text suggests."""
    texts = {title: text for _, title, text in blocks("recipes.md")}

    def load(name, old="", new=""):
        text = texts[f"{name}.toml"]
        assert old in text
        (path := tmp_path / f"{name}.toml").write_text(text.replace(old, new), encoding="utf-8")
        return lg.load(path)

    return load


def played(position, *moves):
    for move in moves:
        position = position.play(move)
    return position


def moves(position):
    return [str(move) for move in position.moves]


def counter(position, name):
    return position.graph.graph["counters"][name]


def cards(position, name, holder=None):
    zones = position.graph.graph["zones"]
    (zone,) = (zone for zone in zones if (zone["name"], zone["holder"]) == (name, holder))
    return sorted((card for _, card in zone["cards"]), key=str)


def pawns(position):
    return {seat: square for square, seats in position.graph.nodes(data="pawns") for seat in seats or ()}


def test_the_page_runs_and_no_recipe_has_a_warning(cli):
    assert [lg.check(name).warnings for name in followed("recipes.md", cli)] == [()] * 9


@pytest.mark.parametrize(("square", "helped_to"), [(3, 5), (6, 6), (7, 7)])
def test_only_a_player_behind_all_others_catches_up(recipe, square, helped_to):
    position = recipe("regatta").start(pawns={1: square, 2: 6})
    assert pawns(position) == {1: helped_to, 2: 6}
    assert position.by_chance and position.seat == 1  # the throw is still to come


def test_everybody_has_one_more_turn_in_the_last_round(recipe):
    game = recipe("towers").edit("set players=3")
    position = game.start(seat=2, counters={"stone": {2: 2, 3: 2}, "floors": {2: 2, 3: 2}}).play("build")
    assert position.seat == 3
    position = position.play("build")  # a second third floor does not put the end off
    assert position.seat == 1
    position = played(position, "quarry", "throw 4")
    assert position.seat == 2 and not position.over
    position = played(position, "quarry", "throw 1")
    assert position.over and position.scores == {1: 0, 2: 3, 3: 3}
    assert position.winners == (2,)  # by one stone


def test_finish_round_gives_equally_many_turns(recipe):
    game = recipe("towers", "last_round()", "finish_round()")
    position = game.start(counters={"stone": {1: 2}, "floors": {1: 2}}).play("build")
    assert position.seat == 2 and not position.over
    assert played(position, "quarry", "throw 1").winners == (1,)


def test_the_market_sells_what_a_player_can_pay_for_and_is_refilled(recipe):
    position = played(recipe("bazaar").start(), "card fig", "card lamp", "card carpet")
    assert moves(position) == ["work", "buy fig", "buy lamp"]
    position = played(position, "buy lamp", "card fig", "work")
    assert cards(position, "market") == ["carpet", "fig", "fig"] and cards(position, "basket", 1) == ["lamp"]
    assert counter(position, "coins") == {1: 0, 2: 5} and position.scores == {1: 4, 2: 0}
    assert moves(position) == ["work"]


def test_a_ware_can_get_dearer_with_each_copy(recipe):
    game = recipe("bazaar", "ware.price", "ware.price + sum(own == ware for own in me.basket)")
    position = game.start(cards={"market": ["fig", "fig", "lamp"], "basket": {1: ["fig", "lamp"]}})
    assert moves(position) == ["work", "buy fig"] and counter(position.play("buy fig"), "coins")[1] == 1


def test_the_market_ends_when_it_cannot_be_refilled(recipe):
    position = recipe("bazaar").start(cards={"market": ["fig", "fig", "lamp"], "wares": []})
    assert not position.over and position.play("buy fig").winners == (1,)


def test_the_highest_bidder_pays_and_takes_the_lot(recipe):
    position = recipe("saleroom").start().play("offer clock")
    for seat, move in [(1, "pass"), (2, "bid 2"), (3, "bid 3"), (1, "bid 5"), (2, "bid 6"), (3, "pass")]:
        assert position.seat == seat
        position = position.play(move)
    assert position.seat == 1 and moves(position) == ["bid 7", "bid 8", "pass"]
    position = position.play("pass")
    assert counter(position, "coins") == {1: 8, 2: 2, 3: 8} and cards(position, "shelf", 2) == ["clock"]
    assert position.scores == {1: 8, 2: 9, 3: 8}
    assert position.turns == 1 and moves(position) == ["offer vase"]


def test_nobody_is_asked_to_beat_a_bid_that_they_cannot_afford(recipe):
    position = played(recipe("saleroom").start(), "offer vase", "bid 8")
    assert position.turns == 1 and position.scores == {1: 4, 2: 8, 3: 8}


def test_a_lot_with_no_bid_is_discarded(recipe):
    position = played(recipe("saleroom").start(), "offer clock", "pass", "pass", "pass")
    assert cards(position, "lots.discards") == ["clock"] and position.scores == {1: 8, 2: 8, 3: 8}


def test_the_seller_can_be_paid(recipe):
    game = recipe("saleroom", "buyer.coins -= price", "buyer.coins -= price; me.coins += price")
    position = played(game.start(), "offer vase", "pass", "bid 3", "pass", "pass")
    assert counter(position, "coins") == {1: 11, 2: 5, 3: 8}


def test_a_sealed_bid_is_hidden_from_those_who_bid_later(recipe):
    position = played(recipe("tenders").start(), "tender", "card harbour", "bid 4")
    assert position.seat == 2 and moves(position) == [f"bid {coins}" for coins in range(6)]
    assert counter(position.seen_by(1), "bid")[1] == 4 and counter(position.seen_by(2), "bid")[1] is None


@pytest.mark.parametrize(
    ("seat", "bids", "buyer"), [(1, (1, 4, 2), 2), (1, (4, 4, 4), 1), (3, (4, 4, 4), 3), (2, (4, 0, 4), 3)]
)
def test_the_highest_sealed_bid_wins_and_a_tie_goes_by_turn_order(recipe, seat, bids, buyer):
    position = played(recipe("tenders").start(seat=seat), "tender", "card harbour", *(f"bid {bid}" for bid in bids))
    assert cards(position, "office", buyer) == ["harbour"]
    assert counter(position, "coins") == {1: 5, 2: 5, 3: 5} | {buyer: 1}


def test_losing_bidders_can_pay_too(recipe):
    game = recipe("tenders", "buyer.coins -= buyer.bid", "for player in players: player.coins -= player.bid")
    position = played(game.start(), "tender", "card road", "bid 1", "bid 4", "bid 2")
    assert position.scores == {1: 4, 2: 4, 3: 3}


@pytest.fixture
def train(recipe):
    """Seat 2 is the thief."""
    position = played(recipe("night-train").start(), "card guard", "card thief")
    while position.by_chance:
        position = position.play("card guard")
    return position


def test_a_role_is_hidden_until_a_search_shows_it(train):
    def seen(position):
        return [cards(position.seen_by(seat), "role", 2) for seat in (1, 2, 3, 4)]

    assert seen(train) == seen(played(train, "search 2", "throw 4")) == [[None], ["thief"], [None], [None]]
    assert seen(played(train, "search 2", "throw 5")) == [["thief"], ["thief"], [None], [None]]


def test_roles_decide_who_wins(train):
    assert train.play("accuse 2").winners == (1, 3, 4) and train.play("accuse 3").winners == (2,)
    assert moves(played(train, "search 3", "throw 1")) == ["search 1", "search 3", "search 4"]  # the thief's turn
    for _ in range(3 * 4):
        assert not train.over
        train = played(train, train.moves[0], "throw 1")
    assert train.winners == (2,)


def test_hands_are_passed_on_when_all_have_kept_a_card(recipe):
    hands = {1: ["cherry"] * 3, 2: ["cherry", "pie", "pie"], 3: ["pie"] * 3}
    position = recipe("picnic").start(cards={"hand": hands}).play("keep cherry")
    assert cards(position, "hand", 2) == hands[2] and cards(position.seen_by(2), "plate", 1) == [None]
    position = played(position, "keep pie", "keep pie")
    assert [cards(position, "hand", seat) for seat in hands] == [["pie", "pie"], ["cherry"] * 2, ["cherry", "pie"]]
    position = played(position, "keep pie", "keep cherry", "keep pie", "keep cherry", "keep pie", "keep cherry")
    assert position.scores == {1: 2 + 4, 2: 4 + 1, 3: 4 + 1} and position.winners == (1,)


def test_a_basket_is_at_risk_until_its_picker_goes_home(recipe):
    position = played(recipe("mushrooms").start(counters={"larder": {1: 11}}), "pick", "roll 5")
    assert position.seat == 1 and moves(position) == ["pick", "go-home"]
    assert {move.chance for move in position.play("pick").moves} == {Fraction(1, 6)}
    spoilt, safe = played(position, "pick", "roll 1"), position.play("go-home")
    assert (spoilt.seat, counter(spoilt, "basket"), counter(spoilt, "larder")) == (2, 0, {1: 11, 2: 0})
    assert (safe.seat, counter(safe, "basket"), counter(safe, "larder")) == (2, 0, {1: 16, 2: 0})
    full = played(position, "pick", "roll 4")
    assert not full.over and full.play("go-home").winners == (1,)


def test_workers_block_sites_and_the_well_starts_the_next_day(recipe):
    position = recipe("hamlet").start().play("work field")
    assert moves(position) == ["work mill", "work barn", "work garden", "work well"]
    position = played(position, "work mill", "work barn", "work well")
    assert position.seat == 2 and len(position.moves) == 5 and position.scores == {1: 6, 2: 4}
    day = ["work field", "work mill", "work barn", "work garden"]  # nobody takes the well, so seat 2 starts again
    position = played(position, *day, *day)
    assert position.scores == {1: 6 + 4 + 4, 2: 4 + 6 + 6} and position.winners == (2,)
