"""Agents' moves and hints in the middle of a game."""

import pickle
import queue
from itertools import count
from random import Random
from types import SimpleNamespace

import pytest
from helpers import ROOT, game_of, map_of, played

import ludograph as lg
from ludograph.analysis.play import outlook
from ludograph.design.studio.play import advice, hints
from ludograph.design.studio.play.advice import Chosen, agents_for, hint_job, move_job, quick_move
from ludograph.design.studio.play.hints import Hint
from ludograph.design.studio.worker import Ended, Waiting, Worker
from ludograph.rules.jit import compiling

KUHN = ROOT / "tests" / "data" / "games" / "kuhn.toml"
# Whoever takes the last of the pile wins, so a multiple of 3 is lost.
NIM = """
[counters]
pile = { start = 7, max = 7 }
[actions.take]
choose = "count in [1, 2] if count <= pile"
do = "pile -= count"
wins = "pile == 0"
[rules]
standing = "pile"
[strategies.timid]
prefer = [{ action = "take", value = "-count" }]
"""
# One throw decides: safe gives 3 points, and bold gives the die.
GAMBLE = """
[counters]
points = { of = "player", max = 6 }
[actions.safe]
do = "me.points = 3"
[actions.bold]
dice = "d6"
do = "me.points = roll"
"""


def run(job):
    return [*pickle.loads(pickle.dumps(job))(lambda: None)]


def move_of(position, agent, seed=0):
    ((code,),) = run(move_job(position, agent, seed))
    return next(str(move) for move in position.moves if move.code == code)


def hint_at(position, seconds=0.05):
    *earlier, hint = run(hint_job(position, seconds=seconds))
    assert hint.is_final
    assert not any(each.is_final for each in earlier)
    names = {move.code: str(move) for move in position.moves}
    return hint, {names[each.code]: each for each in hint.moves}


@pytest.fixture
def unsolved(monkeypatch):
    """Games are played out, at random, and as many on any machine."""
    monkeypatch.setattr(outlook, "_solved", lambda *_: None)
    monkeypatch.setattr(outlook, "_ENOUGH_GAMES", 2000)
    monkeypatch.setattr(outlook, "_MOST_GAMES", 2000)
    monkeypatch.setattr("ludograph.analysis.play.stand_ins._by_strength", lambda _: ["random"])
    return lambda position: hint_at(position, seconds=1000)


def choices(game, seed, count):
    position, random = game.start(), Random(seed)
    while count and not position.over:
        if not position.by_chance and len(position.moves) > 1:
            count -= 1
            yield position
        position = position.play(random.choice(position.moves))


def test_each_kind_of_agent_makes_its_own_move():
    five = played(map_of(NIM).start(), "take 2")
    assert agents_for(five.game) == ["random", "greedy", "timid", "mcts:256", "optimal"]
    expected = {"optimal": "take 2", "mcts:256": "take 2", "greedy": "take 1", "timid": "take 1"}
    assert {agent: move_of(five, agent) for agent in expected} == expected
    assert move_of(five, lambda position: position.moves[-1]) == "take 2"
    assert {move_of(five, "random", seed) for seed in range(20)} == {"take 1", "take 2"}


def test_a_restriction_binds_the_seat_that_has_the_agent():
    game = map_of(GAMBLE + '[endings.done]\nwhen = "turns == 2"\n[rules]\nscore = "me.points"')
    second = played(game.start(), "safe")
    assert {move_of(second, "random without bold", seed) for seed in range(10)} == {"safe"}
    assert move_of(second, "optimal without safe") == "bold"
    assert quick_move(second, "random without bold", 0) is None


def test_a_restricted_optimal_agent_refuses_a_position_that_it_could_not_have_reached():
    rules = '[endings.done]\nwhen = "turns == 4"\n[rules]\nscore = "me.points"'
    game = map_of(GAMBLE + rules).edit(
        'set actions.bold.do="me.points = roll; risked = 1"', "set counters.risked={max=1}"
    )
    game = game.edit("set actions.bold.seats=[1]", 'set actions.rest.do="pass"')
    with pytest.raises(lg.LudographError, match="would never have played so"):
        move_of(played(game.start(), "bold", "roll 2", "safe"), "optimal without bold")


