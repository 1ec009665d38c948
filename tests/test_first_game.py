"""What a designer meets with a first game of named cards and a map with costs."""

import math

import pytest
from helpers import map_of

import ludograph as lg
from ludograph.design.variants.factors import read_factors
from ludograph.design.views.kit.card_faces import faces_of
from ludograph.design.views.scene.contents import at_the_start, contents
from ludograph.rules.edits.syntax import setting

CIRCUS = """
[decks.acts.cards]
"Lion Tamer" = { cost = 5, type = "Animal" }
"Houdini's Niece" = { cost = 4, type = "Magic" }
[counters]
coins = { of = "player", start = 4 }
[actions.busk]
do = "me.coins += 1"
[endings.winter]
when = "round > 2"
[rules]
score = "me.coins"
"""


@pytest.mark.parametrize("name", ["Lion Tamer", "Houdini's Niece"])
def test_a_key_may_name_a_card_whose_quotes_the_shell_has_removed(name):
    assignment = f"decks.acts.cards.{name}.cost=9"
    for edit in (setting(assignment), read_factors(assignment)[0].edit("9")):
        assert map_of(CIRCUS).edit(edit).file.decks["acts"].cards[name].model_extra["cost"] == 9


@pytest.mark.parametrize(
    ("edit", "remedy"),
    [
        ('set "lion tamer".cost=1', 'the file has decks.acts.cards."Lion Tamer".cost.'),
        ('set cards.acts."Lion Tamer".cost=1', 'the file has decks.acts.cards."Lion Tamer".cost.'),
        ("set coins=5", "the file has counters.coins.of and counters.coins.start."),
        ("set counter.coins.max=5", "unknown key 'counter'. Did you mean 'counters'?"),
        ("set card Elephant cost=1", "a key is a path in the file: set decks.wares.cards."),
    ],
)
def test_an_edit_with_part_of_a_path_is_told_the_whole(edit, remedy):
    with pytest.raises(lg.LudographError) as error:
        map_of(CIRCUS).edit(edit)
    assert remedy in str(error.value)


@pytest.mark.parametrize(
    ("old", "new", "remedy"),
    [
        ("[counters]", "[rules]\n[counters]", "move the keys under this one to the first"),
        ("+= 1", '+= throw("d6")', "between single ones"),
        ("cost = 5, ", "cost = 5,\n", "on one line"),
        ("cost = 5, ", "cost = 5 ", "with commas between them"),
        ("[rules]", '[rules]\nplayers = "2-4"', "for_players = [2, 4]"),
    ],
)
def test_a_common_slip_in_the_file_gets_its_own_remedy(old, new, remedy):
    with pytest.raises(lg.LudographError) as error:
        map_of(CIRCUS.replace(old, new))
    assert remedy in str(error.value)


def test_an_attribute_has_one_place_on_all_cards_of_a_deck():
    assert [(face.main, face.facts) for face, _ in faces_of(map_of(CIRCUS))] == [
        ([("cost", "5")], [("type", "Animal")]),
        ([("cost", "4")], [("type", "Magic")]),
    ]


def test_the_round_is_shown_while_rules_count_it():
    position, shown = map_of(CIRCUS).start(), []
    for _ in range(4):
        shown += contents(position)["panels"][0]["rows"]
        position = position.play("busk")
    assert shown == [("Round", [(number, "")]) for number in "1122"]
    assert contents(position)["panels"][0]["rows"] == []
    assert contents(map_of(CIRCUS.replace("round >", "me.coins > 3 +")).start())["panels"][0]["rows"] == []


def test_the_costs_of_bridges_that_cross_do_not_hide_each_other():
    corners = {"a": [0, 0], "b": [2, 0], "c": [2, 2], "d": [0, 2]}
    game = map_of(
        CIRCUS,
        board={"bridges": [{"from": "a", "to": "c", "cost": 1}, {"from": "b", "to": "d", "cost": 2}]},
        sites={name: {"pos": pos} for name, pos in corners.items()},
    )
    assert math.dist(*(bridge["spot"] for bridge in at_the_start(game)["bridges"].values())) > 25
