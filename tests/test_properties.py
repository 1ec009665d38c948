"""Random boards and edits against the rule book and dense linear algebra."""

import copy
import random
from contextlib import suppress

import networkx as nx
import numpy as np
import pytest
from helpers import close, standard_errors, value
from oracles.rulebook import Rulebook
from random_games import random_edit, random_game

import ludograph as lg

GAMES = pytest.mark.parametrize(("seed", "effects"), [(seed, seed % 2 == 1) for seed in range(160)])


@GAMES
def test_exact_results_match_brute_force(seed, effects):
    game = random_game(seed, effects=effects)
    book, result = Rulebook(game), lg.analyze(game, after=4, method="exact")
    assert lg.transition_matrix(game).matrix.sum(axis=1) == close(1)
    assert lg.transition_matrix(game, per="throw").matrix.sum(axis=1) == close(1)
    assert result.position == close(book.position(4))

    states, matrix = book.chain()
    limit = (np.eye(len(states)) + matrix) / 2  # the lazy chain has the same averages, and is not periodic
    for _ in range(50):
        limit = limit @ limit
        limit /= limit.sum(axis=1, keepdims=True)
    if not book.goals:
        shares = {
            str(node): sum(p for s, p in zip(states, limit[0], strict=True) if s.square == node) for node in book.nodes
        }
        assert result.turn_end == close(shares)
        return

    done = np.array([state.square in book.goals for state in states])
    finishes = limit[:, done].sum(axis=1)
    assert value(result, "endless") == close(1 - finishes[0])
    assert set(result.traps) == {str(state.square) for state, p in zip(states, finishes, strict=True) if p == 0}
    if finishes[0] == 0:
        assert value(result) is None
        return
    live = (finishes > 0) & ~done
    fundamental = np.linalg.inv(np.eye(live.sum()) - matrix[live][:, live])
    first = fundamental @ finishes[live]
    second = fundamental @ (2 * first - finishes[live])
    mean = first[0] / finishes[0]
    assert value(result) == close(mean)
    assert value(result, "length.sd") ** 2 == pytest.approx(second[0] / finishes[0] - mean**2, rel=1e-8, abs=1e-9)
    assert sum(result.visits.values()) == close(mean)
    finished = np.array([np.linalg.matrix_power(matrix, n)[0, done].sum() for n in range(25)]) / finishes[0]
    assert np.cumsum([*result.lengths.chances, *[0] * 25])[:25] == close(finished)


@GAMES
def test_bounds_hold_the_exact_fractions(seed, effects):
    result = lg.analyze(random_game(seed, effects=effects), fractions=True)
    compared = result.fractions.keys() & result.metrics.keys()
    assert compared
    for shares in ("long_run.", "turn_end."):
        assert sum(each for name, each in result.fractions.items() if name.startswith(shares)) == bool(result.long_run)
    for name in compared:
        assert result.metrics[name].low <= result.fractions[name] <= result.metrics[name].high, name


@pytest.mark.parametrize("seed", range(40))
def test_simulation_agrees_with_exact_analysis(seed):
    game, players = random_game(1000 + seed, effects=True), 1 + seed % 3
    exact = lg.analyze(game, players=players, method="exact")
    simulated = lg.simulate(game, players=players, games=20_000 if game.moves.goal.any() else 2000)
    assert simulated.metrics.keys() >= exact.metrics.keys()
    for name, truth in exact.metrics.items():
        if name.startswith(("length.mean", "turns.", "win.", "endless")) and simulated.metrics[name].value is not None:
            assert standard_errors(simulated.metrics[name], truth.value) < 4.5, name
    if exact.visits and simulated.visits:
        assert sum(simulated.visits.values()) == close(value(simulated, "turns.mean"))
        assert sum(exact.visits.values()) == close(value(exact, "turns.mean"))
    if not any("slow to forget" in warning for warning in simulated.warnings):
        for square, share in exact.long_run.items():
            assert standard_errors(simulated.metrics[f"long_run.{square}"], share, 1e-4) < 4.5


@pytest.mark.parametrize("seed", range(60))
def test_an_edit_leaves_its_input_alone_and_its_text_makes_it_again(seed):
    game, chance = random_game(seed, effects=True), random.Random(seed)
    graph, answer = copy.deepcopy(game.board.graph), lg.transition_matrix(game).matrix.toarray()
    for _ in range(5):
        with suppress(lg.LudographError):
            edited = game.edit(random_edit(chance, game))
            assert not lg.diff(edited.board, game.edit(edited.edits[-1]).board)
    assert nx.utils.graphs_equal(game.board.graph, graph)
    assert (lg.transition_matrix(game).matrix.toarray() == answer).all()
