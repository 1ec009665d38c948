"""The built-in games against published figures and separately computed ones."""

from fractions import Fraction

import pytest
from helpers import EXPECTED, close, mean, row, standard_errors, value

import ludograph as lg

CHUTES, LUDO, CANDY, MONOPOLY = (
    EXPECTED[name] for name in ("chutes-and-ladders", "ludo-solo", "candy-land", "monopoly")
)
LENGTH_KEYS = ("mean", "sd", "min", "mode", "median", "q90", "q99")


def edited(name, *edits):
    return lg.load(name).edit(*edits)


def lengths(result, keys=LENGTH_KEYS):
    return {key: value(result, f"length.{key}") for key in keys}


def test_coin_rings():
    ring = lg.analyze("coin-ring", after=2)
    assert ring.long_run == close(dict.fromkeys("1234", 1 / 4))
    assert ring.position == close({"1": 1 / 4, "2": 0, "3": 1 / 4, "4": 1 / 2})
    assert lg.analyze("coin-slide").long_run == close({"1": 1 / 3, "2": 2 / 3, "3": 0})


@pytest.mark.parametrize(("finish", "expected"), CHUTES["length_by_finish"].items())
def test_chutes_lengths(finish, expected):
    assert lengths(lg.analyze(edited("chutes-and-ladders", f"set finish={finish}"))) == close(expected)


def test_chutes_published_fraction_and_second_turn():
    result = lg.analyze("chutes-and-ladders", after=2, fractions=True)
    assert str(result.fractions["length.mean"]) == CHUTES["published_mean_as_fraction"]
    published = {
        str(s): Fraction(int(n), 36)
        for n, squares in CHUTES["published_squares_after_two_turns_by_36ths"].items()
        for s in squares
    }
    assert {square: p for square, p in result.position.items() if p} == close(
        {s: float(p) for s, p in published.items()}
    )
    assert all(result.fractions[f"position.{square}"] == p for square, p in published.items())


@pytest.mark.parametrize(("edit", "expected"), CHUTES["mean_after_edit"].items())
def test_chutes_edits(edit, expected):
    assert mean(edited("chutes-and-ladders", edit)) == close(expected)


@pytest.mark.parametrize(("sides", "expected"), CHUTES["mean_by_spinner_size"].items())
def test_chutes_spinners(sides, expected):
    assert mean(edited("chutes-and-ladders", f"set roll=d{sides}")) == close(expected)


@pytest.mark.parametrize(("players", "expected"), CHUTES["by_players"].items())
def test_chutes_seats(players, expected):
    result = lg.analyze("chutes-and-ladders", players=int(players))
    assert [value(result, f"win.{seat + 1}") for seat in range(int(players))] == close(expected["win"])
    assert value(result, "turns.mean") == close(expected["turns.mean"])
    assert lengths(result, expected["length"]) == close(expected["length"])


def test_a_gap_in_chutes_is_a_trap():
    result = lg.analyze(edited("chutes-and-ladders", "delete track 41 42"))
    assert value(result, "endless") == close(0.745703905)
    assert result.traps == ("37", "38", "39", "40", "41")
    assert "squares 37, 38, 39, 40 and 41" in result.warnings[0]


def test_chutes_never_ends_with_a_d1():
    result = lg.analyze(edited("chutes-and-ladders", "set roll=d1"))
    assert (value(result, "endless"), value(result, "win.any"), value(result)) == (1, 0, None)
    assert "never ends" in result.warnings[0]


@pytest.mark.parametrize(
    ("key", "edits", "published"), [("fair", [], 25.753278735611), ("p1=0.5", ["set p1=0.5"], 26.438432527301)]
)
def test_ludo_lengths_and_the_published_truncated_means(key, edits, published):
    result = lg.analyze(edited("ludo-solo", *edits))
    assert lengths(result) == close(LUDO[key])
    assert sum((n - 1) * p for n, p in enumerate(result.lengths.chances[:81])) == close(published, rel=1e-12)


def test_ludo_by_chance_of_a_one():
    assert {p1: mean(edited("ludo-solo", f"set p1={p1}")) for p1 in LUDO["mean_by_p1"]} == close(LUDO["mean_by_p1"])
    best, least = LUDO["best_p1_and_mean"]
    below, at, above = (mean(edited("ludo-solo", f"set p1={best + step:.6f}")) for step in (-2e-6, 0, 2e-6))
    assert below > at < above
    assert at == close(least)
    exact_finish = mean(edited("ludo-solo@exact-finish", "set p1=0.5"))
    assert exact_finish == pytest.approx(LUDO["mean_with_p1=0.5_and_exact_finish"], abs=5e-7)


