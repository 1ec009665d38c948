"""The rules sheet says what the engine does. Each case has a sentence of the sheet, and play that bears it out."""

import networkx as nx
import pytest
from helpers import counters, game_of, map_of, offered, played
from kits import GAMES

import ludograph as lg
from ludograph.design.views.prose.blocks import Step, lines_of
from ludograph.design.views.prose.speaker import speaker_of
from ludograph.design.views.rules_sheet.brief import in_brief
from ludograph.design.views.rules_sheet.sheet import rules_sheet


def text_of(game):
    return " ".join(" ".join(lines_of(rules_sheet(game))).split())


def track(rules="", squares="", board="", more=""):
    return game_of(f"""
        board = {{ squares = 20{board and ", "}{board} }}
        squares = {{ {squares} }}
        rules = {{ players = 2{rules and ", "}{rules} }}
        counters.coins = {{ of = "player", max = 9 }}
        {more}
    """)


def thrown(game, pawns, *rolls):
    """Each roll is played by the first move that it allows. Text is a move of its own."""
    position = game.start(pawns=dict(enumerate(pawns, 1)))
    for roll in rolls:
        position = position.play(f"roll {roll}" if isinstance(roll, int) else roll)
        if isinstance(roll, int) and not (position.over or position.by_chance) and len(position.moves) == 1:
            position = position.play(position.moves[0])
    return position


def places(position):
    """Of all pawns, by seat."""
    return [node for _, node in sorted((seat, node) for node, seats in position.graph.nodes("pawns") for seat in seats)]


