"""Small promises of the Python API."""

import inspect
from importlib.metadata import version

import pytest
from helpers import ROOT, close, mean, race

import ludograph as lg


def test_the_version_is_that_of_the_package():
    assert lg.__version__ == version("ludograph")


def test_the_manual_has_the_real_signature_of_each_function():
    text = " ".join((ROOT / "docs" / "python.md").read_text("utf-8").split())
    functions = [name for name in lg.__all__ if inspect.isfunction(getattr(lg, name))]
    for name in [*functions, "Kripke", "Deals"]:
        signature = inspect.signature(getattr(lg, name))
        bare = inspect.Signature([each.replace(annotation=each.empty) for each in signature.parameters.values()])
        assert f" {name}{bare} " in text


def test_swept_numbers_are_numbers_in_rows_and_text_in_values():
    found = lg.sweep(race(6), "players=2", "seconds_per_turn=0.5", "roll=d4")
    assert found.variants[0].values == {"players": "2", "seconds_per_turn": "0.5", "roll": "d4"}
    row = found.rows()[-1]
    assert [repr(row[f"set.{key}"]) for key in found.variants[0].values] == ["2", "0.5", "'d4'"]


def test_to_change_a_results_metrics_changes_no_other_answer():
    game = race(6)
    lg.analyze(game).metrics.clear()
    assert mean(game) == close(6)


def test_move_values_before_a_throw():
    """Two squares to go, by a coin that gives 1 or 2. Whoever is one short wins on a 1."""
    start = race(2, players=2, roll=[1, 2], forks="choose").start()
    # With both one short, the mover wins 2/3. After a 1, the rival wins at once or leaves that: 1/2 * 2/3.
    values = {str(move): value for move, value in lg.move_values(start).items()}
    assert values == {"roll 1": close(1 / 3, 1e-6), "roll 2": close(1)}
    position = start.play("roll 2")
    with pytest.raises(lg.LudographError, match="the game is over"):
        lg.move_values(position.play(position.moves[0]))
