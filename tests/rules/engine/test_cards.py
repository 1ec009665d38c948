"""Cards and zones, on a table with no board, on maps and on tracks."""

import shutil
from fractions import Fraction

import pytest
from engines import played_in_both
from helpers import ROOT, cards_in, close, counters, game_of, map_of, offered, played, standard_errors, value

import ludograph as lg

pytestmark = pytest.mark.usefixtures("quick_compiling")

GAMES = ROOT / "tests" / "data" / "games"
DECK = {"deck": {"cards": {"a": {"count": 2, "worth": 1}, "b": {"worth": 5}, "c": {"worth": 9}}}}
HAND = {"hand": {"of": "player"}}


def doing(do, decks=DECK, zones=HAND, **tables):
    """At the first move of a game whose one action does this."""
    return map_of(decks=decks, zones=zones, counters={"n": {}}, actions={"go": {"do": do}}, **tables).start().play("go")


def chances(position):
    return {str(move).removeprefix("card "): move.chance for move in position.moves}


@pytest.mark.parametrize(
    ("name", "metric", "truth"), [("kuhn", "win.1", Fraction(9, 16)), ("goofspiel", "win.shared", Fraction(5, 18))]
)
def test_small_games_are_exact(name, metric, truth):
    game = lg.load(GAMES / f"{name}.toml")
    result = lg.analyze(game)
    assert (result.method, value(result, metric)) == ("exact", close(float(truth)))
    assert standard_errors(lg.simulate(game, games=20_000).metrics[metric], truth) < 4
    assert list(played_in_both(game, seed=0))[-1].over
    assert lg.check(game).warnings == ()


def test_a_draw_is_by_the_copies_that_are_left():
    position = doing("deal(deck, me.hand, 2)")
    assert chances(position) == {"a": Fraction(1, 2), "b": Fraction(1, 4), "c": Fraction(1, 4)}
    assert chances(position.play("card a")) == dict.fromkeys("abc", Fraction(1, 3))
    assert cards_in(played(position, "card c", "card a"), "hand", 1) == ["a", "c"]


def test_drawn_cards_are_discarded_and_come_back_when_the_deck_is_empty():
    position = played(doing("n += draw(deck).worth"), "card b", "go", "card a", "go", "card a", "go", "card c")
    assert (counters(position)["n"], cards_in(position, "deck.discards")) == (16, ["a", "a", "b", "c"])
    assert chances(position.play("go"))["a"] == Fraction(1, 2)


def test_the_top_and_the_bottom():
    stack = 'underneath(card("b"), deck); on_top(card("c"), deck)'
    position = doing(f"{stack}; n = draw(deck, bottom=true).worth; deal(deck, me.hand, 2)")
    for name in "bca":
        assert chances(position) == {name: 1}
        position = position.play(f"card {name}")


def test_shuffling_undoes_the_order():
    position = doing('on_top(card("c"), deck); discard(card("b")); shuffle(deck); deal(deck, me.hand)')
    assert chances(position) == {"a": Fraction(1, 2), "b": Fraction(1, 4), "c": Fraction(1, 4)}


def test_keeping_one_of_two_gives_the_better_on_average():
    do = "deal(deck, me.hand, 2); kept = me.chooses(me.hand); n = kept.worth"
    ending = {"endings": {"end": {"when": True}}, "rules": {"players": 1, "score": "n"}}
    game = map_of(decks=DECK, zones=HAND, counters={"n": {}}, actions={"go": {"do": do}}, **ending)
    # Of the six pairs, three have the 9, two the 5 and no 9, and one neither.
    assert value(lg.analyze(game, agents="optimal"), "score.total") == close((3 * 9 + 2 * 5 + 1) / 6)


def test_each_player_can_have_a_deck():
    decks = {"deck": {**DECK["deck"], "of": "player"}}
    position = played(doing("discard(draw(me.deck))", decks), "card c", "go")
    assert "c" in chances(position) and cards_in(position, "deck.discards", 1) == ["c"]


def test_a_card_does_what_it_says_if_its_condition_holds():
    cards = {"add": {"do": "n += this.worth", "worth": 7}, "double": {"when": "n > 0", "do": "n *= 2"}}
    position = doing("play(draw(deck))", {"deck": {"cards": cards}})
    assert counters(played(position, "card add", "go", "card double"))["n"] == 14
    assert counters(played(position, "card double", "go", "card add"))["n"] == 7