EARN = 'passing = "me.coins += 1"'
TOLL = 'track = [{ from = 4, to = 10, when = "me.coins >= 1" }]'
HOLD = "5.effect.hold = { until = 6, tries = 2 }"
# The sentence; the game; the pawns and the rolls; then the pawns, the seat to move, and seat 1's coins.
FINE_PRINT = {
    "a move that would take it further is not made": ({}, [18, 0], [3], [18, 0], 2, 0),
    "it turns round there and walks them back": ({"rules": 'finish = "bounce"'}, [18, 0], [5], [17, 0], 2, 0),
    "throw again after your move, even if you could not move": ({"rules": "again = 6"}, [18, 0], [6], [18, 0], 1, 0),
    "the second such throw in a row is not played, and earns no other": (
        {"rules": "again = 6, again_limit = 2"}, [0, 0], [6, 6], [6, 0], 2, 0),
    "You are never owed more than one extra throw": (
        {"rules": "again = 6", "squares": "6.effect.again = true"}, [0, 0], [6, 1], [7, 0], 2, 0),
    "If a rule ends your turn, you lose any extra throw": (
        {"rules": "again = 6", "squares": "6.effect.end_turn = true"}, [0, 0], [6], [6, 0], 2, 0),
    "It then moves just one step": ({"rules": "enter = 6"}, [0, 0], [6, 5], [1, 0], 1, 0),
    "If another starts there, it does not take that one": (
        {"board": "slides = [[2, 6], [6, 9]]"}, [0, 0], [2], [6, 0], 2, 0),
    "If another starts there, it goes on by that one too": (
        {"board": "slides = [[2, 6], [6, 9]]", "rules": "chain_slides = true"}, [0, 0], [2], [9, 0], 2, 0),
    "the last one too, but not the one that you set out from": (
        {"squares": f"2.{EARN}, 3.{EARN}, 4.{EARN}"}, [2, 0], [2], [4, 0], 2, 2),
    "goes straight to a square passes none, not even that one": (
        {"squares": f"1.effect.to = 4, 3.{EARN}, 4.{EARN}"}, [0, 0], [1], [4, 0], 2, 0),
    "settled as the move begins, before anything that is gained": (
        {"board": TOLL, "squares": f"3.{EARN}", "rules": 'forks = "choose"'}, [2, 0], [3], [5, 0], 2, 1),
    "Rules for passing a square or taking a way hold backwards too": (
        {"squares": f"5.effect.move = -3, 3.{EARN}"}, [4, 0], [1], [2, 0], 2, 1),
    "A pawn that walks backwards stops at the start": ({"squares": "2.effect.move = -5"}, [0, 1], [2], [0, 1], 2, 0),
    "the pawn stays where it is, and the rest of the rule still applies": (
        {"squares": '18.effect = { move = 5, do = "me.coins += 1" }'}, [17, 0], [1], [18, 0], 2, 1),
    "Move forward 2 squares. Ignore any rule for landing there": (
        {"squares": '1.effect = { move = 2, lose_turns = 1 }, 3.effect.do = "me.coins += 1"'},
        [0, 0], [1], [3, 0], 2, 0),
    "If your move ends, after any slide, on another player's pawn, that pawn goes back to its start": (
        {"rules": 'meet = "capture"', "board": "slides = [[2, 6]]"}, [0, 6], [2], [6, 0], 2, 0),
    "On square 6, different players' pawns stand together": (
        {"rules": 'meet = "capture"', "squares": "6.safe = true"}, [4, 6], [2], [6, 6], 2, 0),
    "goes to where yours stood before the throw first moved it": (
        {"rules": 'meet = "swap"', "squares": "4.effect.move = 2"}, [3, 6], [1], [6, 3], 2, 0),
    "would send yours there, it stays where it has landed": (
        {"rules": 'meet = "block"', "squares": "4.effect.move = 2"}, [3, 6], [1], [4, 6], 2, 0),
    "the whole throw is undone": (
        {"rules": 'meet = "undo"', "squares": f"4 = {{ effect.move = 2, {EARN} }}"}, [3, 6], [1], [3, 6], 2, 0),
    "As it goes, ignore what squares and ways need or do": (
        {"rules": 'meet = "skip"', "squares": f"7 = {{ effect.move = 2, {EARN} }}"}, [5, 6], [1], [7, 6], 2, 0),
    "you can neither land on it nor pass it": ({"rules": "barrier = 1"}, [4, 6], [3], [4, 6], 2, 0),
    "you are free all the same, and move by that throw": ({"squares": HOLD}, [5, 0], [1, 1, 2], [7, 1], 2, 0),
    "The throw that frees you does not earn another": (
        {"squares": HOLD, "rules": "again = 6"}, [5, 0], [6], [11, 0], 2, 0),
    "until another pawn, of any player, lands here": (
        {"squares": "5.effect.trap = true"}, [4, 5], [1, 2, 2], [5, 7], 2, 0),
    "If no pawn can move and your rearmost one stays held, the throw earns no other": (
        {"squares": HOLD, "rules": "again = 5, pawns = 2"}, [[5, 18], [0, 0]], [5], [5, 18, 0, 0], 2, 0),
    "All else that has happened in the turn stands": (
        {"rules": "bust = 1, again = 6", "squares": f"3.{EARN}"}, [2, 0], [6, 1], [2, 0], 2, 1),
    "you may reject a throw and throw again, unless it is a bust": (
        {"rules": "bust = 1, rethrows = 1"}, [2, 0], [1], [2, 0], 2, 0),
    "Do this last in every turn, even one that you miss": (
        {"rules": 'each_turn = "me.coins += 1"', "squares": "1.effect.lose_turns = 1"},
        [0, 0], [1, 2, "pass"], [1, 2], 2, 2),
    "In a turn that you miss, leave out what is done first": (
        {"rules": 'before_turn = "me.coins += 1"', "squares": "1.effect.lose_turns = 1"},
        [0, 0], [1, 2, "pass"], [1, 2], 2, 1),
    "The throw then counts for nothing": (
        {"rules": "again = 6", "more": 'actions.rest.do = "me.coins += 20"'}, [2, 0], [6, "rest"], [2, 0], 2, 9),
    "whatever you have done with it, you choose to throw again or to stop": (
        {"rules": "roll_on = true", "more": "actions.rest = {}"}, [2, 0], [6, "rest", "roll on"], [2, 0], 1, 0),
    "to throw again is to take another action": (
        {"rules": "roll = false", "squares": "4.effect.again = true", "more": "actions.hop.move = 2"},
        [2, 0], ["hop", "hop"], [6, 0], 2, 0),
}  # fmt: skip


@pytest.mark.parametrize("sentence", FINE_PRINT)
def test_the_engine_plays_as_the_sheet_says(sentence):
    keys, pawns, rolls, *expected = FINE_PRINT[sentence]
    game = track(**keys)
    assert sentence in text_of(game)
    position = thrown(game, pawns, *rolls)
    assert [places(position), position.turns % 2 + 1, counters(position)["coins"][1]] == expected


