"""Track games with all their pawns: solving against Storm, and random play against OpenSpiel."""

import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyspiel

import ludograph as lg
from benchmarks import storm
from benchmarks.maps import open_spiel_search
from benchmarks.measure import Ratio, apart, fastest
from benchmarks.release import ROOT, checkout

GAMES = 150_000
BUMP = """
import ludograph as lg
from benchmarks.measure import measured
measured(lambda: lg.analyze("chutes-and-ladders@bump", players=3).metrics["turns.mean"].value)
"""
UR = """
import sys
import ludograph as lg
from benchmarks.measure import measured
def solve(pawns):
    game = lg.load("ur").edit(f"set pawns={pawns}")
    return lg.analyze(game, agents="optimal", method="exact", memory=16).metrics["win.1"].value
solve(2)  # so that the kernels are loaded
measured(lambda: solve(sys.argv[1]))
"""


def choices_in_a_game(game, games=2000):
    """OpenSpiel's playouts count nothing, so its moves are counted in other games."""
    random, choices = np.random.default_rng(0), 0
    for _ in range(games):
        state = game.new_initial_state()
        while not state.is_terminal():
            choices += not state.is_chance_node()
            actions = state.legal_actions()
            state.apply_action(actions[random.integers(len(actions))])
    return choices / games


def bump() -> Iterator[Ratio]:
    lg.analyze("chutes-and-ladders@bump", players=2)  # so that the kernels are compiled
    ours = apart("-c", BUMP)
    slides = {edge.source: edge.target for edge in lg.load("chutes-and-ladders").board.edges if edge.kind == "slide"}
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder) / "bump.pm").write_text(storm.bump_model(slides, 3))
        setting, theirs = storm.best(path, ours.value, patience=5 * ours.seconds + 20)
    detail = f"{ours.seconds:.1f} s against {theirs.seconds:.1f} s ({setting})"
    yield Ratio("bump, three players: Storm's time / ours", theirs.seconds / ours.seconds, detail, at_least=2)
    detail = f"{ours.megabytes:.0f} MB against {theirs.megabytes:.0f} MB"
    yield Ratio("bump, three players: our memory / Storm's", ours.megabytes / theirs.megabytes, detail, at_most=0.5)


def ludo() -> Iterator[Ratio]:
    game, other = lg.load("ludo@german").seated(2), pyspiel.load_game("maedn")
    metrics = lg.simulate(game, games=GAMES).metrics
    ours, theirs = fastest(
        lambda: lg.simulate(game, games=GAMES, workers=1), open_spiel_search(other, GAMES // 10, 1), repeats=3
    )
    ours = GAMES * (metrics["actions.move"].value + metrics["actions.pass"].value) / ours
    theirs = GAMES // 10 * choices_in_a_game(other) / theirs
    detail = f"{ours / 1e6:.1f} against {theirs / 1e6:.1f} million moves a second"
    yield Ratio("two-player Ludo on 40 squares / OpenSpiel", ours / theirs, detail, at_least=3)


def solve_ur() -> Iterator[Ratio]:
    """With UR_PAWNS=5 in the environment, there are more pawns than the release is asked to solve."""
    pawns = int(os.environ.get("UR_PAWNS", 4))
    ours = _solved_ur(pawns, ROOT)
    detail = f"{ours.megabytes:.0f} MB; the first seat wins {ours.value:.9f}"
    yield Ratio(f"ur, {pawns} pawns: seconds", ours.seconds, detail)
    if pawns > 4:
        return
    with checkout() as release:
        theirs = _solved_ur(pawns, release)
    assert abs(ours.value - theirs.value) < 1e-10, (ours, theirs)
    detail = f"{ours.seconds:.1f} s against {theirs.seconds:.1f} s"
    yield Ratio(f"ur, {pawns} pawns: the release's time / ours", theirs.seconds / ours.seconds, detail, at_least=5)
    detail = f"{ours.megabytes:.0f} MB against {theirs.megabytes:.0f} MB"
    yield Ratio(
        f"ur, {pawns} pawns: our memory / the release's", ours.megabytes / theirs.megabytes, detail, at_most=0.5
    )


def _solved_ur(pawns, root):
    """A first process compiles the kernels, which would add to the peak of memory."""
    with tempfile.TemporaryDirectory() as cache:
        names = {"PYTHONPATH": str(root / "src"), "LUDOGRAPH_CACHE": cache}
        apart("-c", UR, "2", names=names)
        return apart("-c", UR, str(pawns), names=names)
