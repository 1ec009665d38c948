"""Rules in words. The sentences are written from what the manual says that each rule means."""

import pytest
from helpers import game_of, map_of
from kits import GAMES

from ludograph.design.views.prose import expressions, phrasebook, questions
from ludograph.design.views.prose.blocks import lines_of
from ludograph.design.views.prose.phrasebook import entries
from ludograph.design.views.prose.speaker import speaker_of
from ludograph.rules.engine.words import players

TRACK = {
    "parameters": {"toll": 3},
    "board": {"squares": 9},
    "squares": {"3": {"label": "Inn", "price": 2, "rent": [1, 2], "shut": True}},
    "counters": {
        **{name: {"of": "player"} for name in ("coins", "houses", "cash")},
        "goods": {"of": "player", "by": ["wood", "ore"]},
        "keeper": {"of": "square", "holds": "player"},
        "pot": {},
    },
    "decks": {"luck": {"cards": {"ace": {"worth": 1}}}},
    "zones": {"hand": {"of": "player"}, "upper_deck": {}},
    "define": {
        "stake(amount)": "me.coins -= amount; pot += amount",
        "twice(number)": "number + number",
        "is_beaten(who)": "any(rival.coins > who.coins for rival in players)",
        "unused": "pot > 7",
    },
    "actions": {"build": {"follow_up": True, "do": "pot += 1"}},
    "rules": {"players": 2, "score": "me.coins"},
}
MAP = {
    "board": {"grid": [2, 2], "directions": 4},
    "sites": {"0,0": {"parcels": 1, "color": "red"}},
    "pieces": {"pawns": 1, "start": "0,0"},
    "actions": {"wait": {}},
}


@pytest.fixture(scope="module")
def track():
    return speaker_of(game_of(**TRACK))


@pytest.fixture(scope="module")
def on_map():
    return speaker_of(map_of(**MAP))


def plain(text):
    return text.translate(str.maketrans("\u201c\u201d\u2039\u203a\u2212", '""<>-'))


