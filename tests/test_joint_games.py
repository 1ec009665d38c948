"""Track games whose pawns meet or whose players choose, against figures that were found without this engine."""

from functools import cache

import numpy as np
import pytest
from engines import played_in_both
from helpers import ROOT, built_in, close, game_of, race, shared, standard_errors, value, with_variants
from random_games import random_game

import ludograph as lg
from ludograph.analysis.play import methods as joint
from ludograph.analysis.settings import Settings

pytestmark = pytest.mark.usefixtures("quick_compiling")

EXAMPLES = [str(ROOT / "examples" / name) for name in ("lantern-fair.toml", "high-tide.toml", "coin-run.toml")]


@pytest.mark.parametrize(
    ("name", "edits", "agents", "metric", "known", "digits"),
    [
        ("chutes-and-ladders@bump", [], "random", "turns.mean", 55.58885996461632, 8),
        ("chutes-and-ladders@bump", [], "random", "win.1", 0.5055716890734051, 10),
        ("ludo", ["set pawns=1"], "random", "win.1", 0.518283546, 9),
        ("ur", ["set pawns=1"], "optimal", "win.1", 0.530049840, 9),
        ("ur", ["set pawns=2"], "optimal", "win.1", 0.518572907, 9),
    ],
)
@pytest.mark.optimised
def test_known_values_for_two_players(name, edits, agents, metric, known, digits):
    game = lg.load(name).edit(*edits).seated(2, agents)
    exact = lg.analyze(game, method="exact")
    assert value(exact, metric) == pytest.approx(known, abs=10**-digits)
    simulated = lg.simulate(game, games=100_000)
    assert [
        name for name, truth in exact.metrics.items() if standard_errors(simulated.metrics[name], truth.value) > 4
    ] == []


@pytest.mark.optimised
def test_bump_for_three_players():
    assert value(lg.analyze("chutes-and-ladders@bump", players=3), "turns.mean") == pytest.approx(71.299721, abs=5e-7)
    assert (
        standard_errors(
            lg.simulate("chutes-and-ladders@bump", players=3, games=50_000).metrics["turns.mean"], 71.299721
        )
        < 4
    )


@pytest.mark.parametrize("name", with_variants([*built_in("track"), *EXAMPLES]))
@pytest.mark.optimised
def test_both_forms_agree_and_pawns_are_conserved(name):
    game = shared(name)
    game = game.seated(max(game.players, 2))
    for position in played_in_both(game, seed=1, most_moves=1500 if game.file.board.paths else 300):
        if position.turns % 10 == 0:
            seats = sorted(seat for _, seats in position.graph.nodes(data="pawns") for seat in seats)
            assert seats == sorted([*range(1, game.players + 1)] * game.file.rules.pawns)


@pytest.mark.parametrize("agent", ["greedy", "mcts:24"])
@pytest.mark.optimised
def test_thought_beats_chance_at_ludo(agent):
    result = lg.simulate(
        "ludo", players=2, agents=f"{agent},random", rotate=True, games=2000 if agent == "greedy" else 256
    )
    assert result.metrics[f"agents.{agent}.win"].low > result.metrics["agents.random.win"].high


@pytest.mark.parametrize("seed", range(60))
def test_the_joint_engine_agrees_with_the_lone_pawn(seed):
    """The two share no code for moving, so each checks the other on boards with forks, decks, holds and the rest."""
    game = random_game(seed, effects=True)
    game = game.edit(*(f"set decks.{deck}.put_back=true" for deck in game.file.decks))
    alone = lg.analyze(game)
    if not alone.long_run and value(alone, "win.any"):
        together = joint.solve(game, Settings())
        assert value(together, "win.any") == close(value(alone, "win.any"), 1e-7)
        if not value(together, "stalled"):
            assert value(together) == close(value(alone), 1e-7)
    list(played_in_both(game.seated(2).edit("set meet=swap pawns=2"), seed=0, most_moves=60))


def after(game, *moves):
    position = game.start()
    for move in moves:
        position = position.play(move)
    return position


def pawns(position):
    return position.graph.graph["pawns"]


