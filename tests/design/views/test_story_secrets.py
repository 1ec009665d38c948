"""What a viewer is told depends on nothing that they cannot see, and leaves out nothing that they can."""

import json
from itertools import pairwise
from random import Random

import pytest
from helpers import ROOT, map_of, shared

from ludograph.design.views.scene.contents import contents
from ludograph.design.views.scene.story import told

CARDS = {"deck": {"cards": {name: {"rank": rank, "count": 2} for rank, name in enumerate(["ace", "jack", "king"])}}}
ZONES = {name: {"of": "player", "seen_by": "owner"} for name in ("hand", "down")} | {"market": {}}
COUNTERS = {
    "bid": {"of": "player", "seen_by": "owner", "max": 6},
    "lair": {"of": "player", "seen_by": "owner", "holds": "site"},
    "trap": {"of": "site", "seen_by": [1], "max": 1},
    "coins": {"of": "player", "start": 5},
}
TWO_EACH = "deal(deck, me.hand, 2)"
ACE_AND_KING = ["card ace", "card king"]


def game_with(actions, set_up="", score="0", **more):
    return map_of(
        board={"bridges": [["a", "b"], ["b", "c"]]},
        decks=CARDS,
        zones=ZONES,
        counters=COUNTERS,
        actions=actions if isinstance(actions, dict) else {"act": {"do": actions}},
        endings={"end": {"when": "turns > 0", "winners": False}},
        rules={"players": 3, "set_up": set_up, "score": score},
        **more,
    )


def course(game, moves):
    positions = [game.start()]
    for move in moves:
        positions.append(positions[-1].play(move))
    return positions


def sent(positions, viewer):
    """As text, so that the order of things counts too."""
    return [json.dumps(contents(each, viewer, before=before)) for before, each in pairwise(positions)]


def story(positions, viewer):
    lines = (line for before, each in pairwise(positions) for line in told(before, each, viewer))
    return [f"{line['seat']} {line['text']}".replace("\u00a0", " ") for line in lines]


# Each game, the moves that both courses begin with, and those of each. They differ only in a secret of seat 1's.
TWINS = {
    "a deal": (game_with("pass", TWO_EACH), [], ACE_AND_KING, ["card jack", "card jack"]),
    "a score that rests on a hand, even at the end": (
        game_with("pass", TWO_EACH, "sum(card.rank for card in me.hand)"),
        [],
        [*ACE_AND_KING, "act"],
        ["card king", "card king", "act"],
    ),
    "a score that rests on a rival's secret": (
        game_with({"bid": {"choose": "n in range(3)", "do": "me.bid = n"}}, score="player(1).bid"),
        [],
        ["bid 1"],
        ["bid 2"],
    ),
    "a card laid face down": (
        game_with({"lay": {"choose": "card in me.hand", "do": "move(card, me.down)"}}, TWO_EACH),
        ACE_AND_KING,
        ["lay ace"],
        ["lay king"],
    ),
    "a card that a rule keeps in hand while chance acts": (
        game_with('lay = me.chooses(me.hand); me.coins += throw("d2"); move(lay, me.down)', TWO_EACH),
        [*ACE_AND_KING, "act"],
        ["lay ace", "throw 1"],
        ["lay king", "throw 1"],
    ),
    "a card that is picked by its name": (
        game_with('kind = me.chooses(["ace", "king"]); move(me.hand[kind], me.down)', TWO_EACH),
        [*ACE_AND_KING, "act"],
        ["kind ace"],
        ["kind king"],
    ),
    "the place of an unseen card beside a known one": (
        game_with('move(card("jack"), market); move(market, me.hand); deal(deck, me.hand)'),
        ["act"],
        ["card ace"],
        ["card king"],
    ),
    "a site that goes into a counter": (
        game_with({"hide": {"choose": "site", "do": "me.lair = site"}}),
        [],
        ["hide a"],
        ["hide c"],
    ),
    "a counter on the board": (
        game_with({"mine": {"choose": "site", "do": "site.trap = 1"}}),
        [],
        ["mine a"],
        ["mine b"],
    ),
    "the name of an action": (
        game_with({"rock": {"do": "me.bid = 1"}, "paper": {"do": "me.bid = 2"}, "wait": {}}),
        [],
        ["rock"],
        ["wait"],
    ),
    "an answer": (game_with("me.bid = me.chooses(range(4))"), ["act"], ["bid 0"], ["bid 3"]),
    "an answer that passes through other names and a pause": (
        game_with('n = me.chooses(range(4)); m = 0\nif n > 1: m = 2\nme.coins += throw("d2"); me.bid = m'),
        ["act"],
        ["n 0", "throw 2"],
        ["n 3", "throw 2"],
    ),
    "yes or no": (game_with('if me.agrees("betray"): me.bid = 1'), ["act"], ["betray"], ["pass"]),
    "how long a loop runs": (
        game_with("n = me.chooses(range(4)); k = 0\nwhile true:\n  if k >= n: break\n  k += 1\nme.bid = k"),
        ["act"],
        ["n 1"],
        ["n 3"],
    ),
    "an action that may be declined": (
        game_with({"act": {"do": 'me.may_take("plot")'}, "plot": {"follow_up": True, "do": "me.bid = 1"}}),
        ["act"],
        ["plot"],
        ["pass"],
    ),
    "a secret that a question shows": (
        game_with('me.bid = throw("d6")\nif me.agrees("keep", me.bid): me.coins += 1'),
        ["act"],
        ["throw 2", "keep 2"],
        ["throw 5", "keep 5"],
    ),
    "dice under a cup": (
        game_with('me.bid = max(throw("d6", me.coins - 3))'),
        ["act"],
        ["throw 1", "throw 2"],
        ["throw 6", "throw 3"],
    ),
    "an action's own dice": (
        game_with({"cup": {"dice": "d6", "do": "me.bid = roll"}}),
        ["cup"],
        ["roll 1"],
        ["roll 4"],
    ),
}