def outline(steps):
    """A step that stands under another begins with a dash."""
    return plain(" ".join(line.replace("  ", "-").replace("\u2022 ", "") for line in lines_of(steps)))


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("me.coins >= toll", "you have at least 3 coins"),
        ("toll > me.coins", "you have fewer than 3 coins"),
        ("not me.coins > 0", "you have no coins"),
        ("me.houses == 1", "your houses are 1"),
        ("me.cash <= square.price", "your cash is at most this square's price"),
        ("me.coins > me.next.coins", "you have more coins than the player after you"),
        ("me.last", "you are last in the race"),
        ("square.shut and square.keeper == nobody", 'this square is marked "shut" and has no keeper'),
        ("not (me.last or double)", "you are not last in the race, and the throw is not a double"),
        (
            "pot > 1 and (double or roll == 2)",
            "the pot counter is more than 1, and (the throw is a double, or the roll is 2)",
        ),
        (
            "pot > 1 and double or roll == 2",
            "(the pot counter is more than 1, and the throw is a double), or the roll is 2",
        ),
        ("2 < roll <= 4", "the roll is more than 2 and is at most 4"),
        ("roll not in (2, 3)", "the roll is neither 2 nor 3"),
        ("square.keeper in me.rivals", "this square's keeper is a player other than you"),
        ('card("ace") not in me.hand', 'the "ace" card is not in your hand'),
        ("len(luck) == 0", "the luck deck has no cards"),
        ("all(each.coins > 1 for each in players)", "every player has more than 1 coin"),
        ("all(not each.last for each in players)", "there is no player who is last in the race"),
        ("not all(each.last for each in players)", "there is a player who is not last in the race"),
        ('me.agrees("buy", square)', 'you choose to "buy" this square'),
        (
            'throw("d6") == 1 or throw("d6") == 2',
            "a new throw of one six-sided die is 1, or a new throw of one six-sided die is 2",
        ),
        ("(me.coins, pot) > (2, 1)", "the list (your coins; the pot counter) is more than the list (2; 1)"),
        (6, "the roll is 6"),
        ([1, 6], "the roll is 1 or 6"),
        ("toll", "the roll is 3"),
        ("5, 6", "the roll is 5 or 6"),
    ],
)
def test_conditions_on_a_track(track, rule, words):
    assert plain(track.condition(rule)) == words


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("all(site.parcels == 0 for site in sites)", "no site has any parcels"),
        ("len(me.pawn.pawns) == 0", "there are no pawns on your pawn's site"),
        (
            'any(a.color == "red" for a in me.pawn.neighbours)',
            'there is a site that is next to your pawn\'s site and whose color is "red"',
        ),
        (
            "any(way.owner not in (me, nobody) for way in bridges)",
            "there is a bridge that does not belong to you and has an owner",
        ),
        (
            'connected(me.pawn, site("1,1"), step.owner == me)',
            "your pawn's site is connected to site (1,1) over bridges that belong to you",
        ),
        ("sum(x.owner == me for x in sites) >= 2", "there are at least 2 sites that belong to you"),
        ("players > 3", "there are more than 3 players"),  # as under only_if
        ("len(me.pawns) > 1", "there is more than 1 pawn of yours"),
        ("me.supply > 0", "you have at least 1 piece in supply"),
    ],
)
def test_conditions_on_a_map(on_map, rule, words):
    assert plain(on_map.condition(rule)) == words


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("min(toll, me.coins)", "the smaller of 3 and your coins"),
        ("toll * 2 - 1", "5"),
        ("roll - me.coins - 1", "the roll minus your coins minus 1"),
        ("roll - (me.coins - 1)", "the roll minus (your coins minus 1)"),
        ("roll + 2 * me.coins", "the roll plus (2 times your coins)"),
        ("(roll + 1) // 2", "(the roll plus 1) divided by 2 and rounded down"),
        ("twice(roll + 1)", "(the roll plus 1) plus (the roll plus 1)"),
        ("3 * me.last", "3 if you are last in the race, otherwise 0"),
        ("sum(card.worth for card in me.hand)", "the total worth of the cards in your hand"),
        ("[0, 1, 3][roll]", "the value by the roll: 0 for 0 or less, 1 for 1, 3 for 2 or more"),
        ("[4, 10][roll - 1]", "the value by the roll: 4 for 1 or less, 10 for 2 or more"),
        ('me.goods["ore"]', 'your goods of the kind "ore"'),
    ],
)
def test_values(track, rule, words):
    assert plain(track.value(rule)) == words


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("me.coins -= toll", "Lose 3 coins."),
        ("me.next.coins += 1", "The player after you gains 1 coin."),
        ("me.houses += 1; me.cash += -roll", "Increase your houses by 1. Reduce your cash by the roll."),
        ("pot += roll - 3", "Increase the pot counter by the roll minus 3; below 0, that is a loss."),
        ("pot -= roll - 3", "Reduce the pot counter by the roll minus 3; below 0, that is a gain."),
        (
            "deal(upper_deck, luck)",
            "Deal 1 card from the upper deck at random to the luck deck, shuffled into its top pile.",
        ),
        ("deal(luck, upper_deck)", "Deal 1 card from the luck deck to the upper deck."),
        ("deal(luck, luck.discards)", "Deal 1 card from the luck deck to the luck deck's discards."),
        (
            "pile = luck if double else me.hand; deal(pile, pile)",
            "Let the pile be the luck deck if the throw is a double, otherwise your hand. Deal 1 card from the pile "
            "(at random, unless that is a deck) to the pile, shuffled into its top pile if that is a deck.",
        ),
        ("square.keeper = me", "You become this square's keeper."),
        (
            "for player in players: deal(luck, player.hand, 3)",
            "For each player, deal 3 cards from the luck deck to the player's hand.",
        ),
        ("deal(me.hand, me.next.hand)", "Deal 1 card from your hand at random to the hand of the player after you."),
        ("advance(-2, me.next)", "Move the pawn of the player after you back 2 squares."),
        ("advance(square, roll)", "Move your pawn on this square forward by the roll."),
        ("send(square(3))", "Move your pawn straight to Inn."),
        ("draw(luck, bottom=true)", "Turn up a card from the bottom of the luck deck."),
        (
            "gift = me.chooses(me.hand); discard(gift)",
            "Choose a card in your hand. Call it the gift card. Discard the gift card.",
        ),
        (
            "n = me.next.chooses(range(3)); pot = n",
            "The player after you chooses a number from 0 to 2. Call it N. Set the pot counter to N.",
        ),
        ('while me.may_take("build"): pass', 'You may take the action "build" again and again.'),
        ('again("move")', "The turn goes on afterwards with the usual move by the throw."),
        ("for n in range(2): pot += 1", "Do this twice: -Increase the pot counter by 1."),
        ("stake(toll)", "Lose 3 coins. Increase the pot counter by 3."),
        (
            "if double:\n  if me.last: pot = 1\nelse: pot = 2",
            "If the throw is a double: -If you are last in the race, set the pot counter to 1. "
            "Otherwise, set the pot counter to 2.",
        ),
        (
            "if double:\n  if me.last: pot = 1\n  else: pot = 2",
            "If the throw is a double: -If you are last in the race, set the pot counter to 1. "
            "-Otherwise, set the pot counter to 2.",
        ),
    ],
)
def test_statements(track, rule, words):
    assert outline(track.steps(rule)) == words


