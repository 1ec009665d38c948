"""What tracks and maps take from each other, and `meet = "undo"`. Each figure is worked out by hand."""

from functools import cache

import pytest
import tomlkit
from engines import played_in_both
from helpers import ROOT, close, game_from, game_of, mean, standard_errors, value

import ludograph as lg

pytestmark = pytest.mark.usefixtures("quick_compiling")

COINS = {"coins": {"of": "player", "start": 1, "max": 3}}


def play(position, *moves):
    for move in moves:
        position = position.play(move)
    return position


def texts(position):
    return [*map(str, position.moves)]


def facts(position, name):
    return position.graph.graph[name]


def map_of(**tables):
    return game_from('format = 1\nname = "Map"\nkind = "map"\n' + tomlkit.dumps(tables))


def test_coins_buy_a_sprint_in_the_example():
    position = play(lg.load(ROOT / "examples" / "coin-run.toml").start(), "roll 4")
    assert texts(position) == ["move 0 -> 4", "reroll"]
    position = play(position, "move 0 -> 4", "roll 1", "reroll", "roll 2", "move 0 -> 2", "roll 4")
    assert facts(position, "counters") == {"coins": {1: 2, 2: 0}}
    position = play(position, "sprint")
    assert (texts(position), position.turns) == (["move 6 -> 10"], 2)
    assert facts(play(position, "move 6 -> 10"), "counters") == {"coins": {1: 0, 2: 0}}


def test_best_play_in_the_example_is_that_of_a_plain_search():
    slides, squares, purses = {9: 3, 17: 11, 22: 15}, range(24), range(4)
    turns = {(square, coins): 0.0 for square in squares for coins in purses}

    def walked(square, coins, steps):
        coins = min(3, coins + sum(square < mint <= square + steps for mint in (4, 12)))
        return slides.get(square + steps, square + steps), coins

    def after_throw(square, coins, roll, may_spend=True):
        """The turns still to come after this one."""
        options = [turns.get(walked(square, coins, roll), 0)]
        if coins >= 1 and may_spend:
            options.append(before_throw(square, coins - 1))
        if coins >= 2 and may_spend:
            there = walked(square, coins - 2, 2)
            options.append(after_throw(*there, roll, may_spend=False) if there in turns else 0)
        return min(options)

    @cache
    def before_throw(square, coins):
        return sum(after_throw(square, coins, roll) for roll in range(1, 5)) / 4

    for _ in range(200):
        before_throw.cache_clear()
        turns = {state: 1 + before_throw(*state) for state in turns}
    found = lg.analyze(ROOT / "examples" / "coin-run.toml", players=1, agents="optimal")
    assert value(found) == close(turns[0, 1], 1e-7)


def test_an_action_uses_up_the_throw():
    rest = {"rest": {"when": "me.coins < 3", "do": "me.coins += 1"}}
    game = game_of(board={"squares": 1}, counters=COINS, actions=rest, rules={"roll": [1]})
    assert mean(game) == close(1 + 1 / 2 + 1 / 4)
    assert value(lg.simulate(game, agents="greedy", games=4)) == 1
    assert [each.edits for each in lg.ablate(game, each="action").variants] == [["delete action rest"]]


def test_an_action_may_have_dice_of_its_own():
    leap = {"leap": {"dice": [5], "do": 'again("move")'}}
    position = play(game_of(board={"squares": 9}, actions=leap).start(), "roll 1", "leap", "roll 5")
    assert texts(position) == ["move 0 -> 5"]


def test_a_pawn_that_cannot_move_may_pass_or_act():
    game = game_of(board={"squares": 2}, actions={"hop": {"move": 1, "when": "roll > 4"}})
    assert [texts(play(game.start(), f"roll {roll}")) for roll in (1, 3, 5)] == [
        ["move 0 -> 1"],
        ["pass"],
        ["pass", "hop"],
    ]
    assert facts(play(game.start(), "roll 5", "hop"), "pawns") == {1: [1]}


def test_phases_on_a_track():
    phases = {"start": {"rounds": 2}, "race": {}}
    game = game_of(board={"squares": 9}, phases=phases, actions={"dash": {"phase": "race", "to": 9}})
    position = play(game.start(), "roll 1", "move 0 -> 1", "roll 1")
    assert (facts(position, "phase"), texts(position)) == ("start", ["move 1 -> 2"])
    position = play(position, "move 1 -> 2", "roll 1")
    assert (facts(position, "phase"), texts(position)) == ("race", ["move 2 -> 3", "dash"])
    assert play(position, "dash").ending == "goal"