MEETING = ["roll 2", "move 0 -> 2", "roll 5", "move 0 -> 5", "roll 3"]


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        ("set meet=capture", {1: [5], 2: [0]}),
        ("set meet=swap", {1: [5], 2: [2]}),
        ("set meet=back", {1: [4], 2: [5]}),
        ("set meet=skip", {1: [6], 2: [5]}),
        ("set meet=block", {1: [2], 2: [5]}),
        ("set meet=capture squares.5.safe=true", {1: [5], 2: [5]}),
        ("set squares.5.meet=capture", {1: [5], 2: [0]}),
    ],
)
def test_meetings(edit, expected):
    position = after(race(20, edit, players=2), *MEETING)
    assert pawns(position.play(*position.moves)) == expected


def test_a_block_can_be_neither_passed_nor_landed_on():
    game = race(20, players=2, pawns=2, barrier=2, meet="capture")
    blocked = after(game, "roll 3", "move 0 -> 3", "roll 1", "move 0 -> 1", "roll 3", "move 0 -> 3")
    moves = {roll: sorted(map(str, blocked.play(f"roll {roll}").moves)) for roll in (1, 2, 3)}
    assert moves == {1: ["move 0 -> 1", "move 1 -> 2"], 2: ["move 0 -> 2"], 3: ["pass"]}


def test_ludo_sixes():
    position = after(lg.load("ludo"), "roll 6", "move A -> 0", "roll 6", "move 0 -> 6", "roll 6")
    assert (position.seat, list(map(str, position.moves)), position.play("pass").seat) == (1, ["pass"], 2)
    assert pawns(lg.load("ludo").seated(2).start()) == {1: ["A"] * 4, 2: ["C"] * 4}
    *_, last = played_in_both(lg.load("ludo@german").seated(2), seed=3)
    assert pawns(last)[last.winners[0]] in ([f"{side}{n}" for n in range(1, 5)] for side in "AC")


def test_a_trap_holds_until_another_comes_and_two_make_a_deadlock():
    game = race(6, "set square * effect.trap=true where square in (1, 2)", players=2, roll=[1, 2], meet="swap")
    freed = after(game, "roll 1", "move 0 -> 1", "roll 1", "move 0 -> 1")
    assert pawns(freed) == {1: [0], 2: [1]}
    stuck = after(game, "roll 1", "move 0 -> 1", "roll 2", "move 0 -> 2", "roll 1", "pass")
    assert (stuck.ending, stuck.winners) == ("stalled", ())
    result = lg.analyze(game)
    assert (value(result, "draw"), value(result, "stalled"), value(result, "endless")) == (close(1), close(1), 0)


def test_a_repeated_throw_keeps_its_direction():
    game = race(10, "set square * effect.repeat=true where square in (4, 8)", finish="bounce")
    assert pawns(after(game, "roll 4", "move 0 -> 4")) == {1: [0]}  # on to 8, back from the goal to 8, then 4 and 0
    assert pawns(after(game, "roll 3", "move 0 -> 3", "roll 1", "move 3 -> 4")) == {1: [5]}


TOLLS = """
[board]
squares = 9
track = [{ from = 1, to = 8, when = "me.coins >= 2", do = "me.coins -= 2" }]
slides = [{ from = 5, to = 7, when = "me.last" }, { from = 6, to = 0, when = "high == 4 and low == 2" }]
[squares]
1 = { passing = "me.coins += roll" }
3 = { bonus = 7, effect = { when = "double or roll == 3", do = "pot += square.bonus" } }
[counters]
coins = { of = "player", start = [2, 0], max = 4 }
pot = { max = 9 }
[rules]
players = 2
roll = "2d4"
forks = "choose"
"""


def test_conditions_and_counters():
    game = game_of(TOLLS)
    assert sorted(map(str, after(game, "roll 2 (1 and 1)").moves)) == ["move 0 -> 2", "move 0 -> 8"]
    paid = after(game, "roll 2 (1 and 1)", "move 0 -> 8")
    assert list(map(str, paid.play("roll 2 (1 and 1)").moves)) == ["move 0 -> 2"]
    assert list(map(str, paid.play("roll 5 (3 and 2)").moves)) == ["move 0 -> 7"]
    assert list(map(str, after(game, "roll 5 (3 and 2)").moves)) == ["move 0 -> 5"]
    assert [list(map(str, after(game, f"roll 6 ({dice})").moves)) for dice in ("4 and 2", "3 and 3")] == [
        ["move 0 -> 0"],
        ["move 0 -> 6"],
    ]
    landed = after(game, "roll 3 (2 and 1)", "move 0 -> 3", "roll 3 (2 and 1)", "move 0 -> 3")
    assert landed.graph.graph["counters"] == {"coins": {1: 4, 2: 3}, "pot": 9}
    crowded = game.edit("set rethrows=1 pawns=2 meet=back forks=random")
    for seed in range(20):
        list(played_in_both(crowded, seed, most_moves=100))


