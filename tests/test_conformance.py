"""What every built-in game and variant must do whose pawns never meet or choose."""

import json

import pytest
from helpers import built_in, close, shared, standard_errors, with_variants
from oracles.rulebook import Rulebook

import ludograph as lg

NAMES = [name for name in with_variants(built_in("track")) if shared(name).seated(2).walks_alone]
pytestmark = pytest.mark.parametrize("name", NAMES)


def test_rows_sum_to_one(name):
    assert lg.transition_matrix(name).matrix.sum(axis=1) == close(1)


def test_it_moves_as_the_rule_book_says(name):
    assert lg.analyze(name, after=30).position == close(Rulebook(lg.load(name)).position(30))


def test_it_is_sound_and_credited(name):
    assert lg.check(name).warnings == ()
    assert lg.load(name).file.credits


@pytest.mark.parametrize("players", [1, 3])
def test_simulation_agrees_with_exact_analysis(name, players):
    game = lg.load(name)
    game = game.edit(*(f"set decks.{deck}.put_back=true" for deck in game.file.decks))
    exact = lg.analyze(game, players=players, after=3)
    simulated = lg.simulate(game, players=players, after=3, games=10_000 if exact.long_run else 200_000)
    assert simulated.to_dict().keys() == exact.to_dict().keys()
    assert simulated.metrics.keys() == exact.metrics.keys()
    for metric, truth in exact.metrics.items():
        assert standard_errors(simulated.metrics[metric], truth.value) < 4, metric
    assert simulated.position == pytest.approx(exact.position, abs=4 * 0.5 / simulated.games**0.5)
    assert simulated.visits == pytest.approx(exact.visits, rel=0.03, abs=0.005)


def test_a_seed_repeats_for_any_number_of_workers(name):
    runs = [
        lg.simulate(name, players=2, games=5000, seed=seed, workers=n).to_dict() for seed, n in ((7, 1), (7, 3), (8, 3))
    ]
    assert runs[0] == runs[1]
    assert runs[1]["metrics"] != runs[2]["metrics"]
    assert json.loads(json.dumps(runs[0], allow_nan=False)) == runs[0]
