"""A value is that of the moment when it was named. Each expected number is worked out from the rule's text."""

import pytest
from engines import played_in_both
from helpers import cards_in, counters, map_of, played

import ludograph as lg
from ludograph.rules.corrections import corrections

DEFINE = {
    "note(n)": "place(here); pot = n",
    "note_layer(stock)": "place(here); pot = 10 * stock + stock[0]",
    "drop(n)": "n - after(place(here), me.supply)",
    "rise(n)": "after(discard(here), me.aside - n)",
    "gain(n)": "me.takes('earn') * (me.coins - n)",
    "poorest": "first(each for each in players if len(each.hand) == 0)",
}


def game_that_does(do, **more):
    tables = {
        "board": {"sites": 2},
        "pieces": {"supply": 3},
        "counters": {"pot": {}, "coins": {"of": "player"}},
        "decks": {"deck": {"cards": {"ace": {"count": 4, "worth": 1, "do": "me.coins += 5"}}}},
        "zones": {"hand": {"of": "player"}},
        "define": DEFINE,
        "actions": {
            "go": {"choose": "here in [site(0), site(1)]", "do": do},
            "earn": {"follow_up": True, "do": "me.coins += 5"},
        },
        "rules": {"players": 2},
    }
    return map_of(**tables | more)


def one_turn(game):
    position = played(game.start(), "go 0")
    while not position.turns:
        position = position.play(position.moves[0])
    return position


POTS = {
    "n = me.supply; place(here); pot = n": 3,
    "n = me.supply; n -= 1; pot = n": 2,
    "n = me.supply if pot == 0 else 9; place(here); pot = n": 3,
    "n, m = me.supply, 1; place(here); pot = n + m": 4,
    "n = first(each.supply for each in players); place(here); pot = n": 3,
    "n = me.supply; place(here); m = throw('d6'); pot = n": 3,
    "n = me.chooses([me.supply, 1]); place(here); pot = n": 3,
    "for n in [me.supply, me.supply]: place(here); pot += n": 6,
    "stock = me.supply; place(here); pot = 100 * stock[1] + 10 * stock + stock[0]": 33,
    "pot = after(place(here), me.supply)": 2,
    "note(me.supply)": 3,
    "note_layer(me.supply)": 33,
    "pot = drop(me.supply)": 1,
    "place(here); pot = rise(me.aside)": 1,
    "pot = gain(me.coins)": 5,
    "pot = len(deck) + draw(deck).worth": 5,
    "n, card = len(deck), draw(deck); pot = n": 4,
    "pot = me.coins + me.takes('earn')": 1,
    "me.coins += play(draw(deck)).worth; pot = me.coins": 6,
}


@pytest.mark.parametrize(("do", "pot"), POTS.items())
def test_a_value_is_read_where_it_is_written(do, pot):
    assert counters(one_turn(game_that_does(do)))["pot"] == pot


def test_all_cards_of_a_deal_go_to_one_zone():
    position = one_turn(game_that_does("deal(deck, poorest.hand, 2)"))
    assert (cards_in(position, "hand", 1), cards_in(position, "hand", 2)) == (["ace", "ace"], [])


def test_after_gives_no_zone():
    with pytest.raises(lg.LudographError, match="gives a zone; ask about its cards inside"):
        game_that_does("card = draw(deck); pot = len(after(move(card, me.hand), me.hand))").start()


def test_compiled_rules_keep_the_same_values():
    do = "n = me.supply; stock = me.supply; place(here); pot = drop(me.supply) + rise(me.aside) + n + stock[0]"
    game = game_that_does(do, decks={}, zones={}, rules={"players": 1})
    *_, last = played_in_both(game, seed=0, most_moves=2)
    assert counters(last)["pot"] == 1 + 1 + 3 + 3


@pytest.mark.parametrize(
    ("do", "is_touched"),
    [
        ("n = me.supply; place(here); pot = n", True),
        ("note(me.supply)", True),
        ("stock = me.supply; place(here); pot = stock[0]", True),
        ("for n in [me.supply, me.supply]: place(here); pot += n", True),
        ("place(here); pot = me.supply + me.supply[0]", False),
    ],
)
def test_saved_games_that_named_a_supply_are_played_again(do, is_touched):
    assert ("names keep a supply" in corrections(game_that_does(do))) == is_touched