def test_pawns_walk_in_the_example():
    game = lg.load(ROOT / "examples" / "couriers.toml")
    position = play(game.start(), "go mill -> market")
    assert texts(position) == ["go quay -> abbey"]
    position = play(position, "go quay -> abbey", "go market -> farm", "collect")
    assert facts(position, "pawns") == {1: ["farm"], 2: ["abbey"]}
    assert not position.graph.has_edge("market", "farm") and position.graph.nodes["abbey"]["pawns"] == [2]
    assert position.scores == {1: 0, 2: 1}
    # Alone, the five parcels take five turns, and the three towns three more.
    assert value(lg.analyze(game, players=1), "length.min") == 8
    exact, simulated = lg.analyze(game), lg.simulate(game, games=20_000)
    assert standard_errors(simulated.metrics["win.1"], value(exact, "win.1")) < 4
    assert len(list(played_in_both(game, seed=1))) > 5


def walker(do="walk(bridge)", **pieces):
    return map_of(
        board={"bridges": [[0, 1], [1, 2], [2, 3]]},
        pieces={"pawns": 1, "start": 0} | pieces,
        actions={"go": {"choose": "bridge in me.pawn.exits", "do": do, "wins": "me.pawn == site(3)"}},
        rules={"players": 1},
    )


@pytest.mark.parametrize(
    ("edits", "turns"), [([], 9), (["contract bridge 1 2"], 4), (["direct bridge 0 1", "direct bridge 1 2"], 3)]
)
def test_a_random_walk_follows_the_graph(edits, turns):
    """It takes n * n steps to cross a path of n two-way bridges."""
    assert mean(walker().edit(*edits)) == close(turns)


def test_a_pawn_goes_with_a_site_that_merges():
    assert facts(play(walker("contract(bridge)").start(), "go 0 -> 1"), "pawns") == {1: [1]}


@pytest.mark.parametrize(
    ("do", "pieces", "message"),
    [
        ("walk(bridge.reverse)", {}, "the player has no pawn there; choose among me.pawns"),
        ("delete(bridge); walk(bridge)", {}, "the bridge cannot be crossed from that end"),
        ("walk(bridge)", {"start": 7}, "there is no site 7 for the pawns' start"),
        ("walk(bridge)", {"pawns": 2}, "does not say which"),
        ("walk(bridge)", {"start": []}, "there are 0 starts for 1 players"),
        ("walk(bridge)", {"pawns": 0}, "asks about pawns, and the game has none; add pawns = 1 and a start"),
    ],
)
def test_mistakes_with_pawns_are_named(do, pieces, message):
    with pytest.raises(lg.LudographError, match=f"race.toml:[0-9]+: .*{message}"):
        walker(do, **pieces).start().play("go 0 -> 1")


def test_a_new_word_gives_way_to_a_name_in_the_file():
    game = map_of(
        board={"sites": 2},
        sites={"1": {"pawns": 5}},
        pieces={"pawns": 1, "start": 0},
        parameters={"high": 3},
        counters={"floor": {"start": 7}, "card": {"of": "player", "start": 11}},
        define={"walk(n)": "n + 1", "ceil": "13"},
        actions={"a": {"choose": "jump in range(1)", "do": "low = 100; floor += low + jump"}},
        rules={"roll": [1], "score": "site(1).pawns + high + floor + me.card + walk(1) + ceil"},
    )
    assert play(game.start(), "roll 1", "a 0").scores[1] == 5 + 3 + 107 + 11 + 2 + 13


def undoing(squares=(), slides=(), **rules):
    """Seat 1 stands on 4, and seat 2 is to throw."""
    board, rules = {"squares": 20, "slides": slides}, {"players": 2, "meet": "undo", **rules}
    game = game_of(board=board, squares=dict(squares), counters=COINS, rules=rules)
    return play(game.start(), "roll 4", "move 0 -> 4")


def test_undo_counts_only_where_the_whole_throw_ends():
    assert facts(play(undoing(), "roll 4", "move 0 -> 4"), "pawns") == {1: [4], 2: [0]}
    assert facts(play(undoing(slides=[[2, 4]]), "roll 2", "move 0 -> 4"), "pawns") == {1: [4], 2: [0]}
    through = undoing({"4": {"effect": {"when": "me.seat == 2", "move": 3}}})
    assert facts(play(through, "roll 4", "move 0 -> 4"), "pawns") == {1: [4], 2: [7]}


