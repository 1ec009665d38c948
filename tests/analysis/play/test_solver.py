"""How the exact solver saves work, none of which may change an answer."""

import os
import subprocess
import sys
from fractions import Fraction
from itertools import pairwise

import networkx as nx
import pytest
from helpers import close, game_of, race, standard_errors, value
from random_games import random_game

import ludograph as lg
from ludograph.analysis.play import allowance, components, methods
from ludograph.analysis.play.spaces import explore
from ludograph.analysis.settings import Settings
from ludograph.design.views.text import terminal

pytestmark = pytest.mark.usefixtures("quick_compiling")


def ur(*edits, pawns=1):
    return lg.load("ur").edit(f"set pawns={pawns}", *edits)


def values(game):
    metrics = methods.solve(game, Settings()).metrics.items()
    return {name: each.value for name, each in metrics if each.value is not None and not name.startswith("own.")}


def frames(game):
    return explore(game, 1).options.frames


@pytest.mark.parametrize("cached", [2**15, 8])
@pytest.mark.parametrize("game", [ur(), lg.load("shannon"), race(9, players=2, pawns=2, meet="swap", roll="d2")])
def test_components_are_those_of_networkx_and_lead_only_onwards(game, cached, monkeypatch):
    monkeypatch.setattr(components, "_CACHED", cached)
    space = explore(game, 1)
    targets, starts = space.options.targets.tolist(), space.options.starts.tolist()
    graph = nx.DiGraph({position: targets[first:stop] for position, (first, stop) in enumerate(pairwise(starts))})
    ours = [range(*ends) for ends in pairwise(space.components.tolist())]
    assert sorted(map(sorted, nx.strongly_connected_components(graph))) == [*map(list, ours)]
    assert all(target >= each.start for each in ours for position in each for target in graph[position])
    assert len(nx.descendants(graph, 0)) == space.size - 1


def test_sorting_large_components_keeps_the_published_value(monkeypatch):
    monkeypatch.setattr(components, "_CACHED", 8)
    assert value(lg.analyze(ur(pawns=2), agents="optimal"), "win.1") == pytest.approx(0.518572907, abs=1e-9)


@pytest.mark.parametrize(
    ("game", "alike"),
    [
        (ur(), True),
        (ur("set square 8 meet=capture"), True),
        (lg.load("ludo").edit("set pawns=1").seated(2), True),
        (race(8, players=3, meet="swap"), True),
        (ur("set square A4 effect.again=false"), False),
        (ur("set square B2 capacity=2"), False),
        (ur("delete square B13"), False),
        (ur("add slide A1 A3"), False),
        (ur("set rounds=9"), False),
        (ur("set standing=me.seat"), False),
        (ur().seated(agents="greedy,random"), False),
        (race(8, players=2, meet="swap", cooperative=True), False),
        (lg.load("shannon"), False),
    ],
)
def test_only_seats_that_play_alike_share_their_positions(game, alike):
    assert frames(game) == (game.players if alike else 1)


@pytest.mark.parametrize("players", [2, 3, 4])
def test_shared_positions_give_each_seat_the_odds_of_the_lone_pawn(players):
    game = race(7, "add slide 5 1", "set square 2 effect.lose_turns=1", players=players, roll="d3")
    assert frames(game) == players
    alone, together = lg.analyze(game), values(game)
    for name in (*(f"win.{seat + 1}" for seat in range(players)), "length.mean", "length.sd", "turns.mean"):
        assert together[name] == close(value(alone, name), 1e-8)


MIRRORED = [
    ur(pawns=2),
    ur("set meet=swap", "set finish=bounce", "set again=4", "set again_limit=2"),
    ur("set rethrows=1", "set capture_again=true", "set square 6 effect.lose_turns=1"),
    game_of(board={"paths": [["0..6"], ["6..0"]]}, rules={"players": 2, "pawns": 2, "roll": "d3", "meet": "back"}),
    game_of(board={"paths": [["0..5"], ["5..0"]]}, rules={"players": 2, "pawns": 2, "roll": "d2", "barrier": 2}),
    race(6, players=2, pawns=2, meet="capture", enter=3, roll="d3"),
    race(6, players=2, meet="block", roll="d3", roll_on=True),
]


