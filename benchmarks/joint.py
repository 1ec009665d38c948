"""Track games with all their pawns: solving against Storm, and random play against OpenSpiel."""

import os
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import pyspiel

import ludograph as lg
from benchmarks import storm
from benchmarks.maps import open_spiel_search
from benchmarks.measure import Ratio, apart, fastest
from ludograph.analysis.play.best_play import best_play

GAMES = 50_000
BUMP = """
import ludograph as lg
from benchmarks.measure import measured
measured(lambda: lg.analyze("chutes-and-ladders@bump", players=3).metrics["turns.mean"].value)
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


def run() -> Iterator[Ratio]:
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

    game, other = lg.load("ludo@german").seated(2), pyspiel.load_game("maedn")
    metrics = lg.simulate(game, games=GAMES).metrics
    ours, theirs = fastest(
        lambda: lg.simulate(game, games=GAMES, workers=1), open_spiel_search(other, GAMES, 1), repeats=8
    )
    ours = GAMES * (metrics["actions.move"].value + metrics["actions.pass"].value) / ours
    theirs = GAMES * choices_in_a_game(other) / theirs
    detail = f"{ours / 1e6:.1f} against {theirs / 1e6:.1f} million moves a second"
    yield Ratio("two-player Ludo on 40 squares / OpenSpiel", ours / theirs, detail, at_least=3)


def solve_ur() -> Iterator[Ratio]:
    """UR_PAWNS=5 in the environment asks for more than four."""
    lg.analyze(lg.load("ur").edit("set pawns=1"), agents="optimal")
    pawns = int(os.environ.get("UR_PAWNS", 4))
    game, began = lg.load("ur").edit(f"set pawns={pawns}").seated(agents="optimal"), time.perf_counter()
    first = lg.analyze(game, method="exact", memory=16).metrics["win.1"].value
    seconds, solution = time.perf_counter() - began, best_play(game, 16)
    size = solution.space.size
    detail = f"{size:,} positions in {seconds:.0f} s; the first seat wins {first:.9f}"
    yield Ratio(f"ur, {pawns} pawns: positions a second", size / seconds, detail)
    yield Ratio(
        f"ur, {pawns} pawns: bytes a position",
        (solution.space.bytes + solution.values.nbytes) / size,
        "kept for best play",
    )