def test_undo_gives_back_lost_turns_and_coins():
    costly = {"1": {"effect": {"move": 3, "lose_turns": 2, "do": "me.coins -= 1"}}}
    position = play(undoing(costly), "roll 1", "move 0 -> 1", "roll 1", "move 4 -> 5")
    assert (facts(position, "pawns"), facts(position, "counters")) == ({1: [5], 2: [0]}, {"coins": {1: 1, 2: 1}})
    assert position.seat == 2 and position.by_chance


def test_a_throw_that_is_undone_still_earns_another():
    position = play(undoing(again=6, slides=[[6, 4]]), "roll 6", "move 0 -> 4")
    assert (position.seat, facts(position, "pawns")) == (2, {1: [4], 2: [0]})


@pytest.mark.parametrize(("start", "ends_on"), [({}, 0), ({"0": {"meet": "undo"}}, 4)])
def test_undo_applies_on_a_start_that_asks_for_it(start, ends_on):
    position = play(undoing(start, [[5, 0]]), "roll 4", "move 0 -> 4", "roll 1", "move 4 -> 0")
    assert facts(position, "pawns") == {1: [ends_on], 2: [0]}


def duel(action, squares=(), **rules):
    rules = {"players": 2, "roll": "d3", **rules}
    return game_of(board={"squares": 12}, squares=dict(squares), counters=COINS, actions={"a": action}, rules=rules)


def test_an_action_is_undone_with_its_cost_and_wins_nothing():
    action = {"to": 2, "lose_turns": 1, "do": "me.coins -= 1", "wins": "me.pawn == square(2)"}
    game = duel(action, meet="undo")
    assert play(game.start(), "roll 1", "a").winners == (1,)
    position = play(game.start(), "roll 2", "move 0 -> 2", "roll 1", "a", "roll 1", "move 2 -> 3")
    assert (facts(position, "pawns"), facts(position, "counters")) == ({1: [3], 2: [0]}, {"coins": {1: 1, 2: 1}})
    assert position.by_chance
    assert len(list(played_in_both(game, seed=2))) > 2


def test_a_throw_that_is_earned_comes_after_a_follow_up():
    game = duel({"move": 2, "do": 'again("move")'}, {"2": {"effect": {"again": True}}})
    position = play(game.start(), "roll 3", "a", "move 2 -> 5")
    assert (position.seat, position.by_chance) == (1, True)
    assert play(position, "roll 1", "move 5 -> 6").seat == 2


def test_a_follow_up_that_is_not_legal_takes_no_throw_away():
    game = duel({"follow_up": True, "when": False}, {"3": {"effect": {"do": 'again("a")'}}}, again=3)
    assert play(game.start(), "roll 3", "move 0 -> 3").seat == 1


@pytest.mark.parametrize("enter", [6, "high == 6", ["low > 5"]])
def test_waiting_to_enter_costs_the_same_however_it_is_written(enter):
    """Six throws of 3.5 steps."""
    assert duel({}, roll="d6", enter=enter, standing="me.to_go").start().standings[1] == 12 + 21


def test_check_knows_the_actions_of_a_track():
    assert lg.check(duel({"dice": "2d2", "do": 'again("move")'}, again="double")).warnings == ()
    (warning,) = lg.check(duel({"choose": "at in me.pawns"}, pawns=2)).warnings
    assert warning.startswith("The move a 0 is offered twice")


@pytest.mark.parametrize(
    ("action", "rules", "message"),
    [
        ({"when": "me.pawn == square(1)"}, {"pawns": 2}, "'me.pawn' does not say which, as each player has several"),
        ({}, {"each_turn": "again()"}, "each_turn comes when the turn is over"),
        (
            {"choose": "n in range(3)", "move": "n"},
            {},
            "move must be known before play, and 'n' is not; walk by a rule",
        ),
        ({"dice": "luck"}, {}, "A track's roll may also be the name of a deck"),
    ],
)
def test_mistakes_with_actions_are_named(action, rules, message):
    with pytest.raises(lg.LudographError, match=f"race.toml:[0-9]+: .*{message}"):
        duel(action, **rules)