@pytest.mark.parametrize("secret", TWINS)
def test_courses_that_differ_only_in_a_secret_are_told_alike(secret):
    game, start, *ends = TWINS[secret]
    one, other = (course(game, [*start, *end]) for end in ends)
    for viewer in (0, 2):
        assert sent(one, viewer) == sent(other, viewer)
    for viewer in (1, None):
        assert sent(one, viewer) != sent(other, viewer)


def test_an_onlooker_does_not_learn_that_two_seats_were_shown_the_same_card():
    rule = "for rival in me.rivals:\n  shown = me.chooses(me.hand)\n  show(shown, rival)"
    game = game_with(rule, TWO_EACH)
    same, different = (course(game, [*ACE_AND_KING, "act", "shown ace", last]) for last in ("shown ace", "shown king"))
    assert sent(same, 0) == sent(different, 0) and sent(same, 2) == sent(different, 2)
    assert "3 saw king in hand of seat 1" in story(different, 3)


def test_a_card_that_lies_open_for_whoever_is_asked_is_shown_to_them_alone():
    rule = 'gift = me.chooses(me.hand)\nif me.next.agrees("accept", gift): move(gift, me.next.hand)'
    positions = course(game_with(rule, TWO_EACH), [*ACE_AND_KING, "act", "gift king", "accept king"])
    assert "2 saw king in hand of seat 1" in story(positions, 2)
    assert "king" not in " ".join(story(positions, 3)) and "took a card from hand of seat 1" in story(positions, 3)[-2]


def test_what_is_open_is_told_in_full_beside_secrets():
    rule = 'n = me.chooses(range(3)); me.coins += n + throw("d6"); deal(deck, me.hand); me.bid = 1'
    positions = course(game_with(rule), ["act", "n 2", "throw 4", "card jack"])
    assert story(positions, 2)[:5] == [
        "1 chose act",
        "1 chose n: 2",
        "1 threw 4",
        "1 gained 6 coins (now 11)",
        "1 drew a card from deck",
    ]
    assert story(positions, 1)[4:6] == ["1 drew jack from deck", "1 gained 1 bid (now 1)"]


def test_a_rivals_route_and_open_card_are_told_and_their_blind_draw_is_not():
    position = shared("ticket-to-ride").start()
    for move in [*["card red"] * 8, *["card blue"] * 5]:
        position = position.play(move)
    while position.by_chance or "pass" in map(str, position.moves):
        position = position.play(position.moves[-1])
    claim = next(move for move in position.moves if str(move).startswith("claim red Atlanta -> Nashville"))
    positions = [position]
    for move in (claim, "locomotives 0", "take blue", "card pink", "take-blind", "card green"):
        positions.append(positions[-1].play(move))
    assert story(positions[:3], 2) == [
        "1 chose claim: red, Atlanta \u2013 Nashville",
        "1 chose locomotives: 0",
        "1 discarded red",
        "1 claimed Atlanta \u2013 Nashville",
        "1 spent 1 train (now 44)",
    ]
    open_part = ["2 took blue from market", "0 Dealt from deck to market: pink", "2 chose take blind"]
    assert story(positions[2:], 1) == story(positions[2:], 0) == [*open_part, "2 drew a card from deck"]
    assert story(positions[2:], 2) == [*open_part, "2 drew green from deck"]
    scores = [dict(panel["rows"])["Score"][0][0] for panel in contents(positions[-1], 1)["panels"][1:]]
    assert scores == [str(positions[-1].scores[1]), "?"]


@pytest.mark.parametrize("name", ["ticket-to-ride", "examples/pedlars.toml", "examples/towpath.toml"])
def test_dealing_the_unseen_cards_afresh_changes_nothing_in_a_whole_game(name):
    """The engine's own guesses at what seat 1 cannot see are played on by any move that looks the same to it."""
    random, compared = Random(5), 0
    position = shared(ROOT / name if "/" in name else name).start()
    while not position.over and position.turns < 10:
        move = random.choice(position.moves)
        guesses = [position.seen_by(1, seed=seed) for seed in (1, 2)]
        if all(str(move) in map(str, guess.moves) for guess in guesses):
            courses = [[guess, guess.play(str(move))] for guess in guesses]
            looks = [(last.seat, last.winners, known(last)) for _, last in courses]
            if looks[0] == looks[1]:
                assert sent(courses[0], 1) == sent(courses[1], 1) and sent(courses[0], 0) == sent(courses[1], 0)
                compared += sent(courses[0], None) != sent(courses[1], None)
        position = position.play(move)
    assert compared > 10


def known(position):
    return [sorted(map(str, zone["cards"])) for zone in position.graph.graph["zones"]]