@pytest.mark.parametrize(
    ("table", "on", "brief", "words"),
    [
        ({}, "square", "", ""),
        (
            {"when": "me.last", "move": "toll + 1"},
            "square",
            "if last: ahead 4",
            "If you are last in the race, move forward 4 squares.",
        ),
        ({"to": 3, "do": "me.coins += 2"}, "card", "coins +2, go to Inn", "Gain 2 coins. Go straight to Inn."),
        ({"when": "me.last", "do": "stake(1)"}, "square", "if last: coins -1, pot +1", None),
        ({"do": "stake(me.cash)"}, "square", '"stake" (your cash)', 'Do "stake" (amount: your cash).'),
        (
            {"next": {"price": 2}, "nth": 2},
            "card",
            "go to the second price 2",
            "Move forward to the second next square whose price is 2.",
        ),
        ({"do": "square.keeper = me"}, "card", None, "You become the keeper of your pawn's square."),
        ({"hold": {"until": 6, "tries": 2}}, "square", "held until a roll of 6, or for 2 tries", None),
        ({"label": "Toll", "when": "me.coins >= 1", "do": "me.coins -= 1"}, "edge", "needs 1 coin; coins -1", None),
    ],
)
def test_orders(track, table, on, brief, words):
    assert brief is None or plain(track.brief(table, on)) == brief
    assert words is None or outline(track.order(table, on)) == words


@pytest.mark.parametrize(
    "table",
    [
        {"hold": {"until": 6, "tries": 2, "forfeit": "pot += 1"}},
        {"hold": {"until": 6, "again": True}},
        {"do": "if me.last: pot += 1\nelse: pot -= 1"},
        {"do": "if me.last: pot += 1", "move": 2},  # "if last: pot +1, ahead 2" would tie the move to the condition
    ],
)
def test_there_is_no_brief_that_would_leave_something_out(track, table):
    assert track.brief(table) is None
    assert track.summary(table) == track.in_full(table)


def test_an_argument_that_can_change_is_taken_once(track):
    """Said in place, the pot would get what is left of the coins, and there would be two throws."""
    assert outline(track.steps("stake(me.coins)")) == 'Do "stake" (amount: your coins).'
    assert plain(track.value('twice(throw("d6"))')).count("throw") == 1


def test_a_definitions_own_names_do_not_capture_its_arguments(track):
    assert track.condition("any(is_beaten(rival) and rival.last for rival in players)") == (
        "there is a rival (player) where (there is a player who has more coins than that rival), "
        "and that rival is last in the race"
    )


def test_an_action_has_its_choice_condition_cost_and_steps():
    action = {
        "choose": "way in me.pawn.exits",
        "when": "way.owner == nobody and way.target.empty",
        "do": "goal = way.target; walk(way)",
        "then": "pass\nplace(goal)",
        "wins": "me.supply == 0",
    }
    words = speaker_of(map_of(**MAP | {"actions": {"go": action}, "rules": {"action_points": 2}})).action("go")
    assert (words.choices, words.cost) == (["a way (bridge) leading out of your pawn's site"], "1")
    assert outline(words.needs) == "The way has no owner. The way's far end is empty."
    assert outline(words.steps).endswith("to its far end. Put a piece from your supply on the goal site.")
    assert words.wins == "you have no pieces in supply"


