"""What a move did, in the game's own words."""

from collections import Counter
from itertools import pairwise
from random import Random

import pytest
from helpers import ROOT, built_in, game_of, map_of, shared

from ludograph.design.views.scene.contents import contents
from ludograph.design.views.scene.dice import faces_of
from ludograph.design.views.scene.story import move_text, told
from ludograph.rules.engine.position import among

NEVER = {"never": {"when": "turns > 99", "winners": False}}
EXAMPLES = [path for path in sorted((ROOT / "examples").glob("*.toml")) if not path.name.endswith("-log.toml")]


def lines_of(game, *moves):
    """Those of the last move. A move is its text, or its place among the legal ones."""
    position = game.start()
    for move in moves:
        before, position = position, position.play(position.moves[move] if isinstance(move, int) else move)
    return told(before, position)


def story(game, *moves):
    return [f"{line['seat']} {line['text']}".replace("\u00a0", " ") for line in lines_of(game, *moves)]


def test_a_walk_is_told_with_its_slides_and_effects_in_their_order():
    game = game_of(
        board={"squares": 20, "slides": [[2, 9], {"from": 12, "to": 4, "label": "the Drain"}]},
        squares={"9": {"label": "Spring", "effect": {"move": 3}}, "4": {"effect": {"lose_turns": 2}}},
        rules={"players": 2},
    )
    assert story(game, "roll 2", 0) == [
        "1 moved from 0 to 2",
        "1 climbed from 2 to Spring",
        "1 went on to 12",
        "1 took the Drain from 12 to 4",
        "1 must miss 2 turns",
    ]
    ladder = lines_of(game, "roll 2", 0)[1]
    assert (ladder["places"], [game.board.edges[at][:2] for at in ladder["edges"]]) == (["2", "9"], [(2, 9)])
    assert story(game, "roll 2", 0, "roll 1", 0, "pass") == ["1 sat out the turn"]


def test_a_lone_player_loses_a_turn_too():
    game = game_of(board={"squares": 9}, squares={"1": {"effect": {"lose_turns": 1}}})
    assert story(game, "roll 1", 0) == ["1 moved from 0 to 1", "1 must miss a turn"]


@pytest.mark.parametrize(
    ("meet", "lines"),
    [
        ("capture", ["2 captured a pawn on 3", "1 went back from 3 to 0"]),
        ("swap", ["2 swapped places with a pawn on 3", "1 went from 3 to 0"]),
        ("back", ["2 had to go from 3 to 2"]),
        ("undo", ["2 had to go from 3 to 0"]),
        ("share", []),
    ],
)
def test_pawns_meet(meet, lines):
    game = game_of(board={"squares": 9}, rules={"players": 2, "meet": meet})
    assert story(game, "roll 3", 0, "roll 3", 0) == ["2 moved from 0 to 3", *lines]


def test_a_hold_a_bust_and_the_end():
    game = game_of(
        board={"squares": 4},
        squares={"2": {"label": "Well", "effect": {"hold": {"until": 2}}}},
        rules={"players": 1, "bust": 5},
    )
    assert story(game, "roll 2", 0) == ["1 moved from 0 to Well", "1 got stuck on Well"]
    assert story(game, "roll 2", 0, "roll 1", "pass") == ["1 could not move"]
    assert story(game, "roll 5") == ["1 threw 5", "1 went bust"]
    assert story(game, "roll 4", 0) == ["1 moved from 0 to 4", "0 The game is over (goal)", "1 won"]


def test_each_die_has_a_face_and_all_ways_to_make_a_total_are_as_likely():
    game = game_of(board={"squares": 30}, rules={"roll": "2d6+1"})
    assert lines_of(game, "roll 9 (double)") == [
        {"seat": 1, "text": "threw 4 and 4, making 9 as 2d6+1", "dice": [4, 4]}
    ]
    dice = game.rulebook.state.roll
    face = next(face for face in dice.faces if face.name == "roll 9")
    ways = Counter(tuple(faces_of(dice, face, turn)) for turn in range(400))
    assert ways.keys() == {(2, 6), (3, 5), (5, 3), (6, 2)} and min(ways.values()) > 70
    thrown = contents(game.start().play("roll 9"))
    assert thrown["panels"][1]["dice"] == thrown["happened"][0]["dice"]


def test_dice_that_rules_tell_apart_show_what_they_threw():
    game = game_of(board={"squares": 30}, rules={"roll": "2d6", "again": "high == 6"})
    assert sorted(lines_of(game, "roll 7 (6 and 1)")[0]["dice"]) == [1, 6]
    weather = map_of(dice={"sky": ["sun", "rain"]}, actions={"look": {"do": 'x = throw("sky")'}}, endings=NEVER)
    assert lines_of(weather, "look", "throw rain") == [{"seat": 1, "text": "threw rain", "dice": ["rain"]}]


def test_a_card_is_told_with_what_it_says_and_a_payment_with_who_gets_it():
    game = game_of(
        board={"squares": 9},
        squares={"1": {"effect": {"draw": "luck"}}},
        counters={"coins": {"of": "player", "start": 5}, "pot": {}},
        decks={
            "luck": {
                "cards": {
                    "toll": {"do": "me.coins -= 2; me.next.coins += 2", "text": "Pay the next player"},
                    "tax_day": {"do": "me.coins -= 1; pot += 1"},
                    "gust": {"move": -1},
                }
            }
        },
        rules={"players": 2},
    )
    assert [story(game, "roll 1", 0, f"card {card}") for card in ("toll", "tax_day", "gust")] == [
        ["1 turned up toll: Pay the next player", "1 paid 2 coins to seat 2, leaving 3"],
        ["1 turned up \u201ctax day\u201d: coins \u22121, pot +1", "1 paid 1 coin to pot, leaving 4"],
        ["1 turned up gust: back 1", "1 moved back from 1 to 0"],
    ]
    number = lines_of(game, "roll 1", 0, "card gust")[0]["card"]
    assert contents(game.start())["cards"][number]["name"] == "gust"