def test_a_short_game_has_a_short_sheet():
    text = text_of(lg.load("chutes-and-ladders"))
    assert len(text.split()) < 220
    assert "1 \u2192 38, 4 \u2192 14" in text
    assert not [word for word in ("backwards", "fork", "card", "meet", "held", "extra") if word in text.lower()]


def test_the_sheet_has_the_edits_and_the_number_of_players():
    two = text_of(lg.load("ludo@safe-squares").seated(2))
    assert "Seat 2: C \u2192 26 to 51 \u2192 0 to 24 \u2192 C1 to C6." in two
    assert "On squares 0, 8, 13, 21, 26, 34, 39 and 47, different players' pawns stand together." in two
    assert "Seat 3" not in two


def test_rules_for_rivals_are_told_if_the_game_allows_any():
    alone = lg.load("chutes-and-ladders").edit("set meet=capture")
    assert "Capture" not in text_of(alone)
    assert "Capture" in text_of(alone.edit("set for_players=[1,4]"))


def test_a_board_from_python_is_told_as_it_is_played():
    graph = nx.DiGraph([("a", "b"), ("b", "c"), ("c", "end"), ("b", "pit")])
    graph.edges["b", "c"]["weight"] = 3
    text = text_of(lg.from_networkx(graph, start="a", goal="end", roll=[1, 1, 2]))
    assert "Throw a die with the faces 1, 1 and 2," in text
    assert "From square b: to c (3 in 4) or to pit (1 in 4)." in text
    assert "No way leads on from square pit." in text

    def with_a_slide(board):
        graph = board.graph.copy()
        graph.add_edge(3, 77, kind="slide")
        return graph

    assert "3 \u2192 77" in text_of(lg.load("chutes-and-ladders").edit(with_a_slide))


def test_an_arranged_position_takes_the_place_of_the_set_up():
    game = GAMES["towpath"]()
    arranged = game.start(seat=2, pawns={1: 7}, counters={"keeper": {4: 3}}, cards={"hand": {2: ["pole", "team"]}}).game
    text = text_of(arranged)
    for said in ("Seat 2 starts", "Seat 1 has its pawn on Pottery", "Keeper of Mill Lock: seat 3."):
        assert said in text
    assert "Hand of seat 2: pole and team," in text
    assert "Before the first turn." in text_of(game)
    assert "Before the first turn." not in text


def test_a_deck_that_nothing_draws_may_name_squares_that_are_not_there():
    game = game_of(board={"squares": 9}, decks={"luck": {"cards": {"trade": {"next": {"color": "gold"}}}}})
    assert "Trade." in text_of(game)


def test_a_site_for_some_numbers_of_players_says_so():
    game = lg.load("shangri-la")
    assert "only if the number of players is 4. This board has it." in text_of(game)
    assert "only if the number of players is 4. This board leaves it out." in text_of(game.seated(3))


def test_action_points_must_be_spent():
    game = map_of("""
        counters.gold = { of = "player" }
        rules = { action_points = 3, score = "me.gold" }
        actions.dig = { cost = 2, do = "me.gold += 3" }
        actions.pan = { when = "me.gold < 1", do = "me.gold += 1" }
    """)
    assert "You must go on until you have no points left or can take no action." in text_of(game)
    assert offered(played(game.start(), "pan")) == ["dig"]
    assert played(game.start(), "dig").seat == 2


def test_a_piece_that_is_set_aside_counts_for_its_owner():
    game = map_of("""
        board.sites = 1
        sites.0.owner = 2
        actions.take = { choose = "site", do = "discard(site)" }
        rules.score = "me.aside"
    """)
    assert "Your score is the number of your pieces that are set aside." in text_of(game)
    assert "still its owner's, whoever took it off" in text_of(game)
    assert game.start().play("take 0").scores == {1: 0, 2: 1}


def test_only_pieces_own_a_site():
    game = map_of("""
        board.sites = 1
        pieces = { pawns = 1, start = 0, supply = 1 }
        actions.build = { when = "me.pawn.empty", do = "place(me.pawn)" }
        rules.score = "me.pawn.owner == me"
    """)
    assert "belongs to that player. With no pieces it is empty, and has no owner. Pawns do not count" in text_of(game)
    assert game.start().play("build").scores == {1: 1, 2: 0}


