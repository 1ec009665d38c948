"""The figures are those of two programs that share nothing with this one, over 400,000 games."""

from collections import Counter

import pytest
from engines import now_and_then
from helpers import all_cards, cards_in, counters, facts, offered, played, shared, standard_errors, value, with_variants

import ludograph as lg

FACTS = facts("monopoly-money")
GAME = shared("monopoly-money")
BLUES = {37: 2, 39: 2}


def cash(position):
    return list(counters(position)["cash"].values())


def test_the_board_is_the_published_one():
    squares = GAME.board.graph.nodes
    for known in (square for square in FACTS["squares"] if "price" in square):
        square = squares[known["index"]]
        assert (square["price"], square["group"]) == (known["price"], known.get("group", known["kind"]))
        assert (square.get("house"), [*square.get("rent", ())]) == (known.get("house_cost"), known.get("rent", []))
    for deck in FACTS["decks"]:
        drawing = [each["index"] for each in FACTS["squares"] if each["kind"] == deck]
        assert [name for name, effect in squares(data="effect") if effect == {"draw": deck}] == drawing


@pytest.mark.parametrize(("deck", "square"), [("chance", 7), ("chest", 17)])
def test_the_cards_are_the_published_ones(deck, square):
    def outcome(card):
        """Where the pawn ends, what it gains, and what the rival does."""
        place = {"advance": card.get("to"), "back": square - 3, "jail": "jail"}.get(card["effect"], square)
        place = {"railroad": 15, "utility": 12}.get(card.get("kind"), place)
        gain = card.get("amount", 0) - card.get("per_house", 0) - card.get("per_hotel", 0)
        gain += 200 * (card["effect"] == "advance" and place < square) - 200 * (place == 4)
        return place, 1500 + gain, 1500 - card["amount"] if card["effect"] == "each_player" else 1500

    start = GAME.start(pawns={1: square - 3}, counters={"owner": {1: 1, 3: 1}, "level": {1: 1, 3: 5}})
    drawing, found = played(start, "roll 3", f"move {square - 3} -> {square}"), Counter()
    for card in drawing.moves:
        after = drawing.play(card)
        found[after.graph.graph["pawns"][1][0], *cash(after)] += card.chance * 16
    assert found == Counter(map(outcome, FACTS["decks"][deck]))


@pytest.mark.parametrize(
    ("square", "board", "rent"),
    [
        (39, {"owner": {39: 2}}, 50),
        (39, {"owner": BLUES}, 100),
        (39, {"owner": BLUES, "mortgaged": {37: True}}, 100),
        (39, {"owner": BLUES, "mortgaged": {39: True}}, 0),
        (39, {"owner": BLUES, "level": {37: 3, 39: 3}}, 1400),
        (35, {"owner": {5: 2, 15: 2, 35: 2}, "mortgaged": {5: True}}, 100),
        (28, {"owner": {28: 2}}, 4 * 5),
        (28, {"owner": {12: 2, 28: 2}}, 10 * 5),
    ],
)
def test_rent(square, board, rent):
    start = GAME.start(pawns={1: square - 5}, counters=board)
    assert cash(played(start, "roll 5", f"move {square - 5} -> {square}")) == [1500 - rent, 1500 + rent]


def test_a_card_raises_the_rent():
    drawing = played(GAME.start(counters={"owner": {12: 2, 15: 2}}), "roll 7", "move 0 -> 7")
    assert cash(drawing.play("card railroad")) == [1450, 1550]
    assert cash(played(drawing, "card utility", "throw 6", "throw 3")) == [1410, 1590]


def test_a_debtor_sells_and_mortgages_and_then_is_out():
    board = {"owner": {1: 1, 3: 1, **BLUES}, "level": {1: 1, 37: 5, 39: 5}, "cash": {1: 10}}
    position = played(GAME.seated(3).start(pawns={1: 34}, counters=board), "roll 5", "move 34 -> 39")
    assert offered(position) == ["sell 1"]
    position = played(position, "sell 1", "mortgage 3", "mortgage 1")
    assert (cash(position), position.graph.graph["out"]) == ([0, 1500 + 10 + 25 + 30 + 30, 1500], [1])
    assert [(position.graph.nodes[n]["owner"], position.graph.nodes[n]["mortgaged"]) for n in (1, 3)] == [(2, True)] * 2
    assert (position.over, position.seat) == (False, 2)