@pytest.mark.parametrize("agents", ["random", "greedy", "optimal"])
@pytest.mark.parametrize("game", MIRRORED)
def test_shared_positions_give_what_all_positions_do(game, agents):
    """A metric is a rule of the designer's, so with one the seats are told apart."""
    shared = game.seated(agents=agents)
    apart = shared.edit("set metrics.seat=me.seat")
    assert (frames(shared), frames(apart)) == (2, 1)
    assert values(shared) == pytest.approx(values(apart), abs=1e-8)


@pytest.mark.parametrize("seed", range(20))
def test_likewise_on_random_boards(seed):
    shared = random_game(seed, effects=False).seated(2 + seed % 2)
    shared = shared.edit(f"set meet={('swap', 'capture', 'skip')[seed % 3]}")
    assert values(shared) == pytest.approx(values(shared.edit("set metrics.seat=me.seat")), rel=1e-7, abs=1e-8)


def test_the_second_seat_finds_its_values_among_the_firsts():
    """After a blank throw, the second seat stands where the first did."""
    start = ur(pawns=2).start().play("roll 0").play("pass")
    best = [float(roll.chance) * max(lg.move_values(start.play(roll)).values()) for roll in start.moves]
    assert (start.seat, sum(best)) == (2, pytest.approx(0.518572907, abs=1e-9))
    played = lg.simulate(ur(pawns=2), agents="optimal", games=20_000)
    assert standard_errors(played.metrics["win.1"], 0.518572907) < 4


def test_more_chances_than_a_narrow_tag_has_room_for():
    """Face n has weight n, and each but the first ends the race."""
    game = race(2, players=2, meet="capture", finish="pass", roll={"0": 1} | {str(face): face for face in range(2, 41)})
    assert explore(game, 1).options.tags.itemsize == 2
    assert value(lg.analyze(game), "win.1") == close(float(1 / (1 + Fraction(1, 820))))


@pytest.mark.parametrize("agents", ["random", "greedy", "optimal", "optimal,random"])
@pytest.mark.parametrize("name", ["shannon", "race"])
def test_the_answer_is_the_same_wherever_compiled_code_takes_over(name, agents, monkeypatch):
    found = []
    for steps in (0, 3_000, 20_000, 45_000, 52_000, 100_000, 10**9):
        monkeypatch.setattr(allowance, "_left", steps)
        game = lg.load(name) if name == "shannon" else race(4, players=2, pawns=2, meet="capture", roll="d2")
        found.append(lg.analyze(game, agents=agents).to_dict())
    assert allowance.left() > 0
    assert all(each == found[0] for each in found)


@pytest.mark.parametrize("agents", ["random", "optimal"])
def test_a_tiny_game_compiles_nothing(agents, tmp_path):
    words = [sys.executable, "-X", "importtime", "-m", "ludograph", "analyze", "shannon", "--agents", agents]
    done = subprocess.run(
        words, capture_output=True, text=True, check=True, env=os.environ | {"LUDOGRAPH_CACHE": str(tmp_path)}
    )
    assert "exact" in done.stdout
    assert "llvmlite" not in done.stderr
    assert not [*tmp_path.iterdir()]


def test_progress_names_each_stage_to_those_who_ask():
    heard, games = {}, []

    def progress(done, expected, counting="games"):
        assert 0 <= done <= expected
        heard[counting] = done, expected

    lg.analyze(ur(pawns=2), agents="optimal", progress=progress)
    assert [*heard] == ["positions listed", "positions sorted", "positions solved", "turns followed"]
    assert all(done == expected for done, expected in heard.values())
    heard.clear()
    lg.simulate(ur(pawns=2), agents="optimal", games=64, progress=progress)
    assert [*heard] == ["positions listed", "positions sorted", "positions solved", "games"]
    lg.simulate(ur(pawns=2), agents="optimal", games=64, progress=lambda *numbers: games.append(numbers))
    assert {expected for _, expected in games} == {64}


def test_the_bar_says_what_it_waits_for(cli, monkeypatch):
    monkeypatch.setattr(terminal, "_QUIET_SECONDS", -1)
    assert "turns followed" in cli("analyze", "ur", "--set", "pawns=2").err