@pytest.mark.parametrize(("name", "agents"), [("ludo", ["random", "greedy"]), (KUHN, ["random", "greedy"])])
def test_a_quick_move_compiles_nothing_and_is_the_move_of_the_worker(name, agents, monkeypatch):
    cases = [(position, agent, seed) for seed, position in enumerate(choices(lg.load(name), 1, 6)) for agent in agents]
    with monkeypatch.context() as patch:
        patch.setattr(compiling, "_loaded", None)
        quick = [quick_move(*case, seconds=1000) for case in cases]
    assert quick == [run(move_job(*case))[0].code for case in cases]


def test_an_agent_that_is_too_slow_is_left_to_the_worker_unless_it_has_no_choice():
    start = map_of(NIM).start()
    assert quick_move(start, "timid", 0) == start.moves[0].code
    assert [quick_move(start, agent, 0, seconds=0) for agent in ("greedy", "mcts:16", "optimal")] == [None] * 3
    assert quick_move(start, "random", 0, seconds=0) is not None
    last = played(start, "take 2", "take 2", "take 2")
    assert quick_move(last, "optimal", 0) == last.moves[0].code


def test_what_cannot_be_asked_is_refused_at_once():
    kuhn = lg.load(KUHN)
    with pytest.raises(lg.LudographError, match="no player has a move to choose"):
        hint_job(kuhn.start())
    with pytest.raises(lg.LudographError, match="optimal would have to peek"):
        move_job(next(choices(kuhn, 0, 1)), "optimal", 0)
    assert "optimal" not in agents_for(kuhn)


def test_neither_a_hint_nor_an_agent_depends_on_a_hidden_card(unsolved):
    start = lg.load(KUHN).start()
    mine = start.play(start.moves[1])
    low, high = (mine.play(move) for move in mine.moves)
    assert low.scores != high.scores
    assert pickle.dumps(hint_job(low)) == pickle.dumps(hint_job(high))
    assert unsolved(low)[0] == unsolved(high)[0]
    for agent in ("greedy", "mcts:16", lambda position: position.moves[position.scores[2] > position.scores[1]]):
        assert [move_of(low, agent, seed) for seed in range(8)] == [move_of(high, agent, seed) for seed in range(8)]


def test_a_small_game_gets_exact_chances():
    hint, moves = hint_at(map_of(NIM).start())
    assert [(name, each.value, each.error, each.may_be_best) for name, each in moves.items()] == [
        ("take 1", 1, 0, True),
        ("take 2", 0, 0, False),
    ]
    assert (hint.best, hint.heading) == (moves["take 1"].code, "Chance of winning")
    assert "exact if everyone plays at best" in hint.sentence
    assert hint.doubt == ""


def test_a_hint_goes_on_past_its_time_until_each_move_has_had_enough_games(monkeypatch):
    start = map_of(GAMBLE + '[endings.done]\nwhen = "turns == 2"\n[rules]\nscore = "me.points"').start()
    monkeypatch.setattr(outlook, "_solved", lambda *_: None)
    monkeypatch.setattr(outlook, "time", SimpleNamespace(monotonic=count().__next__))  # a second for each look
    monkeypatch.setattr(outlook, "_ENOUGH_GAMES", 10)
    monkeypatch.setattr(hints, "_FEWEST_GAMES", 10)
    hint, _ = hint_at(start, seconds=2)
    assert "From 20 games" in hint.sentence
    assert hint.doubt == "The moves are too close to call."


def test_played_chances_hold_the_true_ones_with_draws_as_halves(unsolved):
    game = map_of(GAMBLE + '[endings.done]\nwhen = "turns == 2"\n[rules]\nscore = "me.points"')
    # The rival has 3 or a die, evenly. Against those 3 wins 1/2 and 5/12, and a die wins 7/12 and 1/2.
    hint, moves = unsolved(game.start())
    assert [*moves] == ["bold", "safe"]
    for name, truth in (("bold", 13 / 24), ("safe", 11 / 24)):
        assert abs(moves[name].value - truth) < moves[name].error < 0.03
    assert "From 4,000 games in which everyone, you too, went on playing at random." in hint.sentence
    assert "A draw counts as half a win." in hint.sentence