def test_candy_land_with_cards_put_back():
    result, expected = lg.analyze("candy-land", after=2), CANDY["cards_put_back"]
    assert lengths(result) == close({key: expected[key] for key in LENGTH_KEYS})
    assert sum(result.lengths.chances[:101]) == close(expected["finished_by_100"])
    assert result.lengths.chances[4] == close(1648 / 64**4)
    assert row(lg.load("candy-land"), 7) == close({s: n / 64 for s, n in expected["from_square_7_in_64ths"].items()})
    likeliest = sorted(result.position.items(), key=lambda item: -item[1])[:3]
    assert [[int(square), p] for square, p in likeliest] == expected["likeliest_after_two"]
    assert value(result) == pytest.approx(30.56, rel=0.005)
    assert "put back" in result.assumptions[0]
    assert lg.analyze("candy-land@put-back").assumptions == ()
    assert mean("candy-land@limbo") == close(30.586394149)


@pytest.mark.parametrize(
    ("players", "mode", "median", "published"),
    [(1, 22, None, 28.98), (2, 14, 19, 19.97), (3, None, 16, 16.70), (4, 13, 14, 14.87)],
)
def test_candy_land_with_the_real_deck(players, mode, median, published):
    result, expected = (
        lg.simulate("candy-land", players=players, games=4_000_000),
        CANDY["real_deck_by_players"][str(players)],
    )
    assert standard_errors(result.metrics["length.mean"], expected["length.mean"], expected["standard_error"]) < 4
    for seat, share in enumerate(expected["win"], start=1):
        assert standard_errors(result.metrics[f"win.{seat}"], share, 0.00012) < 4  # theirs is from 20 million games
    assert mode in (None, value(result, "length.mode"))  # None marks a near-tie
    assert median in (None, value(result, "length.median"))
    assert value(result) == pytest.approx(published, rel=0.005)


def test_putting_candy_land_cards_back_adds_a_turn_and_a_half():
    (variant,) = lg.compare("candy-land", variants=["put-back"]).variants
    real = CANDY["real_deck_by_players"]["1"]
    difference = CANDY["cards_put_back"]["mean"] - real["length.mean"]
    assert variant.result.method == "simulation"
    assert standard_errors(variant.change["length.mean"], difference, real["standard_error"]) < 4


@pytest.mark.parametrize(("variant", "expected"), MONOPOLY["occupancy"].items())
def test_monopoly_shares(variant, expected):
    shares = lg.analyze("monopoly" if variant == "base" else f"monopoly@{variant}").long_run
    assert list(shares) == [*map(str, range(40)), "jail"]
    assert list(shares.values()) == close(expected)


def test_monopoly_turn_ends_and_groups():
    result = lg.analyze("monopoly")
    assert list(result.turn_end.values()) == close(MONOPOLY["occupancy_at_end_of_turn"]["base"])
    assert {name.split(".")[1] for name in result.metrics if name.startswith("groups.")} == MONOPOLY["groups"].keys()
    for group, exact in MONOPOLY["groups"].items():
        published = MONOPOLY["published_groups_Hoehn"][group]
        for key in ("revenue", "cost", "break_even"):
            assert value(result, f"groups.{group}.{key}") == close(exact[key])
            assert value(result, f"groups.{group}.{key}") == pytest.approx(published[key], abs=0.005)
        nets = {throws: value(result, f"groups.{group}.net.{throws}") for throws in exact["net"]}
        assert nets == close(exact["net"])
        assert nets == pytest.approx(published["net"], abs=0.10)


@pytest.mark.parametrize(
    ("table", "game", "points"),
    [("Hoehn, base", "monopoly", 0.0051), ("Collins, leave-jail", "monopoly@leave-jail", 0.0001)],
)
def test_monopoly_published_tables(table, game, points):
    shares, published = lg.analyze(game).long_run, MONOPOLY["published_percent"][table]
    assert {square: 100 * shares[square] for square in published} == pytest.approx(published, abs=points)


def test_project_euler_84():
    shares = dict(lg.analyze(edited("monopoly@leave-jail", "set roll=2d4")).long_run)
    shares["10"] += shares.pop("jail")
    assert sorted(shares, key=shares.get, reverse=True)[:3] == ["10", "15", "24"]