def test_cards_name_sites_and_bridges_and_lie_on_sites():
    decks = {"deck": {"cards": {"trip": {"site": "b", "bridge": ["b", "c"]}}}}
    do = "trip = draw(deck); claim(trip.bridge); move(trip, trip.site.store)"
    position = doing(do, decks, {"store": {"of": "site"}}, board={"bridges": [["a", "b"], ["b", "c"]]}).play(
        "card trip"
    )
    assert [cards_in(position, "store", site) for site in "abc"] == [[], ["trip"], []]
    assert {(a, b) for a, b, owner in position.graph.edges(data="owner") if owner} == {("b", "c"), ("c", "b")}


def test_a_race_by_cards_from_the_hand():
    decks = {"deck": {"cards": {"walk": {"steps": 1, "count": 2}, "run": {"steps": 3}}}}
    action = {"choose": "card in me.hand", "do": "discard(card); advance(card.steps); deal(deck, me.hand)"}
    rules = {"roll": False, "finish": "pass", "set_up": "deal(deck, me.hand, 2)"}
    game = game_of(board={"squares": 3}, decks=decks, zones=HAND, actions={"play": action}, rules=rules)
    assert offered(played(game.start(), "card walk", "card run")) == ["play walk", "play run"]
    # With the run in hand, two times in three, one turn does it. Otherwise the run comes next.
    assert value(lg.analyze(game, agents="optimal"), "length.mean") == close(2 / 3 + 2 / 3)


FAULTY = """
[decks.deck]
cards = { a = {}, c = {} }
[decks.other.cards]
b = {}
[zones]
hand = { of = "player", seen_by = "owner", holds = "deck" }
[actions.go]
do = '''
pass
%s
'''
"""


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("deal(deck, me.hand, 3)", "there is no card to draw"),
        ("deal(dekc, me.hand)", "Did you mean 'deck'"),
        ("deal(deck, me.hnad)", "hnad"),
        ('discard(card("z"))', "unknown card 'z'"),
        ('discard(me.hand["z"])', "unknown card 'z'"),
        ('discard(me.hand["a"])', "there is no such card there"),
        ("deal(other, me.hand)", "does not hold cards of this deck"),
        ('on_top(card("a"), me.hand)', "only a deck has a top"),
        ("deal(deck, me.next.hand); pick = me.chooses(me.next.hand)", "secret"),
        ("deal(deck, me.next.hand); seen = first(me.next.hand).name; n = me.chooses([1, 2]); if_ = seen", "secret"),
    ],
)
def test_an_error_names_its_line(line, said):
    with pytest.raises(lg.LudographError, match=rf"race\.toml:13: .*{said}"):
        position = map_of(FAULTY % line).start()
        for _ in range(4):
            position = position.play(position.moves[0])


@pytest.mark.parametrize(
    ("between", "warned"), [("pass", True), ("move(mine, me.hand)", True), ("discard(mine)", False)]
)
def test_check_sees_a_card_that_is_shown_by_a_slip(between, warned):
    do = f"deal(deck, me.hand); mine = me.chooses(me.hand); {between}; k = me.next.chooses([1, 5]); n = k * mine.worth"
    game = doing(do, zones={"hand": {"of": "player", "seen_by": "owner"}}).game.edit("set actions.go.wins=true")
    assert ["lies face up" in each for each in lg.check(game).warnings] == [True] * warned


def test_a_site_can_be_deleted_with_its_card():
    decks = {"deck": {"each": "site", "cards": {"1": {"worth": 2}}}}
    game = doing("draw(deck)", decks, {}, board={"sites": 3}).game.edit("delete card deck 1", "delete site 1")
    assert offered(game.start().play("go")) == ["card 0", "card 2"]


def test_check_awaits_no_move_that_cannot_come():
    actions = {"walk": {"do": "advance(1)"}, "off": {"when": False}}
    assert lg.check(game_of(board={"squares": 3}, actions=actions, rules={"roll": False})).warnings == ()


@pytest.mark.parametrize(("roll", "do"), [(False, "pass"), ("d6", "advance(1)")])
def test_there_is_no_matrix_where_the_roll_does_not_say_how_pawns_move(roll, do):
    game = game_of(board={"squares": 9}, actions={"go": {"do": do}}, rules={"roll": roll})
    with pytest.raises(lg.LudographError, match="moves that come from rules"):
        lg.transition_matrix(game)


def test_rules_about_sites_need_a_board():
    with pytest.raises(lg.LudographError, match="the board has no sites"):
        map_of(actions={"put": {"choose": "site", "do": "place(site)"}})


@pytest.mark.parametrize(
    ("card", "said"),
    [({"cuont": 3}, "Did you mean 'count'"), ({"wroth": 3}, "Did you mean 'worth'"), ({"art": "x"}, None)],
)
def test_check_sees_a_misspelt_key(card, said):
    decks = {"deck": {"cards": {**DECK["deck"]["cards"], "d": card}}}
    game = map_of(decks=decks, actions={"go": {"do": "n = draw(deck).worth", "wins": True}})
    assert [said in each for each in lg.check(game).warnings] == [True] * bool(said)


