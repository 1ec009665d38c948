"""The replays of simulated games, in a real browser."""

import re

from helpers import ROOT, value

import ludograph as lg


def slide_to(page, move):
    page.evaluate("(move) => { byId('move').value = move; byId('move').dispatchEvent(new Event('input')); }", move)
    return page.inner_text("#move-text")


def drawn(page):
    return page.evaluate("[view.discs.length, view.edges.length]")


def test_bridges_fall_and_villages_merge(show):
    comparison = lg.compare("shangri-la", variants=["contract"], games=1, seed=4, method="simulation")
    page = show(comparison)
    assert drawn(page) == [13, 23]
    assert "Symmetries: none." in page.inner_text("#structure")
    last = slide_to(page, 10_000)
    assert drawn(page) == [13, 1]
    # It is the very game that was simulated.
    assert last.startswith(f"Turn {value(comparison.base, 'turns.mean'):.0f},")
    scores = re.search(r"Score\s+(\d+)\s+(\d+)\s+(\d+)\s+(\d+)", page.inner_text("#details")).groups()
    assert list(map(int, scores)) == [value(comparison.base, f"score.{seat}") for seat in range(1, 5)]
    page.select_option("#layers", "apart")
    assert drawn(page) == [7 * 13, 7]
    page.select_option("#layers", "merged")
    page.select_option("#which", "contract")
    slide_to(page, 10_000)
    assert drawn(page) == [2, 1]


def test_another_game_can_be_replayed(show):
    result = lg.simulate(lg.load("hex").edit("set size=4"), games=5)
    games = {tuple(slide_to(page, move) for move in (1, 2, 3)) for page in (show(result, replay=n) for n in (1, 2, 3))}
    assert len(games) == 3


def test_pawns_walk_home(show):
    result = lg.simulate(lg.load("ur").edit("set pawns=2"), games=1)
    page = show(result)
    assert "A0, A0" in page.inner_text("#details")
    winner = 1 if value(result, "win.1") else 2
    assert slide_to(page, 10_000).endswith(f"The end (goal): seat {winner} wins.")
    assert ["A15, A15", "B15, B15"][winner - 1] in page.inner_text("#details")


def test_pawns_walk_a_map(show):
    page = show(lg.simulate(ROOT / "examples" / "couriers.toml", games=1))
    where = "view.discs.flatMap((disc) => disc.pawns.map((seat) => [seat, scene().sites[disc.site].name]))"
    assert dict(page.evaluate(where)) == {1: "mill", 2: "quay"}
    went_to = re.fullmatch(r"Turn 1, seat 1: go mill -> (\w+)\.", slide_to(page, 1))[1]
    assert dict(page.evaluate(where)) == {1: went_to, 2: "quay"}
    assert re.search(rf"Pawns\s+{went_to}\s+quay", page.inner_text("#details"))
