import itertools
import math
import random
from collections import Counter
from fractions import Fraction

import numpy as np
import pytest
from helpers import close, game_of, race, value
from scipy import sparse
from scipy.sparse.linalg import spsolve

import ludograph as lg
from ludograph.analysis.chain import splittings
from ludograph.analysis.chain.race import Race
from ludograph.boards.support import limits
from ludograph.rules.track import moves


@pytest.mark.parametrize("players", [1, 2, 7, 300])
@pytest.mark.parametrize("chance", [Fraction(1, 6), Fraction(1, 10**7)])
def test_waiting_for_one_face_is_geometric(chance, players):
    result = lg.analyze(race(1, roll={"1": str(chance), "2": str(1 - chance)}, seconds_per_turn=30), players=players)
    p = float(chance)
    ends = -math.expm1(players * math.log1p(-p))
    assert (value(result), value(result, "length.sd")) == close((1 / ends, math.sqrt((1 - p) ** players) / ends))
    assert value(result, "length.q99") == math.ceil(math.log(0.01) / (players * math.log1p(-p)))
    assert value(result, f"win.{players}") == close(p * (1 - p) ** (players - 1) / ends)
    assert (value(result, "turns.mean"), result.visits["0"]) == close((1 / p, 1 / p))
    assert value(result, "minutes.mean") == close(0.5 / p)
    assert value(result, "minutes.median") == math.ceil(math.log(0.5) / math.log1p(-p)) / 2
    assert sum(result.lengths.chances) + result.lengths.beyond == close(1)


def test_a_quantile_that_is_met_exactly_counts():
    result = lg.analyze(race(1, roll=[1, 2]))
    assert (value(result, "length.median"), value(result, "length.mode")) == (1, 1)


def test_a_certain_game_has_no_spread():
    result = lg.analyze(race(7, roll="d1"), players=3)
    assert [value(result, name) for name in ("length.mean", "length.sd", "length.q99", "win.1", "turns.mean")] == [
        7,
        0,
        7,
        1,
        19,
    ]


def test_seats_with_a_trap_match_the_joint_game():
    game = race(8, "add slide 2 6", "delete track 4 5", "add slide 7 1", roll="d2")
    moves = {square: lg.transition_matrix(game).row(square) for square in map(str, range(9))}
    cloud, wins, turns = {("0",) * 3: 1.0}, [0, 0, 0], 0
    for turn in range(900):
        seat, moved = turn % 3, Counter()
        for pawns, p in cloud.items():
            for to, q in moves[pawns[seat]].items():
                if to == "8":
                    wins[seat] += p * q
                    turns += p * q * (turn + 1)
                else:
                    moved[(*pawns[:seat], to, *pawns[seat + 1 :])] += p * q
        cloud = moved
    result = lg.analyze(game, players=3)
    assert [value(result, f"win.{seat}") for seat in (1, 2, 3)] == close(wins)
    assert (value(result, "endless"), value(result, "turns.mean")) == close((1 - sum(wins), turns / sum(wins)))


def test_visits_and_slide_counts():
    result = lg.analyze(race(3, "add slide 2 0", roll=[1, 2]))  # each lap from 0 wins with chance 1/4
    assert result.visits == close({"0": 4, "1": 2, "2": 0, "3": 0})
    assert value(result, "slides.2.0") == close(3)


def test_long_run_of_periodic_and_reducible_loops():
    assert lg.analyze(game_of(board={"ring": 6}, rules={"roll": [2]})).long_run == close(
        {str(n): (n % 2 == 0) / 3 for n in range(6)}
    )
    track = [
        ["s", "a"],
        {"from": "s", "to": "x", "weight": 3},
        ["a", "b"],
        ["b", "a"],
        ["x", "y"],
        ["y", "z"],
        ["z", "x"],
    ]
    squares = {name: {} for name in "sabxyz"} | {"x": {"effect": {"lose_turns": 1}}}
    result = lg.analyze(
        game_of(board={"track": track, "start": "s"}, squares=squares, rules={"roll": [1]}), fractions=True
    )
    assert result.long_run == close({"s": 0, "a": 1 / 8, "b": 1 / 8, "x": 1 / 4, "y": 1 / 4, "z": 1 / 4})
    assert result.fractions["turn_end.x"] == Fraction(3, 8)
    assert not any(name.startswith("length") for name in result.metrics)


def test_groups_from_any_attributes():
    squares = {
        "1": {"side": "sun", "toll": 8, "deed": 10},
        "2": {"side": "sun", "toll": 4, "deed": 20},
        "3": {"side": "moon", "toll": 0, "deed": 1},
    }
    groups = {"by": "side", "revenue": "toll", "cost": "deed", "net_after": [20]}
    result = lg.analyze(game_of(board={"ring": 4}, squares=squares, groups=groups))
    assert [value(result, f"groups.sun.{key}") for key in ("revenue", "cost", "break_even", "net.20")] == close(
        [3, 30, 10, 30]
    )
    assert value(result, "groups.moon.break_even") is None


