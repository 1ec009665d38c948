"""Faults that the first release had, each with its right answer."""

from fractions import Fraction

import pytest
from engines import lines_run
from helpers import ROOT, close, game_from, game_of, mean, race, value
from oracles.traps import first_seat_wins

import ludograph as lg

pytestmark = pytest.mark.usefixtures("quick_compiling")

FAULTS = ROOT / "tests" / "data" / "faults"
COINS = {"coins": {"of": "player"}}
EITHER_WAY = pytest.mark.parametrize("edits", [[], ["set counters.unused={}"]], ids=["chain", "engine"])


def load(name):
    return lg.load(FAULTS / f"{name}.toml")


@EITHER_WAY
def test_end_turn_is_final(edits):
    game = load("end-turn").edit(*edits)
    assert mean(game) == close(2) and value(lg.simulate(game, games=8)) == 2


@EITHER_WAY
def test_freed_pawns_stay_free(edits):
    game = load("tries").edit(*edits)
    assert mean(game) == close(83 / 12)
    found = lg.simulate(game, games=100_000).metrics["length.mean"]
    assert abs(found.value - 83 / 12) < 2 * found.error


@EITHER_WAY
def test_walks_leave_circles(edits):
    """From 1 a walk goes on to 2, back to 0 or out to 3, the only red square. So it ends there for certain."""
    board = {"squares": 4, "track": [[1, 0], [1, 3], [2, 0]]}
    cards = {"cards": {"red": {"next": {"color": "red"}}}}
    squares = {"3": {"color": "red"}}
    game = game_of(board=board, squares=squares, decks={"d": cards}, rules={"roll": "d", "finish": "pass"})
    assert mean(game.edit(*edits)) == close(2)


def test_bridges_keep_their_source():
    game = load("source")
    for position in (game.start().play("join 0 -> 2"), game.edit("contract bridge 0 2").start()):
        assert [*map(str, position.moves)] == ["join 1 -> 2"]


def test_scores_see_the_last_throw():
    """A die is thrown once by each, and the last throw is all that the solver has to go by."""
    game = race(50, players=2, rounds=1, roll="d4", score="roll * me.seat")
    assert value(lg.analyze(game, method="exact"), "score.1") == close(2.5)


def test_traps_and_going_back():
    assert value(lg.analyze(load("traps-and-back"), method="exact"), "win.1") == close(first_seat_wins(), 1e-8)
    # A trap is a hold, so it ends the turn. To overlook that gives another figure.
    assert [round(first_seat_wins(ends), 5) for ends in (True, False)] == [0.29455, 0.29502]


def test_a_meeting_on_the_start_gets_a_warning():
    game = load("start-meet-ignored")
    assert 'meet = "block" does nothing on the start, 0; only meet = "undo" applies there.' in lg.check(game).warnings
    assert not any("start" in each for each in lg.check(game.edit("set square 0 meet=undo")).warnings)


@pytest.mark.parametrize(("meet", "second_ends_on"), [("block", 1), ("undo", 0)])
def test_block_stops_the_last_leg_and_undo_the_whole_throw(meet, second_ends_on):
    position = load("blocked-repeat").edit(f"set meet={meet}").start()
    while position.turns < 2:
        position = position.play(position.moves[0])
    assert position.graph.graph["pawns"] == {1: [2], 2: [second_ends_on]}


def test_the_work_of_listing_moves_grows_with_the_map():
    def work(side):
        position = load("large-map").edit(f"set board.grid=[{side},{side}]").start()
        assert len(position.game.start().moves) == side**2 + 2 * side * (side - 1)
        return lines_run(lambda: position.moves)

    assert work(36) < 4.5 * work(18)


def test_the_work_of_listing_faces_grows_with_the_die():
    def work(faces):
        position = load("big-die").edit(f"set actions.a.dice=d{faces}").start().play("a")
        count = lines_run(lambda: position.moves)
        assert [move.chance for move in position.moves] == [Fraction(1, faces)] * faces
        return count

    assert work(7776) < 6.5 * work(1296)


def test_a_definition_that_is_only_named():
    with pytest.raises(lg.LudographError) as raised:
        load("define-no-parens")
    assert str(raised.value).endswith(""":11: 'bump' only names a definition; to carry it out, write "bump()".""")


@pytest.mark.parametrize("written", [6, [6], "roll / 2 == 3", "high == 6", "roll ** 2 > 30", "floor(roll / 6) == 1"])
def test_all_conditions_are_in_one_dialect(written):
    def pawn_after(game, roll):
        position = game.start().play(f"roll {roll}")
        position = position.play(position.moves[0])
        return position.graph.graph["pawns"][1][0], position.turns

    effect = {"effect": {"when": written, "move": 10}}
    boosted = game_of(board={"squares": 30}, squares={"5": effect, "6": effect})
    assert [pawn_after(boosted, roll) for roll in (5, 6)] == [(5, 1), (16, 1)]
    assert [pawn_after(race(30, again=written), roll) for roll in (5, 6)] == [(5, 1), (6, 0)]
    assert [pawn_after(race(30, enter=written), roll) for roll in (5, 6)] == [(0, 1), (1, 1)]
    assert pawn_after(race(30, bust=written), 5) == (5, 1)
    assert race(30, bust=written).start().play("roll 6").turns == 1
    on_a_map = game_from(
        f'format = 1\nname = "m"\nkind = "map"\nboard.sites = 1\nrules.roll = "d6"\nactions.go.when = {written!r}'
    )
    assert [str(on_a_map.start().play(f"roll {roll}").moves[0]) for roll in (5, 6)] == ["pass", "go"]


def test_a_condition_on_the_throw_may_ask_about_the_game():
    rules = {"roll": [1], "again": "me.coins > 0", "each_turn": "me.coins = 0"}
    game = game_of(board={"squares": 3}, squares={"1": {"passing": "me.coins = 1"}}, rules=rules, counters=COINS)
    assert mean(game) == close(3)  # the coin comes after the first throw is counted, and goes before the second
    assert mean(game.edit("set counters.coins.start=1")) == close(1)


def test_what_designers_had_to_fake_keeps_its_meaning():
    assert value(lg.analyze(load("no-secrets"), agents="optimal"), "win.2") == close(1)
    assert value(lg.analyze(load("no-secrets")), "win.2") == close(1 / 4)
    assert value(lg.analyze(load("out-of-turn-reply")), "turns.mean") == close(4)