def test_check_sees_what_is_not_used():
    game = map_of(decks={**DECK, "spare": DECK["deck"]}, zones=HAND, actions={"go": {"do": "draw(deck)", "wins": True}})
    assert lg.check(game).warnings == ("Nothing draws from the deck spare.", "No rule uses the zone hand.")


@pytest.mark.parametrize(
    "name", ["hand", "draw", "dice", "line", "deal", "drawn", "throw", "nothing", "end", "wave", "out", "active", "won"]
)
def test_a_new_word_gives_way_to_a_files_own_name(name):
    ending = {"board": {"sites": 1}, "endings": {"done": {"when": True}}}
    for tables, do, score in [
        ({"counters": {name: {}}}, f"{name} += 3", name),
        ({"counters": {name: {"of": "player"}}}, f"me.{name} += 3", f"me.{name}"),
        ({"counters": {"n": {}}, "define": {f"{name}(x)": "n += x"}}, f"{name}(3)", "n"),
        ({"counters": {"n": {}}, "parameters": {name: 3}}, f"n += {name}", "n"),
        ({"counters": {"n": {}}, "sites": {"0": {name: 3}}}, f"n += site(0).{name}", "n"),
        ({"counters": {"n": {}}}, f"{name} = 3; n += {name}", "n"),
    ]:
        game = map_of(**tables, **ending, actions={"go": {"do": do}}, rules={"score": score})
        assert game.start().play("go").scores[1] == 3


def test_a_users_own_file_keeps_its_name(cli):
    for name in ("pandemic", "ludo"):
        shutil.copy(GAMES / "kuhn.toml", f"{name}.toml")
    assert [lg.load(name).name for name in ("pandemic", "ludo")] == ["Kuhn poker", "Ludo"]


def test_a_card_that_is_bought_joins_the_buyers_deck():
    decks = {
        "deck": {"of": "player", "holds": "shop", "cards": {"copper": {}}},
        "shop": {"cards": {"gold": {"count": 3}}},
    }
    do = "deal(shop, me.hand); discard(me.hand); move(first(c for c in shop), me.deck.discards); discard(shop)"
    position = doing(do, decks).play("card gold")
    assert [cards_in(position, *zone) for zone in [("deck.discards", 1), ("shop.discards",)]] == [
        ["gold"] * 2,
        ["gold"],
    ]


@pytest.mark.parametrize("do", ["discard(draw(me.next.deck))", "draw(me.next.deck)"])
def test_a_rivals_card_stays_the_rivals(do):
    position = doing(do, {"deck": {**DECK["deck"], "of": "player"}}).play("card b")
    assert [cards_in(position, "deck.discards", seat) for seat in (1, 2)] == [[], ["b"]]


def test_the_player_who_draws_the_last_card_still_plays():
    game = map_of(
        decks=DECK,
        zones=HAND,
        actions={"play": {"do": "discard(me.hand)"}},
        endings={"empty": {"when": "len(deck) == 0", "winners": False}},
        rules={"before_turn": "deal(deck, me.hand)"},
    )
    result = lg.simulate(game, games=8)
    assert value(result, "actions.play") == 4 == value(result, "turns.mean")


@pytest.mark.parametrize(
    ("line", "remedy"),
    [
        ("deal(deck, hand)", "write me.hand"),
        ("deal(me.deck, me.hand)", "write deck alone"),
        ("discard(me.hand[0])", "a zone has no order"),
        ("discard(first(deck))", "is not the top card"),
        ("discard(first(deck.discards))", "is not the top card"),
        ("if me.hand: pass", r"len\(...\) > 0"),
        ('if "a" in me.hand: pass', r'card\("ace"\)'),
        ("me.hand = deck", "use move or deal"),
        ('x = throw("2d6+1")', r"sum\(throw"),
        ('x = throw("d6", n)', "keep its sum"),
        ("if n > 0: x = 1\nn = x", "in 'n = x'.*lasts only to the end of its block"),
    ],
)
def test_a_common_slip_gets_its_remedy(line, remedy):
    with pytest.raises(lg.LudographError, match=remedy):
        doing(line)


def test_check_sees_rules_on_cards_that_are_never_played_and_text_that_is_never_chosen():
    do = 'draw(deck); way = me.chooses(["l", "r"])\nif way == "left": n = 1'
    game = doing(do, {"deck": {"cards": {"a": {"do": "n = 2"}}}}, {}).game.edit("set actions.go.wins=true")
    assert lg.check(game).warnings == (
        "The rules look for 'left', which no site, bridge or card has.",
        "No rule has play(card), so the do of a is never carried out.",
    )
