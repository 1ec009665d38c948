"""The replays of simulated games, in a real browser."""

import json
import re

from helpers import ROOT, value

import ludograph as lg
from ludograph.analysis.play.simulation import match_for
from ludograph.analysis.settings import Settings
from ludograph.design.views.scene.contents import contents

PIXEL = (
    """({ x, y }) => [...document.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)]"""
)


def slide_to(page, move):
    page.evaluate("(move) => { byId('move').value = move; byId('move').dispatchEvent(new Event('input')); }", move)
    return page.inner_text("#move-text")


def panel(page, seat):
    return " ".join(page.inner_text(f".panel[data-seat='{seat}']").split())


def on_line(page, line):
    """A point near the start of a straight bridge, and its colour."""
    script = """(line) => {
        const [x, y] = view.allEdges[line].line;
        return view.network.canvasToDOM({ x: x + 5, y });
    }"""
    point = page.evaluate(script, line)
    return point, page.evaluate(PIXEL, point)


def drawn(page):
    return page.evaluate("[view.placesIn, view.edgesIn].map((parts) => view.layers.flatMap(parts, view).length)")


def test_bridges_fall_and_villages_merge(show):
    comparison = lg.compare("shangri-la", variants=["contract"], games=1, seed=4, method="simulation")
    page = show(comparison)
    assert drawn(page) == [13, 23]
    assert "Symmetries: none." in page.inner_text("#structure")
    last = slide_to(page, 10_000)
    assert drawn(page) == [13, 1]
    # It is the very game that was simulated.
    assert last.startswith(f"Turn {value(comparison.base, 'turns.mean'):.0f},")
    scores = re.findall(r"Score (\d+)", page.inner_text("#table"))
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
    assert "Pawns on A0 \u00d72" in panel(page, 1)
    winner = 1 if value(result, "win.1") else 2
    assert slide_to(page, 10_000).endswith(f"The end (goal): seat {winner} wins.")
    assert f"Pawns on {'AB'[winner - 1]}15 \u00d72" in panel(page, winner)
    assert "wins" in panel(page, winner) and "wins" not in panel(page, 3 - winner)


def test_pawns_walk_a_map(show, couriers):
    page = show(lg.simulate(couriers, games=1))
    slide_to(page, 0)
    where = "view.allPlaces.flatMap(({ name, held }) => (held.pawns ?? []).map(([seat]) => [seat, name]))"
    assert dict(page.evaluate(where)) == {1: "mill", 2: "quay"}
    went_to = re.fullmatch(r"Turn 1, seat 1: go mill -> (\w+)\.", slide_to(page, 1))[1]
    assert dict(page.evaluate(where)) == {1: went_to, 2: "quay"}
    assert f"Pawn on {went_to}" in panel(page, 1) and "Pawn on quay" in panel(page, 2)


def test_the_table_shows_counters_and_cards_as_text(show, couriers, zone, amend):
    name = "</script><b>x{{7*7}}<img src=x>"
    result = lg.simulate(couriers, games=1)

    def deal(position, graph):
        zones = [
            zone("goods", ["red"] * 9, seen_by=[]),
            zone("market", ["red", name]),
            zone("hand", ["red"] * position.turns, "player", 2, seen_by=[2]),
            zone(name, [name], "site", "mill"),
        ]
        graph.graph |= {"zones": zones, "cards": {"goods": {"red": {"color": "red"}, name: {"color": name}}}}
        graph.graph["counters"]["cured"] = {"red": 1, name: None}
        graph.graph["out"] = [1] if position.turns > 2 else []

    amend(deal)
    page = show(result)
    assert panel(page, 0) == f"The game cured red 1 {name} ? goods 9 face down market 2 red {name}"
    colours = page.locator(".playing-card:visible").evaluate_all("(all) => all.map((card) => card.style.background)")
    assert colours == ["rgb(255, 0, 0)", ""]
    page.click("summary")
    slide_to(page, 3)
    assert "face down red \u00d79" in panel(page, 0)
    assert panel(page, 2).endswith("hand 3 secret: seen by seat 2 red \u00d73")
    assert panel(page, 1).startswith("Seat 1 out")
    slide_to(page, 1)
    assert panel(page, 2).endswith("hand 1 secret: seen by seat 2 red") and "out" not in panel(page, 1)
    page.press("#board", "Home")
    assert page.inner_text("#details .zone").split("\n") == [f"{name} 1", name]
    assert page.locator("b, img").count() == 0


def test_the_changes_add_up_to_each_position(show):
    result = lg.simulate("shangri-la@contract", games=1)
    positions = list(match_for(result.game, Settings()).follow(result.seed, 0))
    page = show(result)
    for move in (1, len(positions) // 2, len(positions) - 1):
        whole = contents(positions[move], before=positions[move - 1])
        assert page.evaluate(f"replay.frames[{move}]") == json.loads(json.dumps(whole))


def test_parallel_bridges_show_their_colour_and_owner_and_are_picked_apart(show, twin_bridges):
    page = show(lg.simulate(twin_bridges, games=1))
    slide_to(page, 0)
    assert [on_line(page, line)[1] for line in (0, 1)] == [[255, 0, 0], [0, 0, 255]]
    slide_to(page, 2)
    assert [on_line(page, line)[1] for line in (0, 1)] == [[0x00, 0x72, 0xB2], [0xE6, 0x9F, 0x00]]
    for line, facts in enumerate(
        ["Owner Seat 1 length 3 color red Uses in a game 2.00", "Owner Seat 2 length 4 color blue Uses in a game 2.00"]
    ):
        page.click("#board", position=on_line(page, line)[0])
        assert " ".join(page.inner_text("#details table").split()) == facts


def test_a_square_shows_its_owner_and_counters(show, estate):
    page = show(lg.simulate(estate, games=1))
    slide_to(page, 0)
    rim = page.evaluate("({ x, y, size } = scene().places[3], view.network.canvasToDOM({ x, y: y + 0.43 * size }))")
    assert page.evaluate(PIXEL, rim) == [0xE6, 0x9F, 0x00]
    page.evaluate("replay.pick({ place: '3' })")
    assert " ".join(page.inner_text("#details").split()).startswith("Square 3 owner seat 2 level 4 mortgaged yes")


def test_a_game_with_no_board_shows_only_its_table(show):
    game = lg.load(ROOT / "tests" / "data" / "games" / "lucky-dip.toml")
    page = show(lg.simulate(game, games=1, agents="eager"))
    assert not page.is_visible("#board") and "bag 4" in panel(page, 0)
    slide_to(page, 10)
    assert "bag 3" in panel(page, 0) and re.search("hand 1 (gold|tin)$", panel(page, 1))