def test_a_test_that_is_not_about_the_choice_is_a_condition_of_the_action():
    """A definition sees the names round it, so one that names nothing may still be about the choice."""
    action = {"choose": "home in sites if me.supply > 0 and is_free for goal in home.neighbours", "when": "turns > 1"}
    game = map_of(**MAP | {"define": {"is_free": "home.empty"}, "actions": {"go": action}})
    words = speaker_of(game).action("go")
    assert words.choices == ["a home (site) that is empty", "a goal (site) next to the home"]
    assert outline(words.needs) == (
        "You have at least 1 piece in supply. The number of turns played so far is more than 1."
    )


def test_a_sentence_that_begins_with_a_bracket_has_its_capital():
    action = {"when": "sum(x.empty for x in sites) > turns and me.supply > 0"}
    words = speaker_of(map_of(**MAP | {"actions": {"go": action}})).action("go")
    assert words.needs[0].text.startswith("(The number of sites that are empty) is")


def test_a_value_that_depends_on_you_is_yours():
    assert plain(speaker_of(GAMES["canals"]()).value("network")) == 'your "network"'


def test_the_designers_names_hide_words():
    own = {"counters": {"held": {"of": "player"}}, "define": {"draw(steps)": "advance(steps)"}}
    speaker = speaker_of(game_of(board={"squares": 9}, **own, rules={"each_turn": "draw(1); me.held += 1"}))
    assert (
        outline(speaker.steps("draw(1); me.held += 1")) == "Move your pawn forward 1 square. Increase your held by 1."
    )


def test_terms_have_the_definitions_of_play_and_no_others():
    rules = {"each_turn": "stake(me.coins)", "standing": "is_beaten(me) + unused"}
    terms = speaker_of(game_of(**TRACK | {"rules": rules})).terms()
    assert (
        outline(terms)
        == '"stake": For an amount: -Reduce your coins by the amount. -Increase the pot counter by the amount.'
    )


def test_a_word_with_no_phrase_is_quoted_and_explained(monkeypatch):
    silent = [entry._replace(says="") for entry in entries()["finish_round"]]
    monkeypatch.setitem(entries(), "finish_round", silent)
    rules = {"score": "me.coins", "each_turn": "if me.last: finish_round()"}
    speaker = speaker_of(game_of(**TRACK | {"rules": rules}))
    assert (
        outline(speaker.steps(rules["each_turn"]))
        == "If you are last in the race, do this, as written: <finish_round()>"
    )
    told = {plain(term.lead): term.text for term in speaker.terms()}
    assert told["<finish_round()>"] == players.finish_round.__doc__
    assert "equally many turns, and then the best score wins" in told["<finish_round()>"]  # it needs no other word


def test_a_quote_says_what_its_names_stand_for():
    rule = "for p in me.rivals: pot += after(stake(toll), p.coins // 2)"
    speaker = speaker_of(game_of(**TRACK | {"rules": {"each_turn": rule}}))
    assert outline(speaker.steps(rule)).endswith("by <after(stake(toll), p.coins // 2)> (where <p> is the player).")
    leads = {plain(term.lead) for term in speaker.terms()}
    assert {"<stake(amount)>", "<toll>", "<after(statement, value)>", "<a // b>", "<a += b>", "<me>"} <= leads


def test_a_rule_that_would_take_too_long_to_word_is_quoted_whole(monkeypatch):
    """Each pair reads its values three times."""
    monkeypatch.setattr(phrasebook, "_MOST_READ", 5_000)
    rule = "me.last"
    for depth in range(12):
        rule = f"any(true for a, b in pairs(p{depth} for p{depth} in players if {rule}))"
    assert speaker_of(game_of(**TRACK)).condition(rule) == f"\u2039{rule}\u203a holds"


def test_every_word_has_a_phrase_or_a_sentence_of_its_own():
    own = {*expressions.FORMS, *questions.METHODS, "again", "true", "false", "range", "pairs", "kinds"}
    silent = {name for name, forms in entries().items() if not all(entry.says for entry in forms)}
    assert silent == own


@pytest.mark.parametrize("name", [name for name in GAMES if not name.startswith("cluedo")])
def test_no_game_that_comes_with_the_tool_needs_a_quote(name):
    """Any quote would bring a term about its notation."""
    assert not [term.lead for term in speaker_of(GAMES[name]()).terms() if term.lead.startswith("\u2039")]
