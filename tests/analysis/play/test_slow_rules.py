"""A designer is told which loop makes a game slow, and what a command is waiting for."""

import os
import subprocess
import sys

import pytest
from helpers import map_of

import ludograph as lg

SLOW = """
[board]
grid = [8, 8]
[define]
crowding = '''
sum(
  a.height + b.height for a in sites
  for b in sites)
'''
[actions.put]
choose = "site"
when = "site.empty"
do = "place(site)"
wins = "crowding > 2000"
"""
TOLD = (
    "race.toml:10: play is slow, as the loop at 'sites' takes about 4,100 steps for each move. "
    "Put fewer loops round it, filter them sooner, or keep the figure in a counter."
)


def test_a_simulation_names_the_line_of_the_slow_loop():
    (warning,) = lg.simulate(map_of(SLOW), games=200).warnings  # 64 by 64 steps
    assert warning.endswith(TOLD)


@pytest.mark.parametrize(
    ("rule", "named"),
    [
        ("n = 0\nwhile n < 3000:\n    n += 1", "8: play is slow, as the loop at 'n < 3000' takes about 2,900 steps"),
        (
            "n = sum(d.height for a in sites for b in a.neighbours for c in b.neighbours for d in c.neighbours)",
            "7: play is slow, as the loop at 'c.neighbours' takes about 4,000 steps",
        ),
    ],
)
def test_other_kinds_of_loop(rule, named):
    """On a ring of rings, each of 64 sites has 4 neighbours. A game is 64 such moves and 2 passes."""
    steps = [(x, y, *to) for x in range(8) for y in range(8) for to in (((x + 1) % 8, y), (x, (y + 1) % 8))]
    bridges = [[8 * x + y, 8 * a + b] for x, y, a, b in steps]
    rules = f'[actions.put]\nchoose = "site"\ndo = """\n{rule}\nplace(site)"""\nwhen = "site.empty"\n'
    assert any(named in each for each in lg.simulate(map_of(rules, board={"bridges": bridges}), games=200).warnings)


def test_so_does_a_check():
    assert any(warning.endswith(TOLD) for warning in lg.check(map_of(SLOW)).warnings)


@pytest.mark.parametrize("name", ["reversi", "shangri-la", "ticket-to-ride"])
def test_a_usual_game_is_not_called_slow(name):
    assert not [warning for warning in lg.simulate(name, games=100).warnings if "slow" in warning]


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_terminal_is_told_of_compiling_and_a_pipe_is_not(tmp_path):
    def errors(cache, to):
        command = [sys.executable, "-m", "ludograph", "simulate", "coin-slide", "--games", "10"]
        names = os.environ | {"LUDOGRAPH_CACHE": str(tmp_path / cache)}
        return subprocess.run(command, env=names, stdout=subprocess.DEVNULL, stderr=to, check=True).stderr

    screen, terminal = os.openpty()
    errors("one", terminal)
    *_, said, _, wiped, _ = os.read(screen, 1000).decode().split("\r")
    assert said == "Compiling a part of Ludograph for its first use..." and wiped == " " * len(said)
    assert errors("other", subprocess.PIPE) == b""


def test_a_strategy_is_compiled_only_when_it_plays():
    game = lg.load("ticket-to-ride")
    image, groups = game.machine.image, game.rulebook.routines.groups

    def linked():
        return {
            key[1]
            for key, group in groups.items()
            if key[0] == "strategy" and game.machine.compiled[image.address(group[0])]
        }

    lg.simulate(game, games=2)
    assert linked() == set()
    lg.simulate(game, games=2, agents="market")
    assert linked() == {"market"}
