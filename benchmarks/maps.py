"""Random play and search of map games, on one core, against a hand-written kernel and against OpenSpiel."""

from collections.abc import Iterator
from functools import partial

import numpy as np
import pyspiel

import ludograph as lg
from benchmarks import plain_bridges
from benchmarks.measure import Ratio, fastest
from ludograph.analysis.play.matches import Match

GAMES = 30_000
PLAYOUTS = 100_000
ITERATIONS = 20_000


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


def run() -> Iterator[Ratio]:
    base = lg.load("shangri-la")
    plain = partial(plain_bridges.play, np.array(base.atlas.ends), GAMES, 0)
    plain_turns = plain()
    assert abs(plain_turns / GAMES - 136.2) < 0.3, "the hand-written game is not the same game"
    for name in ["", *base.variants]:
        job, turns = simulation(base.variant(*name.split()), GAMES)
        ours, theirs = fastest(job, plain, repeats=2)
        detail = f"{turns / ours / 1e6:.2f} against {plain_turns / theirs / 1e6:.2f} million moves a second"
        ratio = turns / ours / (plain_turns / theirs)
        yield Ratio(f"shangri-la {name} / hand-written", ratio, detail, at_least=1 / 3 if name else 1)

    game, other = lg.load("hex"), pyspiel.load_game("hex(board_size=11)")
    ours, theirs = fastest(simulation(game, PLAYOUTS)[0], open_spiel_search(other, PLAYOUTS, 1), repeats=2)
    detail = f"{PLAYOUTS / ours:,.0f} against {PLAYOUTS / theirs:,.0f} a second"
    yield Ratio("hex playouts / OpenSpiel", theirs / ours, detail, at_least=2)

    # Compiled play pauses where an agent written in Python must move.
    match = Match(
        game, [f"mcts:{ITERATIONS}", lambda position: position.moves[0]], rotate=False, max_rounds=None, memory=1
    )

    def first_move():
        positions = match.follow(seed=0, number=2000)
        return next(positions), next(positions)

    ours, theirs = fastest(first_move, open_spiel_search(other, 1, ITERATIONS), repeats=3)
    detail = f"{ITERATIONS / ours:,.0f} against {ITERATIONS / theirs:,.0f} a second"
    yield Ratio("hex search iterations / OpenSpiel", theirs / ours, detail, at_least=2)
