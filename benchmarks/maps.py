"""Random play and search of map games, on one core, against a hand-written kernel and against OpenSpiel."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import pyspiel

import ludograph as lg
from benchmarks import plain_bridges
from benchmarks.measure import Ratio, fastest
from ludograph.analysis.play.matches import Match

FILES = Path(__file__).parent / "games"
GAMES = 30_000
ITERATIONS = 20_000
# Ours, OpenSpiel's, how many games we play, and the target. OpenSpiel's speed does not depend on how many it plays.
PLAYOUTS = [
    ("connect-four", "connect_four", 1_500_000, 4.5),
    (FILES / "four-by-scanning.toml", "connect_four", 400_000, 1),
    ("reversi", "othello", 100_000, 6),
    ("hex", "hex(board_size=11)", 200_000, 4),
    ("morris", "nine_mens_morris", 100_000, 2),
    # These were written from the manual alone, with no thought of speed.
    (FILES / "breakthrough.toml", "breakthrough", 100_000),
    (FILES / "gomoku.toml", "gomoku", 100_000),
    (FILES / "clobber.toml", "clobber", 600_000),
]


def simulation(game, games):
    """A job that simulates on one core, and the turns that it plays."""
    job = partial(lg.simulate, game, games=games, workers=1)
    return job, games * job().metrics["turns.mean"].value


def open_spiel_search(game, playouts, iterations):
    """A job that searches once from the first position in which a player chooses."""
    state = game.new_initial_state()
    while state.is_chance_node():
        state.apply_action(state.chance_outcomes()[-1][0])
    evaluator = pyspiel.RandomRolloutEvaluator(playouts, 1)
    return partial(pyspiel.MCTSBot(game, evaluator, 1.4, iterations, 4000, False, 1, False).mcts_search, state)


def playouts(source, theirs, games, target=None) -> Ratio:
    game, fewer = lg.load(source), games // 10
    rival = open_spiel_search(pyspiel.load_game(theirs), fewer, 1)
    lg.simulate(game, games=10)  # so that it is compiled
    ours, theirs = fastest(partial(lg.simulate, game, games=games, workers=1), rival, repeats=3)
    detail = f"{games / ours:,.0f} against {fewer / theirs:,.0f} games a second"
    return Ratio(f"{Path(source).stem} / OpenSpiel", games / ours / (fewer / theirs), detail, at_least=target)


def run() -> Iterator[Ratio]:
    yield from (playouts(*each) for each in PLAYOUTS)
    yield _search()


def bridges() -> Iterator[Ratio]:
    base = lg.load("shangri-la")
    plain = partial(plain_bridges.play, np.array(base.atlas.ends), GAMES, 0)
    plain_turns = plain()
    assert abs(plain_turns / GAMES - 136.2) < 0.3, "the hand-written game is not the same game"
    for name in ["", *base.variants]:
        job, turns = simulation(base.variant(*name.split()), GAMES)
        ours, theirs = fastest(job, plain, repeats=2)
        detail = f"{turns / ours / 1e6:.2f} against {plain_turns / theirs / 1e6:.2f} million moves a second"
        ratio = turns / ours / (plain_turns / theirs)
        yield Ratio(f"shangri-la {name} / hand-written", ratio, detail, at_least=1 / 3 if name else 2)


def _search() -> Ratio:
    # Compiled play pauses where an agent written in Python must move.
    agents = [f"mcts:{ITERATIONS}", lambda position: position.moves[0]]
    match = Match(lg.load("hex"), agents, rotate=False, max_rounds=None, memory=1)

    def first_move():
        positions = match.follow(seed=0, number=2000)
        return next(positions), next(positions)

    rival = open_spiel_search(pyspiel.load_game("hex(board_size=11)"), 1, ITERATIONS)
    ours, theirs = fastest(first_move, rival, repeats=3)
    detail = f"{ITERATIONS / ours:,.0f} against {ITERATIONS / theirs:,.0f} a second"
    return Ratio("hex search iterations / OpenSpiel", theirs / ours, detail, at_least=2)
