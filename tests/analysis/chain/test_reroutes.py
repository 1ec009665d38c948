"""Low-rank scores against full analyses of the edited games."""

import random

import numpy as np
import pytest
from helpers import EXPECTED, close, race, value
from random_games import random_game

import ludograph as lg
from ludograph.analysis.chain import reroutes
from ludograph.analysis.chain.landings import leads_to


def rerouted(game, square, end):
    names, old = game.board.names, int(leads_to(game)[square])
    edits = [f"delete slide {names[square]} {names[old]}"] * (old != square)
    return game.edit(*edits, *[f"add slide {names[square]} {names[end]}"] * (end != square))


def check_against_full_analyses(game, metrics, chance, count):
    """How many changes were compared."""
    squares = np.flatnonzero(~game.moves.goal[: len(game.board.nodes)] & (leads_to(game) >= 0)).tolist()
    changes = sorted((chance.choice(squares), chance.randrange(len(game.board.nodes))) for _ in range(count))
    scores = reroutes.score(game, metrics, *np.array(changes).T)
    compared = 0
    for at, change in enumerate(changes if scores else []):
        if not np.isnan(scores[metrics[0]][at]):
            result = lg.analyze(rerouted(game, *change))
            assert result.long_run or value(result, "endless") == 0
            assert {m: scores[m][at] for m in metrics} == {m: close(value(result, m)) for m in metrics}, change
            compared += 1
    return compared


@pytest.mark.parametrize("effects", [False, True])
def test_scores_equal_full_solves_on_random_boards(effects):
    compared = 0
    for seed in range(24):
        game = random_game(seed, effects=effects).seated(players=1 + seed % 3)
        if not reroutes.is_one_chain(game):
            continue
        if game.moves.goal.any():
            metrics = ["length.q90", "length.mean", "length.sd", "turns.mean", "length.median"]
            metrics += ["win.2", "win.gap"] * (game.players > 1)
        else:
            metrics = [f"long_run.{game.board.names[1]}", f"turn_end.{game.board.names[2]}"]
        compared += check_against_full_analyses(game, metrics, random.Random(seed), 3)
    assert compared > 20


@pytest.mark.parametrize(
    ("game", "metrics"),
    [
        ("chutes-and-ladders@bounce", ["length.mean", "length.sd", "length.q99"]),
        ("ludo-solo@sixes", ["length.mean", "length.sd"]),
        ("candy-land", ["length.mean", "length.median"]),
        ("monopoly", ["groups.orange.revenue", "long_run.jail", "turn_end.24"]),
    ],
)
def test_scores_equal_full_solves_on_the_built_in_games(game, metrics):
    assert check_against_full_analyses(lg.load(game), metrics, random.Random(1), 3) == 3


def test_a_pawn_that_bounces_back_to_its_square_takes_the_new_slide_and_one_that_stays_put_does_not():
    for finish in ("bounce", "exact"):
        game = race(3, roll=[2, 1], finish=finish)
        (mean,) = reroutes.score(game, ["length.mean"], np.array([2]), np.array([0]))["length.mean"]
        assert mean == close(value(lg.analyze(game.edit("add slide 2 0"))))


def test_every_removal_has_its_known_value(monkeypatch):
    monkeypatch.setattr(reroutes, "_BLOCK", 700)  # several blocks
    monkeypatch.setattr(reroutes, "_DENSE", 0)
    known = EXPECTED["chutes-and-ladders"]["mean_after_edit"]
    removals = {int(edit.split()[2]): mean for edit, mean in known.items() if edit.startswith("delete")}
    feet = np.array(list(removals))
    scores = reroutes.score(lg.load("chutes-and-ladders"), ["length.mean"], feet, feet)
    assert scores["length.mean"].tolist() == close(list(removals.values()))


def test_a_change_that_makes_the_game_endless_gets_no_score():
    game = race(6, "add slide 4 1", roll="d2")
    scores = reroutes.score(game, ["length.mean"], np.array([3, 3]), np.array([1, 5]))["length.mean"]
    assert np.isnan(scores).tolist() == [True, False]


def test_what_has_no_update():
    assert reroutes.score(race(6), ["length.mode"], np.array([3]), np.array([1])) is None
    assert not reroutes.is_one_chain(race(6, chain_slides=True))
    assert not reroutes.is_one_chain(race(6, players=2, meet="capture"))