def pig_by_hand(goal):
    """Value iteration for the dice game Pig, as Neller and Presser (2004) describe it."""
    wins = np.zeros((goal + 7, goal + 7, goal + 7))
    wins[:, :, goal:] = 1  # by the mover's banked score, the rival's, and the mover's score with this turn
    for _ in range(200):
        for mine in range(goal):
            for theirs in range(goal):
                for now in range(goal - 1, mine - 1, -1):
                    roll = (1 - wins[theirs, mine, theirs] + wins[mine, theirs, now + 2 : now + 7].sum()) / 6
                    wins[mine, theirs, now] = max(roll, 1 - wins[theirs, now, theirs]) if now > mine else roll
    return wins[0, 0, 0]


def test_rolling_on_is_pig():
    game = race(10, players=2, roll_on=True, bust=1, finish="pass")
    assert value(lg.analyze(game, agents="optimal"), "win.1") == close(pig_by_hand(10))


def test_best_play_alone_is_the_quickest():
    @cache
    def turns(square):
        """With a d2, and one chance to throw again."""
        if square >= 7:
            return 0
        first = [1 + turns(square + 1), 1 + turns(square + 2)]
        return sum(min(each, sum(first) / 2) for each in first) / 2

    assert value(lg.analyze(race(7, roll="d2", finish="pass", rethrows=1), agents="optimal")) == close(turns(0))


@pytest.mark.optimised
def test_a_team_against_the_clock():
    """Each must throw a 2 in one of two rounds."""
    game = race(2, players=2, roll=[0, 2], cooperative=True, rounds=2)
    for result in (lg.analyze(game), lg.analyze(game, agents="optimal")):
        assert [value(result, name) for name in ("win.any", "win.1", "win.2", "draw")] == close([9 / 16] * 3 + [7 / 16])
    tide = [value(lg.analyze(EXAMPLES[1], agents=agent), "win.any") for agent in ("random", "greedy", "optimal")]
    assert max(tide[:2]) < tide[2]
    assert standard_errors(lg.simulate(EXAMPLES[1], agents="optimal", games=20_000).metrics["win.any"], tide[2]) < 4


def test_the_best_score_wins_after_the_last_round():
    game = game_of(
        board={"ring": 4},
        counters={"laps": {"of": "player"}},
        squares={"0": {"passing": "me.laps += 1"}},
        rules={"players": 2, "roll": [3, 4], "rounds": 1, "score": "me.laps"},
    )
    result = lg.analyze(game)
    assert [value(result, name) for name in ("score.total", "win.shared", "win.1", "length.mean")] == close(
        [1, 0.5, 0.5, 1]
    )


def test_move_values_add_up_to_the_value_of_the_game():
    start = lg.load("ur").edit("set pawns=2").start()
    best = [float(roll.chance) * max(lg.move_values(start.play(roll)).values()) for roll in start.moves]
    assert sum(best) == pytest.approx(0.518572907, abs=1e-9)


@pytest.mark.optimised
def test_a_game_that_is_too_large_is_simulated():
    for name, memory in (("ludo", 1), ("chutes-and-ladders@bump", 0.04)):
        result = lg.analyze(name, players=3, memory=memory, games=100)
        assert result.method == "simulation"
        assert f"{memory:g} GB (--memory raises that)" in result.assumptions[0]
    with pytest.raises(lg.LudographError, match="there is no exact answer, because the game has about 10"):
        lg.analyze("ludo", method="exact")


