"""The pages that build a game step by step say what is true of it."""

import pytest
from manual import followed

import ludograph as lg


def test_the_tutorial(cli):
    assert [lg.check(name).warnings for name in followed("tutorial.md", cli)] == [()]
    assert lg.analyze("orchard-2.toml").metrics["minutes.mean"].value == pytest.approx(5, abs=0.1)


def test_the_map_tutorial(cli):
    warnings = [" ".join(lg.check(name).warnings) for name in followed("map-tutorial.md", cli)]
    assert "stalled" in warnings[0] and warnings[1:] == ["", ""]


def test_the_worked_example_of_balance(cli):
    assert [lg.balance(name).meets for name in followed("balance.md", cli)] == [None, False]
    played = lg.simulate("tuned.toml", games=20_000).metrics  # the page's figures are exact, so play checks them
    assert played["length.mean"].high <= 9
    assert all(1 / 3 - 0.05 < played[f"win.{seat}"].value < 1 / 3 + 0.05 for seat in (1, 2, 3))


def test_the_card_tutorial(cli):
    assert [lg.check(name).warnings for name in followed("card-tutorial.md", cli)] == [()] * 4
    found = lg.simulate("magpies.toml", agents=["thief", "random"], rotate=True, games=500).metrics
    assert found["agents.thief.win"].low > 0.5
    assert found["turns.mean"].value == 16 - 6  # six are dealt, each turn takes one more, and an answer is no turn
    # The nests have two cards, and one more for each flight. Random birds pay no heed to which, and 3 in 16 are rings.
    found = lg.simulate("magpies.toml", games=4000).metrics
    assert 2 * found["own.rings"].value == pytest.approx((2 + found["actions.fly"].value) * 3 / 16, abs=0.06)
