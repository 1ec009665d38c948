"""Each word of the track vocabulary, on a board small enough to work out by hand."""

import numpy as np
import pytest
from helpers import close, game_of, mean, race, row, value

import ludograph as lg


def after(game, turns):
    return {square: p for square, p in lg.analyze(game, after=turns, method="exact").position.items() if p}


def test_the_matrix_is_powers_of_the_adjacency_times_the_slides():
    game = game_of(
        board={"ring": 9, "slides": [[2, 7], [7, 4]], "track": [{"from": 3, "to": 8, "weight": 2}]},
        rules={"roll": "d3"},
    )
    walk, slides = np.roll(np.eye(9), 1, axis=1), np.eye(9)
    walk[3, [4, 8]] = 1 / 3, 2 / 3
    slides[[2, 7]] = np.eye(9)[[7, 4]]
    expected = sum(np.linalg.matrix_power(walk, k) for k in (1, 2, 3)) / 3 @ slides
    assert lg.transition_matrix(game).matrix.toarray() == close(expected)


@pytest.mark.parametrize(("finish", "square"), [("exact", "8"), ("bounce", "2"), ("pass", "10")])
def test_overshooting(finish, square):
    assert row(race(10, "add slide 7 2", "add slide 8 1", roll=[5], finish=finish), 8) == {square: 1}


def test_moves_that_are_not_made_take_no_slide():
    assert row(race(10, "add slide 3 9", roll=[0]), 3) == {"3": 1}
    assert row(race(10, "add slide 3 9", "delete track 4 5", roll=[1, 2]), 3) == {"3": 0.5, "4": 0.5}


def test_walking_backwards():
    assert row(race(10, roll=[-5, 1]), 2) == {"0": 0.5, "3": 0.5}
    assert row(race(10, "add track 1 6", roll=[-2]), 7) == {"1": 0.5, "5": 0.5}
    assert row(race(10, "add track 1 6 back=false", roll=[-2]), 7) == {"5": 1}
    assert row(game_of(board={"ring": 5}, rules={"roll": [-2]}), 1) == {"4": 1}


def test_slides_chain_only_on_request():
    game = race(9, "add slide 1 3", "add slide 3 5", "add slide 5 7", roll=[1])
    assert (after(game, 1), after(game.edit("set chain_slides=true"), 1)) == ({"3": 1}, {"7": 1})
    assert value(lg.analyze(game.edit("set chain_slides=true")), "slides.5.7") == close(1)


def test_weighted_slides_share_a_square():
    assert after(race(9, "add slide 1 3 weight=1", "add slide 1 5 weight=3", roll=[1]), 1) == {"3": 0.25, "5": 0.75}


@pytest.mark.parametrize(
    ("effect", "turns"),
    [
        ("{ lose_turns = 2 }", 8),
        ("{ again = true }", 5),
        ("{ move = 2 }", 4),
        ("{ to = 6 }", 2),
        ("{ move = 1, lose_turns = 3 }", 8),
        ("{ hold = { until = 6, tries = 4 } }", 9),
        ("{ next = { color = 'red' }, nth = 2 }", 3),
    ],
)
def test_effects(effect, turns):
    game = race(6, "set square * color=red where square in (1, 3, 5)", f"set square 2 effect={effect}", roll=[1])
    assert mean(game) == close(turns)


def test_entering():
    assert mean(race(2, roll="d6", enter=6, finish="pass")) == close(7)
    assert after(race(9, enter=[1, 6], enter_by="roll"), 1) == close({"0": 4 / 6, "1": 1 / 6, "6": 1 / 6})
    assert after(race(9, enter="roll >= 5"), 1) == close({"0": 4 / 6, "1": 2 / 6})


@pytest.mark.parametrize("condition", ["5, 6", "roll > 4", "(5, six)", [5, "six"]])
def test_ways_to_write_a_condition(condition):
    game = game_of(parameters={"six": 6}, board={"squares": 9}, rules={"enter": condition, "enter_by": "roll"})
    assert after(game, 1) == close({"0": 4 / 6, "5": 1 / 6, "6": 1 / 6})


def test_there_is_one_goal_whatever_the_layer():
    assert row(race(2, roll=[1, 2], again=2), 0) == {"1": 0.5, "2": 0.5}


def test_extra_throws_and_their_limit():
    assert after(race(20, roll=[1, 2], again=2, again_limit=2), 1) == {"1": 0.5, "3": 0.25, "2": 0.25}
    assert after(race(20, roll=[1, 2], again=2, again_limit=2, again_penalty={"to": 9}), 1) == {
        "1": 0.5,
        "3": 0.25,
        "9": 0.25,
    }
    assert after(race(6, roll=[1, 2], again=2), 1) == close({"1": 1 / 2, "3": 1 / 4, "5": 1 / 8, "6": 1 / 8})


def test_a_new_edition_with_a_sticky_square_needs_only_a_file():
    game = game_of("""
[board]
squares = 4
pattern = ". S R B *"
[board.legend]
S = { color = "blue", effect.hold.until = "red" }
R.color = "red"
B.color = "blue"
"*".color = ["red", "blue"]
[rules]
roll = "spinner"
[decks.spinner]
put_back = true
cards = { red = { next.color = "red" }, blue = { count = 3, next.color = "blue" } }
""")
    assert row(game, 1) == {"1": 0.75, "2": 0.25}
    assert mean(game) == close(1 + 0.75 * 4 + 1 + 0.75)


def test_the_next_square_may_lie_past_a_loop():
    game = race(4, "add track 2 1", "set square 3 color=red", "set square 1 effect.next.color=red", roll=[1])
    assert after(game, 1) == close({"3": 1})


def test_monopoly_unfolds_to_three_layers_and_a_jail_path():
    board = lg.load("monopoly").unfolded.board
    squares = [data for data in board.nodes.values() if data["kind"] in ("square", "start")]
    assert [sum(data["layer"] == layer for data in squares) for layer in range(4)] == [41, 41, 41, 0]
    misses = [edge[:2] for edge in board.edges if edge.attributes.get("on") == "miss"]
    assert misses == [("jail", "jail (try 2)"), ("jail (try 2)", "jail (try 3)")]


def test_a_lost_turn_is_one_inserted_node():
    game = lg.load("candy-land")
    assert lg.diff(game.board, game.unfolded.board).added_nodes == ("46 (wait 1)", "86 (wait 1)", "117 (wait 1)")


def test_cards_can_be_edited():
    game = lg.load("monopoly").edit(
        "delete card chance jail", "delete card chest jail", "delete effect 30", "set again=none"
    )
    assert lg.analyze(game).long_run["jail"] == 0