def test_deleting_a_square_keeps_each_path_whole():
    position = lg.load("ur").edit("set pawns=1", "delete square 12").start()
    for roll in (4, 4, 4):
        position = position.play(f"roll {roll}")
        position = position.play(*position.moves)
    assert pawns(position)[1] == ["A13"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            '"me.last"',
            '"me.lats"',
            "race.toml:8: unknown attribute of a player in 'me.lats': 'lats'. Did you mean 'last'?",
        ),
        ("pot += square.bonus", "pots += 1", "race.toml:11: unknown name"),
        ("start = [2, 0]", "start = [2]", "race.toml:13: the list of starts does not fit"),
        ("bonus = 7", 'bonus = 7, meet = "fight"', "race.toml:11: meet is 'fight', but it must be 'share', 'capture'"),
        ("squares = 9", 'paths = [["0..9"]]', "race.toml:6: there are 1 paths for 2 players"),
    ],
)
def test_errors_name_the_line(old, new, message):
    with pytest.raises(lg.LudographError) as error:
        game_of(TOLLS.replace(old, new))
    assert message in str(error.value)


def test_players_who_run_towards_each_other():
    """Each needs four steps of a d2 to the other's start, so the first wins unless the second is quicker."""
    game = game_of(board={"paths": [["0..4"], ["4..0"]]}, rules={"players": 2, "roll": "d2", "finish": "pass"})
    assert pawns(game.start()) == {1: [0], 2: [4]}
    alone = lg.analyze(race(4, roll="d2", finish="pass", players=2))
    assert value(lg.analyze(game), "win.1") == close(value(alone, "win.1"))
    assert lg.check(game).warnings == ()


def test_contracted_goals_are_home_for_both():
    game = game_of(board={"paths": [["a", 1, "x"], ["b", 1, "y"]]}, rules={"players": 2, "roll": [0, 1]})
    merged = game.edit("contract square x y", "contract square a b")
    assert value(lg.analyze(merged), "win.2") == close(value(lg.analyze(game), "win.2"))


def test_a_swap_can_bring_a_rival_home():
    game = race(6, "set square 4 home=true", players=2, pawns=2, meet="swap", roll=[-2, 2])
    endings = {list(played_in_both(game, seed))[-1].ending for seed in range(40)}
    assert endings == {"goal"}


def test_check_finds_traps_where_pawns_meet():
    game = race(9, "add square pit", "add slide 3 pit", "add square attic", players=2, pawns=2)
    found = lg.check(game)
    assert (found.dead_ends, found.traps, found.unreachable) == (("pit", "attic"), ("pit",), ("attic",))
    assert any("stalled" in warning for warning in found.warnings)


@pytest.mark.optimised
def test_greedy_weighs_the_next_throw():
    """In Pig, that means holding at 20, which is known to come close to best play."""
    game = race(60, roll_on=True, bust=1, finish="pass", agents="greedy")
    exact, simulated = lg.analyze(game), lg.simulate(game, games=20_000)
    assert standard_errors(simulated.metrics["length.mean"], value(exact)) < 4
    best = value(lg.analyze(game, agents="optimal"))
    assert best < value(exact) < 1.1 * best < value(lg.analyze(game, agents="random"))


def test_a_long_game_is_not_cut_before_its_last_round():
    result = lg.simulate(game_of(board={"ring": 4}, rules={"rounds": 1500}), games=64)
    assert (value(result, "capped"), value(result)) == (0, 1500)


def test_a_search_needs_games_that_end():
    game = game_of(board={"ring": 6}, rules={"players": 2, "pawns": 2})
    with pytest.raises(lg.LudographError, match="none of 16 ended in 1,000 rounds"):
        lg.simulate(game, agents="mcts")


def test_functions_are_told_apart_and_checked():
    game = race(6, players=2, pawns=2)
    result = lg.simulate(game, agents=[lambda at: at.moves[0], lambda at: at.moves[-1]], games=64)
    assert {"agents.<lambda>.win", "agents.<lambda>#2.win"} <= set(result.metrics)
    for options in ({"agents": lambda: 1}, {"metrics": {"a": lambda: 1}}, {"metrics": [len]}):
        with pytest.raises(lg.LudographError, match="position"):
            lg.simulate(game, games=8, **options)
    with pytest.raises(lg.LudographError, match="no position"):
        lg.move_values(game)