@pytest.mark.parametrize("reach", [20, 300, 6000])
def test_a_long_track_matches_a_direct_solve(reach):
    size, chance = 6000, random.Random(reach)
    feet = chance.sample(range(1, size), size // 10)
    slides = {
        foot: end for foot in feet if (end := chance.randint(max(0, foot - reach), min(size - 1, foot + reach))) != foot
    }
    moves = [(at, slides.get(at + n, at + n) if at + n <= size else at) for at in range(size) for n in range(1, 7)]
    matrix = sparse.coo_array((np.full(len(moves), 1 / 6), np.array(moves).T)).tocsc()[:, :size]
    expected = spsolve(sparse.eye_array(size, format="csc") - matrix, np.ones(size))[0]
    result = lg.analyze(game_of(f"[board]\nsquares = {size}\nslides = {[list(pair) for pair in slides.items()]}\n"))
    assert value(result) == close(expected)
    assert result.metrics["length.mean"].error < 1e-7 * expected
    listed, beyond, ratio = result.lengths
    assert np.arange(len(listed)) @ listed + beyond * (len(listed) - 1 + 1 / (1 - ratio)) == close(expected, rel=1e-7)


@pytest.mark.parametrize("is_in_order", [True, False])
@pytest.mark.parametrize("roll", [[1, 2, 3, 4, 5, 6], [-3, -2, -1, 1, 2, 4]])
def test_sweeps_match_a_direct_solve_within_their_bounds(roll, is_in_order, monkeypatch):
    monkeypatch.setattr(splittings, "_WORTH_COMPILING", 0)
    monkeypatch.setattr(splittings, "_QUICK_FACTORISATION", 0)
    monkeypatch.setattr(splittings, "_ONE_WAY", 0)
    monkeypatch.setattr(moves, "_LONG_TRACK", 0 if is_in_order else 10**9)
    size, chance = 1500, random.Random(0)
    slides = {foot: (foot + chance.randrange(1, size)) % size for foot in chance.sample(range(1, size), size // 10)}
    matrix = np.eye(size + 1)
    for at, step in itertools.product(range(size), roll):
        end = at if at + step > size or (step < 0 and not at) else slides.get(max(at + step, 0), max(at + step, 0))
        matrix[at, end] -= 1 / 6
    visits = np.linalg.solve(matrix[:size, :size].T, np.eye(size)[0])
    table = game_of(board={"squares": size, "slides": [*map(list, slides.items())]}, rules={"roll": roll}).moves
    for tolerance, promised in ((0, 1e-9), (1e-6, 1e-6)):
        found = Race(table, tolerance)
        assert abs(found.mean / visits.sum() - 1) <= found.relative_error <= promised
        assert abs(found.departures[:size] - visits).sum() <= found.departures_error


def test_past_the_budget_the_moments_are_given_and_the_rest_is_named(monkeypatch):
    monkeypatch.setattr(limits, "STEPPING", 500_000)
    game = race(400, roll=[0, 1])  # a negative binomial length
    result = lg.analyze(game)
    assert (value(result), value(result, "length.sd"), value(result, "length.min")) == close((800, 800**0.5, 400))
    assert (value(result, "length.median"), result.lengths) == (None, None)
    assert "quantiles are left out" in result.warnings[0]
    several = lg.analyze(game, players=2, games=1000)
    assert several.method == "simulation"
    assert "too long for exact" in several.assumptions[0]
    assert value(lg.analyze(game, players=2, method="exact"), "win.1") is None


def test_a_mean_too_large_for_floats_is_not_made_up():
    game = race(140, "add slide * 0 where source % 2 == 1", roll=[1, 2])  # 70 twos in a row
    result = lg.analyze(game, fractions=True)
    assert result.fractions["length.mean"] == 2**71 - 2
    estimate = result.metrics["length.mean"]
    assert estimate.value is None or estimate.low <= 2**71 - 2 <= estimate.high
    assert result.warnings


def test_a_tiny_chance_of_finishing_keeps_its_digits():
    game = race(4000, "add square pit", "add slide * pit where source % 100 == 50", roll=[1, 2], finish="pass")
    result = lg.analyze(game)
    assert value(result, "win.any") == pytest.approx((1 / 3) ** 40, rel=1e-9)  # a third of pawns step over a square
    assert result.metrics["length.mean"].error < 1e-5


def test_extreme_weights_give_numbers():
    assert value(lg.analyze(race(1, roll={"0": 1, "1": "1 / 10**19"})), "length.median") == close(math.log(2) * 1e19)
    leaky = game_of(board={"ring": 3}, rules={"roll": [1]}).edit("add square x", "add track 0 x weight=1/10**18")
    assert lg.analyze(leaky).long_run["x"] == 1