def layered(**actions):
    return map_of(
        board={"layers": 2, "layer_names": ["monk", "yeti"], "bridges": [["a", "b"], ["b", "c"]], "spare_bridges": 1},
        sites={"a": {"label": "Abbey"}, "b": {}, "c": {}},
        counters={"cubes": {"of": "slot"}, "stock": {"start": 20}, "mayor": {"of": "site", "holds": "player"}},
        actions={
            name.replace("_", "-"): each if isinstance(each, dict) else {"do": each} for name, each in actions.items()
        },
        endings=NEVER,
    )


def test_pieces_are_called_by_their_layers_and_like_changes_are_summed_up():
    game = layered(
        found={"choose": "slot", "do": "place(slot)"},
        go='move(site("a")[1], site("b")[1])',
        oust='clear(site("a")[1]); place(site("a")[1])',
        infect="for each in sites: each[0].cubes += 2; stock -= 2",
        elect='site("a").mayor = me',
    )
    assert move_text(game.start(), among(game.start(), "found b:1")) == "found yeti on b"
    assert story(game, "found a:1") == ["1 chose found, and placed yeti on Abbey"]
    assert story(game, "found a:1", "go") == ["2 chose go", "1 had yeti moved from Abbey to b"]
    assert story(game, "found a:1", "oust") == ["2 chose oust, and took over yeti on Abbey"]
    assert story(game, "infect") == ["1 chose infect", "0 On Abbey, b and c: monk cubes +2 (now 2)"]
    assert story(game, "elect") == ["1 chose elect, and became mayor of Abbey"]


def test_bridges_are_claimed_added_and_fall_and_sites_merge():
    first = 'first(site("a").bridges)'
    game = layered(
        claim=f"claim({first})",
        cut=f"delete({first})",
        fray=f"delete({first}[1])",
        join='add(site("a"), site("c"))',
        merge=f'place(site("a")[0]); contract({first})',
        turn=f"direct({first})",
    )
    assert [story(game, move)[-1] for move in ("claim", "cut", "fray", "join", "turn")] == [
        "1 claimed Abbey \u2013 b",
        "0 The bridge Abbey \u2013 b fell",
        "0 The bridge Abbey \u2013 b (yeti) fell",
        "0 New bridge: Abbey \u2013 c",
        "0 One way from now on: Abbey \u2192 b",
    ]
    assert story(game, "merge") == ["1 chose merge, and placed monk on b", "0 Merged: Abbey into b"]
    (edge,) = lines_of(game, "cut", "join", "claim")[0]["edges"]
    position = game.start().play("cut").play("join").play("claim")
    assert [each["number"] for each in contents(position)["bridges"].values() if each["owner"]] == [edge]


def test_parallel_bridges_are_told_apart_by_their_colours(twin_bridges):
    assert [story(twin_bridges, *[0] * moves)[0] for moves in (1, 2)] == [
        "1 claimed a \u2013 b (red)",
        "2 claimed a \u2013 b (blue)",
    ]


def test_a_phase_a_player_who_is_out_and_a_shared_win():
    game = map_of(
        phases={"dawn": {"until": "turns > 0"}, "day": {}},
        actions={"quit": {"do": "eliminate(me)"}, "wait": {}},
        endings={"dusk": {"when": "turns > 1", "winners": True}},
        rules={"players": 3},
    )
    assert story(game, "quit") == ["1 chose quit, and dropped out", "0 A new phase begins: day"]
    assert story(game, "quit", "wait")[1:] == ["0 The game is over (dusk)", "2 shared the win", "3 shared the win"]


def test_positions_further_apart_are_told_by_what_differs():
    start = game_of(board={"squares": 9}).start()
    later = start.play("roll 1").play("move 0 -> 1").play("roll 2").play("move 1 -> 3")
    assert [line["text"] for line in told(start, later)] == ["moved from 0 to 3"]


@pytest.mark.parametrize(
    "name", [*built_in("track"), *built_in("map"), *EXAMPLES], ids=lambda name: str(name).split("/")[-1]
)
def test_every_move_of_every_game_has_its_own_text_and_is_told(name):
    random, positions = Random(2), [shared(name).start()]
    while not positions[-1].over and len(positions) < 100:
        positions.append(positions[-1].play(random.choice(positions[-1].moves)))
    for before, position in pairwise(positions):
        some = before.moves[:20]
        assert len({move_text(before, move) for move in some}) == len(some)
        texts = [line["text"] for line in told(before, position, 1)]
        assert texts and not any("None" in text or ":0" in text for text in texts)


def test_a_throw_that_is_noted_says_what_it_sets():
    game = map_of(
        board={"sites": ["a"]},
        counters={"wind": {"max": 6}},
        actions={"look": {"dice": [4], "do": "wind = roll"}},
        endings=NEVER,
    )
    assert story(game, "look", 0) == ["1 threw 4", "0 That sets wind to 4"]


def test_dice_that_are_not_simply_added_say_how_they_count():
    game = game_of(board={"squares": 9}, rules={"roll": "2d2-1", "pawns": 2})
    assert story(game, 0)[0] == "1 threw 1 and 1, making 1 as 2d2-1"