def test_a_bridge_has_its_direction():
    game = map_of("""
        board = { sites = 3, bridges = [{ from = 2, to = 0 }, { from = 2, to = 1, directed = true }] }
        actions.look = { choose = "bridge", when = "bridge.source.empty" }
        rules.score = "len(reach(site(1)))"
    """)
    assert "comes first in the list of sites, or the one that a one-way bridge leads from" in text_of(game)
    assert offered(game.start()) == ["look 0 -> 2", "look 2 -> 1"]
    assert "A one-way bridge counts only in its own direction." in text_of(game)
    assert game.start().scores[1] == 1


def test_an_actions_dice_replace_the_roll_for_the_rest_of_the_turn():
    game = map_of("""
        counters.gold = { of = "player" }
        rules = { action_points = 2, roll = "d4", score = "me.gold" }
        actions = { bet.dice = "d6", take.do = "me.gold += roll" }
    """)
    assert "That is the roll from here on, in place of the earlier throw." in text_of(game)
    assert played(game.start(), "roll 1", "bet", "roll 6", "take").scores[1] == 6


def test_an_ending_sees_the_turn_as_played():
    game = map_of('actions.wait = {}\nendings.dusk = { when = "round > 1", winners = false }')
    assert "A round is as many turns as there are seats." in text_of(game)
    assert "after a round's last the next round has begun" in text_of(game)
    assert [played(game.start(), *["wait"] * turns).over for turns in (1, 2)] == [False, True]


def test_a_secret_counter_is_chosen_in_secret():
    game = map_of("""
        counters.bid = { of = "player", max = 3, seen_by = "owner" }
        actions.sell.do = "for player in players: player.bid = player.chooses(range(4))"
    """)
    assert "A value for a secret counter is chosen in secret" in text_of(game)
    position = game.start().play("sell")
    assert counters(position.play(position.moves[2]).seen_by(2))["bid"] == {1: None, 2: 0}
    assert "Secrets." not in text_of(GAMES["canals"]())


def test_the_sheet_explains_what_it_uses_and_no_more():
    assert "Comparing lists." in text_of(lg.load("shangri-la"))  # where a definition gives the list
    assert "turned up" not in text_of(GAMES["pedlars"]())
    assert text_of(GAMES["goofspiel"]()).count("face up until") == 1
    fair = GAMES["lantern-fair"]()
    assert "poorest" not in text_of(fair)
    assert "poorest" in speaker_of(fair).terms()[0].lead  # for the board, which names it


def test_the_first_ending_in_the_list_counts():
    game = map_of("""
        actions.wait = { about = "Let time pass." }
        endings.dusk = { about = "Night falls.", when = "turns > 0", winners = false }
        endings.dawn = { when = "turns > 0", winners = true }
    """)
    text = text_of(game)
    assert "Wait. \u201cLet time pass.\u201d" in text
    assert text.index("Dusk. \u201cNight falls.\u201d The game ends when") < text.index("Dawn.")
    assert "If several hold, the first in this list counts." in text
    assert game.start().play("wait").ending == "dusk"


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("cluedo", "a secret hand of 3 cards."),
        ("cluedo@seventh-weapon", "4 cards (seat 1) or 3 cards (seats 2, 3, 4, 5 and 6)"),
        ("cluedo@seventh-weapon+face-up", "Lay the 1 card left over face up"),
        ("cluedo@first-match", "must show the first of them that was named to you alone"),
        ("cluedo@shown-to-all", "to everybody"),
    ],
)
def test_a_knowledge_game_has_its_house_rules(game, said):
    assert said in text_of(lg.load(game))


@pytest.mark.parametrize("name", GAMES)
def test_the_brief_names_each_part_of_the_sheet_that_it_leaves_out(name):
    game = GAMES[name]()
    brief = in_brief(game)
    for section in rules_sheet(game)[1:] if game.kind != "knowledge" else ():
        is_told = all(block in brief for block in section.blocks) or section.title == "Credits"
        assert is_told or section.title.lower() in brief[-1].text
    assert all(isinstance(step, Step) for step in brief)


def test_the_brief_has_what_is_needed_to_begin():
    text = " ".join(lines_of(in_brief(lg.load("ludo@safe-squares"))))
    for lead in (
        "Throw one six-sided die",
        "Again.",
        "Entering.",
        "Finishing.",
        "Capture.",
        "Safe squares.",
        "You win",
    ):
        assert lead in text