def test_jail():
    jailed = played(GAME.start(pawns={1: 25}, cards={"hand": {1: ["chest_pass"]}}), "roll 5", "move 25 -> 30")
    rival_waits = ["roll 10", "move 0 -> 10"], ["roll 10", "move 10 -> 20"], ["roll 10", "move 20 -> 30"]
    position = played(jailed, *rival_waits[0])
    assert offered(position) == ["use-pass chest_pass", "pay-fine", "pass"]
    assert cards_in(position.play("use-pass chest_pass"), "chest.discards") == ["chest_pass"]
    for rival in rival_waits[1:]:
        position = played(position, "pass", "roll 5", "pass", *rival)
    position = played(position, "pass", "roll 10", "move jail -> 20")
    assert cash(position) == [1450, 1500]


def test_the_jackpot_goes_to_free_parking():
    taxed = played(GAME.variant("jackpot").start(pawns={2: 15}), "roll 4", "move 0 -> 4")
    assert cash(played(taxed, "roll 5", "move 15 -> 20")) == [1300, 1700]


def test_an_auction_is_part_of_one_turn():
    position, seats = played(GAME.variant("auctions").seated(3).start(), "roll 3", "move 0 -> 3", "pass"), []
    for move in ["bid 3 10", "pass", "bid 3 20", "pass", "bid 3 30", "pass", "pass"]:
        seats.append((position.seat, position.turns))
        position = position.play(move)
    assert seats == [(seat, 0) for seat in (1, 2, 3, 1, 2, 3, 1)]
    assert (position.graph.nodes[3]["owner"], cash(position), position.turns) == (2, [1500, 1470, 1500], 1)


@pytest.mark.parametrize(("answer", "owners"), [("accept 1 5", [2, 1]), ("pass", [1, 2])])
def test_a_trade_needs_the_rivals_consent(answer, owners):
    start = GAME.variant("trading").start(counters={"owner": {1: 1, 5: 2}})
    asked = played(start, "roll 10", "move 0 -> 10", "offer 1 5")
    assert asked.seat == 2
    assert [asked.play(answer).graph.nodes[square]["owner"] for square in (1, 5)] == owners


@pytest.mark.parametrize("name", with_variants(["monopoly-money"]))
def test_money_cards_and_buildings_are_conserved(name):
    rich = shared(name).seated(3).start(counters={"owner": {1: 1, 3: 1, 16: 3, 18: 3, 19: 3, **BLUES}}).game
    ends = []
    for game, seed in [(shared(name), 0), (rich, 1), (rich, 2)]:
        cards = all_cards(game.start().graph)
        for position in now_and_then(game, seed, 700):
            graph = position.graph
            now, levels = graph.graph["counters"], [level for _, level in graph.nodes(data="level")]
            assert sum(now["cash"].values()) + now["bank"] + now.get("pot", 0) == 1500 * game.players
            assert (now["houses"] + sum(level % 5 for level in levels), now["hotels"] + levels.count(5)) == (32, 12)
            assert all_cards(graph) == cards and cards.total() == 32
        ends += graph.graph.get("out", [])
    assert ends


def test_cautious_games_last_as_long_as_is_known():
    result = lg.simulate(GAME, agents="cautious", games=6000, max_rounds=1000)
    assert standard_errors(result.metrics["capped"], 0.1249, 5e-4) < 4
    for rounds, known, error in [(100, 0.4566, 8e-4), (200, 0.1598, 6e-4)]:
        running = 1 - (1 - value(result, "capped")) * sum(result.lengths.chances[: rounds + 1])
        assert running == pytest.approx(known, abs=4 * (running * (1 - running) / 6000 + error**2) ** 0.5)
    finished = 6000 * value(result, "win.any")
    assert value(result, "win.1") / value(result, "win.any") == pytest.approx(0.5238, abs=4 * 0.5 / finished**0.5)


def test_cautious_players_have_the_known_cash_after_twenty_rounds():
    result = lg.simulate(GAME.edit("set rounds=20"), agents="cautious", games=20_000)
    assert standard_errors(result.metrics["own.cash"], 833.9, 0.4) < 4


def test_a_deleted_square_is_skipped_and_leaves_its_group():
    game = GAME.edit("delete square 3")
    assert offered(game.start().play("roll 3")) == ["move 0 -> 4"]
    assert cash(played(game.start(pawns={1: 38}, counters={"owner": {1: 2}}), "roll 3", "move 38 -> 1")) == [1696, 1504]


def test_a_square_that_a_card_needs_cannot_be_deleted():
    with pytest.raises(lg.LudographError, match="boardwalk"):
        GAME.edit("delete square 39").start()
    assert 39 not in GAME.edit("delete card chance boardwalk", "delete square 39").start().graph
