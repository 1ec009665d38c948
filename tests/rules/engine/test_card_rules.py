"""Cards that are the roll, exact answers with hidden cards, and what a refusal names."""

import pytest
from helpers import close, game_of, map_of, race, value

import ludograph as lg

CARDS = {name: {"cost": cost, "do": "me.spent += this.cost"} for name, cost in (("low", 2), ("high", 5))}


def track(cards, roll="deck", **more):
    counters = {"spent": {"of": "player"}}
    rules = {"roll": roll, "players": 1, "score": "me.spent"}
    return game_of(board={"squares": 30}, counters=counters, decks={"deck": {"cards": cards}}, rules=rules, **more)


def after_turns(game, turns):
    """Each way that they can go."""
    positions = [game.start()]
    while waiting := [each for each in positions if each.turns < turns]:
        positions = [each for each in positions if each.turns >= turns]
        positions += [each.play(move) for each in waiting for move in each.moves]
    return positions


def spent(game, turns=1):
    return {each.scores[1] for each in after_turns(game, turns)}


def test_this_is_the_card_that_is_the_roll():
    assert (spent(track(CARDS)), spent(track(CARDS), 2)) == ({2, 5}, {7})
    assert spent(track({name: card | {"when": "this.cost > 2"} for name, card in CARDS.items()})) == {0, 5}
    assert spent(track({"only": {"cost": 4, "do": "advance(this.cost); me.spent = me.to_go"}})) == {26}


def test_this_is_the_card_that_a_square_draws():
    assert spent(track(CARDS, roll=[1], squares={"1": {"effect": {"draw": "deck"}}})) == {2, 5}


def test_a_square_draws_from_the_same_pile_as_the_roll():
    cards = {"low": CARDS["low"] | {"move": 1}, "high": CARDS["high"] | {"move": 1}}
    assert spent(track(cards, squares={"1": {"effect": {"draw": "deck"}}})) == {7}


def test_a_files_own_this_comes_first():
    assert spent(track({"only": {"do": "me.spent = this"}}, parameters={"this": 8})) == {8}
    assert spent(track({"only": {"do": "this = 7; me.spent = this"}})) == {7}
    assert spent(track({"only": {"do": "pay()"}}, define={"pay()": "this = 6; me.spent = this"})) == {6}


@pytest.mark.parametrize("do", ["discard(this)", "kept = this; discard(kept)"])
def test_a_card_of_the_roll_cannot_be_moved(do):
    with pytest.raises(lg.LudographError, match="needs the card to lie in a zone, but the deck deck is the roll"):
        track({"only": {"do": do}}).start()


def hidden_hands(set_up, action, rounds):
    return map_of(
        decks={"deck": {"cards": {name: {"worth": worth} for worth, name in enumerate("abc", 1)}}},
        zones={"hand": {"of": "player", "seen_by": "owner"}},
        counters={"points": {"of": "player"}},
        actions={"play": action},
        endings={"over": {"when": f"turns >= {2 * rounds}"}},
        rules={"players": 2, "set_up": f"for each in players: deal(deck, each.hand){set_up}", "score": "me.points"},
    )


def test_hidden_hands_that_are_refilled_have_an_exact_answer():
    """Play cannot tell the cards apart, so each that is played is worth 2 on average."""
    do = "me.points += card.worth; discard(card); deal(deck, me.hand)"
    result = lg.analyze(hidden_hands("", {"choose": "card in me.hand", "do": do}, 3), method="exact")
    assert value(result, "score.1") == close(3 * 2)


def test_the_exact_answer_remembers_what_was_shown():
    action = {"choose": "card in me.next.hand", "do": "me.points += card.worth"}
    result = lg.analyze(hidden_hands("; show(each.hand, each.next)", action, 1), method="exact")
    assert (value(result, "score.1"), value(result, "win.1")) == (close(2), close(1 / 2))
    with pytest.raises(lg.LudographError, match=r"me\.next\.hand"):
        lg.analyze(hidden_hands("", action, 1), method="exact")


def test_after_costs_pawns_that_meet_no_exact_answer():
    game = race(4, players=2, roll=[1, 2], meet="swap")
    result = lg.analyze(game, after=2)
    assert (result.method, result.metrics) == ("exact", lg.analyze(game).metrics)
    assert "--after follows one pawn that meets nobody, so it is left out here." in result.warnings


@pytest.mark.parametrize(
    ("key", "written"), {"hold": {"until": 6}, "trap": True, "lose_turns": 1, "end_turn": True}.items()
)
def test_again_is_refused_by_the_key_that_was_written(key, written):
    with pytest.raises(lg.LudographError, match=f"again cannot go with {key}, which ends the turn; keep one of them"):
        lg.check(game_of(board={"squares": 9}, squares={"3": {"effect": {"again": True, key: written}}}))


@pytest.mark.parametrize(
    ("tables", "message"),
    [
        ({"counters": {"round": {}}}, "called round, which is a basic word of the rule language; give it another name"),
        ({"define": {"sum": "1"}}, "sum is taken by a basic word of the rule language; give this definition another"),
        ({"counters": {"pot": {}}, "define": {"pot": "1"}}, "pot is taken by a counter"),
    ],
)
def test_a_name_that_is_taken_says_by_what(tables, message):
    with pytest.raises(lg.LudographError, match=message):
        map_of(actions={"wait": {"do": "pass"}}, **tables).start()