@pytest.mark.parametrize(
    ("rules", "heading", "truths"),
    [
        ('when = "turns == 1"\n[rules]\nplayers = 1\nscore = "me.points"', "Expected score", {"bold": 3.5, "safe": 3}),
        (
            'when = "turns == 1"\nwinners = "me.points > 4"\n[rules]\ncooperative = true',
            "The team's chance of winning",
            {"bold": 1 / 3, "safe": 0},
        ),
    ],
)
def test_players_with_no_rival_get_their_own_figure_solved_or_played(rules, heading, truths, request):
    start = map_of(f"{GAMBLE}[endings.done]\n{rules}").start()
    for hint, moves in (hint_at(start), request.getfixturevalue("unsolved")(start)):
        assert (hint.heading, [*moves]) == (heading, [*truths])
        assert all(abs(each.value - truths[name]) <= each.error + 1e-8 < 0.1 for name, each in moves.items())
        assert "draw" not in hint.sentence


def test_a_lone_pawn_that_is_sure_to_win_gets_the_turns_that_it_needs(request):
    board = {"squares": [0, 1, 2, 3, 4], "track": [[0, 3]]}
    start = played(game_of(board=board, rules={"roll": [1], "forks": "choose"}).start(), "roll 1")
    for hint, moves in (hint_at(start), request.getfixturevalue("unsolved")(start)):
        assert hint.heading == "Expected turns to win"
        assert {name: each.value for name, each in moves.items()} == pytest.approx(
            {"move 0 -> 3": 2, "move 0 -> 1": 4}, abs=1e-4
        )
        assert hint.best == moves["move 0 -> 3"].code


def test_a_team_that_never_wins_gets_its_standing(unsolved):
    rules = '[endings.done]\nwhen = "turns == 1"\nwinners = false\n[rules]\ncooperative = true\nstanding = "me.points"'
    hint, moves = unsolved(map_of(GAMBLE + rules).start())
    assert (hint.heading, moves["safe"].value) == ("Standing at the end", 3)
    assert "None was won" in hint.sentence


def test_a_game_with_no_end_has_no_chance_of_winning():
    endless = '[counters]\nbank = { of = "player" }\n[actions.pick]\nchoose = "n in [1, 9]"\ndo = "me.bank = n"\n'
    hint, moves = hint_at(map_of(endless).start())
    assert (hint.measure, hint.best, moves) == ("none", None, {})
    assert "nothing says who is ahead" in hint.sentence
    once = endless.replace("= n", "= n if turns == 0 else me.bank") + '[rules]\nstanding = "me.bank"'
    hint, moves = hint_at(map_of(once).start())
    assert hint.heading == "Lead in standing after 10 rounds"
    assert {name: each.value for name, each in moves.items()} == {"pick 9": 9, "pick 1": 1}


def test_the_best_of_the_files_strategies_stands_in_for_the_players():
    strategies = '[strategies.meek]\nprefer = ["safe"]\n[strategies.brave]\nprefer = ["bold"]\n'
    rules = '[endings.done]\nwhen = "turns == 3"\nwinners = "me.points > 3"\n[rules]\nplayers = 3\n'
    deciders = advice.Deciders(map_of(GAMBLE + strategies + rules))
    assert outlook.stand_in(deciders, deciders.game.start(), 0, each_game=1000)[0] == "brave"


def test_a_worker_makes_the_game_once_says_that_it_compiles_and_can_be_stopped(monkeypatch, tmp_path):
    monkeypatch.setenv("LUDOGRAPH_CACHE", str(tmp_path))
    start, worker, heard = map_of(NIM).start(), Worker(), queue.Queue()

    def answers(job):
        worker.start(job, heard.put)
        return [*iter(lambda: heard.get(timeout=100), Ended())]

    def games_made(position):
        raise lg.LudographError(f"{advice._unpacked.cache_info().misses} made")

    try:
        *waits, move = answers(move_job(start, "timid", 0))
        assert (move, Waiting("Compiling the rules") in waits) == (Chosen(start.moves[0].code), True)
        later = start.play("take 1")
        assert answers(move_job(later, "timid", 1)) == [Chosen(later.moves[0].code)]
        worker.start(move_job(start, "mcts:1000000", 0), lambda _: None)
        worker.start(move_job(later, games_made, 0), heard.put)
        assert heard.get(timeout=100) == Ended("1 made")
    finally:
        worker.close()


def test_a_hint_that_is_no_longer_wanted_stops_and_the_next_job_works():
    position = next(choices(lg.load("ludo"), 1, 1))
    coming = hint_job(position, seconds=1.0)(lambda: None)
    assert not next(each for each in coming if isinstance(each, Hint)).is_final
    coming.close()
    assert move_of(position, "mcts:16") in map(str, position.moves)
